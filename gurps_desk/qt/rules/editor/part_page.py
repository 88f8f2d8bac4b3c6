"""One part of a rule: its heading, its form, and what is wrong with it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QPushButton, QWidget

from gurps_desk.document.authoring.editor_text import advice, heading, other_rules_on_slot
from gurps_desk.document.authoring.rule_parts import PartPath, RulePart
from gurps_desk.model.effect import AFTER_ROLL, Adjustment, ConditionKind, Maneuver, Option, Stat
from gurps_desk.model.rule import Example, Rule
from gurps_desk.qt.editors.list_cards import in_scroll_area
from gurps_desk.qt.rules.editor.context import EditorContext
from gurps_desk.qt.rules.editor.formula_field import FormulaField
from gurps_desk.qt.rules.editor.part_forms import form_for
from gurps_desk.qt.rules.editor.shared_fields import SharedFields
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.model_form import Form
from gurps_desk.qt.widgets.theme import styled
from gurps_desk.rules.validation.formula_sites import Path, formula_sites
from gurps_desk.rules.vocabulary import Reach

_MOST_FAULTS = 4


class PartPage(QWidget):
    """The page for the part at `where`, or for the rule as a whole if `where` is None."""

    follow_up_wanted = Signal()

    def __init__(self, context: EditorContext, where: PartPath | None, part: RulePart | Rule) -> None:
        super().__init__()
        self._context, self.where, self._part = context, where, part
        self.form: Form = Form(form_for(part, SharedFields(context), lambda: self._part), part)
        self.form.edited.connect(self._set_part)
        self.title, self._advice = plain_label(role="heading", wrap=True), plain_label(role="caption", wrap=True)
        self.verdict = plain_label(wrap=True)
        self.follow_up_button = QPushButton(icon("add"), "", autoDefault=False)
        self.neighbours = plain_label(tone="muted", wrap=True)
        self._neighbours_title = plain_label("What other rules do to it", "strong")
        self.follow_up_button.clicked.connect(self.follow_up_wanted)
        top = row_of((self.title, 1))
        top.addWidget(self.follow_up_button, alignment=Qt.AlignmentFlag.AlignTop)
        column = column_of(top, self._advice, self.verdict, on=self, margins=0, spacing=4)
        column.addSpacing(4)
        column.addWidget(in_scroll_area(self._with_neighbours()), 1)

    def load(self, part: RulePart | Rule) -> None:
        self._part = part
        self.form.load(part)

    def formula_fields(self) -> Sequence[FormulaField]:
        return self.form.findChildren(FormulaField)

    def review(self) -> None:
        """Show this part's mistakes, each beside the field that it concerns if there is one."""
        draft, start = self._context.draft, self.where or ()
        self.title.setText(heading(self._part, draft.rules))
        self._advice.setText(advice(self._part, draft))
        is_pool = isinstance(self._part, Stat) and self._part.kind == "pool"
        self.follow_up_button.setText("Say What &Moves It…" if is_pool else "Say What It &Changes…")
        # An option after a roll comes too late to change a figure, and has only its actions.
        too_late = isinstance(self._part, Option) and self._part.moment == AFTER_ROLL
        self.follow_up_button.setVisible(
            is_pool or (isinstance(self._part, Option | ConditionKind | Maneuver) and not too_late)
        )
        self.neighbours.setText("\n".join(f"• {line}" for line in other_rules_on_slot(self._part, draft)))
        self._neighbours_title.setVisible(bool(self.neighbours.text()))
        mistakes = [each for each in draft.mistakes if each.path[:2] == start]
        fields = {path: field for path, field in self.form.walk(start) if isinstance(field, FormulaField)}
        self._set_names_in_scope(fields)
        for path, field in fields.items():
            field.show_mistakes([each for each in mistakes if each.path == path])
        self._show_verdict([str(each) for each in mistakes if each.path not in fields])

    def focus_on(self, path: Path) -> None:
        next((field for at, field in self.form.walk(self.where or ()) if at == path), self.form).setFocus()

    def begin(self) -> None:
        """Focus the formula of an adjustment, or the name of any other part."""
        self.form.begin()
        field = dict(self.form.walk()).get(("formula",))
        if isinstance(self._part, Adjustment) and isinstance(field, FormulaField):
            field.setFocus()
        # Qt selects a field's text only in an active window, and the picker has only just closed.
        if isinstance(box := self.focusWidget(), QLineEdit | QPlainTextEdit):
            box.selectAll()

    def _set_names_in_scope(self, fields: dict[Path, FormulaField]) -> None:
        """Set the names that each formula field can use. Figures and examples get any that an effect can use."""
        draft = self._context.draft
        reaches = {
            place.path: place.reach for place in formula_sites(draft.rule, draft.rules) if place.path[0] == "effects"
        }
        anywhere = Reach(tuple(dict.fromkeys(name for reach in reaches.values() for name in reach.situations)))
        for field in self.formula_fields():
            field.reach = anywhere
        for path, field in fields.items():
            field.reach = reaches.get(path, anywhere)

    def _show_verdict(self, faults: list[str]) -> None:
        """Show the `faults` that belong to no one field, and whether an example passes."""
        if isinstance(self._part, Example) and self.where:
            faults = [*faults, *(f"Fails: {fault}" for fault in self._context.draft.trials[self.where[1]].faults)]
        if faults:
            styled(self.verdict, "", "bad").setText("\n".join(faults[:_MOST_FAULTS]))
        else:
            styled(self.verdict, "strong", "good").setText("Passes" if isinstance(self._part, Example) else "")
        self.verdict.setVisible(bool(self.verdict.text()))

    def _with_neighbours(self) -> QWidget:
        self.neighbours.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.neighbours.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        holder = QWidget()
        column_of(self.form, self._neighbours_title, self.neighbours, on=holder, margins=0)
        return holder

    def _set_part(self, part: RulePart | Rule) -> None:
        self._part = part
