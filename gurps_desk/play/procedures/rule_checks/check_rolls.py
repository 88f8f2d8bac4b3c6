"""What a check asks at the table: its roll, its dice, and whether it is wanted."""

from collections.abc import Callable

from gurps_desk.core.dice import Dice
from gurps_desk.core.working import Worked
from gurps_desk.model.effect import Check, Named, Outcome
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.prompt import Choice, Prompt, Steps
from gurps_desk.play.base.success import Result
from gurps_desk.play.procedures.rule_checks import contests
from gurps_desk.play.procedures.rule_checks.rule_actions import CheckContext
from gurps_desk.play.procedures.success_rolls import fail_for_lack_of_skill, success_roll
from gurps_desk.play.state.roll_prompts import dice_prompt, named_prompt, total_of
from gurps_desk.play.state.roll_targets import RollBasis, basis_or_default, roll_target
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.scope import Situation
from gurps_desk.rules.rule_text import describe_rule_effect


def check_prompt(sheet: Sheet, check: Check, situation: Situation, modifier: int = 0) -> Prompt:
    def target(basis: RollBasis) -> Worked:
        start = roll_target(sheet, basis, situation).plus(modifier, "modifier")
        own = sheet.number(check, check.modifier, situation)
        start = start.plus(own, check.name, sheet.credit(sheet.rules.rule_of(check)))
        return sheet.work(f"{check.id}.target", situation, start).floored()

    name = str(sheet.value(f"{check.id}.roll", situation))
    hint = (check.skip_hint or "Its rule makes this roll optional.") if check.optional else ""
    # A group's own check may leave the stat to the GM. The book's roll to hear cannot be made by sight.
    exact = sheet.rules.is_from_the_book(sheet.rules.rule_of(check))
    return named_prompt(sheet, f"{check.id}:{sheet.character.id}", check.name, name, target, hint, exact=exact)


def ask_if_wanted(draft: Draft, check: Check, who: str) -> Steps[bool]:
    """Ask whether to play an optional check that has no roll to skip, before anything is spent."""
    choices = (Choice("yes", "Yes", shortcut="Y"), Choice("no", "No", shortcut="N"))
    rules = draft.sheet(who).rules
    hint = describe_rule_effect(check, rules, rules.rule_of(check))
    answer = yield Prompt("choice", f"{check.id}:{who}", f"{check.name}?", who, hint, choices=choices, likely="no")
    return answer.choice == "yes" and not answer.skipped


def roll_for(draft: Draft, check: Check, context: CheckContext, name: str) -> Steps[Result | None]:
    if (basis := basis_or_default(draft.sheet(context.character), name)) is None:
        return fail_for_lack_of_skill(draft, context.character, check.name, name)
    result = yield from success_roll(draft, _prompt_builder(draft, check, context), basis.skill)
    if result and check.opposed_by and context.situation.foe:
        return (yield from contests.oppose(draft, check, context, result))
    return result


def _prompt_builder(draft: Draft, check: Check, context: CheckContext) -> Callable[[], Prompt | None]:
    """A function that builds the check's prompt, or returns None if an edit means that the check is no longer due."""
    asked = draft.campaign

    def build() -> Prompt | None:
        sheet = draft.sheet(context.character)
        if draft.campaign is not asked and not sheet.first_due([check], context.situation):
            return None
        return check_prompt(sheet, sheet.rules.checks[check.id], context.situation)

    return build


def first_outcome(sheet: Sheet, check: Check, situation: Situation) -> Outcome | None:
    return next((each for each in check.outcomes if sheet.holds(check, each.when, situation)), None)


def number_for(draft: Draft, source: Named, text: str, context: CheckContext) -> Steps[int | None]:
    """A formula's value, or the total if it gives dice. None if the GM skips them."""
    who, sheet = context.character, draft.sheet(context.character)
    if not sheet.rules.defines(source):
        return None
    value = sheet.number_or_dice(source, text, context.situation)
    if not isinstance(value, Dice):
        return int(value)
    if not value.count:
        return value.lowest
    title = sheet.rules.name_of(source.id)
    answer = yield dice_prompt(f"{source.id} dice:{who}", title, who, value)
    if (total := total_of(answer)) is not None:
        draft.say(who, f": {title}, {value}: {total}", " ".join(map(str, answer.faces)))
    return total
