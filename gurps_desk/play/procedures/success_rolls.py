"""Asking for a success roll, and logging it."""

from collections.abc import Callable

from gurps_desk.core.working import Secret
from gurps_desk.model.campaign import LogKind
from gurps_desk.model.rows import Learned
from gurps_desk.model.task import Answer
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.prompt import Prompt, Steps
from gurps_desk.play.base.success import Result, result_of
from gurps_desk.play.state.idle_skills import skill_use_changes
from gurps_desk.play.state.roll_prompts import fixed_prompt
from gurps_desk.play.state.roll_targets import RollBasis, roll_target
from gurps_desk.rules.derived.sheet import Sheet


def log_roll(
    draft: Draft, character_id: str, title: str, answer: Answer, skill: Learned | None = None
) -> Result | None:
    """Log a success roll, and note that its skill has been used."""
    result = result_of(answer)
    if result is None:
        draft.say(character_id, f": {title} skipped", kind="ruling")
        return None
    dice = f"rolled {answer.total}" if answer.total is not None else "called"
    changed = "counts as a " if answer.verdict and answer.total is not None else ""
    text = f": {title}, {dice} against {answer.target}: {changed}{result.text}"
    verdict: LogKind = "success" if result.success else "failure"
    veiled = f": {title}, {dice}: {'critical ' if result.critical else ''}{verdict}"
    working = answer.working + _faces(answer)
    draft.say(character_id, text, working if answer.open_working else Secret(working), verdict, veiled)
    note_use(draft, character_id, skill)
    return result


def fail_for_lack_of_skill(draft: Draft, character_id: str, title: str, name: str) -> Result:
    """Log and return an automatic failure, never critical, for a character who has nothing to roll against."""
    text = f": {title}, no roll for lack of {name}: failure"
    draft.say(character_id, text, kind="failure", veiled=f": {title}: failure")
    return Result(False, -1)


def note_use(draft: Draft, character_id: str, skill: Learned | None) -> None:
    """Record that a skill was used, for skill maintenance. A skill used by default has no id, and is ignored."""
    if skill and skill.id:
        draft.set_state(character_id, **skill_use_changes(draft.campaign, draft.sheet(character_id), [skill.id]))


def _faces(answer: Answer) -> str:
    return f"; dice {' '.join(map(str, answer.faces))}" if answer.faces else ""


def success_roll(
    draft: Draft, build: Callable[[], Prompt | None], skill: Learned | None = None
) -> Steps[Result | None]:
    """Ask for a success roll and log it; None if skipped. `build` is called again after an edit at the prompt."""
    if (prompt := build()) is None:
        return None
    return log_roll(draft, prompt.character, prompt.title, (yield prompt.refreshed_by(build)), skill)


def plain_roll(
    draft: Draft, key: str, title: str, who: str, basis: Callable[[Sheet], RollBasis]
) -> Steps[Result | None]:
    """A success roll with no modifiers but the character's own."""

    def build() -> Prompt:
        sheet = draft.sheet(who)
        return fixed_prompt(f"{key}:{who}", title, who, roll_target(sheet, basis(sheet)))

    return (yield from success_roll(draft, build, basis(draft.sheet(who)).skill))
