"""A table model that is handed whole lists and tells its views only what changed."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QIcon

from gurps_desk.core.metric import in_chosen_units
from gurps_desk.core.working import Worked
from gurps_desk.qt.widgets.labels import plain_tooltip, working_tooltip
from gurps_desk.qt.widgets.theme import colour

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()

# Looked up once: finding an enum inside `data` triples the time of a repaint.
DISPLAY = int(Qt.ItemDataRole.DisplayRole)
EDIT = int(Qt.ItemDataRole.EditRole)
TOOLTIP = int(Qt.ItemDataRole.ToolTipRole)
DECORATION = int(Qt.ItemDataRole.DecorationRole)
FOREGROUND = int(Qt.ItemDataRole.ForegroundRole)
FONT = int(Qt.ItemDataRole.FontRole)
ALIGNMENT = int(Qt.ItemDataRole.TextAlignmentRole)
CHECK = int(Qt.ItemDataRole.CheckStateRole)
WORKING = int(Qt.ItemDataRole.UserRole) + 100
"""A cell's `CellWorking`, which F1 shows in the Why? view."""
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


@dataclass(frozen=True)
class CellWorking:
    title: str
    worked: Worked


@dataclass(frozen=True)
class Column(Generic[T]):
    """A table column: its heading, and functions that get a cell's text, tooltip and so on from a row."""

    title: str
    text: Callable[[T], str]
    numeric: bool = False
    tooltip: Callable[[T], str] | None = None
    """Plain text."""
    working: Callable[[T], CellWorking | None] | None = None
    tone: Callable[[T], str] | None = None
    icon: Callable[[T], QIcon | None] | None = None


class KeyedTableModel(QAbstractTableModel, Generic[T]):
    """Rows are known by a unique key, so selection, scroll and open editors survive `show_rows`."""

    def __init__(
        self, columns: Sequence[Column[T]], key: Callable[[T], Hashable], parent: QObject | None = None
    ) -> None:
        super().__init__(parent)
        self.columns, self.key = columns, key
        self.rows: list[T] = []

    def show_rows(self, rows: Iterable[T]) -> None:
        wanted = {self.key(row): row for row in rows}
        self._remove_all_but(wanted)
        held = {self.key(row): row for row in self.rows}
        self._reorder([held[key] for key in wanted if key in held])
        new = list(wanted.values())
        for first, last in _runs(place for place, key in enumerate(wanted) if key not in held):
            self.beginInsertRows(ROOT, first, last)
            self.rows[first:first] = new[first : last + 1]
            self.endInsertRows()
        pairs = enumerate(zip(self.rows, new, strict=True))
        changed = _runs(place for place, (old, row) in pairs if old is not row and old != row)
        self.rows = new
        for first, last in changed:
            self.dataChanged.emit(self.index(first, 0), self.index(last, len(self.columns) - 1))

    def row_at(self, index: Index) -> T | None:
        return self.rows[index.row()] if index.isValid() else None

    def index_of(self, key: Hashable, column: int = 0) -> QModelIndex:
        return self.index(next((place for place, row in enumerate(self.rows) if self.key(row) == key), -1), column)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, ALIGNMENT) or orientation != Qt.Orientation.Horizontal:
            return None
        column = self.columns[section]
        return column.title if role == DISPLAY else RIGHT if column.numeric else LEFT

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        return cell_data(self.columns[index.column()], self.rows[index.row()], role) if index.isValid() else None

    def _remove_all_but(self, wanted: dict[Hashable, T]) -> None:
        for first, last in reversed(_runs(place for place, row in enumerate(self.rows) if self.key(row) not in wanted)):
            self.beginRemoveRows(ROOT, first, last)
            del self.rows[first : last + 1]
            self.endRemoveRows()

    def _reorder(self, ordered: list[T]) -> None:
        if all(old is new for old, new in zip(self.rows, ordered, strict=True)):
            return
        self.layoutAboutToBeChanged.emit()
        places = {self.key(row): place for place, row in enumerate(ordered)}
        before, self.rows = self.rows, ordered
        for index in self.persistentIndexList():
            self.changePersistentIndex(index, self.index(places[self.key(before[index.row()])], index.column()))
        self.layoutChanged.emit()


def cell_data(column: Column[T], row: T, role: int) -> Any:
    """What `data` returns for a cell, for tree models to share."""
    if role == DISPLAY:
        return in_chosen_units(column.text(row))
    if role == EDIT:
        return column.text(row)
    if role == ALIGNMENT:
        return RIGHT if column.numeric else LEFT
    if role == FOREGROUND and column.tone and (tone := column.tone(row)):
        return colour(tone)
    if role == DECORATION and column.icon:
        return column.icon(row)
    if role in (TOOLTIP, WORKING) and column.working and (working := column.working(row)):
        return working if role == WORKING else working_tooltip(working.title, working.worked)
    if role == TOOLTIP and column.tooltip:
        return plain_tooltip(column.tooltip(row))
    return None


def _runs(places: Iterable[int]) -> list[tuple[int, int]]:
    """Group ascending numbers into (first, last) runs."""
    runs: list[tuple[int, int]] = []
    for place in places:
        if runs and runs[-1][1] == place - 1:
            runs[-1] = (runs[-1][0], place)
        else:
            runs.append((place, place))
    return runs
