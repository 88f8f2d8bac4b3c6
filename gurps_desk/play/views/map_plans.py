"""What choosing a hex would do to the turn on the attack card."""

import math
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from gurps_desk.core.hexes import Hex, Point, distance, facing_toward
from gurps_desk.core.numbers import number_text
from gurps_desk.model.battle_map import BattleMap, Route
from gurps_desk.model.declaration import Declaration
from gurps_desk.play.base import odds
from gurps_desk.play.commands import declarations
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.battle_map.map_approach import attacking_on_the_way
from gurps_desk.play.state.battle_map.map_figures import Figure, others_in
from gurps_desk.play.state.battle_map.map_routes import Reachable, Way, price_route
from gurps_desk.play.state.postures import UPRIGHT
from gurps_desk.play.views.movement_text import movement_text
from gurps_desk.rules.row_titles import with_level

_IN_PLACE_OF_A_STEP = {UPRIGHT: "kneeling", "crouching": "kneeling", "kneeling": UPRIGHT}


class MapPlan(NamedTuple):
    strike: Strike
    route: Route | None
    figure: str
    """A few characters to show at the hex: the cost, or the chance to hit."""
    text: str
    is_attack: bool = False


class TurnPlans:
    """The `MapPlan` for each hex, for the turn of someone on the map. Each plan is cached."""

    def __init__(self, strike: Strike, mover: Figure) -> None:
        self.strike, self.mover = strike, mover
        self._plans: dict[tuple[Hex, bool], MapPlan | None] = {}

    @cached_property
    def reachable(self) -> frozenset[Hex]:
        return _reachable(self.strike) - {self.mover.position.hex}

    @cached_property
    def further(self) -> frozenset[Hex]:
        """The hexes that can be reached only by changing the maneuver to Move."""
        if self.strike.movement.approaches or not self._moving:
            return frozenset()
        return _reachable(self._moving) - _reachable(self.strike)

    @property
    def aims_at_hexes(self) -> bool:
        return bool(self.strike.attacks and self.strike.attack and self.strike.attack.special.affects_area)

    def at(self, place: Hex, *, moving: bool = False) -> MapPlan | None:
        """An attack on whoever is there, or else a move. `moving` asks for the move in any case."""
        if (place, moving) not in self._plans:
            self._plans[place, moving] = (None if moving else self._attack(place)) or self._move(place)
        return self._plans[place, moving]

    def turned(self, by: int) -> Declaration | None:
        """The card with the next final facing that is allowed, clockwise for 1 and the other way for -1."""
        end = self._end
        return next(filter(None, (self._facing(end[1] + by * edges) for edges in range(1, 6))), None)

    def facing(self, place: Hex) -> Declaration | None:
        """The card changed to end the turn facing a hex. None if the maneuver does not allow that."""
        return self._facing(facing_toward(self._end[0], place)) if place != self._end[0] else None

    def staying(self) -> Declaration:
        return self.strike.declaration.but(route=Route(facing=self.mover.position.facing))

    def with_order_swapped(self) -> Declaration | None:
        """The card with its move switched between before and after the attack."""
        route = self.strike.movement.route
        if not route or route.posture:
            return None
        return self.strike.declaration.but(route=route.but(attack_at=0 if route.attack_at is None else None))

    def with_posture_toggled(self) -> Declaration | None:
        """The card with kneeling or rising in place of a step toggled. None if the posture allows neither."""
        card, now = self.strike.declaration, self.strike.campaign.character(self.strike.character).state.posture
        if card.route and card.route.posture:
            return card.but(route=None)
        posture = _IN_PLACE_OF_A_STEP.get(now)
        return card.but(route=Route(facing=self._end[1], posture=posture)) if posture else None

    def hexes_after(self, route: Route) -> tuple[Hex, ...]:
        return self.mover.at(route.end(self.mover.position)).hexes

    @property
    def _end(self) -> tuple[Hex, int]:
        route = self.strike.movement.route
        end = route.end(self.mover.position) if route else self.mover.position
        return end.hex, end.facing

    def _facing(self, facing: int) -> Declaration | None:
        reachable, route = self.strike.movement.reachable, self.strike.movement.route
        if not (reachable and (way := reachable.way_to(self._end[0], facing % 6))):
            return None
        turned = route.but(facing=facing % 6) if route else None
        return self.strike.declaration.but(
            route=turned if turned and price_route(reachable.costs, turned) else way.route
        )

    @cached_property
    def _moving(self) -> Strike | None:
        strike = self.strike
        for maneuver in strike.maneuvers_offered if strike.ordinal == 1 else ():
            other = replace(strike, declaration=strike.declaration.but(maneuver=maneuver.id, route=None))
            only_moves = maneuver.action == "none" or maneuver.attack_optional
            if only_moves and other.movement.approaches and not strike.maneuver_refusal(maneuver):
                return other
        return None

    def _attack(self, place: Hex) -> MapPlan | None:
        campaign, who, card = self.strike.campaign, self.strike.character, self.strike.declaration
        there = sorted(others_in(campaign, place, who), key=lambda each: not each.opposes(self.mover))
        if there and not (there[0].sheet.out and place in self.reachable | self.further):
            card = declarations.card_for_target(campaign, who, card, there[0].character)
        elif self.aims_at_hexes and place not in self.mover.hexes:
            card = card.but(at_hex=place)
        else:
            return None
        strike = Strike(campaign, who, card)
        parts = [_text(strike)]
        figure = ""
        if refusal := strike.refusal():
            parts.append(refusal)
        elif strike.attacks and strike.needs_roll:
            figure = odds.percent(odds.chance(skill := strike.skill().whole))
            parts.append(f"{with_level(strike.title, skill)}, {figure} to {'succeed' if strike.contested else 'hit'}")
        return MapPlan(strike, strike.movement.route, figure, " · ".join(parts), is_attack=True)

    def _move(self, place: Hex) -> MapPlan | None:
        strike = self._moving if place in self.further else self.strike
        if not (strike and (reachable := strike.movement.reachable) and place in reachable.hexes):
            return None
        foe = strike.movement.target
        goal = foe.nearest_to(place) if foe else place
        # Next to the target, or for an attack, facing it is worth any turning that the maneuver allows.
        facing = facing_toward(place, goal) if goal != place and (strike.attacks or distance(place, goal) < 2) else None
        if not (way := reachable.way_to(place, facing) or reachable.way_to(place)):
            return None
        if strike is self.strike and strike.attacks and foe and strike.movement.approaches:
            way = self._way_attacking_in_passing(foe, way)
        moved = Strike(strike.campaign, strike.character, strike.declaration.but(route=way.route))
        if moved.attacks and moved.too_far and moved.movement.approaches and self._moving:
            # No blow can be struck on that way, so it is a plain Move.
            moved = replace(self._moving, declaration=self._moving.declaration.but(route=way.route))
        allowance = strike.movement.allowance
        cost = "" if allowance.kind == "step" else f"{number_text(way.cost)} of {allowance.points}"
        return MapPlan(moved, way.route, cost, _text(moved))

    def _way_attacking_in_passing(self, foe: Figure, way: Way) -> Way:
        """For a run that ends out of reach, a way to the same hex that attacks in passing, if points allow one."""
        costs, reach = self.strike.movement.costs, self.strike.reach
        assert costs
        end = way.route.end(self.mover.position).hex
        route = attacking_on_the_way(costs, foe, reach, way.route)
        if not route and self._onward and (longer := self._onward.way_to(end)):
            route = attacking_on_the_way(costs, foe, reach, longer.route)
        return (route and price_route(costs, route)) or way

    @cached_property
    def _onward(self) -> Reachable | None:
        """Where the mover can get to after going straight for the target."""
        movement = replace(self.strike, declaration=self.strike.declaration.but(route=None)).movement
        if not (movement.costs and movement.way):
            return None
        route = movement.way.route
        return Reachable(movement.costs, route.as_far_as(len(route.path), self.mover.position))


def _text(strike: Strike) -> str:
    name = strike.maneuver.name if strike.maneuver else ""
    return " · ".join(filter(None, (name, movement_text(strike).rstrip("."))))


def _reachable(strike: Strike) -> frozenset[Hex]:
    return frozenset(strike.movement.reachable.hexes if strike.movement.reachable else ())


def door_near(battle_map: BattleMap, point: Point, yards: float) -> int | None:
    """The index of the door whose middle is nearest to `point`. None if no door is within `yards`."""
    middles = (((x1 + x2) / 2, (y1 + y2) / 2) for x1, y1, x2, y2 in (door.segment for door in battle_map.doors))
    away, nearest = min(((math.dist(point, each), n) for n, each in enumerate(middles)), default=(math.inf, None))
    return nearest if away <= yards else None
