"""Exact chances."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache

from gurps_desk.core.dice import THREE_DICE, Dice, parse_dice
from gurps_desk.play.injury import place_named, rolled_place, struck
from gurps_desk.play.strike import Strike
from gurps_desk.play.success import Result, judge
from gurps_desk.rules.armor import Place
from gurps_desk.rules.scope import Situation
from gurps_desk.rules.sheet import Sheet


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


def places_hit(strike: Strike, foe: Sheet, situation: Situation, result: Result) -> dict[Place, Fraction]:
    if strike.place:
        return {struck(foe, situation, strike.place) if result.success else place_named(foe, ""): Fraction(1)}
    places: dict[Place, Fraction] = defaultdict(Fraction)
    for roll, share in distribution(parse_dice((foe.build.body or foe.rules.body).roll)).items():
        places[rolled_place(foe, situation, roll)] += share
    return places
