"""The game sessions played so far."""

from typing import NamedTuple

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from gurps_desk.core.numbers import number_text
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.game_session import GameSession
from gurps_desk.play.advancement.game_sessions import earnings, with_notes
from gurps_desk.play.base.dates import date_text
from gurps_desk.qt.campaign.wall_clock import local_time
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.change_dialog import ChangeDialog
from gurps_desk.qt.widgets.item_views import padded_table
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import column_of
from gurps_desk.qt.widgets.table_model import Column, KeyedTableModel


class _NumberedSession(NamedTuple):
    number: int
    session: GameSession


def _points_each(session: GameSession) -> str:
    totals = sorted(earned.value for earned in earnings(session.grants).values())
    if len(totals) < 2:
        return number_text(totals[0]) if totals else ""
    return (
        f"{number_text(totals[0])} each"
        if totals[0] == totals[-1]
        else f"{number_text(totals[0])} to {number_text(totals[-1])}"
    )


_COLUMNS: list[Column[_NumberedSession]] = [
    Column("No.", lambda each: str(each.number), numeric=True),
    Column("Played", lambda each: local_time(each.session.started)),
    Column("What happened", lambda each: each.session.notes or ("" if each.session.ended else "Under way")),
    Column("Points", lambda each: _points_each(each.session), numeric=True),
]


class SessionHistoryTab(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.model = KeyedTableModel(_COLUMNS, lambda each: each.number, self)
        self.table = padded_table(
            self.model, "Game sessions", "Start a game session, and it is recorded here.", stretch=2
        )
        self.account = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.account.setAccessibleName("Account of the session")
        self.hint = plain_label("Enter or a double click edits what happened.", "caption")
        column_of((self.table, 1), (self.account, 1), self.hint, on=self, margins=(0, 6, 0, 0))
        self.table.selectionModel().selectionChanged.connect(self._show_account)
        self.table.activated.connect(self._edit)

    def refresh(self, campaign: Campaign) -> None:
        one_more = len(campaign.sessions) > len(self.model.rows)
        self.model.show_rows(reversed([_NumberedSession(*each) for each in enumerate(campaign.sessions, 1)]))
        if one_more or not self.table.selectionModel().hasSelection():
            self.table.setCurrentIndex(self.model.index(0, 0))
        self._show_account()

    def _show_account(self) -> None:
        played = self.model.row_at(self.table.currentIndex())
        for widget in (self.account, self.hint):
            widget.setVisible(played is not None)
        self.account.setPlainText(_session_summary(self._desk.campaign, played.session) if played else "")

    def _edit(self) -> None:
        if played := self.model.row_at(self.table.currentIndex()):
            SessionNotesDialog(self, self._desk, played.number).run()


class SessionNotesDialog(ChangeDialog):
    def __init__(self, parent: QWidget, desk: Desk, number: int) -> None:
        super().__init__(parent, desk, f"Describe session {number}", "A line for the history of sessions.", "Save")
        self._number = number
        self.notes = self.text_field("&What happened", desk.campaign.sessions[number - 1].notes)

    def change(self, campaign: Campaign) -> Campaign:
        return with_notes(campaign, self._number, self.notes.text())


def _session_summary(campaign: Campaign, session: GameSession) -> str:
    def name(character_id: str) -> str:
        return found.name if (found := campaign.find(character_id)) else "A deleted character"

    clocks = (session.clock_at_start, campaign.clock if session.clock_at_end is None else session.clock_at_end)
    days = " to ".join(dict.fromkeys(date_text(campaign.calendar, clock) for clock in clocks))
    lines = [session.notes, f"In the game: {days}", f"Ended {local_time(session.ended)}" if session.ended else ""]
    lines += [f"{name(character_id)}: {earned.inline()}" for character_id, earned in earnings(session.grants).items()]
    for override in session.overrides:
        whom = name(override.character) if override.character else "everyone"
        lines.append(f"Unlocked for {whom}, {local_time(override.started)}. {override.reason}")
    return "\n".join(filter(None, lines))
