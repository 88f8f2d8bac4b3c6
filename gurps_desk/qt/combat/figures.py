"""A target number, large, beside its terms and its odds."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from gurps_desk.core.working import Worked
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.labels import WorkedLabel, plain_label


class Figures(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.number = WorkedLabel(desk, "huge-number")
        self.number.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.odds = plain_label(role="strong", wrap=True)
        self.terms = plain_label(tone="muted", wrap=True)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setHorizontalSpacing(10)
        layout.setVerticalSpacing(0)
        layout.addWidget(self.number, 0, 0, 2, 1)
        layout.addWidget(self.odds, 0, 1)
        layout.addWidget(self.terms, 1, 1)
        layout.setColumnStretch(1, 1)

    def show_target(self, title: str, target: Worked, odds: str) -> None:
        self.number.show_worked(title, target)
        self.odds.setText(odds)
        self.terms.setText(target.inline())
