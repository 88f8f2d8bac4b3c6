"""Reading characters from the files of other programs. A file's suffix chooses its reader."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from gurps_desk.core.errors import DeskError
from gurps_desk.model.rule import Rulebook
from gurps_desk.storage import gca, gcs
from gurps_desk.storage.importing.import_report import ImportedSheet


class Format(NamedTuple):
    name: str
    """The label in a file dialog."""
    suffixes: tuple[str, ...]
    read: Callable[[Path, Rulebook | None], list[ImportedSheet]]
    """Returns at least one character, as plain fourth edition, or raises a `DeskError` that names the file."""
    mark: re.Pattern[bytes] | None = None
    """For a suffix shared with other files: a pattern that the start of a file must match when scanning a folder."""


def _read_stat_blocks(path: Path, rulebook: Rulebook | None) -> list[ImportedSheet]:
    # The reader is slow to load.
    from gurps_desk.storage.stat_block.text_file import read_stat_block_file

    return read_stat_block_file(path, rulebook)


FORMATS = (
    Format("GCS sheets", (".gcs",), lambda path, _: [gcs.read_sheet(path)]),
    Format("GCA sheets", (".gca5", ".gca4"), lambda path, _: gca.read_sheets(path)),
    Format("Stat blocks", (".txt", ".md"), _read_stat_blocks, re.compile(rb"(?<![A-Za-z])DX(?![A-Za-z])")),
)
CHARACTER_SUFFIXES = tuple(suffix for each in FORMATS for suffix in each.suffixes)
_BYTES_SCANNED = 64 * 1024


def is_character_file(path: Path) -> bool:
    return path.suffix.lower() in CHARACTER_SUFFIXES


def seems_a_character_file(path: Path) -> bool:
    """Whether a file found in a folder is worth importing. Notes and similar text files are skipped silently."""
    if (found := _format_of(path)) is None or found.mark is None:
        return found is not None
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return bool(found.mark.search(file.read(_BYTES_SCANNED)))
    except OSError:
        return False


def is_library_file(path: Path) -> bool:
    return path.suffix.lower() in gcs.LIBRARY_SUFFIXES


def read_characters(path: Path, rulebook: Rulebook | None = None) -> list[ImportedSheet]:
    """A file with an unknown suffix is tried as a GCS sheet. `rulebook` is what the characters will be played under."""
    if is_library_file(path):
        raise DeskError(f"{path} is a GCS library or template, not a character sheet.")
    return (_format_of(path) or FORMATS[0]).read(path, rulebook)


def _format_of(path: Path) -> Format | None:
    return next((each for each in FORMATS if path.suffix.lower() in each.suffixes), None)
