"""Libraries as flat lists of titled entries."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from gurps_desk.core.text import normalize
from gurps_desk.model.library import Library
from gurps_desk.model.rows import Item, Row, Spell, Trait
from gurps_desk.model.tree import leaves
from gurps_desk.rules.row_titles import row_summary, row_title
from gurps_desk.rules.weapon_notation import leading_number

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


LIBRARY_FIELDS = tuple(kind for kind in KINDS if kind != "templates")
"""The kinds that are fields of a `Library`."""


class Entry(NamedTuple):
    kind: Kind
    title: str
    content: Row | Library
    """A row, or a whole library if the entry is a template."""
    source: str
    tags: tuple[str, ...]
    name_key: str
    tech_level: int
    """0 for anything but gear."""


def entries_of(library: Library, source: str) -> list[Entry]:
    if library.template:
        return [_entry("templates", library.name or source, library, source, ())]
    entries = [entry for template in library.templates for entry in entries_of(template, source)]
    for kind in LIBRARY_FIELDS:
        rows = getattr(library, kind)
        offered = list(leaves(rows) if kind.endswith("modifiers") else _offered(rows))
        for row, name in zip(offered, _distinct_titles(offered), strict=True):
            tags = (*row.tags, *(row.colleges if isinstance(row, Spell) else ()))
            entries.append(_entry(kind, name, row, source, tuple(dict.fromkeys(tags))))
    return entries


def _distinct_titles(rows: list[Row]) -> Iterator[str]:
    """The rows' titles. Rows that share a title get the start of their notes added."""
    titles = list(map(row_title, rows))
    uses = Counter(titles)
    for row, name in zip(rows, titles, strict=True):
        note = row_summary(row) if uses[name] > 1 and row.name else ""
        yield f"{name}: {note}" if note else name


def _offered(rows: Iterable[Row]) -> Iterator[Row]:
    """A container and each thing in it, except the parts of an ancestry or meta-trait, which go together."""
    for row in rows:
        yield row
        if not isinstance(row, Trait) or row.grouping == "group":
            yield from _offered(row.children)


def _entry(kind: Kind, name: str, content: Row | Library, source: str, tags: tuple[str, ...]) -> Entry:
    # `Shield (Shield)` is the plain kind, and so comes before `Shield (Buckler)`.
    plain, _, detail = normalize(name).partition(" (")
    name_key = (plain if detail == f"{plain})" else normalize(name)).lstrip("«")
    tech_level = leading_number(content.tech_level) if isinstance(content, Item) else 0
    return Entry(kind, name, content, source, tags, name_key, tech_level)
