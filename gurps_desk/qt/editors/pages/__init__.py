"""The editor fields for each kind of row, and for its parts."""
