"""What a map's walls, doors and barricades stop."""

import math
from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from functools import lru_cache, partial

from gurps_desk.core.hexes import Hex, Point, line
from gurps_desk.core.memo import cache_by_identity
from gurps_desk.model.battle_map import BattleMap, Door, Segment

_CELL = 2
"""The side, in yards, of the squares by which thin walls are looked up."""
_OFF_CENTRE = (0.00137, 0.00219)
"""A tiny offset for hex centres, so that a hex whose centre is on a wall belongs to one side of it."""


def can_stand(battle_map: BattleMap, place: Hex) -> bool:
    return battle_map.holds(place) and battle_map.terrain_at(place) not in ("wall", "barricade")


def can_step(battle_map: BattleMap, start: Hex, neighbor: Hex) -> bool:
    return neighbor in open_neighbors(battle_map, start)


def open_neighbors(battle_map: BattleMap, place: Hex) -> dict[Hex, int]:
    """Each hex that can be stepped into, with its direction."""
    if (found := (known := _neighbors_found(battle_map)).get(place)) is None:
        around = ((to, direction) for direction, to in enumerate(place.neighbors) if can_stand(battle_map, to))
        found = known[place] = {to: way for to, way in around if not _thin_wall_between(battle_map, place, to)}
    return found


def connected(battle_map: BattleMap, start: Hex, within: Container[Hex] | None = None) -> Iterator[Hex]:
    """The hexes that can be walked to, nearest first, beginning with `start`."""
    found, seen = [start], {start}
    for place in found:
        yield place
        new = [to for to in open_neighbors(battle_map, place) if to not in seen and (within is None or to in within)]
        found += new
        seen.update(new)


@cache_by_identity(4)
def _neighbors_found(battle_map: BattleMap) -> dict[Hex, dict[Hex, int]]:
    return {}


def wall_between(battle_map: BattleMap, start: Hex, end: Hex) -> bool:
    """Whether a wall blocks the line. A line along a hex edge is blocked only by wall hexes on both sides."""
    return _walls_found(battle_map)(start, end)


@cache_by_identity(4)
def _walls_found(battle_map: BattleMap) -> Callable[[Hex, Hex], bool]:
    return lru_cache(maxsize=4096)(partial(_wall_between, battle_map))


def _wall_between(battle_map: BattleMap, start: Hex, end: Hex) -> bool:
    yards = line(start, end)[:-1] if battle_map.terrain else ()
    solid = any(all(battle_map.terrain_at(each) == "wall" for each in yard) for yard in yards)
    return solid or _thin_wall_between(battle_map, start, end)


def _thin_wall_between(battle_map: BattleMap, start: Hex, end: Hex) -> bool:
    if not (battle_map.walls or battle_map.doors):
        return False
    (x1, y1), (x2, y2), (dx, dy) = start.centre, end.centre, _OFF_CENTRE
    way, cells = Segment(x1 + dx, y1 + dy, x2 + dx, y2 + dy), _by_cell(battle_map.walls, battle_map.doors)
    return any(_cross(way, wall) for cell in _cells_under(way) for wall in cells.get(cell, ()))


@cache_by_identity(4)
def _by_cell(walls: tuple[Segment, ...], doors: tuple[Door, ...]) -> dict[tuple[int, int], list[Segment]]:
    cells = defaultdict(list)
    for wall in (*walls, *(door.segment for door in doors if not door.open)):
        for cell in _cells_under(wall):
            cells[cell].append(wall)
    return dict(cells)


def split_segment(segment: Segment, longest: float) -> Iterator[Segment]:
    """The segment cut into equal parts."""
    x, y, dx, dy = segment.x1, segment.y1, segment.x2 - segment.x1, segment.y2 - segment.y1
    count = max(1, math.ceil(math.hypot(dx, dy) / longest))
    for n in range(count):
        yield Segment(x + dx * n / count, y + dy * n / count, x + dx * (n + 1) / count, y + dy * (n + 1) / count)


def _cells_under(segment: Segment) -> set[tuple[int, int]]:
    return {
        (int(x // _CELL), int(y // _CELL))
        for piece in split_segment(segment, _CELL)
        for x in (piece.x1, piece.x2)
        for y in (piece.y1, piece.y2)
    }


def _cross(a: Segment, b: Segment) -> bool:
    return _left_of(a, b[:2]) != _left_of(a, b[2:]) and _left_of(b, a[:2]) != _left_of(b, a[2:])


def _left_of(segment: Segment, point: Point) -> bool:
    x1, y1, x2, y2 = segment
    return (x2 - x1) * (point[1] - y1) < (y2 - y1) * (point[0] - x1)
