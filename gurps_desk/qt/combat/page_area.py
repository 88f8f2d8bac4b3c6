"""The lower part of the dock: the current page, beside the log lines of the latest action."""

from typing import Protocol, cast

from PySide6.QtCore import QEvent, QObject, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QBoxLayout, QFrame, QSizePolicy, QWidget

from gurps_desk.qt.widgets.layouts import column_of, scroll_area
from gurps_desk.qt.widgets.theme import styled

_SIDE_BY_SIDE_LETTERS, _ROOMY_LETTERS = 100, 72
_LINES_BESIDE, _LINES_STACKED, _LOG_LINES, _LINES_COMPACT = 17, 24, 3, 11
_MOST_EXTRA_LINES = 4


class CombatPage(Protocol):
    def first_field(self) -> QWidget:
        """The widget that should get the focus."""


class PageArea(QWidget):
    """Holds the current page. Its height is the same for every page of a fight, so the turn order does not move.

    It does grow for a page that is a few lines too tall, whose button would otherwise be out of sight.
    """

    def __init__(self, latest_action: QWidget) -> None:
        super().__init__()
        self.page: QWidget | None = None
        self._compact, self._extra_height = False, 0
        frame = styled(QFrame(), "active-card")
        self._inside = column_of(on=frame, margins=(10, 6, 10, 8))
        self._scroll = scroll_area(frame)
        frame.installEventFilter(self)
        self._layout = QBoxLayout(QBoxLayout.Direction.LeftToRight, self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.addWidget(self._scroll)
        self._layout.addWidget(latest_action)
        latest_action.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._scroll.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._keep_in_sight)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize) and self.isVisible():
            # A page with no wrapping text has no height for a width.
            needed = max(
                self._inside.totalHeightForWidth(self._scroll.width()), self._inside.totalMinimumSize().height()
            )
            short = needed - self._scroll.maximumViewportSize().height() + self.height() - self._usual_height()
            if (
                lent := short if 0 < short <= _MOST_EXTRA_LINES * self.fontMetrics().height() else 0
            ) != self._extra_height:
                self._extra_height = lent
                self.updateGeometry()
        return False

    def _keep_in_sight(self, _left: QWidget | None, entered: QWidget | None) -> None:
        if entered and self.page and self.page.isAncestorOf(entered):
            self._scroll.ensureWidgetVisible(entered, 0, self.fontMetrics().height() * 2)

    def show_page(self, page: QWidget) -> None:
        if page is not self.page:
            old, self.page = self.page, page
            if old:
                old.hide()
            if self._inside.indexOf(page) < 0:
                self._inside.addWidget(page)
            page.show()

    def set_compact(self, low: bool) -> None:
        """Take less height if `low`. Outside a fight, the list of wounds needs the room more."""
        if low != self._compact:
            self._compact = low
            self.updateGeometry()

    def first_field(self) -> QWidget:
        return cast(CombatPage, self.page).first_field() if self.page else self

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance("n") * 54, self._usual_height() + self._extra_height)

    def _usual_height(self) -> int:
        metrics = self.fontMetrics()
        roomy = self.width() >= metrics.horizontalAdvance("n") * _ROOMY_LETTERS
        stacked = _LINES_BESIDE + _LOG_LINES if roomy else _LINES_STACKED
        beside = _LINES_COMPACT if self._compact else _LINES_BESIDE
        return metrics.height() * (beside if self._wide else stacked)

    def minimumSizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance("n") * 44, self.fontMetrics().height() * 10)

    @property
    def _wide(self) -> bool:
        return self.width() >= self.fontMetrics().horizontalAdvance("n") * _SIDE_BY_SIDE_LETTERS

    def resizeEvent(self, event: QResizeEvent) -> None:
        directions = QBoxLayout.Direction
        self._layout.setDirection(directions.LeftToRight if self._wide else directions.TopToBottom)
        self._layout.setStretch(0, 7 if self._wide else _LINES_STACKED - _LOG_LINES)
        self._layout.setStretch(1, 3 if self._wide else _LOG_LINES)
        self.updateGeometry()
