"""Exporting players' files without overwriting their work, and keeping a spare copy on the player's computer."""

import hashlib
from itertools import count
from pathlib import Path

from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import normalize
from gurps_desk.model.campaign import Campaign
from gurps_desk.storage.atomic import write_atomically
from gurps_desk.storage.campaign_file import EXTENSION, read_campaign, serialize_campaign, write_campaign
from gurps_desk.storage.data_folders import data_folder, make_folder
from gurps_desk.storage.file_kinds import PLAYERS_FILE, kind_at
from gurps_desk.storage.file_names import safe_file_stem


def export_player_file(file: Campaign, path: Path) -> None:
    """Write a player's file, but refuse to replace a file that may hold the only copy of a player's edits."""
    if kind_at(path) == PLAYERS_FILE and not _is_replaceable(there := _campaign_at(path), file):
        if there is None:
            reason = "It is a player's file that cannot be read. Use another name."
        elif _same_character(there, file):
            reason = "It holds changes by the player that you have not imported. Import it first, or use another name."
        else:
            reason = "It is the file of another character. Use another name."
        raise DeskError(f"{path} was not replaced: {reason}")
    write_campaign(file, path)


def export_player_file_to_folder(file: Campaign, folder: Path) -> Path:
    export_player_file(file, path := export_path(file, folder))
    return path


def export_path(file: Campaign, folder: Path) -> Path:
    """A path in `folder` named after the file, numbered if the plain name would overwrite something of value."""
    try:
        # Some systems and sync services treat names that differ only in case or accents as the same.
        present = {normalize(path.name): path for path in folder.iterdir()}
    except OSError as error:
        raise DeskError(f"{folder} cannot be used: {error.strerror}.") from error
    stem = safe_file_stem(file.name)
    for number in count(1):
        name = f"{stem}{EXTENSION}" if number == 1 else f"{stem} ({number}){EXTENSION}"
        path = present.get(normalize(name))
        if path is None or _is_replaceable(_campaign_at(path), file):
            break
    return path or folder / name


def save_spare_copy(file: Campaign) -> None:
    """Keep a copy of a player's latest work, which a download could overwrite, unless a newer export is kept."""
    if (spare := read_spare_copy(file)) and is_newer_export(spare, file):
        return
    make_folder((path := _spare_path(file)).parent)
    # The name is ours alone, so whatever is there is an earlier spare, even if damaged.
    write_atomically(path, serialize_campaign(file, path), any_kind=True)


def read_spare_copy(file: Campaign) -> Campaign | None:
    spare = _campaign_at(_spare_path(file))
    return spare if spare and _same_character(spare, file) else None


def is_newer_export(file: Campaign, other: Campaign) -> bool:
    """Whether the GM exported `file` later than `other`."""
    this, that = (each.player_file and each.player_file.exported for each in (file, other))
    return bool(this and (not that or this > that))


def _spare_path(file: Campaign) -> Path:
    # The id comes from the file and could be anything, so it is hashed.
    return data_folder() / "players" / f"{hashlib.sha256(file.characters[0].id.encode()).hexdigest()[:16]}{EXTENSION}"


def _is_replaceable(old: Campaign | None, new: Campaign) -> bool:
    """Whether `old` is an earlier file of the same character, with nothing that the GM has yet to import."""
    if not (old and old.player_file and _same_character(old, new)):
        return False
    who, played = new.characters[0].id, old.player_file.played
    if played and not (who in new.play_received and played <= new.play_received[who].played):
        return False
    return {edit.id for edit in old.player_file.edits} <= set(new.received.get(who, ()))


def _same_character(one: Campaign, other: Campaign) -> bool:
    return one.player_file is not None and one.characters[0].id == other.characters[0].id


def _campaign_at(path: Path) -> Campaign | None:
    try:
        return read_campaign(path)
    except DeskError:
        return None
