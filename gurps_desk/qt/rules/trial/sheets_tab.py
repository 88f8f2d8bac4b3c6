"""What a rule does to the characters' sheets."""

from time import perf_counter

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QSpinBox, QVBoxLayout, QWidget

from gurps_desk.core.text import counted
from gurps_desk.document.rule_preview import USUAL_INITIATIVE_ROLL, rolls_initiative, sheet_changes, subjects
from gurps_desk.play.trial.figures import Comparison
from gurps_desk.play.trial.plan import Trial
from gurps_desk.play.trial.work import Work
from gurps_desk.qt.rules.trial.table import ComparisonTable, under_heading
from gurps_desk.qt.widgets.labels import plain_label

_FIRST_REPORT_SECONDS = 0.25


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
        top = QHBoxLayout()
        top.addWidget(self.summary, 1)
        for widget in (self._roll_label, self.roll):
            top.addWidget(widget)
            widget.hide()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 8, 0, 0)
        layout.addLayout(top)
        layout.addWidget(self.table, 1)

    def clear(self) -> None:
        self._show([], "", "")

    def work(self, trial: Trial) -> Work[list[str]]:
        """Gives the formulas that failed."""
        rows: list[Comparison] = []
        problems: dict[str, None] = {}
        everyone = {each.id for each in subjects(trial)}
        changed, began, wait = 0, perf_counter(), _FIRST_REPORT_SECONDS
        for done, change in enumerate(sheet_changes(trial, self.roll.value())):
            problems |= dict.fromkeys(change.problems)
            if change.rows:
                rows += under_heading(change.character, change.rows)
                changed += change.character.id in everyone
            if perf_counter() - began > wait:
                self._show(rows, f"Comparing sheets: {done:,} of {len(everyone):,}…", "No change so far.")
                wait *= 1.5
            yield
        whose = counted(len(everyone), "sheet" if trial.campaign.characters else "stand-in")
        summary = (
            f"Changes {changed:,} of {whose}. What was bought stays as it is." if changed else f"Tried on {whose}."
        )
        self._show(rows, summary, "Nothing on any sheet changes.")
        asks = any(row.key.startswith("initiative") for row in rows) and any(map(rolls_initiative, trial.rulebooks))
        for widget in (self._roll_label, self.roll):
            widget.setVisible(asks or self.roll.value() != USUAL_INITIATIVE_ROLL)
        return list(problems)

    def _show(self, rows: list[Comparison], summary: str, if_empty: str) -> None:
        self.summary.setText(summary)
        self.table.empty_text = if_empty
        self.table.show_rows(rows)
        self.table.viewport().update()
