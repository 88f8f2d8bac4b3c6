"""The player's side: sending the file to the GM, and keeping unsent edits when a newer file arrives."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import counted
from gurps_desk.document.players.export import as_exported
from gurps_desk.document.players.review import Review, is_successor
from gurps_desk.model.campaign import Campaign
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.players.broken_rules_label import BrokenRulesLabel
from gurps_desk.qt.players.file_ready_message import show_file_ready
from gurps_desk.qt.players.review_dialogs import ChangeList, RebaseDialog
from gurps_desk.qt.widgets.change_dialog import ChangeDialog
from gurps_desk.qt.widgets.dialogs import warn
from gurps_desk.storage.player_file import is_newer_export, read_spare_copy, save_spare_copy


class SendToGm(QObject):
    announced = Signal(str)

    def __init__(self, window: QWidget, desk: Desk, save: Callable[[], bool]) -> None:
        super().__init__(window)
        self._window, self._desk, self._save = window, desk, save
        desk.changed.connect(self._save_spare)

    def send(self) -> None:
        if SendDialog(self._window, self._desk).run() and self._save() and (path := self._desk.document.path):
            show_file_ready(self._window, f"Saved. Send this file to your GM:\n\n{path}", path)

    def restore_unsent_edits(self) -> None:
        """Rebase the edits last saved on this computer onto the file just opened, if it is a newer one."""
        file = self._desk.campaign
        if not (file.player_file and (spare := read_spare_copy(file))):
            return
        if is_newer_export(spare, file):
            self.announced.emit("You have worked in a newer file from the GM than this one.")
        elif is_successor(file, spare):
            try:
                self._rebase(Review(file, spare))
                if spare.agenda and not self._desk.campaign.agenda:
                    self.announced.emit("A roll was still open in your earlier file. Make it again if it is due.")
            except DeskError as error:
                warn(self._window, f"Your earlier changes could not be brought into this file. {error}")

    def _rebase(self, review: Review) -> None:
        # Cancelling gives every conflict to the GM's version, but must keep the player's other edits.
        if review.contested and RebaseDialog(self._window, self._desk, review).run():
            return
        if (rebased := review.rebased(review.uncontested)) != self._desk.campaign:
            self._desk.apply("Keep your changes", lambda _: rebased)
        if kept := len(review.uncontested):
            self.announced.emit(f"Kept {counted(kept, 'change')} of yours that the GM has not had yet.")

    def _save_spare(self, before: Campaign, after: Campaign) -> None:
        just_saved = before is after and not self._desk.document.modified
        if just_saved and after.player_file:
            try:
                save_spare_copy(after)
            except DeskError as error:
                self._desk.refused.emit(f"Your file is saved, but its spare copy is not. {error}")


class SendDialog(ChangeDialog):
    """Lists the changes that the GM will be asked to review."""

    def __init__(self, parent: QWidget, desk: Desk) -> None:
        file = desk.campaign
        intro = "Save, then pass the file on by mail, chat or a shared folder. You can go on working in it afterwards."
        super().__init__(parent, desk, "Send to the GM", intro, "&Save")
        self.changes = ChangeList(Review(as_exported(file), file).proposals, ticks=False)
        self.body.addWidget(self.changes, 1)
        self.body.addWidget(broken := BrokenRulesLabel())
        broken.show_for(file, file.characters[0])
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 100)

    def change(self, campaign: Campaign) -> Campaign:
        return campaign
