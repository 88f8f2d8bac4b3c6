"""Fields that change the character as one types."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from gurps_desk.model.campaign import Campaign
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.actions import is_undo_key
from gurps_desk.qt.widgets.theme import styled

TextOperation = Callable[[Campaign, str, str], Campaign]
"""An edit, called with the campaign, the character's id and the typed text."""


class LiveField(QLineEdit):
    """A line edit applied as the user types, with one undo step per visit. Esc or refused text restores the old value.

    With `at_once` off nothing changes until Enter, for values whose every change is logged.
    """

    def __init__(self, desk: Desk, name: str, enter: TextOperation, *, at_once: bool = True) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._desk, self._enter, self._at_once = desk, enter, at_once
        self._owner = self._stored = self._refusal = ""
        self._visit: object = None
        self._applying = False
        self.textEdited.connect(self._typed)
        self.editingFinished.connect(self._finish)

    def show_text(self, text: str) -> None:
        if self._applying or text != self._stored or self._owner != self._desk.shown_character:
            self._owner, self._stored = self._desk.shown_character, text
            if not self._applying:
                self._reset()

    def type_text(self, text: str) -> None:
        self.setText(text)
        self._typed()

    def event(self, event: QEvent) -> bool:
        return False if is_undo_key(event) else super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._visit:
            with self._as_one_change():
                self._desk.document.discard_step(self._visit)
            self._reset()
            self.selectAll()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            # Select the text only after the click has placed the cursor.
            QTimer.singleShot(0, self, self.selectAll)

    def _typed(self) -> None:
        self._visit = self._visit or object()
        if self._at_once:
            self._apply()

    def _apply(self) -> None:
        label, owner, text = f"Change {self.accessibleName()}", self._owner, self.text()
        with self._as_one_change():
            # Undo the partial value, such as the 1 typed on the way to 12.
            self._desk.document.discard_step(self._visit)
            self._refusal = self._desk.attempt(label, lambda campaign: self._enter(campaign, owner, text), self._visit)
        styled(self, tone="bad" if self._refusal and text else "")

    @contextmanager
    def _as_one_change(self) -> Iterator[None]:
        """Notify listeners once, at the end, and keep this field's text as typed."""
        before, self._applying = self._desk.campaign, True
        try:
            with QSignalBlocker(self._desk):
                yield
        finally:
            self._desk.changed.emit(before, self._desk.campaign)
            self._applying = False

    def _finish(self) -> None:
        if self._visit and self._desk.campaign.find(self._owner):
            if not self._at_once:
                self._apply()
            refusal = self._refusal
            self._reset()
            if self.hasFocus():
                self.selectAll()
            if refusal:
                self._desk.refused.emit(refusal)

    def _reset(self) -> None:
        self._visit, self._refusal = None, ""
        self.setText(self._stored)
        self.setCursorPosition(0)
        styled(self, tone="")
