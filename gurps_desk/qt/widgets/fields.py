"""Fields for typing in."""

from collections.abc import Callable
from typing import Generic, TypeVar

from pydantic import ValidationError
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from gurps_desk.core.errors import DeskError, plain_message
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.theme import styled

T = TypeVar("T")


class ParsedField(QWidget, Generic[T]):
    """A line edit whose text goes through `parse`. A refusal appears under it, and the text stays to be corrected."""

    entered = Signal(object)
    """The parsed value, when the user presses Enter or leaves the field after changing it."""

    def __init__(self, parse: Callable[[str], T], name: str, placeholder: str = "") -> None:
        super().__init__()
        self._parse = parse
        self.edit = QLineEdit(placeholderText=placeholder)
        self.edit.setAccessibleName(name)
        self.refusal = plain_label(role="error", wrap=True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        layout.addWidget(self.edit)
        layout.addWidget(self.refusal)
        self.refusal.hide()
        self.setFocusProxy(self.edit)
        self.edit.textEdited.connect(self._typed)
        self.edit.editingFinished.connect(self._finished)

    def value(self) -> T | None:
        """What is typed, or None with the refusal shown."""
        try:
            parsed = self._parse(self.edit.text())
        except (DeskError, ValidationError) as error:
            self.refuse(plain_message(error))
            return None
        self.refuse("")
        return parsed

    def show_text(self, text: str) -> None:
        """Show the stored value, unless the user is in the middle of typing another."""
        if not (self.edit.hasFocus() and self.edit.isModified()):
            self.edit.setText(text)
            self.refuse("")

    def refuse(self, reason: str) -> None:
        """Show `reason`, such as the result of `Desk.attempt`. An empty one clears the last."""
        self.refusal.setText(reason)
        self.refusal.setVisible(bool(reason))
        self.edit.setAccessibleDescription(reason)
        styled(self.edit, tone="bad" if reason else "")

    def _typed(self) -> None:
        self.refuse("")

    def _finished(self) -> None:
        if self.edit.isModified():
            parsed = self.value()
            if not self.refusal.text():
                self.edit.setModified(False)
                self.entered.emit(parsed)


def search_field(name: str) -> QLineEdit:
    field = QLineEdit(placeholderText=name, clearButtonEnabled=True)
    field.setAccessibleName(name)
    field.addAction(icon("search", "muted"), QLineEdit.ActionPosition.LeadingPosition)
    return field
