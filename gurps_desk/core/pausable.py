"""Long calculations as generators that pause often, so that the window stays responsive."""

from collections.abc import Generator
from typing import TypeVar, cast

T = TypeVar("T")

Pausable = Generator[None, None, T]


def run_to_end(work: Pausable[T]) -> T:
    """Run `work` to the end without pausing, and return its result."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        return cast(T, end.value)
