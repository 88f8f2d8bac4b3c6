"""Listing, searching and adding the templates that the editor's Add picker offers."""

from collections.abc import Iterator

from gurps_desk.core.text import normalize
from gurps_desk.document.authoring.everyday_words import EVERYDAY_WORDS
from gurps_desk.document.authoring.example_inputs import first_example
from gurps_desk.document.authoring.new_part_templates import (
    NEW,
    PartTemplate,
    condition_templates,
    new_part_templates,
    pool_templates,
)
from gurps_desk.document.authoring.rule_parts import (
    KIND_NAMES,
    PartPath,
    RulePart,
    label_of,
    names_in,
    unused_name,
    with_new_part,
)
from gurps_desk.model import effect as effects
from gurps_desk.model.effect import Adjustment, Named
from gurps_desk.model.rule import Example, Rule
from gurps_desk.rules.catalogue.declaration import Slot
from gurps_desk.rules.catalogue.slots import TOPICS, slots_opened_by
from gurps_desk.rules.derived.character_facts import SPELLED_OUT
from gurps_desk.rules.evaluation.dependencies import names_behind
from gurps_desk.rules.evaluation.ruleset import RuleSet
from gurps_desk.rules.rule_text import describe_rule_effect
from gurps_desk.rules.validation.declarations import allowed_adjustments
from gurps_desk.rules.validation.formula_sites import formula_sites
from gurps_desk.rules.vocabulary import kind_of

REWRITE = "Rewrite it whole"

_FIRST_FORMULAS = {"a number": "1", "yes or no": "yes", "a word": "value", "dice": "1d"}


def all_templates(rules: RuleSet) -> list[PartTemplate]:
    changes = [_slot_template(slot, topic.title) for topic in TOPICS for slot in topic.slots]
    stats = [
        _slot_template(slot, "Attributes and pools") for each in rules.stats.values() for slot in slots_opened_by(each)
    ]
    checks = [
        _slot_template(slot, "Rolls that the rules call for")
        for each in rules.checks.values()
        for slot in reversed(slots_opened_by(each))
        if each.roll or slot.name.endswith(".due")
    ]
    return [*new_part_templates(rules), *changes, *stats, *checks, *_rewrite_templates(rules)]


def follow_up_templates(cause: RulePart, rules: RuleSet) -> tuple[str, list[PartTemplate]]:
    """The picker's question and the templates that go with an option, condition, maneuver or pool."""
    if isinstance(cause, effects.Stat):
        *_, rest = slots_opened_by(cause)
        return f"What happens with {cause.name}?", [*pool_templates(cause), _slot_template(rest, NEW)]
    changes = [each for each in all_templates(rules) if isinstance(each.part, Adjustment)]
    events = condition_templates(cause) if isinstance(cause, effects.ConditionKind) else ()
    return f"What does {label_of(cause)} change?", [*events, *changes]


def search_templates(offered: list[PartTemplate], search: str) -> list[PartTemplate]:
    """The templates that contain every word. Matches in the title rank first, and short titles before long ones."""
    words = normalize(search).split()

    def rank(template: PartTemplate) -> tuple[object, ...]:
        title = normalize(template.title)
        everyday = EVERYDAY_WORDS.get(getattr(template.part, "slot", ""), "").split()
        in_title = len(words) if set(words) <= set(everyday) else sum(word in title for word in words)
        return -in_title, template.group == REWRITE, template.group != NEW, len(title)

    def has_the_words(template: PartTemplate) -> bool:
        slot = template.part.slot if isinstance(template.part, Adjustment) else ""
        text = normalize(f"{template.title} {template.group} {template.meaning} {slot} {EVERYDAY_WORDS.get(slot, '')}")
        return all(word in text for word in words)

    found = list(filter(has_the_words, offered))
    return sorted(found, key=rank) if words else found


def with_template_added(
    rule: Rule, template: PartTemplate, rules: RuleSet, because_of: RulePart | None = None
) -> tuple[Rule, PartPath]:
    """Add the template's part.

    An adjustment is made conditional on `because_of`, if that is given: an option, condition or maneuver of this rule.
    """
    part = template.part
    if isinstance(part, Adjustment):
        part = _conditional_on(part, because_of)
    elif isinstance(part, Example):
        part = first_example(rule, rules)
    elif template.group == REWRITE and isinstance(part, Named):
        rule = with_dependencies(rule, rules.rule_of(part).but(effects=(part,)), rules)
        part = part.but(setting="")
    else:
        part = part.but(id=unused_name(label_of(part), rule, rules))
    return with_new_part(rule, part)


def with_part_duplicated(rule: Rule, part: RulePart, rules: RuleSet) -> tuple[Rule, PartPath]:
    """Add a copy of the part, under a new id if the rule already uses its id."""
    if not isinstance(part, Adjustment | Example | effects.BodyPlan) and part.id in names_in(rule):
        part = part.but(id=unused_name(part.id, rule, rules))
    return with_new_part(rule, part)


def _slot_template(slot: Slot, group: str) -> PartTemplate:
    kind = kind_of(slot.default)
    formula = "no" if slot.default is True else _FIRST_FORMULAS[kind]
    part = Adjustment.model_validate({"do": allowed_adjustments(kind)[0], "slot": slot.name, "formula": formula})
    meaning = f"{SPELLED_OUT[slot.name]}. {slot.meaning}" if slot.name in SPELLED_OUT else slot.meaning
    return PartTemplate(slot.label, group, meaning, part)


def _rewrite_templates(rules: RuleSet) -> Iterator[PartTemplate]:
    kinds = (rules.tables, rules.options, rules.checks, rules.conditions, rules.maneuvers, rules.stats)
    things: list[Named] = [thing for kind in kinds for thing in kind.values()]
    for thing in (*things, effects.BodyPlan(do="body", body=rules.body)):
        title = ": ".join(filter(None, (KIND_NAMES[type(thing)], label_of(thing))))
        yield PartTemplate(
            title, REWRITE, describe_rule_effect(thing, rules, rules.rule_of(thing)).partition(": ")[2], thing
        )


def _conditional_on(change: Adjustment, cause: RulePart | None) -> Adjustment:
    match cause:
        case effects.Option():
            per_level = change.do == "add" and cause.most != "1"
            tie = f"option.{cause.id}"
            return change.but(when=tie, label=cause.name, formula=tie if per_level else change.formula)
        case effects.ConditionKind():
            return change.but(when=f"{'with_foe' if cause.pair else 'condition'}.{cause.id}", label=cause.name)
        case effects.Maneuver():
            return change.but(when=f"maneuver = '{cause.id}'", label=cause.name)
    return change


def with_dependencies(rule: Rule, source: Rule, rules: RuleSet) -> Rule:
    """`rule`, plus the figures and settings that the effects of `source` use."""
    used = (text for place in formula_sites(source.but(figures={}), rules) for text in place.formulas)
    names = names_behind(source, *used)
    own = {each.id for each in rule.settings}
    settings = (each for each in source.settings if f"setting.{each.id}" in names and each.id not in own)
    figures = {name: each for name, each in source.figures.items() if name in names}
    return rule.but(figures=figures | rule.figures, settings=(*rule.settings, *settings))
