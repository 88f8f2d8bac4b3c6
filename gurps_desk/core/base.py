"""The frozen base of every stored model."""

import os
from collections.abc import Callable, Collection
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Self, Union, get_args, get_origin

from pydantic import BaseModel, ConfigDict

from gurps_desk.core.numbers import Exact, is_exact

_set_fields, _set_extra, _set_fields_set, _set_private = (
    vars(BaseModel)[name].__set__
    for name in ("__dict__", "__pydantic_extra__", "__pydantic_fields_set__", "__pydantic_private__")
)


def new_id() -> str:
    return os.urandom(6).hex()


class Frozen(BaseModel):
    """An immutable model, so undo can keep old campaigns and an unchanged part stays the same object."""

    # Unknown fields are kept so that a save never drops what it did not understand.
    model_config = ConfigDict(frozen=True, extra="allow")

    def but(self, **changes: Any) -> Self:
        """A copy with the changed fields validated. Every other field is shared with the original."""
        old, tests, doubtful = self.__dict__, _validity_tests(type(self)), {}
        for name, value in changes.items():
            if name not in old:
                raise AttributeError(f"{type(self).__name__} has no field {name!r}")
            if value is old[name] or type(value) in (test := tests[name]).types:
                continue
            if not test.passes(value):
                doubtful[name], changes[name] = value, old[name]
            elif type(value) is dict:
                changes[name] = value.copy()
        copy = self._with(changes)
        if doubtful:
            # Validation mutates these two attributes, so the copy needs its own.
            _set_extra(copy, dict(self.__pydantic_extra__ or ()))
            _set_fields_set(copy, set(self.__pydantic_fields_set__))
            for name, value in doubtful.items():
                type(self).__pydantic_validator__.validate_assignment(copy, name, value)
        return copy

    def already_has(self, **fields: Any) -> bool:
        """Whether the given fields already have these values."""
        return fields.items() <= self.__dict__.items()

    def _with(self, valid: dict[str, Any]) -> Self:
        """A copy with fields that are known to be valid. Faster than `model_copy`."""
        copy = object.__new__(type(self))
        _set_fields(copy, self.__dict__ | valid)
        _set_extra(copy, self.__pydantic_extra__)
        _set_fields_set(copy, self.__pydantic_fields_set__)
        _set_private(copy, None)
        return copy

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        # Pydantic would otherwise copy a default, such as the empty play state, for each model that it reads.
        return self

    def __eq__(self, other: object) -> bool:
        # Pydantic's `__eq__` compares unequal models twice at each level of nesting.
        if not isinstance(other, Frozen):
            return NotImplemented
        same_kind = type(self) is type(other)
        return same_kind and self.__dict__ == other.__dict__ and self.__pydantic_extra__ == other.__pydantic_extra__


class _ValidityTest(NamedTuple):
    """A fast test for values that validation would leave unchanged. A value that fails it is validated in full."""

    types: Collection[type] = ()
    passes: Callable[[Any], bool] = lambda _: False


@cache
def _validity_tests(kind: type[Frozen]) -> dict[str, _ValidityTest]:
    return {name: _validity_test(kind, name) for name in kind.__pydantic_fields__}


def _validity_test(kind: type[Frozen], name: str) -> _ValidityTest:
    field, validators = kind.__pydantic_fields__[name], kind.__pydantic_decorators__
    origin, arguments = get_origin(field.annotation), get_args(field.annotation)
    if field.metadata or validators.model_validators or validators.field_validators:
        return _ValidityTest()
    if origin is Literal:
        return _ValidityTest(passes=lambda value: type(value) is str and value in arguments)
    if origin is tuple and arguments == (Exact, ...):
        return _ValidityTest(passes=lambda value: type(value) is tuple and all(map(is_exact, value)))
    if origin is tuple and arguments[1:] == (...,):
        items = _plain_types(arguments[0])
        return _ValidityTest(passes=lambda value: type(value) is tuple and items.issuperset(map(type, value)))
    if origin is dict:
        keys, items = map(_plain_types, arguments)
        return _ValidityTest(passes=lambda value: type(value) is dict and _has_only_types(keys, items, value))
    return _ValidityTest(_plain_types(field.annotation))


def _has_only_types(keys: set[type], items: set[type], value: dict[object, object]) -> bool:
    return not value or (keys.issuperset(map(type, value)) and items.issuperset(map(type, value.values())))


def _plain_types(annotation: object) -> set[type]:
    """The types in the annotation whose instances never need validation."""
    options = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)
    classes = (each for each in options if isinstance(each, type))
    return {each for each in classes if each in (str, int, bool, NoneType) or issubclass(each, Frozen)}
