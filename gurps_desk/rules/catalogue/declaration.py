"""How the catalogue declares a slot or a variable."""

from typing import NamedTuple

from gurps_desk.core.formula import Value


class Slot(NamedTuple):
    """`default` also gives the slot's type. A new slot's default must keep the earlier behaviour."""

    name: str
    label: str
    default: Value = 0
    situations: tuple[str, ...] = ()
    """The groups of variables in reach."""


class Variable(NamedTuple):
    name: str
    label: str
    default: Value = 0
