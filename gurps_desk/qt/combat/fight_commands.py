"""The commands that move a fight along, and when each is on offer."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from gurps_desk.model.battle_map import TOTAL_DARKNESS
from gurps_desk.play.commands import combatants, fight, turns
from gurps_desk.play.state import participants
from gurps_desk.qt.apply_in_play import apply_in_play_or_report
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.actions import action


class FightCommands(QObject):
    simulation_wanted = Signal(str, int)
    """The id of a prepared encounter (empty for the likeliest fight), and the index of the simulator's page."""

    def __init__(self, desk: Desk, dock: QWidget) -> None:
        super().__init__(dock)
        self._desk, self._dock = desk, dock
        self.start = action(dock, "&Start Fight", self._start, "F9", "play")
        self.next = action(dock, "&Next Turn", self.next_turn, "F8", "next")
        self.end = action(dock, "&End Fight…", self._end, "Shift+F9", "stop")
        self.simulate = action(dock, "How Will This Go?", self._simulate, "F5", "dice")
        self.headcount = action(dock, "How Many Can They Take?", partial(self._simulate, 1), "Shift+F5")
        self.chosen_encounter = ""
        """The id of the prepared encounter that is named in the set-up."""
        self.arrivals = action(dock, "Late &Arrivals", lambda: None, "Ctrl+Shift+J", "add")
        self.wounds = action(dock, "&Wounds and Time", lambda: None, "F7", "bandage")
        self.round_length = action(dock, "Set the Len&gth of a Round", lambda: None, "Ctrl+F8", "clock")
        self.round_length.setVisible(False)
        self.darkness = QMenu("Dar&kness", dock)
        levels = QActionGroup(self.darkness)
        for level in range(TOTAL_DARKNESS + 1):
            choice = action(self.darkness, turns.darkness_text(level), partial(self._set_darkness, level))
            levels.addAction(choice).setCheckable(True)
        dock.addAction(self.darkness.menuAction())
        self.switches = (self.arrivals, self.wounds)
        """The checkable commands, which change what the dock shows."""
        for switch in self.switches:
            switch.setCheckable(True)

    def next_turn(self) -> None:
        apply_in_play_or_report(self._desk, "Next turn", turns.next_turn)

    def reveal(self) -> None:
        """Reveals the combatant whose turn it is."""
        if who := participants.whose_turn(self._desk.campaign):
            apply_in_play_or_report(self._desk, "Reveal", lambda campaign: combatants.set_hidden(campaign, who, False))

    def refresh(self) -> None:
        campaign, in_sight = self._desk.campaign, self._dock.isVisible()
        under_way = participants.fight_is_on(campaign)
        self.wounds.setEnabled(in_sight)
        self.round_length.setEnabled(in_sight)
        self.arrivals.setEnabled(in_sight and not campaign.agenda)
        self.darkness.menuAction().setVisible(bool(campaign.fight))
        self.darkness.actions()[campaign.fight.darkness if campaign.fight else 0].setChecked(True)
        self.start.setVisible(not under_way)
        self.start.setEnabled(bool(participants.fighters(campaign)))
        self.next.setVisible(under_way)
        self.next.setEnabled(under_way and not campaign.agenda)
        for each, offered in ((self.arrivals, under_way), (self.wounds, campaign.fight), (self.end, campaign.fight)):
            each.setVisible(bool(offered))
            if not offered:
                each.setChecked(False)

    def _set_darkness(self, level: int) -> None:
        apply_in_play_or_report(self._desk, "Darkness", lambda campaign: turns.set_darkness(campaign, level))

    def _simulate(self, page: int = 0) -> None:
        campaign = self._desk.campaign
        has_foes = any(campaign.character(who).role == "npc" for who in participants.fighters(campaign))
        self.simulation_wanted.emit("" if has_foes else self.chosen_encounter, page)

    def _end(self) -> None:
        from gurps_desk.qt.combat.tools.end_fight import end_fight

        end_fight(self._desk, self._dock)

    def _start(self) -> None:
        apply_in_play_or_report(self._desk, "Start the fight", fight.start)
