"""What a rule does to the characters' sheets."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QSpinBox, QWidget

from gurps_desk.core.pausable import Pausable
from gurps_desk.core.text import counted
from gurps_desk.document.rules.sheet_comparison import (
    USUAL_INITIATIVE_ROLL,
    rolls_initiative,
    sheet_changes,
    trial_characters,
)
from gurps_desk.model.rule import Rulebook
from gurps_desk.play.trial.comparison import FigureComparison
from gurps_desk.play.trial.plan import Trial
from gurps_desk.qt.rules.trial.comparison_table import ComparisonTable, SheetChangeRows
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import column_of, row_of

SHEETS_PER_KEYSTROKE = 40
"""How many sheets are worked out in full after a keystroke. The rest are compared on request."""


class SheetsTab(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.summary = plain_label(role="caption", wrap=True)
        self.table = ComparisonTable("Numbers that the rule changes", ("Number", "Without", "With the rule"))
        self.roll = QSpinBox(minimum=1, maximum=999, value=USUAL_INITIATIVE_ROLL)
        self.roll.setAccessibleName("Initiative roll")
        self.roll.valueChanged.connect(self.changed)
        self._roll_label = plain_label("Initiative roll", "caption")
        self._rulebook: Rulebook | None = None
        self._compare_all_for: Rulebook | None = None
        self.rest = QPushButton(autoDefault=False)
        self.rest.clicked.connect(self._compare_all)
        self.rest.hide()
        top = row_of((self.summary, 1))
        for widget in (self._roll_label, self.roll):
            top.addWidget(widget)
            widget.hide()
        column_of(top, (self.table, 1), self.rest, on=self, margins=(0, 8, 0, 0))

    def clear(self) -> None:
        self._show([], "", "")
        self.rest.hide()

    def work(self, trial: Trial) -> Pausable[list[str]]:
        """Fill the tab. Returns a message for each formula that failed."""
        listing, everyone, slow = SheetChangeRows(), {each.id for each in trial_characters(trial)}, 0
        problems: dict[str, None] = {}
        left = set(everyone)
        for change in sheet_changes(trial, self.roll.value()):
            listing.add(change)
            problems |= dict.fromkeys(change.problems)
            slow += change.in_full and change.character.id in left
            left.discard(change.character.id)
            if slow >= SHEETS_PER_KEYSTROKE and self._compare_all_for is not trial.after:
                break
            if listing.due():
                self._show(listing.rows, f"Comparing sheets: {len(left):,} to go…", "No change so far.")
            yield
        self._rulebook, rows, changed = trial.after, listing.rows, len(listing.changed & everyone)
        whose = counted(len(everyone) - len(left), "sheet" if trial.campaign.characters else "stand-in")
        whose = f"the first {whose}" if left else whose
        summary = f"Changes {changed:,} of {whose}. What was bought stays." if changed else f"Tried on {whose}."
        self._show(rows, summary, f"Nothing changes on {whose}." if left else "Nothing on any sheet changes.")
        self.rest.setText(f"Compare the Other {len(left):,}")
        self.rest.setVisible(bool(left))
        asks = any(row.key.startswith("initiative") for row in rows) and any(map(rolls_initiative, trial.rulebooks))
        for widget in (self._roll_label, self.roll):
            widget.setVisible(asks or self.roll.value() != USUAL_INITIATIVE_ROLL)
        return list(problems)

    def _compare_all(self) -> None:
        self._compare_all_for = self._rulebook
        self.table.setFocus()
        self.rest.hide()
        self.changed.emit()

    def _show(self, rows: list[FigureComparison], summary: str, if_empty: str) -> None:
        self.summary.setText(summary)
        self.table.empty_text = if_empty
        self.table.show_rows(rows)
        self.table.viewport().update()
