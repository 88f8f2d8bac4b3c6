"""The page shown after a turn: its result, and buttons to go on."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gurps_desk.model.campaign import Campaign, LogEntry
from gurps_desk.play.base.lookups import combatant_in, sheet_in
from gurps_desk.play.state import participants, turn_order
from gurps_desk.qt.combat.fight_commands import FightCommands
from gurps_desk.qt.combat.form_keys import FormKeys, KeyBindings
from gurps_desk.qt.widgets.actions import action_shortcut_text, native_keys, push_button
from gurps_desk.qt.widgets.labels import plain_label, show_or_hide
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.theme import styled

_MOST_LARGE, _MOST_LINES = 2, 8


class TurnResult(QWidget):
    another_action_wanted = Signal()

    def __init__(self, commands: FightCommands) -> None:
        super().__init__()
        self._commands, self._decided = commands, False
        self.title, self.outcome = plain_label(role="heading", wrap=True), plain_label(role="big-number", wrap=True)
        self.details = plain_label(tone="muted", wrap=True)
        self.go = push_button("", self._go, primary=True)
        self.fight_on = push_button(f"Next Turn  ({action_shortcut_text(commands.next)})", commands.next_turn)
        self.again = push_button(f"Act Again  ({native_keys('Alt+A')})", self.another_action_wanted.emit)
        self.reveal = push_button(f"Reveal to the Players  ({native_keys('Alt+R')})", commands.reveal)
        FormKeys(self, self._bindings).watch(self.go, self.fight_on, self.again, self.reveal)
        buttons = row_of(self.go, self.fight_on, self.again, self.reveal, None)
        column_of(self.title, self.outcome, self.details, None, buttons, on=self, margins=0)

    def show_turn(self, campaign: Campaign, entries: Sequence[LogEntry]) -> None:
        """`entries` are the log lines of the latest action."""
        who, victors = participants.whose_turn(campaign), turn_order.last_side_standing(campaign)
        sheet = sheet_in(campaign, who) if who else None
        if victors:
            title = f"One side is left standing: {victors}"
        elif sheet:
            title = f"{sheet.character.name} {'is out of the fight' if sheet.out else 'has acted'}"
        else:
            title = "It is nobody’s turn"
        self.title.setText(title)
        lines = [each for each in entries if each.kind != "turn"]
        hurt = [each for each in lines if each.kind == "injury"]
        # All wounds matter equally, so if there are many they are all shown, in smaller type.
        wounds = sum(bool(each.pool) for each in hurt)
        crowded = wounds > _MOST_LARGE or (len(hurt) > _MOST_LARGE and len({each.about for each in hurt}) > 1)
        rolls = [each for each in lines if each.kind in ("success", "failure")]
        # A spell's failure matters more than the FP that it cost.
        failed = rolls if [each.kind for each in rolls] == ["failure"] else []
        # The GM reads the large line aloud, so lines that are not secret are preferred.
        told = [each for each in lines if not each.secret]
        news = hurt[-(_MOST_LINES if crowded else _MOST_LARGE) :] or failed or (told or lines)[-1:]
        styled(self.outcome, "strong" if crowded else "big-number", tone="bad" if hurt else "")
        show_or_hide(self.outcome, "\n".join(each.text for each in news))
        rest, room = [each.text for each in lines if each not in news], _MOST_LINES - max(_MOST_LARGE, len(news))
        show_or_hide(self.details, "\n".join(rest[max(0, len(rest) - room) :]))
        self._decided = bool(victors)
        self.go.setText(f"{'End Fight…' if victors else 'Next Turn'}  (Enter)")
        self.fight_on.setVisible(self._decided)
        self.again.setVisible(bool(sheet and not sheet.out))
        self.reveal.setVisible(bool(who and (combatant := combatant_in(campaign, who)) and combatant.hidden))

    def first_field(self) -> QWidget:
        return self.go

    def _bindings(self) -> KeyBindings:
        buttons = {"Alt+A": self.again, "Alt+R": self.reveal}
        offered = {keys: button.click for keys, button in buttons.items() if button.isVisible()}
        return {"Enter": self._go, "Ctrl+Enter": self._go, **offered}

    def _go(self) -> None:
        (self._commands.end if self._decided else self._commands.next).trigger()
