"""The prompts for success rolls and for dice, and reading their answers."""

from collections.abc import Callable

from gurps_desk.core.dice import Dice
from gurps_desk.core.numbers import signed
from gurps_desk.core.working import Worked
from gurps_desk.model.task import Answer
from gurps_desk.play.base.prompt import Choice, Prompt
from gurps_desk.play.state.roll_targets import RollBasis, basis_or_default
from gurps_desk.rules.derived.sheet import Sheet


def fixed_prompt(key: str, title: str, character_id: str, target: Worked, hint: str = "") -> Prompt:
    return Prompt("success", key, title, character_id, hint, targets=lambda choice, options: target)


def named_prompt(
    sheet: Sheet,
    key: str,
    title: str,
    name: str,
    target: Callable[[RollBasis], Worked],
    hint: str = "",
    *,
    exact: bool = False,
) -> Prompt:
    """A roll against a stat or skill, offering the stat's alternatives, such as the other parts of Will.

    With `exact`, alternatives are offered only where another stat stands in for the one named.
    """
    has_choice = not exact or name in sheet.rules.stand_ins
    name = sheet.rules.stand_ins.get(name, name)
    group = sheet.rules.stats[name].alternatives if has_choice and name in sheet.rules.stats else ""
    stats = sheet.rules.stats.values() if group else ()
    choices = tuple(Choice(stat.id, stat.name) for stat in stats if stat.alternatives == group)

    def targets(choice: str, options: tuple[str, ...]) -> Worked:
        return target(basis_or_default(sheet, choice or name) or RollBasis(Worked.of(0, f"no {name}")))

    who = sheet.character.id
    return Prompt("success", key, title, who, hint, choices=choices, likely=name if choices else "", targets=targets)


def dice_prompt(key: str, title: str, character_id: str, dice: Dice, hint: str = "") -> Prompt:
    adds = f"Type the total of {dice}, with its {signed(dice.adds)}." if dice.adds else ""
    return Prompt("dice", key, title, character_id, " ".join(filter(None, (adds, hint))), dice)


def total_of(answer: Answer) -> int | None:
    """The dice with the GM's modifier; None if skipped."""
    return None if answer.total is None else answer.total + answer.modifier


def rolled_damage(answer: Answer, dice: Dice) -> Worked | None:
    if answer.total is None:
        return None
    return Worked.of(answer.total, f"rolled on {dice}").plus(answer.modifier, "GM's modifier")
