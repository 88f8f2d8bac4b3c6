"""The exact odds of an attack, for the attack card and for a rule on trial."""

from collections import defaultdict
from collections.abc import Collection, Hashable
from fractions import Fraction
from typing import NamedTuple

from gurps_desk.core.dice import parse_dice
from gurps_desk.core.formula import Value
from gurps_desk.core.work import Work
from gurps_desk.core.working import Worked
from gurps_desk.play.alike import Alike
from gurps_desk.play.attack import attack_facts, hits_left, hits_scored, landing, lands
from gurps_desk.play.defense import NO_DEFENSE, Defending, Defense, defense_facts
from gurps_desk.play.injury import Blow, place_facts, place_named, rolled_place, struck
from gurps_desk.play.odds import distribution, results
from gurps_desk.play.strike import Strike
from gurps_desk.play.success import Result
from gurps_desk.rules.armor import Place
from gurps_desk.rules.scope import Situation
from gurps_desk.rules.sheet import Sheet

_MOST_OUTCOMES = 200


class Chances(NamedTuple):
    hit: Fraction = Fraction()
    past_defense: Fraction = Fraction()
    injury: Fraction = Fraction()
    """The mean over all tries, misses included. Critical tables, checks and second defenses are left aside."""


class AttackOdds:
    """`defense` is the key of the target's defense, or empty for the likeliest; `options` are those it takes."""

    def __init__(self, strike: Strike, foe: Sheet, defense: str = "", options: Collection[str] = ()) -> None:
        self.strike, self.foe, self._wanted, self._options = strike, foe, defense, options
        facing = strike.situation.against(strike.attacker)
        self._for_defense = Alike(self.foe, facing, "defense.", "roll.")
        self._for_blow = Alike(self.foe, facing, "damage.", "attack.location")
        self._for_avoiding = Alike(self.foe, facing, "defense.hits_avoided")
        self._hits_left: dict[Hashable, int] = {}
        self._for_dice = Alike(strike.attacker, strike.situation, "damage.adds")
        self._defenses: dict[Hashable, tuple[Defense, int, tuple[str, ...]] | None] = {}
        self._injuries: dict[Hashable, Fraction] = {}

    @property
    def tells_injury(self) -> bool:
        dice = self.strike.dice
        return bool(self.strike.damage_type) and dice.count * dice.sides <= _MOST_OUTCOMES

    def at(self, skill: int) -> Work[Chances]:
        """With this number to roll against."""
        strike = self.strike
        hit = past = injury = Fraction()
        for result, share in results(skill):
            rolls = attack_facts(result)
            situation = self.strike.situation.given(rolls)
            if not lands(strike, result, situation):
                continue
            hit += share
            hits = hits_scored(strike, situation)
            for outcome, odds in self._defense_rolls(result, rolls):
                kind = hits, outcome.get("success"), self._for_avoiding.kind(rolls | outcome), outcome.get("defense")
                if kind not in self._hits_left:
                    self._hits_left[kind] = hits_left(self.foe, situation, hits, outcome)
                if left := self._hits_left[kind]:
                    past += share * odds
                    injury += share * odds * left * (yield from self._injury(result, rolls | outcome))
            yield
        return Chances(hit, past, injury)

    def defending(self, rolls: dict[str, Value]) -> tuple[Defending, tuple[str, ...]]:
        """The target facing a hit, and the options that it takes."""
        place = place_facts(self.strike.place, self.strike.damage_type) if self.strike.place else {}
        defending = Defending(self.foe, self.strike.situation.given(rolls | place), self.strike.attacker)
        return defending, tuple(each.id for each in defending.options if each.id in self._options)

    def _defense_rolls(self, result: Result, rolls: dict[str, Value]) -> list[tuple[dict[str, Value], Fraction]]:
        if (kind := self._for_defense.kind(rolls)) not in self._defenses:
            defending, options = self.defending(rolls)
            wanted = self._wanted
            defense = None if wanted == NO_DEFENSE else defending.defenses.get(wanted) or defending.likely
            self._defenses[kind] = (
                (defense, defending.target(defense, options).whole, options)
                if defense and not defending.refusal(defense)
                else None
            )
        if (result.success and result.critical) or (chosen := self._defenses[kind]) is None:
            return [({}, Fraction(1))]
        made, target, options = chosen
        taken = {f"option.{name}": 1 for name in options}
        return [({**defense_facts(made, outcome), **taken}, odds) for outcome, odds in results(target)]

    def _injury(self, result: Result, rolls: dict[str, Value]) -> Work[Fraction]:
        if not self.tells_injury:
            return Fraction()
        kind = (result.success, rolls.get("defense"), self._for_blow.kind(rolls), self._for_dice.kind(rolls))
        if kind not in self._injuries:
            strike, situation = self.strike, self.strike.situation.given(rolls)
            dice, mean = strike.damage(situation), Fraction()
            landed = landing(strike, situation, dice)
            totals = {dice.highest: Fraction(1)} if self.foe.flag("damage.maximum", landed) else distribution(dice)
            for place, odds in _places_hit(strike, self.foe, situation, result).items():
                for total, share in totals.items():
                    rolled = Worked.of(total, "rolled")
                    blow = Blow(self.foe, landed, place, strike.damage_type, rolled, strike.armor_divisor)
                    mean += odds * share * max(0, blow.injury.value)
                    yield
            self._injuries[kind] = mean
        return self._injuries[kind]


def _places_hit(strike: Strike, foe: Sheet, situation: Situation, result: Result) -> dict[Place, Fraction]:
    if strike.place:
        return {struck(foe, situation, strike.place) if result.success else place_named(foe, ""): Fraction(1)}
    places: dict[Place, Fraction] = defaultdict(Fraction)
    for roll, share in distribution(parse_dice((foe.build.body or foe.rules.body).roll)).items():
        places[rolled_place(foe, situation, roll)] += share
    return places
