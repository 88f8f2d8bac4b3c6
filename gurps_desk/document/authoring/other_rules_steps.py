"""The steps of other rules that a house rule may replace or switch off."""

from textwrap import shorten

from gurps_desk.core.text import lower_first
from gurps_desk.document.authoring.new_part_templates import PartTemplate
from gurps_desk.document.authoring.rule_draft import blank_rule
from gurps_desk.document.authoring.template_picker import with_dependencies
from gurps_desk.model.effect import Adjustment, Step
from gurps_desk.model.rule import Rule
from gurps_desk.rules.evaluation.row_names import named_for_row
from gurps_desk.rules.evaluation.rule_effects import stated_effects
from gurps_desk.rules.evaluation.ruleset import RuleSet
from gurps_desk.rules.evaluation.steps import is_source, step_of
from gurps_desk.rules.rule_text import describe_rule_effect, effect_label

_LONGEST = 90


def steps_of(rule: Rule, edition_id: str) -> list[Adjustment]:
    """The adjustments of `rule` that another rule may replace.

    Excludes those to a layer of DR, which is worked out from its row's rule alone, and those that read something that
    has a separate name for each row.
    """
    for_a_row = named_for_row(rule).effects
    return [
        each
        for number, each in stated_effects(rule, edition_id).items()
        if isinstance(each, Adjustment) and not each.in_place_of and each == for_a_row[number]
        if not (rule.audience.kind == "trait" and each.slot.startswith("layer."))
    ]


def step_choices(change: Adjustment, own: Rule, rules: RuleSet) -> dict[Step | None, str]:
    """The steps of other rules that the adjustment could replace."""
    choices: dict[Step | None, str] = {None: "Nothing: it comes on top of the other rules"}
    for rule in (each for each in rules.in_force if each.id != own.id):
        if rule.audience.kind == "trait" and _may_be_secret(rule, rules) and rule.audience != own.audience:
            continue
        for effect in (each for each in steps_of(rule, rules.edition.id) if each.slot == change.slot):
            words = describe_rule_effect(effect, rules, rule).removeprefix(rules.name_of(effect.slot)).lstrip(": ")
            label = f" ({effect.label})" if effect.label and "{" not in effect.label else ""
            choices[step_of(effect, rule)] = shorten(f"{rule.name}{label}: {words}", _LONGEST, placeholder="…")
    if change.in_place_of not in choices:
        choices[change.in_place_of] = "A step that has since been reworded or removed"
    return choices


def step_templates(rule: Rule, rules: RuleSet) -> list[PartTemplate]:
    """A template for each of the rule's steps: an identical adjustment that replaces the step, ready to edit."""
    return [
        PartTemplate(
            effect_label(each, rules) or rules.name_of(each.slot),
            rule.name,
            describe_rule_effect(each, rules, rule),
            each.but(in_place_of=step_of(each, rule), setting=""),
        )
        for each in steps_of(rule, rules.edition.id)
    ]


def rule_for_step(template: PartTemplate, source: Rule, rules: RuleSet) -> Rule:
    rule = blank_rule().but(name=f"{source.name}: {lower_first(template.title.rpartition(': ')[2])} (ours)")
    rule = rule.but(audience=source.audience) if _may_be_secret(source, rules) else rule
    alone = source.but(effects=(template.part,), left_to_gm="", questions=())
    return with_dependencies(rule, alone, rules).but(effects=alone.effects)


def _may_be_secret(rule: Rule, rules: RuleSet) -> bool:
    """Whether this is a GM's rule, hidden outside its audience. A rule that replaces its step needs that audience."""
    return not (rule.in_place_of or any(rule is each for each in rules.edition.rules))


def changed_step_lines(rule: Rule, rules: RuleSet) -> list[str]:
    """A line for each step of `rule` that a house rule in force replaces or switches off."""
    return [
        f"{other.name} changes one step. {describe_rule_effect(effect, rules, other)}."
        for other in rules.house
        for effect in other.effects
        if isinstance(effect, Adjustment) and effect.in_place_of and is_source(effect.in_place_of, rule)
    ]
