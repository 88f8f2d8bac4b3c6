"""Universal VTT files: a map's picture, with its walls and doors on a square grid of no stated scale."""

from itertools import pairwise
from pathlib import Path
from typing import Annotated

from pydantic import Base64Bytes, BaseModel, Field, ValidationError

from gurps_desk.core.errors import DeskError, plain_message
from gurps_desk.model.battle_map import MOST_DOORS, MOST_WALLS, Door, Segment
from gurps_desk.storage.campaign_file import naming_file_in_errors
from gurps_desk.storage.json_text import parse_json
from gurps_desk.storage.size_limits import read_at_most

MOST_MEGABYTES = 100

_Squares = Annotated[float, Field(ge=-100_000, le=100_000)]


class _Point(BaseModel):
    x: _Squares = 0
    y: _Squares = 0


class _Resolution(BaseModel):
    map_origin: _Point = _Point()
    map_size: _Point = _Point()
    pixels_per_grid: _Squares = 0


class _Portal(BaseModel):
    bounds: tuple[_Point, _Point]
    closed: bool = True
    """False for a window."""


class VttMap(BaseModel):
    resolution: _Resolution
    image: Base64Bytes | None = None
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None

    def squares(self, picture_width: int, picture_height: int) -> tuple[float, float]:
        """The map's width and height in grid squares. Pass 0 for both arguments if there is no picture."""
        size, pixels = self.resolution.map_size, self.resolution.pixels_per_grid
        if size.x > 0 and size.y > 0:
            return size.x, size.y
        if pixels > 0 and picture_width:
            return picture_width / pixels, picture_height / pixels
        raise DeskError("It does not say how large the map is.")

    def walls(self, yards_per_square: float, width: float, height: float) -> tuple[Segment, ...]:
        """The walls within `width` by `height` yards. A cropped export also lists walls that are off its picture."""
        lines = (*(self.line_of_sight or ()), *(self.objects_line_of_sight or ()))
        walls = (self._segment(*ends, yards_per_square) for line in lines for ends in pairwise(line))
        return tuple(each for each in walls if _is_on_map(each, width, height))

    def doors(self, yards_per_square: float, width: float, height: float) -> tuple[Door, ...]:
        """The doors within `width` by `height` yards. A window becomes an open door."""
        portals = ((self._segment(*each.bounds, yards_per_square), each.closed) for each in self.portals or ())
        return tuple(Door(segment=line, open=not closed) for line, closed in portals if _is_on_map(line, width, height))

    def _segment(self, start: _Point, end: _Point, scale: float) -> Segment:
        origin = self.resolution.map_origin
        squares = (start.x - origin.x, start.y - origin.y, end.x - origin.x, end.y - origin.y)
        return Segment(*(round(each * scale, 3) for each in squares))


def read_vtt(path: Path) -> VttMap:
    with naming_file_in_errors(path):
        data = parse_json(read_at_most(path, MOST_MEGABYTES, "A map file"), "a Universal VTT map")
        if not (isinstance(data, dict) and "resolution" in data):
            raise DeskError("It is not a Universal VTT map, as it has no resolution.")
        try:
            found = VttMap.model_validate(data)
        except ValidationError as error:
            raise DeskError(f"Its “{error.errors()[0]['loc'][0]}” is damaged. {plain_message(error)}") from error
        lines = (*(found.line_of_sight or ()), *(found.objects_line_of_sight or ()))
        if sum(len(line[1:]) for line in lines) > MOST_WALLS or len(found.portals or ()) > MOST_DOORS:
            raise DeskError(f"A map may have at most {MOST_WALLS:,} pieces of wall and {MOST_DOORS:,} doors.")
        return found


def _is_on_map(line: Segment, width: float, height: float) -> bool:
    across, down = sorted((line.x1, line.x2)), sorted((line.y1, line.y2))
    return across[0] <= width and across[1] >= 0 and down[0] <= height and down[1] >= 0
