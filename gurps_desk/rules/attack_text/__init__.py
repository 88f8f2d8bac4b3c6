"""Parsing an attack's special effects from the text on a sheet."""
