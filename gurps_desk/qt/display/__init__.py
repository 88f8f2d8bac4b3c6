"""The player display: a second window for a TV or projector."""
