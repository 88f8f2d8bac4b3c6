"""A tab of rows, which can be added to, edited and deleted."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QToolButton

from gurps_desk.document.libraries.library_edits import add_at
from gurps_desk.document.libraries.row_merging import merge_rows
from gurps_desk.document.sheet_edits import row_edits
from gurps_desk.document.sheet_edits.row_edits import ROW_TYPES, rows_of
from gurps_desk.model.rows import Row
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.editors.quick_add import QuickAdd
from gurps_desk.qt.sheet.lists.list_model import Line, SheetColumn
from gurps_desk.qt.sheet.lists.row_model import DropPosition, RowListView, RowModel, drop_position_at, is_row, row_lines
from gurps_desk.qt.sheet.tabs.row_commands import ArrangeCommands, CopyCommands
from gurps_desk.qt.sheet.tabs.tab import SheetTab
from gurps_desk.qt.widgets.actions import action, mark_gm_only, tool_button
from gurps_desk.qt.widgets.fields import search_field
from gurps_desk.qt.widgets.row_clipboard import CopiedRows
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.row_titles import row_title, title_or_count
from gurps_desk.storage.libraries.entry import Kind


class RowsTab(SheetTab):
    misplaced = Signal(object)
    """A `CopiedRows` arrived that belongs under another tab."""
    wanted_in_front = Signal()
    """Asks the page to show this tab again, after rows added to other lists brought another forward."""

    view: RowListView
    kind: Kind
    noun: str
    fields: Sequence[SheetColumn[Any]]

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.empty_text = f"No {self.name.lower()} yet. Type a name above, or drag from the library."
        self.view = RowListView(RowModel(desk, self.fields), self.name, self.empty_text)
        self.view.open_line = self._open
        # Queued, so that a prompt opens only once the drag is over.
        self.view.dropped.connect(self.drop, Qt.ConnectionType.QueuedConnection)
        self.adder = QuickAdd(desk, self.kind, self.noun, self.view.figure_name)
        self.adder.picked.connect(self.pick)
        self.adder.named.connect(lambda name: self.create_row(name=name))
        self.adder.stepped.connect(self.step)
        self.adder.numbered.connect(self.view.set_figure)
        self.filter = search_field("Filter")
        self.filter.textChanged.connect(lambda: self.show_sheet(self.sheet))
        self.filter.setMaximumWidth(self.fontMetrics().averageCharWidth() * 22)
        self.adder.setMaximumWidth(self.fontMetrics().averageCharWidth() * 50)
        self.adder.setMinimumWidth(self.fontMetrics().averageCharWidth() * 12)
        self.bar.addWidget(self.adder, stretch=3)
        self.bar.addSpacing(6)
        self.add_own_actions()
        self._add_actions()
        self.bar.addStretch(1)
        self.bar.addWidget(self.filter, stretch=1)
        self.body.addWidget(self.view, stretch=1)
        self.setTabOrder(self.adder, self.view)

    def add_own_actions(self) -> None:
        """Hook for a subclass to add its own actions, which come first in the menu and the bar."""

    def step(self, by: int) -> None:
        """Hook for the + and - keys: raise or lower the current row."""

    def show_sheet(self, sheet: Sheet) -> None:
        self.view.empty_text = "Nothing matches the filter." if self.filter.text() else self.empty_text
        self.view.show_lines(sheet, self.lines_of(sheet))

    def focus_content(self) -> None:
        """Focus the list or, while it is empty, the quick-add field."""
        (self.view if self.has_own_rows else self.adder).setFocus()

    def lines_of(self, sheet: Sheet) -> Sequence[Line[Any]]:
        return row_lines(sheet, self.sections[0], rows_of(sheet.build, self.sections[0]), self.filter.text())

    @property
    def rows(self) -> list[Row]:
        """The selected rows."""
        return [line.item for line in self.view.chosen if is_row(line)]

    @property
    def has_own_rows(self) -> bool:
        return bool(self.view.lines.rowCount())

    def create_row(self, **details: Any) -> None:
        if row := self.edited(self.blank(**details)):
            self.put([row], DropPosition(self.sections[0]))

    def blank(self, **details: Any) -> Row:
        return ROW_TYPES[self.sections[0]](**details)

    def pick(self, row: Row) -> None:
        self.receive([row], DropPosition(self.sections[0]), level_typed=bool(self.adder.typed_number))

    def receive(self, rows: Sequence[Row], position: DropPosition, *, level_typed: bool = False) -> None:
        """Add library rows, asking for whatever they leave open."""
        from gurps_desk.qt.library.add_to_sheet import ask_to_complete_rows

        if ready := ask_to_complete_rows(self, self.desk, rows, level_typed=level_typed):
            merged = merge_rows(self.sheet.build, ready)
            if self.edit(f"Add {title_or_count(ready)}", add_at, ready, *position) and merged.raised:
                self.reveal([row.id for row in merged.raised])
                self.desk.announced.emit(f"{'. '.join(merged.outcomes.values())}.")

    def put(self, rows: Sequence[Row], position: DropPosition) -> bool:
        """Add rows as they are, without asking anything."""
        return self.edit(
            f"Add {title_or_count(rows)}",
            row_edits.add_rows,
            position.section,
            rows,
            position.parent_id,
            position.before,
        )

    def reveal(self, row_ids: Sequence[str]) -> None:
        self.filter.clear()
        self.view.choose(row_ids)

    def drop(self, copied: CopiedRows, line: Line[Any] | None, side: str = "below", copy: bool = True) -> None:
        if copied.section not in self.sections:
            self.misplaced.emit(copied)
            return
        position = drop_position_at(line, side) if line else DropPosition(self.sections[0])
        if not copied.owner:
            self.receive(copied.rows, position)
        elif copy or copied.owner != self.desk.shown_character:
            self.put(copied.rows, position)
        else:
            self.edit(
                f"Move {title_or_count(copied.rows)}", row_edits.move_rows, {row.id for row in copied.rows}, *position
            )

    def delete(self, verb: str = "Delete") -> None:
        rows, keys = self.rows, [line.key for line in self.view.lines.lines()]
        if rows and self.edit(f"{verb} {title_or_count(rows)}", row_edits.delete_rows, {row.id for row in rows}):
            place = keys.index(rows[0].id)
            nearest = (key for key in keys[place:] + keys[:place][::-1] if self.view.lines.index_of(key).isValid())
            self.view.choose([next(nearest, "")])

    def _add_actions(self) -> None:
        view, offer = self.view, self.view.offer
        view.menu.addSeparator()
        new = offer(f"New {self.noun.title()}…", self.create_row, "Ins", "new")
        offer("New Container…", lambda: self.create_row(container=True), "Shift+Ins", "folder")
        edit = offer("Edit…", self._open, "Return; Enter", "edit", is_row)
        offer("Rename", lambda: view.edit_cell("Name"), "F2", needs=is_row)
        duplicate = offer("Duplicate", self._duplicate, "Ctrl+D", "copy", is_row)
        delete = offer("Delete", self.delete, "Del", "delete", is_row)
        view.menu.addSeparator()
        self.copying = CopyCommands(self, self.delete, self.drop)
        view.menu.addSeparator()
        self.arranging = ArrangeCommands(self, self.fields)
        mark_gm_only(offer("GM Only, On or Off", self._toggle_gm_only, icon_name="hidden", needs=is_row))
        offer("Add by Name", self.adder.setFocus, "A", "add")
        offer("Filter", self.filter.setFocus, "/", "filter")
        for each in (new, edit, duplicate, delete):
            self.bar.addWidget(tool_button(each))
        more = tool_button(action(self, "More", lambda: None, icon_name="more"))
        more.setMenu(view.menu)
        more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.bar.addWidget(more)

    def _open(self) -> None:
        if (line := self.view.line) and is_row(line) and (row := self.edited(line.item)):
            self.edit(f"Edit {row_title(row)}", row_edits.replace_row, row)

    def _duplicate(self) -> None:
        rows = self.rows
        self.edit(f"Duplicate {title_or_count(rows)}", row_edits.duplicate_rows, {row.id for row in rows})

    def _toggle_gm_only(self) -> None:
        if line := self.view.line:
            self.edit(f"Change {row_title(line.item)}", row_edits.change_row, line.key, gm_only=not line.item.gm_only)
