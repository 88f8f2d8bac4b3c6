"""Slots, compiled rule sets, and everything derived from a character under them."""
