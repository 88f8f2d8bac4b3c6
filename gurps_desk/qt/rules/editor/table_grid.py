"""A table's cells, edited as in a spreadsheet."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QApplication,
    QHBoxLayout,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
)

from gurps_desk.core.errors import DeskError
from gurps_desk.document.authoring.table_cells import (
    MOST_COLUMNS,
    Cells,
    cells_of,
    has_headings,
    parse_pasted_table,
    with_cells,
)
from gurps_desk.model.effect import Table
from gurps_desk.qt.widgets.actions import action, tool_button
from gurps_desk.qt.widgets.labels import error_label, show_or_hide
from gurps_desk.qt.widgets.layouts import column_of
from gurps_desk.qt.widgets.model_form import Control

_Keys = QKeySequence.StandardKey


class TableGrid(Control):
    """A grid whose first row holds the headings. It always ends in an empty row and column to type in."""

    def __init__(self, table: Table, current: Callable[[], Table]) -> None:
        super().__init__()
        self._current = current
        self._undo_stack: list[Cells] = []
        self.cells = cells = QTableWidget()
        cells.setAccessibleName("Cells")
        cells.setTabKeyNavigation(False)
        cells.horizontalHeader().hide()
        cells.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        cells.horizontalHeader().setMinimumSectionSize(self.fontMetrics().averageCharWidth() * 11)
        cells.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        cells.setMinimumHeight(self.fontMetrics().height() * 18)
        self.message = error_label()
        tools = QHBoxLayout()
        for made in (
            action(self, "Paste a Whole Table", self._paste_table, "Ctrl+Shift+V", "paste", local=True),
            action(self, "Insert Row", self._insert_row, "Ctrl+Return", "add", local=True),
            action(self, "Delete Rows", self._delete_rows, "Ctrl+Del", "remove", local=True),
        ):
            tools.addWidget(tool_button(made, with_text=True))
        tools.addStretch()
        action(cells, "Paste", self._paste_here, _Keys.Paste, local=True)
        action(cells, "Copy", self._copy, _Keys.Copy, local=True)
        action(cells, "Clear", self._clear, _Keys.Delete, local=True)
        action(cells, "Undo", self._undo, _Keys.Undo, local=True)
        cells.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        column_of(tools, self.message, cells, on=self, margins=0)
        self.setFocusProxy(cells)
        self._shown: Cells = cells_of(table)
        self._fill(self._shown)
        cells.setCurrentCell(1, 0)
        cells.itemChanged.connect(self._cell_edited)

    def caption(self, label: str) -> bool:
        return True

    def finish_typing(self) -> None:
        cells = self.cells
        if cells.state() == cells.State.EditingState and (editor := cells.focusWidget()):
            cells.commitData(editor)
            cells.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)

    def reveal_problem(self) -> bool:
        try:
            with_cells(self._current(), self._shown)
        except DeskError:
            self.cells.setFocus()
            return True
        return False

    def _read(self) -> list[list[str]]:
        cells = self.cells
        items = ([cells.item(row, column) for column in range(cells.columnCount())] for row in range(cells.rowCount()))
        return [[item.text() if item else "" for item in row] for row in items]

    def _fill(self, texts: Cells) -> None:
        cells, used = self.cells, [(r, c) for r, row in enumerate(texts) for c, text in enumerate(row) if text]
        cells.blockSignals(True)
        cells.setRowCount(max((row for row, _ in used), default=0) + 2)
        cells.setColumnCount(min(MOST_COLUMNS, max((column for _, column in used), default=0) + 2))
        cells.setVerticalHeaderLabels(["Heading", *map(str, range(1, cells.rowCount()))])
        bold = self.font()
        bold.setBold(True)
        for row in range(cells.rowCount()):
            line = texts[row] if row < len(texts) else ()
            for column in range(cells.columnCount()):
                if (item := cells.item(row, column)) is None:
                    cells.setItem(row, column, item := QTableWidgetItem())
                    item.setFont(self.font() if row else bold)
                item.setText(line[column] if column < len(line) else "")
        cells.blockSignals(False)

    def _change(self, texts: Cells) -> None:
        self._undo_stack.append(self._shown)
        self._set_cells(texts)

    def _set_cells(self, texts: Cells) -> None:
        self._shown = texts
        self._fill(texts)
        try:
            table = with_cells(self._current(), texts)
        except DeskError as error:
            self._show_message(str(error))
        else:
            self._show_message("")
            self.edited.emit(table)

    def _show_message(self, words: str) -> None:
        show_or_hide(self.message, words)

    def _cell_edited(self) -> None:
        self._change(self._read())

    def _undo(self) -> None:
        if self._undo_stack:
            self._set_cells(self._undo_stack.pop())

    def _clipboard(self) -> list[list[str]]:
        try:
            rows = parse_pasted_table(QApplication.clipboard().text())
        except DeskError as error:
            self._show_message(str(error))
            return []
        self._show_message("" if rows else "Copy some cells in a spreadsheet first.")
        return rows

    def _paste_table(self) -> None:
        if rows := self._clipboard():
            self._change(rows if has_headings(rows) else [self._shown[0][: max(map(len, rows))], *rows])

    def _paste_here(self) -> None:
        if not self._current().rows and self.cells.currentRow() < 2 and self.cells.currentColumn() < 1:
            self._paste_table()
        elif rows := self._clipboard():
            texts, left = self._read(), max(0, self.cells.currentColumn())
            for place, row in enumerate(rows, max(0, self.cells.currentRow())):
                if place >= len(texts):
                    texts.append([""] * left)
                texts[place][left : left + len(row)] = row
            self._change(texts)

    def _copy(self) -> None:
        texts = self._read()
        for area in self.cells.selectedRanges()[:1]:
            rows = texts[area.topRow() : area.bottomRow() + 1]
            lines = ("\t".join(row[area.leftColumn() : area.rightColumn() + 1]) for row in rows)
            QApplication.clipboard().setText("\n".join(lines))

    def _clear(self) -> None:
        texts = self._read()
        for index in self.cells.selectedIndexes():
            texts[index.row()][index.column()] = ""
        self._change(texts)

    def _insert_row(self) -> None:
        texts = self._read()
        texts.insert(max(1, self.cells.currentRow()), [])
        self._change(texts)

    def _delete_rows(self) -> None:
        doomed = {index.row() for index in self.cells.selectedIndexes()} - {0}
        self._change([row for place, row in enumerate(self._read()) if place not in doomed])
