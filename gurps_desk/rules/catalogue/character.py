"""What every formula can know about the character it concerns."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from gurps_desk.core.formula import Value
from gurps_desk.core.text import folded
from gurps_desk.model.rows import Item
from gurps_desk.model.tree import leaves

if TYPE_CHECKING:
    from gurps_desk.rules.sheet import Sheet


class Lookup(NamedTuple):
    label: str
    read: Callable[..., Value]
    """Takes the sheet, then any arguments."""


def _maneuver_family(sheet: Sheet) -> str:
    maneuver = sheet.rules.maneuvers.get(sheet.state.stance.maneuver)
    return (maneuver.family or maneuver.id) if maneuver else ""


def _known(sheet: Sheet, technique: bool) -> int:
    skills = (row for row in leaves(sheet.build.skills) if row.points > 0 and row.technique == technique)
    return len({(folded(row.name), folded(row.specialty), row.tech_level) for row in skills})


def _lacking_snap_shot(sheet: Sheet) -> int:
    return sum(attack.weapon.ranged and attack.weapon.snap_shot is None for attack in sheet.attacks)


def _lacking_pd(sheet: Sheet) -> int:
    armor, with_pd = (
        {each.owner.id for each in sheet.granted(to) if isinstance(each.owner, Item)} for to in ("dr", "pd")
    )
    return len(armor - with_pd)


FACTS = {
    "encumbrance": Lookup("encumbrance", lambda sheet: sheet.encumbrance),
    "posture": Lookup("posture", lambda sheet: sheet.state.posture),
    "maneuver": Lookup("maneuver", lambda sheet: sheet.state.stance.maneuver),
    "maneuver_family": Lookup("maneuver", _maneuver_family),
    "out": Lookup("out of the fight", lambda sheet: sheet.out),
    "blocks_made": Lookup("blocks this turn", lambda sheet: sheet.state.stance.blocks),
    "has_attacked": Lookup("attacked this turn", lambda sheet: bool(sheet.state.stance.attacked_with)),
    "weapons_lacking_snap_shot": Lookup("ranged weapons with no Snap Shot", _lacking_snap_shot),
    "armor_lacking_pd": Lookup("pieces of armor with no PD", _lacking_pd),
    "shield": Lookup("shield", lambda sheet: sheet.shield.value),
    "height": Lookup("height in inches", lambda sheet: sheet.build.profile.height or 0),
    "male": Lookup("male", lambda sheet: folded(sheet.build.profile.gender) in ("male", "m", "man")),
    "player_character": Lookup("player character", lambda sheet: sheet.character.role == "player"),
    "minor": Lookup("one of several identical foes", lambda sheet: bool(sheet.character.copy_of)),
    "skills_known": Lookup("skills", lambda sheet: _known(sheet, technique=False)),
    "techniques_known": Lookup("techniques", lambda sheet: _known(sheet, technique=True)),
    "spells_known": Lookup("spells", lambda sheet: sum(row.points > 0 for row in leaves(sheet.build.spells))),
}

FAMILIES = {
    "current": Lookup("current {}", lambda sheet, pool: sheet.current(pool)),
    "lost": Lookup("{} lost", lambda sheet, pool: sheet.state.spent.get(pool, 0)),
    "base": Lookup("base {}", lambda sheet, stat: sheet.base_score(stat)),
    "raised": Lookup("levels of {}", lambda sheet, stat: sheet.stat(stat).value - sheet.base_score(stat)),
    "exists": Lookup("{} in use", lambda sheet, stat: stat in sheet.rules.stats),
    "condition": Lookup("{}", lambda sheet, kind: sheet.condition_level(kind)),
    "counter": Lookup("{}", lambda sheet, name: sheet.state.counters.get(name, 0)),
    "used": Lookup("{} used this turn", lambda sheet, option: option in sheet.state.stance.options_used),
    # The situation supplies these; left unsaid, they are 0.
    "option": Lookup("{}", lambda sheet, option: 0),
    "passed": Lookup("{} passed", lambda sheet, check: False),
    "failed": Lookup("{} failed", lambda sheet, check: False),
}
"""Read as `family.id`, as in `current.hp`."""

FUNCTIONS = {
    "has": Lookup("{}", lambda sheet, name: sheet.has_trait(str(name))),
    "trait_level": Lookup("{}", lambda sheet, name: sheet.trait_level(str(name))),
    "skill": Lookup("{}", lambda sheet, name, specialty="": sheet.skill_named(str(name), str(specialty))),
    "trained": Lookup("{}", lambda sheet, name: sheet.skill_named(str(name), "", trained=True)),
    "lookup": Lookup("", lambda sheet, *cell: sheet.rules.look_up("exact", *cell)),
    "up_to": Lookup("", lambda sheet, *cell: sheet.rules.look_up("up_to", *cell)),
    "over": Lookup("", lambda sheet, *cell: sheet.rules.look_up("over", *cell)),
}
