"""Every place in a rule that holds a formula, with what it must give and what it can see."""

from collections.abc import Iterator
from typing import NamedTuple

from gurps_desk.core.formula import formulas_in
from gurps_desk.model import effect as effects
from gurps_desk.model.action import Action
from gurps_desk.model.effect import Adjustment, Named
from gurps_desk.model.rule import Rule
from gurps_desk.rules.catalogue.attack_order import place_of
from gurps_desk.rules.catalogue.declaration import ATTACK, HIT
from gurps_desk.rules.catalogue.moments import OPTION_SITUATIONS, situations_at
from gurps_desk.rules.catalogue.variables import SITUATIONS
from gurps_desk.rules.evaluation.ruleset import RuleSet
from gurps_desk.rules.vocabulary import Kind, Reach, kind_of

Path = tuple[str | int, ...]
"""The path from a rule to one of its fields, such as `("effects", 0, "formula")`."""

NUMBER: tuple[Kind, ...] = ("a number",)
TEST: tuple[Kind, ...] = ("yes or no",)
AMOUNT: tuple[Kind, ...] = ("a number", "dice")
ANYTHING: tuple[Kind, ...] = ("a number", "a word", "dice")
ANY_PLACE = "any"
"""The `Reach.place` of a figure. It skips timing checks, as a figure is checked again at each place that uses it."""
EVERYWHERE = Reach(tuple(SITUATIONS), "a number", ANY_PLACE)


class FormulaSite(NamedTuple):
    path: Path
    text: str | None
    wants: tuple[Kind, ...] | None
    """The kinds of value that the formula may give. None for text with formulas in braces."""
    reach: Reach = Reach()

    @property
    def formulas(self) -> list[str]:
        if not self.text:
            return []
        return formulas_in(self.text) if self.wants is None else [self.text]


def formula_sites(rule: Rule, rules: RuleSet) -> Iterator[FormulaSite]:
    for number, effect in enumerate(rule.effects):
        part = rules.slots.get(effect.slot) if isinstance(effect, Adjustment) else effect
        place = place_of(part, rules.checks) if part else ""
        for site in _under(("effects", number), _in_effect(effect, rules)):
            yield site._replace(reach=site.reach._replace(place=place))
    for number, figure in enumerate(rule.figures.values()):
        yield FormulaSite(("figures", number, "formula"), figure.formula, ANYTHING, EVERYWHERE)
    for number, question in enumerate(rule.questions):
        yield FormulaSite(("questions", number, "when"), question.when, TEST, Reach(HIT))
        yield FormulaSite(("questions", number, "text"), question.text, None, Reach(HIT))
    if rule.left_to_gm:
        yield FormulaSite(("left_to_gm",), rule.left_to_gm, None)


def _under(path: Path, found: Iterator[FormulaSite]) -> Iterator[FormulaSite]:
    return (place._replace(path=(*path, *place.path)) for place in found)


def _in_effect(effect: Adjustment | Named, rules: RuleSet) -> Iterator[FormulaSite]:
    def at(field: str, wants: tuple[Kind, ...] | None, *situations: str, value: Kind | None = None) -> FormulaSite:
        return FormulaSite((field,), getattr(effect, field), wants, Reach(situations, value))

    match effect:
        case Adjustment() if effect.slot in rules.slots and effect.do != "switch_off":
            slot = rules.slots[effect.slot]
            kind = kind_of(slot.default)
            if effect.do not in effects.STEPS_WITHOUT_FORMULA:
                yield at("formula", (kind,), *slot.situations, value=kind)
            yield from (at("when", TEST, *slot.situations, value=kind), at("label", None, *slot.situations, value=kind))
        case effects.Stat():
            yield from (at("base", NUMBER), at("cost", NUMBER, "price"), at("on_arrival", NUMBER), at("shown_as", None))
        case effects.ConditionKind():
            yield from (at("seconds", NUMBER), at("every", NUMBER))
        case effects.Maneuver():
            yield at("when", TEST, *ATTACK)
        case effects.Option():
            seen = OPTION_SITUATIONS[effect.moment]
            yield from (at("when", TEST, *seen), at("most", NUMBER, *seen), at("usual", NUMBER, *seen))
            yield from _in_actions(effect.then, Reach(seen))
        case effects.Check():
            seen = situations_at(effect.moment)
            yield from (at("when", TEST, *seen), at("times", AMOUNT, *seen), at("roll", ("a word",), *seen))
            yield from (at("modifier", NUMBER, *seen), at("dice", AMOUNT, *seen))
            yield from (at("opposed_by", ("a word",), *seen), at("opposing_modifier", NUMBER, *seen))
            after = Reach((*seen, "check") if effect.roll or effect.dice else seen)
            for number, outcome in enumerate(effect.outcomes):
                yield FormulaSite(("outcomes", number, "when"), outcome.when, TEST, after)
                yield from _under(("outcomes", number), _in_actions(outcome.then, after))
        case effects.Limit():
            yield from (at("excess", NUMBER), at("label", None))
        case effects.Badge():
            yield from (at("when", TEST), at("label", None))


def _in_actions(actions: tuple[Action, ...], reach: Reach) -> Iterator[FormulaSite]:
    for number, action in enumerate(actions):
        yield FormulaSite(("then", number, "amount"), action.amount, AMOUNT, reach)
        yield FormulaSite(("then", number, "seconds"), action.seconds, AMOUNT, reach)
        yield FormulaSite(("then", number, "key"), action.key, ANYTHING, reach)
        yield FormulaSite(("then", number, "limit"), action.limit, NUMBER, reach)
        yield FormulaSite(("then", number, "modifier"), action.modifier, NUMBER, reach)
        yield FormulaSite(("then", number, "text"), action.text, None, reach)
