"""A hex map, and places and routes on it."""

import math
from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, field_validator

from gurps_desk.core.base import Frozen, new_id
from gurps_desk.core.errors import DeskError
from gurps_desk.core.hexes import Hex, facing_toward

MOST_HEXES_ACROSS = 200
MOST_WALLS = 10_000
MOST_DOORS = 1_000
MOST_YARDS_OF_WALL = 50_000
MOST_HEIGHT = 1_000
USUAL_YARDS_APART = 10
TOTAL_DARKNESS = 10

Terrain = Literal["open", "wall", "barricade", "cover", "bad_footing", "deep_water"]
TERRAIN_NAMES: dict[Terrain, str] = {
    "open": "Open ground",
    "wall": "Wall",
    "barricade": "Barricade",
    "cover": "Cover",
    "bad_footing": "Bad footing",
    "deep_water": "Deep water",
}

_BLANK, _COVERED = ".", "x"
_LETTERS: dict[Terrain, str] = {
    "open": _BLANK,
    "wall": "#",
    "barricade": "=",
    "cover": "c",
    "bad_footing": "b",
    "deep_water": "w",
}
_TERRAINS = {letter: terrain for terrain, letter in _LETTERS.items()}

Facing = Annotated[int, Field(ge=0, le=5)]
Height = Annotated[int, Field(ge=-MOST_HEIGHT, le=MOST_HEIGHT)]
Yards = Annotated[float, Field(ge=-1000, le=1000, allow_inf_nan=False)]
_Rows = Annotated[tuple[Annotated[str, Field(max_length=MOST_HEXES_ACROSS)], ...], Field(max_length=MOST_HEXES_ACROSS)]


class Position(Frozen):
    hex: Hex
    """For a multi-hex figure, the hex of its head."""
    facing: Facing = 0


class Route(Frozen):
    """A turn's movement."""

    path: tuple[Hex, ...] = Field(default=(), max_length=1000)
    """The hexes entered, in order. Empty for turning on the spot."""
    facing: Facing
    """The facing at the end of the move."""
    attack_at: int | None = Field(default=None, ge=0)
    """How many of the hexes are entered before the attack. None for all."""
    posture: str = ""
    """The posture that is taken in place of a step, if any."""

    def as_far_as(self, yards: int, start: Position) -> "Route":
        """The route cut to its first `yards` hexes, facing the direction of travel."""
        path = self.path[:yards]
        return Route(path=path, facing=facing_toward((start.hex, *path)[-2], path[-1]) if path else start.facing)

    def before_attack(self, start: Position) -> "Route":
        return self if self.attack_at is None else self.as_far_as(self.attack_at, start)

    def end(self, start: Position) -> Position:
        return Position(hex=self.path[-1] if self.path else start.hex, facing=self.facing)


class Segment(NamedTuple):
    """A thin wall, in yards from the centre of hex (0, 0)."""

    x1: Yards
    y1: Yards
    x2: Yards
    y2: Yards


class Door(Frozen):
    segment: Segment
    open: bool = False


class Ground(Frozen):
    """A picture under the hexes."""

    picture: str
    """The id of a `Picture` in the campaign."""
    pixels_per_yard: float = Field(ge=0.001, le=10_000, allow_inf_nan=False)
    offset: tuple[Yards, Yards] = (0, 0)
    """From the centre of hex (0, 0) to the picture's top left corner."""


class BattleMap(Frozen):
    id: str = Field(default_factory=new_id)
    name: str = ""
    columns: int = Field(default=30, ge=1, le=MOST_HEXES_ACROSS)
    rows: int = Field(default=30, ge=1, le=MOST_HEXES_ACROSS)
    terrain: _Rows = ()
    """A string per row and a letter per hex, so that painting rewrites one string. Omitted hexes are open ground."""
    covered: _Rows = ()
    """The hexes hidden from the players (fog of war), encoded as `terrain` is."""
    walls: tuple[Segment, ...] = Field(default=(), max_length=MOST_WALLS)
    doors: tuple[Door, ...] = Field(default=(), max_length=MOST_DOORS)
    darkness: int = Field(default=0, ge=0, le=TOTAL_DARKNESS)
    """The darkness penalty that a fight gets when it starts to use this map. With 0, the fight keeps its own."""
    ground: Ground | None = None

    @field_validator("walls", "doors")
    @classmethod
    def _not_too_long(cls, parts: tuple[Segment | Door, ...]) -> tuple[Segment | Door, ...]:
        """Limit the total length. Walls are indexed in short pieces, so their count alone does not bound the work."""
        lines = (each.segment if isinstance(each, Door) else each for each in parts)
        if sum(math.dist(each[:2], each[2:]) for each in lines) > MOST_YARDS_OF_WALL:
            raise DeskError(f"A map may have at most {MOST_YARDS_OF_WALL:,} yards of walls, and as much of doors.")
        return parts

    def holds(self, place: Hex) -> bool:
        return 0 <= place.q < self.columns and 0 <= place.row < self.rows

    def hexes(self) -> Iterator[Hex]:
        return (Hex.in_grid(column, row) for row in range(self.rows) for column in range(self.columns))

    def terrain_at(self, place: Hex) -> Terrain:
        return _TERRAINS.get(_letter_at(self.terrain, place), "open")

    def is_covered(self, place: Hex) -> bool:
        return _letter_at(self.covered, place) != _BLANK

    def covered_hexes(self) -> Iterator[Hex]:
        return (place for place, _ in self._marks(self.covered))

    def painted(self, places: Iterable[Hex], terrain: Terrain) -> Self:
        rows = _with_letter(self.terrain, filter(self.holds, places), _LETTERS[terrain])
        return self if rows == self.terrain else self.but(terrain=rows)

    def with_covered(self, places: Iterable[Hex], covered: bool) -> Self:
        rows = _with_letter(self.covered, filter(self.holds, places), _COVERED if covered else _BLANK)
        return self if rows == self.covered else self.but(covered=rows)

    def _marks(self, rows: tuple[str, ...]) -> Iterator[tuple[Hex, str]]:
        for row, letters in enumerate(rows[: self.rows]):
            for column, letter in enumerate(letters[: self.columns]):
                if letter != _BLANK:
                    yield Hex.in_grid(column, row), letter


def _letter_at(rows: tuple[str, ...], place: Hex) -> str:
    row = place.row
    return rows[row][place.q] if 0 <= row < len(rows) and 0 <= place.q < len(rows[row]) else _BLANK


def _with_letter(rows: tuple[str, ...], places: Iterable[Hex], letter: str) -> tuple[str, ...]:
    lines = list(rows)
    for place in places:
        lines += [""] * (place.row + 1 - len(lines))
        old = lines[place.row].ljust(place.q, _BLANK)
        lines[place.row] = (old[: place.q] + letter + old[place.q + 1 :]).rstrip(_BLANK)
    while lines and not lines[-1]:
        lines.pop()
    return tuple(lines)
