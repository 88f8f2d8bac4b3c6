"""The names that a sheet and its rules offer to choose from."""

from collections import defaultdict
from typing import NamedTuple

from gurps_desk.model.gm_only import rows_and_modifiers
from gurps_desk.model.rows import Row
from gurps_desk.model.tree import leaves
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.editors.choice_labels import label_for_key
from gurps_desk.rules.derived.innate_attacks import weapons_of
from gurps_desk.rules.derived.sheet import Sheet


class Suggestions(NamedTuple):
    stats: dict[str, str]
    attributes: dict[str, str]
    """The stats that are rolled against, on which a skill may be based."""
    locations: dict[str, str]
    damage_types: dict[str, str]
    traits: tuple[str, ...]
    skills: tuple[str, ...]
    spells: tuple[str, ...]
    colleges: tuple[str, ...]
    conditions: dict[str, str]
    owners: dict[str, Row]
    """The row that owns each weapon."""
    desk: Desk | None
    """The desk whose libraries are searched for modifiers."""


def suggestions_for(sheet: Sheet, desk: Desk | None = None) -> Suggestions:
    rules, build = sheet.rules, sheet.build
    return Suggestions(
        stats={stat.id: stat.name for stat in rules.stats.values()},
        attributes={stat.id: stat.name for stat in rules.stats.values() if stat.rolls_as or stat.id in rules.stand_ins},
        locations=_locations(sheet),
        damage_types=rules.choices("damage_types"),
        traits=tuple(trait.name for trait in leaves(build.traits)),
        skills=tuple(skill.name for skill in leaves(build.skills)),
        spells=tuple(spell.name for spell in leaves(build.spells)),
        colleges=tuple(college for spell in leaves(build.spells) for college in spell.colleges),
        conditions={kind.id: kind.name for kind in rules.conditions.values()},
        owners={weapon.id: row for row in rows_and_modifiers(build) for weapon in weapons_of(row)},
        desk=desk,
    )


def _locations(sheet: Sheet) -> dict[str, str]:
    """A label for each kind of hit location on this body. Paired locations, such as arms, are labelled by kind."""
    names = defaultdict[str, set[str]](set)
    for place in sheet.hit_locations:
        names[place.kind].add(place.location.name)
    return {kind: found.pop() if len(found) == 1 else label_for_key(kind) for kind, found in names.items()}
