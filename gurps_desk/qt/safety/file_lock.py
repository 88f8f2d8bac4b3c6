"""Keeping two windows off one file. A lock lasts only as long as its process."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from gurps_desk.core.errors import DeskError
from gurps_desk.storage.data_folders import lock_file, make_folder


def take_lock(path: Path) -> QLockFile | None:
    """Lock `path`, or return None if another window has. If locking is impossible, the lock returned holds nothing."""
    with suppress(DeskError):
        make_folder(path.parent)
    lock = QLockFile(str(path))
    # Otherwise Qt would break any lock after half a minute.
    lock.setStaleLockTime(0)
    return None if not lock.tryLock(0) and lock.error() == QLockFile.LockError.LockFailedError else lock


def is_locked(path: Path) -> bool:
    if lock := take_lock(path):
        lock.unlock()
    return lock is None


class CampaignLock:
    """One window's lock on its campaign file. A lock from `lock_for` is released unless it is passed to `hold`."""

    def __init__(self) -> None:
        self._lock: QLockFile | None = None

    def lock_for(self, campaign: Path) -> QLockFile | None:
        path = lock_file(campaign)
        return self._lock if self._lock and Path(self._lock.fileName()) == path else take_lock(path)

    def hold(self, lock: QLockFile | None) -> None:
        if self._lock and self._lock is not lock:
            self._lock.unlock()
        self._lock = lock
