"""Ending a fight."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from gurps_desk.core.metric import in_chosen_units
from gurps_desk.core.text import counted
from gurps_desk.document.loot import Loot, loot_on_offer, take_loot
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.play.commands import fight
from gurps_desk.play.state import participants
from gurps_desk.play.views.combatant_status import lasting_effect_lines
from gurps_desk.play.views.joining_and_leaving import keepable_npcs, npc_fates
from gurps_desk.qt.apply_in_play import apply_in_play_or_report
from gurps_desk.qt.combat.tools.character_checklist import CharacterChecklist
from gurps_desk.qt.combat.tools.tool_dialog import MOST_LINES, ToolDialog, first_lines, quick_picks
from gurps_desk.qt.desk import Desk

_LABEL = "End the fight"
_MOST_GEAR_ROWS = 10


class EndFightTool(ToolDialog):
    """Asks which NPCs to keep as they are, and who takes the fallen foes' gear. Named NPCs start ticked."""

    def __init__(self, parent: QWidget, desk: Desk) -> None:
        npcs = keepable_npcs(desk.campaign)
        intro = "Wounds stay. Tick the NPCs whose fate you want to follow, such as a prisoner."
        super().__init__(parent, desk, _LABEL, intro if npcs else "Wounds stay.", _LABEL)
        self.kept = CharacterChecklist(desk.campaign, "NPCs to follow", npcs)
        if npcs:
            self.add_row("&Follow", self.kept)
        takers = {each.id: each.name for each in participants.living_party(desk.campaign)}
        self._loot = loot_on_offer(desk.campaign) if takers else []
        if self._loot:
            self.taker = self.choice_field("&Loot goes to", {"": "Nobody: leave it", **takers})
            self.gear = self._gear_list()
            self.add_row("&Gear", self.gear)
            ticks = {"Tick &all": Qt.CheckState.Checked, "Tick &none": Qt.CheckState.Unchecked}
            self.form.addRow("", quick_picks({text: partial(self._tick_gear, each) for text, each in ticks.items()}))
        if npcs:
            self.kept.changed.connect(self.refresh)
            self.kept.choose([each.id for each in npcs if not each.copy_of])
            self.kept.setFocus()

    def describe_effect(self) -> str:
        kept, renewed, removed = npc_fates(self.desk.campaign, self.kept.chosen())
        fates = {"Left as they are": kept, "Back in the roster, alive and unhurt": renewed, "Removed": removed}
        lines = [f"{fate}: {_names_or_count(npcs)}." for fate, npcs in fates.items() if npcs]
        if taken := self._loot_taken():
            lines.append(f"{self.taker.currentText()} gets {counted(len(taken), 'kind')} of gear, stored under Loot.")
        elif self._loot:
            lines.append("Nobody takes the gear.")
        if running := lasting_effect_lines(self._ended(self.desk.campaign), participants.fighters(self.desk.campaign)):
            lines += ["Still running:", first_lines(running, len(running))]
        return "\n".join(lines)

    def change(self, campaign: Campaign) -> Campaign:
        if taken := self._loot_taken():
            campaign = take_loot(campaign, self.taker.key, taken, self._renewed(campaign))
        running = lasting_effect_lines(ended := self._ended(campaign), participants.fighters(campaign))
        return ended.logged(f"Still running. {' '.join(running)}") if running else ended

    def _renewed(self, campaign: Campaign) -> list[str]:
        return [each.id for each in npc_fates(campaign, self.kept.chosen()).renewed]

    def _ended(self, campaign: Campaign) -> Campaign:
        return fight.end(campaign, self.kept.chosen(), self._renewed(campaign))

    def _loot_taken(self) -> list[Loot]:
        if not (self._loot and self.taker.key):
            return []
        return [e for row, e in enumerate(self._loot) if self.gear.item(row).checkState() == Qt.CheckState.Checked]

    def _gear_list(self) -> QListWidget:
        view = QListWidget()
        view.setAccessibleName("Gear to take")
        for each in self._loot:
            QListWidgetItem(in_chosen_units(each.title_and_worth), view).setCheckState(Qt.CheckState.Checked)
        view.setFixedHeight(view.sizeHintForRow(0) * min(len(self._loot), _MOST_GEAR_ROWS) + 8)
        view.setMinimumWidth(self.fontMetrics().averageCharWidth() * 70)
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        view.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        view.itemChanged.connect(self.refresh)
        return view

    def _tick_gear(self, state: Qt.CheckState) -> None:
        with QSignalBlocker(self.gear):
            for row in range(self.gear.count()):
                self.gear.item(row).setCheckState(state)
        self.refresh()


def _names_or_count(npcs: list[Character]) -> str:
    return "; ".join(each.name for each in npcs) if len(npcs) <= MOST_LINES else counted(len(npcs), "NPC")


def end_fight(desk: Desk, parent: QWidget) -> None:
    """Open the dialog or, if the fight has not begun, just cancel it."""
    if participants.fight_is_on(desk.campaign):
        EndFightTool(parent, desk).run()
    else:
        apply_in_play_or_report(desk, _LABEL, fight.end)
