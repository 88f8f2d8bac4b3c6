"""The names that one rule's formulas can see, for one character in one situation."""

from __future__ import annotations

import math

from gurps_desk.core.dice import Dice
from gurps_desk.core.formula import FormulaError, Value, fill_template, formula, value_text
from gurps_desk.core.numbers import Number, simplify
from gurps_desk.model.effect import Named
from gurps_desk.model.rule import Rule
from gurps_desk.rules.catalogue.attack_order import ROLES, place_of, role_at
from gurps_desk.rules.catalogue.declaration import Slot
from gurps_desk.rules.catalogue.variables import VARIABLES
from gurps_desk.rules.damage_phrases import is_a
from gurps_desk.rules.evaluation.dependencies import final_slot_fact_name
from gurps_desk.rules.evaluation.reader import NO_SITUATION as NO_SITUATION
from gurps_desk.rules.evaluation.reader import FormulaSubject as FormulaSubject
from gurps_desk.rules.evaluation.reader import Reader
from gurps_desk.rules.evaluation.reader import Situation as Situation

_READ_BY_IS_A = ("damage.type", "attack.tags", "hit.qualities")


class ReaderScope:
    """Evaluates formulas, noting the figures they read so that the working can name them."""

    __slots__ = ("_figures", "_inputs", "_part", "_reader", "_rule", "_value")

    def __init__(self, reader: Reader, rule: Rule, value: Value = 0, part: Slot | Named | None = None) -> None:
        """`part` is what the formulas are for, which tells whether the character is the attacker or the defender."""
        self._reader, self._rule, self._value, self._part = reader, rule, value, part
        self._inputs: dict[str, Value] = {}
        self._figures: dict[str, Value] = {}

    def evaluate(self, text: str, otherwise: Value = 0) -> Value:
        """Evaluate a formula. If it fails, report that on the sheet and return `otherwise`, so that play goes on."""
        self._inputs, self._figures = {}, {}
        if text == "True":
            return True
        try:
            return formula(text).evaluate(self)
        except FormulaError as error:
            self._reader.report(self._rule, str(error))
            return otherwise

    def number(self, text: str) -> Number:
        """Evaluate a formula as a number. A word or dice is reported like any other failure, and gives 0."""
        return self._as_number(self.evaluate(text))

    def number_or_dice(self, text: str) -> Number | Dice:
        value = self.evaluate(text)
        return value if isinstance(value, Dice) else self._as_number(value)

    def whole(self, text: str) -> int:
        return math.trunc(self.number(text))

    def words(self, template: str) -> str:
        try:
            return fill_template(template, self) if "{" in template else template
        except FormulaError as error:
            self._reader.report(self._rule, str(error))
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
        reader = self._reader
        if name == "is_a":
            hit = ("" if (fact := reader.fact(each)) is None else str(fact) for each in _READ_BY_IS_A)
            return is_a(reader.rules, value_text(arguments[0]) if arguments else "", *hit)
        name = self._without_role(name)
        if (function := reader.stateless.functions.get(name.removeprefix("foe."))) is None:
            raise FormulaError(f"There is no function called “{name}”.")
        if name.startswith("foe."):
            value = reader.look_up_on_foe(function.read, *arguments)
        else:
            value = reader.look_up(function.read, *arguments)
        if function.label and value:
            self._inputs[function.label.format(*arguments)] = value
        return value

    def _without_role(self, name: str) -> str:
        """`attacker.st` is `st` on the attacker's sheet, and `foe.st` on the defender's."""
        role, _, member = name.partition(".")
        if role not in ROLES or not member:
            return name
        if (own := role_at(place_of(self._part, self._reader.rules.checks)) if self._part else None) is None:
            raise FormulaError(f"There is no {role} here.")
        return member if role == own else f"foe.{member}"

    def _as_number(self, value: Value) -> Number:
        if isinstance(value, str | Dice):
            self._reader.report(self._rule, f"“{value}” is not a number.")
            return 0
        return simplify(value)

    def _figure(self, name: str) -> Value:
        if name not in self._figures:
            parsed = formula(self._rule.figures[name].formula)
            self._figures[name] = self._reader.chain.guarded((self._rule.id, name), parsed.evaluate, self)
        return self._figures[name]

    def _resolve(self, name: str) -> tuple[str, Value]:
        reader = self._reader
        if name == "value":
            return "", self._value
        if name in self._rule.figures:
            return self._rule.figures[name].label, self._figure(name)
        if name in (rules := reader.rules).slots:
            name = rules.stand_ins.get(name, name)
            if (value := reader.fact(final_slot_fact_name(name))) is None:
                value = reader.look_up(_score, name) if name in rules.stats else reader.slot_value(name)
            return rules.slots[name].label, value
        if lookup := reader.stateless.facts.get(name):
            return lookup.label, reader.look_up(lookup.read) if (given := reader.fact(name)) is None else given
        if name == "strength" and reader.fact(name) is None:
            return self._resolve("striking_st")
        if variable := VARIABLES.get(name):
            return variable.label, variable.default if (given := reader.fact(name)) is None else given
        return self._resolve_member(name)

    def _resolve_member(self, name: str) -> tuple[str, Value]:
        """The label and value of a dotted name, such as `current.hp`, `foe.st` or `setting.level`."""
        reader = self._reader
        family, _, member = name.partition(".")
        if lookup := reader.stateless.families.get(family):
            if family == "condition":
                value: Value = reader.condition_level(member)
            else:
                value = self._of_family(family, member) if (given := reader.fact(name)) is None else given
            return lookup.label.format(reader.rules.name_of(member)), value
        if family == "foe":
            if member in reader.rules.slots and reader.rules.slots[member].situations:
                label, value = reader.ask(_slot_of_foe, self._rule, member)
            elif member.startswith("condition.") and member not in reader.rules.slots:
                label, value = reader.look_up_on_foe(_condition, member.removeprefix("condition."))
            else:
                label, value = reader.look_up_on_foe(_resolved, self._rule, member)
            return f"foe's {label}", value if (given := reader.fact(name)) is None else given
        if family in ROLES and member:
            label, value = self._resolve(self._without_role(name))
            return label and f"{family}'s " + label.removeprefix("foe's "), value
        for setting in self._rule.settings:
            if name == f"setting.{setting.id}":
                return "", setting.value
        raise FormulaError(f"Nothing is called “{name}”.")

    def _of_family(self, family: str, member: str) -> Value:
        reader = self._reader
        if family == "with_foe":
            return reader.ask(_level_with_foe, member)
        return reader.look_up(reader.stateless.families[family].read, member)


class RuleScope(ReaderScope):
    """A scope that reads a sheet directly, for formulas whose results are not cached."""

    __slots__ = ()

    def __init__(
        self,
        sheet: FormulaSubject,
        rule: Rule,
        situation: Situation,
        value: Value = 0,
        part: Slot | Named | None = None,
    ) -> None:
        super().__init__(Reader(sheet, situation), rule, value, part)

    @property
    def rule(self) -> Rule:
        return self._rule


def _score(sheet: FormulaSubject, stat: str) -> Value:
    return sheet.work(stat, NO_SITUATION).value


def _level_with_foe(sheet: FormulaSubject, situation: Situation, kind: str) -> int:
    if (foe := situation.foe) is None:
        return 0
    held = (each for each in sheet.character.state.conditions if each.kind == kind)
    return sum(each.level for each in held if each.other in ("", foe.character.id))


def _condition(sheet: FormulaSubject, kind: str) -> tuple[str, Value]:
    """A fast path for `_resolved` of `condition.<kind>`, which every attack asks of each new sheet of its target."""
    return sheet.rules.name_of(kind), sheet.condition_levels.get(kind, 0)


def _resolved(sheet: FormulaSubject, rule: Rule, name: str) -> tuple[str, Value]:
    """The label and value of `name` on this sheet, with no situation.

    Computed once in a chain, or figures that each read the foe's next figure twice would take exponential time.
    """
    if name in (rules := sheet.rules).slots and name not in rule.figures and name not in rules.stand_ins:
        # A fast path that skips the scope. Every attack reads several slots of each new sheet of its target.
        return rules.slots[name].label, sheet.value(name, NO_SITUATION)
    return sheet.chain.once((id(rule), name), RuleScope(sheet, rule, NO_SITUATION)._resolve, name)


def _slot_of_foe(sheet: FormulaSubject, situation: Situation, rule: Rule, name: str) -> tuple[str, Value]:
    """The label and value of a foe's slot in this situation, minus facts that override this character's own figures."""
    foe, facts = situation.foe or sheet.stranger, situation.facts
    if not sheet.facts.keys().isdisjoint(facts.keys()):
        facts = {key: each for key, each in facts.items() if key not in sheet.facts}
    return RuleScope(foe, rule, Situation(facts, sheet))._resolve(name)
