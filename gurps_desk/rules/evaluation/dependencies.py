"""Which names and slots a formula depends on, as far as can be told without working it out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Protocol

from gurps_desk.core.formula import Value, formula
from gurps_desk.model.effect import Adjustment
from gurps_desk.model.rule import Rule
from gurps_desk.rules.catalogue.declaration import Slot

PARTIES = ("foe", "attacker", "defender")
"""The prefixes that say whose value a name is, as in `foe.st`."""


def bare_name(name: str) -> str:
    """`st` for `foe.st` or `attacker.st`."""
    party, _, rest = name.partition(".")
    return rest if rest and party in PARTIES else name


def final_slot_fact_name(slot: str) -> str:
    return f"final {slot}"


def final_slot_facts(values: Mapping[str, Value]) -> dict[str, Value]:
    """Situation facts that fix the final values of these slots, so that formulas read them without refolding.

    By contrast, a fact under the slot's own name only sets the slot's starting value.
    """
    return {final_slot_fact_name(slot): value for slot, value in values.items()}


class CompiledRules(Protocol):
    """The parts of a `RuleSet` that are read here."""

    @property
    def slots(self) -> Mapping[str, Slot]: ...
    @property
    def adjustments(self) -> Mapping[str, Sequence[tuple[Adjustment, Rule]]]: ...


def names_behind(rule: Rule, *texts: str) -> set[str]:
    """Every name that these formulas read, directly or through the rule's figures, including the figures' names."""
    names: set[str] = set()
    waiting = list(texts)
    while waiting:
        new = formula(waiting.pop()).names - names
        names |= new
        waiting += (rule.figures[name].formula for name in new if name in rule.figures)
    return names


def names_read(rule: Rule, *texts: str) -> set[str]:
    """Every name that these formulas read, directly or through the rule's figures, except the figures' names."""
    return names_behind(rule, *texts) - rule.figures.keys()


def formulas_behind(rules: CompiledRules, slots: Iterable[str]) -> Iterator[tuple[Rule, str]]:
    """The formulas that fill these slots, and those that fill the slots they read."""
    for slot in slots_behind(rules, slots):
        for effect, rule in rules.adjustments.get(slot, ()):
            yield from ((rule, text) for text in (effect.when, effect.formula))


def slots_behind(rules: CompiledRules, slots: Iterable[str]) -> list[str]:
    found, waiting = set(), list(slots)
    while waiting:
        if (slot := bare_name(waiting.pop())) in rules.slots and slot not in found:
            found.add(slot)
            for effect, rule in rules.adjustments.get(slot, ()):
                waiting += names_read(rule, effect.when, effect.formula)
    return sorted(found)


def needs_start_value(rules: CompiledRules, slot: str) -> bool:
    """Whether the slot's starting value can affect its result, as the dice roll affects basic damage."""
    definitions = (effect for effect, _ in rules.adjustments.get(slot, ()) if effect.do == "define")
    return all(each.when != "True" or "value" in formula(each.formula).names for each in definitions)


def slot_definitions(rules: CompiledRules, slots: Iterable[str]) -> list[object]:
    """A value to compare: it is equal under two rule sets if they fill these slots in the same way."""
    ruled = (each for slot in slots for each in rules.adjustments.get(slot, ()))
    return [(effect, rule.settings, rule.figures) for effect, rule in ruled]
