"""Trying a rule out before it is adopted. Nothing here changes the campaign."""
