"""The fourth edition's standard attributes and body, and our ids for GCS's attributes."""

import keyword
import re
from collections.abc import Iterator
from functools import cache

from gurps_desk.model.body import Body
from gurps_desk.model.effect import BodyPlan, Effect, Stat
from gurps_desk.rules.catalogue.slots import SLOTS
from gurps_desk.rules.catalogue.variables import VARIABLES
from gurps_desk.rules.derived.character_facts import FACTS
from gurps_desk.rules.packs import edition
from gurps_desk.storage.gcs.damage_tables import FIGURES

# A stat also opens the slot `<id>.cost`.
_RESERVED_NAMES = frozenset(
    {*(slot.removesuffix(".cost") for slot in SLOTS), *FACTS, *VARIABLES, *FIGURES, *keyword.kwlist, "value"}
)


@cache
def standard_stats() -> dict[str, Stat]:
    return {effect.id: effect for effect in _effects() if isinstance(effect, Stat)}


@cache
def standard_body() -> Body:
    return next(effect.body for effect in _effects() if isinstance(effect, BodyPlan))


def attribute_id(text: str) -> str:
    """Our id for an attribute, kept clear of the names that formulas already use."""
    name = re.sub(r"\W", "_", text.lower())
    return name if name.isidentifier() and name not in _RESERVED_NAMES else f"own_{name}"


def stat_id(text: str) -> str:
    """Our id for what a bonus, default or skill is based on: an attribute, a skill, Dodge or a number. May be empty."""
    return text.lower() if text.lower() in ("", "skill", "dodge") or text.isdecimal() else attribute_id(text)


def _effects() -> Iterator[Effect]:
    return (effect for rule in edition("4e").rules for effect in rule.effects)
