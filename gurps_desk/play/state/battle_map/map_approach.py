"""The route that brings a foe within reach, or as near as the maneuver allows."""

from dataclasses import dataclass
from functools import cached_property

from gurps_desk.core.hexes import Hex, angle_off, area, distance, edges_between, facing_toward
from gurps_desk.model.battle_map import Position, Route
from gurps_desk.play.state.battle_map.map_figures import Figure, nearest_hexes
from gurps_desk.play.state.battle_map.map_routes import Reachable, as_far_as_allowed, path_toward, price_route
from gurps_desk.play.state.battle_map.map_walls import can_stand, wall_between
from gurps_desk.play.state.battle_map.movement_costs import Costs

_LONGEST_REACH, _LONGEST_SHOT = 20, 1000


def turn_toward(costs: Costs, place: Hex) -> Route | None:
    """A route that only turns to face `place`. None if the figure already faces it, or may not turn."""
    start = costs.figure.position
    route = Route(facing=facing_toward(start.hex, place))
    # A long body is not swung round through its neighbors for a foe that it can strike as it stands.
    near_enough = costs.figure.sheet.work("arc.melee").value if len(costs.figure.hexes) > 2 else 30
    return route if abs(angle_off(start.hex, start.facing, place)) > near_enough and price_route(costs, route) else None


def approach(costs: Costs, foe: Figure, reach: tuple[int, int], *, or_nearer: bool) -> Route | None:
    """A short route that ends with the foe in reach and in front. None is for staying put.

    `or_nearer` settles for going toward a foe who cannot be reached.
    """
    goal, start = _Goal(costs, foe, reach[0], min(reach[1], _LONGEST_REACH)), costs.figure.position
    nearest = foe.nearest_to(start.hex)
    if goal.in_reach(start):
        turn = turn_toward(costs, nearest)
        return turn if turn and goal.in_reach(turn.end(start)) else None
    yards, farthest = distance(start.hex, nearest), max(1, costs.points)
    if yards - goal.most > farthest and not or_nearer:
        return turn_toward(costs, nearest)
    # The straightest route nearly always works, and is much faster to find than searching every route.
    path = (
        path_toward(costs, nearest, goal.is_destination, None if or_nearer else farthest) if yards >= goal.least else ()
    )
    straight = as_far_as_allowed(costs, path, goal.facing_from, entering=foe).route
    if goal.is_met(straight.end(start)):
        return straight
    possible = yards < goal.least or (0 < len(path) <= farthest and goal.is_destination(path[-1]))
    if possible and not goal.surrounded and (route := goal.cheapest_of_all()):
        return route
    return straight if or_nearer and straight.path else turn_toward(costs, nearest)


def attacking_on_the_way(costs: Costs, foe: Figure, reach: tuple[int, int] | None, route: Route) -> Route | None:
    """The route, with its attack at the last hex from which the foe is in reach and in front. None if there is none.

    `reach` is None for a ranged attack.
    """
    goal, start = _Goal(costs, foe, *(reach or (0, _LONGEST_SHOT)), ranged=not reach), costs.figure.position
    if goal.is_met(route.end(start)):
        return route
    stops = (
        yards for yards in reversed(range(len(route.path))) if goal.is_met(route.as_far_as(yards, start).end(start))
    )
    return next((route.but(attack_at=yards) for yards in stops), None)


@dataclass(frozen=True, eq=False)
class _Goal:
    """Standing from `least` to `most` yards from a foe, with no wall between."""

    costs: Costs
    foe: Figure
    least: int
    most: int
    ranged: bool = False

    def in_reach(self, position: Position) -> bool:
        return self._spans(*nearest_hexes(self.costs.figure.at(position), self.foe))

    def is_met(self, position: Position) -> bool:
        angle = angle_off(position.hex, position.facing, self.foe.nearest_to(position.hex))
        arc = self.costs.figure.sheet.work("arc.sight" if self.ranged else "arc.melee")
        return abs(angle) <= arc.value and self.in_reach(position)

    def is_destination(self, place: Hex) -> bool:
        """Whether `place` is a free hex in reach of the foe. If the foe is surrounded, it need not be free."""
        return self._spans(place, self.foe.nearest_to(place)) and (self._is_free(place) or self.surrounded)

    def facing_from(self, place: Hex) -> int:
        inside = place in self.foe.hexes
        return facing_toward(self.costs.figure.position.hex if inside else place, self.foe.nearest_to(place))

    @cached_property
    def surrounded(self) -> bool:
        around = (place for filled in self.foe.hexes for place in area(filled, self.most + 1))
        free = (place for place in around if can_stand(self.costs.map, place) and self._is_free(place))
        return not any(self._spans(place, self.foe.nearest_to(place)) for place in free)

    def cheapest_of_all(self) -> Route | None:
        """The cheapest route to the goal. Ties go to facing the foe most squarely, and then to turning least."""
        reachable, now = Reachable(self.costs), self.costs.figure.position.facing
        found = [
            (way.cost, edges_between(facing, self.facing_from(place)), edges_between(facing, now), way.route)
            for place in filter(self.is_destination, reachable.unopposed)
            for facing in reachable.facings(place)
            if self.is_met(Position(hex=place, facing=facing)) and (way := reachable.way_to(place, facing))
        ]
        return min(found, key=lambda each: each[:3])[3] if found else None

    def _spans(self, own: Hex, theirs: Hex) -> bool:
        return self.least <= distance(own, theirs) <= self.most and not wall_between(self.costs.map, own, theirs)

    def _is_free(self, place: Hex) -> bool:
        return place in self.foe.hexes or not self.costs.is_occupied(place)
