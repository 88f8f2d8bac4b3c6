"""The roster's tree, which keeps its selection, open folders and scroll when the list changes."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QItemSelectionModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QAbstractItemView

from gurps_desk.qt.roster.grouping import RosterEntry
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.item_views import MutedDelegate, TreeView
from gurps_desk.qt.widgets.labels import plain_tooltip
from gurps_desk.qt.widgets.table_model import RIGHT, Index

_PLACE = Qt.ItemDataRole.UserRole
_Select = QItemSelectionModel.SelectionFlag


class RosterTree(TreeView):
    picked = Signal(str)
    """The user moved to this character."""

    def __init__(self) -> None:
        super().__init__("Roster")
        self._items = QStandardItemModel(0, 2, self)
        self._entries: tuple[RosterEntry, ...] = ()
        self._listed: list[tuple[RosterEntry, QStandardItem]] = []
        self._open: dict[tuple[str, str], bool] = {}
        self._updating = False
        self.setModel(self._items)
        self.stretch(0)
        self.setHeaderHidden(True)
        self.header().setMinimumSectionSize(0)
        self.setItemDelegateForColumn(1, MutedDelegate(self))
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)

    def show_entries(self, entries: tuple[RosterEntry, ...]) -> None:
        if entries == self._entries:
            return
        selected, current, scroll = {entry[:2] for entry in self.selected()}, self.current(), self.verticalOffset()
        self._open |= {entry[:2]: self.isExpanded(item.index()) for entry, item in self._listed if entry.children}
        with self._without_picked_signal():
            self.selectionModel().clear()
            self._items.setRowCount(0)
            self._entries, self._listed = entries, []
            self._fill(self._items.invisibleRootItem(), entries)
            for entry, item in self._listed:
                if entry.children:
                    self.setExpanded(item.index(), self._open.get(entry[:2], entry.kind == "group"))
                if entry[:2] in selected:
                    self.selectionModel().select(item.index(), _Select.Select | _Select.Rows)
                if current and entry[:2] == current[:2]:
                    self.selectionModel().setCurrentIndex(item.index(), _Select.NoUpdate)
        if scroll:
            self.executeDelayedItemsLayout()
            self.verticalScrollBar().setValue(scroll)

    def select(self, character_id: str) -> None:
        for entry, item in self._listed:
            if entry[:2] == ("character", character_id) and entry != self.current():
                with self._without_picked_signal():
                    self.selectionModel().setCurrentIndex(item.index(), _Select.ClearAndSelect | _Select.Rows)
                # A hidden tree has no real size yet, and Qt scrolls to the current row when it is shown.
                if self.isVisible():
                    self.scrollTo(item.index())

    def first_character(self) -> str:
        return next((entry.key for entry, _ in self._listed if entry.kind == "character"), "")

    def neighbour(self, leaving: Collection[str]) -> str:
        """The id of the nearest character not in `leaving`, preferring the same folder. Empty if there is none."""
        listed = [(entry.key, item.parent()) for entry, item in self._listed if entry.kind == "character"]
        here = next(place for place, (key, _) in enumerate(listed) if key in leaving)
        staying = [place for place, (key, _) in enumerate(listed) if key not in leaving]
        staying.sort(key=lambda place: (listed[place][1] is not listed[here][1], place < here, abs(place - here)))
        return listed[staying[0]][0] if staying else ""

    def current(self) -> RosterEntry | None:
        return self._entry(self.currentIndex()) if self.currentIndex().isValid() else None

    def selected(self) -> list[RosterEntry]:
        return [self._entry(index) for index in self.selectionModel().selectedRows()]

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if not self._updating and (entry := self.current()) and entry.kind == "character":
            self.picked.emit(entry.key)

    def _entry(self, index: QModelIndex) -> RosterEntry:
        place: int = index.siblingAtColumn(0).data(_PLACE)
        return self._listed[place][0]

    def _fill(self, parent: QStandardItem, entries: tuple[RosterEntry, ...]) -> None:
        for entry in entries:
            folder = entry.kind != "character"
            name = QStandardItem(icon(entry.icon, "muted" if folder else "accent"), entry.name)
            name.setData(len(self._listed), _PLACE)
            name.setToolTip(plain_tooltip(entry.name))
            note = QStandardItem(entry.note)
            note.setTextAlignment(RIGHT)
            self._listed.append((entry, name))
            parent.appendRow([name, note])
            self._fill(name, entry.children)

    @contextmanager
    def _without_picked_signal(self) -> Iterator[None]:
        self._updating = True
        try:
            yield
        finally:
            self._updating = False
