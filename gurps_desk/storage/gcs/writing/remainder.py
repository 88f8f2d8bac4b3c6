"""What a GCS file has that we would not write back: page settings, library sources, scripts, placeholders.

It is found at import, by writing the character and comparing. Each value is kept with a checksum of what we wrote in
its place, and is given back only while we would still write that. So an edit here always wins. Values are looked up by
the rows being written, so a row that is left out leaves nothing behind.
"""

import json
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from gurps_desk.storage.gcs.writing.values import Json
from gurps_desk.storage.importing.compressed_text import compress_text, decompress_text

SECTIONS = ("traits", "skills", "spells", "equipment", "other_equipment", "notes")

_NESTED_LISTS = ("children", "modifiers", "weapons")
_NEVER_KEPT = frozenset({*_NESTED_LISTS, *SECTIONS, "id", "version", "defaulted_from", "modified_date", "portrait"})
_OLD_KEYS = frozenset({"type", "text", "value", "categories", "advantages", "hit_locations", "open"})
"""Keys of earlier GCS releases. Restoring one could bring back a value that the current key no longer has."""
_GOES_WITH = {
    "userdesc": "local_notes",
    "vtt_notes": "local_notes",
    "reference_highlight": "name",
    "source": "name",
    "switched_on": "features",
}
"""Values that repeat or qualify another, and are dropped when that one changes."""
_MOST_BYTES = 100 * 10**6


def remainder_of(file: Mapping[str, Any], written: Json) -> str:
    """The values of `file` that are missing or different in `written`, compressed.

    Empty for the formats before 5, whose keys mean other things.
    """
    if file.get("version") != written["version"]:
        return ""
    theirs = list(_objects(file))
    uses, ours = Counter(key for key, _ in theirs), dict(_objects(written))
    kept = {
        key: values
        for key, original in theirs
        if uses[key] == 1 and key in ours and (values := dict(_differences(key, original, ours[key])))
    }
    return compress_text(json.dumps(kept, separators=(",", ":")))


def restore_remainder(written: Json, remainder: str) -> None:
    try:
        kept = json.loads(decompress_text(remainder, _MOST_BYTES))
        objects = list(_objects(written))
        restored = [
            {name: value for name, (value, checksum) in kept.get(key, {}).items() if checksum == _checksum(ours, name)}
            for key, ours in objects
        ]
    except (ValueError, TypeError, AttributeError, RecursionError, zlib.error):
        return
    for (_, ours), values in zip(objects, restored, strict=True):
        ours.update(values)
    for _, ours in objects:
        _drop_unused_replacements(ours)


def _objects(sheet: Any) -> Iterator[tuple[str, Json]]:
    """The sheet, its profile and settings, and each row, modifier and weapon, by a name or its id."""

    def below(holder: Json, lists: tuple[str, ...]) -> Iterator[tuple[str, Json]]:
        for row in (row for name in lists if isinstance(holder.get(name), list) for row in holder[name]):
            if isinstance(row, dict):
                yield str(row.get("id")), row
                yield from below(row, _NESTED_LISTS)

    yield "sheet", sheet
    yield from ((name, sheet[name]) for name in ("profile", "settings") if isinstance(sheet.get(name), dict))
    yield from below(sheet, SECTIONS)


def _differences(key: str, original: Json, ours: Json) -> Iterator[tuple[str, tuple[Any, int]]]:
    left_out = {*_NEVER_KEPT, *_OLD_KEYS}
    if key == "sheet":
        left_out |= {"profile", "settings", "attributes"}
    elif key == "profile":
        left_out |= {"height", "weight"} - ours.keys()
    elif key == "settings" and not (original.get("body_type") or {}).get("locations"):
        left_out |= {"body_type"}
    elif key[0] in "eE":
        left_out |= {"weight"}
    elif key[0] in "mM":
        left_out |= {"cost", "cost_type"}
    elif key[0] in "wW" and "sv" not in original:
        left_out |= {"damage"}
    for name, value in original.items():
        if value and name not in left_out and value != ours.get(name):
            yield name, (value, _checksum(ours, name))
    if "userdesc" in original and "local_notes" not in original:
        yield "local_notes", (original.get("notes", ""), _checksum(ours, "local_notes"))


def _checksum(ours: Json, name: str) -> int:
    """A checksum of what we write for `name`, or for the value that it goes with. 0 if we write nothing."""
    value = ours.get(_GOES_WITH.get(name, name), ours.get("description") if _GOES_WITH.get(name) == "name" else None)
    return 0 if value is None else zlib.crc32(json.dumps(value, sort_keys=True).encode()) + 1


def _drop_unused_replacements(row: Json) -> None:
    """Remove placeholder values that nothing uses, since they may name what the GM has removed or hidden."""
    if isinstance(replacements := row.pop("replacements", None), dict):
        text = json.dumps({name: value for name, value in row.items() if name != "children"}, ensure_ascii=False)
        used = {name: value for name, value in replacements.items() if f"@{name}@" in text}
        row.update({"replacements": used} if used else {})
