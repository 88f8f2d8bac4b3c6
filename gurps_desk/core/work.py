"""Long calculations that pause often, so that the window can take turns with them."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")

Work = Generator[None, None, T]


def finished(work: Work[T]) -> T:
    """Run it to its end without pausing."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: T = end.value
            return result
