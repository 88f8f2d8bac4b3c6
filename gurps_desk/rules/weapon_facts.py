"""What rules can ask about a weapon, much of it inferred, since sheets do not say what is a firearm or a bare fist."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gurps_desk.core.formula import Value
from gurps_desk.core.text import folded
from gurps_desk.model.rows import Item
from gurps_desk.rules import notation
from gurps_desk.rules.weapon_bonuses import improved

if TYPE_CHECKING:
    from gurps_desk.rules.attacks import Attack

_FIREARM_SKILLS = ("guns", "gunner", "beam weapons", "artillery")
_FURTHEST_THROW = 100
_BODY_PARTS = {"punch": "hand", "kick": "foot", "bite": "", "head butt": "skull", "elbow": "arm", "knee": "leg"}


def weapon_facts(attack: Attack) -> dict[str, Value]:
    """The `weapon.…` variables that do not change in play."""
    weapon, skill = attack.weapon, folded(attack.skill_name)
    natural = not isinstance(attack.owner, Item) and (body_part(attack) is not None or weapon.damage.muscle != "none")
    estimate = 0 if natural or weapon.ranged else 3 * attack.reach[1] or 1
    two_handed = any(mark in weapon.strength for mark in "†‡") if weapon.two_handed is None else weapon.two_handed
    facts: dict[str, Value] = {
        "skill": skill,
        "ranged": weapon.ranged,
        "thrown": attack.magazine.thrown,
        "firearm": weapon.ranged and skill in _FIREARM_SKILLS,
        "missile": _missile(attack, skill),
        "natural": natural,
        "bare": _is_bare(attack),
        "fencing": "F" in weapon.parry.upper(),
        "unbalanced": "U" in weapon.parry.upper(),
        "parry_modifier": notation.leading_number(weapon.parry),
        "two_handed": two_handed,
        "too_heavy_to_stay_ready": "‡" in weapon.strength and attack.sheet.score("st") * 2 < attack.minimum_st * 3,
        "mounted": weapon.mounted,
        "crewed": weapon.crewed,
        "length": estimate if weapon.length is None else weapon.length,
        "length_estimated": weapon.length is None,
        "bulk": improved(attack, "bulk", notation.leading_number(weapon.bulk)),
        "min_reach": attack.reach[0],
        "max_reach": attack.reach[1],
        "accuracy": improved(attack, "accuracy", sum(notation.numbers_in(weapon.accuracy))),
        "recoil": max(1, improved(attack, "recoil", notation.leading_number(weapon.recoil))),
        "snap_shot": weapon.snap_shot or 0,
        "half_damage_range": attack.ranges[0],
        "max_range": attack.ranges[1],
        "dice": attack.basic_dice.dice.count,
    }
    return {f"weapon.{name}": value for name, value in facts.items()}


def body_part(attack: Attack) -> str | None:
    """The kind of location that a natural attack strikes with. None for any other attack."""
    words = "" if isinstance(attack.owner, Item) else folded(f"{attack.weapon.usage} {attack.owner.name}")
    return next((part for word, part in _BODY_PARTS.items() if word in words), None)


def _missile(attack: Attack, skill: str) -> str:
    if attack.weapon.missile or not attack.weapon.ranged:
        return attack.weapon.missile or ""
    if skill in ("bow", "crossbow", "blowpipe"):
        return "arrow"
    if skill == "sling" or skill in _FIREARM_SKILLS:
        return "bullet"
    if skill in ("throwing", "dropping"):
        return "rock"
    # Whatever an unknown engine shoots this far is no slower than an arrow.
    return "arrow" if attack.ranges[1] > _FURTHEST_THROW and not attack.magazine.thrown else "spear"


def _is_bare(attack: Attack) -> bool:
    """A blunt body part with nothing worn on it."""
    if attack.weapon.bare is not None:
        return attack.weapon.bare
    if (part := body_part(attack)) is None or attack.damage_type != "cr":
        return False
    armed = any(attack.sheet.has_trait(name) for name in ("Claws", "Blunt Claws", "Hooves"))
    worn = any(place.worn for place in attack.sheet.places if place.kind == part)
    return not worn and not (armed and part in ("hand", "foot"))
