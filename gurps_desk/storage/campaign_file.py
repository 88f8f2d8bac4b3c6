"""A campaign on disk: one indented UTF-8 JSON file, holding only what differs from the defaults."""

import gc
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import PydanticSerializationError, from_json, to_json

from gurps_desk.core.errors import DeskError, plain_message
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.map_pictures import without_unused_pictures
from gurps_desk.model.snapshots import with_snapshots_filled, with_snapshots_trimmed
from gurps_desk.storage.atomic import write_atomically
from gurps_desk.storage.integrity import check_integrity
from gurps_desk.storage.older_formats.migrations import FORMAT_VERSION, migrated
from gurps_desk.storage.size_limits import check_size, read_at_most

EXTENSION = ".gurps"
MAX_MEGABYTES = 200
MAX_DEPTH = 150


def read_campaign(path: Path) -> Campaign:
    with naming_file_in_errors(path):
        return campaign_from_json(parse_json(read_content(path)))


def write_campaign(campaign: Campaign, path: Path) -> None:
    write_atomically(path, serialize_campaign(campaign, path))


@contextmanager
def naming_file_in_errors(path: Path) -> Iterator[None]:
    """Raise any error inside as a `DeskError` that starts with the file's name."""
    try:
        yield
    except OSError as error:
        raise DeskError(f"{path} cannot be opened: {error.strerror}.") from error
    except DeskError as error:
        raise type(error)(f"{path} cannot be opened: {error}") from error


def read_content(path: Path) -> bytes:
    return read_at_most(path, MAX_MEGABYTES, "A campaign")


def serialize_campaign(campaign: Campaign, path: Path) -> bytes:
    """The bytes to save. Raises if they could not be opened again, so that the last good save stays."""
    try:
        check_integrity(campaign)
        data = as_saved(campaign).model_dump(mode="json", exclude_defaults=True)
        content = _encoded({"format_version": FORMAT_VERSION} | data, indent=2)
        check_size(len(content), MAX_MEGABYTES, "A campaign")
    except ValueError as error:
        raise DeskError(f"{path} was not saved: {error}") from error
    return content


def as_saved(campaign: Campaign) -> Campaign:
    return without_unused_pictures(with_snapshots_trimmed(campaign))


def parse_json(content: bytes, kind: str = "a GURPS Desk file") -> Any:
    # The quick parser first. Python's own reads more encodings, and says better what is wrong.
    with suppress(ValueError):
        return from_json(content, cache_strings="keys")
    try:
        data = json.loads(content)
    except json.JSONDecodeError as error:
        raise DeskError(_syntax_error_text(error, kind)) from error
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise DeskError(f"It is damaged or another program's file: it is not UTF-8 text, at line {line}.") from error
    except RecursionError as error:
        raise _too_deep() from error
    except ValueError as error:
        raise DeskError("It holds a number that is too long.") from error
    # Unlike the quick parser, `json.loads` accepts text that could not be saved again, so check for that.
    _encoded(data)
    return data


def campaign_from_json(data: object) -> Campaign:
    if not isinstance(data, dict) or "format_version" not in data:
        raise DeskError("It is not a GURPS Desk campaign, as it has no format_version.")
    if data.get("kind") == "rule-pack":
        raise DeskError("It is a pack of house rules, not a campaign. Import it with Share on the Rules page.")
    # What could not be saved again is refused now, before any work is done on it.
    _check_depth(data)
    data = migrated(data, data.pop("format_version"))
    try:
        campaign = Campaign.model_validate(data)
        check_integrity(campaign)
    except ValidationError as error:
        raise DeskError(
            f"It is damaged at {_error_location(data, error.errors()[0]['loc'])}. {plain_message(error)}"
        ) from error
    except DeskError as error:
        raise DeskError(f"It is damaged. {error}") from error
    return with_snapshots_filled(campaign)


def _syntax_error_text(error: json.JSONDecodeError, kind: str) -> str:
    text = error.doc.strip()
    if not text:
        return "It is empty."
    if not text.startswith("{"):
        return f"It is not {kind}, or its beginning is damaged."
    # The fault is in the last word, or in a quotation that runs to the end.
    if not re.search(r"[\n}]", error.doc[error.pos :].rstrip()) and error.msg != "Extra data":
        return f"It breaks off at line {error.lineno}, as if it had not been fully saved or downloaded."
    return f"It is damaged at line {error.lineno}, column {error.colno}, where something is missing or out of place."


def _check_depth(data: object) -> None:
    level: list[Any] = [data]
    for _ in range(MAX_DEPTH):
        # The contents of every list and object on this level, many times faster than by a loop of our own.
        level = gc.get_referents(*level)
    if any(isinstance(part, dict | list) for part in level):
        raise _too_deep()


def _encoded(data: object, indent: int | None = None) -> bytes:
    _check_depth(data)
    try:
        return to_json(data, indent=indent) + b"\n"
    except PydanticSerializationError as error:
        raise DeskError("It holds text that is not valid Unicode.") from error


def _error_location(data: Any, path: tuple[int | str, ...]) -> str:
    """A path such as `characters › Marcus › build › cash`. List entries are shown by name, or else by position."""
    steps = []
    for key in path:
        if isinstance(key, int) and isinstance(data, list):
            data = data[key] if key < len(data) else None
            steps.append(str((isinstance(data, dict) and data.get("name")) or f"entry {key + 1}")[:40])
        else:
            data = data.get(key, data) if isinstance(data, dict) else data
            steps.append(str(key)[:40])
    return " › ".join(steps)


def _too_deep() -> DeskError:
    return DeskError(f"A campaign may nest at most {MAX_DEPTH} levels deep.")
