"""The entry line, which narrows the lists as one types and says what Enter will do."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from gurps_desk.core.errors import DeskError
from gurps_desk.play.commands.damage_shorthand import LONGEST_LINE
from gurps_desk.play.commands.entry_line import RollWanted, TypedCommand, read_entry
from gurps_desk.play.views.sheet_rolls import SheetRoll, matching, sheet_rolls
from gurps_desk.qt.apply_in_play import apply_in_play
from gurps_desk.qt.combat.form_keys import FormKeys, KeyBindings
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.players.play.roll_lists import RollLists
from gurps_desk.qt.widgets.actions import native_keys
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import column_of
from gurps_desk.qt.widgets.theme import Tone, styled


class EntryField(QWidget):
    rolled = Signal(object, int, bool)
    """A `SheetRoll`, a modifier, and whether to show its options before rolling."""
    entered_empty = Signal()

    def __init__(self, desk: Desk, lists: RollLists) -> None:
        super().__init__()
        self._desk, self._lists = desk, lists
        self._rolls: list[SheetRoll] = []
        self._matches: list[SheetRoll] = []
        self._entry: TypedCommand | RollWanted | None = None
        self._place, self._usual_step = 0, ""
        self.line = styled(QLineEdit(maxLength=LONGEST_LINE), "heading")
        self.line.setPlaceholderText("stealth -2    7 cut arm    -1 fp    rest 10 min")
        self.line.setAccessibleName("A roll, a hit, or points to spend")
        self.forecast = plain_label(wrap=True)
        self.forecast.setMinimumHeight(self.fontMetrics().height())
        column_of(self.line, self.forecast, on=self, margins=0, spacing=3)
        self.setFocusProxy(self.line)
        FormKeys(self, self._bindings).watch(self.line)
        self.line.textEdited.connect(self._read)
        lists.chosen.connect(self._roll)

    def refresh(self, usual_step: str) -> None:
        campaign, self._usual_step = self._desk.campaign, usual_step
        self._rolls = sheet_rolls(campaign, campaign.characters[0].id)
        self._read()

    def _bindings(self) -> KeyBindings:
        return {
            "Enter": self._enter,
            "Shift+Enter": partial(self._enter, options=True),
            "Down": partial(self._step, 1),
            "Up": partial(self._step, -1),
            "Esc": self._clear,
        }

    def _read(self) -> None:
        campaign, self._entry, self._matches, self._place = self._desk.campaign, None, [], 0
        try:
            self._entry = entry = read_entry(campaign, campaign.characters[0].id, self.line.text())
        except DeskError as error:
            self._lists.show_rolls(self._rolls, self._rolls)
            self._say(str(error), "muted")
            return
        if named := isinstance(entry, RollWanted) and entry.words:
            self._matches = matching(self._rolls, named)
        self._lists.show_rolls(self._rolls, self._matches or self._rolls)
        self._step(0)

    def _step(self, by: int) -> None:
        entry, roll = self._entry, None
        if self._matches:
            self._place = (self._place + by) % len(self._matches)
            roll = self._matches[self._place]
        self._lists.mark(roll)
        if isinstance(entry, TypedCommand):
            self._say(f"Enter: {entry.forecast}")
        elif entry and roll:
            figure = f" {roll.target.whole + entry.modifier}, {roll.chance_text(entry.modifier)}" if roll.target else ""
            others = " · ↓ the next match" * (len(self._matches) > 1)
            options = f" · {native_keys('Shift+Enter')}: options" * (roll.group == "attack")
            self._say(f"Enter: {roll.name}{figure}{options}{others}")
        elif entry and entry.words:
            self._say(f"Nothing on the sheet is called “{entry.words[:40]}”.", "muted")
        elif entry and entry.modifier:
            self._say("Now name the roll, or click it.", "muted")
        elif entry:
            usual = f" Enter alone: {self._usual_step}." if self._usual_step else ""
            self._say(f"Type a few letters of a roll, or click it.{usual}", "muted")

    def _enter(self, *, options: bool = False) -> None:
        if isinstance(command := self._entry, TypedCommand):
            if reason := apply_in_play(self._desk, command.label, command.operation):
                self._say(reason, "bad")
            else:
                self._clear()
        elif self._matches:
            self._roll(self._matches[self._place], options=options)
        elif self.line.text().strip():
            self._say(self.forecast.text(), "bad")
        else:
            self.entered_empty.emit()

    def _roll(self, roll: SheetRoll, *, options: bool = False) -> None:
        modifier = self._entry.modifier if isinstance(self._entry, RollWanted) else 0
        self._clear()
        self.rolled.emit(roll, modifier, options)

    def _clear(self) -> None:
        # Unlike `clear`, this leaves the field nothing to undo, so Ctrl+Z takes back the last step of play.
        self.line.setText("")
        self._read()

    def _say(self, text: str, tone: Tone = "") -> None:
        styled(self.forecast, tone=tone).setText(text)
        self.line.setAccessibleDescription(text)
