"""Making a map of a picture or a Universal VTT file."""

import math
import re
from collections.abc import Iterable, Iterator
from hashlib import sha256

from gurps_desk.core.errors import DeskError
from gurps_desk.core.hexes import COLUMN_WIDTH
from gurps_desk.core.numbers import parse_number
from gurps_desk.core.text import normalize
from gurps_desk.core.units import parse_length
from gurps_desk.model.battle_map import MOST_HEXES_ACROSS, BattleMap, Ground, Segment
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.picture import Picture
from gurps_desk.play.base.lookups import with_fight
from gurps_desk.play.state.battle_map.map_figures import map_in_use
from gurps_desk.storage.universal_vtt import VttMap

MOST_YARDS_ACROSS = math.floor((MOST_HEXES_ACROSS - 1) * COLUMN_WIDTH)
"""The greatest width of a map, in yards."""
_AT_THE_EDGE, _MARGIN = 0.1, 2


def picture_of(data: str) -> Picture:
    """A picture whose id is a hash of its content, so that a picture used twice is stored once."""
    return Picture(id=sha256(data.encode()).hexdigest()[:16], data=data)


def parse_width(text: str) -> float:
    """Yards, from a length or a count of columns of hexes, such as `40 hexes`."""
    columns = re.fullmatch(r"(.+?) ?(?:hex|hexes|columns?)", normalize(text))
    yards = float(parse_number(columns[1])) * COLUMN_WIDTH if columns else float(parse_length(text, "yd"))
    if not 1 <= yards <= MOST_YARDS_ACROSS:
        raise DeskError(f"A map is from 1 to {MOST_YARDS_ACROSS} yards wide.")
    return yards


def map_of_size(name: str, width: float, height: float) -> BattleMap:
    """An empty map that covers `width` by `height` yards, right and down from the centre of the first hex."""
    columns, rows = math.ceil(width / COLUMN_WIDTH + 0.5), math.ceil(height + 0.5)
    if max(columns, rows) > MOST_HEXES_ACROSS:
        raise DeskError(f"That makes {columns} by {rows} hexes. A map is at most {MOST_HEXES_ACROSS} each way.")
    return BattleMap(name=name, columns=columns, rows=rows)


def picture_map(name: str, picture: Picture, pixels: tuple[int, int], width: float) -> BattleMap:
    ground = Ground(picture=picture.id, pixels_per_yard=pixels[0] / width)
    return map_of_size(name, width, pixels[1] / ground.pixels_per_yard).but(ground=ground)


def with_picture_width(campaign: Campaign, pixels: int, width: float) -> Campaign:
    """Rescale the picture on the fight's map. Walls and doors scale with it, and the map grows if it must."""
    old = map_in_use(campaign)
    if not old.ground:
        raise DeskError("The map has no picture.")
    factor, (left, top) = width * old.ground.pixels_per_yard / pixels, old.ground.offset

    def scaled(wall: Segment) -> Segment:
        return Segment(*(round(edge + (at - edge) * factor, 3) for at, edge in zip(wall, (left, top) * 2, strict=True)))

    grown = map_of_size("", left + width, (old.rows - 0.5) * factor) if factor > 1 else old
    changed = old.but(
        columns=max(old.columns, grown.columns),
        rows=max(old.rows, grown.rows),
        ground=old.ground.but(pixels_per_yard=pixels / width),
        walls=tuple(map(scaled, old.walls)),
        doors=tuple(door.but(segment=scaled(door.segment)) for door in old.doors),
    )
    return with_fight(campaign, map=changed)


def _wall_extensions(walls: Iterable[Segment], width: float, height: float) -> Iterator[Segment]:
    """Extend walls that end at the picture's right or bottom edge, since the hexes past it would give a way round."""
    for x, y in dict.fromkeys(end for wall in walls for end in (wall[:2], wall[2:])):
        if width - _AT_THE_EDGE <= x < width + _MARGIN:
            yield Segment(x, y, width + _MARGIN, y)
        if height - _AT_THE_EDGE <= y < height + _MARGIN:
            yield Segment(x, y, x, height + _MARGIN)


def vtt_map(
    name: str, file: VttMap, squares: tuple[float, float], yards_per_square: float, ground: tuple[Picture, int] | None
) -> BattleMap:
    """A map from a Universal VTT file. `ground` is the file's picture as stored, and its width in pixels."""
    if yards_per_square <= 0:
        raise DeskError("A square must have a size, such as 5 ft.")
    width, height = (each * yards_per_square for each in squares)
    walls, doors = file.walls(yards_per_square, width, height), file.doors(yards_per_square, width, height)
    return map_of_size(name, width, height).but(
        walls=(*walls, *_wall_extensions((*walls, *(door.segment for door in doors)), width, height)),
        doors=doors,
        ground=Ground(picture=ground[0].id, pixels_per_yard=ground[1] / width) if ground else None,
    )
