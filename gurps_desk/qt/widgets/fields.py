"""Input fields, with a caption above or the reason for a refusal below."""

from collections.abc import Callable
from typing import Generic, TypeVar

from pydantic import ValidationError
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from gurps_desk.core.errors import DeskError, plain_message
from gurps_desk.core.metric import in_chosen_units
from gurps_desk.qt.widgets.choice_boxes import SuggestionBox
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.labels import caption_label, error_label, show_or_hide
from gurps_desk.qt.widgets.layouts import column_of
from gurps_desk.qt.widgets.theme import styled

T = TypeVar("T")


class Captioned(QWidget):
    """A control under its caption. With `mnemonic`, an & in the caption marks the control's Alt key."""

    def __init__(self, caption: str | None, control: QWidget, spacing: int = 1, *, mnemonic: bool = True) -> None:
        """`caption` is None for a control that shows its own name, such as a check box."""
        super().__init__()
        self.label = caption_label(caption or "", control if mnemonic else None, "caption")
        self.column = column_of(control, on=self, margins=0, spacing=spacing)
        if caption is not None:
            self.column.insertWidget(0, self.label)
            # Keeps this field level with a taller one beside it.
            self.column.setAlignment(Qt.AlignmentFlag.AlignTop)


class FieldError(DeskError):
    """An input error that belongs to one field. Pass the message to `show` to display it there."""

    def __init__(self, reason: str, field: QWidget, show: Callable[[str], None]) -> None:
        super().__init__(reason)
        self.field, self.show = field, show


class RefusableField(QWidget):
    """A control with a label beneath it for the reason that its input was refused."""

    def __init__(self, control: QWidget) -> None:
        super().__init__()
        self.refusal = error_label()
        self.column = column_of(control, self.refusal, on=self, margins=0, spacing=2)
        self.setFocusProxy(control)

    def refuse(self, reason: str = "") -> None:
        """Show `reason`, such as the result of `Desk.attempt`. An empty string clears the label."""
        show_or_hide(self.refusal, reason)

    def error(self, reason: str) -> FieldError:
        return FieldError(reason, self, self.refuse)


class SuggestionField(RefusableField):
    """Free text that can be refused, with a list to pick from."""

    def __init__(self, name: str, placeholder: str) -> None:
        self.box = SuggestionBox(name, placeholder)
        super().__init__(self.box)
        # A completer would swallow the Enter that confirms the dialog.
        self.box.setCompleter(None)  # type: ignore[arg-type]
        self.box.editTextChanged.connect(lambda: self.refuse())

    def text(self) -> str:
        return self.box.currentText().strip()


class ParsedField(RefusableField, Generic[T]):
    """A line edit whose text goes through `parse`. A refusal appears under it, and the text stays to be corrected."""

    entered = Signal(object)
    """The parsed value, when the user presses Enter or leaves the field after changing it."""

    def __init__(self, parse: Callable[[str], T], name: str, placeholder: str = "") -> None:
        self.edit = QLineEdit(placeholderText=in_chosen_units(placeholder))
        super().__init__(self.edit)
        self._parse = parse
        self.edit.setAccessibleName(in_chosen_units(name))
        self.edit.textEdited.connect(self._clear_refusal)
        self.edit.editingFinished.connect(self._emit_if_valid)

    def read(self) -> T:
        """The parsed text. Raises `FieldError` and shows nothing, so it can be called at every key."""
        try:
            return self._parse(self.edit.text())
        except DeskError as error:
            raise self.error(str(error)) from error

    def value(self) -> T | None:
        """The parsed text. If it is invalid, show the reason and return None."""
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

    def refuse(self, reason: str = "") -> None:
        super().refuse(reason)
        self.edit.setAccessibleDescription(reason)
        styled(self.edit, tone="bad" if reason else "")

    def _clear_refusal(self) -> None:
        self.refuse("")

    def _emit_if_valid(self) -> None:
        if self.edit.isModified():
            parsed = self.value()
            if not self.refusal.text():
                self.edit.setModified(False)
                self.entered.emit(parsed)


def search_field(name: str) -> QLineEdit:
    field = QLineEdit(placeholderText=name)
    field.setAccessibleName(name)
    field.addAction(icon("search", "muted"), QLineEdit.ActionPosition.LeadingPosition)
    # The clear button is enabled lazily, since Qt searches the desktop's icon themes for its icon.
    field.textChanged.connect(lambda: field.setClearButtonEnabled(True))
    return field
