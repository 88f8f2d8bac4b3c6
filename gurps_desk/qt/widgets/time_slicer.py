"""Running a long calculation on the GUI thread a little at a time, so that keys are still answered."""

from collections.abc import Callable
from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal

from gurps_desk.core.errors import DeskError
from gurps_desk.core.pausable import Pausable

_SLOW_AFTER_SECONDS = 0.5


class TimeSlicer(QObject):
    """Steps a `Pausable` for `slice_ms` at a time, and at least once, with Qt's events handled in between.

    An exception stops the work. Its message goes to `on_error` if that is given; otherwise it is raised.
    """

    slow = Signal(bool)
    """True once the work has run long enough to keep the user waiting, and False before that and when it ends."""

    def __init__(self, parent: QObject, slice_ms: int = 12, on_error: Callable[[str], None] | None = None) -> None:
        super().__init__(parent)
        self._slice_seconds, self._on_error = slice_ms / 1000, on_error
        self._work: Pausable[None] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._run_slice)
        self._began = 0.0

    @property
    def busy(self) -> bool:
        return self._work is not None

    def start(self, work: Pausable[None], after_ms: int = 0) -> None:
        """Start `work` after a delay, dropping any work under way."""
        self._work, self._began = work, perf_counter() + after_ms / 1000
        self._timer.start(after_ms)

    def finish(self, while_needed: Callable[[], bool]) -> None:
        """Run the remaining work synchronously, for as long as `while_needed` returns True."""
        while self.busy and while_needed():
            self._run_slice()

    def stop(self) -> None:
        self._work = None
        self._timer.stop()
        self.slow.emit(False)

    def _run_slice(self) -> None:
        until, work = perf_counter() + self._slice_seconds, self._work
        try:
            while work is not None and work is self._work:
                next(work)
                if perf_counter() >= until:
                    break
        except StopIteration:
            self.stop()
        except Exception as error:  # A half-written rule can break any assumption of the engine's.
            self.stop()
            if self._on_error is None:
                raise
            self._on_error(str(error) if isinstance(error, DeskError) else f"{type(error).__name__}: {error}")
        else:
            if work is self._work:
                self._timer.start(0)
                self.slow.emit(until - self._began > _SLOW_AFTER_SECONDS)
