"""The list of characters."""
