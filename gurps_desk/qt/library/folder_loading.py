"""The user's library folders, which load in the background."""

import gc
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Thread
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from gurps_desk.qt.widgets.settings import settings
from gurps_desk.storage.libraries.entry import Entry

if TYPE_CHECKING:
    from gurps_desk.storage.libraries.gcs_folder import LoadedFile

_SETTING = "library/folders"
_POLL_MS = 50


@dataclass
class LibraryFolder:
    """One folder and its loading state. The worker thread touches only `arrivals` and `dropped`, and no Qt object."""

    path: Path
    entries: list[Entry] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    done: int = 0
    total: int = 0
    loading: bool = True
    arrivals: SimpleQueue["LoadedFile | None"] = field(default_factory=SimpleQueue)
    dropped: Event = field(default_factory=Event)

    def read(self, files: Iterator["LoadedFile"]) -> None:
        try:
            for loaded in files:
                if self.dropped.is_set():
                    break
                self.arrivals.put(loaded)
                # Otherwise each full garbage collection would walk all the rows read so far, and stall the window.
                gc.freeze()
        finally:
            self.arrivals.put(None)

    def collect(self) -> None:
        while not self.arrivals.empty():
            if (loaded := self.arrivals.get()) is None:
                self.loading = False
            else:
                self.entries += loaded.entries
                self.problems += [loaded.problem] if loaded.problem else []
                self.done, self.total = loaded.done, loaded.total


class LibraryFolders(QObject):
    progressed = Signal()
    changed = Signal()
    """A folder has finished loading or been removed."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.held: dict[Path, LibraryFolder] = {}
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._collect)
        remembered = settings().value(_SETTING, [], list)
        for path in remembered if isinstance(remembered, list) else ():
            self._load(Path(path))

    @property
    def loading(self) -> list[LibraryFolder]:
        return [folder for folder in self.held.values() if folder.loading]

    @property
    def problems(self) -> list[str]:
        return [problem for folder in self.held.values() for problem in folder.problems]

    def add(self, path: Path) -> None:
        """Load a folder and remember it. A folder that was added before is read again."""
        self._load(path.resolve())
        self._remember()

    def remove(self, path: Path) -> None:
        self.held.pop(path).dropped.set()
        self._remember()
        self.progressed.emit()
        self.changed.emit()

    def reload(self) -> None:
        for path in list(self.held):
            self._load(path)

    def _load(self, path: Path) -> None:
        # The GCS reader is slow to load, and most starts have no folder.
        from gurps_desk.storage.libraries.gcs_folder import load_folder

        if path in self.held:
            self.held[path].dropped.set()
        self.held[path] = LibraryFolder(path)
        Thread(target=self.held[path].read, args=[load_folder(path)], daemon=True).start()
        self._poll.start()
        self.progressed.emit()

    def _collect(self) -> None:
        waited_for = self.loading
        for folder in waited_for:
            folder.collect()
        self.progressed.emit()
        if not self.loading:
            self._poll.stop()
        if len(self.loading) < len(waited_for):
            self.changed.emit()

    def _remember(self) -> None:
        settings().setValue(_SETTING, [str(path) for path in self.held])
