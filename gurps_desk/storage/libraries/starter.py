"""The starter library that ships with the program."""

from functools import cache

from pydantic import TypeAdapter

from gurps_desk.core.bundled import RESOURCES
from gurps_desk.model.body import Body
from gurps_desk.model.effect import BodyPlan
from gurps_desk.model.library import Library
from gurps_desk.model.rows import Trait
from gurps_desk.model.tree import fresh_copy
from gurps_desk.rules.packs import editions
from gurps_desk.rules.shipped_libraries import shipped_libraries
from gurps_desk.storage.libraries.entry import LIBRARY_FIELDS

NATURAL_ATTACKS = "Natural Attacks"
_CITED_EDITION = "4e"
"""The edition that page references are for, in rows that every edition shares."""


@cache
def starter_libraries(edition: str) -> tuple[Library, ...]:
    """An edition's starter libraries. Their rows are cached and shared, so put a `fresh_copy` on a sheet."""
    fitting = shipped_libraries(edition)
    return tuple(each if each.editions or edition == _CITED_EDITION else _with_pages_marked(each) for each in fitting)


def _with_pages_marked(library: Library) -> Library:
    lists = {
        field: tuple(
            row.but(page=f"{row.page} ({_CITED_EDITION})") if row.page else row for row in getattr(library, field)
        )
        for field in LIBRARY_FIELDS
    }
    return library.but(**lists)


def standard_bodies() -> list[Body]:
    """Each edition's humanoid, and the other shapes of B552."""
    humanoids = [
        effect.body.but(name=f"{effect.body.name} ({edition.name.lower()})")
        for edition in editions().values()
        for rule in edition.rules
        for effect in rule.effects
        if isinstance(effect, BodyPlan)
    ]
    return [*humanoids, *TypeAdapter(list[Body]).validate_json((RESOURCES / "bodies.json").read_bytes())]


def natural_attacks(edition: str = "4e") -> Trait:
    """Punch, Kick and Bite, for a new character."""
    traits = (trait for library in starter_libraries(edition) for trait in library.traits)
    return fresh_copy(next(trait for trait in traits if trait.name == NATURAL_ATTACKS))
