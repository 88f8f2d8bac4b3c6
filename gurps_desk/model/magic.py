"""Castings, and what spells and potions do."""

from typing import Literal

from pydantic import Field

from gurps_desk.core.base import Frozen
from gurps_desk.core.hexes import Hex
from gurps_desk.model.payload import DiceText

MagicAction = Literal["condition", "modifier", "end", "restore", "damage", "store"]


class MagicEffect(Frozen):
    """One thing that a spell or potion does to its subject. `store` marks an item that holds energy instead."""

    do: MagicAction = "condition"
    name: str = ""
    """The condition, pool or damage type. For `modifier`, the words shown beside the subject."""
    amount: DiceText = "1"
    energy: int = Field(default=0, ge=0)
    """The energy cost of each multiple of `amount`. 0 if the amount is fixed."""
    most: int = Field(default=0, ge=0)
    """The most multiples of `amount` that can be bought, unless talent raises it (B237). 0 for no limit."""
    seconds: int = Field(default=0, ge=0)
    """How long a condition lasts, if not as long as the spell."""


class Casting(Frozen):
    spell: str
    subject: str = ""
    others: tuple[str, ...] = ()
    """The further subjects of an area spell."""
    energy: int = Field(default=0, ge=0)
    """The energy cost, after any reduction for high skill."""
    upkeep: int | None = Field(default=None, ge=0)
    """The energy cost to maintain the spell. None if it cannot be maintained."""
    pool: str = "fp"
    stone: str = ""
    """The id of an item, such as a Powerstone, that pays as much of the cost as it can before the pool does."""
    seconds: int = Field(default=1, ge=0)
    lasts: int = Field(default=0, ge=0)
    resisted_by: str = ""
    modifier: int = 0
    distance: int = Field(default=0, ge=0)
    """Yards to the subject, or to the edge of the area."""
    measured: bool = False
    """Whether the distance comes from the map, and so is measured again at the roll."""
    radius: int = Field(default=1, ge=1)
    centre: Hex | None = None
    """The centre of the area, if it was picked on the map. The subjects are then found again at the roll."""
    spared: tuple[str, ...] = ()
    """The characters in the area whom the caster chose to leave out."""
    heals: int = Field(default=0, ge=0)
    """HP that the subject regains, apart from the spell's own effects."""
    leaves: tuple[str, ...] = ()
    """For a running spell, the conditions that end with it."""

    @property
    def subjects(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (self.subject, *self.others))))


class PastCasting(Frozen):
    spell: str
    subject: str
    at: int
