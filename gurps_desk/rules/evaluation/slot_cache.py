"""Caching a slot's results across play states, situations and foes.

A slot's formulas can reach those three only through a `Reader`. So the reads are recorded while the slot is folded, and
the result is reused whenever the same reads give the same answers. A lookup has two stages:

1. A dict key is built from the cheap inputs: whether there is a foe, the starting value, and the situation facts and
condition levels that the slot has ever read. If the slot reads a new fact or condition, its cache is cleared.

2. The key leads to a decision tree of all the other reads. Each node is a read, each branch an answer and each leaf a
result. Walking it makes only the reads that the formulas would make, in the same order.

On a miss, the slot is folded and its path is added to the tree. A result is not cached if a formula failed. A slot that
reads another slot records that slot's inputs as its own, so finding one result never means finding another first.
"""

import sys
from collections.abc import Callable, Hashable
from typing import Any, Literal, TypeVar

from gurps_desk.core.errors import DeskError
from gurps_desk.core.formula import Value
from gurps_desk.core.working import Worked
from gurps_desk.model.effect import Named
from gurps_desk.model.rule import Rule
from gurps_desk.rules.evaluation.folding import Folding
from gurps_desk.rules.evaluation.reader import FormulaSubject, Reader, Situation
from gurps_desk.rules.evaluation.rule_effects import RuleAdjustment
from gurps_desk.rules.evaluation.scope import ReaderScope
from gurps_desk.rules.evaluation.sheet_cache import NeedsPlayState

H = TypeVar("H", bound=Hashable)

_MOST_RESULTS = 256
"""The most results that are cached for one slot of one build. At the limit, that slot's cache is cleared."""
_MOST_LOOKED_UP = 2048
"""The most lookups that are cached for one build."""
_FAILURES = (DeskError, ArithmeticError, TypeError, ValueError)
"""The errors that a read may raise. They count as a cache miss, so the formula that makes the read reports them."""

_Source = Literal["sheet", "foe", "situation"]
"""What a read depends on: the sheet alone, the foe's sheet alone, or the sheet and the situation."""


class _Read:
    """A function call that a formula has made. Reads are interned, so that a sheet can cache answers by identity."""

    __slots__ = ("arguments", "function", "of")

    def __init__(self, of: _Source, function: Callable[..., Hashable], arguments: tuple[Any, ...]) -> None:
        self.of, self.function, self.arguments = of, function, arguments

    def answer(self, sheet: FormulaSubject, situation: Situation) -> Any:
        if self.of == "situation":
            return self.function(sheet, situation, *self.arguments)
        subject = sheet if self.of == "sheet" else situation.foe or sheet.stranger
        if self not in (answers := subject.results):
            answers[self] = self.function(subject, *self.arguments)
        return answers[self]


class _TreeNode:
    """A node of the decision tree: a read, and for each answer seen so far, the next node or the result."""

    __slots__ = ("after", "read")

    def __init__(self, read: _Read) -> None:
        self.read, self.after = read, dict[Hashable, Any]()


class _RecordingReader(Reader):
    __slots__ = ("_asked_for_foe", "_results", "answers", "conditions_read", "facts_read", "has_failed")

    def __init__(self, sheet: FormulaSubject, situation: Situation, results: "ResultsBySlot") -> None:
        super().__init__(sheet, situation)
        self._results = results
        self.facts_read: set[str] = set()
        self.conditions_read: set[str] = set()
        self.answers: dict[_Read, Any] = {}
        self._asked_for_foe = self.has_failed = False

    @property
    def has_read_nothing(self) -> bool:
        return not (self.facts_read or self.conditions_read or self.answers or self._asked_for_foe)

    def fact(self, name: str) -> Value | None:
        self.facts_read.add(sys.intern(name))
        return self._situation.facts.get(name)

    def condition_level(self, kind: str) -> int:
        self.conditions_read.add(kind)
        return self._sheet.condition_levels.get(kind, 0)

    def look_up(self, read: Callable[..., H], *arguments: Hashable) -> H:
        key, known = (read, arguments), self._results.looked_up
        found: Any = known.get(key)
        if found is None:
            try:
                # An answer from the stateless sheet holds for every sheet of the build, so it need not be recorded.
                found = read(self.stateless, *arguments)
            except NeedsPlayState:
                found = self._results.read("sheet", read, arguments)
            if len(known) < _MOST_LOOKED_UP:
                known[key] = found
        answer: H = self._answer(found) if type(found) is _Read else found
        return answer

    @property
    def has_foe(self) -> bool:
        self._asked_for_foe = True
        return super().has_foe

    def look_up_on_foe(self, read: Callable[..., H], *arguments: Any) -> H:
        return self._record("foe", read, arguments)

    def slot_value(self, slot: str) -> Value:
        return self._read_slot(_slot_value, slot)

    def slot_working(self, slot: str) -> str:
        return self._read_slot(_slot_working, slot)

    def ask(self, question: Callable[..., H], *arguments: Any) -> H:
        return self._record("situation", question, arguments)

    def report(self, rule: Rule, problem: str) -> None:
        self.has_failed = True
        super().report(rule, problem)

    def _read_slot(self, question: Callable[[FormulaSubject, Situation, str], H], slot: str) -> H:
        """Read another slot, and record its inputs as this slot's. If its result is not cached, record the call."""
        answer = question(self._sheet, self._situation, slot)
        other = (self._results.worked if slot in self.rules.number_slots else self._results.chosen)[slot]
        # A fact under the slot's own name is a starting value, which `answers_behind` does not allow for.
        if self.fact(slot) is None and (answers := other.answers_behind(self._sheet, self._situation)) is not None:
            self.facts_read.update(other.facts_read)
            self.conditions_read.update(other.conditions_read)
            self.answers |= answers
        else:
            self.answers[self._results.read("situation", question, (slot,))] = answer
        return answer

    def _record(self, of: _Source, function: Callable[..., H], arguments: tuple[Any, ...]) -> H:
        answer: H = self._answer(self._results.read(of, function, arguments))
        return answer

    def _answer(self, read: _Read) -> Any:
        if read not in self.answers:
            self.answers[read] = read.answer(self._sheet, self._situation)
        return self.answers[read]


def _slot_value(sheet: FormulaSubject, situation: Situation, slot: str) -> Value:
    return sheet.value(slot, situation)


def _slot_working(sheet: FormulaSubject, situation: Situation, slot: str) -> str:
    return sheet.work(slot, situation).inline()


class SlotResults:
    """The cached results of one slot (folded one way), formula or survey, shared by all the sheets of one build."""

    __slots__ = ("_compute", "_constant", "_count", "_others", "_trees", "conditions_read", "facts_read")

    def __init__(self, compute: Callable[[Reader, Worked | None], Any], others: "ResultsBySlot") -> None:
        self._compute, self._others = compute, others
        self.facts_read: tuple[str, ...] = ()
        self.conditions_read: frozenset[str] = frozenset()
        self._trees: dict[Hashable, Any] = {}
        self._count = 0
        self._constant: Any = None
        """The result with no `start`, if it needs no reads at all. That is true of many slots in any rule set."""

    def result(self, sheet: FormulaSubject, situation: Situation, start: Worked | None) -> Any:
        if self._constant is not None and start is None:
            return self._constant
        found = self._trees.get(self._key(sheet, situation, start))
        while type(found) is _TreeNode:
            read = found.read
            answers = (situation.foe or sheet.stranger).results if read.of == "foe" else sheet.results
            if read not in answers:
                break
            found = found.after.get(answers[read])
        else:
            if found is not None:
                return found
        # The walk above used only cached answers. From here on formulas may run and recurse into this slot.
        chain, link = sheet.chain, (self, situation)
        if not chain.open:
            return chain.guarded(link, self._look_up_or_fold, found, sheet, situation, start)
        key = self, id(situation.facts), id(situation.foe), id(start)
        return chain.once(key, chain.guarded, link, self._look_up_or_fold, found, sheet, situation, start)

    def answers_behind(self, sheet: FormulaSubject, situation: Situation) -> dict[_Read, Any] | None:
        """The reads and answers that lead to the result just returned by `result`. None if it was not cached."""
        answers: dict[_Read, Any] = {}
        found = self._trees.get(self._key(sheet, situation, None))
        while type(found) is _TreeNode:
            answers[found.read] = answer = found.read.answer(sheet, situation)
            found = found.after.get(answer)
        return None if found is None else answers

    def _look_up_or_fold(self, found: Any, sheet: FormulaSubject, situation: Situation, start: Worked | None) -> Any:
        try:
            while type(found) is _TreeNode:
                found = found.after.get(found.read.answer(sheet, situation))
        except _FAILURES:
            found = None
        return self._fold_and_cache(sheet, situation, start) if found is None else found

    def _key(self, sheet: FormulaSubject, situation: Situation, start: Worked | None) -> Hashable:
        key: Hashable = situation.foe is None
        if self.facts_read:
            key = key, *map(situation.facts.get, self.facts_read)
        # The stateless sheet has shorter keys, so it never finds a result that depends on a condition.
        if self.conditions_read and sheet.stateless:
            levels = sheet.condition_levels
            key = key, self.conditions_read.isdisjoint(levels) or tuple(map(levels.get, self.conditions_read))
        return key if start is None else (key, start.key)

    def _fold_and_cache(self, sheet: FormulaSubject, situation: Situation, start: Worked | None) -> Any:
        reader = _RecordingReader(sheet, situation, self._others)
        result = self._compute(reader, start)
        if reader.has_failed:
            # Not cached, so that each sheet hits the problem and reports it for itself.
            return result
        if start is None and reader.has_read_nothing:
            self._constant = result
        facts, conditions = reader.facts_read.union(self.facts_read), self.conditions_read | reader.conditions_read
        reads_more = len(facts) > len(self.facts_read) or len(conditions) > len(self.conditions_read)
        if reads_more or self._count >= _MOST_RESULTS:
            # Reuse the situation's own strings, since a dict finds an identical key much faster than an equal one.
            own = {name: name for name in situation.facts}
            self.facts_read, self.conditions_read = tuple(own.get(name, name) for name in facts), conditions
            self._trees, self._count = {}, 0
        branches, key = self._trees, self._key(sheet, situation, start)
        for read, answer in reader.answers.items():
            # Replace a node that has a different read. Reads change as another slot leaves or re-enters the cache.
            if type(question := branches.get(key)) is not _TreeNode or question.read is not read:
                question = branches[key] = _TreeNode(read)
            branches, key = question.after, answer
        branches[key] = result
        self._count += 1
        return result


class _FoldCaches(dict[str, SlotResults]):
    """The caches for one `Folding` method, by slot. Each is created on first use."""

    def __init__(self, fold: Callable[[Folding], Any], others: "ResultsBySlot") -> None:
        self._fold, self._others = fold, others

    def __missing__(self, slot: str) -> SlotResults:
        results = SlotResults(lambda reader, start: self._fold(Folding(reader, slot, start)), self._others)
        return self.setdefault(slot, results)


class ResultsBySlot:
    """All the slot and formula caches of one build. Slot caches are named after the `Folding` method they cache."""

    def __init__(self) -> None:
        self.worked, self.chosen = _FoldCaches(Folding.worked, self), _FoldCaches(Folding.chosen, self)
        self.stat, self.defined = _FoldCaches(Folding.stat, self), _FoldCaches(Folding.defined, self)
        self.refusal = _FoldCaches(Folding.refusal, self)
        self.looked_up: dict[Hashable, Any] = {}
        """By function and arguments: the answer if it needs no play state, or else the `_Read` to make."""
        self._reads: dict[Hashable, _Read] = {}
        self._formulas: dict[Hashable, SlotResults] = {}

    def of_formula(self, effect: Named, text: str) -> SlotResults:
        if (results := self._formulas.get(key := (effect.do, effect.id, text))) is None:

            def evaluate(reader: Reader, _: object) -> Value:
                return ReaderScope(reader, reader.rules.rule_of(effect), part=effect).evaluate(text)

            results = self._formulas[key] = SlotResults(evaluate, self)
        return results

    def of_survey(self, survey: Callable[..., Hashable], arguments: tuple[Hashable, ...]) -> SlotResults:
        if (results := self._formulas.get(key := (survey, arguments))) is None:
            results = self._formulas[key] = SlotResults(lambda reader, _: survey(reader, *arguments), self)
        return results

    def read(self, of: _Source, function: Callable[..., Hashable], arguments: tuple[Any, ...]) -> _Read:
        # Rules cannot be hashed.
        key = of, function, *[id(each) if isinstance(each, Rule | RuleAdjustment) else each for each in arguments]
        return self._reads.get(key) or self._reads.setdefault(key, _Read(of, function, arguments))
