"""Caching by identity, which is exact for frozen models and far cheaper than hashing them."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from operator import is_
from typing import Any, Generic, TypeVar, TypeVarTuple

Args = TypeVarTuple("Args")
Result = TypeVar("Result")

MOST_OWNERS = 1024


def cache_by_identity(size: int) -> Callable[[Callable[[*Args], Result]], Callable[[*Args], Result]]:
    """Cache the results of the latest `size` calls, keyed on the identity of the arguments."""

    def decorate(function: Callable[[*Args], Result]) -> Callable[[*Args], Result]:
        # Holding the arguments keeps their ids from being reused.
        known: OrderedDict[object, tuple[tuple[*Args], Result]] = OrderedDict()
        lock = threading.RLock()

        @wraps(function, updated=())
        def remembered(*args: *Args) -> Result:
            key = id(*args) if len(args) == 1 else tuple(map(id, args))
            try:
                if key in known:
                    known.move_to_end(key)
                    return known[key][1]
            except KeyError:
                pass  # Another thread has just dropped it.
            # Only a miss takes the lock, so that two threads never get different objects for one call.
            with lock:
                if key not in known:
                    known[key] = (args, function(*args))
                    if len(known) > size:
                        known.popitem(last=False)
                return known[key][1]

        return remembered

    return decorate


def cache_by_owner(function: Callable[[*Args], Result]) -> Callable[[str, *Args], Result]:
    """Cache one result per owner id, keyed as in `cache_by_identity`. Call it as `function(owner_id, *arguments)`.

    For results that soon go stale, which one large cache would keep long enough to slow the garbage collector.
    """
    latest: dict[str, tuple[tuple[*Args], Result]] = {}

    def remembered(owner_id: str, *args: *Args) -> Result:
        call = latest.get(owner_id)
        if call is None or not all(map(is_, args, call[0])):
            if len(latest) > MOST_OWNERS:
                latest.clear()
            call = latest[owner_id] = args, function(*args)
        return call[1]

    return remembered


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
