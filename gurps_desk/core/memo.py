"""Caching by identity, which is exact for frozen models and far cheaper than hashing them."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

Args = TypeVarTuple("Args")
Result = TypeVar("Result")


def by_identity(size: int) -> Callable[[Callable[[*Args], Result]], Callable[[*Args], Result]]:
    """Remember the results of the latest `size` calls, keyed on which objects were passed."""

    def decorate(function: Callable[[*Args], Result]) -> Callable[[*Args], Result]:
        # Holding the arguments keeps their ids from being reused.
        known: OrderedDict[tuple[int, ...], tuple[tuple[*Args], Result]] = OrderedDict()
        lock = threading.RLock()

        @wraps(function, updated=())
        def remembered(*args: *Args) -> Result:
            key = tuple(map(id, args))
            with lock:
                if found := known.get(key):
                    known.move_to_end(key)
                    return found[1]
                result = function(*args)
                known[key] = (args, result)
                if len(known) > size:
                    known.popitem(last=False)
                return result

        return remembered

    return decorate
