"""The ways to attack that have no weapon's line, and what each is rolled against."""

import math
from fractions import Fraction
from typing import NamedTuple

from gurps_desk.core.dice import MOST_DICE, Dice
from gurps_desk.core.numbers import Number, round_half_up
from gurps_desk.play.state.roll_targets import RollBasis, named_basis, stat_basis
from gurps_desk.rules.derived.sheet import Sheet


class Technique(NamedTuple):
    name: str
    rolls: tuple[str, ...]
    """The stats and skills that may be rolled against. The best is used."""
    resisted_by: tuple[str, ...] = ()
    """The foe's stats and skills, if a contest settles the technique in place of an attack and a defense."""
    needs_grapple: bool = False
    """Whether it is on offer only against a foe who is already held."""


_GRAPPLING = ("Judo", "Wrestling", "Sumo Wrestling")
_LOCKING = ("Judo", "Wrestling", "Arm Lock")
TECHNIQUES = {
    "shove": Technique("Shove", ("dx", "Sumo Wrestling")),
    "slam": Technique("Slam", ("dx", "Brawling", "Sumo Wrestling")),
    "grapple": Technique("Grapple", ("dx", *_GRAPPLING)),
    "takedown": Technique("Takedown", ("st", "dx", *_GRAPPLING), ("st", "dx", *_GRAPPLING)),
    "break_free": Technique("Break free", ("st",), ("st",)),
    "pin": Technique("Pin", ("st",), ("st",), needs_grapple=True),
    "choke": Technique("Choke", ("st",), ("st", "ht"), needs_grapple=True),
    "arm_lock": Technique("Arm lock", _LOCKING, needs_grapple=True),
    "wrench": Technique("Wrench the locked arm", ("st", *_LOCKING), ("st", "ht"), needs_grapple=True),
    "constrict": Technique("Constrict", ("st",), ("st", "ht"), needs_grapple=True),
}
STRIKE = Technique("Attack", ("dx",))
"""A blow with a weapon, which brings its own name and skill."""


def bases_of(sheet: Sheet, names: tuple[str, ...]) -> list[RollBasis]:
    """The named skills and stats that the character has, or else DX."""
    return [basis for name in names if (basis := named_basis(sheet, name))] or [stat_basis(sheet, "dx")]


def slam_dice(sheet: Sheet, velocity: Number) -> Dice:
    """HP × velocity / 100 dice (B371)."""
    dice = Fraction(sheet.score("hp") * velocity, 100)
    if dice >= 1:
        return Dice(min(MOST_DICE, round_half_up(dice)))
    return Dice(1, -1 if dice > Fraction(1, 2) else max(-3, math.ceil(dice * 4) - 4))
