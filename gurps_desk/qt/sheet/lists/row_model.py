"""Lists of rows, which can be filtered and dragged."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QMimeData, QModelIndex, Qt, Signal
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QAbstractItemView

from gurps_desk.core.text import normalize
from gurps_desk.document.sheet_edits.row_edits import position_of, rows_of
from gurps_desk.model.build import Section
from gurps_desk.model.rows import Row
from gurps_desk.model.tree import walk
from gurps_desk.qt.sheet.lists.list_model import Line, SheetListModel
from gurps_desk.qt.sheet.lists.list_view import SheetListView
from gurps_desk.qt.widgets.row_clipboard import ROWS_TYPE, rows_from_mime, rows_mime
from gurps_desk.qt.widgets.table_model import Index
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.row_titles import row_title

_Position = QAbstractItemView.DropIndicatorPosition


class DropPosition(NamedTuple):
    """The place in a build at which rows are inserted."""

    section: Section
    parent_id: str = ""
    before: int | None = None


def is_row(line: Line[Any]) -> bool:
    return not line.heading


def drop_position_at(line: Line[Any], side: str) -> DropPosition:
    """The position `above`, `on` or `below` a line, as `side` says."""
    assert line.section
    if line.heading:
        return DropPosition(line.section)
    if side == "on" and line.item.container:
        return DropPosition(line.section, line.key)
    parent_id, index = position_of(rows_of(line.sheet.build, line.section), line.key)
    return DropPosition(line.section, parent_id, index + (side != "above"))


def row_lines(sheet: Sheet, section: Section, rows: Iterable[Row], wanted: str = "") -> tuple[Line[Any], ...]:
    """Lines for the rows that match every word of `wanted`, and for their containers and contents."""
    lines, words = [], normalize(wanted).split()
    for row in rows:
        text = (
            normalize(" ".join((row_title(row), row.notes, *row.tags, *getattr(row, "colleges", ())))) if words else ""
        )
        fits = not words or all(word in text for word in words)
        children = row_lines(sheet, section, row.children, "" if fits else wanted) if row.children else ()
        if fits or children:
            lines.append(Line(sheet, row.id, row, children, section))
    return tuple(lines)


def mime_for_lines(lines: Sequence[Line[Any]]) -> QMimeData:
    rows = [line.item for line in lines]
    inside = {child.id for row in rows for child in walk(row.children)}
    assert lines[0].section
    return rows_mime(lines[0].section, [row for row in rows if row.id not in inside], lines[0].owner)


class RowModel(SheetListModel[Any]):
    def flags(self, index: Index) -> Qt.ItemFlag:
        line, flags = self.line_at(index), super().flags(index)
        if line and not line.heading:
            flags |= Qt.ItemFlag.ItemIsDragEnabled
        return flags | Qt.ItemFlag.ItemIsDropEnabled if line is None or line.item.container else flags

    def mimeTypes(self) -> list[str]:
        return [ROWS_TYPE]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        dragged = {self.line_at(index) for index in indexes}
        return mime_for_lines([line for line in self.lines() if line in dragged])


class RowListView(SheetListView[Any]):
    dropped = Signal(object, object, str, bool)
    """The `CopiedRows`; the target `Line`, if any; `above`, `on` or `below` it; and whether Ctrl asked for a copy."""

    def __init__(self, lines: RowModel, name: str, empty_text: str) -> None:
        super().__init__(lines, name, empty_text)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setAutoExpandDelay(600)
        self.header().setSectionsClickable(True)

    def dropEvent(self, event: QDropEvent) -> None:
        side = {_Position.AboveItem: "above", _Position.OnItem: "on"}.get(self.dropIndicatorPosition(), "below")
        line = self.lines.line_at(self.indexAt(event.position().toPoint()))
        self.stopAutoScroll()
        self.setState(QAbstractItemView.State.NoState)
        self.viewport().update()
        if parcel := rows_from_mime(event.mimeData()):
            event.accept()
            self.dropped.emit(parcel, line, side, bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier))
