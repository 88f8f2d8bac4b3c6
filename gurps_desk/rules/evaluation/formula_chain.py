"""Guarding against formulas that read each other in a circle, too deeply, or over and over."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from gurps_desk.core.formula import FormulaError

T = TypeVar("T")

LONGEST_CHAIN = 25


class FormulaChain:
    """The stack of slots and figures that one sheet is evaluating, and a cache that lasts until the stack empties."""

    __slots__ = ("_results", "open")

    def __init__(self) -> None:
        self.open: list[object] = []
        self._results: dict[Hashable, tuple[Any, object]] = {}

    def guarded(self, key: object, compute: Callable[..., T], *arguments: object) -> T:
        """Call `compute` with `key` on the stack. Raise `FormulaError` on a cycle, or if the stack is too deep."""
        if key in self.open:
            raise FormulaError("It depends on itself.")
        if len(self.open) > LONGEST_CHAIN:
            raise FormulaError(f"It is part of a chain of more than {LONGEST_CHAIN} figures that read each other.")
        self.open.append(key)
        try:
            return compute(*arguments)
        finally:
            self.open.pop()
            if self._results and not self.open:
                self._results = {}

    def once(self, key: Hashable, compute: Callable[..., T], *arguments: object) -> T:
        """Call `compute` at most once for each `key` until the stack empties.

        Otherwise formulas that each read the next twice would take exponential time.
        """
        if not self.open:
            return compute(*arguments)
        if key not in self._results:
            # The key may contain the arguments' ids, so keep the arguments alive to stop the ids being reused.
            self._results[key] = compute(*arguments), arguments
        result: T = self._results[key][0]
        return result
