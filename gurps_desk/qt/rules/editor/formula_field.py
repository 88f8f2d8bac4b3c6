"""A form's control for a formula, with its mistakes beneath it."""

from collections.abc import Sequence
from contextlib import suppress

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QPushButton

from gurps_desk.core.errors import DeskError
from gurps_desk.core.formula import FormulaError, formula
from gurps_desk.core.units import parse_duration
from gurps_desk.document.authoring.completion import Completion, completions
from gurps_desk.qt.rules.editor.context import EditorContext
from gurps_desk.qt.rules.editor.formula_box import FormulaBox, name_pattern
from gurps_desk.qt.widgets.labels import escape_mnemonic, plain_label, show_or_hide
from gurps_desk.qt.widgets.layouts import column_of
from gurps_desk.qt.widgets.model_form import Control
from gurps_desk.qt.widgets.theme import styled
from gurps_desk.rules.validation.mistake import Mistake
from gurps_desk.rules.vocabulary import Reach

REQUIRED = "required"
TYPING_PAUSE_MS = 350
"""How long after the last key the formula is checked."""


class FormulaField(Control):
    """Edits a formula; empty means `blank`. Invalid text stays in the box, and the rule keeps the last valid one."""

    def __init__(
        self,
        context: EditorContext,
        text: str | None,
        blank: str | None = REQUIRED,
        placeholder: str = "",
        slot: str = "",
    ) -> None:
        super().__init__()
        self._context, self._blank, self._slot = context, blank, slot
        self.reach, self.unreadable = Reach(), ""
        self._mistakes: Sequence[Mistake] = ()
        self.box = FormulaBox("" if text == blank else text or "", placeholder, self._offer)
        self.message = plain_label(role="error", wrap=True)
        self.suggestion_button = QPushButton(autoDefault=False)
        column = column_of(self.box, self.message, on=self, margins=0, spacing=3)
        column.addWidget(self.suggestion_button, alignment=Qt.AlignmentFlag.AlignLeft)
        self.setFocusProxy(self.box)
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS * 3)
        self._pause.timeout.connect(self._show)
        self.box.textChanged.connect(self._typed)
        self.box.left.connect(self._show)
        self.suggestion_button.clicked.connect(self._apply_suggestion)
        self._show()

    def show_mistakes(self, mistakes: Sequence[Mistake]) -> None:
        self._mistakes = mistakes
        # A name that is still being typed is no mistake yet.
        if not (self._pause.isActive() and (mistakes or self.unreadable)):
            self._show()

    def reveal_problem(self) -> bool:
        if self.unreadable:
            self._show()
            self.box.setFocus()
        return bool(self.unreadable)

    def _value(self, text: str) -> str | None:
        if not text and self._blank != REQUIRED:
            return self._blank
        if not text:
            raise FormulaError("It needs a number or a formula.")
        return formula(text).text

    def _offer(self, before: str) -> list[Completion]:
        return completions(before, self.reach, self._context.draft.vocabulary, self._context.campaign, self._slot)

    def _typed(self) -> None:
        self._pause.start()
        try:
            value, self.unreadable = self._value(self.box.toPlainText().strip()), ""
        except FormulaError as error:
            self.unreadable = str(error)
        else:
            self.edited.emit(value)

    def _show(self) -> None:
        mistakes = () if self.unreadable or self.box.is_offering else self._mistakes
        words = "" if self.box.is_offering else self.unreadable or "\n".join(map(str, mistakes[:3]))
        show_or_hide(self.message, words)
        self.box.setAccessibleDescription(words)
        self.box.underline([each.wrong for each in mistakes if each.wrong])
        styled(self.box, tone="bad" if words else "")
        right = next((each.right for each in mistakes if each.right), "")
        self.suggestion_button.setText(f"Use “{escape_mnemonic(right)}”")
        self.suggestion_button.setVisible(bool(right))

    def _apply_suggestion(self) -> None:
        mistake = next(each for each in self._mistakes if each.right)
        self.box.setFocus()
        self.box.retype(name_pattern(mistake.wrong).sub(lambda _: mistake.right, self.box.toPlainText()))


class DurationField(FormulaField):
    """Seconds, as a formula or as a time such as `10 min`."""

    def _value(self, text: str) -> str | None:
        try:
            return super()._value(text)
        except FormulaError:
            with suppress(DeskError):
                return str(parse_duration(text))
            raise


class TextTemplateField(FormulaField):
    """Text, which may hold formulas in braces."""

    def _value(self, text: str) -> str:
        return text

    def _offer(self, before: str) -> list[Completion]:
        _, brace, inside = before.rpartition("{")
        return super()._offer(inside) if brace and "}" not in inside else []
