"""Dataclasses for the short-lived objects that play makes at every step."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(eq_default=False, frozen_default=True, field_specifiers=(field,))
def record(kind: type[T]) -> type[T]:
    """Make a dataclass that is compared by identity, and is frozen only for the type checker.

    A dataclass that is frozen at run time takes several times as long to construct.
    """
    return dataclass(eq=False)(kind)
