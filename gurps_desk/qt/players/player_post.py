"""The player's end: sending the file back, and keeping unsent edits when a newer one arrives."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import counted
from gurps_desk.document.players.handout import as_sent
from gurps_desk.document.players.review import Review, follows, supersedes
from gurps_desk.model.campaign import Campaign
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.players.broken_rules import BrokenRules
from gurps_desk.qt.players.review import CarryOverStep, ChangeList
from gurps_desk.qt.players.sent import tell_where
from gurps_desk.qt.widgets.dialogs import warn
from gurps_desk.qt.widgets.step import Step
from gurps_desk.storage.player_file import keep_spare, spare_of


class PlayerPost(QObject):
    told = Signal(str)

    def __init__(self, window: QWidget, desk: Desk, save: Callable[[], bool]) -> None:
        super().__init__(window)
        self._window, self._desk, self._save = window, desk, save
        desk.changed.connect(self._keep_spare)

    def send(self) -> None:
        if SendStep(self._window, self._desk).run() and self._save() and (path := self._desk.document.path):
            tell_where(self._window, f"Saved. Send this file to your GM:\n\n{path}", path)

    def catch_up(self) -> None:
        """Bring the edits last saved on this computer into the file just opened, if it is their successor."""
        file = self._desk.campaign
        if not (file.player_file and (spare := spare_of(file))):
            return
        if supersedes(spare, file):
            self.told.emit("You have worked in a newer file from the GM than this one.")
        elif follows(file, spare):
            try:
                self._carry_over(Review(file, spare))
            except DeskError as error:
                warn(self._window, f"Your earlier changes could not be brought into this file. {error}")

    def _carry_over(self, review: Review) -> None:
        # Cancelling leaves the conflicts to the GM's version, and must not cost the other edits.
        if review.edits and not (review.contested and CarryOverStep(self._window, self._desk, review).run()):
            self._desk.apply("Keep your changes", lambda _: review.carried_over(review.uncontested))
            if review.uncontested:
                self.told.emit(
                    f"Kept {counted(len(review.uncontested), 'change')} of yours that the GM has not had yet."
                )

    def _keep_spare(self, before: Campaign, after: Campaign) -> None:
        just_saved = before is after and not self._desk.document.modified
        if just_saved and after.player_file and not ((spare := spare_of(after)) and supersedes(spare, after)):
            try:
                keep_spare(after)
            except DeskError as error:
                self._desk.refused.emit(f"Your file is saved, but its spare copy is not. {error}")


class SendStep(Step):
    """What the GM will see."""

    def __init__(self, parent: QWidget, desk: Desk) -> None:
        file = desk.campaign
        intro = "Save, then pass the file on by mail, chat or a shared folder. You can go on working in it afterwards."
        super().__init__(parent, desk, "Send to the GM", intro, "&Save")
        self.changes = ChangeList(Review(as_sent(file), file).proposals, ticks=False)
        self.body.addWidget(self.changes, 1)
        self.body.addWidget(broken := BrokenRules())
        broken.judge(file, file.characters[0])

    def change(self, campaign: Campaign) -> Campaign:
        return campaign
