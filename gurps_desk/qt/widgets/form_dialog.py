"""The base of every dialog that asks something and has one button to confirm, and the methods that add its fields."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from PySide6.QtCore import Qt, SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QLineEdit, QVBoxLayout, QWidget

from gurps_desk.core.errors import DeskError
from gurps_desk.qt.widgets.choice_boxes import ChoiceBox
from gurps_desk.qt.widgets.dialogs import dialog_buttons, run_modal
from gurps_desk.qt.widgets.fields import FieldError, ParsedField, SuggestionField
from gurps_desk.qt.widgets.labels import caption_label, error_label, plain_label, show_or_hide
from gurps_desk.qt.widgets.layouts import column_of, row_of

T = TypeVar("T")
W = TypeVar("W", bound=QWidget)


class FormDialog(QDialog):
    """From the top: a heading, `intro`, `body`, the fields, what confirming would do, any refusal, and the buttons."""

    starts_on_confirm = False
    """Whether the initial focus is on the confirm button instead of the first field."""

    def __init__(self, parent: QWidget | None, title: str, intro: str, verb: str, heading: str = "") -> None:
        """`verb` names the confirming button. The heading is the title, unless one is given."""
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 70)
        self.form = QFormLayout()
        self.effect = plain_label(role="strong", wrap=True)
        self.refusal = error_label()
        self.buttons, self.confirm = dialog_buttons(self, verb)
        self.body = QVBoxLayout()
        """Room for tables, above the fields."""
        self.intro = plain_label(tone="muted", wrap=True)
        parts = (
            plain_label(heading or title, "heading", wrap=True),
            self.intro,
            (self.body, 1),
            self.form,
            self.effect,
            self.refusal,
        )
        self._layout = column_of(*parts, on=self, margins=(16, 14, 16, 14), spacing=10)
        self.effect.hide()
        show_or_hide(self.intro, intro)

    def describe_effect(self) -> str:
        """What confirming would do, in a line or two."""
        return ""

    def check(self) -> None:
        """Read every field before the change is made, so that the first bad one raises `FieldError`."""
        for field in self.findChildren(ParsedField):
            if field.isEnabled() and field.isVisibleTo(self):
                field.read()

    def apply_change(self) -> str:
        """Do what was confirmed. Returns the reason if that is refused, and the dialog then stays open as typed."""
        return ""

    def add_row(self, caption: str, control: QWidget) -> None:
        self.form.addRow(caption_label(caption, control), control)

    def add_beside(self, widget: QWidget) -> None:
        """Add `widget` to the right of the fields."""
        place = self._layout.indexOf(self.form)
        self._layout.takeAt(place)
        self.form.setParent(None)
        self._layout.insertLayout(place, row_of((self.form, 1), widget, spacing=14))

    def text_field(self, caption: str, text: str = "", placeholder: str = "") -> QLineEdit:
        field = QLineEdit(text, placeholderText=placeholder)
        field.setAccessibleName(caption.replace("&", ""))
        return self._add_field(caption, field, field.textChanged)

    def parsed_field(
        self, caption: str, parse: Callable[[str], T], placeholder: str = "", text: str = ""
    ) -> ParsedField[T]:
        field = ParsedField(parse, caption.replace("&", ""), placeholder)
        field.show_text(text)
        return self._add_field(caption, field, field.edit.textChanged)

    def choice_field(self, caption: str, options: Mapping[str, str], chosen: str = "") -> ChoiceBox:
        box = ChoiceBox(caption.replace("&", ""))
        box.offer(options, chosen)
        return self._add_field(caption, box, box.currentIndexChanged)

    def suggestion_field(self, caption: str, placeholder: str) -> SuggestionField:
        field = SuggestionField(caption.replace("&", ""), placeholder)
        return self._add_field(caption, field, field.box.editTextChanged)

    def check_box(self, text: str) -> QCheckBox:
        box = QCheckBox(text)
        box.toggled.connect(self.refresh)
        self.form.addRow("", box)
        return box

    def refresh(self) -> None:
        self.refuse("")
        try:
            self.effect.setText(self.describe_effect())
        except DeskError:
            # Half-typed input is not an error yet. Confirming shows the reason.
            self.effect.clear()
        self.effect.setVisible(bool(self.effect.text()))
        self._grow_to_fit()

    def refuse(self, reason: str) -> None:
        show_or_hide(self.refusal, reason)
        self._grow_to_fit()

    def run(self) -> bool:
        self.refresh()
        # Added last, so that Tab reaches the buttons after the fields.
        self._layout.addWidget(self.buttons)
        self.confirm.setDefault(True)
        if self.starts_on_confirm:
            self.confirm.setFocus()
        if not self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            # Qt's default size assumes more wrapped lines than a dialog this wide has.
            self.ensurePolished()
            width = max(self.minimumWidth(), self.sizeHint().width())
            self.resize(width, self._layout.totalHeightForWidth(width))
        return bool(run_modal(self))

    def showEvent(self, event: QShowEvent) -> None:
        """Select the first field's suggested text, so that typing replaces it."""
        super().showEvent(event)
        if not self.focusWidget() and self.focusNextChild() and isinstance(field := self.focusWidget(), QLineEdit):
            field.selectAll()

    def accept(self) -> None:
        try:
            self.check()
        except FieldError as error:
            self.refuse("")
            error.show(str(error))
            error.field.setFocus(Qt.FocusReason.TabFocusReason)
            return
        self.refuse(self.apply_change())
        if not self.refusal.text():
            super().accept()

    def _add_field(self, caption: str, field: W, changed: SignalInstance) -> W:
        changed.connect(self.refresh)
        self.add_row(caption, field)
        return field

    def _grow_to_fit(self) -> None:
        if self.isVisible():
            self.resize(self.width(), max(self.height(), self._layout.minimumHeightForWidth(self.width())))
            if (below := self.frameGeometry().bottom() - self.screen().availableGeometry().bottom()) > 0:
                self.move(self.x(), max(self.screen().availableGeometry().top(), self.y() - below))
