"""The geometry of flat-topped hexes, each a yard from edge to edge, in axial coordinates (B384)."""

import math
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import Field

Point = tuple[float, float]
"""Yards to the right of the centre of hex (0, 0), and yards below it."""

COLUMN_WIDTH = math.sqrt(3) / 2
FACINGS = range(6)
"""The edges of a hex, clockwise from north."""
FACING_NAMES = ("north", "northeast", "southeast", "south", "southwest", "northwest")

_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
_EPSILON = 1e-6
_Coordinate = Annotated[int, Field(ge=-1000, le=1000)]
"""A coordinate, which is bounded in stored models because lines are traced hex by hex."""


class Hex(NamedTuple):
    q: _Coordinate
    r: _Coordinate

    @staticmethod
    def in_grid(column: int, row: int) -> "Hex":
        """The hex at a column and row of a map. Odd columns lie half a yard lower than even ones."""
        return Hex(column, row - column // 2)

    @staticmethod
    def containing(point: Point) -> "Hex":
        q = point[0] / COLUMN_WIDTH
        return _nearest(q, point[1] - q / 2)

    @property
    def column(self) -> int:
        return self.q

    @property
    def row(self) -> int:
        return self.r + self.q // 2

    @property
    def centre(self) -> Point:
        return self.q * COLUMN_WIDTH, self.r + self.q / 2

    @property
    def corners(self) -> list[Point]:
        """The corners, clockwise, so that the edge of facing `n` runs from corner `n` to the next."""
        (x, y), radius = self.centre, 1 / math.sqrt(3)
        angles = (math.radians(60 * facing - 30) for facing in FACINGS)
        return [(x + radius * math.sin(angle), y - radius * math.cos(angle)) for angle in angles]

    @property
    def neighbors(self) -> list["Hex"]:
        """The six adjacent hexes, in the order of the facings."""
        return [Hex(self.q + dq, self.r + dr) for dq, dr in _STEPS]

    def step(self, facing: int, yards: int = 1) -> "Hex":
        dq, dr = _STEPS[facing % 6]
        return Hex(self.q + dq * yards, self.r + dr * yards)


def distance(a: Hex, b: Hex) -> int:
    dq, dr = a.q - b.q, a.r - b.r
    return (abs(dq) + abs(dr) + abs(dq + dr)) // 2


def straight_distance(a: Hex, b: Hex) -> float:
    """The straight-line distance in yards, which separates hexes that the rules count as equally far."""
    dq, dr = a.q - b.q, a.r - b.r
    return math.sqrt(dq * dq + dq * dr + dr * dr)


def edges_between(facing: int, other: int) -> int:
    """The number of hex sides between two facings, the shorter way round."""
    return min((facing - other) % 6, (other - facing) % 6)


@lru_cache(maxsize=4096)
def angle_off(origin: Hex, facing: int, other: Hex) -> float:
    """Degrees from a facing to another hex, positive to the right. Exact on the boundaries of the arcs."""
    if other == origin:
        return 0
    x, y = Hex(other.q - origin.q, other.r - origin.r).centre
    return (round(math.degrees(math.atan2(x, -y)), 6) - 60 * facing + 180) % 360 - 180


def facing_toward(origin: Hex, other: Hex) -> int:
    """The facing that points most nearly at `other`, clockwise on a tie."""
    return math.floor(angle_off(origin, 0, other) / 60 + 0.5) % 6


def line(start: Hex, end: Hex, yards: int | None = None) -> list[tuple[Hex, ...]]:
    """For each yard from `start`, the hex that the line is in, or the two along whose common edge it runs.

    The line is `yards` long, or stops at `end` if `yards` is None.
    """
    return list(_line(start, end, yards))


@lru_cache(maxsize=4096)
def _line(start: Hex, end: Hex, yards: int | None) -> list[tuple[Hex, ...]]:
    if not (length := distance(start, end)):
        return []
    dq, dr = (end.q - start.q) / length, (end.r - start.r) / length
    found: list[tuple[Hex, ...]] = []
    for yard in range(1, (length if yards is None else yards) + 1):
        q, r = start.q + dq * yard, start.r + dr * yard
        one, other = _nearest(q + _EPSILON, r + 2 * _EPSILON), _nearest(q - _EPSILON, r - 2 * _EPSILON)
        found.append((one,) if one == other else (one, other))
    return found


def ring(centre: Hex, yards: int) -> list[Hex]:
    """The hexes exactly `yards` from `centre`, clockwise from north."""
    around = [centre.step(facing, yards).step(facing + 2, along) for facing in FACINGS for along in range(yards)]
    return around or [centre]


def area(centre: Hex, radius: int) -> list[Hex]:
    """The hexes of a circular area, nearest first. A radius of 1 is the centre hex alone (B239)."""
    return [each for yards in range(radius) for each in ring(centre, yards)]


def in_cone(apex: Hex, toward: Hex, length: int, width: float, other: Hex) -> bool:
    """Whether a hex's centre is in a cone that is a yard wide in its first yard and `width` in its last (B413)."""
    if toward == apex or not 0 < distance(apex, other) <= length:
        return False
    angle, yards = math.radians(angle_off(apex, 0, other) - angle_off(apex, 0, toward)), straight_distance(apex, other)
    along, across = yards * math.cos(angle), abs(yards * math.sin(angle))
    return along > _EPSILON and across <= max(1, 1 + (width - 1) * (along - 1) / max(1, length - 1)) / 2 + _EPSILON


@lru_cache(maxsize=4096)
def oval(head: Hex, facing: int, length: int, width: int) -> tuple[Hex, ...]:
    """The hexes of a multi-hex figure, whose body trails behind its head. The head's hex comes first."""
    return tuple(Hex(head.q + q, head.r + r) for q, r in _oval_at_origin(facing, length, width))


@lru_cache(maxsize=256)
def _oval_at_origin(facing: int, length: int, width: int) -> list[Hex]:
    origin = Hex(0, 0)

    def inside(each: Hex) -> bool:
        angle, yards = math.radians(angle_off(origin, facing + 3, each)), straight_distance(origin, each)
        along, across = yards * math.cos(angle) - (length - 1) / 2, yards * math.sin(angle)
        return (2 * along / length) ** 2 + (2 * across / width) ** 2 <= 1

    return list(filter(inside, area(origin, max(length, width))))


def _nearest(q: float, r: float) -> Hex:
    s = -q - r
    whole_q, whole_r, whole_s = round(q), round(r), round(s)
    off_q, off_r, off_s = abs(whole_q - q), abs(whole_r - r), abs(whole_s - s)
    if off_q > off_r and off_q > off_s:
        return Hex(-whole_r - whole_s, whole_r)
    return Hex(whole_q, -whole_q - whole_s if off_r > off_s else whole_r)
