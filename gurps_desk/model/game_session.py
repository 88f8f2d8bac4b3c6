"""The calendar, game sessions and their awards."""

from pydantic import AwareDatetime, Field

from gurps_desk.core.base import Frozen
from gurps_desk.core.numbers import Exact
from gurps_desk.core.units import DAY

DAYS_IN_MONTH = 30
MONTH = DAYS_IN_MONTH * DAY


class Calendar(Frozen):
    """The date on which the game clock read 0."""

    year: int = 1
    month: int = Field(default=1, ge=1)
    day: int = Field(default=1, ge=1, le=DAYS_IN_MONTH)
    month_names: tuple[str, ...] = ()
    """If empty, a year has twelve numbered months."""


class StandingAward(Frozen):
    """A line of the checklist that closes a game session."""

    reason: str
    points: Exact = 1


class Grant(Frozen):
    """An award made to one character."""

    character: str
    reason: str
    points: Exact


class Override(Frozen):
    """A period of real time during which the GM lifted the lock on spending points."""

    character: str = ""
    """Empty for everyone."""
    reason: str = ""
    started: AwareDatetime
    ended: AwareDatetime | None = None


class GameSession(Frozen):
    """A game session. Real times are kept to check whether a purchase in a player's file broke the spending lock."""

    started: AwareDatetime
    ended: AwareDatetime | None = None
    clock_at_start: int = Field(default=0, ge=0)
    clock_at_end: int | None = Field(default=None, ge=0)
    notes: str = ""
    grants: tuple[Grant, ...] = ()
    overrides: tuple[Override, ...] = ()
