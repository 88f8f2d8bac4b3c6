"""Finding and pricing routes on the map."""

import heapq
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import count, pairwise
from typing import NamedTuple

from gurps_desk.core.hexes import Hex, distance, edges_between, straight_distance
from gurps_desk.core.numbers import Number
from gurps_desk.model.battle_map import Route
from gurps_desk.play.state.battle_map.map_figures import Figure
from gurps_desk.play.state.battle_map.movement_costs import Costs, exact_points

_MOST_SEARCHED = 2500
"""The most hexes that are searched for a path around walls to a distant foe."""
_PAST_A_FOE = 6
"""The longest way round a foe, or a hex of a large ally, that is worth taking, in movement points."""


class Way(NamedTuple):
    """A route with its price."""

    route: Route
    cost: Number
    evades: tuple[str, ...] = ()
    """The foes whose hexes it passes through."""


class _Arrival(NamedTuple):
    spent: float
    facing: int
    path: tuple[Hex, ...]


class Reachable:
    """The hexes in which a maneuver can end. The search runs once, and later queries are lookups."""

    def __init__(self, costs: Costs, first: Route | None = None) -> None:
        """If `first` is given, every route begins with it. It must be a route that the maneuver allows."""
        self.costs, self._start = costs, _Arrival(0.0, costs.figure.position.facing, ())
        if first:
            self._start = min(_arrivals_along(costs, first.path)[-1], key=lambda each: each.facing != first.facing)

    @cached_property
    def unopposed(self) -> dict[Hex, list[_Arrival]]:
        """The hexes that can be reached without evading anyone, each with the ways to arrive there."""
        return _search(self.costs, self._start, lambda place, neighbor: not self.costs.evaded(place, neighbor))

    @cached_property
    def hexes(self) -> dict[Hex, list[_Arrival]]:
        """Every reachable hex, including the start. A foe is evaded only where there is no other way."""
        meets_a_foe = any(map(self.costs.foes_in, self.unopposed))
        return _search(self.costs, self._start, lambda *_: True) | self.unopposed if meets_a_foe else self.unopposed

    def facings(self, place: Hex) -> list[int]:
        """The facings in which the figure may end its move at `place`."""
        arrivals = self._arrivals(place)
        return sorted({facing for each in arrivals for facing in self.costs.final_facings(each.facing, each.spent)})

    def way_to(self, place: Hex, facing: int | None = None) -> Way | None:
        """The cheapest way to `place`. With no facing given, the figure keeps the facing that it arrives with."""
        return _cheapest(self.costs, self._arrivals(place), facing)

    def _arrivals(self, place: Hex) -> list[_Arrival]:
        return self.unopposed.get(place) or self.hexes.get(place, [])


def price_route(costs: Costs, route: Route) -> Way | None:
    """The route with its cost, or None if the maneuver does not allow it."""
    if route.posture and (route.path or costs.allowance.kind != "step" or not costs.points):
        return None
    arrivals = _arrivals_along(costs, route.path)
    way = _cheapest(costs, arrivals[-1], route.facing) if len(arrivals) > len(route.path) else None
    return way and way._replace(route=route)


def as_far_as_allowed(costs: Costs, path: Sequence[Hex], facing_from: Callable[[Hex], int], entering: Figure) -> Way:
    """Follow a path to the last free hex that can be paid for, and face as near to `facing_from(hex)` as allowed.

    The hexes of `entering` count as free.
    """
    start = costs.figure.position.hex
    free = {start, *entering.hexes}
    ends = zip((start, *path), _arrivals_along(costs, path), strict=False)
    place, arrivals = [(end, each) for end, each in ends if end in free or not costs.is_occupied(end)][-1]
    allowed = {facing for each in arrivals for facing in costs.final_facings(each.facing, each.spent)}
    wanted = facing_from(place)
    way = _cheapest(costs, arrivals, min(sorted(allowed), key=lambda each: edges_between(each, wanted)))
    assert way
    return way


def path_toward(costs: Costs, goal: Hex, arrived: Callable[[Hex], bool], most: float | None) -> tuple[Hex, ...]:
    """The shortest way round walls and foes, or else as near as it gets without evading. `most` is in hexes."""
    start, order = costs.figure.position.hex, count()
    before: dict[Hex, Hex] = {}
    best, nearest, waiting = {start: 0.0}, start, [(0.0, 0.0, next(order), start)]
    while waiting and len(best) < _MOST_SEARCHED:
        place = heapq.heappop(waiting)[-1]
        if arrived(place):
            nearest = place
            break
        nearest = place if distance(place, goal) < distance(nearest, goal) else nearest
        for _, neighbor, extra in costs.exits(place) if most is None or distance(start, place) < most else ():
            spent = best[place] + 1 + (0 if costs.allowance.kind == "step" else extra)
            spent += _PAST_A_FOE * bool(costs.evaded(place, neighbor) or costs.has_large_body(neighbor))
            if spent < best.get(neighbor, float("inf")):
                best[neighbor], before[neighbor] = spent, place
                hope = spent + distance(neighbor, goal)
                heapq.heappush(waiting, (hope, straight_distance(neighbor, goal), next(order), neighbor))
    path = []
    while nearest != start:
        path.append(nearest)
        nearest = before[nearest]
    path.reverse()
    return tuple(path[: min((walked for _, walked in foes_evaded(costs, path).values()), default=len(path))])


def foes_evaded(costs: Costs, path: Sequence[Hex]) -> dict[str, tuple[Figure, int]]:
    """Each foe whom the path passes, with the number of hexes walked before that foe must be evaded."""
    found: dict[str, tuple[Figure, int]] = {}
    for walked, (place, neighbor) in enumerate(pairwise((costs.figure.position.hex, *path))):
        for foe in costs.evaded(place, neighbor) if neighbor in place.neighbors else ():
            found.setdefault(foe.character, (foe, walked))
    return found


def _cheapest(costs: Costs, arrivals: list[_Arrival], facing: int | None) -> Way | None:
    for each in arrivals:
        if facing is None or facing in costs.final_facings(each.facing, each.spent):
            route = Route(path=each.path, facing=each.facing if facing is None else facing)
            return Way(route, exact_points(each.spent), tuple(foes_evaded(costs, each.path)))
    return None


def _search(costs: Costs, start: _Arrival, may_enter: Callable[[Hex, Hex], bool]) -> dict[Hex, list[_Arrival]]:
    """Dijkstra's search over hexes and facings. Each hex's arrivals come cheapest first."""
    first = start.path[-1] if start.path else costs.figure.position.hex
    found: dict[Hex, list[_Arrival]] = {}
    best = {(first, start.facing): start.spent}
    waiting = [(start.spent, len(start.path), start.path, first, start.facing)]
    while waiting:
        spent, _, path, place, facing = heapq.heappop(waiting)
        if spent > best[place, facing]:
            continue
        found.setdefault(place, []).append(_Arrival(spent, facing, path))
        for to, turned, total in costs.moves(place, facing, spent):
            if total < best.get((to, turned), float("inf")) and (to == place or may_enter(place, to)):
                best[to, turned], longer = total, path if to == place else (*path, to)
                heapq.heappush(waiting, (total, len(longer), longer, to, turned))
    return found


def _arrivals_along(costs: Costs, path: Sequence[Hex]) -> list[list[_Arrival]]:
    """The arrivals at the start, and at each hex of the path for as far as it can be paid for."""
    place, entered, found = costs.figure.position.hex, {costs.figure.position.facing: 0.0}, []
    for walked, following in enumerate((*path, None)):
        here, onward = {}, dict[int, float]()
        while entered:
            facing = min(entered, key=entered.__getitem__)
            here[facing] = spent = entered.pop(facing)
            for to, turned, total in costs.moves(place, facing, spent, following or place):
                if to != place or turned not in here:
                    known = entered if to == place else onward
                    known[turned] = min(total, known.get(turned, total))
        found.append([_Arrival(spent, facing, tuple(path[:walked])) for facing, spent in here.items()])
        if not (following and onward):
            break
        place, entered = following, onward
    return found
