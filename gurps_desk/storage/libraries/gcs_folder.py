"""Reading a folder of GCS libraries and templates. It is never written to."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gurps_desk.core.errors import DeskError
from gurps_desk.storage.file_names import name_from_path
from gurps_desk.storage.gcs import LIBRARY_SUFFIXES, damaged_rows, read_library
from gurps_desk.storage.libraries.entry import Entry, entries_of


class LoadedFile(NamedTuple):
    """One file's entries or error, and the progress through the folder."""

    entries: list[Entry]
    problem: str = ""
    done: int = 0
    total: int = 0


def load_folder(folder: Path) -> Iterator[LoadedFile]:
    """Load each library file under `folder`. A file that cannot be read is reported, and the rest still load."""
    unlisted: list[OSError] = []
    paths = sorted(
        Path(parent, name)
        for parent, _, names in os.walk(folder, onerror=unlisted.append)
        for name in names
        if name.lower().endswith(LIBRARY_SUFFIXES) and not name.startswith(".")
    )
    for error in unlisted:
        yield LoadedFile([], f"{error.filename}: {error.strerror}.")
    if not paths and not unlisted:
        yield LoadedFile([], f"{folder} holds no GCS libraries or templates ({', '.join(LIBRARY_SUFFIXES)}).")
    for done, path in enumerate(paths, 1):
        try:
            library = read_library(path)
            entries = entries_of(library, name_from_path(path))
            problem = "\n".join(f"{path}: {line}" for line in damaged_rows(library))
        except DeskError as error:
            entries, problem = [], str(error)
        yield LoadedFile(entries, problem, done, len(paths))
