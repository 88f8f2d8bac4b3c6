"""Which names and slots a formula depends on, as far as can be told without working it out."""

from collections.abc import Iterable, Iterator

from gurps_desk.core.formula import formula
from gurps_desk.model.rule import Rule
from gurps_desk.rules.ruleset import RuleSet


def names_behind(rule: Rule, *texts: str) -> set[str]:
    """All that these formulas read, themselves or through the rule's figures. The figures are among them."""
    names: set[str] = set()
    waiting = list(texts)
    while waiting:
        new = formula(waiting.pop()).names - names
        names |= new
        waiting += (rule.figures[name].formula for name in new if name in rule.figures)
    return names


def names_read(rule: Rule, *texts: str) -> set[str]:
    """What they read from outside the rule's figures."""
    return names_behind(rule, *texts) - rule.figures.keys()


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
                waiting += names_read(rule, effect.when, effect.formula)
    return sorted(found)


def makings(rules: RuleSet, slots: Iterable[str]) -> list[object]:
    """Equal under two sets of rules if these slots are filled in the same way under both."""
    ruled = (each for slot in slots for each in rules.adjustments.get(slot, ()))
    return [(effect, rule.settings, rule.figures) for effect, rule in ruled]
