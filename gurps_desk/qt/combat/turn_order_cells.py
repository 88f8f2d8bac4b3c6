"""Painting the cells of the turn order."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gurps_desk.play.views.health import health_band
from gurps_desk.qt.combat.turn_order_rows import HELD, INITIATIVE, NAME, STATUS, PoolColumn, TurnOrderRow
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.table_model import LEFT, RIGHT, Column, Index, KeyedTableModel
from gurps_desk.qt.widgets.theme import colour

_MARGIN = 4
_CENTRE, _SELECTED = Qt.AlignmentFlag.AlignCenter, QStyle.StateFlag.State_Selected


class CellPainter(QStyledItemDelegate):
    """Paints straight from the rows, which is several times quicker than having Qt ask the model for each role."""

    def __init__(self, order: KeyedTableModel[TurnOrderRow]) -> None:
        super().__init__(order)
        self._order = order
        self.targeted = ""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, column = self._order.rows[index.row()], self._order.columns[index.column()]
        if option.state & _SELECTED:
            painter.fillRect(option.rect, colour("selection"))
        if not (text := column.text(row)):
            return
        room = option.rect.adjusted(_MARGIN, 0, -_MARGIN, 0)
        painter.save()
        if isinstance(column, PoolColumn):
            _paint_bar(painter, QRectF(room).adjusted(0, 3, 0, -3), row, column.pool, text)
        else:
            if column is NAME:
                self._begin_name(painter, room, row)
            _paint_text(painter, room, row, column, text)
        painter.restore()

    def _begin_name(self, painter: QPainter, room: QRect, row: TurnOrderRow) -> None:
        """Paint the row's mark, take its width from `room`, and set the name's font."""
        mark = icon("target", "bad") if row.id == self.targeted and not row.has_turn else row.mark
        side = painter.fontMetrics().height() - 1
        mark.paint(painter, QRect(room.left(), room.top(), side, room.height()))
        room.setLeft(room.left() + side + _MARGIN + 2)
        font = QFont(painter.font())
        font.setBold(row.has_turn)
        font.setStrikeOut(row.sheet.out)
        painter.setFont(font)


def shorter_name(weapon: str) -> str:
    """Drop the first word unless it is longer than the rest: Thrusting Broadsword is cut, Submachine Gun is not."""
    first, _, rest = weapon.partition(" ")
    return rest if len(rest) >= len(first) and rest[:1].isalpha() else weapon


def shorter_status(status: str, metrics: QFontMetrics, width: int) -> str:
    """Cut a comma-separated status to as many whole entries as fit in `width` pixels."""
    entries = status.split(", ")
    shorter = (f"{', '.join(entries[:kept])}…" for kept in range(len(entries) - 1, 0, -1))
    return next((each for each in (status, *shorter) if metrics.horizontalAdvance(each) <= width), status)


def _paint_text(painter: QPainter, room: QRect, row: TurnOrderRow, column: Column[TurnOrderRow], text: str) -> None:
    metrics = painter.fontMetrics()
    if column is HELD and metrics.horizontalAdvance(text) > room.width():
        text = shorter_name(text)
    elif column is STATUS:
        text = shorter_status(text, metrics, room.width())
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room.width())
    painter.setPen(colour((column.tone and column.tone(row)) or "text"))
    painter.drawText(room, RIGHT if column is INITIATIVE else _CENTRE if column.numeric else LEFT, text)


def _paint_bar(painter: QPainter, bar: QRectF, row: TurnOrderRow, pool: str, text: str) -> None:
    share = float(row.sheet.current(pool) / row.sheet.score(pool))
    spare = 1 - share if row.sheet.rules.pools[pool].counts_up else share
    band = health_band(spare)
    fill = colour("accent" if band == "good" and pool != "hp" else band).toRgb()
    fill.setAlpha(70)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour("hover" if spare > 0 else "bad_wash"))
    painter.drawRoundedRect(bar, 3, 3)
    painter.setBrush(fill)
    painter.drawRoundedRect(QRectF(bar.x(), bar.y(), bar.width() * max(0, min(1, share)), bar.height()), 3, 3)
    painter.setPen(colour("text" if spare > 0 else "bad"))
    painter.drawText(bar, _CENTRE, text)
