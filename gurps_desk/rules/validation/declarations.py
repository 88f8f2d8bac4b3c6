"""Mistakes outside formulas: names that clash, and references that would silently do nothing."""

import keyword
from collections.abc import Iterable, Iterator, Mapping

from gurps_desk.core.text import normalize, upper_first
from gurps_desk.model import effect as effects
from gurps_desk.model.action import CHARACTER_POINTS, CHOSEN, COUNTING, ON_GEAR, ON_THE_ROLL, Action
from gurps_desk.model.effect import AFTER_ROLL, Adjustment, Named
from gurps_desk.model.rule import Rule
from gurps_desk.rules.catalogue.actions import FIXED_NAMES
from gurps_desk.rules.catalogue.moments import MOMENTS, situations_at
from gurps_desk.rules.catalogue.slots import SLOTS
from gurps_desk.rules.catalogue.variables import VARIABLES
from gurps_desk.rules.derived.character_facts import FACTS, FAMILIES
from gurps_desk.rules.evaluation.ruleset import RuleSet
from gurps_desk.rules.evaluation.steps import LOST_STEP
from gurps_desk.rules.validation.formula_sites import Path
from gurps_desk.rules.validation.mistake import Mistake, unknown_name_mistake
from gurps_desk.rules.validation.timing import absent_option_or_foe_mistakes
from gurps_desk.rules.vocabulary import Kind, kind_of

RESERVED = frozenset(
    {*SLOTS, *FACTS, *FAMILIES, *VARIABLES, *keyword.kwlist, "value", "foe", "setting", "yes", "no", "true", "false"}
)
"""Names that a new stat may not take."""
_ACTION_NOUNS = {
    **dict.fromkeys(("spend", "restore"), "pool"),
    **dict.fromkeys(COUNTING, "counter"),
    "end": "condition",
    **dict.fromkeys(ON_GEAR, "item"),
    "consult": "table",
}


def allowed_adjustments(kind: Kind) -> tuple[str, ...]:
    """The ways in which a slot of this kind can be changed."""
    if kind == "a number":
        return ("add", "multiply", "define", "at_most", "at_least", "round_down", "round_up")
    return ("define", "forbid") if kind == "yes or no" else ("define",)


def action_name_choices(do: str, rules: RuleSet) -> Mapping[str, str] | None:
    """What an action of this kind may name; None if anything will do."""
    if do == "posture":
        return {**rules.choices("postures"), CHOSEN: "Ask which"}
    if table := {"consult": "book_tables", "damage": "damage_types"}.get(do):
        return rules.choices(table)
    named: dict[str, Iterable[str]] = {
        **dict.fromkeys(("condition", "end"), rules.conditions),
        **dict.fromkeys(("spend", "restore"), (*rules.pools, CHARACTER_POINTS)),
        "check": rules.checks,
    }
    return {each: upper_first(rules.name_of(each)) for each in named[do]} if do in named else FIXED_NAMES.get(do)


def declaration_mistakes(number: int, rule: Rule, rules: RuleSet) -> Iterator[Mistake]:
    effect, path = rule.effects[number], ("effects", number)
    settings = {each.id: each.label for each in rule.settings}
    if effect.setting and effect.setting not in settings:
        yield unknown_name_mistake((*path, "setting"), effect.setting, settings)
    if isinstance(effect, Adjustment):
        yield from _in_adjustment(path, effect, rules)
        yield from absent_option_or_foe_mistakes(path, effect, rule, rules) if effect.do != "switch_off" else ()
        return
    if any(_clashes(effect, other) for other in rule.effects[:number]):
        yield Mistake((*path, "id"), f"This rule already has something called “{effect.id}”.")
    if isinstance(effect, effects.Stat) and effect.id in RESERVED:
        yield Mistake((*path, "id"), f"“{effect.id}” already means something else in formulas.")
    if isinstance(effect, effects.Table) and not effect.keyed_rows:
        yield Mistake((*path, "rows"), "The table has no rows yet.")
    if isinstance(effect, effects.Option | effects.Check) and effect.moment == AFTER_ROLL and not effect.after:
        yield Mistake((*path, "after"), "Tick at least one kind of roll.")
    if isinstance(effect, effects.Option):
        yield from _in_actions(path, effect.then, effect.moment, rules)
    if isinstance(effect, effects.Check):
        yield from _in_check(path, effect, rules)


def trait_mistakes(rule: Rule) -> Iterator[Mistake]:
    """Mistakes that would keep a trait's rule from finding its trait or reading its parameters."""
    if rule.audience.kind == "trait" and not rule.audience.name.strip():
        yield Mistake((), "Give the name of the trait that the rule is for.")
    for number, setting in enumerate(rule.settings):
        path, reading, is_word = ("settings", number, "reading"), setting.reading, isinstance(setting.value, str)
        if reading is None:
            continue
        if reading.source == "phrase":
            if not reading.phrases:
                yield Mistake(path, f"“{setting.label}” is read from a phrase, but none is given.")
            elif any(isinstance(each, str) != is_word for each in reading.phrases.values()):
                yield Mistake(path, f"Each phrase must give {kind_of(setting.value)}, as “{setting.label}” is.")
        elif is_word != (gives_word := reading.source in ("modifier", "details", "notes")):
            kind = "a word" if gives_word else "a number"
            yield Mistake(path, f"What is read is {kind}, so “{setting.label}” must start as one.")
        elif reading.source.startswith("modifier") and not reading.names:
            yield Mistake(path, f"“{setting.label}” is read from a modifier, but none is named.")


def question_mistakes(rule: Rule, rules: RuleSet) -> Iterator[Mistake]:
    """Mistakes in the replies to the rule's questions, which would make a reply change nothing."""
    parameters = {each.id: each for each in rule.settings if each.reading}
    # A row may switch on a condition that the rule as written has off.
    conditions = {each.id: each.name for each in (*rules.conditions.values(), *rule.effects) if each.do == "condition"}
    for number, question in enumerate(rule.questions):
        for place, reply in enumerate(question.replies):
            path: Path = ("questions", number, "replies", place)
            if reply.condition and reply.condition not in conditions:
                yield unknown_name_mistake((*path, "condition"), reply.condition, conditions)
            for name, value in reply.parameters.items():
                if (setting := parameters.get(name)) is None:
                    yield Mistake((*path, "parameters"), f"“{name}” is not a setting that each row gives for itself.")
                elif isinstance(value, str) != isinstance(setting.value, str):
                    yield Mistake((*path, "parameters"), f"“{setting.label}” must be {kind_of(setting.value)}.")


def _in_adjustment(path: Path, effect: Adjustment, rules: RuleSet) -> Iterator[Mistake]:
    if (slot := rules.slots.get(effect.slot)) is None:
        yield unknown_name_mistake(
            (*path, "slot"), effect.slot, {each.name: each.label for each in rules.slots.values()}
        )
    elif any(old is None and by.effect is effect for old, by in rules.replaced_steps.get(effect.slot, ())):
        yield Mistake((*path, "in_place_of"), LOST_STEP)
    elif effect.do == "switch_off":
        if effect.in_place_of is None:
            yield Mistake((*path, "in_place_of"), "Pick the step to switch off, under “In place of”.")
    elif effect.do not in allowed_adjustments(kind_of(slot.default)):
        yield Mistake((*path, "do"), f"“{slot.label}” is {kind_of(slot.default)}, and cannot be changed this way.")
    elif slot.default is True and _says_yes(effect) and not _may_be_made_no(effect.slot, rules):
        yield Mistake(
            (*path, "formula"),
            "It is yes already, and this lifts no rule's ban. To make an exception, select the rule that forbids it"
            " on the Rules page, press One Step, and narrow its “Only if”.",
        )


def _says_yes(effect: Adjustment) -> bool:
    return effect.do == "define" and normalize(effect.formula) in ("yes", "true", "1")


def _may_be_made_no(slot: str, rules: RuleSet) -> bool:
    """Whether a `define` (“Make it”) step may set the flag to no, counting steps that have been replaced.

    A later `define` can override such a step, but cannot override a `forbid`.
    """
    replaced = (each.old for each in rules.replaced_steps.get(slot, ()) if each.old)
    steps = (each.effect for each in (*rules.adjustments.get(slot, ()), *replaced))
    return any(each.do == "define" and not _says_yes(each) for each in steps)


def _clashes(effect: Named, other: Adjustment | Named) -> bool:
    """Whether two effects have the same kind and id. That is allowed if their editions or settings differ."""
    same = not isinstance(other, Adjustment) and (other.do, other.id) == (effect.do, effect.id)
    return same and (other.editions, other.setting) == (effect.editions, effect.setting)


def _in_check(path: Path, check: effects.Check, rules: RuleSet) -> Iterator[Mistake]:
    if check.moment not in MOMENTS:
        yield unknown_name_mistake(
            (*path, "moment"), check.moment, {name: each.label for name, each in MOMENTS.items()}
        )
    for number, outcome in enumerate(check.outcomes):
        if any(earlier.when == "True" for earlier in check.outcomes[:number]):
            yield Mistake((*path, "outcomes", number, "when"), "This is never reached: an outcome above always fits.")
        yield from _in_actions((*path, "outcomes", number), outcome.then, check.moment, rules)


def _in_actions(path: Path, actions: tuple[Action, ...], moment: str, rules: RuleSet) -> Iterator[Mistake]:
    for number, action in enumerate(actions):
        choices, place = action_name_choices(action.do, rules), (*path, "then", number, "name")
        gear = action.gear if action.do in ON_GEAR else ""
        if action.do in ON_THE_ROLL and moment not in (AFTER_ROLL, "follow_up"):
            yield Mistake(place, "A roll can be changed only at the moment after a roll.")
        elif gear == "armor" and not (moment in MOMENTS and "hit" in situations_at(moment)):
            yield Mistake((*place[:-1], "gear"), "No armor has been hit at this moment. Name the item instead.")
        elif action.do == "maim" and moment not in ("injured", "hit_landed", "follow_up"):
            yield Mistake(place, "No part has been hit at this moment.")
        elif action.resisted_by and action.resisted_by not in rules.stats:
            yield unknown_name_mistake(
                (*place[:-1], "resisted_by"), action.resisted_by, {e: rules.name_of(e) for e in rules.stats}
            )
        elif not action.name and (choices is not None or action.do in COUNTING or gear == "item"):
            yield Mistake(place, f"An action does not say which {_ACTION_NOUNS.get(action.do, action.do)} it is about.")
        elif choices is not None and action.name not in choices and action.do != "consult":
            yield unknown_name_mistake(place, action.name, choices)
