"""Opening and saving campaigns, and never dropping unsaved work without asking."""

from datetime import datetime
from pathlib import Path

from platformdirs import user_documents_path
from PySide6.QtCore import QLockFile, QObject, Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QWidget

from gurps_desk.core.base import new_id
from gurps_desk.core.errors import DeskError
from gurps_desk.core.garbage_collection import long_lived
from gurps_desk.document.campaign_summary import campaign_summary
from gurps_desk.model.campaign import Campaign
from gurps_desk.qt.campaign.wall_clock import now
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.safety.autosave import Autosave, abandoned_recovery_files
from gurps_desk.qt.safety.choice_dialog import ask_choice, timestamp_text
from gurps_desk.qt.safety.file_lock import CampaignLock, is_locked
from gurps_desk.qt.safety.file_watcher import FileWatcher
from gurps_desk.qt.safety.save_conflict import save_conflict_text
from gurps_desk.qt.widgets.dialogs import ask_where_to_save, message_box, run_modal, warn
from gurps_desk.qt.widgets.settings import settings
from gurps_desk.storage import rule_pack
from gurps_desk.storage.backups import backups_of
from gurps_desk.storage.campaign_file import EXTENSION, read_campaign
from gurps_desk.storage.data_folders import lock_file
from gurps_desk.storage.file_names import safe_file_stem
from gurps_desk.storage.older_formats.migrations import NewerFormatError
from gurps_desk.storage.recovery_file import discard_recovery, read_recovery
from gurps_desk.storage.tracked_file import ChangedElsewhereError, TrackedFile

MAX_RECENT_FILES = 8
_Button = QMessageBox.StandardButton


def recent_files() -> list[Path]:
    stored = settings().value("recent", [], list)
    return [Path(each) for each in stored] if isinstance(stored, list) else []


def default_folder() -> Path:
    folders = (*(path.parent for path in recent_files()), user_documents_path())
    return next((folder for folder in folders if folder.is_dir()), Path.home())


class CampaignFiles(QObject):
    opened = Signal()
    recent_changed = Signal()

    def __init__(self, window: QWidget, desk: Desk) -> None:
        super().__init__(window)
        self._window, self._desk = window, desk
        self._file: TrackedFile | None = None
        self._lock, self._watcher = CampaignLock(), FileWatcher(self)
        self.autosave = Autosave(self, desk, lambda: self._file)
        self._changed_at: datetime | None = None
        self._watcher.changed_elsewhere.connect(self._warn_of_outside_change)
        desk.changed.connect(self._note_time)

    def start(self, campaign: Campaign) -> bool:
        """Replace the open campaign with a new, unsaved one. Returns False if the user cancels."""
        if not self.may_close():
            return False
        self._install(campaign, None)
        return True

    def open(self, path: Path, *, as_copy: bool = False) -> bool:
        # Ask before reading, since the user may choose to save to this very file.
        return self.may_close() and (self._open_copy(path) if as_copy else self._open(path.absolute()))

    def ask_what_to_open(self) -> Path | None:
        kinds = f"Campaigns and rule packs (*{EXTENSION} *{rule_pack.EXTENSION});;All files (*)"
        chosen = QFileDialog.getOpenFileName(self._window, "Open a campaign", str(default_folder()), kinds)[0]
        return Path(chosen) if chosen else None

    def last_campaign(self) -> Path | None:
        """The file last used, unless it is gone or another window has it open."""
        return next((path for path in recent_files()[:1] if path.is_file() and not is_locked(lock_file(path))), None)

    def save(self) -> bool:
        return self._write(self._file) if self._file else self.save_as()

    def save_as(self, stem: str = "") -> bool:
        suggested = default_folder() / f"{stem or safe_file_stem(self._desk.campaign.name)}{EXTENSION}"
        title = "Save the character" if self._desk.campaign.player_file else "Save the campaign"
        path = ask_where_to_save(self._window, title, suggested, "Campaigns")
        # The dialog has asked about replacing whatever is there.
        return path is not None and self._write(TrackedFile(path), overwrite=True)

    def restore_backup(self) -> None:
        if self._file is None:
            warn(self._window, "This campaign has never been saved, so it has no backups.")
            return
        earlier = self._choose_backup(self._file.path, self._desk.campaign)
        if earlier and self._load_version(earlier, self._file, "Restore a backup"):
            self.opened.emit()

    def recover(self) -> bool:
        """Offer to recover work that a crash left unsaved. Returns whether any was recovered."""
        return any(self._offer_recovery(path, lock) for path, lock in abandoned_recovery_files())

    def recover_on_request(self) -> None:
        if any(abandoned_recovery_files()):
            self.recover()
        else:
            self._desk.announced.emit("No unsaved work is waiting to be recovered.")

    def close(self) -> None:
        """Release the file and delete the recovery file. Call `may_close` first."""
        self.autosave.discard()
        self._track(None)

    def may_close(self) -> bool:
        _commit_focused_field()
        if not self._desk.document.modified:
            return True
        box = message_box(self._window, f"Save the changes to “{self._desk.campaign.name}”?", QMessageBox.Icon.Question)
        box.setStandardButtons(_Button.Save | _Button.Discard | _Button.Cancel)
        box.setDefaultButton(_Button.Save)
        answer = run_modal(box)
        return answer == _Button.Discard or (answer == _Button.Save and self.save())

    def _open(self, path: Path) -> bool:
        while not (lock := self._lock.lock_for(path)):
            text = f"{path} is open in another GURPS Desk window.\n\nClose it there, or work on an unsaved copy here."
            if (choice := ask_choice(self._window, text, "Try Again", "Open a Copy")) != "Try Again":
                return bool(choice) and self._open_copy(path)
        file = TrackedFile(path)
        try:
            with long_lived():
                self._install(file.read(), file, lock)
        except DeskError as error:
            if isinstance(error, NewerFormatError) or not backups_of(path):
                warn(self._window, str(error))
                return False
            wanted = ask_choice(self._window, f"{error}\n\nThere are backups of it.", "Choose a Backup…")
            if not (earlier := wanted and self._choose_backup(path)):
                return False
            file.may_overwrite = True
            self._install(earlier, file, lock, saved=False)
        return True

    def _choose_backup(self, path: Path, current: Campaign | None = None) -> Campaign | None:
        from gurps_desk.qt.safety.backup_dialog import BackupDialog

        dialog = BackupDialog(self._window, path, current)
        return dialog.campaign if dialog.run() else None

    def _open_copy(self, path: Path) -> bool:
        try:
            with long_lived():
                self._install(read_campaign(path).but(id=new_id()), None)
        except DeskError as error:
            warn(self._window, str(error))
            return False
        return True

    def _offer_recovery(self, path: Path, own_lock: QLockFile) -> bool:
        try:
            campaign, file, written = read_recovery(path)
        except DeskError as error:
            text = f"GURPS Desk closed with unsaved work, but its recovery file cannot be read.\n\n{error}"
            if ask_choice(self._window, text, "Keep the File", "Discard It", cancel="Not Now") == "Discard It":
                discard_recovery(path)
            return False
        text = (
            f"GURPS Desk closed before your latest changes were saved.\n\n{campaign_summary(campaign)}\n\n"
            f"Last changed: {timestamp_text(written)}\nFile: {file.path if file else 'never saved'}"
        )
        choice = ask_choice(self._window, text, "Recover", "Discard the Changes", cancel="Not Now")
        if choice == "Discard the Changes":
            discard_recovery(path)
        if choice != "Recover" or not self.may_close():
            return False
        lock = self._lock.lock_for(file.path) if file else None
        self._install(campaign, file if lock else None, lock, saved=False)
        self._changed_at = written
        self.autosave.adopt(path, own_lock)
        if file and not lock:
            self._desk.refused.emit(f"{file.path.name} is open in another window, so this is an unsaved copy.")
        return True

    def _install(
        self, campaign: Campaign, file: TrackedFile | None, lock: QLockFile | None = None, *, saved: bool = True
    ) -> None:
        self._desk.document.replace(campaign, file.path if file else None, saved=saved)
        self._track(file, lock)
        self.opened.emit()

    def _track(self, file: TrackedFile | None, lock: QLockFile | None = None) -> None:
        self._file = file
        self._lock.hold(lock)
        self._watcher.follow(file)
        self._add_to_recent(file.path if file else None)
        if file and file.backup_error:
            self._desk.refused.emit(file.backup_error)

    def _write(self, file: TrackedFile, *, overwrite: bool = False) -> bool:
        _commit_focused_field()
        try:
            if not (lock := self._lock.lock_for(file.path)):
                raise DeskError(f"{file.path} was not saved: It is open in another GURPS Desk window.")
            file.write(self._desk.campaign, overwrite=overwrite)
        except ChangedElsewhereError:
            return self._choose_version(file)
        except DeskError as error:
            text = f"{error}\n\nNothing on disk was harmed, and your changes are still open here."
            choice = ask_choice(self._window, text, "Save As…", "Try Again")
            return self.save_as() if choice == "Save As…" else bool(choice) and self._write(file, overwrite=overwrite)
        self._desk.document.mark_saved(file.path)
        self._track(file, lock)
        self._desk.announced.emit(f"Saved {file.path}")
        return True

    def _choose_version(self, file: TrackedFile) -> bool:
        """Ask which version to keep, after another program changed the file. Returns whether this window's is saved."""
        other, choices = TrackedFile(file.path), ["Keep Both…", "Save This Window’s"]
        try:
            theirs = other.read("other")
            choices.append("Load the File’s")
            found: Campaign | str = theirs
        except DeskError as error:
            found = str(error).replace(str(file.path), "It")
        if found == self._desk.campaign:
            return self._write(file, overwrite=True)
        match ask_choice(
            self._window, save_conflict_text(self._desk.campaign, self._changed_at, file.path, found), *choices
        ):
            case "Keep Both…":
                return self.save_as(f"{file.path.stem} (mine)")
            case "Save This Window’s":
                return self._write(file, overwrite=True)
            case "Load the File’s" if self._load_version(theirs, file, "Load the other version"):
                self._desk.document.mark_saved(file.path)
                self._track(other, self._lock.lock_for(file.path))
                self.opened.emit()
        return False

    def _load_version(self, version: Campaign, file: TrackedFile, label: str) -> bool:
        """Load another version as one undo step. Unsaved work is backed up first, since undo is not saved."""
        try:
            if self._desk.document.modified:
                file.back_up_unsaved(self._desk.campaign)
        except DeskError as error:
            warn(self._window, str(error))
            return False
        self._desk.apply(label, lambda _: version)
        return True

    def _note_time(self) -> None:
        self._changed_at = now() if self._desk.document.modified else None

    def _warn_of_outside_change(self) -> None:
        self._desk.refused.emit(
            "Another program has changed this campaign’s file. Save to choose between the versions."
        )

    def _add_to_recent(self, path: Path | None) -> None:
        # Writing the settings waits for the disk.
        if path and recent_files()[:1] != [path]:
            paths = dict.fromkeys([path, *recent_files()])
            settings().setValue("recent", [str(each) for each in paths][:MAX_RECENT_FILES])
            self.recent_changed.emit()


def _commit_focused_field() -> None:
    """Commit the text being typed, which a field does when it loses the focus."""
    if focus := QApplication.focusWidget():
        focus.clearFocus()
        focus.setFocus()
