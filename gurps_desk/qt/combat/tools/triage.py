"""The hours after a fight: the clock, the wounded, and all that is counting down."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from gurps_desk.core.units import DAY, HOUR, MINUTE, clock_text
from gurps_desk.document.document import Operation
from gurps_desk.model.task import PassTime
from gurps_desk.play import company, recovery, rulings
from gurps_desk.play.events import upcoming
from gurps_desk.qt.campaign.step import row_of
from gurps_desk.qt.combat.play import play
from gurps_desk.qt.combat.tools.advance import AdvanceTool, to_next_event
from gurps_desk.qt.combat.tools.triage_rows import TIMER_COLUMNS, timer_rows
from gurps_desk.qt.combat.tools.wound_list import WoundList
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.actions import action, tool_button
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.models import KeyedModel
from gurps_desk.qt.widgets.views import TableView

_STEPS = {"1 min": MINUTE, "10 min": 10 * MINUTE, "1 h": HOUR}


class TriagePanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.clock = plain_label(role="big-number")
        self.clock.setAccessibleDescription("Game clock")
        self.steps = {text: action(self, text, partial(self._advance, seconds)) for text, seconds in _STEPS.items()}
        for text, step in self.steps.items():
            step.setToolTip(f"Advance {text}, with nobody resting")
        self.rest = action(self, "1 day of rest", self._rest)
        self.rest.setToolTip("Advance a day, with everyone resting")
        self.other = action(self, "Other…", lambda: AdvanceTool(self, desk).run())
        self.other.setToolTip("Advance by any span, and say who rests")
        self.next_event = action(self, "To next event", self._to_next_event, icon_name="next")
        self.stop = action(
            self, "Stop the clock", lambda: self._play("Stop the clock", recovery.stop_clock), "", "stop"
        )
        self._stop_button = tool_button(self.stop, with_text=True)
        self._next_button = tool_button(self.next_event, with_text=True)
        self.refusal = plain_label(role="error", wrap=True)
        self.wounds = WoundList(desk)
        self.timers = TableView("Running", "Countdowns, spells and timed conditions appear here.")
        self.timer_model = KeyedModel(TIMER_COLUMNS, lambda row: row.key, self)
        self.timers.setModel(self.timer_model)
        self.timers.stretch(0)
        self.cancel = action(self.timers, "Call off", self._cancel, "Del", "close", local=True)
        self._lay_out()
        self.setFocusProxy(self.wounds)
        self.wounds.refused.connect(self._refuse)
        self.timers.selectionModel().currentChanged.connect(self._offer_cancel)
        desk.changed.connect(self._changed)
        self.refresh()

    def refresh(self) -> None:
        campaign = self._desk.campaign
        self._refuse("")
        self.clock.setText(clock_text(campaign.clock))
        advancing = any(isinstance(each.task, PassTime) and not each.task.between_rounds for each in campaign.agenda)
        for step in (*self.steps.values(), self.rest, self.other):
            step.setEnabled(not advancing)
        self.next_event.setEnabled(bool(upcoming(campaign)))
        self._next_button.setVisible(not advancing)
        self._stop_button.setVisible(advancing)
        self.wounds.refresh()
        self.timer_model.show_rows(timer_rows(campaign))
        if not self.timers.currentIndex().isValid():
            self.timers.setCurrentIndex(self.timer_model.index(0, 0))
        self._offer_cancel()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def _lay_out(self) -> None:
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        layout.addLayout(row_of(self.clock, None, self._stop_button, self._next_button))
        steps = map(tool_button, (*self.steps.values(), self.rest, self.other))
        layout.addLayout(row_of(plain_label("Advance", "caption"), *steps, None))
        layout.addWidget(self.wounds, 3)
        layout.addWidget(self.refusal)
        layout.addWidget(self.timers, 1)
        layout.addLayout(row_of(None, tool_button(self.cancel, with_text=True)))

    def _changed(self) -> None:
        if self.isVisible():
            self.refresh()

    def _offer_cancel(self) -> None:
        self.cancel.setEnabled(self.timers.currentIndex().isValid())

    def _refuse(self, reason: str) -> None:
        self.refusal.setText(reason)
        self.refusal.setVisible(bool(reason))

    def _play(self, label: str, operation: Operation) -> None:
        self._refuse(play(self._desk, label, operation))

    def _advance(self, seconds: int) -> None:
        self._play("Advance time", lambda campaign: recovery.advance(campaign, seconds))

    def _rest(self) -> None:
        everyone = [each.id for each in company.at_hand(self._desk.campaign)]
        self._play("A day of rest", lambda campaign: recovery.advance(campaign, DAY, everyone))

    def _to_next_event(self) -> None:
        self._refuse(to_next_event(self._desk))

    def _cancel(self) -> None:
        if (row := self.timer_model.row_at(self.timers.currentIndex())) is None:
            return
        if row.countdown:
            self._play("Call off a countdown", lambda campaign: rulings.cancel_countdown(campaign, row.countdown))
        else:
            self._play("End a condition", lambda campaign: rulings.end_condition(campaign, *row.condition))
