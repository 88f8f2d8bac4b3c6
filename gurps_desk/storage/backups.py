"""Dated copies of a campaign file, thinned as they age. Each is an ordinary campaign file."""

import hashlib
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple

from gurps_desk.storage.atomic import write_atomically
from gurps_desk.storage.campaign_file import EXTENSION
from gurps_desk.storage.data_folders import backup_folder, make_folder

BackupReason = Literal["opened", "saved", "other", "unsaved", "upgrade"]

BACKUP_REASONS: dict[str, str] = {
    "opened": "As opened",
    "saved": "As saved",
    "other": "Another version, found in the file when saving",
    "unsaved": "Your version, before another was loaded",
    "upgrade": "Before its format was upgraded",
}
LATEST_KEPT = 10
_ROUTINE = ("opened", "saved")
_STAMP = "%Y%m%dT%H%M%S.%f%z"
_NAME = re.compile(rf"(\d{{8}}T\d{{6}}\.\d{{6}}Z)-({'|'.join(BACKUP_REASONS)})-([0-9a-f]+){re.escape(EXTENSION)}")


class Backup(NamedTuple):
    taken: datetime
    occasion: str
    fingerprint: str
    path: Path


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def backups_of(campaign: Path) -> list[Backup]:
    """The campaign's backups, newest first. Other files in the folder are ignored, and so never deleted."""
    found = []
    with suppress(OSError):
        for path in backup_folder(campaign).iterdir():
            if name := _NAME.fullmatch(path.name):
                with suppress(ValueError):
                    found.append(Backup(datetime.strptime(name[1], _STAMP).astimezone(UTC), name[2], name[3], path))
    return sorted(found, reverse=True)


def back_up(
    campaign: Path, content: bytes, occasion: BackupReason, now: datetime | None = None, mark: str = ""
) -> None:
    """Write a backup unless it is a duplicate, and prune old backups. `mark` is the content's fingerprint, if known."""
    now, mark, earlier = now or datetime.now(UTC), mark or fingerprint(content), backups_of(campaign)
    alike = earlier[:1] if occasion in _ROUTINE else [each for each in earlier if each.occasion == occasion]
    if any(each.fingerprint == mark for each in alike):
        return
    folder = backup_folder(campaign)
    make_folder(folder)
    write_atomically(folder / f"{now.astimezone(UTC):%Y%m%dT%H%M%S.%f}Z-{occasion}-{mark}{EXTENSION}", content)
    for backup in _backups_to_delete(earlier, now):
        with suppress(OSError):
            backup.path.unlink()


def _backups_to_delete(newest_first: Sequence[Backup], now: datetime) -> list[Backup]:
    """The backups to delete.

    The latest few are kept, then one an hour for two days, one a day for a month, and one a month after that. A backup
    that is not routine may be the only copy of somebody's work, and is always kept.
    """
    periods, surplus = set(), []
    for backup in [each for each in newest_first if each.occasion in _ROUTINE][LATEST_KEPT - 1 :]:
        age = now - backup.taken
        period = backup.taken.strftime(
            "%Y%m%d%H" if age < timedelta(2) else "%Y%m%d" if age < timedelta(31) else "%Y%m"
        )
        if period in periods:
            surplus.append(backup)
        periods.add(period)
    return surplus
