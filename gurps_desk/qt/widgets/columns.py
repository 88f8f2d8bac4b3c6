"""Laying fields out in as many columns as the dock has room for."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget


class Columns(QWidget):
    """Widgets in as many equal columns as fit, each at least `letters` characters wide.

    If `fill` is set, there are no more columns than `fill` or the number of widgets, whichever is greater.
    The column at index `wide` is 1.5 times as wide, once there are at least `fill` columns.
    """

    def __init__(self, letters: int, *, fill: int = 0, wide: int | None = None) -> None:
        super().__init__()
        self.letters, self._fill, self._wide = letters, fill, wide
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(8)
        self._grid.setVerticalSpacing(4)
        self._grid.setSizeConstraint(QGridLayout.SizeConstraint.SetNoConstraint)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.widgets: list[QWidget] = []
        self._count = 0

    def hold(self, widgets: Sequence[QWidget]) -> None:
        """Show only `widgets`. Widgets shown before are hidden, and can be reused."""
        if list(widgets) != self.widgets:
            for widget in self.widgets:
                self._grid.removeWidget(widget)
                if widget not in widgets:
                    widget.hide()
            self.widgets = list(widgets)
            self._arrange()
        self.setVisible(bool(widgets))

    def replace(self, widgets: Sequence[QWidget]) -> None:
        """Show `widgets`, and delete the widgets shown before."""
        old = self.widgets
        self.hold(widgets)
        for widget in old:
            widget.deleteLater()

    def widen_for(self, widgets: Sequence[QWidget], least_letters: int) -> None:
        """Make the columns wide enough for the widest of `widgets`."""
        for widget in widgets:
            widget.ensurePolished()
        widest = max((widget.sizeHint().width() for widget in widgets), default=0) + self._grid.horizontalSpacing()
        self.letters = max(least_letters, math.ceil(widest / self.fontMetrics().horizontalAdvance("n")))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self._grid.sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._columns_that_fit() != self._count:
            self._arrange()

    def _columns_that_fit(self) -> int:
        fitting = self.width() // (self.fontMetrics().horizontalAdvance("n") * self.letters)
        return max(1, min(fitting, max(self._fill, len(self.widgets))) if self._fill else fitting)

    def _arrange(self) -> None:
        self._count = self._columns_that_fit()
        for column in range(max(self._count, self._grid.columnCount())):
            wide = column == self._wide and self._count >= self._fill
            self._grid.setColumnStretch(column, (2 + wide) * (column < self._count))
        for place, widget in enumerate(self.widgets):
            self._grid.removeWidget(widget)
            widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            self._grid.addWidget(widget, *divmod(place, self._count))
            widget.show()
        self.updateGeometry()
