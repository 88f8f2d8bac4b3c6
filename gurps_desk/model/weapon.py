"""One way of attacking with a trait, skill, spell or item."""

from typing import Literal

from pydantic import Field

from gurps_desk.core.base import Frozen, new_id
from gurps_desk.core.numbers import Exact
from gurps_desk.model.matching import NumberTest, Wanted
from gurps_desk.model.payload import DiceText, Special

Missile = Literal["bullet", "arrow", "spear", "rock"]


class Default(Frozen):
    """A skill default: a base from which a level is derived, and a modifier."""

    base: str = "skill"
    """`skill`; `parry` or `block` with that skill; `dodge`; a stat's id; or a number."""
    name: Wanted = None
    specialty: Wanted = None
    modifier: int = 0
    tech_level: NumberTest | None = None


class Damage(Frozen):
    muscle: Literal["none", "thrust", "swing"] = "none"
    strength: Literal["striking", "lifting", "iq", "telekinesis"] = "striking"
    strength_multiplier: Exact = 1
    muscle_per_level: bool = False
    dice: DiceText = ""
    dice_per_level: DiceText = ""
    adds_per_die: Exact = 0
    armor_divisor: Exact = 1
    type: str = "cr"
    fragments: str = ""


class Weapon(Frozen):
    """One attack mode. Its statistics use the book's notation: reach `C,1`, parry `0U`, shots `8+1(3)`."""

    id: str = Field(default_factory=new_id)
    source_id: str = ""
    usage: str = ""
    notes: str = ""
    ranged: bool = False
    hidden: bool = False
    damage: Damage = Damage()
    defaults: tuple[Default, ...] = ()
    fixed_level: int | None = None
    """A stat block's final number, in place of defaults."""
    strength: str = ""
    reach: str = ""
    parry: str = ""
    block: str = ""
    accuracy: str = ""
    range: str = ""
    rate_of_fire: str = ""
    shots: str = ""
    bulk: str = ""
    recoil: str = ""
    snap_shot: int | None = None
    length: Exact | None = None
    """Feet."""
    two_handed: bool | None = None
    """None means that the † or ‡ on the minimum ST decides."""
    mounted: bool = False
    crewed: bool = False
    missile: Missile | None = None
    """None means that the weapon's skill decides."""
    bare: bool | None = None
    """Whether it strikes with bare flesh. None means that the attack and the gear worn decide."""
    special: Special | None = None
    """None means that this is parsed from the text of the weapon and of the row that owns it."""
