"""What a trait, skill, item or modifier grants."""

from typing import Annotated, Literal

from pydantic import Field

from gurps_desk.core.base import Frozen
from gurps_desk.core.numbers import Exact
from gurps_desk.model.matching import NumberTest, Wanted


class BaseBonus(Frozen):
    amount: Exact = 1
    per_level: bool = False
    reason: str = ""
    """Shown in the working after the row's name, where the name alone does not explain the bonus."""


class StatBonus(BaseBonus):
    """A bonus to any stat, or to `dodge`, `parry` or `block`."""

    to: Literal["stat"]
    stat: str


class SkillBonus(BaseBonus):
    to: Literal["skill", "skill_points"]
    name: Wanted = None
    specialty: Wanted = None
    optional_specialty: Wanted = None
    tags: Wanted = None


class SpellBonus(BaseBonus):
    to: Literal["spell", "spell_points"]
    name: Wanted = None
    college: Wanted = None
    power_source: Wanted = None
    tags: Wanted = None


class TraitBonus(BaseBonus):
    """Free levels of a trait."""

    to: Literal["trait"]
    name: Wanted = None
    tags: Wanted = None


class ArmorBonus(BaseBonus):
    """DR, or the third edition's Passive Defense."""

    to: Literal["dr", "pd"]
    locations: tuple[str, ...] = ()
    """Kinds of location, or `all`. Empty means wherever the same item's other armor bonuses apply."""
    against: str = ""
    """If given, the amount is extra against this kind of damage only."""
    flexible: bool = False


class ShieldBonus(BaseBonus):
    """A shield's Defense Bonus, which is its Passive Defense on the third edition."""

    to: Literal["shield"]
    listed: bool = False
    """Whether the imported sheet included this bonus in its defenses. If so, `sheet --json` does too."""


WeaponFigure = Literal[
    "skill",
    "damage",
    "parry",
    "block",
    "accuracy",
    "armor_divisor",
    "effective_st",
    "minimum_st",
    "min_reach",
    "max_reach",
    "half_damage_range",
    "max_range",
    "bulk",
    "recoil",
    "can_parry",
    "can_block",
    "fencing",
    "unbalanced",
    "close_combat",
    "two_handed",
    "mounted",
]
"""What a weapon bonus changes. From `can_parry` on they are flags: an amount above 0 sets one, any other clears it."""


class WeaponBonus(BaseBonus):
    to: Literal["weapon"]
    figure: WeaponFigure = "damage"
    weapons: Literal["own", "named", "using_skill"] = "own"
    name: Wanted = None
    specialty: Wanted = None
    usage: Wanted = None
    tags: Wanted = None
    relative_level: NumberTest | None = None
    per_die: bool = False
    percent: bool = False


class SituationBonus(BaseBonus):
    """A reaction or situational modifier. It is listed on the sheet and applied by hand."""

    to: Literal["reaction", "situation"]
    situation: str = ""


class Discount(BaseBonus):
    """Percent off the cost of a stat."""

    to: Literal["cost"]
    stat: str


class Lightening(BaseBonus):
    """Pounds, or percent, off the weight of a container's contents."""

    to: Literal["contents"]
    percent: bool = True


Bonus = Annotated[
    StatBonus
    | SkillBonus
    | SpellBonus
    | TraitBonus
    | ArmorBonus
    | ShieldBonus
    | WeaponBonus
    | SituationBonus
    | Discount
    | Lightening,
    Field(discriminator="to"),
]
