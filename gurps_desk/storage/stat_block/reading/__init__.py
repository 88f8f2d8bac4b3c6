"""Splitting a paste into blocks and pieces, each with a field and a verdict."""
