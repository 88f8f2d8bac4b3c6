"""Searching tens of thousands of entries at every keystroke."""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property

from gurps_desk.core.text import normalize
from gurps_desk.model.rows import Item, ItemModifier, Learned, Note, Skill, Trait, TraitModifier
from gurps_desk.storage.libraries.entry import Entry

_BLANK = re.compile(r" \(«[^»]*»\)|«[^»]*»")
_UNPRICED = object()


class LibraryIndex:
    """Entries by name, with modifiers last, since they cannot stand on a sheet alone."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = sorted(entries, key=lambda entry: (entry.kind.endswith("modifiers"), entry.name_key, entry.kind))

    def search(self, text: str, kind: str = "", tag: str = "", tech_level: int | None = None) -> list[Entry]:
        """Entries with every word in their name or tags.

        Names that start with the text come first, then those that hold it. Gear above `tech_level` comes last.
        A skill with a blank for its specialty fits whatever follows its name.
        """
        entries, (names, words, levels), phrase = self.entries, self._columns, normalize(text)
        found: Sequence[int] = range(len(entries))
        for word in set(phrase.split()):
            # `shells` finds Shell, where nothing has the plural.
            found = [n for n in found if word in words[n]] or [n for n in found if word.removesuffix("s") in words[n]]
        if not phrase.rpartition(" ")[2].isdecimal():
            found = [
                *found,
                *(n for n, start in self._skills_with_blank_specialty if phrase.startswith(start) and n not in found),
            ]
        if kind or tag:
            found = [n for n in found if kind in ("", entries[n].kind) and (not tag or tag in entries[n].tags)]
        if phrase:
            starting, holding, tagged = list[int](), list[int](), list[int]()
            for n in found:
                place = names[n].find(phrase)
                (starting if not place else holding if place > 0 else tagged).append(n)
            # So that `wealthy` finds `Wealth (Wealthy)` before `Wealth (Very Wealthy)`.
            holding.sort(key=lambda n: (names[n].partition(" (")[0], f"({phrase}" not in names[n]))
            found = starting + holding + tagged
        if tech_level is not None and (advanced := [n for n in found if levels[n] > tech_level]):
            found = [n for n in found if levels[n] <= tech_level] + advanced
        return [entries[n] for n in found]

    def tags(self, kind: str = "") -> list[str]:
        return sorted({tag for entry in self.entries if kind in ("", entry.kind) for tag in entry.tags}, key=normalize)

    @cached_property
    def _skills_with_blank_specialty(self) -> list[tuple[int, str]]:
        """The index of each skill whose specialty is a placeholder, and the prefix of a search that finds it."""
        rows = enumerate(entry.content for entry in self.entries)
        return [(n, f"{normalize(row.name)} ") for n, row in rows if isinstance(row, Skill) and "@" in row.specialty]

    @cached_property
    def _columns(self) -> tuple[list[str], list[str], list[int]]:
        """Names, words and tech levels as parallel lists.

        Built at once, they are contiguous in memory, and so scan several times faster than the entries.
        """
        return (
            [f"{entry.name_key}\n" for entry in self.entries],
            [_words(entry) for entry in self.entries],
            [entry.tech_level for entry in self.entries],
        )


def distinct_entries(entries: Iterable[Entry]) -> list[Entry]:
    """Drop all but the first of entries with the same name and price.

    Libraries disagree on an item's tech level, so that tells rows apart only within one of them. A trait that leaves
    its price to its modifiers is the same as any that an earlier library has of its name.
    """
    first: dict[Hashable, Entry] = {}
    sources: dict[Hashable, str] = {}
    for entry in entries:
        name, price = (entry.kind, _BLANK.sub("", entry.name_key).replace(" & ", " and ")), _price(entry)
        named_in = sources.setdefault(name, entry.source)
        if entry.source == (named_in if price is _UNPRICED else sources.setdefault((name, price), entry.source)):
            first.setdefault((name, price, entry.tech_level), entry)
    return list(first.values())


def _words(entry: Entry) -> str:
    """An entry's searchable text: its name, its tags, and its name run together, so `shortbow` finds Short Bow."""
    name = normalize(entry.title)
    return " ".join((name, name.replace(" ", "").replace("-", ""), *map(normalize, entry.tags)))


def _price(entry: Entry) -> Hashable:
    match row := entry.content:
        case Trait() if not row.container:
            return row.points + row.points_per_level or _UNPRICED
        case Learned() if not row.container:
            return row.stat, row.difficulty
        case Item():
            return row.value
        case TraitModifier():
            return row.kind, row.amount
        case ItemModifier():
            return row.value, row.weight
        case Note():
            return row.notes
    # Templates and containers of one name may hold quite different things.
    return id(row)
