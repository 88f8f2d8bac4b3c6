"""What an attack is likely to achieve, worked out exactly."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from gurps_desk.core.working import Worked
from gurps_desk.play.attack import attack_facts, hits_left
from gurps_desk.play.defense import Defending, Defense, defense_facts
from gurps_desk.play.injury import Blow
from gurps_desk.play.odds import chance, distribution, places_hit, results
from gurps_desk.play.strike import Strike
from gurps_desk.play.success import Result
from gurps_desk.rules.armor import Place
from gurps_desk.rules.scope import Situation
from gurps_desk.rules.sheet import Sheet

_MOST_OUTCOMES = 200


class Forecast(NamedTuple):
    hit: Fraction
    past_defense: Fraction | None = None
    """To hit and get past the likeliest defense, with no retreat. None with no target."""
    injury: Fraction | None = None
    """The average over all tries, misses included and the critical tables aside. None if it cannot be told."""


def forecasts(strike: Strike) -> Iterator[Forecast]:
    """What is known so far, after each short stretch of work. The last is all that can be told."""
    target, foe = strike.skill().whole, strike.foe
    yield (known := Forecast(chance(target)))
    if foe is None or strike.contested:
        return
    hit = past = injury = Fraction()
    landed: dict[Place, Fraction] = defaultdict(Fraction)
    usual = Defending(foe, strike.situation, strike.attacker).likely
    for result, share in results(target):
        situation = strike.situation.given(attack_facts(result))
        if not (result.success or strike.attacker.flag("attack.near_miss", situation)):
            continue
        through = _hits_through(strike, foe, situation, result, usual)
        hit += share
        past += share * sum(odds for hits, odds in through.items() if hits)
        yield known
        for place, odds in places_hit(strike, foe, situation, result).items():
            landed[place] += share * odds * sum(hits * each for hits, each in through.items())
    yield (known := Forecast(hit, past))
    dice = strike.damage(strike.situation)
    if not strike.damage_type or dice.count * dice.sides > _MOST_OUTCOMES:
        return
    situation = strike.situation.given({"hit.dice": dice.count}).against(strike.attacker)
    for place, blows in landed.items():
        for total, share in distribution(dice).items():
            blow = Blow(foe, situation, place, strike.damage_type, Worked.of(total, "rolled"), strike.armor_divisor)
            injury += blows * share * blow.injury.value
            yield known
    yield Forecast(hit, past, injury)


def _hits_through(
    strike: Strike, foe: Sheet, situation: Situation, result: Result, usual: Defense | None
) -> dict[int, Fraction]:
    """The chance of each number of hits being left after the defense."""
    hits, defending = strike.attacker.work("attack.hits", situation).whole, Defending(foe, situation, strike.attacker)
    if result.critical or not (defense := usual if usual and not defending.refusal(usual) else defending.likely):
        return {hits: Fraction(1)}
    target = defending.target(defense).whole
    if hits == 1:
        return {0: chance(target), 1: 1 - chance(target)}
    through: dict[int, Fraction] = defaultdict(Fraction)
    for outcome, share in results(target):
        through[hits_left(foe, situation, hits, defense_facts(defense, outcome))] += share
    return through
