"""A character's trip to its player and back: the file handed out, the edits made in it, and their merging."""
