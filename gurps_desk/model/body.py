"""Body plans."""

from pydantic import Field

from gurps_desk.core.base import Frozen


class Location(Frozen):
    kind: str
    """What rules and armor know it by. Left and right share one."""
    name: str
    slots: int = Field(default=0, ge=0, le=1000)
    """How many consecutive results of the location roll land here."""
    to_hit: int = 0
    dr: int = 0
    parts: "Body | None" = None


class Body(Frozen):
    name: str = ""
    roll: str = "3d"
    locations: tuple[Location, ...] = Field(min_length=1)
