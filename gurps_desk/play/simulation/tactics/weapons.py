"""Choosing a weapon, and the next thing to do with it: ready it, close in, aim or attack."""

from operator import itemgetter
from typing import NamedTuple

from gurps_desk.core.pausable import Pausable
from gurps_desk.model.declaration import Declaration
from gurps_desk.model.rows import Item, Spell
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.commands.declarations import closing_in
from gurps_desk.play.simulation.tactics.matchup import Guard, Matchup, Variant, most_shots
from gurps_desk.play.simulation.tactics.plan import Plan
from gurps_desk.play.simulation.tactics.positioning import advance, defend_only, endangers_friends
from gurps_desk.play.simulation.tactics.turn import Turn
from gurps_desk.play.state.ammunition import is_out_of_ammunition
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.turn_order import rounds_for
from gurps_desk.play.state.weapon_state import can_fast_draw, can_wield, turns_to_reload, unready_reason
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.hands import hands_are_known, is_sheathed, usable_attacks

DELAY_DISCOUNT = 0.7
"""The discount for each turn of delay: injury next turn is worth this share of injury now."""
_NEAR_BEST_SHARE = 0.7
_LONGEST_DELAY = 100
SHOOTER_BIAS = 4
POOR_SKILL = 10
"""Below this an attack usually misses."""
_LEAST_SKILL_ON_THE_RUN = 7
"""Below this skill, Move and Attack hits too rarely to give up a parry and a retreat for."""


class Prospect(NamedTuple):
    """A weapon against one foe."""

    attack: Attack
    plain: Variant
    matchup: Matchup
    skill_change: int
    """The modifier to skill for range."""
    weight: float
    """What its worth is multiplied by, for how soon and how often it can be used."""

    @property
    def rough_value(self) -> float:
        return self.weight * self.matchup.rough_worth(self.plain, self.skill_change)

    def value(self) -> Pausable[float]:
        return self.weight * (yield from self.matchup.worth(self.plain, self.skill_change))


def value_over_time(worth: float, delay: float, cycle: int) -> float:
    """The discounted value of doing `worth` after `delay` turns, and again every `cycle` turns (0 for only once)."""
    return float(worth * DELAY_DISCOUNT**delay / (1 - DELAY_DISCOUNT**cycle if cycle else 1))


def prospects(turn: Turn, foe: str) -> Pausable[list[Prospect]]:
    """Each weapon that could be used, the best first. Exact odds decide among those that look close."""
    found = []
    for attack in usable_attacks(turn.sheet):
        uncast = isinstance(attack.owner, Spell) and attack.owner.id not in turn.sheet.state.charged
        if not (uncast or is_spent(turn, attack)):
            prospect = _prospect(turn, foe, attack)
            found.append((prospect.rough_value, prospect))
            yield
    found.sort(key=itemgetter(0), reverse=True)
    mainstay = next((each.attack.owner for _, each in found if not each.attack.weapon.ranged), None)
    found = [pair for pair in found if not (_is_last_throw(pair[1].attack) and pair[1].attack.owner is mainstay)]
    close = [each for value, each in found if value and value >= found[0][0] * _NEAR_BEST_SHARE]
    exact = []
    for each in close:
        exact.append(((yield from each.value()) if len(close) > 1 else 0, each))
    ranked = [each for _, each in (*sorted(exact, key=itemgetter(0), reverse=True), *found[len(close) :])]
    # A spell in the hand is wasted if it is not used.
    return sorted(ranked, key=lambda each: not isinstance(each.attack.owner, Spell))


def _prospect(turn: Turn, foe: str, attack: Attack) -> Prospect:
    yards, ranged, energy = turn.yards_to(foe), attack.weapon.ranged, turn.sheet.state.charged.get(attack.owner.id)
    matchup = turn.matchup(foe, None if energy is None else (attack.owner.id, energy))
    plain = Variant(attack.weapon.id, turn.plain_maneuver)
    farthest = (attack.ranges[1] or yards) if ranged else max(1, attack.reach[1]) + 1
    change = matchup.skill(plain, max(1, min(yards, farthest))) - matchup.skill(plain) if ranged else 0
    delay: float = _turns_to_ready(turn, attack)
    if yards > farthest:
        delay += (yards - farthest) / max(1, float(turn.sheet.move().value))
    bias = SHOOTER_BIAS if ranged and (turn.style.keeps_away or _is_free_to_shoot(turn, attack)) else 1
    weight = value_over_time(bias, min(delay, _LONGEST_DELAY), _turns_per_attack(turn, attack))
    return Prospect(attack, plain, matchup, change, 0 if _adds_no_condition(turn, foe, attack) else weight)


def _adds_no_condition(turn: Turn, foe: str, attack: Attack) -> bool:
    """Whether the attack only inflicts conditions that the foe already has. A `Matchup` knows only the unhurt foe."""
    if attack.damage_type or not (payloads := attack.special.payloads):
        return False
    victim = sheet_in(turn.campaign, foe)
    return all(not each.dice and victim.condition_level(each.condition) for each in payloads)


def _is_free_to_shoot(turn: Turn, attack: Attack) -> bool:
    """Whether the weapon is at hand and no foe can strike back, which makes a shot worth more than its injury."""
    at_hand = not (attack.magazine.thrown or _must_draw(turn, attack))
    return at_hand and not turn.is_engaged


def _is_last_throw(attack: Attack) -> bool:
    return attack.magazine.thrown and isinstance(attack.owner, Item) and attack.owner.quantity <= 1


def is_spent(turn: Turn, attack: Attack) -> bool:
    """Whether the weapon has been thrown, is out of ammunition, or costs FP that cannot be spared."""
    if attack.special.fp_cost and attack.special.fp_cost >= turn.sheet.current("fp"):
        return True
    if turn.sheet.state.shots_fired and any(
        each.owner is attack.owner and _is_last_throw(each) and each.shots_left == 0 and not each.is_grenade
        for each in turn.sheet.attacks
    ):
        return True
    return is_out_of_ammunition(attack)


def _must_draw(turn: Turn, attack: Attack) -> bool:
    return hands_are_known(turn.sheet) and is_sheathed(attack) and not can_fast_draw(attack)


def _turns_to_ready(turn: Turn, attack: Attack) -> int:
    if unready_reason(attack):
        return max(1, rounds_for(turn.campaign, turns_to_reload(attack)))
    return int(_must_draw(turn, attack))


def _turns_per_attack(turn: Turn, attack: Attack) -> int:
    if _is_last_throw(attack) or isinstance(attack.owner, Spell):
        return 0
    if attack.shots_left is None or attack.magazine.capacity > 1:
        return 1
    return 1 + rounds_for(turn.campaign, max(attack.magazine.thrown, attack.magazine.reload_turns))


def use(turn: Turn, foe: str, prospect: Prospect) -> Pausable[Plan | None]:
    """Plan the next step with a weapon: ready it, close in, aim or attack. None if there is nothing to do with it."""
    attack = prospect.attack
    card = prospect.plain.on(turn.card(foe), most_shots(attack))
    if _turns_to_ready(turn, attack):
        readying = can_wield(attack) and turn.first_allowed(card, turn.maneuvers("ready"))
        return Plan(readying, f"Readies {attack.name}") if readying else None
    strike = turn.strike(card)
    if strike.too_far or _out_of_range(strike):
        if (stepped := _stepped_in(turn, strike)) is None:
            return _close_in(turn, card, strike.reach)
        strike = stepped
    if strike.refusal():
        forced = strike.maneuver and strike.maneuver_refusal(strike.maneuver)
        other = turn.first_allowed(card, turn.maneuvers("attack")) if forced else None
        return Plan(other, "The only kind of attack allowed") if other else None
    if turn.style.plain:
        return Plan(strike.declaration, "Its best attack", strike=strike)
    if endangers_friends(turn, strike):
        return None
    return _guard(turn, strike) or _aim(turn, strike, prospect) or (yield from _best_attack(turn, strike, prospect))


def _out_of_range(strike: Strike) -> bool:
    return bool(strike.ranged and strike.attack and 0 < strike.attack.ranges[1] < strike.distance)


def _stepped_in(turn: Turn, strike: Strike) -> Strike | None:
    """The attack after a step toward a foe who has retreated. Only without a map, where close combat is 1 yd."""
    if strike.movement.figure or strike.ranged or strike.distance > 1 + strike.movement.allowance.points.value:
        return None
    stepped = turn.strike(strike.declaration.but(distance=1))
    return None if stepped.refusal() else stepped


def _close_in(turn: Turn, card: Declaration, reach: tuple[int, int] | None) -> Plan | None:
    """A plan to close in. Finding a route is slow, so a failed search is not repeated for weapons of the same reach."""
    if (card.target, reach) in turn.dead_ends:
        return None
    closing = None if turn.style.plain else closing_in(turn.campaign, turn.who, card)
    strike = turn.strike(closing) if closing and closing is not card else None
    if strike and strike.attacks and (not strike.needs_roll or strike.skill().whole >= _LEAST_SKILL_ON_THE_RUN):
        return Plan(strike.declaration, "Closes in and attacks", strike=strike)
    if (plan := advance(turn, card)) is None:
        turn.dead_ends.add((card.target, reach))
    return plan


def _guard(turn: Turn, strike: Strike) -> Plan | None:
    """A plan to defend while a brief condition, such as shock, spoils the attack, if the style calls for it."""
    if not turn.style.guards or strike.ranged or strike.skill().whole >= POOR_SKILL:
        return None
    passing = any(each.turn_ends_left for each in turn.sheet.state.conditions)
    return defend_only(turn, strike.declaration) if passing else None


def _aim(turn: Turn, strike: Strike, prospect: Prospect) -> Plan | None:
    """A plan to aim for one turn, if the shot would usually miss and no foe is near."""
    if not strike.ranged or turn.sheet.state.stance.focus or strike.skill().whole >= POOR_SKILL:
        return None
    if turn.is_engaged or not prospect.attack.situation.facts.get("weapon.accuracy"):
        return None
    aiming = turn.first_allowed(strike.declaration, turn.maneuvers("aim"))
    return Plan(aiming, "Aims, since the shot would probably miss") if aiming else None


def _best_attack(turn: Turn, strike: Strike, prospect: Prospect) -> Pausable[Plan]:
    card, matchup, plain = strike.declaration, prospect.matchup, prospect.plain
    guard = Guard.of(sheet_in(turn.campaign, card.target))
    change = strike.skill().whole - matchup.skill(plain)
    for way in (
        yield from matchup.best_variants(plain, change, matchup.defense_change(plain, guard), turn.style.all_out)
    ):
        if way != plain and not (other := turn.strike(way.on(card))).refusal():
            return Plan(other.declaration, "The most injury, by the odds", strike=other)
    return Plan(card, "Its best attack", strike=strike)
