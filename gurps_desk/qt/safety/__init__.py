"""Keeping work safe: locks, recovery after a crash, and backups."""
