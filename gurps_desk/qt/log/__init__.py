"""The log of play."""
