"""Closing a game session: awards, the skills that saw use, and a line for the history."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QAbstractItemView, QCheckBox, QWidget

from gurps_desk.core.numbers import signed
from gurps_desk.core.text import counted
from gurps_desk.core.units import DAY
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.play.advancement.idleness import idle_since, maintained, used_this_session
from gurps_desk.play.advancement.party import living_party
from gurps_desk.play.advancement.sessions import checklist, end_session
from gurps_desk.qt.campaign.award_grid import AwardGrid
from gurps_desk.qt.campaign.step import Step, now
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.settings import settings
from gurps_desk.qt.widgets.views import MutedDelegate, TableView, TreeView
from gurps_desk.rules.sheet import sheet_of
from gurps_desk.rules.skills import title

_TICKED, _CLEAR = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class ClosingStep(Step):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        campaign = desk.campaign
        intro = "Space ticks a box. For any other award, type its points under a name, or under Everyone."
        super().__init__(parent, desk, f"End session {len(campaign.sessions)}", intro, "&End session")
        self._party = living_party(campaign)
        self.awards = AwardGrid(self._party, checklist(campaign), self)
        self.grid = TableView("Awards", "There are no player characters to give points to.")
        self.grid.setModel(self.awards)
        self.grid.stretch(0)
        self.grid.horizontalHeader().setMinimumSectionSize(self.fontMetrics().averageCharWidth() * 10)
        self.grid.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        self.grid.setShowGrid(True)
        self.grid.setCurrentIndex(self.awards.index(0, 1))
        self.body.addWidget(plain_label("Awards", "strong"))
        self.body.addWidget(self.grid, 2)

        self.skills = SkillTicks(campaign, self._party, self)
        self.tree = TreeView("Skills used")
        self.tree.setModel(self.skills)
        self.tree.stretch(0)
        self.tree.setHeaderHidden(True)
        self.tree.setItemDelegateForColumn(1, MutedDelegate(self))
        self.tree.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.tree.expandAll()
        if self.skills.rowCount():
            self.body.addWidget(plain_label("Skills used in this session", "strong"))
            self.body.addWidget(self.tree, 3)
        self.notes = self.field("&What happened", placeholder="A line for the history of sessions")
        self.export = QCheckBox("Then e&xport every player’s file")
        self.export.setChecked(bool(settings().value("export_after_session", False, bool)))
        self.export.toggled.connect(lambda ticked: settings().setValue("export_after_session", ticked))
        self.form.addRow("", self.export)
        self.awards.dataChanged.connect(self.refresh)
        self.awards.refused.connect(self.refuse)
        self.resize(880, 620 if self.skills.rowCount() else 380)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """One Enter too many in a list must not end the session."""
        in_list = self.focusWidget() in (self.grid, self.tree)
        if not (in_list and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)):
            super().keyPressEvent(event)

    def change(self, campaign: Campaign) -> Campaign:
        return end_session(campaign, now(), self.awards.grants(), self.skills.ticked(), self.notes.text())

    def foresee(self) -> str:
        grants = self.awards.grants()
        totals = ((each.name, sum(g.points for g in grants if g.character == each.id)) for each in self._party)
        return "  ·  ".join(f"{name} {signed(points)}" for name, points in totals)


class SkillTicks(QStandardItemModel):
    """Each character's skills, under a box that ticks them all."""

    def __init__(self, campaign: Campaign, party: list[Character], parent: QWidget) -> None:
        super().__init__(0, 2, parent)
        self._boxes: dict[str, dict[str, QStandardItem]] = {}
        for character in party:
            heading, boxes = _box(character.name), {}
            for row in maintained(sheet_of(character, campaign.rulebook)):
                box, days = _box(title(row)), (campaign.clock - idle_since(campaign, character, row.id)) // DAY
                note = f"idle for {counted(days, 'day')}" if days else ""
                if used_this_session(campaign, character, row.id):
                    box.setCheckState(_TICKED)
                    box.setEnabled(False)
                    note = "already used"
                else:
                    boxes[row.id] = box
                heading.appendRow([box, QStandardItem(note)])
            if heading.hasChildren():
                self._boxes[character.id] = boxes
                self.appendRow([heading, QStandardItem()])
        self.itemChanged.connect(self._tick_all)

    def ticked(self) -> dict[str, list[str]]:
        return {
            character_id: [row_id for row_id, box in boxes.items() if box.checkState() == _TICKED]
            for character_id, boxes in self._boxes.items()
        }

    def _tick_all(self, heading: QStandardItem) -> None:
        for box in map(heading.child, range(heading.rowCount())):
            if box.isEnabled():
                box.setCheckState(heading.checkState())


def _box(text: str) -> QStandardItem:
    item = QStandardItem(text)
    item.setCheckable(True)
    item.setCheckState(_CLEAR)
    return item
