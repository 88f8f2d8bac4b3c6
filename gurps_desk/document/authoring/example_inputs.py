"""The inputs of a rule's example, as names and values: `st` is 13, `current.hp` is 4, `attack.margin` is 0."""

from collections import defaultdict

from gurps_desk.core.dice import Dice
from gurps_desk.core.errors import DeskError
from gurps_desk.core.formula import formula
from gurps_desk.core.formula_spelling import respelled
from gurps_desk.model.effect import Adjustment, Check, Limit, Named, Plain, Stat
from gurps_desk.model.rule import Example, Rule
from gurps_desk.play.trial.example_situation import ROW_CALL
from gurps_desk.rules.catalogue.slots import SLOTS
from gurps_desk.rules.catalogue.variables import VARIABLES
from gurps_desk.rules.evaluation.dependencies import needs_start_value
from gurps_desk.rules.evaluation.ruleset import RuleSet
from gurps_desk.rules.validation.formula_sites import formula_sites

_FIELDS = {"raised": "bought", "current": "current", "setting": "settings", "condition": "conditions"}
_START_VALUES = {"attack.skill": 12, "defense.skill": 9, "damage.basic": 10, "damage.dr": 2}
"""Default starting values for the slots that only play can fill."""


def inputs_of(example: Example) -> dict[str, Plain]:
    return {
        **example.scores,
        **{f"raised.{name}": levels for name, levels in example.bought.items()},
        **{f"current.{name}": left for name, left in example.current.items()},
        **{f"has({name!r})": True for name in example.traits},
        **{f"skill({name!r})": level for name, level in example.skills.items()},
        **{f"condition.{name}": True for name in example.conditions},
        **example.facts,
        **{f"setting.{name}": value for name, value in example.settings.items()},
    }


def with_inputs(example: Example, inputs: dict[str, Plain], rules: RuleSet) -> Example:
    by_field: dict[str, dict[str, Plain]] = defaultdict(dict)
    for text, value in inputs.items():
        field, name = _field_for(respelled(text), rules)
        if field in ("scores", "bought", "current", "skills") and isinstance(value, str):
            raise DeskError(f"“{text}” needs a number.")
        by_field[field][name] = value
    return example.but(
        **{field: by_field[field] for field in ("scores", "bought", "current", "skills", "settings", "facts")},
        traits={name: example.traits.get(name, {}) for name, held in by_field["traits"].items() if held},
        conditions=tuple(name for name, held in by_field["conditions"].items() if held),
    )


def first_example(rule: Rule, rules: RuleSet) -> Example:
    """A new example: its inputs are what the rule reads, and it asks for the first thing that the rule changes."""
    name = next(filter(None, map(_result_name, rule.effects)), "st")
    texts = (text for site in formula_sites(rule, rules) if site.wants for text in site.formulas)
    read = {name for text in texts for name in formula(text).names}
    defaults = {each: VARIABLES[each].default for each in sorted(read) if each in VARIABLES}
    facts = {each: value for each, value in defaults.items() if not isinstance(value, Dice)}
    facts |= {each: start for each, start in _START_VALUES.items() if each in read}
    if name in SLOTS and SLOTS[name].is_number and needs_start_value(rules, name):
        facts = {name: 10, **facts}
    return Example(text="", edition=rules.edition.id, facts=facts, expect={name: "?"})


def _result_name(effect: Adjustment | Named) -> str:
    """The name under which a formula reads what the effect decides, if there is one."""
    match effect:
        case Adjustment():
            return effect.slot
        case Stat():
            return effect.id
        case Limit():
            return f"broken.{effect.id}"
        case Check():
            return f"{effect.id}.due"
    return ""


def _field_for(name: str, rules: RuleSet) -> tuple[str, str]:
    family, _, member = name.partition(".")
    if call := ROW_CALL.fullmatch(name):
        return "traits" if call[1] == "has" else "skills", call[3]
    if family in _FIELDS and member:
        return _FIELDS[family], member
    return "scores" if name in rules.stats else "facts", name
