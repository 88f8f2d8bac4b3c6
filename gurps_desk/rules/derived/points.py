"""Point totals."""

from typing import NamedTuple

from gurps_desk.core.numbers import Number
from gurps_desk.core.working import Worked
from gurps_desk.model.rows import Trait
from gurps_desk.model.tree import leaves
from gurps_desk.rules.derived.stat_sheet import StatSheet
from gurps_desk.rules.evaluation.sheet_cache import remembered
from gurps_desk.rules.row_titles import skill_title

KINDS = ("Ancestry", "Attributes", "Advantages", "Disadvantages", "Quirks", "Skills", "Spells")


class Points(NamedTuple):
    by_kind: dict[str, Worked]
    spent: Worked
    unspent: Worked


def points_of(sheet: StatSheet) -> Points:
    kinds = _by_kind(sheet)
    spent = Worked.total((worked.value, kind) for kind, worked in kinds.items())
    return Points(kinds, spent, Worked.of(sheet.character.total_points, "earned").plus(-spent.value, "spent"))


@remembered
def _by_kind(sheet: StatSheet) -> dict[str, Worked]:
    bought = (stat for stat in sheet.rules.stats.values() if stat.id in sheet.build.bought)
    entries = [("Attributes", stat.name, sheet.stat_cost(stat.id).value) for stat in bought]
    entries += _trait_entries(sheet, sheet.build.traits)
    entries += [("Skills", skill_title(row), row.points) for row in leaves(sheet.build.skills)]
    entries += [("Spells", skill_title(row), row.points) for row in leaves(sheet.build.spells)]
    return {kind: Worked.total((points, name) for each, name, points in entries if each == kind) for kind in KINDS}


def _trait_entries(sheet: StatSheet, traits: tuple[Trait, ...]) -> list[tuple[str, str, Number]]:
    entries = []
    for trait in traits:
        if trait.container and trait.grouping == "group":
            entries += _trait_entries(sheet, trait.children)
            continue
        cost = sheet.trait_costs[trait.id].value
        kind = {"ancestry": "Ancestry", "attributes": "Attributes"}.get(trait.grouping, trait_category(cost))
        entries.append((kind, trait.name, cost))
    return entries


def trait_category(trait_cost: Number) -> str:
    return "Advantages" if trait_cost > 0 else "Quirks" if trait_cost == -1 else "Disadvantages"


def disadvantage_total(sheet: StatSheet) -> Number:
    """What counts against a campaign's limit (B11): disadvantages and lowered attributes, as a positive number."""
    kinds = points_of(sheet).by_kind
    return -kinds["Disadvantages"].value - sum(min(0, term.amount) for term in kinds["Attributes"].terms)
