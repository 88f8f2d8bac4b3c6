"""Folding the adjustments of a slot into one value."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import groupby
from typing import TYPE_CHECKING

from gurps_desk.core.dice import Dice
from gurps_desk.core.formula import Value
from gurps_desk.core.numbers import Number, tidy
from gurps_desk.core.working import Term, Worked
from gurps_desk.model.rule import Rule
from gurps_desk.rules.ruleset import Ruled
from gurps_desk.rules.scope import RuleScope, Situation

if TYPE_CHECKING:
    from gurps_desk.rules.sheet import Sheet

_CLAMPS: dict[str, Callable[[Number, Number], Number]] = {
    "round_down": lambda value, _: math.floor(value),
    "round_up": lambda value, _: math.ceil(value),
    "at_most": min,
    "at_least": max,
}
_PLAIN_LABELS = {"round_down": "rounded down", "round_up": "rounded up"}


class Folding:
    """One evaluation of one slot. In a formula, `value` is the result of the kinds of step before its own."""

    def __init__(self, sheet: Sheet, slot: str, situation: Situation) -> None:
        self._sheet, self._slot, self._situation = sheet, sheet.rules.slots[slot], situation
        self._adjustments = sheet.rules.adjustments.get(slot, [])

    def defined(self, start: Worked | None = None) -> Worked:
        default = self._as_number(self._slot.default)
        worked = start or (Worked.of(default, self._slot.label) if default else Worked())
        earlier: Term | None = None
        for rule, term in self._definitions(worked.value):
            if start is not None:
                worked = worked.becomes(*term[1:])
                continue
            worked = Worked.of(*term[1:])
            # One book rule refining another is no news.
            overrules = not any(rule is each for each in self._sheet.rules.edition.rules) if earlier else False
            if earlier and overrules and earlier.amount != term.amount and earlier.source != term.source:
                worked = worked.despite(*earlier[1:4], "replaced")
            earlier = term
        return worked

    def adjusted(self, worked: Worked) -> Worked:
        for do, adjustments in groupby(self._adjustments, lambda ruled: ruled.effect.do):
            if do in ("define", "forbid"):
                continue
            terms = [(ruled, term) for ruled in adjustments if (term := self._term(ruled, worked.value))]
            if do == "add":
                worked = _added(worked, terms)
                continue
            for _, term in terms:
                if do == "multiply":
                    worked = worked.times(*term[1:])
                else:
                    worked = worked.becomes(_CLAMPS[do](worked.value, term.amount), *term[2:])
        return worked

    def chosen(self, start: Value | None = None) -> Value:
        """The value of a flag, word or dice slot."""
        value = self._slot.default if start is None else start
        for effect, rule in self._adjustments:
            scope = RuleScope(self._sheet, rule, self._situation, value)
            if effect.do != "define" or not scope.evaluate(effect.when):
                continue
            result = scope.evaluate(effect.formula, otherwise=value)
            if isinstance(value, bool):
                value = bool(result)
            elif isinstance(result, Dice if isinstance(value, Dice) else str):
                value = result
            else:
                self._sheet.report(rule, f"It gives the wrong kind of value for “{self._slot.label}”.")
        return False if value is True and self.refusal() else value

    def refusal(self) -> str:
        for effect, rule in self._adjustments:
            scope = RuleScope(self._sheet, rule, self._situation)
            if effect.do == "forbid" and scope.evaluate(effect.when):
                return scope.words(effect.label) or rule.name
        return ""

    def _definitions(self, value: Number) -> Iterator[tuple[Rule, Term]]:
        for ruled in self._adjustments:
            if ruled.effect.do == "define" and (term := self._term(ruled, value)):
                value = term.amount
                yield ruled.rule, term

    def _term(self, ruled: Ruled, value: Number) -> Term | None:
        effect, rule = ruled
        scope = RuleScope(self._sheet, rule, self._situation, value)
        if not scope.evaluate(effect.when):
            return None
        amount = scope.evaluate(effect.formula, otherwise=Dice())
        if not isinstance(amount, int | Fraction):
            if amount != Dice():
                self._sheet.report(rule, f"It must give a number for “{self._slot.label}”.")
            return None
        if not amount and effect.do == "add":
            return None
        note = scope.inputs(apart_from=effect.label)
        label = scope.words(effect.label) or _PLAIN_LABELS.get(effect.do, rule.name)
        return Term("add", self._as_number(amount), label, self._sheet.credit(rule), note)

    @staticmethod
    def _as_number(value: Value) -> Number:
        return tidy(value) if isinstance(value, int | Fraction) else 0


def _added(worked: Worked, terms: list[tuple[Ruled, Term]]) -> Worked:
    for ruled, term in terms:
        rivals = [other for each, other in terms if ruled.effect.group and each.effect.group == ruled.effect.group]
        if not rivals or term is max(rivals, key=lambda other: max(other.amount, -other.amount)):
            worked = worked.plus(*term[1:])
        elif term.amount:
            worked = worked.despite(*term[1:4], "only the greater counts")
    return worked
