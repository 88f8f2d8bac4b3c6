"""A placeholder that builds its panel on demand, so that the window opens sooner."""

from collections.abc import Callable
from functools import cached_property
from typing import Generic, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from gurps_desk.qt.widgets.layouts import column_of

W = TypeVar("W", bound=QWidget)


class LazyPanel(QWidget, Generic[W]):
    """Builds its panel when it is first shown, or `panel` is first asked for."""

    def __init__(self, build: Callable[[], W]) -> None:
        super().__init__()
        self._build = build
        self._layout = column_of(on=self, margins=0)

    @cached_property
    def panel(self) -> W:
        panel = self._build()
        self._layout.addWidget(panel)
        self.setFocusProxy(panel)
        return panel

    def showEvent(self, event: QShowEvent) -> None:
        self.panel.show()
