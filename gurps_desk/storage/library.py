"""The starter library that ships with the program."""

from functools import cache

from gurps_desk.core.bundled import RESOURCES
from gurps_desk.model.library import Library
from gurps_desk.model.rows import Trait
from gurps_desk.model.tree import fresh_copy

NATURAL_ATTACKS = "Natural Attacks"


@cache
def _shipped() -> tuple[Library, ...]:
    paths = sorted((RESOURCES / "library").glob("*.json"))
    return tuple(Library.model_validate_json(path.read_bytes()) for path in paths)


def starter_libraries(edition: str) -> tuple[Library, ...]:
    """The rows are shared, so put a `fresh_copy` on a sheet."""
    return tuple(library for library in _shipped() if not library.editions or edition in library.editions)


def natural_attacks(edition: str = "4e") -> Trait:
    """Punch, Kick and Bite, for a new character."""
    traits = (trait for library in starter_libraries(edition) for trait in library.traits)
    return fresh_copy(next(trait for trait in traits if trait.name == NATURAL_ATTACKS))
