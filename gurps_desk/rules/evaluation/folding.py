"""Working out one slot: applying its adjustments in order, and recording the working."""

import math
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from gurps_desk.core.dice import Dice
from gurps_desk.core.formula import Value
from gurps_desk.core.numbers import Number, simplify, too_large
from gurps_desk.core.working import FAILED, Secret, Term, Worked
from gurps_desk.model.rule import Rule
from gurps_desk.rules.evaluation.dependencies import final_slot_fact_name
from gurps_desk.rules.evaluation.reader import FormulaSubject, Reader, Situation
from gurps_desk.rules.evaluation.rule_effects import RuleAdjustment
from gurps_desk.rules.evaluation.scope import ReaderScope
from gurps_desk.rules.evaluation.steps import LOST_STEP

_CLAMPS: dict[str, Callable[[Number, Number], Number]] = {
    "round_down": lambda value, _: math.floor(value),
    "round_up": lambda value, _: math.ceil(value),
    "at_most": min,
    "at_least": max,
}
_PLAIN_LABELS = {"round_down": "rounded down", "round_up": "rounded up"}
_BARE_CONDITION = re.compile(r"condition\.([a-z_]+)")
_kind_of_step = attrgetter("effect.do")
_FAILED = Dice()
"""Sentinel for the result of a formula whose failure has already been reported."""


class Folding:
    """One evaluation of one slot. In a formula, `value` is the result of the kinds of step before its own."""

    def __init__(
        self, reader: Reader, slot: str, start: Worked | None = None, adjustments: list[RuleAdjustment] | None = None
    ) -> None:
        """Pass `adjustments` to use in place of the slot's own, as when only some rules apply to a layer of DR."""
        rules = self._rules = reader.rules
        self._reader, self._slot, self._start = reader, rules.slots[slot], start
        self._adjustments = rules.adjustments.get(slot, []) if adjustments is None else adjustments
        if (secret := rules.secret_rules) and reader.stateless.without_secrets is None:
            # A sheet stripped of its GM-only rows shares the full sheet's rule set, so drop the secret rules here.
            self._adjustments = [each for each in self._adjustments if not any(each.rule is rule for rule in secret)]
        self._failed: dict[str, None] = {}

    def worked(self) -> Worked:
        """The value of a number slot."""
        return self._adjusted(self.defined().plus_all(self._reader.stateless.bonus_to(self._slot.name)))

    def stat(self) -> Worked:
        sheet, name = self._reader.stateless, self._slot.name
        worked = self.defined().plus(sheet.build.bought.get(name, 0), "bought").plus_all(sheet.bonus_to(name))
        worked = self._adjusted(worked)
        return worked if self._rules.stats[name].kind == "decimal" else worked.floored()

    def defined(self) -> Worked:
        start, default = self._start, self._slot.default if isinstance(self._slot.default, int) else 0
        worked = start or (Worked.of(default, self._slot.label) if default else Worked())
        earlier: Term | None = None
        for rule, term in self._definitions(worked.value):
            if start is not None:
                worked = worked.becomes(*term[1:])
                continue
            worked = Worked.of(*term[1:])
            # One book rule refining another is not worth showing as a replaced term.
            overrules = not any(rule is each for each in self._rules.edition.rules) if earlier else False
            if earlier and overrules and earlier.amount != term.amount and earlier.source != term.source:
                worked = worked.with_uncounted(*earlier[1:4], "replaced")
            earlier = term
        return worked

    def chosen(self) -> Value:
        """The value of a flag, word or dice slot."""
        value = self._slot.default
        for _, lost in (each for each in self._rules.replaced_steps.get(self._slot.name, ()) if not each.old):
            self._reader.report(lost.rule, LOST_STEP)
        for effect, rule in self._adjustments:
            if effect.do != "define" or self._lacks_its_condition(effect.when):
                continue
            scope = ReaderScope(self._reader, rule, value, self._slot)
            if not scope.evaluate(effect.when):
                continue
            result = scope.evaluate(effect.formula, otherwise=value)
            if isinstance(value, bool):
                value = bool(result)
            elif isinstance(result, Dice if isinstance(value, Dice) else str):
                value = result
            else:
                self._reader.report(rule, f"It gives the wrong kind of value for “{self._slot.label}”.")
        return False if value is True and self.refusal() else value

    def refusal(self) -> str:
        for effect, rule in self._adjustments:
            if effect.do != "forbid" or self._lacks_its_condition(effect.when):
                continue
            if (scope := ReaderScope(self._reader, rule, part=self._slot)).evaluate(effect.when):
                return scope.words(effect.label) or rule.name
        return ""

    def _lacks_its_condition(self, when: str) -> bool:
        """Whether `when` only names a condition that the character lacks.

        A fast path: dozens of a slot's adjustments may be like this, and they are skipped without building a scope.
        """
        return bool(kind := _bare_condition_id(when)) and not self._reader.condition_level(kind)

    def _adjusted(self, worked: Worked) -> Worked:
        for do, adjustments in groupby(self._adjustments, _kind_of_step):
            if do in ("define", "forbid"):
                continue
            terms = [(ruled, term) for ruled in adjustments if (term := self._term(ruled, worked.value))]
            if do == "add":
                worked = _added(worked, terms)
                continue
            for ruled, term in terms:
                if do != "multiply":
                    worked = worked.becomes(_CLAMPS[do](worked.value, term.amount), *term[2:])
                elif too_large(worked.value * term.amount):
                    self._reader.report(ruled.rule, "The result is too large.")
                else:
                    worked = worked.times(*term[1:])
        for name in self._failed:
            worked = worked.with_uncounted(0, name, note=FAILED)
        return self._with_replaced_steps(worked)

    def _with_replaced_steps(self, worked: Worked) -> Worked:
        """Add a lost term for each replaced or switched-off step that would otherwise have applied."""
        for old, (effect, rule) in self._rules.replaced_steps.get(self._slot.name, ()):
            if old is None:
                self._reader.report(rule, LOST_STEP)
            elif term := self._term(old, worked.value):
                how = "switched off" if effect.do == "switch_off" else "replaced"
                worked = worked.with_uncounted(*term[1:4], f"{how} by {rule.name}")
        return worked

    def _definitions(self, value: Number) -> Iterator[tuple[Rule, Term]]:
        for ruled in self._adjustments:
            if ruled.effect.do == "define" and (term := self._term(ruled, value)):
                value = term.amount
                yield ruled.rule, term

    def _term(self, ruled: RuleAdjustment, value: Number) -> Term | None:
        """The adjustment's term, marked secret if it would differ or vanish without either party's GM-only rows."""
        if (term := self._evaluated(ruled, value)) is None:
            return None
        reader = self._reader
        secret = any(ruled.rule is each for each in self._rules.secret_rules) or (
            (_has_secrets(reader.stateless) or (reader.has_foe and reader.look_up_on_foe(_has_secrets)))
            and reader.ask(_term_without_secrets, self._slot.name, ruled, value) != (term.amount, term.label)
        )
        return term._replace(label=Secret(term.label)) if secret else term

    def _evaluated(self, ruled: RuleAdjustment, value: Number) -> Term | None:
        effect, rule = ruled
        if self._lacks_its_condition(effect.when):
            return None
        scope = ReaderScope(self._reader, rule, value, self._slot)
        if not (applies := scope.evaluate(effect.when, otherwise=_FAILED)) and applies is not _FAILED:
            return None
        amount = _FAILED if applies is _FAILED else scope.evaluate(effect.formula, otherwise=_FAILED)
        if isinstance(amount, str | Dice):
            if amount is not _FAILED:
                self._reader.report(rule, f"It must give a number for “{self._slot.label}”.")
            self._failed[rule.name] = None
            return None
        if not amount and effect.do == "add":
            return None
        note = self._working_of_named_slot(ruled) or scope.inputs(apart_from=effect.label)
        label = scope.words(effect.label) or _PLAIN_LABELS.get(effect.do, rule.name)
        return Term("add", simplify(amount), label, self._reader.stateless.credit(rule), note)

    def _working_of_named_slot(self, ruled: RuleAdjustment) -> str:
        """The working of a slot, if the formula is just its name. Empty for a stat, which is on the sheet."""
        name, rules = ruled.effect.formula, self._rules
        if name not in rules.slots or name in rules.stats or name in ruled.rule.figures:
            return ""
        if self._reader.fact(final_slot_fact_name(name)) is not None:
            return ""
        return self._reader.slot_working(name) if rules.slots[name].is_number else ""


@lru_cache(maxsize=8192)
def _bare_condition_id(when: str) -> str:
    """The `<id>` of a formula that is exactly `condition.<id>`. Empty for any other formula."""
    return bare[1] if (bare := _BARE_CONDITION.fullmatch(when)) else ""


def _has_secrets(sheet: FormulaSubject) -> bool:
    return (sheet.stateless or sheet).without_secrets is not None


def _term_without_secrets(
    sheet: FormulaSubject, situation: Situation, slot: str, ruled: RuleAdjustment, value: Number
) -> tuple[Number, str] | None:
    foe = situation.foe and (situation.foe.without_secrets or situation.foe)
    term = Folding(Reader(sheet.without_secrets or sheet, situation.against(foe)), slot)._evaluated(ruled, value)
    return (term.amount, term.label) if term else None


def _added(worked: Worked, terms: list[tuple[RuleAdjustment, Term]]) -> Worked:
    greatest: dict[str, Term] = {}
    for (effect, _), term in terms:
        if effect.group:
            greatest[effect.group] = max(greatest.get(effect.group, term), term, key=_magnitude)
    for (effect, _), term in terms:
        if term is greatest.get(effect.group, term):
            worked = worked.plus(*term[1:])
        else:
            worked = worked.with_uncounted(*term[1:4], "only the greater counts")
    return worked


def _magnitude(term: Term) -> Number:
    return max(term.amount, -term.amount)
