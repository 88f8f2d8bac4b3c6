"""Exact chances."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from gurps_desk.core.dice import THREE_DICE, Dice, parse_dice
from gurps_desk.core.working import Worked
from gurps_desk.play.attack import attack_facts, hits_left
from gurps_desk.play.defense import Defending, defense_facts
from gurps_desk.play.injury import Blow, place_named, rolled_place, struck
from gurps_desk.play.strike import Strike
from gurps_desk.play.success import Result, judge
from gurps_desk.rules.armor import Place
from gurps_desk.rules.scope import Situation
from gurps_desk.rules.sheet import Sheet

_MOST_OUTCOMES = 200


class Forecast(NamedTuple):
    hit: Fraction
    past_defense: Fraction | None
    """To hit and get past the likeliest defense, with no retreat. None with no target."""
    injury: Fraction | None
    """The average over all tries, misses included and the critical tables aside. None if it cannot be told."""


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


def chance(target: int) -> Fraction:
    return sum((share for result, share in results(target) if result.success), Fraction())


def percent(share: Fraction) -> str:
    return f"{float(share):.1%}"


def forecast(strike: Strike) -> Forecast:
    target, foe = strike.skill().whole, strike.foe
    if foe is None or strike.declaration.technique in ("takedown", "break_free"):
        return Forecast(chance(target), None, None)
    hit = past = Fraction()
    landed: dict[Place, Fraction] = defaultdict(Fraction)
    for result, share in results(target):
        situation = strike.situation.given(attack_facts(result))
        if not (result.success or strike.attacker.flag("attack.near_miss", situation)):
            continue
        through = _hits_through(strike, foe, situation, result)
        hit += share
        past += share * sum(odds for hits, odds in through.items() if hits)
        for place, odds in _places(strike, foe, situation, result).items():
            landed[place] += share * odds * sum(hits * each for hits, each in through.items())
    dice = strike.damage(strike.situation)
    if not strike.damage_type or dice.count * dice.sides > _MOST_OUTCOMES:
        return Forecast(hit, past, None)
    return Forecast(
        hit, past, sum((n * _average_injury(strike, foe, place, dice) for place, n in landed.items()), Fraction())
    )


def _hits_through(strike: Strike, foe: Sheet, situation: Situation, result: Result) -> dict[int, Fraction]:
    """The chance of each number of hits being left after the defense."""
    hits, defending = strike.attacker.work("attack.hits", situation).whole, Defending(foe, situation, strike.attacker)
    if result.critical or (defense := defending.likely) is None:
        return {hits: Fraction(1)}
    through: dict[int, Fraction] = defaultdict(Fraction)
    for outcome, share in results(defending.target(defense).whole):
        single = 0 if outcome.success else 1
        through[single if hits == 1 else hits_left(foe, situation, hits, defense_facts(defense, outcome))] += share
    return through


def _places(strike: Strike, foe: Sheet, situation: Situation, result: Result) -> dict[Place, Fraction]:
    if strike.place:
        return {struck(foe, situation, strike.place) if result.success else place_named(foe, ""): Fraction(1)}
    places: dict[Place, Fraction] = defaultdict(Fraction)
    for roll, share in distribution(parse_dice((foe.build.body or foe.rules.body).roll)).items():
        places[rolled_place(foe, situation, roll)] += share
    return places


def _average_injury(strike: Strike, foe: Sheet, place: Place, dice: Dice) -> Fraction:
    situation = strike.situation.given({"hit.dice": dice.count}).against(strike.attacker)
    blows = (
        (Blow(foe, situation, place, strike.damage_type, Worked.of(total, "rolled"), strike.armor_divisor), share)
        for total, share in distribution(dice).items()
    )
    return sum((blow.injury.value * share for blow, share in blows), Fraction())
