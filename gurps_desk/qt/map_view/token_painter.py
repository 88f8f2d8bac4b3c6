"""Painting a token, for the GM's map and for the player display."""

from collections import defaultdict
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen, QPolygonF

from gurps_desk.core.hexes import Hex
from gurps_desk.play.views.health import health_band
from gurps_desk.play.views.map_tokens import Token
from gurps_desk.qt.map_view.shapes import YARD, area_of, centre_of
from gurps_desk.qt.widgets.pictures import paint_portrait

_SIDES = ("#2a7aa8", "#c2413a", "#7b56b8", "#b5680f", "#2f8455", "#a83f86")
_TURN, _LIGHT, _DARK = "#f2b632", "#ffffff", "#1b1e22"
_HEALTH = {"good": "#74c78f", "warn": _TURN, "bad": "#f28b82"}
_RADIUS = YARD * 0.37
_POINTER = QPolygonF([QPointF(0, -YARD * 0.58), QPointF(-YARD * 0.2, -YARD * 0.3), QPointF(YARD * 0.2, -YARD * 0.3)])


def shared_hex_offsets(tokens: Sequence[Token]) -> dict[str, float]:
    """How far to the right to draw each token that shares a hex, by character id, so that all of them show."""
    sharing: defaultdict[Hex, list[str]] = defaultdict(list)
    for token in tokens:
        sharing[token.hexes[0]].append(token.character)
    groups = (group for group in sharing.values() if group[1:])
    return {who: (n / (len(group) - 1) - 0.5) * YARD / 2 for group in groups for n, who in enumerate(group)}


def paint_token(painter: QPainter, token: Token, shift: float | None = None) -> None:
    """Paint a token: round for the party and square for the others, pointing the way that it faces."""
    side = QColor(_SIDES[token.side and 1 + (token.side - 1) % (len(_SIDES) - 1)])
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.setOpacity(painter.opacity() * (0.5 if token.out else 0.7 if token.hidden else 1))
    if token.hexes[1:]:
        body = QColor(side)
        body.setAlpha(110)
        painter.setPen(QPen(side, 2))
        painter.setBrush(body)
        painter.drawPath(area_of(token.hexes))
    painter.translate(centre_of(token.hexes[0]))
    if shift is not None:
        painter.translate(shift, 0)
        painter.scale(0.7, 0.7)
    _paint_face(painter, token, side)
    if token.out:
        painter.setPen(QPen(QColor(_DARK), 4, c=Qt.PenCapStyle.RoundCap))
        for lean in (_RADIUS, -_RADIUS):
            painter.drawLine(QPointF(-_RADIUS, -lean), QPointF(_RADIUS, lean))
    elif token.hp_share is not None:
        _paint_health(painter, token.hp_share)
    if token.tag and not token.out:
        _paint_tag(painter, token.tag, QPointF(0, _RADIUS + 10), 10)
    painter.restore()


def _paint_face(painter: QPainter, token: Token, side: QColor) -> None:
    room, frame = QRectF(-_RADIUS, -_RADIUS, 2 * _RADIUS, 2 * _RADIUS), QPainterPath()
    if token.side:
        frame.addRoundedRect(room.adjusted(1.5, 1.5, -1.5, -1.5), 7, 7)
    else:
        frame.addEllipse(room)
    if token.has_turn:
        painter.strokePath(frame, QPen(QColor(_TURN), 12))
    painter.setPen(QPen(QColor(_LIGHT), 1.5))
    painter.setBrush(side.darker(130))
    if not token.out:
        painter.rotate(60 * token.facing)
        painter.drawPolygon(_POINTER)
        painter.rotate(-60 * token.facing)
    painter.setPen(QPen(QColor(_LIGHT), 1.5))
    painter.setBrush(side)
    painter.drawPath(frame)
    if paint_portrait(painter, token.portrait, frame):
        painter.strokePath(frame, QPen(side, 3))
        if token.number:
            _paint_tag(painter, token.number, QPointF(_RADIUS * 0.7, -_RADIUS * 0.6), 14)
    else:
        _use_font(painter, 18 if len(token.initials) < 3 else 14)
        painter.drawText(room.translated(0, -2), Qt.AlignmentFlag.AlignCenter, token.initials)
    if token.hidden:
        painter.strokePath(frame, QPen(QColor(_DARK), 3, Qt.PenStyle.DotLine))


def _paint_health(painter: QPainter, hp_share: float) -> None:
    bar = QRectF(-_RADIUS * 0.8, _RADIUS - 7, _RADIUS * 1.6, 6)
    painter.setPen(QPen(QColor(_DARK), 1))
    painter.setBrush(QColor(_DARK))
    painter.drawRoundedRect(bar, 3, 3)
    bar.setWidth(bar.width() * hp_share)
    painter.setBrush(QColor(_HEALTH[health_band(hp_share)]))
    painter.drawRoundedRect(bar, 3, 3)


def _paint_tag(painter: QPainter, text: str, centre: QPointF, size: int) -> None:
    _use_font(painter, size)
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, round(YARD * 1.7))
    room = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(text) + 6, size + 4)
    room.moveCenter(centre)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(_DARK))
    painter.drawRoundedRect(room, 4, 4)
    painter.setPen(QColor(_LIGHT))
    painter.drawText(room, Qt.AlignmentFlag.AlignCenter, text)


def _use_font(painter: QPainter, pixels: int) -> None:
    font = QFont(painter.font())
    font.setPixelSize(pixels)
    font.setBold(True)
    painter.setFont(font)
