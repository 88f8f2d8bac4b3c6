"""The dialogs for accepting or rejecting a player's changes, and for settling conflicts with a newer file."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QAbstractItemView, QDialogButtonBox, QWidget

from gurps_desk.core.numbers import number_text
from gurps_desk.core.text import counted
from gurps_desk.document.players.merge import Change
from gurps_desk.document.players.review import ProposedChange, Review, points_left
from gurps_desk.model.campaign import Campaign
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.players.broken_rules_label import BrokenRulesLabel
from gurps_desk.qt.players.conflict_list import ConflictList
from gurps_desk.qt.widgets.change_dialog import ChangeDialog
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.item_views import TableView
from gurps_desk.qt.widgets.labels import plain_label, plain_tooltip


def wrap_rows(view: TableView) -> None:
    """Make rows wrap and grow, since a change tracked in play can take several lines and must be read in full."""
    view.setWordWrap(True)
    view.verticalHeader().setMinimumSectionSize(view.verticalHeader().defaultSectionSize())
    view.horizontalHeader().sectionResized.connect(view.resizeRowsToContents)


class ChangeList(TableView):
    def __init__(self, proposals: list[ProposedChange], *, ticks: bool, most_in_sight: int = 9) -> None:
        super().__init__("Changes", "Nothing has changed since the file was made.")
        self.lines = QStandardItemModel(self)
        self._boxes = {each.change: QStandardItem(each.text) for each in proposals}
        for proposal in proposals:
            box, warning = self._boxes[proposal.change], QStandardItem(proposal.warning)
            box.setToolTip(plain_tooltip(proposal.text))
            if ticks:
                box.setCheckable(True)
                box.setCheckState(Qt.CheckState.Checked)
            if proposal.warning:
                warning.setIcon(icon("lock", "warn"))
            self.lines.appendRow([box, warning])
        self.setProperty("roomy", True)
        self.setModel(self.lines)
        self.stretch(0)
        wrap_rows(self)
        self.horizontalHeader().hide()
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setCurrentIndex(self.lines.index(0, 0))
        self.setMinimumHeight(
            self.verticalHeader().defaultSectionSize() * min(max(3, len(proposals) + 2), most_in_sight)
        )

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), self.minimumHeight())

    def reword(self, proposals: list[ProposedChange]) -> None:
        with QSignalBlocker(self.lines):
            for proposal in (each for each in proposals if each.change in self._boxes):
                self._boxes[proposal.change].setText(proposal.text)
                self._boxes[proposal.change].setToolTip(plain_tooltip(proposal.text))
        self.viewport().update()

    def ticked(self) -> set[Change]:
        return {change for change, box in self._boxes.items() if box.checkState() == Qt.CheckState.Checked}


class ReviewDialog(ChangeDialog):
    def __init__(self, parent: QWidget, desk: Desk, review: Review) -> None:
        intro = ["Your own changes and awards stay. What you both tracked counts once.", *review.remarks]
        super().__init__(parent, desk, f"Import {review.character.name}", " ".join(intro), "&Import")
        self._review = review
        contested = [each for each in review.proposals if each.conflict]
        plain = [each for each in review.proposals if not each.conflict]
        self.conflicts = ConflictList(contested, "Player’s", "Yours", review.exported_at)
        self.changes = ChangeList(plain, ticks=True, most_in_sight=max(5, 14 - 3 * len(contested)))
        self.broken = BrokenRulesLabel()
        if contested:
            both = f"You both changed {counted(len(contested), 'thing')}. Choose which version to keep."
            self.body.addWidget(plain_label(both, "strong"))
            self.body.addWidget(self.conflicts)
        if plain:
            self.body.addWidget(plain_label(counted(len(plain), "other change" if contested else "change"), "strong"))
            self.body.addWidget(self.changes, 1)
            self.body.addWidget(plain_label("Clear a tick to reject that change. It is not offered again.", "caption"))
        self.body.addWidget(self.broken)
        self.conflicts.answered.connect(self.refresh)
        self.changes.lines.itemChanged.connect(self.refresh)
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 110)

    def change(self, campaign: Campaign) -> Campaign:
        self.conflicts.require_choices()
        return self._review.merged(self._taken())

    def describe_effect(self) -> str:
        campaign, outcome = self._review.campaign, self._review.outcome(self._taken())
        self.broken.show_for(campaign, outcome)
        self.changes.reword(self._review.proposals_given(self._taken()))
        before, after = (number_text(points_left(campaign, each)) for each in (self._review.character, outcome))
        return f"Points left: {before} → {after}"

    def _taken(self) -> set[Change]:
        return self.changes.ticked() | self.conflicts.taken()


class RebaseDialog(ChangeDialog):
    """Asks a player to settle conflicts between their unsent edits and a newer file from the GM."""

    def __init__(self, parent: QWidget, desk: Desk, review: Review) -> None:
        intro = "You and the GM changed the same things. Choose which version to keep. Your other changes stay."
        super().__init__(parent, desk, "Keep your changes", intro, "&Keep")
        self._review = review
        self.buttons.button(QDialogButtonBox.StandardButton.Cancel).setText("&Take All the GM’s")
        contested = [each for each in review.proposals if each.conflict]
        self.conflicts = ConflictList(contested, "Yours", "GM’s", review.exported_at)
        self.conflicts.answered.connect(self.refresh)
        self.body.addWidget(self.conflicts)
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 110)

    def change(self, campaign: Campaign) -> Campaign:
        self.conflicts.require_choices()
        return self._review.rebased(self._review.uncontested | self.conflicts.taken())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Ignore Esc. Cancelling gives up the player's side of every conflict, so only the button may do it."""
        if not event.matches(QKeySequence.StandardKey.Cancel):
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        """Ignore the title bar's close button, which would also give up the player's side of every conflict."""
        event.ignore()
