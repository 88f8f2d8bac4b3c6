"""Every slot, variable and moment that a rule can use, each declared once. Their names are part of the file format."""
