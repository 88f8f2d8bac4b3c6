"""The commands that import character files, for the GM and for a player."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QWidget

from gurps_desk.core.text import counted
from gurps_desk.document.imports.batch import ImportBatch
from gurps_desk.document.players.export import blank_campaign_like, standalone_player_file
from gurps_desk.model.campaign import Campaign
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.other_programs.import_dialog import ImportDialog
from gurps_desk.qt.other_programs.import_report import ImportReport
from gurps_desk.storage.character_files import CHARACTER_SUFFIXES, FORMATS, is_character_file, is_library_file
from gurps_desk.storage.gcs.library_file import LIBRARY_SUFFIXES


class Importer(QObject):
    def __init__(
        self, window: QWidget, desk: Desk, ensure_campaign: Callable[[], None], start: Callable[[Campaign], bool]
    ) -> None:
        super().__init__(window)
        self._window, self._desk, self._ensure_campaign = window, desk, ensure_campaign
        self._start, self._folder = start, ""

    @property
    def _start_folder(self) -> str:
        return self._folder or str(self._desk.folder)

    def accepts(self, path: Path) -> bool:
        return path.is_dir() or is_character_file(path) or is_library_file(path)

    def choose_files(self) -> None:
        if chosen := self._ask_for_files(libraries=not self._desk.campaign.player_file):
            self.import_paths(chosen)

    def choose_own_sheet(self, terms: Campaign) -> None:
        """Open a character file as a player, under the rules of `terms`."""
        if chosen := self._ask_for_files(libraries=False):
            self._import_as_player(chosen, terms)

    def choose_folder(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(
            self._window, "Import a folder of characters", self._start_folder
        ):
            self.import_paths([Path(chosen)])

    def import_paths(self, paths: list[Path]) -> None:
        if self._desk.campaign.player_file:
            self._import_as_player(paths, self._desk.campaign)
            return
        self._folder = str(paths[0].parent)
        self._ensure_campaign()
        batch = ImportBatch(self._desk.campaign, takes_libraries=True)
        if (keep := ImportDialog(paths, batch, self._window).ask()) is None:
            return
        if taken := [each for each in batch.results if each.outcome != "Skipped"]:
            what = taken[0].name if len(taken) == 1 else counted(len(taken), "sheet" if batch.imported else "file")
            self._desk.apply(f"Import {what}", lambda _: batch.campaigns[keep])
        if batch.imported:
            self._desk.show_character(batch.imported[0].character)
        self._report(batch, paths)

    def _import_as_player(self, paths: list[Path], terms: Campaign) -> None:
        """Update the open character if it came from this sheet. Otherwise start a new player's file."""
        self._folder = str(paths[0].parent)
        batch = ImportBatch(blank_campaign_like(terms).but(characters=terms.characters))
        if (keep := ImportDialog(paths, batch, self._window).ask()) is None:
            return
        if len(batch.imported) > 1:
            self._desk.refused.emit("A player's file holds one character. Choose one sheet.")
            return
        for result in batch.imported:
            character = batch.campaigns[keep].character(result.character)
            if terms.find(character.id):
                self._desk.apply(f"Import {character.name}", partial(Campaign.with_character, new=character))
            elif not self._start(standalone_player_file(terms, character)):
                return
        self._report(batch, paths)

    def _ask_for_files(self, *, libraries: bool) -> list[Path]:
        listed = {"Character files": CHARACTER_SUFFIXES} | {each.name: each.suffixes for each in FORMATS}
        if libraries:
            everything = {"Characters and libraries": (*CHARACTER_SUFFIXES, *LIBRARY_SUFFIXES)}
            listed = everything | listed | {"GCS libraries and templates": LIBRARY_SUFFIXES}
        kinds = [f"{name} (*{' *'.join(suffixes)})" for name, suffixes in listed.items()]
        filters = ";;".join((*kinds, "All files (*)"))
        chosen, _ = QFileDialog.getOpenFileNames(self._window, "Import", self._start_folder, filters)
        return list(map(Path, chosen))

    def _report(self, batch: ImportBatch, paths: list[Path]) -> None:
        if batch.results:
            ImportReport(self._desk, batch.results, self._window).open()
        else:
            self._desk.refused.emit(f"There are no character files ({', '.join(CHARACTER_SUFFIXES)}) in {paths[0]}.")
