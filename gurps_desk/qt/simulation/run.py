"""Fights played in other processes, and collected as they come without holding up the window."""

from collections.abc import Callable, Sequence
from time import monotonic

from PySide6.QtCore import QObject, QTimer, Signal

from gurps_desk.core.errors import DeskError
from gurps_desk.play.simulation.pool import Outcomes, Pool
from gurps_desk.play.simulation.scenario import Scenario

SEED = 1
"""Always the same, so that a change in the result comes from a change in the fight."""
_POLL_MS = 150
_FIGHTS_FOR_PACE = 10


class Run(QObject):
    """A batch of fights. They are counted in order of number, or the short ones would come first and skew results."""

    progressed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.played = self.wanted = 0
        self.failure = ""
        self.scenarios: Sequence[Scenario] = ()
        self._add: Callable[..., None] = lambda *outcomes: None
        self._pool: Pool | None = None
        self._out_of_order: dict[int, Outcomes] = {}
        self._first_result: tuple[float, int] | None = None
        """The time and the fight count at the pool's first result. Pace is measured from there, to skip start-up."""
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._collect)

    @property
    def running(self) -> bool:
        return self._pool is not None

    @property
    def seconds_left(self) -> float | None:
        """None until the pace is known."""
        began, then = self._first_result or (0, self.played)
        if self.played - then < _FIGHTS_FOR_PACE:
            return None
        return (monotonic() - began) / (self.played - then) * (self.wanted - self.played)

    def begin(self, scenarios: Sequence[Scenario], add: Callable[..., None], fights: int) -> None:
        """Forget the last run, and play `fights` of each scenario. `add` is given an outcome for each."""
        self.clear()
        self.scenarios, self._add = scenarios, add
        self.play_more(fights)

    def clear(self, failure: str = "") -> None:
        self.scenarios, self.played, self.failure = (), 0, failure
        self.stop()

    def play_more(self, fights: int) -> None:
        self.pause()
        self.wanted, self.failure = self.played + fights, ""
        self.resume()

    def resume(self) -> None:
        if self.played < self.wanted and not self._pool:
            self._pool = Pool(self.scenarios, self.wanted, SEED, first=self.played + 1)
            self._timer.start()
        self.progressed.emit()

    def pause(self) -> None:
        """End the processes, until `resume`."""
        if self._pool:
            self._pool.stop()
        self._pool, self._out_of_order, self._first_result = None, {}, None
        self._timer.stop()

    def stop(self) -> None:
        self.pause()
        self.wanted = self.played
        self.progressed.emit()

    def _collect(self) -> None:
        assert self._pool
        before = self.played
        try:
            self._out_of_order |= {each[0].number: each for each in self._pool.poll()}
        except DeskError as error:
            self.failure = str(error)
        while outcomes := self._out_of_order.pop(self.played + 1, None):
            self._add(*outcomes)
            self.played += 1
        if self._pool.done:
            self.stop()
        elif self.played != before:
            self._first_result = self._first_result or (monotonic(), self.played)
            self.progressed.emit()
