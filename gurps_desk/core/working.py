"""Numbers that carry their working (the steps that produced them), and the formatting of that working."""

import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from gurps_desk.core.memo import cached_property
from gurps_desk.core.numbers import Number, number_text, signed, simplify

Step = Literal["start", "add", "multiply", "become", "lost"]

FAILED = "its formula failed, and is left out"


class Secret(str):
    """Text that the players must not read. A secret label stays secret when it is reused in another term."""

    __slots__ = ()


class Term(NamedTuple):
    """One step of a calculation. A `lost` term was considered and did not count."""

    step: Step
    amount: Number
    label: str
    source: str = ""
    """The rule behind the step."""
    note: str = ""
    """The figures that went into the amount, or why it did not count."""

    @property
    def figure(self) -> str:
        if self.step == "start":
            return number_text(self.amount)
        if self.step == "multiply":
            # An eighteenth is no use to anyone as 0.0556.
            divides = self.amount.numerator == 1 and self.amount.denominator > 3 and 1000 % self.amount.denominator
            return f"÷{self.amount.denominator}" if divides else f"×{number_text(self.amount)}"
        if self.step == "become":
            return f"→ {number_text(self.amount)}"
        return signed(self.amount) if self.step == "add" else f"({number_text(self.amount)})"

    @property
    def reason(self) -> str:
        note = f": {self.note}" if self.note else ""
        return f"{self.label}{note}" + (f" [{self.source}]" if self.source and self.source != self.label else "")


@dataclass(frozen=True)
class Worked:
    """A value and the steps (`terms`) that produced it. A step that changes nothing leaves no term."""

    value: Number = 0
    terms: tuple[Term, ...] = ()

    @staticmethod
    def of(amount: Number, label: str, source: str = "", note: str = "") -> "Worked":
        return Worked(simplify(amount), (Term("start", amount, label, source, note),))

    @staticmethod
    def total(amounts: Iterable[tuple[Number, str]]) -> "Worked":
        """The sum of (amount, label) pairs."""
        terms = tuple(Term("add", amount, label) for amount, label in amounts if amount)
        return Worked(simplify(sum(term.amount for term in terms)), terms)

    @property
    def whole(self) -> int:
        return math.floor(self.value)

    @cached_property
    def key(self) -> Hashable:
        """A cache key. Unlike `==`, it distinguishes a `Secret` label from a plain one with the same text."""
        # A frozenset keeps its hash, where a tuple would hash every term again.
        return frozenset([(self.value, self.terms, *[type(term.label) for term in self.terms])])

    def noting(self, label: str, note: str = "") -> "Worked":
        """Append a term of 0, to show a factor that a reader would otherwise think was forgotten."""
        return self._then(self.value, Term("add", 0, label, "", note))

    def plus(self, amount: Number, label: str, source: str = "", note: str = "") -> "Worked":
        return self._then(self.value + amount, Term("add", amount, label, source, note)) if amount else self

    def times(self, factor: Number, label: str, source: str = "", note: str = "") -> "Worked":
        product = self.value * factor
        return self._then(product, Term("multiply", factor, label, source, note)) if product != self.value else self

    def becomes(self, value: Number, label: str, source: str = "", note: str = "") -> "Worked":
        return self._then(value, Term("become", value, label, source, note)) if value != self.value else self

    def floored(self) -> "Worked":
        return self if isinstance(self.value, int) else self.becomes(self.whole, "rounded down")

    def at_least(self, limit: Number, label: str = "") -> "Worked":
        return self.becomes(limit, label or f"at least {number_text(limit)}") if self.value < limit else self

    def at_most(self, limit: Number, label: str = "") -> "Worked":
        return self.becomes(limit, label or f"at most {number_text(limit)}") if self.value > limit else self

    def with_uncounted(self, amount: Number, label: str, source: str = "", note: str = "not counted") -> "Worked":
        return self._then(self.value, Term("lost", amount, label, source, note))

    def plus_all(self, other: "Worked") -> "Worked":
        """Add `other`, keeping its terms apart where it is a plain sum."""
        if not (other.terms or other.value):
            return self
        if any(term.step in ("multiply", "become") for term in other.terms):
            return self.plus(other.value, other.terms[0].label, other.terms[0].source, other.inline())
        terms = tuple(t._replace(step="add") if t.step == "start" else t for t in other.terms if t.amount)
        return Worked(simplify(self.value + other.value), self.terms + terms)

    def summary(self, label: str) -> "Worked":
        """The same value as the single first term of a further calculation."""
        if (known := self._summaries.get(key := (label, type(label)))) is None:
            note = self._inline if len(self.terms) > 1 else ""
            known = self._summaries[key] = Worked.of(self.value, label, note=note)
        return known

    @cached_property
    def _summaries(self) -> dict[Hashable, "Worked"]:
        """The cache of `summary`, which is called on a skill or defense at every roll against it."""
        return {}

    def inline(self) -> str:
        """`14 Spear, -3 vitals, Move and Attack → 9`, for prompts and the log. A `Secret` if any label in it is."""
        return self._inline

    @cached_property
    def _inline(self) -> str:
        words = ", ".join(
            f"{term.label} {term.figure}" if term.step == "become" else f"{term.figure} {term.label}"
            for term in self.terms
            if term.step != "lost"
        ) + "".join(f" ({term.label}: {FAILED})" for term in self.terms if term.note == FAILED)
        secret = any(isinstance(term.label, Secret) for term in self.terms if term.step != "lost")
        return Secret(words) if secret else words

    def rows(self) -> list[tuple[str, str]]:
        """(figure, reason) for every term, for tooltips and the Why view."""
        return [(term.figure, term.reason) for term in self.terms]

    def __str__(self) -> str:
        return number_text(self.value)

    def _then(self, value: Number, term: Term) -> "Worked":
        return Worked(simplify(value), (*self.terms, term))


class WorkedWeight(Worked):
    """A weight's working, for display. Its figures end in `lb`, so that they can be converted to metric."""

    @staticmethod
    def from_worked(worked: Worked) -> "WorkedWeight":
        return WorkedWeight(worked.value, worked.terms)

    def rows(self) -> list[tuple[str, str]]:
        return [
            (term.figure + ("" if term.step in ("multiply", "lost") else " lb"), term.reason) for term in self.terms
        ]

    def __str__(self) -> str:
        return f"{number_text(self.value)} lb"
