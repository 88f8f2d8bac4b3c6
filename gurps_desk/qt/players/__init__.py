"""Players' files: exporting and importing them, and the player's version of the window."""
