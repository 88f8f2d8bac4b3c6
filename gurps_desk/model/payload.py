"""What an attack does beyond plain damage to one target."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from gurps_desk.core.base import Frozen
from gurps_desk.core.dice import parse_dice
from gurps_desk.core.numbers import Exact

DiceText = Annotated[str, AfterValidator(lambda text: str(parse_dice(text)))]
Delivery = Literal["", "jet", "cone", "area", "explosion", "aura", "malediction"]
Part = Literal["main", "linked", "follow_up", "side_effect"]


class Payload(Frozen):
    """One part of an attack: damage, a condition or both."""

    part: Part = "follow_up"
    """The `main` payload takes its damage from the weapon."""
    dice: DiceText = ""
    by_energy: bool = False
    """Whether the dice scale with the energy that the spell was cast with."""
    damage_type: str = ""
    armor_divisor: Exact = 1
    tags: tuple[str, ...] = ()
    condition: str = ""
    """The id of a condition that the rules define, or the GM's own words."""
    level: int = Field(default=1, ge=1)
    """The ST of a binding, or the level that sets the modifier to resist."""
    seconds: int = Field(default=0, ge=0)
    """How long the condition lasts. 0 leaves it to the rules."""
    lasts_times: int = Field(default=1, ge=1)
    """A multiplier for the duration that the rules give."""
    permanent: bool = False
    resisted_by: str = ""
    """The id of the stat that is rolled to resist."""
    resist_modifier: int | None = 0
    """None means that the modifier is derived from `level`."""
    dice_if_resisted: DiceText = ""
    onset: int = Field(default=0, ge=0)
    """Seconds before it first takes effect."""
    cycles: int = Field(default=1, ge=1)
    interval: int = Field(default=1, ge=1)
    """Seconds between cycles."""
    optional: bool = False
    """Whether the attacker chooses, before each attack, to add it."""


class Special(Frozen):
    """How an attack is delivered, what it carries and what it costs."""

    delivery: Delivery = ""
    size: Exact = 0
    """An area's radius or a cone's width in yards, or a malediction's level. 0 if it is not given."""
    tags: tuple[str, ...] = ()
    """The tags of the weapon's own damage."""
    payloads: tuple[Payload, ...] = ()
    no_roll: bool = False
    fp_cost: int = Field(default=0, ge=0)
    uses_a_day: int = Field(default=0, ge=0)
    """0 for no limit."""
    recharge: int = Field(default=0, ge=0)
    """Seconds between uses."""
    reminder: str = ""
    """What the program leaves to the GM."""

    @property
    def main(self) -> Payload | None:
        return next((each for each in self.payloads if each.part == "main"), None)

    @property
    def has_costs(self) -> bool:
        return bool(self.fp_cost or self.uses_a_day or self.recharge)

    @property
    def affects_area(self) -> bool:
        return self.delivery in ("cone", "area", "explosion")


class Dose(Frozen):
    """A payload that is waiting on the clock, for its onset or its next cycle."""

    cause: str
    payload: Payload
    location: str = ""
    distance: int = 0
    """Yards from the centre of the explosion that brought it."""
    secret: bool = False
    """Whether the players were not told of the attack that brought it."""
