"""Caching by identity, which is exact for frozen models and far cheaper than hashing them."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, Generic, TypeVar, TypeVarTuple

Args = TypeVarTuple("Args")
Result = TypeVar("Result")

MOST_OWNERS = 1024


def by_identity(size: int) -> Callable[[Callable[[*Args], Result]], Callable[[*Args], Result]]:
    """Remember the results of the latest `size` calls, keyed on which objects were passed."""

    def decorate(function: Callable[[*Args], Result]) -> Callable[[*Args], Result]:
        # Holding the arguments keeps their ids from being reused.
        known: OrderedDict[object, tuple[tuple[*Args], Result]] = OrderedDict()
        lock = threading.RLock()

        @wraps(function, updated=())
        def remembered(*args: *Args) -> Result:
            key = id(*args) if len(args) == 1 else tuple(map(id, args))
            try:
                known.move_to_end(key)
                return known[key][1]
            except KeyError:
                pass
            # Only a miss takes the lock, so that two threads never get different objects for one call.
            with lock:
                if key not in known:
                    known[key] = (args, function(*args))
                    if len(known) > size:
                        known.popitem(last=False)
                return known[key][1]

        return remembered

    return decorate


def by_owner(
    size: int,
) -> Callable[[Callable[[*Args], Result]], Callable[[str], Callable[[*Args], Result]]]:
    """A `by_identity` of that size for each id, called as `function(owner_id)(*arguments)`.

    It suits what play soon outdates, which one large cache would keep long enough to slow the garbage collector.
    """
    return lambda function: lru_cache(MOST_OWNERS)(lambda _: by_identity(size)(function))


class cached_property(Generic[Result]):
    """As in `functools`, without the lock that slows it before Python 3.12."""

    def __init__(self, compute: Callable[[Any], Result]) -> None:
        self._compute, self._name, self.__doc__ = compute, compute.__name__, compute.__doc__

    def __get__(self, holder: object, kind: type | None = None) -> Result:
        if holder is None:
            return self  # type: ignore[return-value]
        # Python looks in the instance first, so this is not called again.
        value = holder.__dict__[self._name] = self._compute(holder)
        return value
