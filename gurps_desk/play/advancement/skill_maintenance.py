"""Skill maintenance checks: rolling to keep the points in unused skills."""

from collections.abc import Iterator, Mapping
from operator import itemgetter
from typing import NamedTuple

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number, number_text
from gurps_desk.core.text import counted
from gurps_desk.core.working import Worked
from gurps_desk.model import tree
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.rows import Learned, Spell
from gurps_desk.model.task import Answer
from gurps_desk.play.base.log_visibility import announce
from gurps_desk.play.base.prompt import Prompt
from gurps_desk.play.base.success import Result, result_of
from gurps_desk.play.state import idle_skills
from gurps_desk.play.state.character_points import with_ledger_line
from gurps_desk.play.state.participants import living_party
from gurps_desk.play.state.roll_prompts import fixed_prompt
from gurps_desk.rules.derived.sheet import Sheet, sheet_of
from gurps_desk.rules.evaluation.scope import Situation
from gurps_desk.rules.row_titles import skill_title

MOST_CHECKS_AT_ONCE = 20
"""The most checks for one skill in one grid. Any more stay due."""
IDLE_SKILL_SUFFIX = " lay idle"
"""Comes after the skill's name in the ledger line for lost points."""


class DueCheck(NamedTuple):
    row_id: str
    number: int
    """1 for the skill's oldest check."""


class CheckLine(NamedTuple):
    """One line of a character's grid."""

    due: DueCheck
    before: Learned
    """The skill as the earlier checks leave it."""
    needed: bool
    """False once earlier checks have left nothing to lose."""
    result: Result | None
    points_left: Number


def due_checks(campaign: Campaign, character: Character) -> list[DueCheck]:
    sheet = sheet_of(character, campaign.rulebook)
    return [
        DueCheck(row.id, number + 1)
        for row in idle_skills.maintained_skills(sheet)
        for number in range(min(MOST_CHECKS_AT_ONCE, idle_skills.checks_due(campaign, sheet, row)))
    ]


def characters_with_checks_due(campaign: Campaign) -> list[Character]:
    def owes(sheet: Sheet) -> bool:
        return any(idle_skills.checks_due(campaign, sheet, row) for row in idle_skills.maintained_skills(sheet))

    return [character for character in living_party(campaign) if owes(sheet_of(character, campaign.rulebook))]


def next_due(campaign: Campaign) -> int | None:
    """The game time at which the first skill with something to lose falls due."""
    skills = [
        (idle_skills.idle_since(campaign, character, row.id) + period, sheet, row)
        for character in living_party(campaign)
        if (period := idle_skills.idle_period(sheet := sheet_of(character, campaign.rulebook)))
        for row in idle_skills.maintained_skills(sheet)
    ]
    # Pricing a skill is the slow part, so only the earliest are priced.
    skills.sort(key=itemgetter(0))
    return next((time for time, sheet, row in skills if idle_skills.has_points_to_lose(sheet, row)), None)


def target(sheet: Sheet) -> Worked:
    return sheet.work("maintenance.target")


def prompt(sheet: Sheet) -> Prompt:
    """The maintenance roll, which is the same for every line of a character's grid."""
    return fixed_prompt("maintenance", "Skill maintenance", sheet.character.id, target(sheet))


def preview_checks(campaign: Campaign, character_id: str, answers: Mapping[DueCheck, Answer]) -> Iterator[CheckLine]:
    """Preview each due check, given the answers so far. All use the current sheet, so their order never matters."""
    sheet = sheet_of(campaign.character(character_id), campaign.rulebook)
    rows = {row.id: row for row in idle_skills.maintained_skills(sheet)}
    for due in due_checks(campaign, sheet.character):
        row = rows[due.row_id]
        needed = idle_skills.has_points_to_lose(sheet, row)
        result = result_of(answers[due].but(target=target(sheet).whole)) if needed and due in answers else None
        if result:
            lost = sheet.work("maintenance.levels_lost", Situation(result.facts)).whole
            rows[row.id] = row.but(points=idle_skills.points_after_decay(sheet, row, lost))
        yield CheckLine(due, row, needed, result, rows[row.id].points)


def settle(campaign: Campaign, character_id: str, answers: Mapping[DueCheck, Answer]) -> Campaign:
    """Apply the results of all due checks. Lost points are deducted from the ledger, so they cannot be spent again."""
    lines = list(preview_checks(campaign, character_id, answers))
    if missing := sum(line.needed and line.result is None for line in lines):
        raise DeskError(f"Dice are still needed for {counted(missing, 'check')}.")
    working = target(sheet_of(campaign.character(character_id), campaign.rulebook)).inline()
    for line in lines:
        character = idle_skills.with_checks_made(campaign, campaign.character(character_id), line.due.row_id, 1)
        campaign = campaign.with_character(character)
        if line.result is None:
            continue
        skill, lost = skill_title(line.before), line.before.points - line.points_left
        drop = f"drops from {number_text(line.before.points)} points to {number_text(line.points_left)}"
        dice = f"rolled {line.result.total}" if line.result.total else "called"
        text = f"{character.name}: idle {skill} {drop if lost else 'is kept'}, {dice}: {line.result.text}"
        campaign = announce(campaign, [character_id], text, working, "failure" if lost else "success")
        if lost:
            campaign = campaign.with_character(_with_points(character, line.before, line.points_left))
            campaign = with_ledger_line(campaign, character_id, -lost, skill + IDLE_SKILL_SUFFIX)
    return campaign


def waive(campaign: Campaign, character_id: str) -> Campaign:
    """Cancel every check that is due, without rolling."""
    sheet = sheet_of(campaign.character(character_id), campaign.rulebook)
    character, waived = sheet.character, 0
    for row in idle_skills.maintained_skills(sheet):
        if count := idle_skills.checks_due(campaign, sheet, row):
            character, waived = idle_skills.with_checks_made(campaign, character, row.id, count), waived + count
    text = f"The GM waives {counted(waived, 'maintenance check')} for {character.name}"
    return announce(campaign.with_character(character), [character_id], text, kind="ruling") if waived else campaign


def _with_points(character: Character, row: Learned, points: Number) -> Character:
    section = "spells" if isinstance(row, Spell) else "skills"
    return character.with_build(**{section: tree.replaced(getattr(character.build, section), row.but(points=points))})
