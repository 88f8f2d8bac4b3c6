"""The list of conflicts between a player's edits and the GM's, each with a choice of version."""

from datetime import datetime

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QRadioButton, QScrollArea, QWidget

from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import counted
from gurps_desk.document.players.merge import Change
from gurps_desk.document.players.review import ProposedChange
from gurps_desk.qt.campaign.wall_clock import local_time
from gurps_desk.qt.widgets.labels import escape_mnemonic, plain_label

_MOST_IN_SIGHT = 5
_WIDEST = 150


class ConflictList(QScrollArea):
    answered = Signal()

    def __init__(self, proposals: list[ProposedChange], player: str, gm: str, exported_at: datetime | None) -> None:
        """`player` and `gm` label each side's version. The GM's changes are dated "after `exported_at`"."""
        super().__init__(widgetResizable=True)
        self.setAccessibleName("Conflicts")
        self.choices: dict[Change, tuple[QRadioButton, QRadioButton]] = {}
        content = QWidget()
        grid = QGridLayout(content)
        grid.setHorizontalSpacing(24)
        grid.setVerticalSpacing(2)
        grid.setContentsMargins(0, 0, 0, 0)
        for proposal in proposals:
            pair = QButtonGroup(self)
            self.choices[proposal.change] = (
                _choice(grid, pair, f"{player}: {proposal.text}", "changed", proposal.made),
                _choice(grid, pair, f"{gm}: {proposal.conflict}", "changed after", exported_at),
            )
            if proposal.warning:
                grid.addWidget(plain_label(f"⚠ {proposal.warning}", tone="warn"), grid.rowCount(), 0, 1, 2)
            grid.setRowMinimumHeight(grid.rowCount(), self.fontMetrics().height() // 2)
            pair.buttonToggled.connect(self.answered)
        grid.setColumnStretch(2, 1)
        grid.setRowStretch(grid.rowCount(), 1)
        self.setWidget(content)
        most = self.fontMetrics().height() * 3 * _MOST_IN_SIGHT
        self.setMinimumHeight(min(most, content.sizeHint().height() + self.fontMetrics().height()))
        self.setMaximumHeight(self.minimumHeight())
        # Long choices widen the dialog, within a small screen, before they scroll.
        letter = self.fontMetrics().averageCharWidth()
        self.setMinimumWidth(min(content.sizeHint().width() + 4 * letter, _WIDEST * letter))
        if self.choices:
            self.setFocusProxy(next(iter(self.choices.values()))[0])

    def taken(self) -> set[Change]:
        return {change for change, (player, _) in self.choices.items() if player.isChecked()}

    def require_choices(self) -> None:
        if left := sum(not (player.isChecked() or gm.isChecked()) for player, gm in self.choices.values()):
            raise DeskError(f"{counted(left, 'conflict')} left to settle. Choose which version to keep.")


def _choice(grid: QGridLayout, pair: QButtonGroup, text: str, lead: str, moment: datetime | None) -> QRadioButton:
    choice, row = QRadioButton(escape_mnemonic(text)), grid.rowCount()
    pair.addButton(choice)
    grid.addWidget(choice, row, 0)
    if moment:
        grid.addWidget(plain_label(f"{lead} {local_time(moment)}", "caption"), row, 1)
    return choice
