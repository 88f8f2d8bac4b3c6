"""The GM's end: sending players their files, and taking in what comes back."""

from pathlib import Path

from platformdirs import user_documents_path
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import counted
from gurps_desk.document.players.handout import handout
from gurps_desk.document.players.newcomer import was_dismissed
from gurps_desk.document.players.review import Review, sole_character
from gurps_desk.model.campaign import Campaign
from gurps_desk.play.advancement.party import living_party
from gurps_desk.qt.campaign.step import now
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.players.joining import JoiningStep
from gurps_desk.qt.players.review import ReviewStep
from gurps_desk.qt.widgets.actions import action
from gurps_desk.qt.widgets.dialogs import ask_where_to_save, message_box, warn
from gurps_desk.qt.widgets.settings import settings
from gurps_desk.storage.campaign_file import EXTENSION, read_campaign
from gurps_desk.storage.file_names import file_stem
from gurps_desk.storage.player_file import export_into, export_to


class GmPost(QObject):
    def __init__(self, window: QWidget, desk: Desk) -> None:
        super().__init__(window)
        self._window, self._desk = window, desk
        self.commands = [
            action(window, "Export This Pla&yer’s File…", self.export_shown, icon_name="export"),
            action(window, "Export E&very Player’s File…", self.export_all, "Ctrl+Shift+E"),
            action(window, "Import P&layers’ Files…", self.choose_and_import, "Ctrl+Shift+I", "import"),
        ]
        desk.players_files_wanted.connect(self.export_all)

    def export_shown(self) -> None:
        if not self._desk.campaign.find(self._desk.shown_character):
            self._desk.refused.emit("Open a player character's sheet first.")
            return
        try:
            file = handout(self._desk.campaign, self._desk.shown_character, now())
            suggested = self._folder() / f"{file_stem(file.name)}{EXTENSION}"
            if path := ask_where_to_save(self._window, "Export a player’s file", suggested, "Players’ files"):
                export_to(file, path)
                self._remember(path.parent)
                self._desk.announced.emit(f"Exported {path}")
        except DeskError as error:
            warn(self._window, str(error))

    def export_all(self) -> None:
        campaign = self._desk.campaign
        if not (party := living_party(campaign)):
            self._desk.refused.emit("The party has no player characters yet.")
        elif chosen := QFileDialog.getExistingDirectory(self._window, "Folder for players’ files", str(self._folder())):
            self._remember(Path(chosen))
            written, failures = [], []
            for character in party:
                try:
                    written.append(export_into(handout(campaign, character.id, now()), Path(chosen)).name)
                except DeskError as error:
                    failures.append(str(error))
            heading = f"Exported {counted(len(written), 'file')} to {chosen}"
            self._say("\n".join((heading, "", *written, *failures)), warning=bool(failures))

    def choose_and_import(self) -> None:
        kinds = f"Players’ files (*{EXTENSION});;All files (*)"
        chosen = QFileDialog.getOpenFileNames(self._window, "Import players’ files", str(self._folder()), kinds)[0]
        for path in map(Path, chosen):
            self.bring_in(path)

    def takes(self, path: Path) -> bool:
        """Whether a file dropped on the window is a player's, for the campaign that is open."""
        try:
            file, campaign = read_campaign(path).player_file, self._desk.campaign
        except DeskError:
            return False
        return bool(file and not campaign.player_file and file.campaign in ("", campaign.id))

    def bring_in(self, path: Path) -> None:
        try:
            self._import(read_campaign(path), path)
        except DeskError as error:
            warn(self._window, str(error))

    def _import(self, file: Campaign, path: Path) -> None:
        desk, sent = self._desk, sole_character(file)
        if was_dismissed(desk.campaign, file):
            self._say(f"{path.name} has nothing new, and {sent.name} is no longer in the campaign.")
        elif not desk.campaign.find(sent.id):
            if JoiningStep(self._window, desk, file).run():
                desk.show_character(sent.id)
        elif not (review := Review(desk.campaign, file)).proposals:
            # Edits that come to nothing still count as received.
            desk.apply(f"Import {sent.name}", lambda _: review.imported(()))
            self._say(f"{path.name} has nothing new for {review.character.name}.")
        elif ReviewStep(self._window, desk, review).run():
            desk.show_character(sent.id)

    def _say(self, text: str, *, warning: bool = False) -> None:
        box = message_box(self._window, text, QMessageBox.Icon.Warning if warning else QMessageBox.Icon.Information)
        box.exec()
        box.deleteLater()

    def _folder(self) -> Path:
        stored, path = settings().value("players_folder"), self._desk.document.path
        folders = (stored and Path(str(stored)), path and path.parent, user_documents_path())
        return next((folder for folder in folders if folder and folder.is_dir()), Path.home())

    def _remember(self, folder: Path) -> None:
        settings().setValue("players_folder", str(folder))
