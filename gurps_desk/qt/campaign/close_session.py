"""Closing a game session: awards, the skills that saw use, and a line for the history."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QCheckBox, QHeaderView, QWidget

from gurps_desk.core.numbers import points_text, signed
from gurps_desk.model.campaign import Campaign
from gurps_desk.play.advancement.game_sessions import checklist, earnings, end_session
from gurps_desk.play.state.participants import living_party
from gurps_desk.qt.campaign.award_grid import AwardGrid
from gurps_desk.qt.campaign.skills_used import SkillsUsedModel
from gurps_desk.qt.campaign.wall_clock import now
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.change_dialog import ChangeDialog
from gurps_desk.qt.widgets.item_views import MutedDelegate, TableView, TreeView
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.settings import settings

_MOST_NAMED = 10


class CloseSessionDialog(ChangeDialog):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        campaign, offered = desk.campaign, checklist(desk.campaign)
        intro = "Type the points under Everyone, or under one name." + (" Space ticks a box." if offered else "")
        super().__init__(parent, desk, f"End session {len(campaign.sessions)}", intro, "&End Session")
        self._party = living_party(campaign)
        self.awards, self.skills = AwardGrid(self._party, offered, self), SkillsUsedModel(campaign, self._party, self)
        self.grid, self.tree = self._award_table(), self._skill_tree()
        self.body.addWidget(self.grid, 2)
        if self.skills.rowCount():
            why = "Skills that lie idle must be checked, and can drop. Tick those that were used without a roll."
            self.body.addWidget(plain_label("Skills used in this session", "strong"))
            self.body.addWidget(plain_label(why, tone="muted", wrap=True))
            self.body.addWidget(self.tree, 3)
        self.notes = self.text_field("&What happened", placeholder="A line for the history of sessions")
        self.export = QCheckBox("Then e&xport every player’s file")
        self.export.setChecked(bool(settings().value("export_after_session", False, bool)))
        self.export.toggled.connect(lambda ticked: settings().setValue("export_after_session", ticked))
        self.form.addRow("", self.export)
        self.awards.dataChanged.connect(self.refresh)
        self.awards.refused.connect(self.refuse)
        self.resize(920, 640 if self.skills.rowCount() else 380)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """One Enter too many in a list must not end the session."""
        in_list = self.focusWidget() in (self.grid, self.tree)
        if not (in_list and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)):
            super().keyPressEvent(event)

    def change(self, campaign: Campaign) -> Campaign:
        return end_session(campaign, now(), self.awards.grants(), self.skills.ticked(), self.notes.text())

    def describe_effect(self) -> str:
        totals = {character_id: earned.value for character_id, earned in earnings(self.awards.grants()).items()}
        if not totals:
            return "No points are given yet." if self._party else ""
        if len(totals) == len(self._party) > 1 and len(amounts := set(totals.values())) == 1:
            return f"Everyone gets {points_text(amounts.pop())}."
        named = [f"{each.name} {signed(totals.get(each.id, 0))}" for each in self._party]
        return "  ·  ".join(named[:_MOST_NAMED]) + ("  ·  …" if named[_MOST_NAMED:] else "")

    def _award_table(self) -> TableView:
        table = TableView("Awards", "There are no player characters to give points to.")
        table.setModel(self.awards)
        table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        table.setShowGrid(True)
        table.setCurrentIndex(self.awards.index(0, 1))
        header, letter = table.horizontalHeader(), self.fontMetrics().averageCharWidth()
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        # A large party scrolls sideways, and does not squeeze out what the awards are for.
        header.setMinimumSectionSize(14 * letter)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Interactive)
        header.resizeSection(0, min(max(table.sizeHintForColumn(0) + 2 * letter, 36 * letter), 56 * letter))
        return table

    def _skill_tree(self) -> TreeView:
        tree = TreeView("Skills used")
        tree.setModel(self.skills)
        tree.stretch(0)
        tree.setHeaderHidden(True)
        tree.setItemDelegateForColumn(1, MutedDelegate(self))
        tree.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        tree.expandAll()
        return tree
