"""How long each skill has gone unused, and how many maintenance checks that has earned it."""

from collections.abc import Collection

from gurps_desk.core.numbers import Number
from gurps_desk.model.build import Build
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.game_session import MONTH
from gurps_desk.model.rows import Learned
from gurps_desk.model.tree import leaves
from gurps_desk.rules.derived.sheet import Sheet, sheet_of
from gurps_desk.rules.evaluation.sheet_cache import remembered


def idle_period(sheet: Sheet) -> int:
    """Idle seconds that earn one check; 0 if this character's skills are never checked."""
    bound = sheet.character.role == "player" and sheet.character.status == "active"
    return max(0, int(sheet.work("maintenance.months").value * MONTH)) if bound else 0


def maintained_skills(sheet: Sheet) -> list[Learned]:
    """The skills and spells that can decay from disuse."""
    if not idle_period(sheet):
        return []
    spells = sheet.build.spells if sheet.flag("maintenance.spells") else ()
    rows: list[Learned] = [*leaves(sheet.build.skills), *leaves(spells)]
    return [row for row in rows if row.points > 0]


def idle_since(campaign: Campaign, character: Character, row_id: str) -> int:
    return character.state.skills_used.get(row_id, campaign.arrivals.get(character.id, 0))


def used_this_session(campaign: Campaign, character: Character, row_id: str) -> bool:
    began = campaign.sessions[-1].clock_at_start if campaign.sessions else campaign.clock
    return character.state.skills_used.get(row_id, -1) >= began


def points_after_decay(sheet: Sheet, row: Learned, levels_lost: int) -> Number:
    """The row's points after losing that many levels, but never so few that the skill is no longer known."""
    least = sheet.work("maintenance.least_points").value
    for _ in range(levels_lost):
        lower = row.but(points=min(row.points, max(least, sheet.skills.previous_points(row))))
        now, then = sheet.skills.level(row), sheet.skills.level(lower)
        if now is None or then is None or then.value >= now.value:
            break
        row = lower
    return row.points


def has_points_to_lose(sheet: Sheet, row: Learned) -> bool:
    return _has_points_to_lose(sheet, row.id, row.points)


@remembered
def _has_points_to_lose(sheet: Sheet, row_id: str, points: Number) -> bool:
    row = next(each for each in sheet.build.learned() if each.id == row_id)
    return points_after_decay(sheet, row if row.points == points else row.but(points=points), 1) < points


def checks_due(campaign: Campaign, sheet: Sheet, row: Learned) -> int:
    """The number of maintenance checks due for a skill. 0 if it has no points to lose."""
    count = sheet.state.checks_owed.get(row.id, 0) + _periods_idle(campaign, sheet, row.id)
    return count if count and idle_period(sheet) and has_points_to_lose(sheet, row) else 0


def mark_used(campaign: Campaign, character_id: str, row_ids: Collection[str], since: int | None = None) -> Campaign:
    """Reset the skills' idle time. Checks that were due before the use began (now, or at `since`) stay due."""
    sheet = sheet_of(campaign.character(character_id), campaign.rulebook)
    return campaign.with_character(sheet.character.with_state(**skill_use_changes(campaign, sheet, row_ids, since)))


def skill_use_changes(
    campaign: Campaign, sheet: Sheet, row_ids: Collection[str], since: int | None = None
) -> dict[str, object]:
    """The changes that `mark_used` makes to the play state, by field."""
    then = campaign if since is None else campaign.but(clock=since)
    rows = (row for row in maintained_skills(sheet) if row.id in row_ids)
    owed = {row.id: due for row in rows if (due := checks_due(then, sheet, row))}
    used = sheet.state.skills_used | dict.fromkeys(row_ids, campaign.clock)
    return {"skills_used": used} | ({"checks_owed": sheet.state.checks_owed | owed} if owed else {})


def with_checks_made(campaign: Campaign, character: Character, row_id: str, count: int) -> Character:
    """Clear the oldest `count` checks due. Months beyond the last full period count toward the next."""
    sheet, state = sheet_of(character, campaign.rulebook), character.state
    banked = state.checks_owed.get(row_id, 0)
    owed = {each: left for each, left in (state.checks_owed | {row_id: banked - count}).items() if left > 0}
    since = idle_since(campaign, character, row_id) + max(0, count - banked) * idle_period(sheet)
    return character.with_state(checks_owed=owed, skills_used=state.skills_used | {row_id: since})


def with_new_skills_dated(campaign: Campaign, before: Character, after: Character) -> Character:
    """Start new skills' idle time now. An improved skill owes no checks for months when it had nothing to lose."""
    if not campaign.clock or after.role != "player" or before.build is after.build:
        return after
    sheet, known, dates = sheet_of(before, campaign.rulebook), _learned(before.build), {}
    for row_id, row in _learned(after.build).items():
        old = known.get(row_id)
        if old is None:
            dates[row_id] = campaign.clock
        elif row.points > old.points and not checks_due(campaign, sheet, old):
            passed = _periods_idle(campaign, sheet, row_id) * idle_period(sheet)
            dates[row_id] = idle_since(campaign, before, row_id) + passed
    return after.with_state(skills_used=after.state.skills_used | dates) if dates else after


def _periods_idle(campaign: Campaign, sheet: Sheet, row_id: str) -> int:
    idle = campaign.clock - idle_since(campaign, sheet.character, row_id)
    return max(0, idle // length) if (length := idle_period(sheet)) else 0


def _learned(build: Build) -> dict[str, Learned]:
    return {row.id: row for row in build.learned() if row.points > 0}
