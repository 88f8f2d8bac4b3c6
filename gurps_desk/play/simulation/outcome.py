"""What is kept of one simulated fight."""

from typing import NamedTuple

from gurps_desk.play.state.conditions import is_dead
from gurps_desk.rules.derived.sheet import Sheet


class Fate(NamedTuple):
    """What the fight did to one combatant, not counting the state in which it started."""

    hurt: bool
    crippled: bool
    knocked_out: bool
    """Out of the fight at its end, but alive and not fled."""
    killed: bool
    fled: bool
    injury_taken: int
    injury_dealt: int
    used_up: tuple[tuple[str, int], ...]
    """Points of FP and other pools, shots and potions, by name."""


class FightOutcome(NamedTuple):
    number: int
    winner: int | None
    """An index into `Scenario.sides`. None is a draw."""
    rounds: int
    """The round in which it ended."""
    turns: int
    fates: tuple[Fate, ...]
    """In the order of `Scenario.members`."""
    rows_used: frozenset[tuple[int, str]]
    """Pairs of a member's index and the id of a spell, trait or item that it attacked with or cast."""
    assumed: frozenset[str]
    problems: frozenset[str]
    """Formulas that failed, and actions that the engine dropped."""


def fate_of(before: Sheet, after: Sheet, *, fled: bool, taken: int, dealt: int, supplies: dict[str, int]) -> Fate:
    old, new = before.state, after.state
    killed = is_dead(after) and not is_dead(before)
    earlier = {wound.id for wound in old.wounds}
    taken = max(taken, new.spent.get("hp", 0) - old.spent.get("hp", 0))
    used = {
        after.rules.name_of(pool): lost - old.spent.get(pool, 0) for pool, lost in new.spent.items() if pool != "hp"
    }
    used |= supplies
    return Fate(
        hurt=taken > 0,
        crippled=any(wound.crippling and wound.id not in earlier for wound in new.wounds),
        knocked_out=after.out and not (before.out or killed or fled),
        killed=killed,
        fled=fled,
        injury_taken=taken,
        injury_dealt=dealt,
        used_up=tuple((name, amount) for name, amount in used.items() if amount > 0),
    )
