"""The GM's commands for exporting players' files and importing them again. Each loads its module when used."""

from pathlib import Path

from platformdirs import user_documents_path
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QWidget

from gurps_desk.core.errors import DeskError
from gurps_desk.play.state.participants import living_party
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.actions import action
from gurps_desk.qt.widgets.dialogs import warn
from gurps_desk.qt.widgets.settings import settings
from gurps_desk.storage.campaign_file import EXTENSION, read_campaign


class PlayerFileExchange(QObject):
    def __init__(self, window: QWidget, desk: Desk) -> None:
        super().__init__(window)
        self._window, self._desk = window, desk
        self.commands = [
            action(window, "Export This Pla&yer’s File…", self.export_shown, icon_name="export"),
            action(window, "Export E&very Player’s File…", self.export_all, "Ctrl+Shift+E"),
            action(window, "Impor&t Players’ Files…", self.choose_and_import, "Ctrl+Shift+I", "import"),
        ]
        desk.players_files_wanted.connect(self.export_all)

    def export_shown(self) -> None:
        from gurps_desk.qt.players.export_player_files import export_one

        campaign, who = self._desk.campaign, self._desk.shown_character
        if not campaign.find(who):
            self._desk.refused.emit("Open a player character's sheet first.")
        elif path := export_one(self._window, campaign, who, self._folder()):
            self._remember(path.parent)

    def export_all(self) -> None:
        from gurps_desk.qt.players.export_player_files import export_party

        if not living_party(self._desk.campaign):
            self._desk.refused.emit("The party has no player characters yet.")
        elif chosen := QFileDialog.getExistingDirectory(self._window, "Folder for players’ files", str(self._folder())):
            self._remember(Path(chosen))
            export_party(self._window, self._desk.campaign, Path(chosen))

    def choose_and_import(self) -> None:
        kinds = f"Players’ files (*{EXTENSION});;All files (*)"
        chosen = QFileDialog.getOpenFileNames(self._window, "Import players’ files", str(self._folder()), kinds)[0]
        for path in map(Path, chosen):
            self.import_file(path)

    def can_import(self, path: Path) -> bool:
        """Whether a file dropped on the window is a player's file that the open campaign can import."""
        try:
            file, campaign = read_campaign(path).player_file, self._desk.campaign
        except DeskError:
            return False
        return bool(file and not campaign.player_file and file.campaign in ("", campaign.id))

    def import_file(self, path: Path) -> None:
        from gurps_desk.qt.players.import_player_file import import_player_file

        try:
            import_player_file(self._window, self._desk, path)
        except DeskError as error:
            warn(self._window, str(error))

    def _folder(self) -> Path:
        stored, path = settings().value("players_folder"), self._desk.document.path
        folders = (stored and Path(str(stored)), path and path.parent, user_documents_path())
        return next((folder for folder in folders if folder and folder.is_dir()), Path.home())

    def _remember(self, folder: Path) -> None:
        settings().setValue("players_folder", str(folder))
