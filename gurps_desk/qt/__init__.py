"""The window, grouped by screen. No rule of the game lives here."""
