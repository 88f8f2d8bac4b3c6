"""The library dock: the starter library, the campaign's own rows and the user's folders, in one list."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from gurps_desk.document.libraries.library_edits import remove_from_library
from gurps_desk.document.libraries.library_entries import OWN, all_entries, campaign_entries, tech_level_for
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.rows import Row
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.editors.entry_text import entry_details
from gurps_desk.qt.library.folder_controls import FolderButton
from gurps_desk.qt.library.folder_loading import LibraryFolders
from gurps_desk.qt.library.model import ICONS, LibraryModel
from gurps_desk.qt.widgets.actions import action, is_undo_key, mark_gm_only, tool_button
from gurps_desk.qt.widgets.choice_boxes import ChoiceBox
from gurps_desk.qt.widgets.fields import search_field
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.item_views import ArrowKeys, TableView
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.storage.libraries.entry import KINDS, Entry
from gurps_desk.storage.libraries.search import LibraryIndex

IN_FOLDERS = "Your folders"

_WIDEST_COST = "88 × $8.88 "


class LibraryPanel(QWidget):
    def __init__(self, desk: Desk, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._desk = desk
        self._entries, self._kind = LibraryIndex(()), ""
        self.folders, self.model = LibraryFolders(self), LibraryModel(self)
        self.search = search_field("Search the library")
        self.kind, self.tag = ChoiceBox("Kind of row"), ChoiceBox("Tag")
        self.table = TableView("Library")
        self.details = plain_label(role="caption", wrap=True)
        self.folder_button = FolderButton(self.folders, self)
        self.add = action(self, "Add to Character", self._add, "Return; Enter", local=True)
        self.remove = action(self.table, "Remove from Campaign Library", self._remove, "Del", "delete", local=True)
        mark_gm_only(self.remove)
        self._lay_out()
        self._connect()
        self._take_folder_entries()

    @property
    def selected(self) -> list[Entry]:
        selection = self.table.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        return [entry for span in spans for entry in self.model.rows[span.top() : span.bottom() + 1]]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """In the search field, Ctrl+Z undoes adding a row."""
        return is_undo_key(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit_costs()

    def _fit_costs(self) -> None:
        """Give the Cost column a fixed width, since measuring the rows would slow each keystroke by half."""
        self.table.setColumnWidth(1, self.fontMetrics().horizontalAdvance(_WIDEST_COST) + 12)

    def _lay_out(self) -> None:
        self.kind.offer(dict([("", "Everything"), *KINDS.items(), (OWN, OWN), (IN_FOLDERS, IN_FOLDERS)]))
        for place, name in enumerate((*(ICONS[kind] for kind in KINDS), "book", "folder"), 1):
            self.kind.setItemIcon(place, icon(name))
        self.table.setModel(self.model)
        header = self.table.horizontalHeader()
        header.hide()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, header.ResizeMode.Stretch)
        self._fit_costs()
        self.table.setSelectionMode(TableView.SelectionMode.ExtendedSelection)
        self.table.setDragEnabled(True)
        self.table.addAction(self.add)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.details.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.details.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.details.setMinimumHeight(2 * self.fontMetrics().lineSpacing())

        self.add.setIconText("Add (Enter)")
        filters = (row_of((self.search, 1), self.folder_button), row_of((self.kind, 1), (self.tag, 1)))
        loading = (self.folder_button.progress, self.folder_button.problems)
        foot = row_of((self.details, 1), tool_button(self.add))
        column_of(*filters, *loading, (self.table, 1), foot, on=self, margins=(6, 2, 2, 4), spacing=4)
        self.setFocusProxy(self.search)

    def _connect(self) -> None:
        self.search.installEventFilter(self)
        ArrowKeys(self.search, self.table)
        self.search.textChanged.connect(self._search)
        self.tag.currentIndexChanged.connect(self._search)
        self.kind.currentIndexChanged.connect(self._reload)
        self.table.selectionModel().selectionChanged.connect(self._describe)
        self.table.doubleClicked.connect(self._add)
        self.folders.changed.connect(self._take_folder_entries)
        self._desk.changed.connect(self._follow)
        self._desk.character_shown.connect(self._follow_tech_level)

    def _follow(self, before: Campaign, after: Campaign) -> None:
        if before.library is not after.library or before.rulebook.edition != after.rulebook.edition:
            self._reload_keeping_selection()
        self._follow_tech_level()

    def _follow_tech_level(self) -> None:
        if self._tech_level != self.model.tech_level:
            self._search()

    @property
    def _tech_level(self) -> int:
        return tech_level_for(self._desk.campaign, self._desk.shown_character)

    def _take_folder_entries(self) -> None:
        self._desk.folder_entries = [entry for folder in self.folders.held.values() for entry in folder.entries]
        self._reload_keeping_selection()

    def _reload_keeping_selection(self) -> None:
        current = self.model.row_at(self.table.currentIndex())
        self._reload()
        if current and (index := self.model.index_of(id(current.content))).isValid():
            self.table.setCurrentIndex(index)

    def _reload(self) -> None:
        scope = self.kind.key
        if scope == OWN:
            self._entries, self._kind = campaign_entries(self._desk.campaign), ""
        elif scope == IN_FOLDERS:
            self._entries, self._kind = LibraryIndex(self._desk.folder_entries), ""
        else:
            self._entries, self._kind = all_entries(self._desk.campaign, self._desk.folder_entries), scope
        self.tag.offer({"": "Any tag"} | {tag: tag for tag in self._entries.tags(self._kind)})
        self._search()

    def _search(self) -> None:
        tech_level = self._tech_level
        found = self._entries.search(self.search.text(), self._kind, self.tag.key, tech_level)
        self.model.show_found(found, tech_level)
        self.table.empty_text = (
            "To keep a row here, right-click it on a sheet and save it to the campaign's library."
            if self.kind.key == OWN and not self._entries.entries
            else "Nothing matches. Try fewer letters, or add a folder of GCS libraries."
        )
        self.table.setCurrentIndex(self.model.index(0, 0))
        self._describe()

    def _describe(self) -> None:
        chosen = self.selected
        several = f"{len(chosen):,} rows" if chosen else ""
        self.details.setText(entry_details(chosen[0]) if len(chosen) == 1 else several)
        self.add.setEnabled(bool(chosen))
        self.remove.setEnabled(bool(self._own_ids()))

    def _own_ids(self) -> set[str]:
        own = (entry.content for entry in self.selected if entry.source == OWN)
        return {each.id if isinstance(each, Row) else each.name for each in own}

    def _add(self) -> None:
        from gurps_desk.qt.library.add_to_sheet import add_entries

        add_entries(self._desk, self, self.selected)
        self.search.selectAll()

    def _remove(self) -> None:
        self._desk.apply("Remove from the campaign's library", partial(remove_from_library, row_ids=self._own_ids()))
