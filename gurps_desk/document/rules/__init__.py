"""Whole rules: put in words, previewed, shared, updated and handed out. Writing one is in `authoring`."""
