"""A formula's only access to play state, the situation and the foe, so that the cache can record every read."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar

from gurps_desk.core.formula import Value
from gurps_desk.core.working import Worked
from gurps_desk.model.build import Build
from gurps_desk.model.character import Character
from gurps_desk.model.rule import Rule
from gurps_desk.rules.catalogue.declaration import Lookup
from gurps_desk.rules.evaluation.formula_chain import FormulaChain
from gurps_desk.rules.evaluation.ruleset import RuleSet

T = TypeVar("T", bound=Hashable)


class FormulaSubject(Protocol):
    """What evaluating a formula needs of a `Sheet`."""

    build: Build
    rules: RuleSet
    chain: FormulaChain
    results: dict[Hashable, Any]
    facts: ClassVar[Mapping[str, Lookup]]
    families: ClassVar[Mapping[str, Lookup]]
    functions: ClassVar[Mapping[str, Lookup]]

    @property
    def character(self) -> Character: ...
    @property
    def stateless(self) -> FormulaSubject | None: ...
    @property
    def stranger(self) -> FormulaSubject: ...
    @property
    def without_secrets(self) -> FormulaSubject | None: ...
    @property
    def condition_levels(self) -> Mapping[str, int]: ...
    def work(self, slot: str, situation: Situation) -> Worked: ...
    def value(self, slot: str, situation: Situation) -> Value: ...
    def bonus_to(self, stat_id: str) -> Worked: ...
    def credit(self, rule: Rule) -> str: ...
    def report(self, rule: Rule, problem: str) -> None: ...


class Situation(NamedTuple):
    """Values for the catalogue's variables, and the other party, whom formulas reach as `foe.<name>`."""

    facts: Mapping[str, Value] = {}
    foe: FormulaSubject | None = None

    def __hash__(self) -> int:
        return hash((frozenset(self.facts.items()), self.foe))

    def given(self, facts: Mapping[str, Value]) -> Situation:
        return Situation({**self.facts, **facts}, self.foe) if facts else self

    def against(self, foe: FormulaSubject | None) -> Situation:
        return Situation(self.facts, foe)


NO_SITUATION = Situation()


class Reader:
    """Reads from one sheet in one situation.

    A function passed to one of its methods must depend only on its arguments, because the answer may be cached.
    """

    __slots__ = ("_sheet", "_situation", "chain", "rules", "stateless")

    def __init__(self, sheet: FormulaSubject, situation: Situation) -> None:
        self._sheet, self._situation = sheet, situation
        self.rules, self.chain, self.stateless = sheet.rules, sheet.chain, sheet.stateless or sheet

    def fact(self, name: str) -> Value | None:
        return self._situation.facts.get(name)

    def condition_level(self, kind: str) -> int:
        return self._sheet.condition_levels.get(kind, 0)

    def look_up(self, read: Callable[..., T], *arguments: Hashable) -> T:
        """`read(sheet, *arguments)`."""
        return read(self._sheet, *arguments)

    @property
    def has_foe(self) -> bool:
        return self._situation.foe is not None

    def look_up_on_foe(self, read: Callable[..., T], *arguments: Any) -> T:
        """`read(foe, *arguments)`. If there is no foe, the sheet's `stranger` is used."""
        return read(self._situation.foe or self._sheet.stranger, *arguments)

    def slot_value(self, slot: str) -> Value:
        return self._sheet.value(slot, self._situation)

    def slot_working(self, slot: str) -> str:
        return self._sheet.work(slot, self._situation).inline()

    def ask(self, question: Callable[..., T], *arguments: Any) -> T:
        """`question(sheet, situation, *arguments)`."""
        return question(self._sheet, self._situation, *arguments)

    def report(self, rule: Rule, problem: str) -> None:
        self._sheet.report(rule, problem)
