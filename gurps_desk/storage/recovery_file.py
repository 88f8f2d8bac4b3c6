"""Recovery files: unsaved work, as a campaign file with a note of the file that it belongs to."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote_to_bytes

from pydantic_core import to_json

from gurps_desk.core.base import Frozen
from gurps_desk.core.memo import cache_by_identity
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.picture import Picture
from gurps_desk.storage.atomic import write_atomically
from gurps_desk.storage.campaign_file import as_saved, campaign_from_json, naming_file_in_errors, read_content
from gurps_desk.storage.data_folders import make_folder
from gurps_desk.storage.integrity import check_integrity
from gurps_desk.storage.json_text import parse_json
from gurps_desk.storage.older_formats.migrations import FORMAT_VERSION
from gurps_desk.storage.tracked_file import TrackedFile

_SOURCE_KEY = "recovery_of"


class Recovered(NamedTuple):
    campaign: Campaign
    file: TrackedFile | None
    """None if the campaign was never saved."""
    written: datetime


def recovery_chunks(campaign: Campaign, file: TrackedFile | None) -> Iterator[bytes]:
    """The file's content, in chunks that each take less time to make than a keystroke."""
    # Quoted, since a path need not be valid Unicode.
    note = {"path": quote(os.fsencode(file.path)), "seen": file.seen} if file else None
    return _json_chunks(as_saved(campaign), {"format_version": FORMAT_VERSION, _SOURCE_KEY: note})


def write_recovery(path: Path, campaign: Campaign, chunks: Iterable[bytes]) -> None:
    """Checks the campaign first, so that a broken one does not replace a good recovery file."""
    check_integrity(campaign)
    make_folder(path.parent)
    write_atomically(path, chunks)


def read_recovery(path: Path) -> Recovered:
    with naming_file_in_errors(path):
        data, file = parse_json(read_content(path)), None
        match data.pop(_SOURCE_KEY, None) if isinstance(data, dict) else None:
            case {"path": str(quoted), "seen": str(seen)}:
                file = TrackedFile(Path(os.fsdecode(unquote_to_bytes(quoted))), seen)
        return Recovered(campaign_from_json(data), file, datetime.fromtimestamp(path.stat().st_mtime, UTC))


def discard_recovery(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _json_chunks(model: Frozen, additions: dict[str, object]) -> Iterator[bytes]:
    """The model and its library as JSON, one list entry per chunk. `additions` come last, and must not be empty."""
    lists = {name: value for name, value in model if isinstance(value, tuple) and value}
    library = model.library if isinstance(model, Campaign) else None
    rest = model.model_dump(mode="json", exclude_defaults=True, exclude={*lists, *(["library"] if library else [])})
    yield b"{"
    for name, entries in lists.items():
        yield to_json(name) + b":["
        for place, entry in enumerate(entries):
            if place:
                yield b","
            yield _picture_json(entry) if isinstance(entry, Picture) else _entry_json(entry)
        yield b"],"
    if library:
        yield b'"library":'
        yield from _json_chunks(library, {"name": library.name})
        yield b","
    yield to_json(rest | additions)[1:]


def _entry_json(entry: object) -> bytes:
    return entry.model_dump_json(exclude_defaults=True).encode() if isinstance(entry, Frozen) else to_json(entry)


_picture_json = cache_by_identity(32)(_entry_json)
"""Cached, because a picture is megabytes long and never changes."""
