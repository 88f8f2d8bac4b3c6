"""The value and weight of gear."""

from fractions import Fraction
from typing import get_args

from gurps_desk.core.memo import cache_by_identity
from gurps_desk.core.numbers import Number, number_text
from gurps_desk.core.working import Worked
from gurps_desk.model.bonus import Lightening
from gurps_desk.model.build import Build
from gurps_desk.model.matching import any_matches, number_matches, text_matches
from gurps_desk.model.prerequisite import Prerequisite
from gurps_desk.model.rows import Item, ItemChange, Stage
from gurps_desk.model.tree import leaves
from gurps_desk.rules.derived.bonuses import equipped_items, granted_by

_STAGES = get_args(Stage)


def unit_value(item: Item) -> Worked:
    changes = [(m.name, m.value) for m in leaves(item.modifiers) if m.enabled and m.value]
    worked = Worked.of(item.value, "listed value")
    for stage in _STAGES:
        staged = [(name, change) for name, change in changes if change.stage == stage]
        worked = _cost_factors(worked, item, staged) if stage == "base" else _changed(worked, item, staged)
    return worked.at_least(0)


def unit_weight(item: Item) -> Worked:
    changes = [(m.name, m.weight) for m in leaves(item.modifiers) if m.enabled and m.weight]
    worked = Worked.of(item.weight, "listed weight")
    for stage in _STAGES if changes else ():
        worked = _changed(worked, item, [(name, change) for name, change in changes if change.stage == stage])
    return worked.at_least(0)


def total_value(item: Item) -> Number:
    return (unit_value(item).value + sum(map(total_value, item.children))) * item.quantity


def total_weight(item: Item, for_skills: bool = False) -> Number:
    own = 0 if for_skills and item.weightless_for_skills and item.equipped else unit_weight(item).value
    return (own + contents_weight(item, for_skills)) * item.quantity


def contents_weight(item: Item, for_skills: bool = False) -> Number:
    contents: Number = sum(total_weight(child, for_skills) for child in item.children)
    if contents:
        reductions = [each.bonus for each in granted_by(item) if isinstance(each.bonus, Lightening)]
        percent = min(100, sum(each.amount for each in reductions if each.percent))
        contents = contents * (1 - Fraction(percent, 100)) - sum(r.amount for r in reductions if not r.percent)
    return contents if contents > 0 else 0


@cache_by_identity(1024)
def weight_of(items: tuple[Item, ...]) -> Worked:
    return _summed(items, for_skills=False)


@cache_by_identity(1024)
def weight_for_skills(items: tuple[Item, ...]) -> Worked:
    return _summed(items, for_skills=True)


def _summed(items: tuple[Item, ...], for_skills: bool) -> Worked:
    return Worked.total(
        (
            total_weight(item, for_skills),
            item.name if item.quantity == 1 else f"{number_text(item.quantity)} × {item.name}",
        )
        for item in items
    )


def _amount(change: ItemChange, item: Item) -> Number:
    return change.amount * (item.level if change.per_level else 1) * (item.weight if change.per_pound else 1)


def _cost_factors(worked: Worked, item: Item, changes: list[tuple[str, ItemChange]]) -> Worked:
    factor = sum(_amount(change, item) - (change.kind == "multiply") for _, change in changes)
    return worked.times(1 + max(factor, Fraction(-4, 5)), ", ".join(name for name, _ in changes))


def _changed(worked: Worked, item: Item, changes: list[tuple[str, ItemChange]]) -> Worked:
    start = worked.value
    for name, change in sorted(changes, key=lambda each: each[1].kind != "multiply"):
        amount = _amount(change, item)
        if change.kind == "multiply":
            worked = worked.times(amount, name)
        else:
            share = {"percent": Fraction(start, 100), "cost_factor": start}.get(change.kind, 1)
            worked = worked.plus(amount * share, name)
    return worked


def lacks_equipment(build: Build, tech_level: int, need: Prerequisite | None) -> bool:
    """Whether `need` asks for gear that is not equipped. No other unmet prerequisite lowers a skill's level."""
    if need is None or not number_matches(need.tech_level, tech_level):
        return False
    if need.kind == "equipped":
        return is_equipped(build, need) != need.has
    lacking = [lacks_equipment(build, tech_level, part) for part in need.parts]
    return any(lacking) and (need.kind == "all" or all(lacking))


def is_equipped(build: Build, need: Prerequisite) -> bool:
    items = equipped_items(build)
    return any(text_matches(need.name, item.name) and any_matches(need.tags, item.tags) for item in items)
