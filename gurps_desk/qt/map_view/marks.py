"""What is drawn over the field to show a turn: where one may go, the way there, and what an attack would catch."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QBrush, QColor, QPainterPath, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsPathItem, QGraphicsScene

from gurps_desk.core.hexes import Hex
from gurps_desk.play.views.map_tokens import Token
from gurps_desk.qt.map_view.shapes import YARD, area_of, centre_of
from gurps_desk.qt.map_view.token_item import TokenItem

_MOVE, _ATTACK, _AREA = "#2f9bd6", "#e5483d", "#f59e0b"
_UNDER_TOKENS, _OVER_TOKENS = 1, 5


class Marks(NamedTuple):
    reachable: Collection[Hex] = ()
    further: Collection[Hex] = ()
    area: Collection[Hex] = ()
    casting: Collection[Hex] = ()
    """The area of a spell that is still being cast."""
    offered: Collection[Hex] = ()
    """The hexes offered for a retreat or a dive. They are drawn over the area."""
    path: Sequence[Hex] = ()
    """The mover's route, including its starting hex."""
    ghost: Token | None = None
    """The mover, where the path ends."""
    line: tuple[Hex, Hex] | None = None
    """The line of attack. If both ends are the same hex, it is a ring round the centre of a blast."""


class MarkItems:
    """The scene items that draw `Marks`. Only changed marks are redrawn, so that a hover repaints little."""

    def __init__(self, scene: QGraphicsScene) -> None:
        self.marks = Marks()

        def item(colour: str, fill: int, pen: QPen, z: int = _UNDER_TOKENS) -> QGraphicsPathItem:
            wash = QColor(colour)
            wash.setAlpha(fill)
            pen.setColor(QColor(colour))
            made = scene.addPath(QPainterPath(), pen, QBrush(wash) if fill else QBrush())
            made.setZValue(z)
            return made

        def stroke(width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
            return QPen(QColor(), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)

        self._areas = {
            "further": item(_MOVE, 34, stroke(1.5, Qt.PenStyle.DashLine)),
            "reachable": item(_MOVE, 84, stroke(2)),
            "casting": item(_AREA, 50, stroke(3, Qt.PenStyle.DashLine)),
            "area": item(_AREA, 110, stroke(3)),
            "offered": item(_MOVE, 150, stroke(3)),
        }
        self._path = item(_MOVE, 0, stroke(5), _UNDER_TOKENS + 1)
        self._line = item(_ATTACK, 0, stroke(3), _OVER_TOKENS)
        self._ghost = TokenItem()
        self._ghost.setOpacity(0.6)
        scene.addItem(self._ghost)

    def show(self, marks: Marks) -> None:
        old, self.marks = self.marks, marks
        for name, item in self._areas.items():
            if (places := getattr(marks, name)) != getattr(old, name):
                item.setPath(area_of(places))
        if marks.path != old.path:
            path = QPainterPath()
            path.addPolygon(QPolygonF([centre_of(each) for each in marks.path]))
            self._path.setPath(path)
        if marks.line != old.line:
            self._line.setPath(_line_of_attack(*marks.line) if marks.line else QPainterPath())
        self._ghost.show_token(marks.ghost)


def _line_of_attack(start: Hex, end: Hex) -> QPainterPath:
    """A ring round the target, and a line to it that keeps off both tokens."""
    path, ring, way = QPainterPath(), YARD * 0.52, centre_of(end) - centre_of(start)
    path.addEllipse(centre_of(end), ring, ring)
    if (length := QPointF.dotProduct(way, way) ** 0.5) > 2 * ring:
        path.moveTo(centre_of(start) + way * (ring / length))
        path.lineTo(centre_of(end) - way * (ring / length))
    return path
