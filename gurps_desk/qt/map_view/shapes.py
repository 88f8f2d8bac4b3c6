"""Hexes as Qt's points and shapes."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF

from gurps_desk.core.hexes import COLUMN_WIDTH, Hex, Point
from gurps_desk.model.battle_map import BattleMap

YARD = 48
"""One yard in scene units, which are pixels at a zoom of 1."""


def scene_point(point: Point) -> QPointF:
    return QPointF(point[0] * YARD, point[1] * YARD)


def centre_of(place: Hex) -> QPointF:
    return scene_point(place.centre)


def hex_at(point: QPointF) -> Hex:
    return Hex.containing((point.x() / YARD, point.y() / YARD))


HEXAGON = QPolygonF([scene_point(corner) for corner in Hex(0, 0).corners])


def area_of(places: Iterable[Hex]) -> QPainterPath:
    path = QPainterPath()
    for place in places:
        path.addPolygon(HEXAGON.translated(centre_of(place)))
        path.closeSubpath()
    return path


def box_around(places: Iterable[Hex], margin: float = 0.6) -> QRectF:
    """`margin` is in yards from the outermost centres."""
    room = margin * YARD
    return QPolygonF([centre_of(each) for each in places]).boundingRect().adjusted(-room, -room, room, room)


def bounds_of(battle_map: BattleMap) -> QRectF:
    return QRectF(0, 0, (battle_map.columns - 1) * COLUMN_WIDTH * YARD, (battle_map.rows - 1) * YARD).adjusted(
        -YARD * 0.6, -YARD / 2, YARD * 0.6, YARD
    )


def hexes_in(battle_map: BattleMap, box: QRectF) -> Iterator[Hex]:
    """The map's hexes that may touch the box."""
    first, last = hex_at(box.topLeft()), hex_at(box.bottomRight())
    for row in range(max(0, first.row - 1), min(battle_map.rows, last.row + 2)):
        for column in range(max(0, first.column - 1), min(battle_map.columns, last.column + 2)):
            yield Hex.in_grid(column, row)
