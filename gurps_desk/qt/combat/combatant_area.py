"""The upper part of the combat dock: the turn order or the wounded, then the stat card and the reminders."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from gurps_desk.model.campaign import Campaign
from gurps_desk.play.views.stat_card import reminders_due
from gurps_desk.qt.combat.stat_card import ReminderLine, StatCardView
from gurps_desk.qt.combat.stat_card_room import StatCardRoom
from gurps_desk.qt.combat.turn_order_table import TurnOrderTable
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.layouts import column_of
from gurps_desk.qt.widgets.lazy_panel import LazyPanel

if TYPE_CHECKING:
    from gurps_desk.qt.combat.tools.triage import TriagePanel


class CombatantArea:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._turn: object = None
        self.table, self.triage = TurnOrderTable(), LazyPanel(self._build_triage)
        self.stat_card, self.reminders = LazyPanel(StatCardView), ReminderLine()
        self.layout = column_of((self.table, 3), (self.triage, 3), (self.stat_card, 2), self.reminders, spacing=3)
        self.stat_card_room = StatCardRoom(self.layout, self.table, self.stat_card)

    @property
    def list_shown(self) -> QWidget:
        return self.table if self.table.isVisible() else self.triage

    def show_campaign(self, campaign: Campaign, *, in_triage: bool, declaring: bool) -> None:
        self.table.setVisible(not in_triage)
        self.triage.setVisible(in_triage)
        self.table.show_fight(campaign, declaring=declaring)
        self._follow_turn((campaign.fight.round, campaign.fight.turn, declaring) if campaign.fight else None)

    def selected(self) -> list[str]:
        if self.table.isVisible():
            return self.table.selected()
        if self.triage.isVisible() and (row := self.triage.panel.wounds.current()):
            return [row.patient]
        return [self._desk.shown_character] if self._desk.campaign.find(self._desk.shown_character) else []

    def mark_target(self, character_id: str) -> None:
        self.table.mark_target(character_id)
        self.reminders.show_reminders(reminders_due(self._desk.campaign, character_id))

    def _build_triage(self) -> "TriagePanel":
        from gurps_desk.qt.combat.tools.triage import TriagePanel

        return TriagePanel(self._desk)

    def _follow_turn(self, turn: object) -> None:
        """Select the acting combatant when the turn changes, so that the row shortcuts apply to them."""
        if turn != self._turn or not self.table.current():
            able = [row for row in self.table.order.rows if row.has_turn or row.intention] or self.table.order.rows
            if able:
                self.table.select(able[0].id)
        self._turn = turn
