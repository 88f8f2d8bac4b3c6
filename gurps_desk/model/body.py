"""Body plans."""

from typing import Annotated

from pydantic import AfterValidator, Field

from gurps_desk.core.base import Frozen
from gurps_desk.core.dice import parse_dice


def _validate_dice(text: str) -> str:
    parse_dice(text)
    return text


class Location(Frozen):
    kind: str
    """The name that rules and armor use for this location. Left and right share a kind."""
    name: str
    slots: int = Field(default=0, ge=0, le=1000)
    """How many consecutive results of the location roll land here."""
    to_hit: int = 0
    dr: int = 0
    parts: "Body | None" = None


class Body(Frozen):
    name: str = ""
    roll: Annotated[str, AfterValidator(_validate_dice)] = "3d"
    locations: tuple[Location, ...] = Field(min_length=1)
