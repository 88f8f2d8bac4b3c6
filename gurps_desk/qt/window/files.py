"""Opening and saving campaigns, and never dropping unsaved work without asking."""

from pathlib import Path

from platformdirs import user_documents_path
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QWidget

from gurps_desk.core.base import new_id
from gurps_desk.core.errors import DeskError
from gurps_desk.model.campaign import Campaign
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.dialogs import ask_where_to_save, file_stem, message_box, warn
from gurps_desk.qt.widgets.settings import settings
from gurps_desk.storage.campaign_file import EXTENSION, read_campaign, write_campaign

MOST_RECENT = 8
_Button = QMessageBox.StandardButton


def recent_files() -> list[Path]:
    stored = settings().value("recent", [], list)
    return [Path(each) for each in stored] if isinstance(stored, list) else []


class CampaignFiles(QObject):
    opened = Signal()
    recent_changed = Signal()

    def __init__(self, window: QWidget, desk: Desk) -> None:
        super().__init__(window)
        self._window, self._desk = window, desk

    def start(self, campaign: Campaign, path: Path | None = None) -> bool:
        """Put `campaign` in place of the open one, unless the user would rather keep that."""
        if not self.may_close():
            return False
        self._hold(campaign, path)
        return True

    def open(self, path: Path, *, as_copy: bool = False) -> bool:
        # Asked first, since the answer may be to save this very file.
        if not self.may_close():
            return False
        try:
            campaign = read_campaign(path)
        except DeskError as error:
            warn(self._window, str(error))
            return False
        if as_copy:
            self._hold(campaign.but(id=new_id()), None)
        else:
            self._hold(campaign, path.absolute())
        return True

    def choose_and_open(self) -> None:
        kinds = f"Campaigns (*{EXTENSION});;All files (*)"
        if chosen := QFileDialog.getOpenFileName(self._window, "Open a campaign", str(self._folder()), kinds)[0]:
            self.open(Path(chosen))

    def save(self) -> bool:
        path = self._desk.document.path
        return self._write(path) if path else self.save_as()

    def save_as(self) -> bool:
        suggested = self._folder() / f"{file_stem(self._desk.campaign.name)}{EXTENSION}"
        path = ask_where_to_save(self._window, "Save the campaign", suggested, "Campaigns")
        return path is not None and self._write(path)

    def may_close(self) -> bool:
        _finish_typing()
        if not self._desk.document.modified:
            return True
        box = message_box(self._window, f"Save the changes to “{self._desk.campaign.name}”?", QMessageBox.Icon.Question)
        box.setStandardButtons(_Button.Save | _Button.Discard | _Button.Cancel)
        box.setDefaultButton(_Button.Save)
        answer = box.exec()
        box.deleteLater()
        return answer == _Button.Discard or (answer == _Button.Save and self.save())

    def _hold(self, campaign: Campaign, path: Path | None) -> None:
        self._desk.document.replace(campaign, path)
        self._remember(path)
        self.opened.emit()

    def _write(self, path: Path) -> bool:
        _finish_typing()
        try:
            write_campaign(self._desk.campaign, path)
        except DeskError as error:
            warn(self._window, str(error))
            return False
        self._desk.document.mark_saved(path)
        self._remember(path)
        self._desk.announced.emit(f"Saved {path}")
        return True

    def _remember(self, path: Path | None) -> None:
        if path:
            paths = dict.fromkeys([path, *recent_files()])
            settings().setValue("recent", [str(each) for each in paths][:MOST_RECENT])
            self.recent_changed.emit()

    def _folder(self) -> Path:
        folders = (*(path.parent for path in recent_files()), user_documents_path())
        return next((folder for folder in folders if folder.is_dir()), Path.home())


def _finish_typing() -> None:
    """A field hands over its text when it loses the focus."""
    if focus := QApplication.focusWidget():
        focus.clearFocus()
        focus.setFocus()
