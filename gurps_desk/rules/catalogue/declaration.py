"""How the catalogue declares a slot, a variable or a moment."""

from collections.abc import Callable
from typing import NamedTuple

from gurps_desk.core.formula import Value

WEAPON = ("weapon",)
ATTACK = (*WEAPON, "attack")
DEFENSE = (*ATTACK, "defense")
HIT = (*DEFENSE, "hit")
ANYWHERE = (*HIT, "roll", "loss", "wound", "spell", "fight", "occasion", "check", "activity", "table")


class Slot(NamedTuple):
    """A value that rules can change. `default` also gives its type. A new slot's default must not change behaviour."""

    name: str
    label: str
    default: Value = 0
    situations: tuple[str, ...] = ()
    """The groups of variables in reach."""
    meaning: str = ""

    @property
    def is_number(self) -> bool:
        """Whether the slot holds a number. A flag does not, though `bool` is a subclass of `int`."""
        return type(self.default) is int


class Topic(NamedTuple):
    title: str
    whose: str
    """Whose rules and figures its slots are worked out from."""
    slots: tuple[Slot, ...]


class Variable(NamedTuple):
    """A fact about a situation that formulas can read. `label` is short, for the working behind a number."""

    name: str
    label: str
    default: Value = 0
    meaning: str = ""


class MomentDeclaration(NamedTuple):
    label: str
    situations: tuple[str, ...] = ()


class Lookup(NamedTuple):
    label: str
    read: Callable[..., Value]
    """Takes the sheet, then any arguments."""
    meaning: str = ""
