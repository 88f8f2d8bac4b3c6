"""Telling kinds of file apart, so that none is replaced by a file of another kind."""

import codecs
import re
from pathlib import Path

from gurps_desk.core.errors import DeskError

PLAYERS_FILE = "a player's file"
VTT_SUFFIXES = (".dd2vtt", ".df2vtt", ".uvtt")
_HEAD_BYTES = 4096
_MOST_JSON_BYTES = 200 * 10**6
_TEXT_SUFFIXES = (".txt", ".log")
# Searching is much faster than parsing, and recognizes a damaged file too. The first match wins.
_JSON_KINDS = {
    "a recovery file": re.compile(rb'"recovery_of"\s*:'),
    "a rule pack": re.compile(rb'"kind"\s*:\s*"rule-pack"'),
    PLAYERS_FILE: re.compile(rb'"player_file"\s*:\s*\{'),
    "a campaign": re.compile(rb'"format_version"\s*:'),
}


def check_same_kind(path: Path, content: bytes) -> None:
    """Refuse if `path` holds anything but a file of the same kind as `content`."""
    if (held := kind_at(path)) is None:
        return
    if (new := _kind(content, path.suffix)) != held or not held:
        instead = f", not {new}" if held and new else ""
        raise DeskError(f"{path} was not replaced: It is {held or 'another kind of file'}{instead}. Use another name.")


def kind_at(path: Path) -> str | None:
    """The kind of the file at `path`. None if there is no file, or an empty one."""
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            content = file.read(_HEAD_BYTES)
            content += file.read(_MOST_JSON_BYTES) if _is_json(content) else b""
    except OSError as error:
        raise DeskError(f"{path} was not saved: {error.strerror}.") from error
    return _kind(content, path.suffix) if content else None


def _kind(content: bytes, suffix: str) -> str:
    """The kind as a phrase for messages, or empty if it is unknown."""
    if content.startswith(b"%PDF-"):
        return "a PDF"
    if _is_json(content):
        other = "a GCS sheet" if suffix.lower() == ".gcs" else ""
        return next((kind for kind, mark in _JSON_KINDS.items() if mark.search(content)), other)
    return "a text file" if suffix.lower() in _TEXT_SUFFIXES and b"\0" not in content[:_HEAD_BYTES] else ""


def _is_json(content: bytes) -> bool:
    return content[:_HEAD_BYTES].removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{")
