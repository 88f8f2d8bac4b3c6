"""What rules can ask about a weapon, much of it inferred, since sheets do not say what is a firearm or a bare fist."""

from __future__ import annotations

import re

from gurps_desk.core.formula import Value
from gurps_desk.core.numbers import Number
from gurps_desk.core.text import normalize
from gurps_desk.model.rows import Item, Spell, Trait
from gurps_desk.model.tree import active_modifiers
from gurps_desk.rules import weapon_notation
from gurps_desk.rules.attack_text.modifiers import owner_kind
from gurps_desk.rules.derived.equipment import unit_weight
from gurps_desk.rules.derived.weapon_figures import WeaponFigures
from gurps_desk.rules.evaluation.sheet_cache import remembered

_FIREARM_SKILLS = ("guns", "gunner", "beam weapons", "artillery")
_FLAIL_SKILLS = ("flail", "two-handed flail", "kusari")
_PUNCHING_SKILLS = ("boxing", "brawling", "karate")
_FURTHEST_THROW = 100


@remembered
def weapon_facts(attack: WeaponFigures) -> dict[str, Value]:
    """The `weapon.…` variables that do not change in play."""
    weapon, skill = attack.weapon, normalize(attack.skill_name)
    natural = not isinstance(attack.owner, Item) and (attack.body_part is not None or weapon.damage.muscle != "none")
    estimate = 0 if natural or weapon.ranged else 3 * attack.reach[1] or 1
    facts: dict[str, Value] = {
        "skill": skill,
        "ranged": weapon.ranged,
        "thrown": attack.magazine.thrown,
        "firearm": weapon.ranged and skill in _FIREARM_SKILLS,
        "missile": _missile(attack, skill),
        "natural": natural,
        "bare": _is_bare(attack),
        "body_part": attack.body_part or "",
        "weight": unit_weight(attack.owner).value if isinstance(attack.owner, Item) else 0,
        "quality": _quality(attack),
        "flail": skill in _FLAIL_SKILLS and not weapon.ranged,
        "muscle_powered": weapon.damage.muscle != "none",
        "damage_type": attack.damage_type,
        "relative_level": _relative_level(attack),
        "damage_from": normalize(", ".join(granted.label for _, granted in attack.bonuses.on("damage"))),
        "fencing": "F" in weapon.parry.upper(),
        "unbalanced": "U" in weapon.parry.upper(),
        "parry_modifier": weapon_notation.leading_number(weapon.parry),
        "two_handed": attack.two_handed,
        "too_heavy_to_stay_ready": "‡" in weapon.strength and attack.sheet.score("st") * 2 < attack.minimum_st * 3,
        "mounted": weapon.mounted,
        "crewed": weapon.crewed,
        "length": estimate if weapon.length is None else weapon.length,
        "length_estimated": weapon.length is None,
        "bulk": attack.bonuses.applied_to("bulk", weapon_notation.leading_number(weapon.bulk)),
        "min_reach": attack.reach[0],
        "max_reach": attack.reach[1],
        "accuracy": attack.bonuses.applied_to("accuracy", sum(weapon_notation.numbers_in(weapon.accuracy))),
        "recoil": _recoil(attack),
        "snap_shot": weapon.snap_shot or 0,
        "half_damage_range": attack.ranges[0],
        "max_range": attack.ranges[1],
        "dice": attack.basic_dice.dice.count,
        "delivery": attack.special.delivery,
        "size": attack.special.size,
        "innate": weapon.ranged and isinstance(attack.owner, Trait) and _is_breath_or_bolt(attack, skill),
        "spell": normalize(attack.owner.name) if isinstance(attack.owner, Spell) else "",
        "tags": ", ".join(attack.tags),
    }
    return {f"weapon.{name}": value for name, value in facts.items()}


def _is_breath_or_bolt(attack: WeaponFigures, skill: str) -> bool:
    """Whether a trait's ranged attack is innate, like a breath. Some sheets list a bow or a thrown rock as a trait."""
    energy = attack.damage_type in ("burn", "cor", "tox", "fat", "")
    return not attack.weapon.missile and bool(energy or skill == "innate attack" or owner_kind(attack.owner))


def _recoil(attack: WeaponFigures) -> Number:
    listed = weapon_notation.recoil(attack.weapon.recoil)
    return max(min(1, listed), attack.bonuses.applied_to("recoil", listed))


def _quality(attack: WeaponFigures) -> str:
    names = normalize(" ".join(row.name for row in (attack.owner, *active_modifiers(attack.owner))))
    return found[0] if (found := re.search(r"\b(very fine|fine|cheap)\b", names)) else "good"


def _relative_level(attack: WeaponFigures) -> Number:
    source = attack.source
    trained = source and source.skill and source.skill.is_trained
    known = source and trained and attack.weapon.fixed_level is None
    return source.level.value - attack.sheet.score("dx") if source and known else 0


def is_swung(attack: WeaponFigures) -> bool:
    """Whether it is a swung melee attack. With fixed dice, as in a stat block, the usage or damage type decides."""
    weapon, usage = attack.weapon, normalize(attack.weapon.usage)
    if weapon.ranged or weapon.damage.muscle != "none":
        return weapon.damage.muscle == "swing" and not weapon.ranged
    if not isinstance(attack.owner, Item) or weapon.block or "thrust" in usage:
        return False
    if re.search("sw[iu]ng", usage):
        return True
    is_a_punch = normalize(attack.skill_name) in _PUNCHING_SKILLS or not attack.reach[1]
    # Of `1d+4 cr or 1d+1 cr`, the second is the thrust.
    first = next((each for each in attack.owner.weapons if each.damage.type == weapon.damage.type), weapon)
    return weapon.damage.type.partition(" ")[0] in ("cut", "cr") and first.id == weapon.id and not is_a_punch


def _missile(attack: WeaponFigures, skill: str) -> str:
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


def _is_bare(attack: WeaponFigures) -> bool:
    """Whether the attack is made with a blunt body part that has nothing worn on it."""
    if attack.weapon.bare is not None:
        return attack.weapon.bare
    if (part := attack.body_part) is None or attack.damage_type != "cr":
        return False
    armed = any(attack.sheet.has_trait(name) for name in ("Claws", "Blunt Claws", "Hooves"))
    # A helmet does not cover the teeth.
    worn = part != "face" and any(place.worn for place in attack.sheet.hit_locations if place.kind == part)
    return not worn and not (armed and part in ("hand", "foot"))
