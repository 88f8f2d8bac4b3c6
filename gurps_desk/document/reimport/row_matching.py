"""Matching a file's rows, modifiers and weapons to those already in the campaign, so that they keep their ids."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

from gurps_desk.core.text import normalize
from gurps_desk.document.players.sheet_parts import SECTIONS
from gurps_desk.model.build import Build
from gurps_desk.model.rows import Row
from gurps_desk.model.tree import mapped, walk
from gurps_desk.model.weapon import Weapon

Thing = Row | Weapon


def with_known_ids(file: Build, known: Sequence[Build]) -> Build:
    """The file's build with the ids of matching rows. Earlier builds in `known` take priority."""
    versions = _matched(list(file.all_rows()), (row for build in known for row in build.all_rows()))
    sections: dict[str, Any] = {section: _with_matched_ids(getattr(file, section), versions) for section in SECTIONS}
    return file.but(**sections)


def _with_matched_ids(rows: tuple[Row, ...], versions: dict[str, list[Any]]) -> tuple[Row, ...]:
    def renamed(row: Row) -> Row:
        if not (same := versions.get(row.id)):
            return row
        found = _matched(row.weapons, (weapon for each in same for weapon in each.weapons))
        weapons = tuple(each.but(id=found[each.id][0].id) if each.id in found else each for each in row.weapons)
        if modifiers := getattr(row, "modifiers", ()):
            found = _matched(list(walk(modifiers)), (modifier for each in same for modifier in walk(each.modifiers)))
            row = row.but(modifiers=_with_matched_ids(modifiers, found))
        return row.but(id=same[0].id, weapons=weapons)

    return mapped(rows, renamed)


def _matched(things: Sequence[Thing], known: Iterable[Thing]) -> dict[str, list[Any]]:
    """For each thing's id, every known version of it. Identical things are paired in order."""
    unclaimed: dict[str, list[Thing]] = defaultdict(list)
    for thing in known:
        unclaimed[thing.id].append(thing)
    found = {}
    ways: tuple[Callable[[Thing], Hashable], ...] = (lambda thing: thing.source_id, _name)
    for known_by in ways:
        alike: dict[Hashable, deque[str]] = defaultdict(deque)
        for known_id, (first, *_) in unclaimed.items():
            if mark := known_by(first):
                alike[type(first), mark].append(known_id)
        for thing in things:
            if thing.id not in found and (ids := alike[type(thing), known_by(thing)]):
                found[thing.id] = unclaimed.pop(ids.popleft())
    return found


def _name(thing: Thing) -> Hashable:
    """What to match by when source ids fail: a row entered in both programs, or a file with no ids."""
    if isinstance(thing, Weapon):
        return normalize(thing.usage), thing.ranged
    return normalize(thing.name or thing.notes), normalize(getattr(thing, "specialty", "")), thing.container
