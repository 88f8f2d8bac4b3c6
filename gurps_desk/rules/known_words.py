"""The words that a formula's variables can hold, as far as they do not depend on the rules in force."""

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from gurps_desk.core.text import normalize
from gurps_desk.model.battle_map import Terrain
from gurps_desk.model.body import Body
from gurps_desk.model.declaration import Technique
from gurps_desk.model.effect import Check, ConditionKind, Limit, Option, Stat

_MISSILES = ("arrow", "bullet", "rock", "spear")
_BODY_PARTS = ("hand", "arm", "foot", "leg", "face", "skull")
CREATURE_PARTS = ("wing", "tail", "fin", "tentacle", "brain")
_DELIVERIES = ("jet", "cone", "area", "explosion", "aura", "malediction")
EFFECT_CLASSES: dict[str, type] = {
    **dict.fromkeys(("ended", "began", "recurring", "payload.condition", "condition"), ConditionKind),
    **dict.fromkeys(("checked", "passed", "failed", "roll.purpose"), Check),
    **dict.fromkeys(("loss.pool", "damage.pool", "current", "lost", "base", "raised", "setting"), Stat),
    **dict.fromkeys(("option", "used"), Option),
    "broken": Limit,
}
"""For each variable or family whose values are ids of effects, the class of those effects."""
SKILL_NAMES = ("weapon.skill", "attack.weapon_skill", "roll.skill", "skill.name", "default.name")
"""Variables that hold a skill's name, without its specialty."""
LIST_VARIABLES = ("attack.tags", "weapon.tags", "hit.qualities", "weapon.damage_from", "skill.tags", "trait.tags")
"""Variables that hold any number of words, with commas between."""
FIXED_WORDS = {
    "weapon.delivery": _DELIVERIES,
    "attack.delivery": _DELIVERIES,
    **dict.fromkeys(("movement.terrain", "attack.terrain", "target_terrain"), get_args(Terrain)),
    "movement.kind": ("none", "step", "forward", "free"),
    "attack.flank": ("weapon", "shield"),
    "attack.blocked": ("wall", "figure"),
    "payload.part": ("main", "linked", "follow_up", "side_effect"),
    "defense": ("dodge", "parry", "block", "passive", "spell"),
    "roll.by": ("self", "foe", "ally"),
    "roll.kind": ("stat", "skill", "attack", "defense", "passive", "self_control"),
    "attack.facing": ("front", "side", "behind"),
    "defense.facing": ("front", "side", "behind"),
    "attack.technique": get_args(Technique),
    "attack.missile": _MISSILES,
    "weapon.missile": _MISSILES,
    "weapon.body_part": _BODY_PARTS,
    "attack.body_part": _BODY_PARTS,
    "weapon.quality": ("cheap", "good", "fine", "very fine"),
    "shield_size": ("small", "medium", "large"),
    "location.side": ("weapon", "shield"),
    "maneuver_action": ("none", "attack", "feint", "aim", "ready", "posture", "concentrate", "wait"),
    "readying": ("draw", "reload", "recover", "grip"),
    "difficulty": ("easy", "average", "hard", "very_hard", "wildcard", "technique"),
    "initiative.declarations": ("none", "grid", "spoken"),
}


def location_kinds(body: Body) -> Iterator[tuple[str, str]]:
    for location in body.locations:
        yield location.kind, location.kind.replace("_", " ")
        yield from location_kinds(location.parts) if location.parts else ()


def location_names(body: Body, parent: str = "") -> Iterator[str]:
    """The body's location names, normalized. Repeats are numbered as on a sheet, where a second Arm is “Arm 2”."""
    seen: Counter[str] = Counter()
    for location in body.locations:
        seen[name := parent + normalize(location.name)] += 1
        yield (name := f"{name} {seen[name]}" if seen[name] > 1 else name)
        yield from location_names(location.parts, f"{name}: ") if location.parts else ()
