"""Cleaning pasted text, and parsing one entry: a statistic, attack, armor, item, trait or skill."""
