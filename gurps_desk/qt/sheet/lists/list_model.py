"""The item model behind every list on the sheet."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, overload

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QObject, Qt
from PySide6.QtGui import QFont

from gurps_desk.model.build import Section
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.task import Attempt
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.table_model import (
    ALIGNMENT,
    CHECK,
    DISPLAY,
    EDIT,
    FONT,
    LEFT,
    RIGHT,
    ROOT,
    Column,
    Index,
    cell_data,
)
from gurps_desk.rules.derived.sheet import Sheet

T = TypeVar("T")

_Flag = Qt.ItemFlag
_PLAIN = _Flag.ItemIsEnabled | _Flag.ItemIsSelectable


@dataclass(frozen=True, eq=False)
class Line(Generic[T]):
    """Something listed on a sheet: a row, an attack, a wound."""

    sheet: Sheet
    key: str
    item: T
    children: tuple["Line[T]", ...] = ()
    section: Section | None = None
    heading: bool = False

    @property
    def owner(self) -> str:
        return self.sheet.character.id


@dataclass(frozen=True)
class SheetColumn(Column[Line[T]]):
    """A column whose cells may also be edited, ticked or rolled. A getter returns None for a cell that may not."""

    wide: bool = False
    """Whether it shares the spare width."""
    gauge: Callable[[Line[T]], str] | None = None
    """Sample text for sizing the column, where working out every cell's own text would be slow."""
    typed: Callable[[Line[T]], str | None] | None = None
    enter: Callable[[Campaign, Line[T], str], Campaign] | None = None
    ticked: Callable[[Line[T]], bool | None] | None = None
    tick: Callable[[Campaign, Line[T], bool], Campaign] | None = None
    attempt: Callable[[Line[T]], Attempt | None] | None = None
    order: Callable[[Line[T]], Any] | None = None
    """The sort key, if it is not the cell's text."""
    wanted: Callable[[Sheet], bool] | None = None


@dataclass
class _Node(Generic[T]):
    line: Line[T]
    parent: int
    place: int


class SheetListModel(QAbstractItemModel, Generic[T]):
    """A tree of `Line`s identified by key, so that selection, scroll and expansion survive `show_lines`."""

    def __init__(self, desk: Desk, fields: Sequence[SheetColumn[T]]) -> None:
        super().__init__()
        self.desk, self.fields = desk, fields
        # Each key gets a permanent number, used as its index's internal id. 0 is the root.
        self._numbers: dict[str, int] = {}
        self._nodes: dict[int, _Node[T]] = {}
        self._child_numbers: dict[int, list[int]] = {0: []}
        self._cells: dict[tuple[int, int, int], Any] = {}

    def show_lines(self, lines: Iterable[Line[T]]) -> None:
        nodes: dict[int, _Node[T]] = {}
        families: dict[int, list[int]] = {}
        self._gather(lines, 0, nodes, families)
        if families == self._child_numbers:
            self._nodes, self._cells = nodes, {}
            if count := self.rowCount():
                # A span of cells repaints the whole view, children included.
                self.dataChanged.emit(self.index(0, 0), self.index(count - 1, len(self.fields) - 1))
            return
        self.layoutAboutToBeChanged.emit()
        held = self.persistentIndexList()
        self._nodes, self._child_numbers, self._cells = nodes, families, {}
        self.changePersistentIndexList(held, [self._index(each.internalId(), each.column()) for each in held])
        self.layoutChanged.emit()

    def line_at(self, index: Index) -> Line[T] | None:
        node = self._nodes.get(index.internalId()) if index.isValid() else None
        return node.line if node else None

    def index_of(self, key: str, column: int = 0) -> QModelIndex:
        return self._index(self._numbers.get(key, 0), column)

    def lines(self) -> Iterator[Line[T]]:
        """Every line, from top to bottom."""
        return (node.line for node in self._nodes.values())

    def index(self, row: int, column: int, parent: Index = ROOT) -> QModelIndex:
        if 0 <= row < self.rowCount(parent) and 0 <= column < len(self.fields):
            return self.createIndex(row, column, self._child_numbers[parent.internalId()][row])
        return QModelIndex()

    @overload
    def parent(self) -> QObject | None: ...
    @overload
    def parent(self, child: Index) -> QModelIndex: ...
    def parent(self, child: Index | None = None) -> QObject | QModelIndex | None:
        if child is None:
            return super().parent()
        node = self._nodes.get(child.internalId())
        return self._index(node.parent if node else 0, 0)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.column() > 0 else len(self._child_numbers.get(parent.internalId(), ()))

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.fields)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role == ALIGNMENT:
            return RIGHT if self.fields[section].numeric else LEFT
        return self.fields[section].title if role == DISPLAY else None

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        key = (index.internalId(), index.column(), role)
        if key not in self._cells:
            line = self.line_at(index)
            self._cells[key] = self._cell(self.fields[index.column()], line, role) if line else None
        return self._cells[key]

    def forget_cells(self) -> None:
        self._cells = {}

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return _Flag.NoItemFlags
        flags = _PLAIN if self.data(index, EDIT) is None else _PLAIN | _Flag.ItemIsEditable
        return flags if self.data(index, CHECK) is None else flags | _Flag.ItemIsUserCheckable

    def setData(self, index: Index, value: Any, role: int = EDIT) -> bool:
        if (line := self.line_at(index)) is None:
            return False
        field = self.fields[index.column()]
        label = f"Change {self.data(self.index_of(line.key))}"
        if role == CHECK and (tick := field.tick):
            on = Qt.CheckState(value) == Qt.CheckState.Checked
            return self.desk.apply(label, lambda campaign: tick(campaign, line, on))
        if role == EDIT and (enter := field.enter) and value != self.data(index, EDIT):
            return self.desk.apply(label, lambda campaign: enter(campaign, line, value))
        return False

    def _cell(self, field: SheetColumn[T], line: Line[T], role: int) -> Any:
        if role == EDIT:
            return field.typed(line) if field.typed and not line.heading else None
        if role == CHECK:
            ticked = field.ticked(line) if field.ticked and not line.heading else None
            return None if ticked is None else Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked
        if role == FONT and (line.heading or (field.attempt and field.attempt(line))):
            font = QFont()
            font.setWeight(QFont.Weight.DemiBold)
            return font
        return cell_data(field, line, role)

    def _index(self, number: int, column: int) -> QModelIndex:
        node = self._nodes.get(number)
        return self.createIndex(node.place, column, number) if node else QModelIndex()

    def _gather(
        self, lines: Iterable[Line[T]], parent: int, nodes: dict[int, _Node[T]], families: dict[int, list[int]]
    ) -> None:
        family = families[parent] = []
        for line in lines:
            number = self._numbers.setdefault(line.key, len(self._numbers) + 1)
            if number not in nodes:
                nodes[number] = _Node(line, parent, len(family))
                family.append(number)
                self._gather(line.children, number, nodes, families)
