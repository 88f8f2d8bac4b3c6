"""The commands that copy a tab's rows elsewhere, and those that put them in order."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from gurps_desk.core.text import normalize
from gurps_desk.document.sheet_edits import row_edits
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.rows import Row
from gurps_desk.qt.sheet.lists.list_model import Line, SheetColumn
from gurps_desk.qt.sheet.lists.row_model import DropPosition, drop_position_at, is_row, mime_for_lines
from gurps_desk.qt.sheet.tabs.tab import SheetTab
from gurps_desk.qt.widgets.actions import mark_gm_only
from gurps_desk.qt.widgets.labels import escape_mnemonic
from gurps_desk.qt.widgets.row_clipboard import CopiedRows, rows_from_mime
from gurps_desk.rules.row_titles import row_title, title_or_count


class CopyCommands(QObject):
    def __init__(
        self, tab: SheetTab, delete: Callable[[str], None], drop: Callable[[CopiedRows, Line[Any] | None], None]
    ) -> None:
        super().__init__(tab)
        self._tab, self._view, self._desk = tab, tab.view, tab.desk
        self._delete, self._drop = delete, drop
        tab.view.offer("Cut", self._cut, "Ctrl+X", needs=is_row)
        tab.view.offer("Copy", self._copy, "Ctrl+C", needs=is_row)
        tab.view.offer("Paste", self._paste, "Ctrl+V", "paste")
        self.others = tab.view.menu.addMenu("Copy To")
        self.others.aboutToShow.connect(self._list_others)
        mark_gm_only(
            tab.view.offer("Save to the Campaign’s Library", self._save_to_library, icon_name="book", needs=is_row)
        )

    def _selected_ids(self) -> set[str]:
        return {line.item.id for line in self._view.chosen if is_row(line)}

    def _copy(self) -> None:
        QGuiApplication.clipboard().setMimeData(mime_for_lines([line for line in self._view.chosen if is_row(line)]))

    def _cut(self) -> None:
        self._copy()
        self._delete("Cut")

    def _paste(self) -> None:
        if copied := rows_from_mime(QGuiApplication.clipboard().mimeData()):
            self._drop(copied, self._view.line)
        else:
            self._desk.announced.emit("There are no rows to paste. Copy some from a sheet first.")

    def _list_others(self) -> None:
        self.others.clear()
        ids = self._selected_ids()
        for other in self._desk.campaign.characters:
            if other.id != self._desk.shown_character and not other.copy_of:
                copy = partial(self._tab.edit, f"Copy to {other.name}", row_edits.copy_rows, ids, other.id)
                self.others.addAction(escape_mnemonic(other.name), copy).setEnabled(bool(ids))

    def _save_to_library(self) -> None:
        rows = row_edits.chosen_rows(self._tab.sheet.build, self._selected_ids())
        saving = partial(row_edits.save_to_library, section=self._tab.sections[0], rows=rows)
        if self._desk.apply("Save to Library", saving):
            self._desk.announced.emit(f"Saved {title_or_count(rows)} to the campaign’s library.")


class ArrangeCommands(QObject):
    def __init__(self, tab: SheetTab, columns: Sequence[SheetColumn[Any]]) -> None:
        super().__init__(tab)
        self._tab, self._view, self._columns = tab, tab.view, columns
        tab.view.header().sectionClicked.connect(self.sort)
        menu, offer = tab.view.menu.addMenu("Arrange"), tab.view.offer
        for each in (
            offer("Move Up", partial(self._shift, -1), "Alt+Up", "up", is_row),
            offer("Move Down", partial(self._shift, 1), "Alt+Down", "down", is_row),
            offer("Into the Container Above", self._nest, "Alt+Right", "right", is_row),
            offer("Out of Its Container", self._unnest, "Alt+Left", "left", is_row),
            offer("Sort by Name", self.sort, icon_name="sort"),
        ):
            tab.view.menu.removeAction(each)
            menu.addAction(each)

    def sort(self, column: int = 0) -> None:
        """Sort the rows by `column`, or in reverse if they are already sorted."""
        tab = self._tab
        field, sheet, before = self._columns[column], tab.sheet, tab.desk.campaign

        def key(row: Row) -> Any:
            line = Line(sheet, row.id, row)
            return field.order(line) if field.order else normalize(field.text(line))

        def ordered(campaign: Campaign, owner: str, reverse: bool) -> Campaign:
            for section in tab.sections:
                campaign = row_edits.sort_rows(campaign, owner, section, key, reverse=reverse)
            return campaign

        for reverse in (field.numeric, not field.numeric):
            if tab.desk.campaign is before:
                tab.edit(f"Sort {tab.name}", ordered, reverse)

    def _move(self, line: Line[Any], position: DropPosition) -> None:
        self._tab.edit(f"Move {row_title(line.item)}", row_edits.move_rows, {line.key}, *position)
        self._view.choose([line.key])

    def _neighbour(self, by: int) -> Line[Any] | None:
        at = self._view.currentIndex()
        return self._view.lines.line_at(at.siblingAtRow(at.row() + by))

    def _shift(self, by: int) -> None:
        if (line := self._view.line) and (other := self._neighbour(by)):
            self._move(line, drop_position_at(other, "above" if by < 0 else "below"))

    def _nest(self) -> None:
        if (line := self._view.line) and (above := self._neighbour(-1)) and above.item.container:
            self._move(line, drop_position_at(above, "on"))
        else:
            self._tab.desk.announced.emit("There is no container just above. Move the row below one, or drag it in.")

    def _unnest(self) -> None:
        parent = self._view.lines.line_at(self._view.currentIndex().parent())
        if (line := self._view.line) and parent and is_row(parent):
            self._move(line, drop_position_at(parent, "below"))
