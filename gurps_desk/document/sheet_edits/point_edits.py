"""Spending and earning character points."""

from typing import Any

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number, number_text, simplify
from gurps_desk.document.sheet_edits.row_edits import locate, replace_row, set_build, set_details
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Award
from gurps_desk.model.rows import Learned, Row, Trait
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.rules.derived.sheet import Sheet, sheet_of
from gurps_desk.rules.derived.wealth import with_wealth_settled
from gurps_desk.rules.row_titles import skill_title


def set_score(campaign: Campaign, character_id: str, stat_id: str, score: Number) -> Campaign:
    """Buy a stat up or down until it comes to `score`, bonuses included."""
    sheet = sheet_of(campaign.character(character_id), campaign.rulebook)
    stat = sheet.rules.stats[stat_id]
    if stat.kind != "decimal" and score.denominator != 1:
        raise DeskError(f"{stat.name} is a whole number.")
    levels = simplify(sheet.levels_for_score(stat_id, score))
    if stat.kind == "decimal" and sheet.build.counts_points and levels % stat.step:
        raise DeskError(f"{stat.name} is bought in steps of {number_text(stat.step)}.")
    bought = {name: each for name, each in (sheet.build.bought | {stat_id: levels}).items() if each}
    return set_build(campaign, character_id, bought=bought)


def with_level_stepped(sheet: Sheet, row: Row, step: int) -> Row:
    """A skill, spell or levelled trait one level higher (`step` 1) or lower (-1)."""
    if isinstance(row, Trait) and row.levels is not None:
        if step < 0 and row.levels <= 0:
            raise DeskError(f"{row.name} has no levels left to take off.")
        if step > 0 and row.max_levels is not None and row.levels + step > row.max_levels:
            raise DeskError(f"{row.name} goes no higher than level {number_text(row.max_levels)}.")
        return row.but(levels=max(0, row.levels + step))
    if not isinstance(row, Learned) or row.container:
        raise DeskError(f"{row.name} has no levels.")
    if row.fixed_level is not None:
        return row.but(fixed_level=row.fixed_level + step)
    if step < 0 and row.points <= 0:
        raise DeskError(f"{skill_title(row)} has no points in it.")
    points = sheet.skills.next_points(row) if step > 0 else sheet.skills.previous_points(row)
    if points is None:
        raise DeskError(". ".join((f"More points cannot raise {skill_title(row)}", *sheet.unmet(row))) + ".")
    return row.but(points=points)


def step_level(campaign: Campaign, character_id: str, row_id: str, step: int) -> Campaign:
    sheet = sheet_of(campaign.character(character_id), campaign.rulebook)
    return replace_row(campaign, character_id, with_level_stepped(sheet, locate(sheet.build, row_id)[1], step))


def at_level(sheet: Sheet, row: Learned, level: int) -> Learned:
    """`row` with the fewest points that reach `level` or, where points are not counted, simply at it."""
    if row.fixed_level is not None or not sheet.build.counts_points:
        return row.but(fixed_level=level)
    return row.but(points=sheet.skills.points_for(row, level))


def add_award(campaign: Campaign, character_id: str, points: Number, reason: str = "", date: str = "") -> Campaign:
    award = Award(points=points, reason=reason, date=date)
    if points > 0:
        campaign = campaign.with_character(with_wealth_settled(sheet_in(campaign, character_id)))
    return set_details(campaign, character_id, ledger=(*campaign.character(character_id).ledger, award))


def change_award(campaign: Campaign, character_id: str, award_id: str, **changes: Any) -> Campaign:
    ledger = campaign.character(character_id).ledger
    changed = tuple(award.but(**changes) if award.id == award_id else award for award in ledger)
    return set_details(campaign, character_id, ledger=changed)


def delete_award(campaign: Campaign, character_id: str, award_id: str) -> Campaign:
    ledger = campaign.character(character_id).ledger
    return set_details(campaign, character_id, ledger=tuple(award for award in ledger if award.id != award_id))


def set_counts_points(campaign: Campaign, character_id: str, counts: bool) -> Campaign:
    """Switch point accounting on or off. Switched on, skills given as final numbers are bought up to them."""
    campaign = set_build(campaign, character_id, counts_points=counts)
    if not counts:
        return campaign
    build = campaign.character(character_id).build
    for row in build.learned():
        if row.fixed_level is not None:
            sheet = sheet_of(campaign.character(character_id), campaign.rulebook)
            campaign = replace_row(campaign, character_id, at_level(sheet, row.but(fixed_level=None), row.fixed_level))
    return campaign
