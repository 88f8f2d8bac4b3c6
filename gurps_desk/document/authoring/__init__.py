"""Writing a house rule: all that the editor does, apart from showing it."""
