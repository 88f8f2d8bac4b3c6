"""The headings, summaries, advice and status line that the rule editor shows for each part of a rule."""

from textwrap import shorten
from typing import Literal

from gurps_desk.core.text import counted, lower_first
from gurps_desk.document.authoring.formula_warnings import formula_warnings
from gurps_desk.document.authoring.rule_draft import RuleDraft
from gurps_desk.document.authoring.rule_parts import KIND_NAMES, NamedFigure, RulePart, id_of, label_of
from gurps_desk.document.authoring.table_cells import plain_text
from gurps_desk.document.rules.settings_text import replaced_rule_names
from gurps_desk.model import effect as effects
from gurps_desk.model.effect import STEPS_WITHOUT_FORMULA, Adjustment
from gurps_desk.model.rule import Example, Rule, Setting
from gurps_desk.rules.catalogue.attack_order import place_of, role_at
from gurps_desk.rules.catalogue.slots import TOPICS
from gurps_desk.rules.evaluation.ruleset import RuleSet
from gurps_desk.rules.rule_text import describe_rule_effect, effect_label

ABOUT = "About this rule"
_LONGEST_CAPTION = 72
STEP_NAMES = {
    "add": "Add",
    "multiply": "Multiply by",
    "define": "Make it",
    "at_most": "Keep it at most",
    "at_least": "Keep it at least",
    "round_down": "Round it down",
    "round_up": "Round it up",
    "forbid": "Forbid it",
    "switch_off": "Switch off a step",
}

_ADVICE: dict[type[RulePart], str] = {
    effects.Option: "Formulas read the level taken as option.{id}.",
    effects.ConditionKind: "A check, an option or the GM gives it. Formulas read it as condition.{id}.",
    effects.Maneuver: "Formulas know it by maneuver = '{id}'.",
    effects.Check: "Its outcomes can read success, margin, critical and rolled.",
    effects.Limit: "A player character who breaks it is flagged on the sheet.",
    effects.Table: "Rows are found by their first cell: lookup('{id}', key) exactly, up_to('{id}', number) by range.",
    Setting: "It can be changed on the Rules page. Formulas read it as setting.{id}.",
    NamedFigure: "This rule's formulas read it as {id}.",
    Example: "Tried on an average character, under this rule alone. For a roll or damage, suppose what it was before.",
}


def is_event(part: RulePart | Rule) -> bool:
    return isinstance(part, effects.Check) and not (part.roll or part.dice)


def heading(part: RulePart | Rule, rules: RuleSet) -> str:
    if isinstance(part, Rule):
        return ABOUT
    if isinstance(part, Adjustment):
        return rules.name_of(part.slot)
    kind = KIND_NAMES[type(part)]
    if isinstance(part, effects.Stat) and part.kind == "pool":
        kind = "Tally" if part.counts_up else "Pool"
    elif is_event(part):
        kind = "Event"
    return ": ".join(filter(None, (kind, label_of(part))))


def summary(part: RulePart, draft: RuleDraft) -> str:
    if isinstance(part, Adjustment):
        return describe_rule_effect(part, draft.rules, draft.rule)
    if isinstance(part, Example):
        return part.text or "Example"
    value = plain_text(part.value) if isinstance(part, Setting) else ""
    return heading(part, draft.rules) + (f" ({value})" if value else "")


def caption(part: RulePart, words: str, rules: RuleSet) -> str:
    """The part's summary, `words`, shortened if it is too long for the list."""
    if isinstance(part, Adjustment) and part.in_place_of:
        how = "switched off" if part.do == "switch_off" else "replaced"
        label = effect_label(part.but(label=part.in_place_of.label), rules)
        return f"Step {how}: {label or heading(part, rules)}"
    if isinstance(part, Adjustment) and len(words) > _LONGEST_CAPTION:
        return effect_label(part, rules) or f"{heading(part, rules)}: {STEP_NAMES[part.do].lower()}…"
    return shorten(words, 2 * _LONGEST_CAPTION, placeholder="…")


def advice(part: RulePart | Rule, draft: RuleDraft) -> str:
    if isinstance(part, Adjustment):
        slot = draft.rules.slots.get(part.slot)
        whose = (f"Whose rules count: {lower_first(each.whose)}" for each in TOPICS if slot in each.slots)
        role = role_at(place_of(slot, draft.rules.checks)) if slot else None
        other = "attacker" if role == "defender" else "defender"
        names = [f"Here maneuver, st and the like are the {role}'s; {other}.maneuver is the {other}'s."]
        return " ".join((slot.meaning if slot else "", *whose, *(names if role else ()))).strip()
    if isinstance(part, effects.Stat):
        left = "the count" if part.counts_up else "what is left"
        current = f", and {left} as current.{part.id}" if part.kind == "pool" else ""
        return f"Formulas read it as {part.id}{current}."
    if isinstance(part, Rule):
        return " ".join(f"{words}." for words in _precedence_notes(draft))
    if isinstance(part, effects.ConditionKind) and part.pair:
        return f"A check or an option gives it. with_foe.{part.id} reads it only against that other party."
    if isinstance(part, effects.Check) and part.roll and part.opposed_by:
        return "Its outcomes read success as winning the contest, and margin as by how much. A tie is 0."
    if isinstance(part, effects.Option) and part.moment == effects.AFTER_ROLL:
        return "It is offered once for each roll, to one who can pay. It can read success, margin and critical."
    if is_event(part):
        return "It happens with no roll. Formulas read a counter called wear as counter.wear."
    return _ADVICE.get(type(part), "").format(id=id_of(part))


def other_rules_on_slot(part: RulePart | Rule, draft: RuleDraft) -> list[str]:
    """A line for each adjustment that another rule in force makes to the same slot, with its formula."""
    ruled = draft.rules.adjustments.get(part.slot, []) if isinstance(part, Adjustment) else []
    own = [place for place, each in enumerate(ruled) if each.effect == part and each.effect.do == "define"]
    lines = []
    for place, (effect, rule) in enumerate(ruled):
        if rule.id != draft.rule.id:
            amount = "" if effect.do in STEPS_WITHOUT_FORMULA else f" {effect.formula}"
            when = f", if {effect.when}" if effect.when != "True" else ""
            note = " (yours replaces this)" if own and place < own[-1] else ""
            lines.append(f"{rule.name}{note}: {STEP_NAMES[effect.do].lower()}{amount}{when}")
    return lines


def status(draft: RuleDraft, fails_when_tried: bool) -> tuple[str, Literal["good", "warn", "bad"]]:
    failed = sum(bool(trial.faults) for trial in draft.trials)
    warnings = [*formula_warnings(draft), *_overlap_warnings(draft)]
    if fails_when_tried and not draft.mistakes:
        warnings.insert(0, "A formula fails in the preview")
    mistakes = counted(len(draft.mistakes), "mistake") if draft.mistakes else "No mistakes"
    remark = next(iter(warnings or _precedence_notes(draft)), "")
    words = " · ".join(filter(None, (mistakes, _examples_text(len(draft.trials), failed), remark)))
    if draft.mistakes or failed:
        return words, "bad"
    return words, "warn" if warnings else "good"


def _examples_text(tried: int, failed: int) -> str:
    if failed:
        return f"{counted(failed, 'example')} {'fails' if failed == 1 else 'fail'}"
    return f"{counted(tried, 'example')} {'passes' if tried == 1 else 'pass'}" if tried else ""


def _precedence_notes(draft: RuleDraft) -> list[str]:
    words = [f"It takes the place of {name}" for name in replaced_rule_names(draft.rule, draft.in_force)]
    for winner, loser, over, _ in draft.conflicts:
        rival = f"outranks {loser.name}" if winner.id == draft.rule.id else f"yields to {winner.name}"
        words.append(f"It {rival} on: {over[0]}")
    return words


def _overlap_warnings(draft: RuleDraft) -> list[str]:
    """Other house rules that add to what this one defines, which the GM would not expect."""
    defined = {each.slot for each in draft.rule.effects if isinstance(each, Adjustment) and each.do == "define"}
    others = {each.id for each in draft.rules.house if not each.in_place_of} - {draft.rule.id}
    ruled = (each for slot in sorted(defined) for each in draft.rules.adjustments.get(slot, ()))
    return [
        f"{rule.name} still changes {draft.rules.name_of(effect.slot)}; set it aside under “{ABOUT}”"
        for effect, rule in ruled
        if rule.id in others and effect.do != "define" and not draft.rule.in_place_of
    ]
