"""The simulator: which fight at the top, a page for each question, and the run's progress below."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QPushButton, QTabWidget, QWidget

from gurps_desk.core.errors import DeskError
from gurps_desk.core.metric import in_chosen_units
from gurps_desk.document.fights_to_simulate import FightChoice, fight_choices
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.rule import Rule
from gurps_desk.play.simulation.scenario import Scenario
from gurps_desk.qt.editors.tab_order import TabOrderDialog
from gurps_desk.qt.help.help_window import show_help
from gurps_desk.qt.simulation.question_page import PAUSE_MS, QuestionPage
from gurps_desk.qt.simulation.run_bar import RunBar
from gurps_desk.qt.simulation.tactics_fields import TacticsFields
from gurps_desk.qt.widgets.actions import action, native_keys, push_button
from gurps_desk.qt.widgets.choice_boxes import ChoiceBox
from gurps_desk.qt.widgets.dialogs import size_to_screen
from gurps_desk.qt.widgets.fields import Captioned
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.theme import styled

_YARDS = (1, 3, 5, 10, 20, 50, 100)


class SimulationWindow(TabOrderDialog):
    """Simulates a snapshot of a campaign, and never changes it. Only the visible page has processes running."""

    keep_wanted = Signal()
    """The GM wants the campaign to have the tactics that were chosen here."""

    def __init__(
        self, parent: QWidget, campaign: Campaign, pages: Sequence[QuestionPage], rule: Rule | None = None
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Simulator")
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.pages, self._rule = pages, rule
        self._campaign = self._latest = campaign
        self._scenario: Scenario | None = None
        self._refusal = ""
        self._choices: dict[str, FightChoice] = {}
        self.fight, self.distance = ChoiceBox("The fight to play"), ChoiceBox("Distance between the sides")
        self.distance.offer({"": "As they stand", **{str(n): in_chosen_units(f"{n} yd apart") for n in _YARDS}})
        self.distance.setMinimumContentsLength(12)
        self.tactics, self.tabs = TacticsFields(), QTabWidget()
        self.tabs.setAccessibleName("Question")
        self.tabs.setTabBarAutoHide(True)
        self.keep = push_button("&Keep These Tactics", self.keep_wanted.emit)
        self.keep.setToolTip("Give the characters these tactics at the table too")
        self.outdated, self.bar = styled(QFrame(), "banner"), RunBar(lambda: self.page)
        self._soon = QTimer(self, singleShot=True)
        self._lay_out()

        self._soon.timeout.connect(self._play)
        for signal in (self.fight.activated, self.distance.activated, self.tactics.changed):
            signal.connect(lambda: self._soon.start(PAUSE_MS))
        self.tabs.currentChanged.connect(self._show_page)
        for page in pages:
            page.run.progressed.connect(self.bar.refresh)
        action(self, "Play Again", self.play_again, "F5")
        action(self, "Help", self._help, QKeySequence.StandardKey.HelpContents)

    @property
    def page(self) -> QuestionPage:
        return self.pages[self.tabs.currentIndex()]

    def ask(self, fight: str = "", page: int = 0) -> None:
        """Show the window, and start at once. `fight` is a key of `fight_choices`."""
        self._scenario, self._refusal = None, ""
        self.tabs.setCurrentIndex(page)
        self._take_latest(fight)
        self.show()
        self.raise_()
        self.activateWindow()

    def show_campaign(self, campaign: Campaign) -> None:
        """Note the latest campaign. The results stay, marked as out of date until the GM asks for new ones."""
        self._latest = campaign
        self.outdated.setVisible(campaign is not self._campaign)

    def play_again(self) -> None:
        self._take_latest(self.fight.key)

    def mark_up_to_date(self, campaign: Campaign) -> None:
        """Accept a changed campaign without marking the results out of date, since they already reflect the change."""
        self._campaign, self._choices = campaign, fight_choices(campaign, self._rule)
        self.show_campaign(campaign)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._soon.stop()
            for page in self.pages:
                page.pause()

    def _lay_out(self) -> None:
        for number, page in enumerate(self.pages, 1):
            self.tabs.addTab(page, page.title)
            go_to = action(self, page.title, partial(self.tabs.setCurrentWidget, page), f"Ctrl+{number}")
            self.tabs.setTabToolTip(number - 1, go_to.toolTip())
        warning = plain_label("The campaign has changed since these fights were set up.", "strong")
        row_of(
            (warning, 1),
            push_button(f"Play Again  ({native_keys('F5')})", self.play_again),
            on=self.outdated,
            margins=(10, 4, 4, 4),
        )
        top = row_of(
            (Captioned("&Fight", self.fight), 1), Captioned("&Distance", self.distance), self.tactics, self.keep
        )
        top.setAlignment(self.keep, Qt.AlignmentFlag.AlignBottom)
        foot = row_of((self.bar, 1), push_button("&Help", self._help), push_button("Close", self.reject))
        foot.insertSpacing(1, 18)
        column_of(top, self.outdated, (self.tabs, 1), foot, on=self, spacing=8)
        self.outdated.hide()
        self.keep.hide()
        for button in self.findChildren(QPushButton):
            button.setAutoDefault(False)
        size_to_screen(self, 220, 50)

    def _take_latest(self, fight: str) -> None:
        self._campaign = self._latest
        self.outdated.hide()
        self._choices = fight_choices(self._campaign, self._rule)
        self.fight.offer({key: each.name for key, each in self._choices.items()}, fight)
        self._soon.start(0)

    def _play(self) -> None:
        try:
            scenario = self._choices[self.fight.key].scenario(int(self.distance.key) if self.distance.key else None)
            self._scenario, self._refusal = self.tactics.applied_to(scenario), ""
        except DeskError as error:
            self._scenario, self._refusal = None, str(error)
        self.keep.setVisible(not self.isModal() and self.tactics.applied_to_campaign(self._campaign) != self._campaign)
        self._show_page()

    def _show_page(self) -> None:
        for page in self.pages:
            page.pause()
        if self._scenario:
            self.page.show_scenario(self._scenario)
        elif self._refusal:
            self.page.scenario = None
            self.page.refuse(self._refusal)

    def _help(self) -> None:
        show_help(self, "simulation")
