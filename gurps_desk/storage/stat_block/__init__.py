"""Stat blocks. `reader` sorts pasted text into a `StatBlock`, and `npc` makes a character of that."""
