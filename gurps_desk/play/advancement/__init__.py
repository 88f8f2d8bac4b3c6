"""The campaign between fights: players, the calendar, game sessions, and points won and lost."""
