"""Players' files: exporting and importing them, and the window as a player has it."""
