"""Tables and trees with our defaults, which say what to do next when they are empty."""

from collections.abc import Mapping

from PySide6.QtCore import (
    QAbstractItemModel,
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QSignalBlocker,
    Qt,
    QTimer,
)
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QTreeView,
    QWidget,
)

from gurps_desk.qt.widgets.theme import colour

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class TableView(QTableView):
    def __init__(self, name: str, empty_text: str = "") -> None:
        super().__init__(showGrid=False, wordWrap=False, cornerButtonEnabled=False)
        self.empty_text = empty_text
        _set_defaults(self, self.horizontalHeader(), name)
        self.verticalHeader().hide()
        self._fit_rows()
        self._refit = QTimer(self, singleShot=True, interval=0)
        self._refit.timeout.connect(self._fit_columns)

    def stretch(self, column: int) -> None:
        """Give the spare width to one column and fit the others to their contents. Call after `setModel`."""
        _stretch(self.horizontalHeader(), column)
        # Qt fits columns again when cells change, but not always when rows arrive.
        self.model().rowsInserted.connect(self._refit_soon)

    def moveCursor(self, action: QAbstractItemView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """Where whole rows are selected, Home and End go to the first and last, as in a list."""
        ends = action in (self.CursorAction.MoveHome, self.CursorAction.MoveEnd)
        if ends and self.selectionBehavior() == self.SelectionBehavior.SelectRows:
            modifiers |= Qt.KeyboardModifier.ControlModifier
        return super().moveCursor(action, modifiers)

    def height_of_rows(self) -> int:
        """The height needed to show every row without scrolling."""
        rows = self.model().rowCount() * self.verticalHeader().defaultSectionSize()
        return rows + self.horizontalHeader().sizeHint().height() + 2 * self.frameWidth() + 2

    def resize_sections(self, header: QHeaderView, sizes: Mapping[int, int]) -> None:
        """Set row heights or column widths by index. A size of 0 hides the row or column."""
        if sizes:
            # With signals on, each resize would start the table's timer and cause a second repaint.
            with QSignalBlocker(header):
                for place, size in sizes.items():
                    header.setSectionHidden(place, not size)
                    header.resizeSection(place, size)
            self.updateGeometries()
            self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        _paint_if_empty(self, self.empty_text)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit_rows()

    def _refit_soon(self) -> None:
        self._refit.start()

    def _fit_columns(self) -> None:
        self.horizontalHeader().resizeSections()

    def _fit_rows(self) -> None:
        self.verticalHeader().setMinimumSectionSize(0)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)


class TreeView(QTreeView):
    def __init__(self, name: str, empty_text: str = "") -> None:
        super().__init__(uniformRowHeights=True, allColumnsShowFocus=True, indentation=14)
        self.empty_text = empty_text
        _set_defaults(self, self.header(), name)

    def stretch(self, column: int) -> None:
        """Give the spare width to one column and fit the others to their contents. Call after `setModel`."""
        _stretch(self.header(), column)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        _paint_if_empty(self, self.empty_text)


def padded_table(model: QAbstractItemModel, name: str, empty_text: str = "", *, stretch: int) -> TableView:
    """A table with padded cells, whose column `stretch` takes the spare width."""
    table = TableView(name, empty_text)
    table.setProperty("roomy", True)
    table.setModel(model)
    table.stretch(stretch)
    return table


def _set_defaults(view: QAbstractItemView, header: QHeaderView, name: str) -> None:
    view.setAccessibleName(name)
    view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    view.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    view.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
    view.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
    view.setTabKeyNavigation(False)
    header.setHighlightSections(False)
    header.setStretchLastSection(True)
    header.setResizeContentsPrecision(50)


def _stretch(header: QHeaderView, column: int) -> None:
    header.setStretchLastSection(False)
    header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)


def _paint_if_empty(view: QAbstractItemView, text: str) -> None:
    if text and not (view.model() and view.model().rowCount()):
        with QPainter(view.viewport()) as painter:
            painter.setPen(colour("muted"))
            room = view.viewport().rect().adjusted(16, 4, -16, -4)
            painter.drawText(room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, text)


class MutedDelegate(QStyledItemDelegate):
    """Paints a column in the theme's muted colour, for a model whose stored colours could not follow the theme."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> None:
        super().initStyleOption(option, index)
        option.palette.setColor(QPalette.ColorRole.Text, colour("muted"))


class ArrowKeys(QObject):
    """Sends the arrow and page keys from a search field to its list, so that the user can go on typing."""

    def __init__(self, search: QWidget, view: QAbstractItemView) -> None:
        super().__init__(search)
        self._view = view
        search.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _LIST_KEYS:
            self._view.keyPressEvent(event)
            return True
        return False
