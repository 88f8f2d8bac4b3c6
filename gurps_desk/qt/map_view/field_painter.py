"""Painting the field under the tokens, for the GM's map and for the player display."""

import math
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen, QPixmap, QTransform

from gurps_desk.core.hexes import COLUMN_WIDTH, Hex
from gurps_desk.core.memo import cache_by_identity
from gurps_desk.model.battle_map import BattleMap, Segment, Terrain
from gurps_desk.model.picture import Picture
from gurps_desk.qt.map_view.ground_image import ground_image
from gurps_desk.qt.map_view.shapes import HEXAGON, YARD, bounds_of, centre_of, hexes_in, scene_point

_Pattern = Qt.BrushStyle
_TERRAIN: dict[Terrain, tuple[str, Qt.BrushStyle]] = {
    "wall": ("#f0646a72", _Pattern.NoBrush),
    "barricade": ("#c0a9773f", _Pattern.CrossPattern),
    "cover": ("#a04f9e5c", _Pattern.DiagCrossPattern),
    "bad_footing": ("#80c9a85a", _Pattern.Dense7Pattern),
    "deep_water": ("#a04a8fd0", _Pattern.HorPattern),
}
"""The fill colour and pattern of each terrain."""
_DOOR = "#d08a2e"
_SMALLEST_GRID = 7
"""The least zoom, in pixels to the yard, at which the grid is drawn. A finer grid would only grey the picture."""


class FieldColours(NamedTuple):
    ground: QColor
    ink: QColor
    covered: QColor


def paint_field(
    painter: QPainter, exposed: QRectF, battle_map: BattleMap, picture: Picture | None, colours: FieldColours
) -> None:
    box, scale = exposed & bounds_of(battle_map), painter.deviceTransform().m11()
    painter.save()
    painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
    painter.fillRect(box, colours.ground)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    if picture and (ground := battle_map.ground) and not (image := ground_image(picture)).size.isEmpty():
        per_pixel = YARD / ground.pixels_per_yard
        room = QRectF(scene_point(ground.offset), QSizeF(image.size) * per_pixel)
        painter.drawImage(room, image.for_scale(scale * per_pixel))
    marked = list(hexes_in(battle_map, box)) if battle_map.terrain or battle_map.covered else []
    _paint_terrain(painter, battle_map, marked)
    if scale * YARD >= _SMALLEST_GRID:
        painter.fillRect(box, _grid(round(min(scale * YARD, 400)), "#000000" if picture else colours.ink.name()))
    _paint_walls(painter, battle_map, colours.ink)
    # Without antialiasing, so that nothing shows through the seams between hexes.
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    _fill(painter, [each for each in marked if battle_map.is_covered(each)], QBrush(colours.covered))
    painter.restore()


def terrain_swatch(terrain: Terrain, side: int = 32) -> QPixmap:
    """One hex of the terrain, as a button's icon."""
    swatch = QPixmap(side, side)
    swatch.fill(Qt.GlobalColor.transparent)
    with QPainter(swatch) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(side / 2, side / 2)
        painter.scale(side / YARD / 1.2, side / YARD / 1.2)
        _paint_terrain(painter, BattleMap().painted([Hex(0, 0)], terrain), [Hex(0, 0)])
        painter.setPen(QPen(QColor("gray"), 3))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawPolygon(HEXAGON)
    return swatch


def _paint_terrain(painter: QPainter, battle_map: BattleMap, places: list[Hex]) -> None:
    by_terrain = defaultdict(list)
    for place in places:
        by_terrain[battle_map.terrain_at(place)].append(place)
    for terrain, (fill, pattern) in _TERRAIN.items():
        _fill(painter, by_terrain[terrain], QBrush(QColor(fill)))
        if pattern != _Pattern.NoBrush:
            _fill(painter, by_terrain[terrain], QBrush(QColor(0, 0, 0, 90), pattern))


def _fill(painter: QPainter, places: list[Hex], brush: QBrush) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(brush)
    for place in places:
        painter.drawConvexPolygon(HEXAGON.translated(centre_of(place)))


def _paint_walls(painter: QPainter, battle_map: BattleMap, ink: QColor) -> None:
    def draw(lines: list[QLineF], colour: QColor, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
        painter.setPen(QPen(colour, width, style, Qt.PenCapStyle.RoundCap))
        painter.drawLines(lines)

    draw(_lines(battle_map.walls), ink, YARD / 10)
    draw([_line(each.segment) for each in battle_map.doors if not each.open], QColor(_DOOR), YARD / 5)
    draw([_line(each.segment) for each in battle_map.doors if each.open], QColor(_DOOR), 4, Qt.PenStyle.DotLine)


@cache_by_identity(4)
def _lines(walls: tuple[Segment, ...]) -> list[QLineF]:
    return [_line(each) for each in walls]


def _line(wall: Segment) -> QLineF:
    return QLineF(scene_point(wall[:2]), scene_point(wall[2:]))


@lru_cache(maxsize=8)
def _grid(pixels_per_yard: int, ink: str) -> QBrush:
    """A brush that tiles the hex grid from two columns of one row. Drawing each hex would take too long."""
    width, height = 2 * COLUMN_WIDTH * YARD, YARD
    tile = QPixmap(math.ceil(2 * COLUMN_WIDTH * pixels_per_yard), pixels_per_yard)
    tile.fill(Qt.GlobalColor.transparent)
    with QPainter(tile) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(tile.width() / width, tile.height() / height)
        painter.setPen(QPen(QColor(ink), 0))
        painter.setOpacity(0.2)
        corners: list[QPointF] = HEXAGON.toList()
        for place in (Hex.in_grid(column, row) for column in range(3) for row in (0, 1)):
            painter.drawPolyline([corner + centre_of(place) for corner in (corners[5], *corners[:3])])
    brush = QBrush(tile)
    brush.setTransform(QTransform.fromScale(width / tile.width(), height / tile.height()))
    return brush
