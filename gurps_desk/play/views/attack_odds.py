"""The exact odds of an attack, for the attack card and for a rule on trial."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from gurps_desk.core.dice import parse_dice
from gurps_desk.core.formula import Value
from gurps_desk.core.pausable import Pausable
from gurps_desk.core.working import Worked
from gurps_desk.play.base.blow import Blow, location_facts
from gurps_desk.play.base.damage_dice import DamageDice
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.odds import distribution, outcomes, success_roll_results
from gurps_desk.play.base.success import Result
from gurps_desk.play.procedures.attacks.active_defense import checks_before_defense
from gurps_desk.play.procedures.attacks.attack import (
    attack_facts,
    hit_situation,
    hits_left,
    hits_scored,
    lands,
    play_checks_before_attack,
)
from gurps_desk.play.state.attacks.defense_choices import NO_DEFENSE, Defender, Defense, defense_facts
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.hit_location import location_for_roll, location_hit, location_of_near_miss
from gurps_desk.play.views.roll_equivalence import RollEquivalence
from gurps_desk.rules.derived.hit_locations import HitLocation
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.scope import Situation

_MOST_OUTCOMES = 200

_Outcomes = list[tuple[dict[str, Value], Fraction]]
"""The facts of each way that the defenses can go, with its chance."""


class Chances(NamedTuple):
    hit: Fraction = Fraction()
    past_defense: Fraction = Fraction()
    injury: Fraction = Fraction()
    """The mean over all tries, misses included. Critical tables are left aside."""


class _Try(NamedTuple):
    """A defense that the target would roll."""

    defense: Defense
    target: int
    options: tuple[str, ...]
    allowed: Fraction
    """The chance of passing any check that it depends on."""


class AttackOdds:
    """One attack's odds. `defense` is the foe's defense key (empty for the likeliest), taken with `options`."""

    def __init__(self, strike: Strike, foe: Sheet, defense: str = "", options: Collection[str] = ()) -> None:
        self.strike, self.foe, self._wanted, self._options = strike, foe, defense, options
        facing = strike.situation.against(strike.attacker)
        self._for_defense = RollEquivalence(self.foe, facing, "defense.", "roll.")
        self._for_blow = RollEquivalence(self.foe, facing, "damage.", "attack.location")
        self._for_avoiding = RollEquivalence(self.foe, facing, "defense.hits_avoided")
        self._hits_left: dict[Hashable, int] = {}
        self._for_dice = RollEquivalence(strike.attacker, strike.situation, "damage.adds", "damage.dice")
        self._defenses: dict[Hashable, _Outcomes] = {}
        self._injuries: dict[Hashable, Fraction] = {}

    @property
    def can_compute_injury(self) -> bool:
        dice = self.strike.dice
        return bool(self.strike.damage_type) and dice.count * dice.sides <= _MOST_OUTCOMES

    def at(self, skill: int) -> Pausable[Chances]:
        """The chances when rolling against `skill`, which checks made before the roll may still change."""
        totals = Chances()
        for checked, change, share in self._checks:
            chances = yield from self._after_checks(checked, skill + change)
            totals = Chances(*(total + share * each for total, each in zip(totals, chances, strict=True)))
        return totals

    @cached_property
    def _checks(self) -> list[tuple[dict[str, Value], int, Fraction]]:
        """Each way that the checks before the roll can go: their facts, the change to skill, and the chance."""
        strike = self.strike
        ways: dict[frozenset[tuple[str, Value]], Fraction] = defaultdict(Fraction)
        for facts, share in outcomes(lambda: play_checks_before_attack(Draft(strike.campaign), strike)):
            if facts is not None:
                ways[frozenset(facts.items())] += share
        plain = strike.skill().whole
        return [(dict(way), strike.skill(dict(way)).whole - plain, share) for way, share in ways.items()]

    def _after_checks(self, checked: dict[str, Value], skill: int) -> Pausable[Chances]:
        strike = self.strike
        hit = past = injury = Fraction()
        for result, share in success_roll_results(skill) if strike.needs_roll else [(Result(True, 0), Fraction(1))]:
            rolls = checked | attack_facts(result)
            situation = self.strike.situation.given(rolls)
            if not lands(strike, result, situation):
                continue
            hit += share
            hits = hits_scored(strike, situation)
            through, harm = Fraction(), Fraction()
            for outcome, odds in self._defense_rolls(result, rolls):
                both = rolls | outcome
                kind = hits, outcome.get("success"), self._for_avoiding.kind(both), outcome.get("defense")
                if kind not in self._hits_left:
                    self._hits_left[kind] = hits_left(self.foe, situation, hits, outcome)
                if left := self._hits_left[kind]:
                    through += odds
                    harm += odds * left * (yield from self._injury(result, both))
            past, injury = past + share * through, injury + share * harm
            yield
        return Chances(hit, past, injury)

    def defending(self, rolls: dict[str, Value]) -> tuple[Defender, tuple[str, ...]]:
        """The target facing a hit, and the options that it takes."""
        place = location_facts(self.strike.hit_location, self.strike.damage_type) if self.strike.hit_location else {}
        defender = Defender(self.foe, self.strike.situation.given({**rolls, **place}), self.strike.attacker)
        return defender, tuple(each.id for each in defender.options if each.id in self._options)

    def _defense_rolls(self, result: Result, rolls: dict[str, Value]) -> _Outcomes:
        if (result.success and result.critical) or self.strike.unavoidable:
            return [({}, Fraction(1))]
        kind = self._for_defense.kind(rolls), _checks_in(rolls)
        if kind not in self._defenses:
            self._defenses[kind] = self._outcomes(self._tries(rolls))
        return self._defenses[kind]

    def _outcomes(self, tries: Iterable[_Try]) -> _Outcomes:
        found: _Outcomes = [({}, Fraction(1))]
        for made, target, options, allowed in tries:
            taken = {f"option.{name}": 1 for name in options}
            open_ = sum(odds for outcome, odds in found if not outcome.get("success"))
            found = [(each, odds if each.get("success") else odds * (1 - allowed)) for each, odds in found]
            found += [
                ({**defense_facts(made, each), **taken}, open_ * allowed * odds)
                for each, odds in success_roll_results(target)
            ]
        return [each for each in found if each[1]]

    def _tries(self, rolls: dict[str, Value]) -> Iterator[_Try]:
        if self._wanted == NO_DEFENSE:
            return
        defender, options = self.defending(rolls)
        defense = defender.defenses.get(self._wanted) or defender.likely
        for _ in range(defender.tries):
            if defense is None or defender.refusal(defense):
                return
            yield _Try(defense, defender.target(defense, options).whole, options, self._allowed(defender, defense))
            defender = replace(defender, tried=(*defender.tried, defense.kind))
            defense = defender.likely

    def _allowed(self, defender: Defender, defense: Defense) -> Fraction:
        campaign = self.strike.campaign
        if not campaign.find(self.foe.character.id):
            return Fraction(1)
        ways = outcomes(lambda: checks_before_defense(Draft(campaign), defender, defense))
        return sum((share for allowed, share in ways if allowed), Fraction())

    def _injury(self, result: Result, rolls: dict[str, Value]) -> Pausable[Fraction]:
        if not self.can_compute_injury:
            return Fraction()
        kind = (
            result.success,
            rolls.get("defense"),
            self._for_blow.kind(rolls),
            self._for_dice.kind(rolls),
            _checks_in(rolls),
        )
        if kind not in self._injuries:
            strike, situation = self.strike, self.strike.situation.given(rolls)
            dice, mean = strike.damage(situation), Fraction()
            landed = hit_situation(strike, situation, dice)
            for place, odds in _places_hit(strike, self.foe, situation, result).items():
                unrolled = Blow(self.foe, landed, place, strike.damage_type, Worked(), strike.armor_divisor)
                dealt = DamageDice.against(unrolled, dice)
                struck, left = landed.given(dealt.facts), dealt.left
                totals = {left.highest: Fraction(1)} if self.foe.flag("damage.maximum", landed) else distribution(left)
                for total, share in totals.items():
                    blow = replace(unrolled, situation=struck, rolled=Worked.of(total, "rolled"))
                    mean += odds * share * max(0, blow.injury.value)
                    yield
            self._injuries[kind] = mean
        return self._injuries[kind]


def has_exact_odds(strike: Strike) -> bool:
    """Whether `AttackOdds` is right beyond the roll to hit.

    It is not for a contest, or for an area, which can hurt after a miss or a dodge.
    """
    return not (strike.contested or (strike.attack and strike.attack.special.affects_area))


def dice_at_target(strike: Strike) -> DamageDice | None:
    """The dice that would be rolled where the blow is aimed. None if it is aimed nowhere."""
    if not (strike.foe and strike.hit_location):
        return None
    dice = strike.damage(strike.situation)
    landed = hit_situation(strike, strike.situation, dice)
    blow = Blow(strike.foe, landed, strike.hit_location, strike.damage_type, Worked(), strike.armor_divisor)
    return DamageDice.against(blow, dice)


def _checks_in(facts: dict[str, Value]) -> frozenset[str]:
    return frozenset(name for name in facts if name.startswith(("passed.", "failed.")))


def _places_hit(strike: Strike, foe: Sheet, situation: Situation, result: Result) -> dict[HitLocation, Fraction]:
    if strike.hit_location:
        finding = location_hit if result.success else location_of_near_miss
        return {finding(foe, situation, strike.hit_location): Fraction(1)}
    places: dict[HitLocation, Fraction] = defaultdict(Fraction)
    for roll, share in distribution(parse_dice((foe.build.body or foe.rules.body).roll)).items():
        places[location_for_roll(foe, situation, roll)] += share
    return places
