"""The limits on building a player character, and warnings about a build that breaks them."""

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number, number_text, points_text
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.effect import Limit
from gurps_desk.rules.derived.points import disadvantage_total, points_of
from gurps_desk.rules.derived.stat_sheet import StatSheet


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
    """Raise if an edit goes further past a limit that refuses.

    Changes to stats or traits, such as lowering IQ, are only flagged.
    """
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
