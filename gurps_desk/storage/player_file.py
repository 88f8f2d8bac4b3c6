"""Where players' files go. They are read and written as any campaign is."""

import hashlib
from itertools import count
from pathlib import Path

from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import folded
from gurps_desk.model.campaign import Campaign
from gurps_desk.storage.campaign_file import EXTENSION, read_campaign, write_campaign
from gurps_desk.storage.file_names import file_stem
from gurps_desk.storage.folders import data_folder, make_folder


def export_to(file: Campaign, path: Path) -> None:
    """A slip in the file dialog must not cost the GM a campaign."""
    there = _campaign_at(path)
    if there is None and path.is_file() and path.stat().st_size:
        raise DeskError(f"{path} cannot be read and may be a campaign, so it was not replaced. Choose another name.")
    if there and there.player_file is None:
        raise DeskError(f"{path} is a whole campaign, so it was not replaced by a player's file.")
    write_campaign(file, path)


def export_into(file: Campaign, folder: Path) -> Path:
    """Write under the file's own name, or a numbered one where that would replace something of value."""
    try:
        # Some systems and sync services take names that differ in case or accents for one.
        present = {folded(path.name): path for path in folder.iterdir()}
    except OSError as error:
        raise DeskError(f"{folder} cannot be used: {error.strerror}.") from error
    stem = file_stem(file.name)
    for number in count(1):
        name = f"{stem}{EXTENSION}" if number == 1 else f"{stem} ({number}){EXTENSION}"
        path = present.get(folded(name))
        if path is None or _is_spent(_campaign_at(path), file):
            break
    write_campaign(file, path := path or folder / name)
    return path


def keep_spare(file: Campaign) -> None:
    """Keep a copy of a player's latest work, which a download of the same name would otherwise wipe out."""
    make_folder(_spare_path(file).parent)
    write_campaign(file, _spare_path(file))


def spare_of(file: Campaign) -> Campaign | None:
    spare = _campaign_at(_spare_path(file))
    return spare if spare and _same_character(spare, file) else None


def _spare_path(file: Campaign) -> Path:
    # An id is whatever a file says it is, so it is no name for a file.
    return data_folder() / "players" / f"{hashlib.sha256(file.characters[0].id.encode()).hexdigest()[:16]}{EXTENSION}"


def _is_spent(old: Campaign | None, new: Campaign) -> bool:
    """Whether `old` is an earlier file of the same character, with no edit that the GM has yet to import."""
    if not (old and old.player_file and _same_character(old, new)):
        return False
    return {edit.id for edit in old.player_file.edits} <= set(new.received.get(new.characters[0].id, ()))


def _same_character(one: Campaign, other: Campaign) -> bool:
    return one.player_file is not None and one.characters[0].id == other.characters[0].id


def _campaign_at(path: Path) -> Campaign | None:
    try:
        return read_campaign(path)
    except DeskError:
        return None
