"""Importing many sheets as one change, worked out before the user is asked anything."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from gurps_desk.core.errors import DeskError
from gurps_desk.document.imports.import_character import earlier_import, import_with_differences
from gurps_desk.document.imports.import_library import import_library, library_summary
from gurps_desk.document.imports.third_edition_stats import suggested_pd_and_ss
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.library import Library
from gurps_desk.rules.conversion import Keep
from gurps_desk.rules.derived.build_limits import broken_limits
from gurps_desk.rules.derived.sheet import sheet_of
from gurps_desk.storage.character_files import is_library_file, read_characters, seems_a_character_file
from gurps_desk.storage.gcs import damaged_rows, read_library
from gurps_desk.storage.importing.import_report import ImportedSheet


class FileResult(NamedTuple):
    """The result of importing one character or library, or of a file that was skipped."""

    outcome: Literal["Added", "Updated", "Skipped"]
    name: str
    summary: str
    unevaluated: tuple[str, ...] = ()
    character: str = ""
    broken_limits: tuple[str, ...] = ()
    """The limits of the campaign's rules that the sheet breaks, such as lacking the third edition's Passive Defense."""
    suggested: tuple[str, ...] = ()
    """The Passive Defense and Snap Shot suggested for the sheet, such as `Mail Shirt PD 3`."""
    differences: tuple[str, ...] = ()
    """For an update, what was taken from the file and what was kept. The importer's own notes follow."""


def find_sheet_files(paths: Iterable[Path]) -> Iterator[Path]:
    """The files named, and the sheets anywhere below the folders named, less hidden ones such as macOS's `._` files."""
    for path in paths:
        if path.is_dir():
            yield from (each for each in path.rglob("[!.]*") if seems_a_character_file(each))
        else:
            yield path


def broken_limits_of(campaign: Campaign, character_id: str) -> tuple[str, ...]:
    return tuple(broken_limits(sheet_of(campaign.character(character_id), campaign.rulebook)))


class ImportBatch:
    """An import in progress. `campaigns` holds the result so far for each choice of what to keep: scores or points."""

    def __init__(self, campaign: Campaign, *, takes_libraries: bool = False) -> None:
        self._takes_libraries = takes_libraries
        self.campaigns: dict[Keep, Campaign] = dict.fromkeys(get_args(Keep), campaign)
        self.results: list[FileResult] = []

    def add(self, path: Path) -> None:
        try:
            if self._takes_libraries and is_library_file(path):
                self._add_library(read_library(path))
                return
            sheets = read_characters(path, self.campaigns["scores"].rulebook)
        except DeskError as error:
            self.results.append(FileResult("Skipped", path.name, str(error)))
            return
        for sheet in sheets:
            try:
                self.results.append(self._add_character(sheet))
            except DeskError as error:
                self.results.append(
                    FileResult("Skipped", sheet.character.name if sheets[1:] else path.name, str(error))
                )

    def _add_library(self, library: Library) -> None:
        self.campaigns = {keep: import_library(each, library) for keep, each in self.campaigns.items()}
        self.results.append(FileResult("Added", library.name, library_summary(library), tuple(damaged_rows(library))))

    def _add_character(self, sheet: ImportedSheet) -> FileResult:
        character, report = sheet
        old = earlier_import(self.campaigns["scores"], character)
        imports = {keep: import_with_differences(each, character, keep) for keep, each in self.campaigns.items()}
        self.campaigns = {keep: each.campaign for keep, each in imports.items()}
        campaign, differences = imports["scores"]
        held = campaign.character((old or character).id)
        role = "NPC. " if held.role == "npc" and not old else ""
        return FileResult(
            outcome="Updated" if old else "Added",
            name=held.name,
            summary=role + report.summary + (". No differences." if old and not differences else ""),
            unevaluated=report.unevaluated,
            character=held.id,
            broken_limits=broken_limits_of(campaign, held.id),
            suggested=tuple(suggested_pd_and_ss(campaign, held.id)),
            differences=(*differences, *report.notes),
        )

    @property
    def imported(self) -> list[FileResult]:
        return [each for each in self.results if each.character]

    @property
    def choice_matters(self) -> bool:
        pairs = zip(*(campaign.characters for campaign in self.campaigns.values()), strict=True)
        return any(one.build != other.build for one, other in pairs)
