"""The hours after a fight: passing time, the wounded, and all that is counting down."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from gurps_desk.core.units import DAY, HOUR, MINUTE
from gurps_desk.document.document import Operation
from gurps_desk.play.commands import game_clock, rulings
from gurps_desk.play.state import participants
from gurps_desk.play.state.clock_events import upcoming_events
from gurps_desk.play.views.triage import timer_rows
from gurps_desk.qt.apply_in_play import apply_in_play
from gurps_desk.qt.combat.tools.advance_time import AdvanceTimeTool, to_next_event
from gurps_desk.qt.combat.tools.triage_columns import TIMER_COLUMNS
from gurps_desk.qt.combat.tools.wound_list import WoundList
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.actions import action, action_shortcut_text, tool_button
from gurps_desk.qt.widgets.item_views import TableView
from gurps_desk.qt.widgets.labels import plain_label, show_or_hide
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.table_model import KeyedTableModel

_STEPS = {"1 min": MINUTE, "10 min": 10 * MINUTE, "1 h": HOUR}
_ROOM_FOR_WORDS, _SIDE_BY_SIDE = 68, 115
"""In characters."""


class TriagePanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.steps = {text: action(self, text, partial(self._advance, seconds)) for text, seconds in _STEPS.items()}
        for text, step in self.steps.items():
            step.setToolTip(f"Advance {text}, with nobody resting")
        self.rest = action(self, "1 day of rest", self._rest)
        self.rest.setToolTip("Advance a day, with everyone resting")
        self.other = action(self, "Rest…", lambda: AdvanceTimeTool(self, desk, participants.party(desk.campaign)).run())
        self.other.setToolTip("Advance by any span, with the party resting unless you untick them")
        self.next_event = action(self, "To next event", self._to_next_event, icon_name="next")
        self._next_button = tool_button(self.next_event, with_text=True)
        self.refusal = plain_label(role="error", wrap=True)
        self.wounds = WoundList(desk)
        self.timers = TableView("Running", "Countdowns, running spells and timed conditions appear here.")
        self.timer_model = KeyedTableModel(TIMER_COLUMNS, lambda row: row.key, self)
        self.timers.setModel(self.timer_model)
        self.timers.stretch(0)
        self.cancel = action(self.timers, "End It Now", self._cancel, "Del", "close", local=True)
        self.cancel.setIconText(f"End It Now ({action_shortcut_text(self.cancel)})")
        self._cancel_button = tool_button(self.cancel, with_text=True)
        self.timers.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._lay_out()
        self.setFocusProxy(self.wounds)
        self.wounds.refused.connect(self._refuse)
        self.timers.selectionModel().currentChanged.connect(self._offer_cancel)
        desk.changed.connect(self._changed)

    def refresh(self) -> None:
        campaign = self._desk.campaign
        self._refuse("")
        advancing = game_clock.clock_is_running(campaign)
        for step in (*self.steps.values(), self.rest, self.other):
            step.setEnabled(not advancing)
        self.next_event.setEnabled(not advancing and bool(upcoming_events(campaign)))
        self.wounds.refresh()
        self.timer_model.show_rows(timer_rows(campaign))
        if not self.timers.currentIndex().isValid():
            self.timers.setCurrentIndex(self.timer_model.index(0, 0))
        self._offer_cancel()
        self._fit()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _lay_out(self) -> None:
        steps = map(tool_button, (*self.steps.values(), self.rest, self.other))
        top = row_of(plain_label("Advance", "strong"), *steps, None, self._next_button, spacing=2)
        self._running = QWidget()
        column_of(self.timers, row_of(None, self._cancel_button), on=self._running, margins=0, spacing=4)
        self._lists = QBoxLayout(QBoxLayout.Direction.TopToBottom)
        self._lists.setSpacing(8)
        self._lists.addWidget(self.wounds, 2)
        self._lists.addWidget(self._running, 1)
        column_of(top, (self._lists, 1), self.refusal, on=self, margins=0, spacing=4)
        self.setMinimumWidth(self.wounds.minimumWidth())

    def _fit(self) -> None:
        """Put the two lists side by side if they fit. Otherwise stack them, and give the wounds the spare height."""
        wide = self.width() >= self.fontMetrics().averageCharWidth() * _SIDE_BY_SIDE
        self._lists.setDirection(QBoxLayout.Direction.LeftToRight if wide else QBoxLayout.Direction.TopToBottom)
        self._running.setVisible(wide or bool(self.timer_model.rows))
        self._cancel_button.setVisible(wide)
        roomy = self.width() >= self.fontMetrics().averageCharWidth() * _ROOM_FOR_WORDS
        styles = Qt.ToolButtonStyle
        self._next_button.setToolButtonStyle(styles.ToolButtonTextBesideIcon if roomy else styles.ToolButtonIconOnly)

    def _changed(self) -> None:
        if self.isVisible():
            self.refresh()

    def _offer_cancel(self) -> None:
        self.cancel.setEnabled(self.timers.currentIndex().isValid())

    def _refuse(self, reason: str) -> None:
        show_or_hide(self.refusal, reason)

    def _play(self, label: str, operation: Operation) -> None:
        self._refuse(apply_in_play(self._desk, label, operation))

    def _advance(self, seconds: int) -> None:
        self._play("Advance time", lambda campaign: game_clock.advance(campaign, seconds))

    def _rest(self) -> None:
        everyone = [each.id for each in participants.living_characters(self._desk.campaign)]
        self._play("A day of rest", lambda campaign: game_clock.advance(campaign, DAY, everyone))

    def _to_next_event(self) -> None:
        self._refuse(to_next_event(self._desk))

    def _cancel(self) -> None:
        if (row := self.timer_model.row_at(self.timers.currentIndex())) is None:
            return
        if row.countdown:
            self._play("Call off a countdown", lambda campaign: rulings.cancel_countdown(campaign, row.countdown))
        else:
            self._play("End a condition", lambda campaign: rulings.end_condition(campaign, *row.condition))
