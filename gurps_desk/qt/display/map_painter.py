"""Painting the map on the player display, which nobody pans or zooms."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from gurps_desk.play.views.player_display import DisplayMap
from gurps_desk.qt.map_view.field_painter import FieldColours, paint_field
from gurps_desk.qt.map_view.shapes import YARD, bounds_of, box_around
from gurps_desk.qt.map_view.token_painter import paint_token, shared_hex_offsets

_GROUND, _INK = "#262b33", "#d5d9de"
_STRIDE = 4 * YARD
"""The visible part of the map shifts in steps of this size, so that it keeps still through most moves."""


def paint_map(painter: QPainter, room: QRectF, shown: DisplayMap, background: QColor) -> None:
    part = _part_in_play(shown)
    zoom = min(room.width() / part.width(), room.height() / part.height())
    painter.save()
    painter.setClipRect(room, Qt.ClipOperation.IntersectClip)
    painter.translate(room.center())
    painter.scale(zoom, zoom)
    painter.translate(-part.center())
    colours = FieldColours(QColor(_GROUND), QColor(_INK), background)
    paint_field(painter, painter.clipBoundingRect(), shown.map, shown.picture, colours)
    shifted = shared_hex_offsets(shown.tokens)
    for token in sorted(shown.tokens, key=lambda each: not each.out):
        paint_token(painter, token, shifted.get(token.character))
    painter.restore()


def _part_in_play(shown: DisplayMap) -> QRectF:
    """The part of the map to show: a box around everyone whom the players can see."""
    if not shown.tokens:
        return bounds_of(shown.map)
    box = box_around([place for token in shown.tokens for place in token.hexes], 2)
    left, top = box.left() // _STRIDE * _STRIDE, box.top() // _STRIDE * _STRIDE
    right, bottom = -(-box.right() // _STRIDE) * _STRIDE, -(-box.bottom() // _STRIDE) * _STRIDE
    return QRectF(left, top, right - left, bottom - top) & bounds_of(shown.map)
