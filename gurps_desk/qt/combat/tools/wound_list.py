"""The wounds in order of urgency, and what can be done about each."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QMenu, QToolButton, QWidget

from gurps_desk.model.campaign import Campaign
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.commands import healing, rulings
from gurps_desk.play.procedures.treatment import needs_a_bandage
from gurps_desk.play.state import participants
from gurps_desk.play.views.triage import WoundRow, wound_rows
from gurps_desk.qt.apply_in_play import apply_in_play
from gurps_desk.qt.combat.tools.heal import HealTool
from gurps_desk.qt.combat.tools.triage_columns import WOUND_COLUMNS
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.actions import action, action_shortcut_text, tool_button
from gurps_desk.qt.widgets.choice_boxes import ChoiceBox
from gurps_desk.qt.widgets.item_views import TableView
from gurps_desk.qt.widgets.labels import caption_label, escape_mnemonic
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.table_model import KeyedTableModel
from gurps_desk.rules.row_titles import with_level

_WOUND, _CARE = 2, 3
_NARROWEST, _ROOM_FOR_ALL_COLUMNS = 50, 88
"""In characters."""


class WoundList(QWidget):
    refused = Signal(str)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.model = KeyedTableModel(WOUND_COLUMNS, lambda row: (row.patient, row.wound.id), self)
        self.table = table = TableView("Wounds", "Nobody is wounded. Wounds appear here, the most urgent first.")
        table.setModel(self.model)
        table.stretch(_WOUND)
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.healer = ChoiceBox("Healer")
        self.wait = QCheckBox("Run the clock")
        self.wait.setChecked(True)
        self.wait.setToolTip(
            "Ticked, the clock runs on to the healer’s roll.\n"
            "Untick it to set several healers to work, then go to the next event."
        )
        self.bandage = action(table, "Bandage", partial(self._treat, bandage=True), "B", "bandage", local=True)
        self.first_aid = action(table, "First Aid", partial(self._treat, bandage=False), "F", "heart", local=True)
        self.first_aid.setToolTip("First Aid (F) bandages any dangerous bleeding, then takes its time to restore HP.")
        self.surgery = action(table, "Surgery", self._operate, "U", "heart", local=True)
        self.surgery.setToolTip("Surgery (U) stabilizes a patient who would otherwise die.")
        self.choose_healer = action(table, "Choose the Healer", self.healer.showPopup, "H", local=True)
        self.heal = action(table, "Heal or Set HP…", self._heal, "=", "heart", local=True)
        stop = partial(self._change_wound, "Stop bleeding", rulings.stop_bleeding)
        self.stop_bleeding = action(table, "Stop the Bleeding", stop, "S", "blood", local=True)
        self.classes = QMenu("Change the Severity", self)
        table.addAction(self.classes.menuAction())
        remove = partial(self._change_wound, "Remove a wound", rulings.remove_wound)
        self.remove = action(table, "Remove the Wound", remove, "Del", "delete", local=True)
        self._overrule = QToolButton(autoRaise=True, popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self._lay_out()
        self.setFocusProxy(table)
        table.selectionModel().currentChanged.connect(self._enable_actions)

    def refresh(self) -> None:
        campaign, before = self._desk.campaign, self.current()
        listed = {(row.patient, row.wound.id) for row in self.model.rows}
        self.model.show_rows(wound_rows(campaign))
        # The selection moves on from a wound that is dealt with, or to a new one, ready for the next bandage.
        bleeding = {n: row for n, row in enumerate(self.model.rows) if row.wound.bleeding}
        is_new = any((row.patient, row.wound.id) not in listed for row in bleeding.values())
        moves_on = is_new or (_has_roll_pending(before) and any(map(_has_roll_pending, self.model.rows[:1])))
        if not (now := self.current()) or (moves_on and not now.wound.bleeding):
            self.table.setCurrentIndex(self.model.index(min(bleeding) if is_new else 0, 0))
        busy = {job.character for job in campaign.countdowns if job.treatment}
        healers = healing.healers(campaign) if self.model.rows else []
        self.healer.offer({who.id: with_level(who.name, skill) + ", busy" * (who.id in busy) for who, skill in healers})
        self.healer.setEnabled(bool(healers))
        self.choose_healer.setEnabled(bool(healers))
        self.wait.setVisible(not participants.fight_is_on(campaign))
        self._enable_actions()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        narrow = self.width() < self.fontMetrics().averageCharWidth() * _ROOM_FOR_ALL_COLUMNS
        self.table.setColumnHidden(_CARE, narrow)
        self._commands.setDirection(QBoxLayout.Direction.TopToBottom if narrow else QBoxLayout.Direction.LeftToRight)

    def _lay_out(self) -> None:
        menu = QMenu(self)
        menu.addActions([self.stop_bleeding, self.classes.menuAction(), self.remove])
        self._overrule.setText("Overrule…")
        self._overrule.setAccessibleName("Overrule")
        self._overrule.setMenu(menu)
        caption = caption_label(f"Healer ({action_shortcut_text(self.choose_healer)})", self.healer)
        who = row_of(caption, (self.healer, 1), self.wait)
        treatments = (self.bandage, self.first_aid, self.surgery)
        for each in treatments:
            each.setIconText(f"{each.text()} ({action_shortcut_text(each)})")
        buttons = [tool_button(each, with_text=True) for each in treatments]
        self.surgery.visibleChanged.connect(lambda: buttons[-1].setVisible(self.surgery.isVisible()))
        self._commands = QBoxLayout(QBoxLayout.Direction.TopToBottom)
        self._commands.addLayout(who, 1)
        self._commands.addLayout(row_of(*buttons, None, self._overrule))
        column_of((self.table, 1), self._commands, on=self, margins=0, spacing=4)
        # Without this, the wide layout's minimum would stop the panel from ever narrowing again.
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * _NARROWEST)

    def current(self) -> WoundRow | None:
        return self.model.row_at(self.table.currentIndex())

    def _enable_actions(self) -> None:
        row, campaign = self.current(), self._desk.campaign
        bleeds, helped = bool(row and row.wound.bleeding), self.healer.count() > 0
        patient = sheet_in(campaign, row.patient) if row and campaign.find(row.patient) else None
        self.bandage.setEnabled(bool(row and patient and needs_a_bandage(patient, row.wound)) and helped)
        self.first_aid.setEnabled(bool(row) and helped)
        self.surgery.setVisible(bool(patient and patient.flag("surgery.needed")) and helped)
        self.stop_bleeding.setEnabled(bleeds)
        self.remove.setEnabled(bool(row))
        self._overrule.setEnabled(bool(row))
        for old in self.classes.actions():
            # Deleted later: it may be the one that was just chosen.
            self.classes.removeAction(old)
            old.deleteLater()
        classes = patient.rules.choices("wound_classes") if patient else {}
        for severity, name in classes.items():
            reclass = partial(
                self._change_wound, "Change a wound’s severity", partial(rulings.reclass_wound, severity=severity)
            )
            action(self.classes, escape_mnemonic(name), reclass).setEnabled(
                bool(row and row.wound.severity != severity)
            )
        self.classes.menuAction().setVisible(bool(classes))

    def _treat(self, *, bandage: bool) -> None:
        healer = self.healer.key

        def treat(campaign: Campaign, patient: str, wound: str) -> Campaign:
            return healing.treat(campaign, healer, patient, wound if bandage else "", self._runs_the_clock())

        self._change_wound("Bandage" if bandage else "First Aid", treat)

    def _operate(self) -> None:
        healer, wait = self.healer.key, self._runs_the_clock()
        self._change_wound("Surgery", lambda campaign, patient, _: healing.operate(campaign, healer, patient, wait))

    def _runs_the_clock(self) -> bool:
        return self.wait.isChecked() and not participants.fight_is_on(self._desk.campaign)

    def _heal(self) -> None:
        if row := self.current():
            HealTool(self, self._desk, [row.patient]).run()

    def _change_wound(self, label: str, change: Callable[[Campaign, str, str], Campaign]) -> None:
        if row := self.current():
            self.refused.emit(
                apply_in_play(self._desk, label, lambda campaign: change(campaign, row.patient, row.wound.id))
            )


def _has_roll_pending(row: WoundRow | None) -> bool:
    return row is not None and row.wound.next_roll is not None
