"""The three colours of a health bar, wherever one is drawn."""

from typing import Literal

HealthBand = Literal["good", "warn", "bad"]


def health_band(share_left: float) -> HealthBand:
    """A pool is `bad` with less than a third left, which is where reeling and exhaustion begin (B419, B426)."""
    return "bad" if share_left < 1 / 3 else "warn" if share_left < 2 / 3 else "good"
