"""A tab of rows, and all that can be done to them."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QToolButton

from gurps_desk.core.text import counted, folded
from gurps_desk.document import editing
from gurps_desk.document.editing import ROW_TYPES, place_of, rows_of
from gurps_desk.model.build import Build, Section
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.rows import Row
from gurps_desk.model.tree import walk
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.editors.dialogs import edit_row
from gurps_desk.qt.library.prompts import completed
from gurps_desk.qt.sheet.lines import Field, Line
from gurps_desk.qt.sheet.quick_add import QuickAdd
from gurps_desk.qt.sheet.row_model import RowListing, RowModel, packed, row_lines
from gurps_desk.qt.sheet.tab import Tab
from gurps_desk.qt.sheet.transfer import Parcel, rows_in
from gurps_desk.qt.widgets.actions import action, for_gm, tool_button
from gurps_desk.qt.widgets.fields import search_field
from gurps_desk.qt.widgets.labels import no_mnemonic
from gurps_desk.rules.sheet import Sheet
from gurps_desk.storage.library_index import Kind, row_title


class Spot(NamedTuple):
    """Where rows go."""

    section: Section
    parent_id: str = ""
    before: int | None = None


def is_row(line: Line[Any]) -> bool:
    return not line.heading


def named(rows: Sequence[Row]) -> str:
    return row_title(rows[0]) if len(rows) == 1 else counted(len(rows), "row")


class RowsTab(Tab):
    misplaced = Signal(object)
    """A `Parcel` arrived that belongs under another tab."""

    sections: tuple[Section, ...]
    kind: Kind
    noun: str
    fields: Sequence[Field[Any]]

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.empty_text = f"No {self.name.lower()} yet. Type a name above, or drag from the library."
        self.view = RowListing(RowModel(desk, self.fields), self.name, self.empty_text)
        self.view.open_line = self._open
        self.view.header().sectionClicked.connect(self.sort)
        # Queued, so that a prompt opens only once the drag is over.
        self.view.dropped.connect(self.drop, Qt.ConnectionType.QueuedConnection)
        self.adder = QuickAdd(desk, self.kind, self.noun)
        self.adder.picked.connect(self.pick)
        self.adder.named.connect(lambda name: self.compose(name=name))
        self.adder.stepped.connect(self.step)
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
        self.setFocusProxy(self.view)
        self.setTabOrder(self.adder, self.view)

    def add_own_actions(self) -> None:
        """Put what is particular to this kind of row first in the menu and the bar."""

    def step(self, by: int) -> None:
        """What + and - do to the current row."""

    def show_sheet(self, sheet: Sheet) -> None:
        self.view.empty_text = "Nothing matches the filter." if self.filter.text() else self.empty_text
        self.view.show_lines(sheet, self.lines_of(sheet))

    def lines_of(self, sheet: Sheet) -> Sequence[Line[Any]]:
        return row_lines(sheet, self.sections[0], rows_of(sheet.build, self.sections[0]), self.filter.text())

    @property
    def rows(self) -> list[Row]:
        """The selected ones."""
        return [line.item for line in self.view.chosen if is_row(line)]

    @property
    def begun(self) -> bool:
        return bool(self.view.lines.rowCount())

    def compose(self, **details: Any) -> None:
        if row := edit_row(self, self.sheet, self.blank(**details)):
            self.put([row], self._end())

    def blank(self, **details: Any) -> Row:
        return ROW_TYPES[self.sections[0]](**details)

    def pick(self, row: Row) -> None:
        self.receive([row], self._end())

    def receive(self, rows: Sequence[Row], spot: Spot) -> None:
        """Add library rows, asking for whatever they leave open."""
        if ready := completed(self, rows):
            self.put(ready, spot)

    def put(self, rows: Sequence[Row], spot: Spot) -> bool:
        """Add rows that are new to the campaign, as opposed to copied within it."""
        return self._copy_in(rows, spot)

    def added(self, before: Build, after: Build) -> list[str]:
        """The ids of this tab's new rows."""
        old = {row.id for section in self.sections for row in walk(rows_of(before, section))}
        return [row.id for section in self.sections for row in walk(rows_of(after, section)) if row.id not in old]

    def reveal(self, row_ids: Sequence[str]) -> None:
        self.filter.clear()
        self.view.choose(row_ids)

    def drop(self, parcel: Parcel, line: Line[Any] | None, side: str = "below", copy: bool = True) -> None:
        if parcel.section not in self.sections:
            self.misplaced.emit(parcel)
            return
        spot = self._spot(line, side)
        if not parcel.owner:
            self.receive(parcel.rows, spot)
        elif copy or parcel.owner != self.desk.shown_character:
            self._copy_in(parcel.rows, spot)
        else:
            self.edit(f"Move {named(parcel.rows)}", editing.move_rows, {row.id for row in parcel.rows}, *spot)

    def sort(self, column: int = 0) -> None:
        """Sorting again reverses the order."""
        field, sheet = self.fields[column], self.sheet

        def key(row: Row) -> Any:
            line = Line(sheet, row.id, row)
            return field.order(line) if field.order else folded(field.text(line))

        def ordered(campaign: Campaign, owner: str, reverse: bool) -> Campaign:
            for section in self.sections:
                campaign = editing.sort_rows(campaign, owner, section, key, reverse=reverse)
            return campaign

        before = self.desk.campaign
        for reverse in (field.numeric, not field.numeric):
            if self.desk.campaign is before:
                self.edit(f"Sort {self.name}", ordered, reverse)

    def _add_actions(self) -> None:
        view, offer = self.view, self.view.offer
        view.menu.addSeparator()
        new = offer(f"New {self.noun.title()}…", self.compose, "Ins", "new")
        offer("New Container…", lambda: self.compose(container=True), "Shift+Ins", "folder")
        edit = offer("Edit…", self._open, "Return; Enter", "edit", is_row)
        offer("Rename", lambda: view.type_in("Name"), "F2", needs=is_row)
        duplicate = offer("Duplicate", self._duplicate, "Ctrl+D", "copy", is_row)
        delete = offer("Delete", self._delete, "Del", "delete", is_row)
        view.menu.addSeparator()
        offer("Cut", self._cut, "Ctrl+X", needs=is_row)
        offer("Copy", self._copy, "Ctrl+C", needs=is_row)
        offer("Paste", self._paste, "Ctrl+V", "paste")
        self.copy_to = view.menu.addMenu("Copy To")
        self.copy_to.aboutToShow.connect(self._list_others)
        for_gm(offer("Save to the Campaign’s Library", self._shelve, icon_name="book", needs=is_row))
        view.menu.addSeparator()
        arrange = view.menu.addMenu("Arrange")
        for each in (
            offer("Move Up", partial(self._shift, -1), "Alt+Up", "up", is_row),
            offer("Move Down", partial(self._shift, 1), "Alt+Down", "down", is_row),
            offer("Into the Container Above", self._nest, "Alt+Right", "right", is_row),
            offer("Out of Its Container", self._unnest, "Alt+Left", "left", is_row),
            offer("Sort by Name", self.sort, icon_name="sort"),
        ):
            view.menu.removeAction(each)
            arrange.addAction(each)
        for_gm(offer("GM Only, On or Off", self._hide, icon_name="hidden", needs=is_row))
        offer("Add by Name", self.adder.setFocus, "A", "add")
        offer("Filter", self.filter.setFocus, "/", "filter")
        for each in (new, edit, duplicate, delete):
            self.bar.addWidget(tool_button(each))
        more = tool_button(action(self, "More", lambda: None, icon_name="more"))
        more.setMenu(view.menu)
        more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.bar.addWidget(more)

    def _copy_in(self, rows: Sequence[Row], spot: Spot) -> bool:
        return self.edit(f"Add {named(rows)}", editing.add_rows, spot.section, rows, spot.parent_id, spot.before)

    def _end(self) -> Spot:
        return Spot(line.section if (line := self.view.line) and line.section else self.sections[0])

    def _spot(self, line: Line[Any] | None, side: str) -> Spot:
        if line is None or line.section is None:
            return Spot(self.sections[0])
        if line.heading:
            return Spot(line.section)
        if side == "on" and line.item.container:
            return Spot(line.section, line.key)
        parent_id, index = place_of(rows_of(self.sheet.build, line.section), line.key)
        return Spot(line.section, parent_id, index + (side != "above"))

    def _open(self) -> None:
        if (line := self.view.line) and is_row(line) and (row := edit_row(self, self.sheet, line.item)):
            self.edit(f"Edit {row_title(row)}", editing.replace_row, row)

    def _duplicate(self) -> None:
        rows = self.rows
        self.edit(f"Duplicate {named(rows)}", editing.duplicate_rows, {row.id for row in rows})

    def _delete(self, verb: str = "Delete") -> None:
        rows, keys = self.rows, [line.key for line in self.view.lines.lines()]
        if rows and self.edit(f"{verb} {named(rows)}", editing.delete_rows, {row.id for row in rows}):
            place = keys.index(rows[0].id)
            nearest = (key for key in keys[place:] + keys[:place][::-1] if self.view.lines.index_of(key).isValid())
            self.view.choose([next(nearest, "")])

    def _copy(self) -> None:
        QGuiApplication.clipboard().setMimeData(packed([line for line in self.view.chosen if is_row(line)]))

    def _cut(self) -> None:
        self._copy()
        self._delete("Cut")

    def _paste(self) -> None:
        if parcel := rows_in(QGuiApplication.clipboard().mimeData()):
            self.drop(parcel, self.view.line)
        else:
            self.desk.announced.emit("There are no rows to paste. Copy some from a sheet first.")

    def _list_others(self) -> None:
        self.copy_to.clear()
        ids = {row.id for row in self.rows}
        for other in self.desk.campaign.characters:
            if other.id != self.desk.shown_character and not other.copy_of:
                copy = partial(self.edit, f"Copy to {other.name}", editing.copy_rows, ids, other.id)
                self.copy_to.addAction(no_mnemonic(other.name), copy).setEnabled(bool(ids))

    def _shelve(self) -> None:
        rows = editing.chosen_rows(self.sheet.build, {row.id for row in self.rows})
        if self.desk.apply("Save to Library", partial(editing.save_to_library, section=self.sections[0], rows=rows)):
            self.desk.announced.emit(f"Saved {named(rows)} to the campaign’s library.")

    def _hide(self) -> None:
        if line := self.view.line:
            self.edit(f"Change {row_title(line.item)}", editing.change_row, line.key, gm_only=not line.item.gm_only)

    def _move(self, line: Line[Any], spot: Spot) -> None:
        self.edit(f"Move {row_title(line.item)}", editing.move_rows, {line.key}, *spot)
        self.view.choose([line.key])

    def _neighbour(self, by: int) -> Line[Any] | None:
        at = self.view.currentIndex()
        return self.view.lines.line_at(at.siblingAtRow(at.row() + by))

    def _shift(self, by: int) -> None:
        if (line := self.view.line) and (other := self._neighbour(by)):
            self._move(line, self._spot(other, "above" if by < 0 else "below"))

    def _nest(self) -> None:
        if (line := self.view.line) and (above := self._neighbour(-1)) and above.item.container:
            self._move(line, self._spot(above, "on"))
        else:
            self.desk.announced.emit("There is no container just above. Move the row below one, or drag it in.")

    def _unnest(self) -> None:
        parent = self.view.lines.line_at(self.view.currentIndex().parent())
        if (line := self.view.line) and parent and is_row(parent):
            self._move(line, self._spot(parent, "below"))
