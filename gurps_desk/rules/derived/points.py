"""Point totals, and the limits on building a player character."""

from typing import NamedTuple

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number, number_text, points_text
from gurps_desk.core.working import Worked
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.effect import Limit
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


def build_warnings(sheet: StatSheet, campaign: Campaign) -> list[str]:
    """What is wrong with the build, in words. Nothing is ever trimmed."""
    found = []
    if _has_point_limits(sheet):
        if (unspent := points_of(sheet).unspent.value) < 0:
            found.append(f"Overspent by {points_text(-unspent)}")
        limit, total = campaign.disadvantage_limit, disadvantage_total(sheet)
        if limit is not None and total > max(limit, -limit):
            found.append(
                f"{number_text(total)} points of disadvantages; the limit is {number_text(max(limit, -limit))}"
            )
    return [*found, *broken_limits(sheet), *sheet.problems]


def broken_limits(sheet: StatSheet) -> list[str]:
    limits = [limit for limit in sheet.rules.limits.values() if limit.binds_npcs or _has_point_limits(sheet)]
    return [sheet.scope(limit).words(limit.label) for limit in limits if _excess(sheet, limit) > 0]


def refuse_past_limits(before: StatSheet, after: StatSheet) -> None:
    """Raise if new rows go further past a limit. Passing one in other ways, as by lowering IQ, is only flagged."""
    if (
        not _has_point_limits(after)
        or before.build.bought != after.build.bought
        or before.build.traits != after.build.traits
    ):
        return
    for limit in after.rules.limits.values():
        if limit.refuses and _excess(after, limit) > max(0, _excess(before, limit)):
            raise DeskError(f"{after.rules.rule_of(limit).name}: {after.scope(limit).words(limit.label)}.")


def _has_point_limits(sheet: StatSheet) -> bool:
    return sheet.character.role == "player" and sheet.build.counts_points


def _excess(sheet: StatSheet, limit: Limit) -> Number:
    return sheet.scope(limit).number(limit.excess)
