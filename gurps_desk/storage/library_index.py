"""Libraries as one flat list that can be searched at every keystroke."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from gurps_desk.core.text import folded
from gurps_desk.model.library import Library
from gurps_desk.model.rows import Learned, Note, Row, Spell, Trait
from gurps_desk.model.tree import leaves
from gurps_desk.rules.skills import title

Kind = Literal["traits", "skills", "spells", "items", "notes", "trait_modifiers", "item_modifiers", "templates"]

KINDS: dict[Kind, str] = {
    "traits": "Traits",
    "skills": "Skills",
    "spells": "Spells",
    "items": "Gear",
    "templates": "Templates",
    "trait_modifiers": "Trait modifiers",
    "item_modifiers": "Gear modifiers",
    "notes": "Notes",
}


SHELVES = tuple(kind for kind in KINDS if kind != "templates")
"""The kinds that are fields of a `Library`."""


class Entry(NamedTuple):
    kind: Kind
    title: str
    content: Row | Library
    """A library only for a template."""
    source: str
    tags: tuple[str, ...]
    name_key: str
    search_key: str


PLACEHOLDER = re.compile(r"@([^@\n]{1,200})@")
_LONGEST_HINT = 80


def row_title(row: Row) -> str:
    return _with_blanks(_title(row))


def _with_blanks(text: str) -> str:
    """A placeholder shows as a blank to fill in: `Survival («Terrain»)`."""
    return PLACEHOLDER.sub(r"«\1»", text)


def _title(row: Row) -> str:
    if isinstance(row, Learned):
        return title(row).strip() or "Unnamed"
    return row.name or (row.notes.strip().partition("\n")[0][:80] if isinstance(row, Note) else "") or "Unnamed"


def entries_of(library: Library, source: str) -> list[Entry]:
    if library.template:
        return [_entry("templates", library.name or source, library, source, ())]
    entries = []
    for kind in SHELVES:
        rows = getattr(library, kind)
        offered = list(leaves(rows) if kind.endswith("modifiers") else _offered(rows))
        for row, name in zip(offered, _told_apart(offered), strict=True):
            tags = (*row.tags, *(row.colleges if isinstance(row, Spell) else ()))
            entries.append(_entry(kind, name, row, source, tuple(dict.fromkeys(tags))))
    return entries


def in_order(entries: Iterable[Entry]) -> list[Entry]:
    """By name, with modifiers last, since they cannot stand on a sheet alone."""
    return sorted(entries, key=lambda entry: (entry.kind.endswith("modifiers"), entry.name_key, entry.kind))


def search(entries: list[Entry], text: str, kind: str = "", tag: str = "") -> list[Entry]:
    """Entries with every word in their name or tags. Names that are, start with or hold the text come first."""
    found = [entry for entry in entries if (not kind or entry.kind == kind) and (not tag or tag in entry.tags)]
    phrase = folded(text)
    for word in set(phrase.split()):
        found = [entry for entry in found if word in entry.search_key]
    if phrase:
        found.sort(key=lambda entry: (not entry.name_key.startswith(phrase), phrase not in entry.name_key))
    return found


def tags_of(entries: Iterable[Entry], kind: str = "") -> list[str]:
    return sorted({tag for entry in entries if not kind or entry.kind == kind for tag in entry.tags}, key=folded)


def _told_apart(rows: list[Row]) -> Iterator[str]:
    """Titles, with the start of its notes for a row that shares one."""
    titles = list(map(row_title, rows))
    uses = Counter(titles)
    for row, name in zip(rows, titles, strict=True):
        note = row.notes.strip().partition("\n")[0][:_LONGEST_HINT] if uses[name] > 1 and row.name else ""
        yield f"{name}: {_with_blanks(note)}" if note else name


def _offered(rows: Iterable[Row]) -> Iterator[Row]:
    """A container and each thing in it, except the parts of an ancestry or meta-trait, which go together."""
    for row in rows:
        yield row
        if not isinstance(row, Trait) or row.grouping == "group":
            yield from _offered(row.children)


def _entry(kind: Kind, name: str, content: Row | Library, source: str, tags: tuple[str, ...]) -> Entry:
    # `Shield (Shield)` is the plain kind, and so comes before `Shield (Buckler)`.
    plain, _, detail = folded(name).partition(" (")
    name_key = (plain if detail == f"{plain})" else folded(name)).lstrip("«")
    return Entry(kind, name, content, source, tags, name_key, " ".join(map(folded, (name, *tags))))
