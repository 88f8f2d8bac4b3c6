"""Telling which rolls the rules treat alike, so that exact odds need work out only one of each kind."""

from collections.abc import Hashable, Mapping
from functools import lru_cache

from gurps_desk.core.formula import FormulaError, Value, formula
from gurps_desk.model.rule import Rule
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.dependencies import formulas_behind, names_read
from gurps_desk.rules.evaluation.ruleset import RuleSet
from gurps_desk.rules.evaluation.scope import RuleScope, Situation

_ROLLED = frozenset(
    {"success", "attack.fumble", "attack.missed"}
    | {f"{whose}.{part}" for whose in ("attack", "defense") for part in ("margin", "rolled", "critical")}
)
_KNOWN_LATER = ("value", "defense", "hit", "roll", "weapon", "location", "attacker", "defender")


class RollEquivalence:
    """Two rolls are alike for some slots if every formula of theirs that reads a roll gives the same for both."""

    def __init__(self, sheet: Sheet, situation: Situation, *families: str) -> None:
        self._sheet, self._situation = sheet, situation
        self._formulas, self._facts = _reading_rolls(sheet.rules, families)
        self._names = self._facts.union(*(names_read(rule, text) for rule, text in self._formulas))
        self._kinds: dict[Hashable, Hashable] = {}

    def kind(self, rolls: Mapping[str, Value]) -> Hashable:
        if (read := tuple(map(rolls.get, self._names))) not in self._kinds:
            situation = self._situation.given(rolls)
            values = (self._value(rule, text, situation) for rule, text in self._formulas)
            self._kinds[read] = (*map(rolls.get, self._facts), *values)
        return self._kinds[read]

    def _value(self, rule: Rule, text: str, situation: Situation) -> Value | None:
        try:
            return formula(text).evaluate(RuleScope(self._sheet, rule, situation))
        except FormulaError:
            return None


@lru_cache(maxsize=64)
def _reading_rolls(rules: RuleSet, families: tuple[str, ...]) -> tuple[list[tuple[Rule, str]], set[str]]:
    """The formulas that read a roll and can be evaluated now, and the roll facts read by the ones that cannot."""
    formulas: list[tuple[Rule, str]] = []
    facts: set[str] = set()
    for rule, text in formulas_behind(rules, [slot for slot in rules.slots if slot.startswith(families)]):
        names = names_read(rule, text)
        reads_slots = any(name in rules.slots and name not in rules.stats for name in names)
        if reads_slots or any(name.partition(".")[0] in _KNOWN_LATER for name in names - _ROLLED):
            facts |= names & _ROLLED
        elif names & _ROLLED:
            formulas.append((rule, text))
    return formulas, facts
