"""Storing each edit as a difference from the sheet after it, which keeps a player's file small."""

import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from itertools import accumulate

from pydantic import JsonValue

from gurps_desk.document.players.sheet_parts import Parts, damaged_history_error
from gurps_desk.model.player_file import Edit, Part, Patch, Splice

UNCHANGED = Patch()
_MOST_WORDS_COMPARED = 2000


def packed(edit: Edit, after: Mapping[str, Part | None], earlier: Sequence[Edit]) -> Edit:
    """Compress an edit for saving, given the parts that it led to and the packed edits before it."""
    whole: dict[str, Part | None] = {}
    patches: dict[str, Patch] = {}
    for key, was in edit.was.items():
        now = after.get(key)
        if was == now:
            patches[key] = UNCHANGED
        elif was and now and (patch := _patch(was, now)):
            patches[key] = patch
        elif was and (holder := next((each for each in earlier if each.was.get(key) == was), None)):
            patches[key] = Patch(same_as=holder.id)
        else:
            whole[key] = was
    return edit.but(was=whole, patches=patches)


def all_packed(edits: Sequence[Edit], parts: Parts) -> tuple[Edit, ...]:
    """Compress for saving the unpacked `edits` that led to `parts`."""
    current: dict[str, Part | None] = dict(parts)
    outcomes = []
    for edit in reversed(edits):
        outcomes.append({key: current.get(key) for key in edit.was})
        current |= edit.was
    found: list[Edit] = []
    for edit, after in zip(edits, reversed(outcomes), strict=True):
        found.append(packed(edit, after, found))
    return tuple(found)


def unpacked(edit: Edit, after: Mapping[str, Part | None], edits: Mapping[str, Edit]) -> Edit:
    """The edit with its patches expanded into whole parts in `was`. `edits` are the file's, by id."""
    if not edit.patches:
        return edit
    was = dict(edit.was)
    for key, patch in edit.patches.items():
        if patch.same_as:
            if patch.same_as not in edits or key not in edits[patch.same_as].was:
                raise damaged_history_error()
            was[key] = edits[patch.same_as].was[key]
        elif patch != UNCHANGED and (now := after.get(key)):
            texts = {name: _spliced(now.fields.get(name), splices) for name, splices in patch.splices.items()}
            was[key] = now.but(fields=now.fields | patch.fields | texts)
    return edit.but(was=was, patches={})


def all_unpacked(edits: Sequence[Edit], parts: Parts) -> list[Edit]:
    """Unpack the `edits` that led to `parts`, oldest first."""
    current: dict[str, Part | None] = dict(parts)
    by_id, found = {edit.id: edit for edit in edits}, []
    for edit in reversed(edits):
        found.append(unpacked(edit, current, by_id))
        current |= found[-1].was
    return found[::-1]


def _patch(was: Part, now: Part) -> Patch | None:
    """The patch that turns `now` into `was`. None if it saves little, since later edits can refer to a whole part."""
    if was.but(fields=now.fields) != now or was.fields.keys() != now.fields.keys():
        return None
    changed = {name: value for name, value in was.fields.items() if value != now.fields[name]}
    splices = {name: found for name, value in changed.items() if (found := _splices(value, now.fields[name]))}
    patch = Patch(fields={name: value for name, value in changed.items() if name not in splices}, splices=splices)
    return patch if 2 * len(patch.model_dump_json()) < len(was.model_dump_json()) else None


def _splices(was: JsonValue, now: JsonValue) -> tuple[Splice, ...]:
    """The splices that turn a text or a list of keys from `now` into `was`. Empty for any other value."""
    if was and isinstance(was, str) and isinstance(now, str):
        start = _shared_start(was, now)
        tail = _shared_start(was[start:][::-1], now[start:][::-1])
        old, new = (re.findall(r"\S+\s*|\s+", text[start : len(text) - tail]) for text in (was, now))
        places = list(accumulate(map(len, new), initial=start))
        return tuple((places[begin], places[end], "".join(words)) for begin, end, words in _replacements(old, new))
    if was and isinstance(was, list) and isinstance(now, list) and all(isinstance(key, str) for key in (*was, *now)):
        return tuple(_replacements(list(map(str, was)), list(map(str, now))))
    return ()


def _shared_start(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((place for place, (this, that) in pairs if this != that), min(len(one), len(other)))


def _replacements(old: list[str], new: list[str]) -> list[tuple[int, int, list[str]]]:
    # Comparing takes quadratic time at worst, and is done at each keystroke.
    if min(len(old), len(new)) > _MOST_WORDS_COMPARED:
        return [(0, len(new), old)]
    steps = SequenceMatcher(None, new, old).get_opcodes()
    return [(begin, end, old[first:last]) for verb, begin, end, first, last in steps if verb != "equal"]


def _spliced(value: JsonValue, splices: Sequence[Splice]) -> JsonValue:
    for start, end, piece in reversed(splices):
        if isinstance(value, str) and isinstance(piece, str):
            value = value[:start] + piece + value[end:]
        elif isinstance(value, list) and isinstance(piece, list):
            value = [*value[:start], *piece, *value[end:]]
        else:
            raise damaged_history_error()
    return value
