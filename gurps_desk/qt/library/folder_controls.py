"""The menu of library folders, with their loading progress and errors."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMenu, QProgressBar, QToolButton, QWidget

from gurps_desk.core.text import counted
from gurps_desk.qt.library.folder_loading import LibraryFolders
from gurps_desk.qt.widgets.actions import action, push_button
from gurps_desk.qt.widgets.dialogs import message_box, run_modal
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.labels import escape_mnemonic

_MOST_PROBLEMS_SHOWN = 8


class FolderButton(QToolButton):
    """Opens the menu of folders. `panel` lays out `progress` and `problems`, which hide when empty."""

    def __init__(self, folders: LibraryFolders, panel: QWidget) -> None:
        super().__init__(panel, popupMode=QToolButton.ToolButtonPopupMode.InstantPopup, autoRaise=True)
        self._folders = folders
        self._add = action(panel, "Add a Folder of GCS Libraries…", self._choose, icon_name="folder")
        self._reload = action(panel, "Read Library Folders Again", folders.reload, icon_name="reload")
        self.progress = QProgressBar(panel, format="Reading file %v of %m")
        self.problems = push_button("", self._show_problems, "warning")
        self.problems.setParent(panel)
        self.setIcon(icon("folder"))
        self.setToolTip("Library folders")
        self.setAccessibleName("Library folders")
        self.setMenu(QMenu(self))
        self.menu().aboutToShow.connect(self._list)
        folders.progressed.connect(self._show_progress)
        self._show_progress()

    def _choose(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(self, "Add a Folder of GCS Libraries"):
            self._folders.add(Path(chosen))

    def _list(self) -> None:
        menu = self.menu()
        menu.clear()
        menu.addActions([self._add, self._reload])
        menu.addSeparator()
        for path in self._folders.held:
            forget = menu.addAction(icon("close"), escape_mnemonic(f"Stop Using {path}"))
            forget.triggered.connect(lambda _=False, path=path: self._folders.remove(path))

    def _show_progress(self) -> None:
        loading, problems = self._folders.loading, self._folders.problems
        self.progress.setVisible(bool(loading))
        self.progress.setMaximum(sum(folder.total for folder in loading))
        self.progress.setValue(sum(folder.done for folder in loading))
        self.problems.setVisible(bool(problems))
        self.problems.setText(f"{counted(len(problems), 'problem')} in your folders…")
        self._reload.setEnabled(bool(self._folders.held))

    def _show_problems(self) -> None:
        problems = self._folders.problems
        box = message_box(self, "\n\n".join(problems[:_MOST_PROBLEMS_SHOWN]))
        if len(problems) > _MOST_PROBLEMS_SHOWN:
            box.setDetailedText("\n".join(problems))
        run_modal(box)
