"""Opening the simulator, for a fight or for a rule."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gurps_desk.document.fights_to_simulate import RuleToCompare, fight_for_rule
from gurps_desk.model.campaign import Campaign
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.simulation.comparison_page import ComparisonPage
from gurps_desk.qt.simulation.forecast_page import ForecastPage
from gurps_desk.qt.simulation.headcount_page import HeadcountPage
from gurps_desk.qt.simulation.window import SimulationWindow


class FightSimulator(SimulationWindow):
    """The simulator with all three pages. It is not modal, so the GM can go on with the campaign."""

    def __init__(self, parent: QWidget, desk: Desk) -> None:
        self.forecast = ForecastPage()
        super().__init__(parent, desk.campaign, [self.forecast, HeadcountPage(), ComparisonPage()])
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._desk = desk
        self.forecast.pointed_at.connect(self.tactics.point_at)
        self.keep_wanted.connect(self._keep)
        desk.changed.connect(self._changed)

    def _changed(self, before: Campaign, after: Campaign) -> None:
        self.show_campaign(after)

    def _keep(self) -> None:
        up_to_date = self.outdated.isHidden()
        if self._desk.apply("Tactics", self.tactics.applied_to_campaign):
            self.bar.switch.setFocus()
            self.keep.hide()
            if up_to_date:
                self.mark_up_to_date(self._desk.campaign)


def simulate_fight(parent: QWidget, desk: Desk, fight: str = "", page: int = 0) -> FightSimulator:
    """Open the simulator on a fight, reusing its window if one is already open."""
    owner = parent.window()
    shown = (each for each in owner.findChildren(FightSimulator) if each.isVisible())
    window = next(shown, None) or FightSimulator(owner, desk)
    window.ask(fight, page)
    return window


def simulate_rule(parent: QWidget, campaign: Campaign, asked: RuleToCompare) -> SimulationWindow:
    """Open the comparison for one rule. It is modal, since it would not follow further edits to the rule."""
    window = SimulationWindow(parent.window(), campaign, [ComparisonPage(asked)], asked.rule)
    window.setWindowTitle("What does this rule do?")
    window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    window.setModal(True)
    window.ask(fight_for_rule(campaign, asked.rule))
    return window
