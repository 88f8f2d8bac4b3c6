"""The extra data in a player's file: edit history, tracked play state and the GM's rulings."""

from typing import Literal

from pydantic import AwareDatetime, Field, JsonValue

from gurps_desk.core.base import Frozen, new_id
from gurps_desk.core.numbers import Exact
from gurps_desk.model.fight import Countdown
from gurps_desk.model.state import PlayState


class Part(Frozen):
    """A piece of a sheet that is merged apart from the rest: a row, a modifier, a weapon, a value or a list's order."""

    kind: str
    holder: str = ""
    """The key of the containing part or, for a value, its group. Empty for the sheet itself."""
    shelf: str = ""
    """The name of the holder's list that contains this part or, for a value, the value's name."""
    fields: dict[str, JsonValue] = Field(default_factory=dict)


Splice = tuple[int, int, str | list[str]]
"""A slice of a text or a list, as its start and end, and what replaces the slice."""


class Patch(Frozen):
    """How a part differed before an edit. An empty patch is a change that was undone."""

    fields: dict[str, JsonValue] = Field(default_factory=dict)
    splices: dict[str, tuple[Splice, ...]] = Field(default_factory=dict)
    """The splices for each field, in order of position."""
    same_as: str = ""
    """The id of an earlier edit that stores the same version of the part in full."""


class Edit(Frozen):
    """One change that a player made, or a run of changes to the same parts."""

    id: str = Field(default_factory=new_id)
    at: AwareDatetime
    until: AwareDatetime | None = None
    """When the last change of a run was made."""
    was: dict[str, Part | None] = Field(default_factory=dict)
    """The changed parts as they were before the edit, by key. None means that the part did not exist."""
    patches: dict[str, Patch] = Field(default_factory=dict)
    """The changed parts that are stored as patches instead of in `was`."""


class Tracked(Frozen):
    """The part of a character's play state that outlasts a fight and that its player may know, at one moment."""

    clock: int = 0
    status: Literal["active", "dead", "retired"] = "active"
    state: PlayState = PlayState()
    countdowns: tuple[Countdown, ...] = ()
    points_spent: Exact = 0
    """The character points spent in play, such as on rerolls, since the character was made."""
    pool_changes: dict[str, int] = Field(default_factory=dict)
    """By pool: how many changes the GM had logged. This distinguishes a wound that has healed from no wound at all."""


class PlayReceived(Frozen):
    """The last import of play state, which is the common ancestor for the next one from that file."""

    exported: AwareDatetime | None = None
    played: AwareDatetime
    player: Tracked
    gm: Tracked


class Ruling(Frozen):
    """The GM's answer to one change, in the words that the player saw."""

    id: str = Field(default_factory=new_id)
    text: str
    accepted: bool


class PlayerFile(Frozen):
    campaign: str = ""
    """The id of the GM's campaign. Empty if the player began the file."""
    exported: AwareDatetime | None = None
    edits: tuple[Edit, ...] = ()
    """Oldest first. Undoing them all gives the sheet that the GM sent."""
    start: Tracked | None = None
    """The play state that the file began with. None means that it is still the current state."""
    played: AwareDatetime | None = None
    """When the player last changed the play state. It never goes back, even on an undo."""
