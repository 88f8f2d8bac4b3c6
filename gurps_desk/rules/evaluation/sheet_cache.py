"""Caching values computed on a sheet, and sharing them between the sheets of one build.

Every change of play state makes a new sheet, but most values depend only on the build. So each sheet has a shared
`stateless` twin, with the same build and rules but no character. A `@remembered` value is computed on the twin first.
If that succeeds, it is cached on the twin for all the sheets of the build. If it reads play state, the twin raises
`NeedsPlayState`, and each sheet computes and caches the value for itself. So nothing shared can depend on play state.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Generic, Protocol, TypeVar, TypeVarTuple

_UNKNOWN: Any = object()
_UNSHARED: Any = object()
"""Sentinel that a stateless sheet caches in place of a value that needs play state."""


class NeedsPlayState(Exception):
    """A stateless sheet was asked for something that only a character's own sheet has."""


class Remembering(Protocol):
    """An object that `remembered` can cache on: a sheet, or a part of one such as an attack."""

    @property
    def results(self) -> dict[Hashable, Any]: ...
    @property
    def stateless(self) -> "Remembering | None":
        """This object's twin on the stateless sheet. None if this object is the twin."""


T = TypeVar("T")
Holder = TypeVar("Holder", bound=Remembering)
Args = TypeVarTuple("Args")


def remembered(compute: Callable[[Holder, *Args], T]) -> Callable[[Holder, *Args], T]:
    """Cache a method or a function of a sheet, on the stateless twin if possible. Other arguments must be hashable."""

    @wraps(compute)
    def recall(holder: Holder, *args: *Args) -> Any:
        key = (compute, args) if args else compute
        if (result := holder.results.get(key, _UNSHARED)) is not _UNSHARED:
            return result
        twin: Any = holder.stateless or holder
        if (result := twin.results.get(key, _UNKNOWN)) is _UNKNOWN:
            try:
                result = twin.results[key] = compute(twin, *args)
            except NeedsPlayState:
                result = twin.results[key] = _UNSHARED
        if result is not _UNSHARED:
            return result
        if twin is holder:
            raise NeedsPlayState
        result = holder.results[key] = compute(holder, *args)
        return result

    return recall


class remembered_property(Generic[T]):
    """`remembered`, for a property."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._recall, self._key, self.__doc__ = remembered(compute), compute, compute.__doc__

    def __set_name__(self, kind: type, name: str) -> None:
        self._name = name

    def __get__(self, holder: Remembering, kind: type | None = None) -> T:
        # Python looks in the instance first, so this is not called again.
        value = holder.__dict__[self._name] = self._recall(holder)
        if (twin := holder.stateless) and twin.results[self._key] is not _UNSHARED:
            shared_properties(twin)[self._name] = value
        return value


def shared_properties(twin: Remembering) -> dict[str, Any]:
    """The cached properties known to need no play state, by name. A new holder can copy them all at once."""
    properties: dict[str, Any] = twin.results.setdefault(remembered_property, {})
    return properties
