"""The library dock: the starter library, the campaign's own rows and the user's folders, in one list."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QFileDialog,
    QHBoxLayout,
    QMenu,
    QProgressBar,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from gurps_desk.core.text import counted
from gurps_desk.document.library import remove_from_library
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.rows import Row
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.library.adding import add_entries
from gurps_desk.qt.library.folders import Folders
from gurps_desk.qt.library.model import ICONS, EntryModel
from gurps_desk.qt.library.words import details_of
from gurps_desk.qt.sheet.live_field import is_undo_key
from gurps_desk.qt.widgets.actions import action, for_gm, push_button, tool_button
from gurps_desk.qt.widgets.dialogs import message_box
from gurps_desk.qt.widgets.fields import search_field
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.labels import no_mnemonic, plain_label
from gurps_desk.qt.widgets.views import TableView
from gurps_desk.storage.library import starter_libraries
from gurps_desk.storage.library_index import KINDS, Entry, entries_of, in_order, search, tags_of

STARTER, OWN = "Starter library", "This campaign"

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_MOST_PROBLEMS_SHOWN = 8


class LibraryPanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._everything: list[Entry] = []
        self._own: list[Entry] = []
        self.folders, self.model = Folders(self), EntryModel(self)
        self.search = search_field("Search the library")
        self.kind, self.tag = _filter("Kind of row"), _filter("Tag")
        self.table = TableView("Library")
        self.details = plain_label(role="caption", wrap=True)
        self.progress = QProgressBar(format="Reading file %v of %m")
        self.problems = push_button("", self._show_problems, "warning")
        self.add = action(self, "Add to Character", self._add, "Return; Enter", local=True)
        self.remove = action(self.table, "Remove from Campaign Library", self._remove, "Del", "delete", local=True)
        self.add_folder = action(self, "Add a Folder of GCS Libraries…", self._choose_folder, icon_name="folder")
        self.reload = action(self, "Read Library Folders Again", self.folders.reload, icon_name="reload")
        for_gm(self.remove)
        self.menu = QMenu(self)
        self._lay_out()
        self._connect()
        self._show_progress()
        self._gather()

    @property
    def selected(self) -> list[Entry]:
        selection = self.table.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        return [entry for span in spans for entry in self.model.rows[span.top() : span.bottom() + 1]]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The arrow keys move through the list while the user goes on typing, and Ctrl+Z takes back a row."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _LIST_KEYS:
            return QApplication.sendEvent(self.table, event)
        return is_undo_key(event)

    def _lay_out(self) -> None:
        self.kind.addItem("Everything", "")
        for kind, name in KINDS.items():
            self.kind.addItem(icon(ICONS[kind]), name, kind)
        self.kind.addItem(icon("book"), OWN, OWN)
        self.table.setModel(self.model)
        self.table.stretch(0)
        self.table.horizontalHeader().hide()
        self.table.setSelectionMode(TableView.SelectionMode.ExtendedSelection)
        self.table.setDragEnabled(True)
        self.table.addAction(self.add)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.details.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.details.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.details.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        folders = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup, autoRaise=True)
        folders.setIcon(icon("folder"))
        folders.setMenu(self.menu)
        folders.setToolTip("Library folders")
        folders.setAccessibleName("Library folders")

        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 2, 2, 4)
        layout.setSpacing(4)
        layout.addLayout(_across(self.search, folders))
        layout.addLayout(_across(self.kind, self.tag))
        layout.addWidget(self.progress)
        layout.addWidget(self.problems)
        layout.addWidget(self.table, 1)
        self.add.setIconText("Add (Enter)")
        layout.addLayout(_across(self.details, tool_button(self.add)))
        self.setFocusProxy(self.search)

    def _connect(self) -> None:
        self.search.installEventFilter(self)
        self.search.textChanged.connect(self._search)
        self.tag.currentIndexChanged.connect(self._search)
        self.kind.currentIndexChanged.connect(self._list_tags)
        self.table.selectionModel().selectionChanged.connect(self._describe)
        self.table.doubleClicked.connect(self._add)
        self.menu.aboutToShow.connect(self._list_folders)
        self.folders.progressed.connect(self._show_progress)
        self.folders.changed.connect(self._gather)
        self._desk.changed.connect(self._follow)

    def _follow(self, before: Campaign, after: Campaign) -> None:
        if before.library is not after.library or before.rulebook.edition != after.rulebook.edition:
            self._gather()

    def _gather(self) -> None:
        campaign, current = self._desk.campaign, self.model.row_at(self.table.currentIndex())
        starter = [
            entry for each in starter_libraries(campaign.rulebook.edition) for entry in entries_of(each, STARTER)
        ]
        self._desk.folder_entries = [entry for folder in self.folders.held.values() for entry in folder.entries]
        self._own = in_order(entries_of(campaign.library, OWN))
        self._everything = in_order([*self._own, *starter, *self._desk.folder_entries])
        self._list_tags()
        if current and (index := self.model.index_of(id(current.content))).isValid():
            self.table.setCurrentIndex(index)

    def _in_scope(self) -> tuple[list[Entry], str]:
        kind = self.kind.currentData()
        return (self._own, "") if kind == OWN else (self._everything, kind)

    def _list_tags(self) -> None:
        chosen = self.tag.currentData()
        with QSignalBlocker(self.tag):
            self.tag.clear()
            self.tag.addItem("Any tag", "")
            for tag in tags_of(*self._in_scope()):
                self.tag.addItem(tag, tag)
            self.tag.setCurrentIndex(max(0, self.tag.findData(chosen)))
        self._search()

    def _search(self) -> None:
        entries, kind = self._in_scope()
        self.model.show_found(search(entries, self.search.text(), kind, self.tag.currentData()))
        self.table.empty_text = (
            "Nothing matches. Try fewer letters, or add a folder of GCS libraries."
            if entries
            else "To keep a row here, right-click it on a sheet and save it to the campaign's library."
        )
        self.table.setCurrentIndex(self.model.index(0, 0))
        self._describe()

    def _describe(self) -> None:
        chosen = self.selected
        several = f"{len(chosen):,} rows" if chosen else ""
        self.details.setText(details_of(chosen[0]) if len(chosen) == 1 else several)
        self.add.setEnabled(bool(chosen))
        self.remove.setEnabled(bool(self._own_ids()))

    def _own_ids(self) -> set[str]:
        return {entry.content.id for entry in self.selected if entry.source == OWN and isinstance(entry.content, Row)}

    def _add(self) -> None:
        add_entries(self._desk, self, self.selected)
        self.search.selectAll()

    def _remove(self) -> None:
        self._desk.apply("Remove from the campaign's library", partial(remove_from_library, row_ids=self._own_ids()))

    def _choose_folder(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(self, "Add a Folder of GCS Libraries"):
            self.folders.add(Path(chosen))

    def _list_folders(self) -> None:
        self.menu.clear()
        self.menu.addActions([self.add_folder, self.reload])
        self.menu.addSeparator()
        for path in self.folders.held:
            forget = self.menu.addAction(icon("close"), no_mnemonic(f"Stop Using {path}"))
            forget.triggered.connect(lambda _=False, path=path: self.folders.remove(path))

    def _show_progress(self) -> None:
        loading, problems = self.folders.loading, self.folders.problems
        self.progress.setVisible(bool(loading))
        self.progress.setMaximum(sum(folder.total for folder in loading))
        self.progress.setValue(sum(folder.done for folder in loading))
        self.problems.setVisible(bool(problems))
        self.problems.setText(f"{counted(len(problems), 'problem')} in your folders…")
        self.reload.setEnabled(bool(self.folders.held))

    def _show_problems(self) -> None:
        problems = self.folders.problems
        box = message_box(self, "\n\n".join(problems[:_MOST_PROBLEMS_SHOWN]))
        if len(problems) > _MOST_PROBLEMS_SHOWN:
            box.setDetailedText("\n".join(problems))
        box.exec()
        box.deleteLater()


def _filter(name: str) -> QComboBox:
    box = QComboBox(maxVisibleItems=16, minimumContentsLength=6)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setAccessibleName(name)
    return box


def _across(first: QWidget, second: QWidget) -> QHBoxLayout:
    """A button keeps its own width; anything else gets half."""
    row = QHBoxLayout()
    row.addWidget(first, 1)
    row.addWidget(second, 0 if isinstance(second, QToolButton) else 1)
    return row
