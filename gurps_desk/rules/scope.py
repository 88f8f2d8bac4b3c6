"""The names that one rule's formulas can see, for one character in one situation."""

from __future__ import annotations

import math
import weakref
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from gurps_desk.core.dice import Dice
from gurps_desk.core.formula import FormulaError, Value, filled, formula, value_text
from gurps_desk.core.numbers import Number, tidy
from gurps_desk.model.rule import Rule
from gurps_desk.rules.catalogue.character import FACTS, FAMILIES, FUNCTIONS
from gurps_desk.rules.catalogue.variables import VARIABLES

if TYPE_CHECKING:
    from gurps_desk.rules.dependencies import Bearing
    from gurps_desk.rules.sheet import Sheet


@dataclass(frozen=True)
class Situation:
    """Values for the catalogue's variables, and the other party, whom formulas reach as `foe.<name>`."""

    facts: Mapping[str, Value] = field(default_factory=dict)
    foe: Sheet | None = None

    def __hash__(self) -> int:
        return hash(self.key)

    @property
    def key(self) -> Hashable:
        """Equal for equal situations. It does not keep the foe's sheet alive, which would keep every one before it."""
        return frozenset(self.facts.items()), self.foe and weakref.ref(self.foe)

    def given(self, facts: Mapping[str, Value]) -> Situation:
        return Situation({**self.facts, **facts}, self.foe)

    def against(self, foe: Sheet | None) -> Situation:
        return Situation(self.facts, foe)

    def only(self, bearing: Bearing) -> Situation:
        facts = {name: self.facts[name] for name in bearing.facts if name in self.facts}
        foe = self.foe if bearing.foe else None
        return Situation(facts, foe) if facts or foe else CALM


CALM = Situation()


class RuleScope:
    """Evaluates formulas, noting the figures they read so that the working can name them."""

    def __init__(self, sheet: Sheet, rule: Rule, situation: Situation, value: Value = 0) -> None:
        self._sheet, self._rule, self._situation, self._value = sheet, rule, situation, value
        self._inputs: dict[str, Value] = {}
        self._figures: dict[str, Value] = {}

    def evaluate(self, text: str, otherwise: Value = 0) -> Value:
        """A formula that fails is reported on the sheet and gives `otherwise`, so play goes on."""
        self._inputs, self._figures = {}, {}
        if text == "True":
            return True
        try:
            return formula(text).evaluate(self)
        except FormulaError as error:
            self._sheet.report(self._rule, str(error))
            return otherwise

    def number(self, text: str) -> Number:
        """A word or dice is reported like any other failure, and gives 0."""
        return self._as_number(self.evaluate(text))

    def number_or_dice(self, text: str) -> Number | Dice:
        value = self.evaluate(text)
        return value if isinstance(value, Dice) else self._as_number(value)

    def whole(self, text: str) -> int:
        return math.trunc(self.number(text))

    def words(self, template: str) -> str:
        try:
            return filled(template, self) if "{" in template else template
        except FormulaError as error:
            self._sheet.report(self._rule, str(error))
            return template

    def inputs(self, apart_from: str = "") -> str:
        """`DX 12, HT 11`: the numbers that the last formula read."""
        return ", ".join(
            f"{name} {value_text(value)}"
            for name, value in self._inputs.items()
            if name != apart_from and not isinstance(value, bool | str)
        )

    def read(self, name: str) -> Value:
        label, value = self._resolve(name)
        if label:
            self._inputs[label] = value
        return value

    def call(self, name: str, arguments: tuple[Value, ...]) -> Value:
        sheet = self._foe._sheet if name.startswith("foe.") else self._sheet
        if (function := FUNCTIONS.get(name.removeprefix("foe."))) is None:
            raise FormulaError(f"There is no function called “{name}”.")
        value = function.read(sheet, *arguments)
        if function.label and value:
            self._inputs[function.label.format(*arguments)] = value
        return value

    @cached_property
    def _foe(self) -> RuleScope:
        return RuleScope(self._situation.foe or self._sheet.stranger, self._rule, CALM)

    def _as_number(self, value: Value) -> Number:
        if isinstance(value, str | Dice):
            self._sheet.report(self._rule, f"“{value}” is not a number.")
            return 0
        return tidy(value)

    def _figure(self, name: str) -> Value:
        if name not in self._figures:
            parsed = formula(self._rule.figures[name].formula)
            self._figures[name] = self._sheet.memory.guarded((self._rule.id, name), parsed.evaluate, self)
        return self._figures[name]

    def _resolve(self, name: str) -> tuple[str, Value]:
        sheet, facts, rules = self._sheet, self._situation.facts, self._sheet.rules
        if name == "value":
            return "", self._value
        if name in self._rule.figures:
            return self._rule.figures[name].label, self._figure(name)
        if name in rules.slots:
            name = rules.stand_ins.get(name, name)
            return rules.slots[name].label, sheet.value(name, self._situation)
        if name in FACTS:
            return FACTS[name].label, facts[name] if name in facts else FACTS[name].read(sheet)
        if name in VARIABLES:
            return VARIABLES[name].label, facts.get(name, VARIABLES[name].default)
        family, _, member = name.partition(".")
        if family in FAMILIES:
            value = facts[name] if name in facts else FAMILIES[family].read(sheet, member)
            return FAMILIES[family].label.format(rules.name_of(member)), value
        if family == "foe":
            label, value = self._foe._resolve(member)
            return f"foe's {label}", facts.get(name, value)
        for setting in self._rule.settings:
            if name == f"setting.{setting.id}":
                return "", setting.value
        raise FormulaError(f"Nothing is called “{name}”.")
