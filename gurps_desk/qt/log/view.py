"""The log as wrapped paragraphs that follow the newest entry."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gurps_desk.document.log_text import headline, working
from gurps_desk.qt.log.model import LogModel
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.item_views import TableView
from gurps_desk.qt.widgets.table_model import Index
from gurps_desk.qt.widgets.theme import colour

_ICONS = {
    "turn": ("play", "accent"),
    "success": ("check", "good"),
    "failure": ("close", "muted"),
    "injury": ("blood", "bad"),
    "ruling": ("rules", "warn"),
}
_WRAP = Qt.TextFlag.TextWordWrap
_PAD = 4


class _Text(NamedTuple):
    words: str
    font: QFont
    tone: str
    box: QRect


class _EntryDelegate(QStyledItemDelegate):
    def __init__(self, view: "LogView", model: LogModel) -> None:
        super().__init__(view)
        self._view, self._model = view, model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, self.height_of(index.row(), self._view.font(), self.width()))

    def height_of(self, row: int, font: QFont, width: int) -> int:
        return max(text.box.bottom() for text in self._texts(row, font, width)) + _PAD

    def width(self) -> int:
        # Always leave room for the scroll bar, or measured rows would wrap differently when it appears.
        return self._view.maximumViewportSize().width() - self._view.verticalScrollBar().sizeHint().width()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry = self._model.entry(index.row())
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, colour("selection"))
        elif entry.kind == "turn":
            painter.fillRect(option.rect, colour("window"))
        painter.translate(option.rect.topLeft())
        if mark := ("hidden", "warn") if entry.secret else _ICONS.get(entry.kind):
            line = self._view.fontMetrics().height()
            icon(*mark).paint(painter, QRect(_PAD + 1, _PAD + 1, line - 2, line - 2))
        for text in self._texts(index.row(), self._view.font(), self.width()):
            painter.setFont(text.font)
            painter.setPen(colour(text.tone))
            painter.drawText(text.box, _WRAP, text.words)
        painter.restore()

    def _texts(self, row: int, font: QFont, width: int) -> list[_Text]:
        entry = self._model.entry(row)
        return _lay_out_entry(
            self._model.stamp(row), headline(entry), working(entry), entry.kind == "turn", font, width
        )


@lru_cache(maxsize=256)
def _lay_out_entry(time: str, words: str, terms: str, bold: bool, font: QFont, width: int) -> list[_Text]:
    main, small = QFont(font), QFont(font)
    main.setBold(bold)
    small.setPointSizeF(small.pointSizeF() * 0.9)
    left, right = QFontMetrics(font).height() + 2 * _PAD, width - _PAD
    time_left = right - QFontMetrics(small).size(0, time).width() - 2
    texts = [
        _place_text(time, small, "muted", time_left, _PAD + 1, right),
        _place_text(words, main, "text", left, _PAD, time_left - _PAD),
    ]
    if terms:
        texts.append(_place_text(terms, small, "muted", left, max(text.box.bottom() for text in texts) + 1, right))
    return texts


def _place_text(words: str, font: QFont, tone: str, x: int, y: int, end: int) -> _Text:
    height = QFontMetrics(font).boundingRect(QRect(0, 0, end - x, 0), _WRAP, words).height()
    return _Text(words, font, tone, QRect(x, y, end - x, height))


class LogView(TableView):
    """Only the rows in sight are measured, so a long log costs no more than a short one."""

    def __init__(self, model: LogModel) -> None:
        super().__init__("Log")
        self.setModel(model)
        self._entries = _EntryDelegate(self, model)
        self.setItemDelegate(self._entries)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().hide()
        self._following, self._fit_is_due = True, False
        for signal in (model.rowsInserted, model.rowsRemoved, model.modelReset):
            signal.connect(self._fit_soon)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.verticalScrollBar().rangeChanged.connect(self._follow)

    def go_to(self, first: int, last: int) -> None:
        """Select rows `first` to `last` and scroll them to the top, instead of following the newest entry."""
        model = self.model()
        self._following = False
        self.selectRow(first)
        rows = QItemSelection(model.index(first, 0), model.index(last, 0))
        self.selectionModel().select(rows, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self.scrollTo(model.index(first, 0), QAbstractItemView.ScrollHint.PositionAtTop)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_soon()

    def _scrolled(self, value: int) -> None:
        self._following = value == self.verticalScrollBar().maximum()
        self._fit_soon()

    def _follow(self) -> None:
        if self._following:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _fit_soon(self) -> None:
        # Unlike a started QTimer, `singleShot(0)` fires before Qt paints, so the rows are painted only once.
        if not self._fit_is_due:
            self._fit_is_due = True
            QTimer.singleShot(0, self, self._fit)

    def _fit(self) -> None:
        self.executeDelayedItemsLayout()
        # New heights can bring other rows into sight, unless the last rows are what is shown.
        while self._fit_visible() and not self._following:
            pass
        self._fit_is_due = False

    def _fit_visible(self) -> bool:
        """Fit the visible rows' heights to their text. Returns whether any height changed."""
        heights: dict[int, int] = {}
        count, room = self.model().rowCount(), self.viewport().height()
        font, width, tallest = self.font(), self._entries.width(), self.verticalHeader().maximumSectionSize()
        rows = reversed(range(count)) if self._following else range(max(0, self.rowAt(0)), count)
        for place, row in enumerate(rows):
            height = min(self._entries.height_of(row, font, width), tallest)
            if height != self.rowHeight(row):
                heights[row] = height
            # The first row may be nearly out of sight.
            room -= height if place else 0
            if room < 0:
                break
        self.resize_sections(self.verticalHeader(), heights)
        return bool(heights)
