"""Starting and ending play, and the lock on spending."""

from PySide6.QtWidgets import QWidget

from gurps_desk.model.campaign import Campaign
from gurps_desk.play import engine
from gurps_desk.play.advancement import spending_lock
from gurps_desk.play.advancement.game_sessions import start_session
from gurps_desk.play.state.participants import living_party
from gurps_desk.qt.campaign.card import CampaignCard
from gurps_desk.qt.campaign.close_session import CloseSessionDialog
from gurps_desk.qt.campaign.wall_clock import local_time, now
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.actions import always_in_palette, push_button
from gurps_desk.qt.widgets.change_dialog import ChangeDialog
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import row_of
from gurps_desk.qt.widgets.theme import styled


class SessionCard(CampaignCard):
    def __init__(self, desk: Desk) -> None:
        super().__init__("Game session")
        self._desk = desk
        self.state, self.since = plain_label(role="big-number"), plain_label(tone="muted")
        self.lock_state = plain_label(wrap=True)
        self.play = push_button("", self.start_or_end, primary=True)
        always_in_palette(self.play)
        self.override = push_button("", self._override, "lock")
        self.export = push_button("E&xport Players’ Files…", desk.players_files_wanted.emit, "export")
        self.export.setToolTip("A file for each player, in which to spend points at home")
        self.body.addWidget(self.state)
        self.body.addWidget(self.since)
        self.body.addLayout(row_of(self.play, self.override, None, self.export))
        self.body.addWidget(self.lock_state)
        self.body.addStretch()

    def refresh(self, campaign: Campaign) -> None:
        session, number = spending_lock.session_in_play(campaign), len(campaign.sessions)
        self.state.setText(f"Session {number} is under way" if session else "Between sessions")
        if session:
            self.since.setText(f"Started {local_time(session.started)}")
        elif campaign.sessions and (ended := campaign.sessions[-1].ended):
            self.since.setText(f"Session {number} ended {local_time(ended)}")
        else:
            self.since.setText("Start one when the table sits down to play.")
        self.play.setText(f"End &Session {number}…" if session else f"Start &Session {number + 1}")
        self.play.setIcon(icon("stop" if session else "play", "on_accent"))

        locks, overrides = spending_lock.locks_during_play(campaign), spending_lock.open_overrides(campaign)
        self.lock_state.setVisible(locks)
        self.override.setVisible(locks and session is not None)
        self.export.setVisible(session is None)
        self.override.setText("L&ock Again" if overrides else "Unl&ock…")
        if overrides:
            found = [campaign.find(each.character) for each in overrides if each.character]
            names = ", ".join(each.name for each in found if each) if len(found) == len(overrides) else "everyone"
            words = f"Unlocked by the GM for {names or 'nobody now here'}. Purchases are logged."
        else:
            words = "Locked: points cannot be spent or converted." if session else "Open: points may be spent."
        styled(self.lock_state, tone="warn" if session else "good").setText(words)

    def start_or_end(self) -> None:
        if spending_lock.session_in_play(self._desk.campaign):
            closing = CloseSessionDialog(self, self._desk)
            if closing.run() and closing.export.isChecked():
                self._desk.players_files_wanted.emit()
        else:
            self._desk.apply("Start a game session", self._started)

    def _started(self, campaign: Campaign) -> Campaign:
        """Start a session, and make any automatic rolls that the rules call for at its start."""
        return engine.roll_automatic(start_session(campaign, now()), self._desk.dice)

    def _override(self) -> None:
        if spending_lock.open_overrides(self._desk.campaign):
            self._desk.apply("Lock spending", lambda campaign: spending_lock.relock(campaign, now()))
        else:
            UnlockSpendingDialog(self, self._desk).run()


class UnlockSpendingDialog(ChangeDialog):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        intro = "It stays open until you lock it again or the session ends. The log records this and every purchase."
        super().__init__(parent, desk, "Unlock spending", intro, "Unlock")
        party = {each.id: each.name for each in living_party(desk.campaign)}
        self.whom = self.choice_field("&For", {"": "Everyone", **party})
        self.reason = self.text_field("&Reason", placeholder="Optional")

    def change(self, campaign: Campaign) -> Campaign:
        return spending_lock.unlock(campaign, now(), self.whom.key, self.reason.text())
