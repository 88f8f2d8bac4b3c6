"""One simulated fight, to read in the log and step through turn by turn."""

from bisect import bisect_right
from functools import partial

from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt
from PySide6.QtWidgets import QDialog, QPushButton, QSlider, QSplitter, QWidget

from gurps_desk.core.pausable import Pausable
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.map_pictures import picture_on
from gurps_desk.play.base.lookups import with_fight
from gurps_desk.play.simulation.playthrough import replay
from gurps_desk.play.simulation.scenario import Scenario
from gurps_desk.play.simulation.sentences import outcome_sentence
from gurps_desk.play.state.battle_map.map_figures import map_of
from gurps_desk.play.views.map_tokens import tokens
from gurps_desk.qt.combat.turn_order_table import TurnOrderTable
from gurps_desk.qt.log.model import LogModel
from gurps_desk.qt.log.view import LogView
from gurps_desk.qt.map_view.ground_image import GroundLoader
from gurps_desk.qt.map_view.view import MapView
from gurps_desk.qt.simulation.run import SEED
from gurps_desk.qt.widgets.actions import action, push_button, tool_button
from gurps_desk.qt.widgets.dialogs import size_to_screen
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.theme import styled
from gurps_desk.qt.widgets.time_slicer import TimeSlicer


class ReplayWindow(QDialog):
    """Shows one fight. It is played again from its number, so that no fight has to be stored."""

    def __init__(self, parent: QWidget, scenario: Scenario, number: int, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.steps: list[Campaign] = []
        self.headline, self.position = plain_label("Playing the fight…", "big-number", wrap=True), plain_label()
        self.map, self.table, self.log = MapView(), TurnOrderTable(), LogModel(self)
        self.log_view, self.slider = LogView(self.log), QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(0)
        self.slider.setAccessibleName("Turn")
        self._ground = GroundLoader(self)
        self._lay_out(title, has_map=bool(map_of(scenario.campaign)))

        self._ground.loaded.connect(self._show_step, Qt.ConnectionType.QueuedConnection)
        self.slider.valueChanged.connect(self._step_chosen)
        self.log_view.selectionModel().currentRowChanged.connect(self._entry_chosen)
        self._slicer = TimeSlicer(self, on_error=self._fail)
        self.finished.connect(self._slicer.stop)
        self._slicer.start(self._play(scenario, number))

    @property
    def busy(self) -> bool:
        return self._slicer.busy

    def _lay_out(self, title: str, *, has_map: bool) -> None:
        back = action(self, "Turn Before", partial(self._step, -1), "Alt+Left", "left")
        on = action(self, "Next Turn", partial(self._step, 1), "F8; Alt+Right", "right")
        panes = QSplitter(childrenCollapsible=False, handleWidth=8)
        if has_map:
            field = QSplitter(Qt.Orientation.Vertical)
            field.addWidget(self.map)
            field.addWidget(self.table)
            field.setSizes([2500, 1000])
            self.map.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            panes.addWidget(field)
        else:
            panes.setOrientation(Qt.Orientation.Vertical)
            panes.addWidget(self.table)
        panes.addWidget(self.log_view)
        panes.setSizes([3000, 2000] if has_map else [2000, 3000])
        self.position.setMinimumWidth(self.fontMetrics().horizontalAdvance("Round 100, turn 100 of 100"))
        stepping = (tool_button(back, with_text=True), tool_button(on, with_text=True), (self.slider, 1), self.position)
        foot = row_of(*stepping, push_button("Close", self.reject), spacing=8)
        column_of(plain_label(title, "caption", wrap=True), self.headline, (panes, 1), foot, on=self, spacing=6)
        for button in self.findChildren(QPushButton):
            button.setAutoDefault(False)
        size_to_screen(self, 210, 47)
        self.slider.setFocus()

    def _play(self, scenario: Scenario, number: int) -> Pausable[None]:
        turns = replay(scenario, SEED, number)
        while True:
            try:
                self.steps.append(next(turns))
            except StopIteration as end:
                self.headline.setText(outcome_sentence(scenario, end.value))
                self._show_step()
                return
            self.log.show_log(self.steps[-1].log)
            self.slider.setMaximum(len(self.steps) - 1)
            if len(self.steps) == 1:
                self._step_chosen()
            yield

    def _fail(self, cause: str) -> None:
        styled(self.headline, "error").setText(f"The fight could not be played to its end. {cause}")

    def _step(self, by: int) -> None:
        self.slider.setValue(self.slider.value() + by)

    def _step_chosen(self) -> None:
        step = self.slider.value()
        first, end = len(self.steps[step - 1].log) if step else 0, len(self.steps[step].log)
        if first < end:
            self.log_view.go_to(first, end - 1)
        self._show_step()

    def _entry_chosen(self, entry: QModelIndex) -> None:
        with QSignalBlocker(self.slider):
            self.slider.setValue(bisect_right(self.steps, entry.row(), key=lambda step: len(step.log)))
        self._show_step()

    def _show_step(self) -> None:
        step = self.slider.value()
        before = self.steps[max(0, step - 1)].fight
        assert before
        # The mark stays on whoever's turn is being read.
        campaign = with_fight(self.steps[step], turn=before.turn)
        self.table.show_fight(campaign, declaring=False)
        self.table.setMaximumHeight(self.table.height_of_rows())
        if battle_map := map_of(campaign):
            self.map.show_map(battle_map, self._ground.if_ready(picture_on(campaign, battle_map)), tokens(campaign))
            if acting := self.map.token(before.turn):
                self.map.bring_into_view(acting.hexes[0])
        self.position.setText(f"Round {before.round}, turn {step} of {self.slider.maximum()}" if step else "The start")
