"""A row's prerequisites. An unmet prerequisite is flagged, never enforced."""

from typing import Literal

from gurps_desk.core.base import Frozen
from gurps_desk.model.matching import NumberTest, Wanted


class Prerequisite(Frozen):
    kind: Literal[
        "all", "any", "trait", "skill", "stat", "spell", "colleges", "equipped", "contents_weight", "contents_count"
    ]
    has: bool = True
    name: Wanted = None
    specialty: Wanted = None
    notes: Wanted = None
    college: Wanted = None
    tags: Wanted = None
    stats: tuple[str, ...] = ()
    """The stats whose scores are summed and tested against `amount`."""
    amount: NumberTest | None = None
    """A level, a score, a count of spells or colleges, or pounds."""
    tech_level: NumberTest | None = None
    """It applies only at these tech levels."""
    parts: tuple["Prerequisite", ...] = ()
