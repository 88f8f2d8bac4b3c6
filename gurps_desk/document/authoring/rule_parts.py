"""A rule as a list of parts, each edited on its own."""

import re
from collections.abc import Collection
from functools import cache
from itertools import chain, count

from gurps_desk.core.base import Frozen
from gurps_desk.core.errors import DeskError
from gurps_desk.core.formula_spelling import respelled
from gurps_desk.core.text import normalize
from gurps_desk.document.authoring.example_inputs import inputs_of
from gurps_desk.model import effect as effects
from gurps_desk.model.effect import Adjustment, BodyPlan, Named, Stat, Table, actions_of
from gurps_desk.model.formula_text import FormulaText
from gurps_desk.model.rule import Example, Figure, Rule, Setting
from gurps_desk.rules.evaluation.ruleset import RuleSet
from gurps_desk.rules.packs import shipped_effects
from gurps_desk.rules.validation.declarations import RESERVED
from gurps_desk.rules.validation.formula_sites import formula_sites

PartPath = tuple[str, int]
"""A field of the rule, and an index in that field. A mistake's path begins the same way."""


class NamedFigure(Frozen):
    id: str
    label: str
    formula: FormulaText = "0"


RulePart = Adjustment | Named | Setting | NamedFigure | Example

KIND_NAMES: dict[type[RulePart], str] = {
    effects.Stat: "Stat",
    effects.Table: "Table",
    effects.BodyPlan: "Hit locations",
    effects.ConditionKind: "Condition",
    effects.Maneuver: "Maneuver",
    effects.Option: "Option",
    effects.Check: "Check",
    effects.Limit: "Limit",
    effects.Badge: "Badge",
    Setting: "Setting",
    NamedFigure: "Figure",
    Example: "Example",
}
_FIELDS = {Setting: "settings", NamedFigure: "figures", Example: "examples"}


def parts_of(rule: Rule) -> dict[PartPath, RulePart]:
    fields = ("effects", "figures", "settings", "examples")
    return {(field, number): part for field in fields for number, part in enumerate(_listed(rule, field))}


def with_part(rule: Rule, where: PartPath, part: RulePart) -> Rule:
    return _spliced(rule, where, 1, part)


def with_new_part(rule: Rule, part: RulePart) -> tuple[Rule, PartPath]:
    field = _FIELDS.get(type(part), "effects")
    where = field, len(_listed(rule, field))
    return _spliced(rule, where, 0, part), where


def without_part(rule: Rule, where: PartPath) -> Rule:
    return _spliced(rule, where, 1)


def with_part_moved(rule: Rule, where: PartPath, step: int) -> tuple[Rule, PartPath]:
    """Move a part by `step` places. Order matters: of two definitions that both apply, the later wins."""
    parts, there = parts_of(rule), (where[0], where[1] + step)
    if there not in parts:
        return rule, where
    return _spliced(without_part(rule, where), there, 0, parts[where]), there


def name_for_formulas(words: str) -> str:
    """Turn words into an identifier: “Santé mentale” becomes `sante_mentale`."""
    name = re.sub(r"\W+", "_", normalize(words)).strip("_")[:40]
    if not name:
        raise DeskError("It needs a letter or two.")
    return name if name.isidentifier() else f"n{name}"


def unused_name(words: str, rule: Rule, rules: RuleSet, own: str = "", *, for_table: bool = False) -> str:
    """A name for formulas that is not taken. `own` is the part's present name, which counts as free.

    A table's name is written in quotes, so it can clash only with another table's.
    """
    things = (rules.slots, rules.tables, rules.conditions, rules.options, rules.checks, rules.limits, rules.badges)
    others = rules.tables if for_table else (*RESERVED, *rules.maneuvers, *(name for each in things for name in each))
    taken = {*others, *names_in(rule)} - {own}
    stem = name_for_formulas(words if re.search(r"[^\W_]", words) else "unnamed")
    numbered = (f"{stem}_{number}" for number in count(2))
    return next(name for name in chain([stem], numbered) if name not in taken)


def with_id_from_label(
    rule: Rule, where: PartPath, part: RulePart, rules: RuleSet, settled: Collection[str]
) -> RulePart:
    """Derive a new part's id from its label, until the id is used in a formula or typed by hand."""
    old = parts_of(rule)[where]
    if isinstance(old, Adjustment | Example | BodyPlan) or isinstance(part, Adjustment | Example | BodyPlan):
        return part
    if label_of(old) == label_of(part) or old.id in settled or old.id in _names_used(rule, rules):
        return part
    return part.but(id=unused_name(label_of(part), rule, rules, old.id, for_table=isinstance(part, Table)))


def without_stale_label(old: RulePart, part: RulePart) -> RulePart:
    """Clear a built-in label, such as “half of skill”, once the GM changes the formula that it describes."""
    if not (isinstance(old, Adjustment | Stat) and isinstance(part, Adjustment | Stat)) or old.label != part.label:
        return part
    changed = any(getattr(old, field, "") != getattr(part, field, "") for field in ("formula", "base"))
    return part.but(label="") if changed and part.label and part.label in _shipped_labels() else part


@cache
def _shipped_labels() -> frozenset[str]:
    return frozenset(each.label for each in shipped_effects() if isinstance(each, Adjustment | Stat))


def _names_used(rule: Rule, rules: RuleSet) -> set[str]:
    formulas = [respelled(text) for place in formula_sites(rule, rules) for text in place.formulas]
    asked = [name for each in rule.examples for name in (*map(respelled, each.expect), *inputs_of(each))]
    named = [action.name for effect in rule.effects for action in actions_of(effect)]
    named += (f"{each.setting} {each.slot if isinstance(each, Adjustment) else ''}" for each in rule.effects)
    return set(re.findall(r"\w+", " ".join((*formulas, *asked, *named))))


def label_of(part: RulePart) -> str:
    return str(getattr(part, "name", "") or getattr(part, "label", ""))


def id_of(part: RulePart | Rule) -> str:
    """The part's name in formulas. Empty for an adjustment or an example."""
    return "" if isinstance(part, Adjustment | Example) else part.id


def names_in(rule: Rule) -> set[str]:
    return set(map(id_of, parts_of(rule).values()))


def _listed(rule: Rule, field: str) -> list[RulePart]:
    if field == "figures":
        return [NamedFigure(id=name, label=each.label, formula=each.formula) for name, each in rule.figures.items()]
    return list(getattr(rule, field))


def _spliced(rule: Rule, where: PartPath, removed: int, *new: RulePart) -> Rule:
    field, at = where
    parts = _listed(rule, field)
    parts[at : at + removed] = new
    names = [part.id for part in parts if isinstance(part, NamedFigure | Setting)]
    if len(set(names)) < len(names):
        raise DeskError("Another part of this rule has that name in formulas.")
    if field != "figures":
        return rule.but(**{field: tuple(parts)})
    figures = (part for part in parts if isinstance(part, NamedFigure))
    return rule.but(figures={each.id: Figure(label=each.label, formula=each.formula) for each in figures})
