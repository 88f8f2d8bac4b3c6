"""Stopping Python's garbage collector from scanning long-lived objects."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def long_lived() -> Iterator[None]:
    """Pause collection while many lasting objects are made, such as a campaign, then exempt them from later scans.

    Reference counting still frees them, except for any in a reference cycle.
    """
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        if collecting:
            gc.enable()


def collect_seldom() -> None:
    """Collect less often, in a simulation process. Reference counting frees nearly everything that a fight makes."""
    gc.set_threshold(50_000, 4, 4)
