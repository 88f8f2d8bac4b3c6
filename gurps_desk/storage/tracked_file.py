"""The open campaign's file. It is backed up when read and written, and never saved over another program's change."""

from dataclasses import dataclass
from pathlib import Path

from gurps_desk.core.errors import DeskError
from gurps_desk.model.campaign import Campaign
from gurps_desk.storage.atomic import write_atomically
from gurps_desk.storage.backups import BackupReason, back_up, fingerprint
from gurps_desk.storage.campaign_file import campaign_from_json, naming_file_in_errors, read_content, serialize_campaign
from gurps_desk.storage.file_kinds import check_same_kind
from gurps_desk.storage.json_text import parse_json
from gurps_desk.storage.older_formats import migrations


class ChangedElsewhereError(DeskError):
    """Another program has written the file since we read it."""


@dataclass
class TrackedFile:
    path: Path
    seen: str = ""
    """The fingerprint of what we last read or wrote. Times and sizes would miss what a sync service does."""
    may_overwrite: bool = False
    """Whether the user has already chosen to replace the file's content with a backup."""
    backup_error: str = ""
    """Why the last routine backup failed, which stops neither opening nor saving."""

    def read(self, occasion: BackupReason = "opened") -> Campaign:
        with naming_file_in_errors(self.path):
            content = read_content(self.path)
            data = parse_json(content)
            version = data.get("format_version") if isinstance(data, dict) else None
            campaign = campaign_from_json(data)
            if version != migrations.FORMAT_VERSION:
                self._must_back_up(content, "upgrade")
        self._record_and_back_up(content, occasion)
        return campaign

    def write(self, campaign: Campaign, *, overwrite: bool = False) -> None:
        content = serialize_campaign(campaign, self.path)
        if (other := self._other_version()) is not None:
            if not (overwrite or self.may_overwrite):
                raise ChangedElsewhereError(f"{self.path} was changed by another program, so it was not saved over.")
            # The campaign's own file may be too damaged to show its kind. Any other file must be of the same kind.
            if not (self.seen or self.may_overwrite):
                check_same_kind(self.path, content)
            self._must_back_up(other, "other")
        write_atomically(self.path, content, any_kind=bool(self.seen) or other is not None)
        self.may_overwrite = False
        self._record_and_back_up(content, "saved")

    def back_up_unsaved(self, campaign: Campaign) -> None:
        """Write unsaved work as a backup, leaving the file as it is."""
        self._must_back_up(serialize_campaign(campaign, self.path), "unsaved")

    def changed_elsewhere(self) -> bool:
        try:
            return self._other_version() is not None
        except DeskError:
            return False

    def _other_version(self) -> bytes | None:
        with naming_file_in_errors(self.path):
            content = read_content(self.path) if self.path.is_file() else None
        return None if content is None or fingerprint(content) == self.seen else content

    def _record_and_back_up(self, content: bytes, occasion: BackupReason) -> None:
        self.seen, self.backup_error = fingerprint(content), ""
        try:
            back_up(self.path, content, occasion, mark=self.seen)
        except DeskError as error:
            self.backup_error = f"No backup could be made. {error}"

    def _must_back_up(self, content: bytes, occasion: BackupReason) -> None:
        try:
            back_up(self.path, content, occasion)
        except DeskError as error:
            raise DeskError(f"A backup is needed first, and none could be made. {error}") from error
