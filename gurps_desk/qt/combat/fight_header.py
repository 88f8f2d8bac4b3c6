"""The round, the game clock and the commands that move a fight along."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QSpinBox, QToolBar, QToolButton, QWidget

from gurps_desk.model.campaign import Campaign
from gurps_desk.play.commands import fight, turns
from gurps_desk.play.state import turn_order
from gurps_desk.play.state.clock_events import clock_reading
from gurps_desk.qt.apply_in_play import apply_in_play_or_report
from gurps_desk.qt.combat.fight_commands import FightCommands
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import row_of

_BUTTON_WIDTH, _WORD_GAP, _GAP = 29, 14, 10


class CommandBar(QToolBar):
    """A toolbar that shows its buttons' text while there is room. Its buttons do not take the focus."""

    def __init__(self, name: str, actions: Sequence[QAction]) -> None:
        super().__init__(name)
        self.setAccessibleName(name)
        self.setIconSize(self.iconSize().scaled(16, 16, Qt.AspectRatioMode.KeepAspectRatio))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.addActions(list(actions))

    def fit(self, room: int, first: Sequence[QAction] = ()) -> None:
        """Show text on as many buttons as fit in `room` pixels: the `first` buttons, then the rest from the left."""
        shown = [each for each in dict.fromkeys([*first, *self.actions()]) if each.isVisible()]
        room -= len(shown) * _BUTTON_WIDTH
        for each in shown:
            room -= self.fontMetrics().horizontalAdvance(each.iconText()) + _WORD_GAP
            each.setPriority(QAction.Priority.NormalPriority if room >= 0 else QAction.Priority.LowPriority)


class FightHeader(QWidget):
    def __init__(self, desk: Desk, commands: FightCommands) -> None:
        super().__init__()
        self._desk = desk
        self.round, self.clock = plain_label(role="big-number"), plain_label(role="heading", tone="muted")
        self.clock.setToolTip("Game time since the campaign began")
        self.name = plain_label(tone="muted")
        self.name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.length = QSpinBox(suffix=" s a round")
        self.length.setKeyboardTracking(False)
        self.length.setAccessibleName("Seconds in a round")
        self.length.valueChanged.connect(self._set_length)
        self._go_to_length = commands.round_length
        self._go_to_length.triggered.connect(self._focus_length)
        self.length.setToolTip(commands.round_length.toolTip())
        self.darkness = QToolButton(autoRaise=True, popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.darkness.setMenu(commands.darkness)
        self.darkness.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.darkness.setAccessibleName("Darkness")
        self.commands = CommandBar(
            "Fight", [commands.simulate, *commands.switches, commands.end, commands.start, commands.next]
        )
        layout = row_of(on=self, margins=(2, 0, 0, 0), spacing=_GAP)
        for part in (self.round, self.clock, self.length, self.darkness, self.name, self.commands):
            layout.addWidget(part, int(part is self.name))

    def show_campaign(self, campaign: Campaign) -> None:
        current = campaign.fight
        self.round.setText("No fight" if not current else f"Round {current.round}" if current.round else "Setting up")
        self.clock.setText(clock_reading(campaign))
        self.name.setText(current.name if current else "")
        self.darkness.setText(turns.darkness_text(current.darkness) if current else "")
        self.darkness.setVisible(bool(current and (current.darkness or not current.round)))
        shortest, longest = turn_order.round_limits(campaign)
        self.length.setVisible(bool(current) and shortest != longest)
        self._go_to_length.setVisible(not self.length.isHidden())
        with QSignalBlocker(self.length):
            self.length.setRange(shortest, longest)
            self.length.setValue(turn_order.round_seconds(campaign))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        taken = sum(
            part.sizeHint().width() + _GAP
            for part in (self.round, self.clock, self.length, self.darkness)
            if not part.isHidden()
        )
        self.commands.fit(self.width() - taken, self.commands.actions()[::-1])
        spare = self.width() - taken - self.commands.sizeHint().width()
        self.name.setVisible(spare > self.name.sizeHint().width() + 2 * _GAP)

    def _focus_length(self) -> None:
        self.length.setFocus()
        self.length.selectAll()

    def _set_length(self, seconds: int) -> None:
        apply_in_play_or_report(
            self._desk, "Round length", lambda c: fight.set_round_seconds(c, seconds), "round length"
        )
