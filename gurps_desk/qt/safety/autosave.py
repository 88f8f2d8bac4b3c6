"""Keeping a recovery file of unsaved work, and finding those that a crash left behind."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Qt, Signal

from gurps_desk.core.base import new_id
from gurps_desk.core.pausable import Pausable
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.safety.file_lock import take_lock
from gurps_desk.qt.widgets.time_slicer import TimeSlicer
from gurps_desk.storage.campaign_file import EXTENSION
from gurps_desk.storage.data_folders import recovery_folder
from gurps_desk.storage.recovery_file import discard_recovery, recovery_chunks, write_recovery
from gurps_desk.storage.tracked_file import TrackedFile

DELAY_MS = 1000
_RETRY_MS = 10_000
_SLICE_MS = 4


def abandoned_recovery_files() -> Iterator[tuple[Path, QLockFile]]:
    """Recovery files that no running window owns, newest first, each with its lock now taken."""
    dated = []
    for path in recovery_folder().glob(f"*{EXTENSION}"):
        with suppress(OSError):
            dated.append((path.stat().st_mtime, path))
    for _, path in sorted(dated, reverse=True):
        if lock := take_lock(path.with_suffix(".lock")):
            yield path, lock


class Autosave(QObject):
    """Makes the JSON in short slices between events, since a thread would hold the GIL. A thread then writes it."""

    _written = Signal(object)

    def __init__(self, parent: QObject, desk: Desk, file: Callable[[], TrackedFile | None]) -> None:
        super().__init__(parent)
        self._desk, self._file = desk, file
        self.path = recovery_folder() / f"{new_id()}{EXTENSION}"
        self._lock: QLockFile | None = None
        self._writer = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        self._dirty = self._failing = False
        self._slicer = TimeSlicer(self, _SLICE_MS)
        self._written.connect(self._finish, Qt.ConnectionType.QueuedConnection)
        desk.changed.connect(self._changed)

    def adopt(self, path: Path, lock: QLockFile) -> None:
        """Take over the recovery file just recovered from, so that the work is never without one."""
        self.discard()
        self.path, self._lock = path, lock
        self._changed()

    def discard(self) -> None:
        """Delete the recovery file, once the work is saved or the user has discarded it."""
        self._slicer.stop()
        if self._writing:
            self._writing.exception()
        self._writing = None
        if self._lock:
            discard_recovery(self.path)
            self._lock.unlock()
            self._lock = None

    def _changed(self) -> None:
        self._dirty = True
        if not self._desk.document.modified:
            self.discard()
        elif not (self._slicer.busy or self._writing):
            # A later change does not restart the delay, or steady typing would never be recorded.
            self._slicer.start(self._record(), DELAY_MS)

    def _record(self) -> Pausable[None]:
        campaign, self._dirty = self._desk.campaign, False
        pieces = []
        for piece in recovery_chunks(campaign, self._file()):
            pieces.append(piece)
            yield
        self._lock = self._lock or take_lock(self.path.with_suffix(".lock"))
        self._writing = self._writer.submit(write_recovery, self.path, campaign, pieces)
        self._writing.add_done_callback(self._written.emit)

    def _finish(self, writing: Future[None]) -> None:
        if writing is not self._writing:
            return
        self._writing, error = None, writing.exception()
        if error and not self._failing:
            self._desk.refused.emit(f"Your changes would not survive a crash, so save them now. {error}")
        self._failing = bool(error)
        if error or self._dirty:
            self._slicer.start(self._record(), _RETRY_MS if error else DELAY_MS)
