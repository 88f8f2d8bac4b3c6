"""Ending a fight."""

from PySide6.QtWidgets import QWidget

from gurps_desk.core.text import counted
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.play import company, fight
from gurps_desk.qt.combat.play import play
from gurps_desk.qt.combat.tools.dialog import Tool
from gurps_desk.qt.combat.tools.tick_list import TickList
from gurps_desk.qt.desk import Desk

_LABEL = "End the fight"


class EndFightTool(Tool):
    def __init__(self, parent: QWidget, desk: Desk, survivors: list[Character]) -> None:
        intro = "Unnamed foes go, with their countdowns. Tick any that stay in the campaign, such as a prisoner."
        super().__init__(parent, desk, _LABEL, intro, _LABEL)
        self._survivors = survivors
        self.kept = TickList(desk.campaign, "Foes to keep", survivors)
        self.row("&Keep", self.kept)
        self.kept.changed.connect(self.refresh)
        self.kept.setFocus()

    def foresee(self) -> str:
        return f"Keeping {len(self.kept.chosen()) or 'none'} of {counted(len(self._survivors), 'living foe')}."

    def change(self, campaign: Campaign) -> Campaign:
        return fight.end(campaign, self.kept.chosen())


def end_fight(desk: Desk, parent: QWidget) -> bool:
    """Returns whether a fight was ended."""
    campaign = desk.campaign
    if campaign.fight is None:
        return False
    fighters = company.fighters(campaign)
    if survivors := [each for each in company.at_hand(campaign) if each.copy_of and each.id in fighters]:
        return EndFightTool(parent, desk, survivors).run()
    if reason := play(desk, _LABEL, fight.end):
        desk.refused.emit(reason)
    return not reason
