"""What an attack does when it gets through, as mean points of injury."""

import math
from dataclasses import replace

from gurps_desk.core.dice import Dice, parse_dice
from gurps_desk.core.pausable import Pausable
from gurps_desk.core.working import Worked
from gurps_desk.model.payload import Payload
from gurps_desk.play.base.blow import Blow, damage_facts
from gurps_desk.play.base.damage_dice import DamageDice
from gurps_desk.play.base.odds import chance
from gurps_desk.play.procedures.attacks.attack import hit_situation
from gurps_desk.play.state.attacks.defense_choices import NO_DEFENSE
from gurps_desk.play.state.attacks.payload_exposure import Exposure
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.hit_location import find_location
from gurps_desk.play.views.attack_odds import AttackOdds
from gurps_desk.rules.derived.hit_locations import HitLocation
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.scope import Situation

_LEAST_SKILL = 10
"""Injury is worked out at this skill or better, so that the hits are not all critical ones."""
_CONDITION_WORTH = 0.3
"""The share of the foe's HP that a condition counts as, unless it ends the foe's fight."""


def mean(dice: Dice) -> float:
    return (dice.lowest + dice.highest) / 2


def condition_worth(foe: Sheet, kind: str) -> float:
    if (known := foe.rules.conditions.get(kind)) is None or foe.condition_level(kind):
        return 0.0
    return float(foe.score("hp")) * (1 if known.out else _CONDITION_WORTH)


def exact_harm(strike: Strike, foe: Sheet) -> Pausable[float]:
    odds = AttackOdds(strike, foe, NO_DEFENSE)
    if not odds.can_compute_injury:
        return rough_harm(strike, foe)
    chances = yield from odds.at(max(_LEAST_SKILL, strike.skill().whole))
    return _with_payloads(strike, foe, float(chances.injury / chances.hit) if chances.hit else 0.0)


def rough_harm(strike: Strike, foe: Sheet, place: HitLocation | None = None) -> float:
    """A quick estimate of mean injury, used to pick the attacks that are worth `exact_harm`."""
    if not strike.damage_type:
        return _with_payloads(strike, foe, 0.0)
    dice = strike.damage(strike.situation)
    place = place or strike.hit_location or find_location(foe, "")
    situation = hit_situation(strike, strike.situation, dice)
    blow = Blow(foe, situation, place, strike.damage_type, Worked(), strike.armor_divisor)
    return _with_payloads(strike, foe, _injury(blow, DamageDice.against(blow, dice).left))


def _injury(blow: Blow, dice: Dice) -> float:
    """Estimate mean injury from a high, an average and a low roll, weighted to match the dice's mean and spread."""
    spread = (dice.highest - dice.lowest) / 2 / math.sqrt(max(1, dice.count))
    total = 0.0
    for roll, weight in ((mean(dice) + spread, 0.23), (mean(dice), 0.54), (mean(dice) - spread, 0.23)):
        rolled = Worked.of(max(1, round(roll)), "rolled")
        struck = replace(blow, rolled=rolled)
        if (injury := struck.injury.whole) <= 0:
            break
        total += weight * injury * max(1, roll) / rolled.whole
    return total


def _with_payloads(strike: Strike, foe: Sheet, injury: float) -> float:
    """`injury` plus the attack's payloads. Slow ones are left out, as are follow-ups whose carrier does no injury."""
    payloads = strike.attack.special.payloads if strike.attack else ()
    carried = (
        each for each in payloads if not each.onset and (injury or each.part != "follow_up" or not strike.damage_type)
    )
    return injury + sum(_payload_worth(each, strike, foe) for each in carried)


def _payload_worth(payload: Payload, strike: Strike, foe: Sheet) -> float:
    exposure = Exposure(foe.character.id, strike.situation.against(strike.attacker)).to(payload, foe)
    if foe.flag("immune", exposure.situation):
        return 0.0
    worth = condition_worth(foe, payload.condition)
    if payload.dice and payload.damage_type:
        situation = Situation(damage_facts(foe, payload.damage_type), strike.attacker)
        torso, inside = find_location(foe, ""), payload.part == "follow_up"
        blow = Blow(foe, situation, torso, payload.damage_type, Worked(), payload.armor_divisor, inside)
        worth += _injury(blow, parse_dice(payload.dice))
    if payload.resisted_by in foe.rules.stats:
        worth *= 1 - float(chance(int(foe.score(payload.resisted_by)) + (payload.resist_modifier or 0)))
    return worth
