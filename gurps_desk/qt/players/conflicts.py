"""Things that both sides changed, each a choice of two."""

from datetime import datetime

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QRadioButton, QScrollArea, QWidget

from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import counted
from gurps_desk.document.players.merge import Change
from gurps_desk.document.players.review import Proposal
from gurps_desk.qt.campaign.real_time import local_time
from gurps_desk.qt.widgets.labels import no_mnemonic, plain_label
from gurps_desk.qt.widgets.theme import Tone

_MOST_IN_SIGHT = 4


class Conflicts(QScrollArea):
    answered = Signal()

    def __init__(self, proposals: list[Proposal], player: str, gm: str, parted: datetime | None) -> None:
        """`player` and `gm` are the words for each side's version. The GM's changes are dated only by `parted`."""
        super().__init__(widgetResizable=True)
        self.setAccessibleName("Conflicts")
        self.choices: dict[Change, tuple[QRadioButton, QRadioButton]] = {}
        paper = QWidget()
        grid = QGridLayout(paper)
        grid.setHorizontalSpacing(24)
        grid.setVerticalSpacing(0)
        for proposal in proposals:
            row, pair = grid.rowCount(), QButtonGroup(self)
            theirs, ours = (
                QRadioButton(no_mnemonic(text)) for text in (f"{player}: {proposal.text}", f"{gm}: {proposal.rival}")
            )
            self.choices[proposal.change] = theirs, ours
            for column, choice in enumerate((theirs, ours)):
                pair.addButton(choice)
                grid.addWidget(choice, row, column)
            for column, (lead, moment) in enumerate((("Changed", proposal.made), ("Changed after", parted))):
                if moment:
                    grid.addWidget(self._note(f"{lead} {local_time(moment)}", "muted"), row + 1, column)
            if proposal.breach:
                grid.addWidget(self._note(f"⚠ {proposal.breach}", "warn"), row + 2, 0, 1, 2)
            pair.buttonToggled.connect(self.answered)
        grid.setColumnStretch(2, 1)
        grid.setRowStretch(grid.rowCount(), 1)
        self.setWidget(paper)
        most = self.fontMetrics().height() * 3 * _MOST_IN_SIGHT
        self.setMinimumHeight(min(most, paper.sizeHint().height() + self.fontMetrics().height()))
        self.setMaximumHeight(self.minimumHeight())
        if self.choices:
            self.setFocusProxy(next(iter(self.choices.values()))[0])

    @staticmethod
    def _note(text: str, tone: Tone) -> QWidget:
        note = plain_label(text, "caption", tone)
        # In line with the words of the choice above it.
        note.setContentsMargins(20, 0, 0, 6)
        return note

    def taken(self) -> set[Change]:
        return {change for change, (player, _) in self.choices.items() if player.isChecked()}

    def insist(self) -> None:
        if left := sum(not (player.isChecked() or gm.isChecked()) for player, gm in self.choices.values()):
            raise DeskError(f"{counted(left, 'conflict')} left to settle. Choose which version to keep.")
