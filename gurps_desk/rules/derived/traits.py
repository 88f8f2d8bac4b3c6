"""What traits cost, and what formulas can ask about them."""

import math
import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from gurps_desk.core.formula import Value
from gurps_desk.core.memo import cache_by_identity
from gurps_desk.core.numbers import Number, number_text, signed
from gurps_desk.core.text import normalize
from gurps_desk.core.working import Worked
from gurps_desk.model.bonus import TraitBonus
from gurps_desk.model.matching import any_matches, text_matches
from gurps_desk.model.rows import Trait, TraitModifier
from gurps_desk.model.tree import active_modifiers, leaves, walk
from gurps_desk.rules.derived.bonuses import GrantedBonus
from gurps_desk.rules.evaluation.scope import Situation

_SELF_CONTROL = {1: 250, 6: 200, 7: 183, 8: 167, 9: 150, 10: 133, 11: 117, 12: 100, 13: 83, 14: 67, 15: 50}
_FREQUENCY = {6: 50, 9: 100, 12: 200, 15: 300, 18: 400}
_WORST_LIMITATION = -80


@cache_by_identity(1024)
def costs_of(traits: tuple[Trait, ...], multiplicative: bool) -> dict[str, Worked]:
    """The cost of every row of the tree, by row id."""
    return dict(_costs(traits, partial(_cost, multiplicative=multiplicative)))


def ruled_costs(
    traits: tuple[Trait, ...], multiplicative: bool, work: Callable[[str, Situation, Worked], Worked]
) -> dict[str, Worked]:
    """Like `costs_of`, for when rules change the slot `trait.cost`. `work` is `Sheet.work`."""

    def price(trait: Trait, modifiers: tuple[TraitModifier, ...]) -> Worked:
        facts: dict[str, Value] = {
            "trait.name": normalize(trait.name.partition("(")[0]),
            "trait.tags": normalize(", ".join(trait.tags)),
            "trait.levels": trait.levels or 0,
            "trait.listed_cost": (listed := _cost(trait, modifiers, multiplicative)).value,
        }
        cost = work("trait.cost", Situation(facts), listed)
        return cost.becomes(math.ceil(cost.value), "rounded up")

    return dict(_costs(traits, price))


def _costs(
    traits: tuple[Trait, ...],
    price: Callable[[Trait, tuple[TraitModifier, ...]], Worked],
    inherited: tuple[TraitModifier, ...] = (),
    enabled: bool = True,
) -> Iterator[tuple[str, Worked]]:
    """The id and cost of each row. A container's modifiers apply to everything in it."""
    for trait in traits:
        modifiers = (*(m for m in leaves(trait.modifiers) if m.enabled), *inherited)
        inside = dict(_costs(trait.children, price, modifiers, enabled and trait.enabled))
        yield from inside.items()
        if not (enabled and trait.enabled):
            yield trait.id, Worked.of(0, "switched off")
        elif trait.container:
            yield trait.id, _container_cost(trait, inside)
        else:
            yield trait.id, price(trait, modifiers)


def _container_cost(container: Trait, costs: dict[str, Worked]) -> Worked:
    by_price = sorted((child.id for child in container.children), key=lambda key: -costs[key].value)
    total = Worked()
    for child in container.children:
        cost = costs[child.id].value
        if container.grouping == "alternatives" and child.id not in by_price[: container.alternative_slots]:
            fifth = (math.floor if container.round_down else math.ceil)(Fraction(cost, 5))
            total = total.plus(fifth, f"{child.name}, an alternative at 1/5 of {number_text(cost)}")
        else:
            total = total.plus(cost, child.name)
    return total


def _amount(modifier: TraitModifier, trait: Trait) -> Number:
    levels = (trait.levels or 0) if modifier.uses_trait_level else modifier.levels
    return modifier.amount * levels if levels > 0 else modifier.amount


def _cost(trait: Trait, modifiers: tuple[TraitModifier, ...], multiplicative: bool) -> Worked:
    levels = trait.levels or 0
    parts: dict[str, Number] = {"base": trait.points, "levels": trait.points_per_level * levels}
    cost = Worked.of(trait.points, "base cost").plus(
        parts["levels"], f"{number_text(levels)} × {number_text(trait.points_per_level)}"
    )
    for modifier in (m for m in modifiers if m.kind == "points"):
        per_level = modifier.affects == "levels"
        extra = _amount(modifier, trait) * (levels if per_level else 1)
        parts["levels" if per_level else "base"] += extra
        cost = cost.plus(extra, modifier.name)
    for part, points in parts.items():
        percents = [
            (m.name, _amount(m, trait)) for m in modifiers if m.kind == "percent" and m.affects in ("total", part)
        ]
        label = ", ".join(f"{name} {signed(percent)}%" for name, percent in percents)
        cost = cost.plus(points * (_factor([percent for _, percent in percents], multiplicative) - 1), label)
    for modifier in (m for m in modifiers if m.kind == "multiplier"):
        cost = cost.times(_amount(modifier, trait), modifier.name)
    cost = cost.times(
        Fraction(_SELF_CONTROL.get(trait.self_control or 0, 100), 100), f"self-control {trait.self_control}"
    )
    cost = cost.times(Fraction(_FREQUENCY.get(trait.frequency or 0, 100), 100), f"appears on {trait.frequency} or less")
    # Four places, so that a third written as 0.3333 or 0.66667 costs what a true third does.
    near = Fraction(math.trunc(cost.value * 10_000), 10_000)
    if trait.round_down:
        return cost.becomes(math.floor(near), "rounded down")
    return cost.becomes(math.ceil(near), "rounded up")


def _factor(percents: list[Number], multiplicative: bool) -> Fraction:
    if not multiplicative:
        return 1 + Fraction(max(sum(percents), _WORST_LIMITATION), 100)
    return _factor([p for p in percents if p > 0], False) * _factor([p for p in percents if p < 0], False)


def levels_of(trait: Trait, bonuses: list[GrantedBonus]) -> Number:
    """The trait's levels: those bought, plus those that other rows' bonuses give it."""
    if trait.levels is None:
        return 0
    return trait.levels + sum(
        bonus.amount * ((getattr(giver, "levels", 0) or 0) if bonus.per_level else 1)
        for bonus, giver, _ in bonuses
        if isinstance(bonus, TraitBonus)
        and text_matches(bonus.name, trait.name)
        and any_matches(bonus.tags, trait.tags)
    )


def traits_called(traits: tuple[Trait, ...], name: str) -> list[Trait]:
    return _by_name(traits).get(_one_spelling(name), [])


def _one_spelling(name: str) -> str:
    return normalize(name).replace("homogeneous", "homogenous")


@cache_by_identity(1024)
def _by_name(traits: tuple[Trait, ...]) -> dict[str, list[Trait]]:
    """Enabled traits under every name that a rule might know them by.

    Sheets write one thing three ways: `No Blood`, `Injury Tolerance (No Blood)`, or a modifier of Injury Tolerance.
    Likewise, Wealth with the modifier Poor is `Wealth (Poor)`.
    """
    found: dict[str, list[Trait]] = {}
    for trait in walk(traits, lambda each: each.enabled):
        stem, _, detail = trait.name.partition("(")
        names = [trait.name, stem, *(f"{trait.name} ({each.name})" for each in active_modifiers(trait))]
        if normalize(stem).startswith("injury tolerance"):
            names += [*re.split(r"[,;)]", detail), *(modifier.name for modifier in active_modifiers(trait))]
        for name in set(map(_one_spelling, names)):
            found.setdefault(name, []).append(trait)
    return found
