"""Editing a short list of names with values, such as an example's inputs."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLineEdit

from gurps_desk.document.authoring.table_cells import parse_plain, plain_text
from gurps_desk.model.effect import Plain
from gurps_desk.qt.rules.editor.context import EditorContext
from gurps_desk.qt.rules.editor.formula_field import FormulaField
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.model_form import Control

_TOP = Qt.AlignmentFlag.AlignTop


class NameValueList(Control):
    """Name and value pairs, ending in an empty line. `made` builds the control's value from the complete pairs."""

    def __init__(
        self, context: EditorContext, pairs: Mapping[str, Plain], hint: str, made: Callable[[dict[str, Plain]], object]
    ) -> None:
        super().__init__()
        self._context, self._hint, self._make_value = context, hint, made
        self.lines: list[tuple[FormulaField, QLineEdit]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(3)
        self._grid.setColumnStretch(0, 3)
        self._grid.setColumnStretch(2, 1)
        for name, value in pairs.items():
            self._add(name, plain_text(value))
        self._add("", "")
        self.setFocusProxy(self.lines[0][0])

    def reveal_problem(self) -> bool:
        return any(name.reveal_problem() for name, _ in self.lines)

    def _add(self, name: str, value: str) -> None:
        field, line = FormulaField(self._context, name, "", self._hint), QLineEdit(value)
        field.box.setAccessibleName("Name")
        line.setAccessibleName("Value")
        verb = plain_label("is")
        verb.setMinimumHeight(line.sizeHint().height())
        for column, widget in enumerate((field, verb, line)):
            self._grid.addWidget(widget, len(self.lines), column, _TOP)
        self.lines.append((field, line))
        field.edited.connect(self._changed)
        line.textChanged.connect(self._changed)

    def _changed(self) -> None:
        texts = [(name.box.toPlainText().strip(), line.text()) for name, line in self.lines if not name.unreadable]
        if self.lines[-1][0].box.toPlainText():
            self._add("", "")
        self.offer(lambda: self._make_value({name: parse_plain(text) for name, text in texts if name and text.strip()}))
