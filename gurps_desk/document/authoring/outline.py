"""The words by which the editor names and explains each part of a rule."""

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
        whose = (f"Whose figures: {each.whose[0].lower()}{each.whose[1:]}" for each in TOPICS if slot in each.slots)
        return " ".join((slot.meaning if slot else "", *whose)).strip()
    if isinstance(part, effects.Stat):
        left = "the count" if part.counts_up else "what is left"
        return f"Formulas read it as {part.id}" + (
            f", and {left} as current.{part.id}." if part.kind == "pool" else "."
        )
    if isinstance(part, Rule):
        rivals = [
            f"It outranks {each.loser.name}" if each.winner.id == part.id else f"It yields to {each.winner.name}"
            for each in draft.conflicts
        ]
        return " ".join(f"{words} on: {each.over[0]}." for words, each in zip(rivals, draft.conflicts, strict=True))
    return _ADVICE.get(type(part), "").format(id=getattr(part, "id", ""))


def status(draft: RuleDraft) -> tuple[str, bool]:
    """How the rule stands, and whether all is well."""
    passed = sum(not trial.faults for trial in draft.trials)
    words = [counted(len(draft.mistakes), "mistake") if draft.mistakes else "No mistakes"]
    words += [f"{passed} of {counted(len(draft.trials), 'example')} right"] if draft.trials else []
    words += [f"outranks {each.loser.name}" for each in draft.conflicts[:1] if each.winner.id == draft.rule.id]
    return " · ".join(words), not draft.mistakes and passed == len(draft.trials)
