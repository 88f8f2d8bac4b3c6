"""The Campaign page: players, game sessions, the calendar and ledgers."""
