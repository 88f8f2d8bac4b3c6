"""The odds of one combatant's attacks on another, worked out once for the two as they are when unhurt.

A cached value must depend on its key alone. Otherwise a fight's result would depend on the fights played before it.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from gurps_desk.core.memo import cache_by_identity
from gurps_desk.core.pausable import Pausable
from gurps_desk.model.build import Build
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.declaration import Declaration, Stance
from gurps_desk.model.rule import Rulebook
from gurps_desk.model.state import Condition, PlayState
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.base.odds import chance, success_roll_results
from gurps_desk.play.simulation.tactics.harm import exact_harm, mean, rough_harm
from gurps_desk.play.state.attacks.defense_choices import Defender
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.hit_location import find_location
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.sheet import Sheet

_NO_DEFENSE = -99
ALL_OUT_ATTACK = "all_out_attack"
_SKILL_IF_NO_ROLL = 18
_SKILL_TO_SPARE = 12
_MOST_SHOTS = 100
_MOST_LEVELS = 4
_CLEARLY_BETTER = 1.05
"""A plainer attack is kept unless another beats it by this factor."""
_BEST_WOUNDING = 4
"""No hit location is expected to turn a point of damage into more injury than this."""


class Variant(NamedTuple):
    """One way of attacking with a weapon."""

    weapon: str
    maneuver: str
    location: str = ""
    options: tuple[tuple[str, int], ...] = ()

    def on(self, card: Declaration, shots: int | None = None) -> Declaration:
        """The card with this variant. An unchanged card is returned as is, so that its cached figures are found."""
        fields = self._asdict() | {"options": dict(self.options), "shots": shots or card.shots}
        return card if card.already_has(**fields) else card.but(**fields)


class Guard(NamedTuple):
    """The part of a foe's state that bears most on its defense."""

    posture: str = PlayState().posture
    maneuver: str = ""
    conditions: frozenset[str] = frozenset()

    @classmethod
    def of(cls, sheet: Sheet) -> "Guard":
        state, kinds = sheet.state, sheet.rules.conditions
        maneuver = sheet.rules.maneuvers.get(state.stance.maneuver)
        held = (each.kind for each in state.conditions if each.kind in kinds and not kinds[each.kind].has_levels)
        return cls(state.posture, maneuver.id if maneuver and maneuver.family else "", frozenset(held))


class _Figures(NamedTuple):
    skill: int
    defense: int
    attacks: int


@lru_cache(maxsize=4096)
def chance_to_land(skill: int, defense: int) -> float:
    """The chance of hitting and getting past the defense. A critical hit allows no defense."""
    stopped = 0 if defense == _NO_DEFENSE else chance(defense)
    hits = (
        share * (1 if roll.critical else 1 - stopped) for roll, share in success_roll_results(skill) if roll.success
    )
    return float(sum(hits)) if skill >= 3 else 0.0


class Matchup:
    """One attacker against one foe. Worth is a turn's mean injury. A `plain` variant is at the torso, no options."""

    def __init__(self, attacker: Character, foe: Character, rulebook: Rulebook) -> None:
        self._campaign = Campaign(id="", name="", characters=(attacker, foe), rulebook=rulebook)
        self._attacker, self._foe = sheet_in(self._campaign, attacker.id), sheet_in(self._campaign, foe.id)
        self._strike, self.skill = cache(self._new_strike), cache(self._skill)
        self._figures, self._defense = cache(self._new_figures), cache(self._new_defense)
        self._rough_harm = cache(self._new_rough_harm)
        self._harm: dict[Variant, float] = {}
        self._best: dict[tuple[Variant, int, int, bool], list[Variant]] = {}

    def rough_worth(self, plain: Variant, skill_change: int) -> float:
        """A quick estimate of `worth`, as if the foe did not defend."""
        return self._rough_harm(plain) * chance_to_land(self.skill(plain) + skill_change, _NO_DEFENSE)

    def worth(self, variant: Variant, skill_change: int = 0, defense_change: int = 0) -> Pausable[float]:
        if (figures := self._figures(variant)) is None:
            return 0.0
        if (bare := variant._replace(options=())) not in self._harm:
            self._harm[bare] = yield from exact_harm(self._strike(bare), self._foe)
        return self._harm[bare] * _mean_hits(figures, skill_change, defense_change)

    def defense_change(self, plain: Variant, guard: Guard) -> int:
        """How much better the foe defends than when it is fresh."""
        now = self._defense(plain, guard)
        return now if now == _NO_DEFENSE else now - self._defense(plain, Guard())

    def best_variants(
        self, plain: Variant, skill_change: int, defense_change: int, all_out: bool
    ) -> Pausable[list[Variant]]:
        """Variants from the best down to `plain`. The hit location is chosen, then the maneuver, then an option."""
        key, changes = (plain, skill_change, defense_change, all_out), (skill_change, defense_change)
        if key in self._best:
            return self._best[key]
        ways = [plain]
        for rivals in ((yield from self._best_location(plain, *changes)), self._maneuvers(plain) * all_out):
            start = ways[0]
            for rival in rivals:
                other = rival._replace(location=rival.location or start.location)
                to_beat = (yield from self.worth(ways[0], *changes)) * _CLEARLY_BETTER
                if (yield from self.worth(other, *changes)) > to_beat:
                    ways.insert(0, other)
        for other in self._options(ways[0], skill_change):
            # An option does not change the harm of a hit, so only the hits are compared.
            best, figures = self._figures(ways[0]), self._figures(other)
            if best and figures and _mean_hits(figures, *changes) > _mean_hits(best, *changes) * _CLEARLY_BETTER:
                ways.insert(0, other)
            yield
        self._best[key] = ways
        return ways

    def _best_location(self, plain: Variant, skill_change: int, defense_change: int) -> Pausable[list[Variant]]:
        """The variant for the best allowed hit location, or an empty list if none looks better than the torso."""
        strike, skill = self._strike(plain), self.skill(plain) + skill_change
        if strike.engulfs or strike.must_roll_location or not strike.damage_type:
            return []
        defense = _modified_defense(self._defense(plain, Guard()), defense_change)
        best, most = [], self._rough_harm(plain) * chance_to_land(skill, defense) * _CLEARLY_BETTER
        places = {each.kind: each for each in reversed(self._foe.hit_locations) if each.location.to_hit}
        for place in sorted(places.values(), key=lambda each: -each.location.to_hit):
            lands, variant = chance_to_land(skill + place.location.to_hit, defense), plain._replace(location=place.name)
            if lands * _BEST_WOUNDING * mean(strike.dice) <= most:
                break
            if (worth := lands * self._rough_harm(variant)) > most and self._figures(variant):
                best, most = [variant], worth
            yield
        return best

    def _maneuvers(self, plain: Variant) -> list[Variant]:
        kinds = (each for each in self._attacker.rules.maneuvers.values() if each.action == "attack")
        return [
            plain._replace(maneuver=each.id) for each in kinds if each.family == ALL_OUT_ATTACK and not each.occasional
        ]

    def _options(self, variant: Variant, skill_change: int) -> Iterator[Variant]:
        """Variants with an option that costs only skill. A free bonus is a circumstance, for the GM to grant."""
        if self.skill(variant) + skill_change < _SKILL_TO_SPARE:
            return
        for name, (option, most) in self._strike(variant).options.items():
            is_free = not (option.then or option.occasional) and option.usual == "0"
            for level in range(1, min(most, _MOST_LEVELS) + 1) if is_free else ():
                other = variant._replace(options=((name, level),))
                if not 3 <= self.skill(other) + skill_change < self.skill(variant) + skill_change:
                    break
                yield other

    def _new_strike(self, variant: Variant, yards: int = 0) -> Strike:
        attack = self._attacker.attack(variant.weapon)
        nearest = 2 if not attack or attack.weapon.ranged else max(attack.reach[0], min(1, attack.reach[1]))
        card = Declaration(target=self._foe.character.id, distance=yards or nearest, shots=most_shots(attack))
        return Strike(self._campaign, self._attacker.character.id, variant.on(card))

    def _skill(self, variant: Variant, yards: int = 0) -> int:
        """The attack's skill at `yards` or, with 0, at the weapon's best distance."""
        strike = self._new_strike(variant, yards) if yards else self._strike(variant)
        return strike.skill().whole if not strike.attack or strike.attack.needs_roll else _SKILL_IF_NO_ROLL

    def _new_rough_harm(self, variant: Variant) -> float:
        strike = self._strike(variant._replace(location=""))
        place = find_location(self._foe, variant.location) if variant.location else None
        return rough_harm(strike, self._foe, place) if strike.attack and not strike.seizes else 0.0

    def _new_figures(self, variant: Variant) -> _Figures | None:
        strike = self._strike(variant)
        if strike.attack is None or strike.seizes or strike.refusal():
            return None
        attacks = max(1, strike.attacker.work("attack.count", strike.situation).whole)
        return _Figures(self.skill(variant), self._defense(variant, Guard()), attacks)

    def _new_defense(self, variant: Variant, guard: Guard) -> int:
        if guard == Guard():
            return _defense(self._strike(variant))
        conditions = tuple(Condition(kind=kind) for kind in sorted(guard.conditions))
        stance = Stance(maneuver=guard.maneuver)
        foe = self._foe.character.with_state(posture=guard.posture, conditions=conditions, stance=stance)
        return _defense(self._strike(variant).now(self._campaign.with_character(foe)))


def most_shots(attack: Attack | None) -> int:
    return max(1, min(_MOST_SHOTS, attack.rate_of_fire[0])) if attack else 1


def _modified_defense(defense: int, change: int) -> int:
    return _NO_DEFENSE if _NO_DEFENSE in (defense, change) else defense + change


def _mean_hits(figures: _Figures, skill_change: int, defense_change: int) -> float:
    return figures.attacks * chance_to_land(
        figures.skill + skill_change, _modified_defense(figures.defense, defense_change)
    )


def _defense(strike: Strike) -> int:
    assert strike.foe
    defender = Defender(strike.foe, strike.situation, strike.attacker)
    return defender.target(defender.likely).whole if defender.likely else _NO_DEFENSE


def matchup_of(attacker: Character, foe: Character, rulebook: Rulebook, charged: tuple[str, int] | None) -> Matchup:
    """The cached matchup, shared by identical foes. `charged` is a spell assumed to be held, with its energy."""
    known = _matchups(attacker.build, foe.build, rulebook)
    key = charged, *((each.copy_of or each.id, bool(each.copy_of), each.role, each.group) for each in (attacker, foe))
    if key not in known:
        state = PlayState(charged=dict([charged] if charged else []), free_draw=True)
        known[key] = Matchup(_fresh(attacker, "attacker", state), _fresh(foe, "foe", PlayState()), rulebook)
    return known[key]


@cache_by_identity(512)
def _matchups(attacker: Build, foe: Build, rulebook: Rulebook) -> dict[object, Matchup]:
    return {}


def _fresh(character: Character, copy_id: str, state: PlayState) -> Character:
    return character.but(id=copy_id if character.copy_of else character.id, status="active", state=state)
