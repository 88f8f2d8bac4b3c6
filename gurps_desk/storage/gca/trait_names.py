"""Naming GCA's traits as the rules know them, with GCA's own name kept in each."""

import re
from functools import cache

from gurps_desk.core.numbers import Number
from gurps_desk.core.text import normalize
from gurps_desk.rules.packs import edition
from gurps_desk.storage.gca.xml_nodes import Node, comma_list, number_in
from gurps_desk.storage.libraries.starter import starter_libraries

_LISTS = {"languages": "Language", "cultures": "Cultural Familiarity"}


def level_name(row: Node, path: str = "calcs/levelnames") -> str:
    """The name of the row's current level. Empty if its levels are plain numbers."""
    name = _level_entry(row, path)
    return "" if re.fullmatch(r"[+-]?[\d./]+", name) else name


def levels_of(row: Node) -> Number | None:
    """The trait's level, or None if it has no levels or named ones. GCA's Enhanced Move 1 is half a level."""
    level, names = row.number("level"), row.text("calcs/levelnames")
    if step := re.search(r"#list\(.*step ([\d.]+)", names.lower()):
        return level * (number_in(step[1]) or 1)
    if level_name(row) or names.startswith(","):
        return None
    if entry := number_in(_level_entry(row, "calcs/levelnames").lstrip("+-")):
        return entry
    return level if level > 1 or "/" in row.text("calcs/cost") else None


def trait_name(row: Node, owner: str = "") -> str:
    """The name that our rules know the trait by. `owner` is the granting template, whose name may be a prefix."""
    name, level = row.name, level_name(row)
    if level and row.text("calcs/levelnames").startswith(","):
        name, level = level, ""
    details = [row.text("nameext"), "" if normalize(level) == normalize(name) else level]
    stem = _LISTS.get(row.element.get("type", "").lower(), "")
    if not stem and not _is_known(name):
        unprefixed = re.sub(rf"^(?:{re.escape(owner)}|racial) ", "", name, flags=re.IGNORECASE)
        stem = next(filter(_is_known, (row.text("ref/basedon").partition("(")[0].strip(), unprefixed)), "")
    if stem and normalize(stem) != normalize(name):
        name, details = stem, [name, *details]
    return with_details(name, *details)


def with_details(name: str, *details: str) -> str:
    return f"{name} ({'; '.join(filter(None, details))})" if any(details) else name


def _level_entry(row: Node, path: str) -> str:
    names = comma_list(row.text(path))
    names = names[1:] if names and names[0].startswith("[") else names
    level = row.whole("level")
    entry = names[level - 1].strip('"') if 0 < level <= len(names) else ""
    return "" if entry.startswith(("#", "%", "$")) else entry


def _is_known(name: str) -> bool:
    return normalize(name.partition("(")[0]) in _known_names()


@cache
def _known_names() -> frozenset[str]:
    audiences = (rule.audience for rule in edition("4e").rules if rule.audience.kind == "trait")
    names = [name for each in audiences for name in (each.name, *each.spellings)]
    names += (trait.name for library in starter_libraries("4e") for trait in library.traits)
    return frozenset(normalize(name.partition("(")[0].removesuffix("…")) for name in names)
