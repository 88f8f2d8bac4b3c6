"""Which slots a figure depends on, as far as can be told without working it out."""

from collections.abc import Iterable, Iterator

from gurps_desk.core.formula import formula
from gurps_desk.model.rule import Rule
from gurps_desk.rules.ruleset import RuleSet


def names_read(text: str, rule: Rule, within: frozenset[str] = frozenset()) -> Iterator[str]:
    """By the formula itself or through its rule's figures."""
    for name in formula(text).names - within:
        if name in rule.figures:
            yield from names_read(rule.figures[name].formula, rule, within | {name})
        else:
            yield name


def formulas_behind(rules: RuleSet, slots: Iterable[str]) -> Iterator[tuple[Rule, str]]:
    """Those that fill these slots, and those that fill the slots they read."""
    for slot in slots_behind(rules, slots):
        for effect, rule in rules.adjustments.get(slot, ()):
            yield from ((rule, text) for text in (effect.when, effect.formula))


def slots_behind(rules: RuleSet, slots: Iterable[str]) -> list[str]:
    found, waiting = set(), list(slots)
    while waiting:
        if (slot := waiting.pop().removeprefix("foe.")) in rules.slots and slot not in found:
            found.add(slot)
            for effect, rule in rules.adjustments.get(slot, ()):
                waiting += [name for text in (effect.when, effect.formula) for name in names_read(text, rule)]
    return sorted(found)


def makings(rules: RuleSet, slots: Iterable[str]) -> list[object]:
    """Equal under two sets of rules if these slots are filled in the same way under both."""
    ruled = (each for slot in slots for each in rules.adjustments.get(slot, ()))
    return [(effect, rule.settings, rule.figures) for effect, rule in ruled]
