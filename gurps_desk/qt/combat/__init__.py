"""The combat dock."""
