"""The parameters of a trait or a piece of armor, as its sheet shows them to be checked and corrected."""

from typing import NamedTuple

from gurps_desk.core.formula import value_text
from gurps_desk.core.text import normalize
from gurps_desk.model.effect import Plain
from gurps_desk.model.rows import Item, Trait
from gurps_desk.model.rule import Rule, Rulebook, Setting
from gurps_desk.model.tree import active_modifiers
from gurps_desk.rules.derived.armor_layers import rule_as_armor
from gurps_desk.rules.evaluation.ruleset import rules_of_traits
from gurps_desk.rules.evaluation.trait_rules import BoundRule, parameter_key

_OWN_FIELDS = ("level", "self_control")
"""The parameter sources that have their own field on the sheet, and so are not listed as parameters."""


class Parameter(NamedTuple):
    key: str
    """Its key in the row's `parameters`."""
    rule: Rule
    setting: Setting
    as_written: Plain | None
    """The value read from the row's text, or else the rule's default. None if it is required and the text lacks it."""


def parameters_of(row: Trait | Item, rulebook: Rulebook) -> list[Parameter]:
    written = row.but(parameters={}, enabled=True) if isinstance(row, Trait) else row.but(parameters={})
    return [
        Parameter(parameter_key(bound.rule, each.id), bound.rule, each, None if each in bound.missing else value)
        for bound in _rules_of(written, (written,) if isinstance(written, Trait) else (), rulebook)
        for each, value in _shown(bound)
    ]


def _rules_of(row: Trait | Item, traits: tuple[Trait, ...], rulebook: Rulebook) -> list[BoundRule]:
    own = (each for each in rules_of_traits(traits, rulebook) if each.row is row)
    return [*own, *filter(None, [rule_as_armor(row, rulebook)])]


def parameter_lines(row: Trait | Item, traits: tuple[Trait, ...], rulebook: Rulebook) -> list[str]:
    """A line such as `Against: fire` for each parameter that the row gives or lacks. `traits` are its sheet's."""
    lines, said = [], normalize(" ".join((row.name, *(each.name for each in active_modifiers(row)))))
    for each in _rules_of(row, traits, rulebook):
        for setting, value in _shown(each):
            if isinstance(row, Item) and parameter_key(each.rule, setting.id) not in row.parameters:
                continue  # Its notes and modifiers are shown anyway.
            if setting in each.missing:
                lines.append(f"{setting.label}: not given")
            elif setting.id in each.values and value and not (value is True and normalize(setting.label) in said):
                lines.append(setting.label if value is True else f"{setting.label}: {parameter_text(setting, value)}")
    return lines


def parameter_text(setting: Setting, value: Plain) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return setting.choices.get(value_text(value), value_text(value)) or "none"


def _shown(bound: BoundRule) -> list[tuple[Setting, Plain]]:
    read = (each for each in bound.rule.settings if each.reading and each.reading.source not in _OWN_FIELDS)
    return [(each, bound.value(each)) for each in read]
