"""The view of a list on the sheet: typing in it, rolling from it, and its menu."""

from collections.abc import Callable, Collection, Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QModelIndex, Qt
from PySide6.QtGui import QAction, QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QHeaderView, QLineEdit, QMenu

from gurps_desk.model.task import Attempt, MakeRolls
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.sheet.lists.column_widths import ColumnWidths
from gurps_desk.qt.sheet.lists.list_model import Line, SheetListModel
from gurps_desk.qt.widgets.actions import action
from gurps_desk.qt.widgets.item_views import TreeView
from gurps_desk.qt.widgets.table_model import CHECK, EDIT, Index
from gurps_desk.rules.derived.sheet import Sheet

T = TypeVar("T")

_Select = QItemSelectionModel.SelectionFlag


def roll_attempt(desk: Desk, name: str, attempt: Attempt) -> None:
    desk.task_wanted.emit(f"Roll {name}", MakeRolls(task="rolls", attempts=(attempt,)))


class SheetListView(TreeView, Generic[T]):
    def __init__(self, lines: SheetListModel[T], name: str, empty_text: str = "") -> None:
        super().__init__(name, empty_text)
        self.lines, self.desk = lines, lines.desk
        self.menu = QMenu(self)
        self.open_line: Callable[[], object] | None = None
        """Called on a double click, unless the cell rolls, has a check box or is edited in place."""
        self._folded: set[str] = set()
        self._needs: dict[QAction, Callable[[Line[T]], object]] = {}
        self._widths = ColumnWidths(self, lines)
        lines.setParent(self)
        self.setModel(lines)
        self.setMouseTracking(True)
        self.setProperty("roomy", True)
        self.setAlternatingRowColors(True)
        self.setExpandsOnDoubleClick(False)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.header().setStretchLastSection(False)
        self.header().setSectionsMovable(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.header().setMinimumSectionSize(0)
        self.clicked.connect(self._roll_at)
        self.doubleClicked.connect(self._open)
        self.collapsed.connect(lambda index: self._folded.add(self._key_at(index)))
        self.expanded.connect(lambda index: self._folded.discard(self._key_at(index)))
        self.selectionModel().selectionChanged.connect(self._enable_actions)
        lines.layoutChanged.connect(self._unfold)
        if any(field.attempt for field in lines.fields):
            self.roll = self.offer("Roll", self._roll_current, "R", "dice", needs=self._attempt_of)

    def offer(
        self,
        text: str,
        run: Callable[[], object],
        keys: str = "",
        icon_name: str = "",
        needs: Callable[[Line[T]], object] | None = None,
    ) -> QAction:
        """Add an action to the list's menu. With `needs`, it is enabled while the current line passes that test."""
        made = action(self, text, run, keys, icon_name)
        made.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        made.setShortcutVisibleInContextMenu(True)
        self.menu.addAction(made)
        if needs:
            self._needs[made] = needs
        return made

    def show_lines(self, sheet: Sheet, lines: Iterable[Line[T]]) -> None:
        lines = list(lines)
        self.lines.show_lines(lines)
        self.setRootIsDecorated(any(line.children or line.heading for line in lines))
        for column, field in enumerate(self.lines.fields):
            self.setColumnHidden(column, bool(field.wanted and not field.wanted(sheet)))
        self._widths.measure()
        self._enable_actions()

    @property
    def chosen(self) -> list[Line[T]]:
        """The selected lines, from top to bottom."""
        keys = {self._key_at(index) for index in self.selectionModel().selectedIndexes()}
        return [line for line in self.lines.lines() if line.key in keys]

    @property
    def line(self) -> Line[T] | None:
        """The current line, which the menu's actions apply to."""
        if self.selectionModel().isSelected(self.currentIndex()):
            return self.lines.line_at(self.currentIndex())
        return next(iter(self.chosen), None)

    def choose(self, keys: Collection[str]) -> None:
        selection = QItemSelection()
        for index in filter(QModelIndex.isValid, map(self.lines.index_of, keys)):
            selection.select(index, index)
        if indexes := selection.indexes():
            self.setCurrentIndex(indexes[0])
            self.selectionModel().select(selection, _Select.ClearAndSelect | _Select.Rows)
            self.scrollTo(indexes[0])

    def edit_cell(self, title: str) -> None:
        """Start editing the current line's cell in the column called `title`."""
        column = [field.title for field in self.lines.fields].index(title)
        if line := self.line:
            self._type_at(self.lines.index_of(line.key, column))

    def figure_name(self) -> str:
        """What a typed number would set, such as `Level of Bow`. Empty if there is nothing."""
        at = next(iter(self._editable_numbers()), None)
        return f"{self.lines.fields[at.column()].title} of {at.siblingAtColumn(0).data()}" if at else ""

    def set_figure(self, text: str) -> None:
        for at in self._editable_numbers()[:1]:
            self.lines.setData(at, text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cells = self._cells() if self.state() != QAbstractItemView.State.EditingState else []
        numbers = self._editable_numbers() if cells else []
        boxes = [at for at in cells if at.data(CHECK) is not None]
        if event.text().isdecimal() and numbers:
            self._type_at(self.currentIndex() if self.currentIndex() in numbers else numbers[0], event.text())
        elif event.key() == Qt.Key.Key_Space and boxes:
            on = boxes[0].data(CHECK) == Qt.CheckState.Checked
            self.lines.setData(boxes[0], Qt.CheckState.Unchecked if on else Qt.CheckState.Checked, CHECK)
        else:
            super().keyPressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        rollable = self._attempt_at(self.indexAt(event.position().toPoint()))
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if rollable else Qt.CursorShape.ArrowCursor)
        super().mouseMoveEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if not self.menu.isEmpty():
            self.menu.popup(event.globalPos())

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() != Qt.FocusReason.MouseFocusReason and not self.selectionModel().hasSelection():
            self.choose([self._key_at(self.currentIndex()) or self._key_at(self.lines.index(0, 0))])

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        kinds = QEvent.Type
        if event.type() in (kinds.PaletteChange, kinds.FontChange, kinds.LocaleChange) and self.model():
            self.lines.forget_cells()
            self._widths.measure()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._widths.share()

    def _cells(self) -> list[QModelIndex]:
        columns = (column for column in range(len(self.lines.fields)) if not self.isColumnHidden(column))
        return [self.lines.index_of(line.key, column) for column in columns] if (line := self.line) else []

    def _editable_numbers(self) -> list[QModelIndex]:
        return [at for at in self._cells() if self.lines.fields[at.column()].numeric and at.data(EDIT) is not None]

    def _type_at(self, index: QModelIndex, text: str = "") -> None:
        if index.data(EDIT) is not None:
            self.setCurrentIndex(index)
            self.edit(index)
            if text and isinstance(editor := self.indexWidget(index), QLineEdit):
                editor.setText(text)

    def _open(self, index: QModelIndex) -> None:
        if self._attempt_at(index) or index.data(CHECK) is not None:
            return
        if index.data(EDIT) is not None and (index.column() or not self.open_line):
            self._type_at(index)
        elif self.open_line:
            self.open_line()

    def _key_at(self, index: Index) -> str:
        line = self.lines.line_at(index)
        return line.key if line else ""

    def _unfold(self) -> None:
        for line in list(self.lines.lines()):
            if line.children and line.key not in self._folded:
                self.expand(self.lines.index_of(line.key))

    def _enable_actions(self) -> None:
        line = self.line
        for each, needs in self._needs.items():
            each.setEnabled(bool(line and needs(line)))

    def _attempt_at(self, index: QModelIndex) -> Attempt | None:
        line = self.lines.line_at(index)
        return attempt(line) if line and (attempt := self.lines.fields[index.column()].attempt) else None

    def _attempt_of(self, line: Line[T]) -> Attempt | None:
        return next(filter(None, (field.attempt(line) for field in self.lines.fields if field.attempt)), None)

    def _roll_at(self, index: QModelIndex) -> None:
        # Ctrl and Shift are for selecting.
        if (attempt := self._attempt_at(index)) and not QApplication.keyboardModifiers():
            roll_attempt(self.desk, index.siblingAtColumn(0).data(), attempt)

    def _roll_current(self) -> None:
        if (line := self.line) and (attempt := self._attempt_of(line)):
            roll_attempt(self.desk, self.lines.index_of(line.key).data(), attempt)
