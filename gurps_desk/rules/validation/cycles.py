"""Finding slots that depend on themselves, by way of any rule in force."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import cache

from gurps_desk.core.formula import formula
from gurps_desk.model.effect import Adjustment, Check, Stat
from gurps_desk.model.rule import Rule
from gurps_desk.rules.evaluation.dependencies import names_read
from gurps_desk.rules.evaluation.ruleset import RuleSet
from gurps_desk.rules.validation.formula_sites import Path
from gurps_desk.rules.validation.mistake import Mistake, cycle_text

_LOAD_LIMIT = "encumbrance.limit"


def cycles(rule: Rule, rules: RuleSet) -> Iterator[Mistake]:
    @cache
    def needs(slot: str) -> list[str]:
        """The slots that `slot` reads. For `base.will`, only the definitions of Will count."""
        own = slot.removeprefix("base.")
        ruled = (each for each in rules.adjustments.get(own, ()) if own == slot or each.effect.do == "define")
        texts = ((text, each.rule) for each in ruled for text in (each.effect.formula, each.effect.when))
        return [name for text, source in texts for name in _slots_read(text, source, rules, own)]

    for path, slot, text, defines in _slot_formulas(rule):
        goals = {slot, f"base.{slot}"} if defines else {slot}
        if way := _shortest_path(_slots_read(text, rule, rules, slot), goals, needs):
            message = cycle_text([rules.name_of(each.removeprefix("base.")) for each in (slot, *way)])
            # A change that names its own slot most likely meant the value so far.
            if len(way) == 1 and path[-1] != "base" and slot in formula(text).names:
                yield Mistake(path, message, wrong=slot, right="value")
            else:
                yield Mistake(path, message)


def _shortest_path(starts: list[str], goals: set[str], needs: Callable[[str], list[str]]) -> list[str]:
    """The shortest dependency path from any of `starts` to any of `goals`. Empty if there is none."""
    ways = {name: [name] for name in starts}
    waiting = deque(ways)
    while waiting:
        if (name := waiting.popleft()) in goals:
            return ways[name]
        further = {each: [*ways[name], each] for each in needs(name) if each not in ways}
        ways |= further
        waiting += further
    return []


def _slot_formulas(rule: Rule) -> Iterator[tuple[Path, str, str, bool]]:
    """For each formula that fills a slot: its path, the slot, its text, and whether it defines the slot."""
    for number, effect in enumerate(rule.effects):
        if isinstance(effect, Adjustment) and effect.do != "switch_off":
            for field in ("formula", "when"):
                yield ("effects", number, field), effect.slot, getattr(effect, field), effect.do == "define"
        elif isinstance(effect, Stat):
            yield ("effects", number, "base"), effect.id, effect.base, True
            yield ("effects", number, "cost"), f"{effect.id}.cost", effect.cost or "0", True
        elif isinstance(effect, Check):
            yield ("effects", number, "when"), f"{effect.id}.due", effect.when, True
            yield ("effects", number, "roll"), f"{effect.id}.roll", effect.roll or "0", True


def _slots_read(text: str, rule: Rule, rules: RuleSet, filling: str) -> list[str]:
    slots = []
    for name in sorted(names_read(rule, text)):
        family, _, member = name.partition(".")
        if name in rules.slots:
            slots.append(rules.stand_ins.get(name, name))
        elif family in ("current", "raised", "base"):
            slots.append(name if family == "base" else member)
        elif name == "encumbrance" and filling != _LOAD_LIMIT:
            slots.append(_LOAD_LIMIT)
    return slots
