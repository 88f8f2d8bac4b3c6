"""The entries that fit the search. The model filters them itself: a proxy is too slow for large libraries."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData, QModelIndex, QObject, Qt

from gurps_desk.document.libraries.library_edits import section_for
from gurps_desk.model.rows import Row
from gurps_desk.qt.editors.entry_text import entry_cost_text, entry_title, entry_tooltip
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.row_clipboard import ROWS_TYPE, rows_mime
from gurps_desk.qt.widgets.table_model import Column, Index, KeyedTableModel
from gurps_desk.storage.libraries.entry import Entry, Kind

ICONS: dict[Kind, str] = {
    "traits": "star",
    "skills": "skill",
    "spells": "spell",
    "items": "bag",
    "templates": "person",
    "trait_modifiers": "settings",
    "item_modifiers": "settings",
    "notes": "note",
}

_NOT_DRAGGABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_DRAGGABLE = _NOT_DRAGGABLE | Qt.ItemFlag.ItemIsDragEnabled
_DRAGGED_KINDS = ("traits", "skills", "spells", "items", "notes")


class LibraryModel(KeyedTableModel[Entry]):
    def __init__(self, parent: QObject) -> None:
        columns: list[Column[Entry]] = [
            Column(
                "Name",
                lambda entry: entry_title(entry, self.tech_level),
                tooltip=entry_tooltip,
                tone=lambda entry: "muted" if entry.tech_level > self.tech_level else "",
                icon=lambda entry: icon(ICONS[entry.kind], "muted"),
            ),
            Column("Cost", entry_cost_text, numeric=True, tooltip=entry_tooltip, tone=lambda _: "muted"),
        ]
        super().__init__(columns, lambda entry: id(entry.content), parent)
        self.tech_level = 0

    def show_found(self, entries: list[Entry], tech_level: int) -> None:
        """Show search results by resetting the model, since they differ too much from the last to be worth a diff."""
        self.beginResetModel()
        self.rows, self.tech_level = entries, tech_level
        self.endResetModel()

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        return _DRAGGABLE if self.rows[index.row()].kind in _DRAGGED_KINDS else _NOT_DRAGGABLE

    def supportedDragActions(self) -> Qt.DropAction:
        return Qt.DropAction.CopyAction

    def mimeTypes(self) -> list[str]:
        return [ROWS_TYPE]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        """Drag only the rows of the same kind as the first, since a drop goes to one list."""
        contents = (self.rows[place].content for place in sorted({index.row() for index in indexes}))
        rows = [row for row in contents if isinstance(row, Row) and section_for(row)]
        if not rows or not (section := section_for(rows[0])):
            return QMimeData()
        return rows_mime(section, [row for row in rows if section_for(row) == section])
