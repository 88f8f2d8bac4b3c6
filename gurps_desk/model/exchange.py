"""What makes a campaign file one player's file."""

from pydantic import AwareDatetime, Field, JsonValue

from gurps_desk.core.base import Frozen, new_id


class Part(Frozen):
    """A piece of a sheet that is merged apart from the rest: a row, a modifier, a weapon, a value or a list's order."""

    kind: str
    holder: str = ""
    """The key of the part that it is in or, for a value, its group. Empty for the sheet itself."""
    shelf: str = ""
    """Which of the holder's lists or values."""
    fields: dict[str, JsonValue] = Field(default_factory=dict)


class Edit(Frozen):
    """One change that a player made."""

    id: str = Field(default_factory=new_id)
    at: AwareDatetime
    was: dict[str, Part | None] = Field(default_factory=dict)
    """Each part that it touched, as it had been. None is a part that did not exist."""


class PlayerFile(Frozen):
    campaign: str = ""
    """The id of the GM's campaign. Empty if the player began the file."""
    exported: AwareDatetime | None = None
    edits: tuple[Edit, ...] = ()
    """Oldest first. Taking them all back gives the sheet that the GM sent."""
