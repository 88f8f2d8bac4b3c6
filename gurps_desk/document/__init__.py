"""The open campaign and the edits that can be applied to it."""
