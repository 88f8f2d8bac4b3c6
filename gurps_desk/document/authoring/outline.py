"""The words by which the editor names and explains each part of a rule."""

from collections.abc import Iterator

from gurps_desk.core.text import counted
from gurps_desk.document.authoring.cells import plain_text
from gurps_desk.document.authoring.drafts import RuleDraft
from gurps_desk.document.authoring.parts import NamedFigure, Part, words_of
from gurps_desk.document.authoring.starters import KIND_NAMES
from gurps_desk.model import effect as effects
from gurps_desk.model.effect import Adjustment
from gurps_desk.model.rule import Example, Rule, Setting
from gurps_desk.rules.catalogue.slots import TOPICS
from gurps_desk.rules.describing import described
from gurps_desk.rules.ruleset import RuleSet

ABOUT = "About this rule"

_ADVICE: dict[type[Part], str] = {
    effects.Option: "Formulas read the level taken as option.{id}.",
    effects.ConditionKind: "A check, an option or the GM gives it. Formulas read it as condition.{id}.",
    effects.Maneuver: "Formulas know it by maneuver = '{id}'.",
    effects.Check: "Its outcomes can read success, margin, critical and rolled.",
    effects.Limit: "A player character who breaks it is flagged on the sheet.",
    effects.Table: "Rows are found by their first cell: lookup('{id}', key) exactly, up_to('{id}', number) by range.",
    Setting: "It can be changed on the Rules page. Formulas read it as setting.{id}.",
    NamedFigure: "This rule's formulas read it as {id}.",
    Example: "Tried on a bare character, under this rule alone. Suppose a figure for what it changes, to start from.",
}


def heading(part: Part | Rule, rules: RuleSet) -> str:
    if isinstance(part, Rule):
        return ABOUT
    if isinstance(part, Adjustment):
        return rules.name_of(part.slot)
    kind = KIND_NAMES[type(part)]
    if isinstance(part, effects.Stat) and part.kind == "pool":
        kind = "Tally" if part.counts_up else "Pool"
    return ": ".join(filter(None, (kind, words_of(part))))


def summary(part: Part, draft: RuleDraft) -> str:
    """For the list of parts."""
    if isinstance(part, Adjustment):
        return described(part, draft.rules, draft.rule)
    if isinstance(part, Example):
        return part.text or "Example"
    return heading(part, draft.rules) + (f" ({plain_text(part.value)})" if isinstance(part, Setting) else "")


def advice(part: Part | Rule, draft: RuleDraft) -> str:
    if isinstance(part, Adjustment):
        slot = draft.rules.slots.get(part.slot)
        whose = (f"Whose rules count: {each.whose[0].lower()}{each.whose[1:]}" for each in TOPICS if slot in each.slots)
        return " ".join((slot.meaning if slot else "", *whose)).strip()
    if isinstance(part, effects.Stat):
        left = "the count" if part.counts_up else "what is left"
        return f"Formulas read it as {part.id}" + (
            f", and {left} as current.{part.id}." if part.kind == "pool" else "."
        )
    if isinstance(part, Rule):
        return " ".join(_standing(draft))
    return _ADVICE.get(type(part), "").format(id=getattr(part, "id", ""))


def _standing(draft: RuleDraft) -> Iterator[str]:
    for original in (each for each in draft.rules.edition.rules if each.id == draft.rule.in_place_of):
        yield f"It takes the place of the book's {original.name}. Other house rules still apply on top of it."
    for winner, loser, over, _ in draft.conflicts:
        rival = f"outranks {loser.name}" if winner.id == draft.rule.id else f"yields to {winner.name}"
        yield f"It {rival} on: {over[0]}."


def status(draft: RuleDraft) -> tuple[str, bool]:
    """How the rule stands, and whether all is well."""
    failed = sum(bool(trial.faults) for trial in draft.trials)
    told = failed or len(draft.trials)
    verb = (("passes", "pass"), ("fails", "fail"))[bool(failed)][told > 1]
    words = [counted(len(draft.mistakes), "mistake") if draft.mistakes else "No mistakes"]
    words += [f"{counted(told, 'example')} {verb}"] if told else []
    words += [f"outranks {each.loser.name}" for each in draft.conflicts[:1] if each.winner.id == draft.rule.id]
    return " · ".join(words), not (draft.mistakes or failed)
