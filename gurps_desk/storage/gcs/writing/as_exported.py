"""The copy of itself that an export carries, so that edits made in GCS can be told from those made here since.

It is under `third_party`, which GCS keeps for other programs. It holds nothing that the file does not show.
"""

import json
import zlib
from collections.abc import Mapping
from typing import Any

from gurps_desk.storage.gcs.writing.values import Json
from gurps_desk.storage.importing.compressed_text import compress_text, decompress_text

_KEY = "gurps_desk_as_exported"
_MOST_BYTES = 20 * 10**6


def set_embedded_copy(written: Json, *, wanted: bool) -> None:
    """Embed a copy of `written` if `wanted`. Any earlier copy is removed, as it may have rows that are now GM-only."""
    found = written.pop("third_party", None)
    others = {key: value for key, value in found.items() if key != _KEY} if isinstance(found, dict) else {}
    if wanted:
        profile = {key: value for key, value in written["profile"].items() if key != "portrait"}
        copy = {key: value for key, value in written.items() if not key.endswith("_date")}
        text = json.dumps(copy | {"profile": profile, "points_record": []}, separators=(",", ":"))
        others[_KEY] = compress_text(text)
    if others:
        written["third_party"] = others


def embedded_copy(file: Mapping[str, Any]) -> Json | None:
    """The copy embedded in an exported file. None if it is missing or unreadable."""
    try:
        copy = json.loads(decompress_text(file["third_party"][_KEY], _MOST_BYTES))
    except (KeyError, TypeError, ValueError, RecursionError, zlib.error):
        return None
    return copy if isinstance(copy, dict) else None
