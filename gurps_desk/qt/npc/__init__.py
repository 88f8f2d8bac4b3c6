"""NPCs from a pasted stat block, or typed in as final numbers."""
