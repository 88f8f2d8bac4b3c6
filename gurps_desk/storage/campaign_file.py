"""A campaign on disk: one indented UTF-8 JSON file, holding only what differs from the defaults."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from gurps_desk.core.errors import DeskError, plain_message
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.map_pictures import without_unused_pictures
from gurps_desk.model.snapshots import with_snapshots_filled, with_snapshots_trimmed
from gurps_desk.storage.atomic import write_atomically
from gurps_desk.storage.integrity import check_integrity
from gurps_desk.storage.json_text import check_depth, encoded_json, parse_json
from gurps_desk.storage.older_formats.migrations import FORMAT_VERSION, migrated
from gurps_desk.storage.size_limits import check_size, read_at_most

EXTENSION = ".gurps"
MAX_MEGABYTES = 200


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
        content = encoded_json({"format_version": FORMAT_VERSION} | data, indent=2)
        check_size(len(content), MAX_MEGABYTES, "A campaign")
    except ValueError as error:
        raise DeskError(f"{path} was not saved: {error}") from error
    return content


def as_saved(campaign: Campaign) -> Campaign:
    return without_unused_pictures(with_snapshots_trimmed(campaign))


def campaign_from_json(data: object) -> Campaign:
    if not isinstance(data, dict) or "format_version" not in data:
        raise DeskError("It is not a GURPS Desk campaign, as it has no format_version.")
    if data.get("kind") == "rule-pack":
        raise DeskError("It is a pack of house rules, not a campaign. Import it with Share on the Rules page.")
    # What could not be saved again is refused now, before any work is done on it.
    check_depth(data)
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
