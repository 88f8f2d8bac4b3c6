"""A label for a number, which shows its working."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from gurps_desk.core.metric import in_chosen_units
from gurps_desk.core.working import Worked
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.keys import is_key
from gurps_desk.qt.widgets.labels import PlainLabel, working_tooltip
from gurps_desk.qt.widgets.theme import styled

_PRESS_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


class WorkedLabel(PlainLabel):
    """A number that shows its working on hover or F1 and, if `clickable`, answers a click, Enter or Space."""

    clicked = Signal()

    def __init__(self, desk: Desk, role: str = "", *, clickable: bool = False, parent: QWidget | None = None) -> None:
        super().__init__(parent=parent)
        self._desk, self._clickable = desk, clickable
        self.title, self.worked = "", Worked()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setProperty("clickable", clickable)
        if clickable:
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        styled(self, role)

    def show_worked(self, title: str, worked: Worked, shown: str = "") -> None:
        if (title, worked, shown or str(worked)) == (self.title, self.worked, self._given):
            return
        self.title, self.worked = title, worked
        self.setText(shown or str(worked))
        self._update_tooltip()

    def follow_units(self) -> None:
        super().follow_units()
        if self.title:
            self._update_tooltip()

    def _update_tooltip(self) -> None:
        self.setToolTip(working_tooltip(self.title, self.worked, self._given))
        self.setAccessibleName(f"{self.title} {self.text()}")
        self.setAccessibleDescription(in_chosen_units(self.worked.inline()))

    def explain(self) -> None:
        self._desk.why_asked.emit(self.title, self.worked)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and self._handles_key(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._handles_key(event):
            super().keyPressEvent(event)
        elif is_key(event, "F1"):
            self.explain()
        else:
            self.clicked.emit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            (self.clicked.emit if self._clickable else self.explain)()

    def _handles_key(self, event: QKeyEvent) -> bool:
        plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        return is_key(event, "F1") or (plain and self._clickable and event.key() in _PRESS_KEYS)
