"""Turns that are spent on position: getting up, closing, backing away and defending."""

from gurps_desk.core.hexes import Hex, distance, facing_toward
from gurps_desk.model.declaration import Declaration
from gurps_desk.play.simulation.tactics.plan import Plan
from gurps_desk.play.simulation.tactics.turn import NEAR, Turn
from gurps_desk.play.state.attacks.strike import Strike, maneuver_facts
from gurps_desk.play.state.battle_map.map_figures import figure_of, figures
from gurps_desk.play.state.postures import UPRIGHT
from gurps_desk.play.state.targets import yards_between
from gurps_desk.play.state.weapon_state import unready_reason
from gurps_desk.rules.derived.hands import in_hand
from gurps_desk.rules.evaluation.scope import Situation

_ALL_OUT_DEFENSE = "all_out_defense"
_BLAST_YARDS = 2
"""An explosion does most of its harm within this distance."""


def _full_move(turn: Turn, card: Declaration) -> Declaration | None:
    """A card for a full move with no attack. If the weapon makes the maneuver illegal, the card goes unarmed."""
    every = (*turn.maneuvers("none"), *(each for each in turn.maneuvers("attack") if each.attack_optional))
    runs = [each for each in every if turn.sheet.flag("movement.closes", Situation(maneuver_facts(each)))]
    if armed := turn.first_allowed(card, runs):
        return armed
    for maneuver in runs:
        strike = turn.strike(bare := card.but(maneuver=maneuver.id, technique="shove"))
        if strike.attacks:
            # It has no target or, without a map, stops too far away to strike.
            route, short = strike.movement.route, strike.movement.distance_before - NEAR
            bare = bare.but(target="", route=route) if route else bare.but(closes=max(0, short))
        if not ((strike := turn.strike(bare)).attacks or strike.refusal()):
            return bare
    return None


def get_up(turn: Turn, card: Declaration) -> Plan | None:
    if turn.sheet.state.posture == UPRIGHT or not turn.sheet.flag("may_stand"):
        return None
    held = in_hand(turn.sheet)
    if held and held.situation.facts["weapon.firearm"] and not (unready_reason(held) or turn.is_engaged):
        return None
    rising = turn.first_allowed(card, turn.maneuvers("posture"))
    return Plan(rising, "Gets up") if rising else None


def advance(turn: Turn, card: Declaration) -> Plan | None:
    """A plan to move toward the card's target. None if the combatant can get no nearer."""
    if (moving := _full_move(turn, card)) is None:
        return None
    strike = turn.strike(moving)
    return Plan(moving, "Closes in", strike=strike) if strike.movement.route or strike.movement.closes > 0 else None


def move_away(turn: Turn, card: Declaration) -> Declaration | None:
    """A card that moves as far from the foes as possible. None if the combatant can get no farther."""
    if (moving := _full_move(turn, card)) is None:
        return None
    movement = turn.strike(moving).movement
    if not (movement.figure and movement.reachable):
        yards = movement.allowance.points.value
        ways = (moving.but(closes=-yards), moving.but(closes=-yards, technique="shove")) if yards > 0 else ()
        return next((each for each in ways if not turn.strike(each).refusal()), None)
    foes = [figure.position.hex for foe in turn.foes if (figure := figure_of(turn.campaign, foe))]

    def room(place: Hex) -> int:
        return min((distance(place, foe) for foe in foes), default=0)

    reachable, start = movement.reachable, movement.figure.position.hex
    free = (place for place in reachable.unopposed if not reachable.costs.is_occupied(place))
    if room(best := max(free, key=room, default=start)) <= room(start):
        return None
    facing = facing_toward(best, min(foes, key=lambda foe: distance(best, foe)))
    way = reachable.way_to(best, facing) or reachable.way_to(best)
    return way and moving.but(route=way.route, target="")


def defend_only(turn: Turn, card: Declaration) -> Plan | None:
    guarded = turn.first_allowed(card, [each for each in turn.maneuvers("none") if each.family == _ALL_OUT_DEFENSE])
    return Plan(guarded, "Defends, having no good attack") if guarded else None


def endangers_friends(turn: Turn, strike: Strike) -> bool:
    """Whether a cone, an area or an explosion may catch its own side."""
    assert strike.attack
    special, target = strike.attack.special, strike.declaration.target
    if not special.affects_area:
        return False
    reach = _BLAST_YARDS if special.delivery == "explosion" else max(1, special.size)
    if not strike.movement.figure:
        return strike.ranged and special.delivery != "cone" and strike.distance < reach
    friends = (each.character for each in figures(turn.campaign) if each.side == strike.movement.figure.side)
    exposed = (each for each in friends if each != turn.who or (strike.ranged and special.delivery != "cone"))
    return any((yards_between(turn.campaign, each, target) or 0) < reach for each in exposed)
