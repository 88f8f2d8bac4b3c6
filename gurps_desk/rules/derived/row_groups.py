"""Totals over a group of a character's traits, skills and spells, for formulas."""

from collections.abc import Mapping

from gurps_desk.core.formula import Value
from gurps_desk.core.numbers import Number
from gurps_desk.core.text import normalize
from gurps_desk.model.rows import Learned, Skill, Trait
from gurps_desk.model.tree import leaves
from gurps_desk.rules.catalogue.declaration import Lookup
from gurps_desk.rules.derived.points import trait_category
from gurps_desk.rules.derived.skill_sheet import SkillSheet


def rows_in(sheet: SkillSheet, group: Value) -> list[Trait | Learned]:
    """The rows in a group: a heading of the point totals, a tag or a difficulty. Skills with no points are omitted."""
    wanted = normalize(str(group).replace("_", " "))
    rows: list[Trait | Learned] = [*leaves(sheet.build.traits, lambda each: each.enabled)]
    rows += (each for each in sheet.build.learned() if each.points > 0)
    return [row for row in rows if wanted in map(normalize, (*_groups_of(sheet, row), *row.tags))]


def _groups_of(sheet: SkillSheet, row: Trait | Learned) -> tuple[str, ...]:
    if isinstance(row, Trait):
        return "traits", trait_category(sheet.trait_costs[row.id].value)
    if not isinstance(row, Skill):
        return ("spells",)
    return "skills", "technique" if row.technique else row.difficulty.replace("_", " ")


def _points_in(sheet: SkillSheet, group: Value) -> Number:
    rows = rows_in(sheet, group)
    return sum(sheet.trait_costs[row.id].value if isinstance(row, Trait) else row.points for row in rows)


def _levels_in(sheet: SkillSheet, group: Value) -> Number:
    rows = rows_in(sheet, group)
    return sum((row.levels if isinstance(row, Trait) else sheet.skills.relative(row)) or 0 for row in rows)


GROUP_FUNCTIONS: Mapping[str, Lookup] = {
    "points_in": Lookup("points in {}", _points_in),
    "number_of": Lookup("number of {}", lambda sheet, group: len(rows_in(sheet, group))),
    "levels_in": Lookup("levels in {}", _levels_in),
}
