"""Exact chances."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache

from gurps_desk.core.dice import THREE_DICE, Dice
from gurps_desk.play.success import Result, judge


@lru_cache(maxsize=256)
def distribution(dice: Dice) -> dict[int, Fraction]:
    import icepool  # Slow to import, and not needed until the first roll.

    die = dice.count @ icepool.d(dice.sides) if dice.count else icepool.Die([0])
    chances: dict[int, Fraction] = defaultdict(Fraction)
    for pips, ways in die.items():
        chances[dice.total(pips)] += Fraction(ways, die.denominator())
    return dict(chances)


def results(target: int) -> list[tuple[Result, Fraction]]:
    return [(judge(target, total), chance) for total, chance in distribution(THREE_DICE).items()]


@lru_cache(maxsize=256)
def chance(target: int) -> Fraction:
    return sum((share for result, share in results(target) if result.success), Fraction())


def percent(share: Fraction) -> str:
    return f"{float(share):.1%}"
