"""The log's entries that match a search."""

from bisect import bisect_left
from datetime import timedelta
from typing import Any

from PySide6.QtCore import QAbstractListModel, QObject

from gurps_desk.core.text import counted, normalize
from gurps_desk.core.units import DAY, clock_text
from gurps_desk.document.log_text import log_text, mentions
from gurps_desk.model.campaign import LogEntry
from gurps_desk.qt.widgets.table_model import DISPLAY, ROOT, Index


class LogModel(QAbstractListModel):
    """Entries come and go only at the end of the log, so an update never reads the earlier ones."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._log: tuple[LogEntry, ...] = ()
        self._words: list[str] = []
        self._matching_indexes: list[int] = []

    def show_log(self, log: tuple[LogEntry, ...]) -> None:
        shared = min(len(log), len(self._log))
        # The lines of an action in progress are made anew with each answer.
        while shared and log[shared - 1] is not self._log[shared - 1]:
            shared -= 1
        if (kept := bisect_left(self._matching_indexes, shared)) < len(self._matching_indexes):
            self.beginRemoveRows(ROOT, kept, len(self._matching_indexes) - 1)
            del self._matching_indexes[kept:]
            self.endRemoveRows()
        self._log = log
        if added := self._matching(shared):
            self.beginInsertRows(ROOT, kept, kept + len(added) - 1)
            self._matching_indexes += added
            self.endInsertRows()

    def search(self, text: str) -> None:
        self.beginResetModel()
        self._words = normalize(text).split()
        self._matching_indexes = self._matching(0)
        self.endResetModel()

    def entry(self, row: int) -> LogEntry:
        return self._log[self._matching_indexes[row]]

    def stamp(self, row: int) -> str:
        """The row's time of day, with the day count on a line above if the day differs from the previous row's."""
        days, time = divmod(self.entry(row).at, DAY)
        same_day = days == (self.entry(row - 1).at // DAY if row else 0)
        clock = str(timedelta(seconds=time)) if days else clock_text(time)
        return clock if same_day else f"{counted(days, 'day')}\n{clock}"

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._matching_indexes)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        return log_text([self.entry(index.row())]).strip() if role == DISPLAY and index.isValid() else None

    def _matching(self, start: int) -> list[int]:
        places = range(start, len(self._log))
        return [place for place in places if not self._words or mentions(self._log[place], self._words)]
