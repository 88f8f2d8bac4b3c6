"""The line icons of `resources/icons`, drawn in the colours of the theme."""

from functools import lru_cache

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QIcon, QIconEngine, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from gurps_desk.core.bundled import RESOURCES
from gurps_desk.qt.widgets.theme import colour

ICONS = RESOURCES / "icons"


@lru_cache(maxsize=512)
def _render_svg(drawing: bytes, ink: str, side: int) -> QPixmap:
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(drawing.replace(b"currentColor", ink.encode())).render(painter)
    return pixmap


class _TintedIconEngine(QIconEngine):
    """Picks its colour when painted, so icons follow a change of theme."""

    def __init__(self, drawing: bytes, tone: str) -> None:
        super().__init__()
        self._drawing, self._tone = drawing, tone

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        ink = colour("disabled" if mode == QIcon.Mode.Disabled else self._tone)
        return QPixmap(_render_svg(self._drawing, ink.name(), max(1, min(size.width(), size.height()))))

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        square = QRect(0, 0, side := min(rect.width(), rect.height()), side)
        square.moveCenter(rect.center())
        painter.drawPixmap(square, self.pixmap(square.size() * painter.device().devicePixelRatioF(), mode, state))

    def clone(self) -> QIconEngine:
        return _TintedIconEngine(self._drawing, self._tone)


@lru_cache(maxsize=512)
def icon(name: str, tone: str = "text") -> QIcon:
    """`resources/icons/<name>.svg`. On a primary button, use the tone `on_accent`."""
    return QIcon(_TintedIconEngine((ICONS / f"{name}.svg").read_bytes(), tone))


def app_icon() -> QIcon:
    return QIcon(str(ICONS / "app.svg"))
