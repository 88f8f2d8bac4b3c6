"""Splitting a sheet into parts with stable keys, for merging, and building a sheet from its parts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, get_args

from gurps_desk.core.errors import DeskError
from gurps_desk.core.memo import cache_by_identity
from gurps_desk.model.build import Build, Section
from gurps_desk.model.character import Character
from gurps_desk.model.player_file import Part
from gurps_desk.model.rows import Item, Row, Trait
from gurps_desk.model.weapon import Weapon

Parts = Mapping[str, Part]
ListKey = tuple[str, str]
"""Names a list: the key of the row that holds it (empty at the top level), and the field that it is in."""

VALUE, ORDER = "value", "order"
ATTACHMENTS = ("Weapon", "TraitModifier", "ItemModifier")
"""The kinds of part that are added and removed with their row."""
SECTIONS: tuple[Section, ...] = get_args(Section)


class LocatedRow(NamedTuple):
    holder: str
    shelf: str
    thing: Row | Weapon


@cache_by_identity(16)
def rows_by_key(build: Build) -> dict[str, LocatedRow]:
    """Every row, modifier and weapon by its key, holders first."""
    found: dict[str, LocatedRow] = {}

    def gather(things: Iterable[Row | Weapon], holder: str, shelf: str, owner: str) -> None:
        for thing in things:
            # Only rows have ids that are unique on the whole sheet.
            key = f"{owner}/{thing.id}"
            while key in found:
                key += "+"
            found[key] = LocatedRow(holder, shelf, thing)
            for inner in _shelves(thing):
                gather(getattr(thing, inner), key, inner, owner if inner == "children" else key)

    for section in SECTIONS:
        gather(getattr(build, section), "", section, "row")
    return found


@cache_by_identity(16)
def parts_of(character: Character) -> Parts:
    """Every part of the character that its player may change, by key."""
    parts = {
        f"{group}/{name}": Part(kind=VALUE, holder=group, shelf=name, fields={VALUE: value})
        for group, values in _values(character)
        for name, value in values.items()
    }
    orders: dict[ListKey, list[str]] = defaultdict(list)
    for key, (holder, shelf, thing) in rows_by_key(character.build).items():
        fields = thing.model_dump(mode="json", exclude=set(_shelves(thing)))
        parts[key] = Part(kind=type(thing).__name__, holder=holder, shelf=shelf, fields=fields)
        orders[holder, shelf].append(key)
    return parts | {order_key(place): order_part(place, keys) for place, keys in orders.items()}


def from_parts(like: Character, parts: Parts) -> Character:
    """`like`, with `parts` in place of its own. Parts that no order lists are left out."""
    values: dict[str, dict[str, Any]] = defaultdict(dict)
    for part in parts.values():
        if part.kind == VALUE:
            values[part.holder][part.shelf] = part.fields.get(VALUE)
    unused = dict(parts)

    def listed(holder: str, shelf: str) -> list[dict[str, Any]]:
        keys = order_in(parts, (holder, shelf))
        return [filled(key, part) for key in keys if (part := unused.pop(key, None))]

    def filled(key: str, part: Part) -> dict[str, Any]:
        inside = {shelf: listed(key, shelf) for shelf in ("children", "modifiers", "weapons")}
        return part.fields | {shelf: things for shelf, things in inside.items() if things}

    try:
        build = like.build.but(
            profile=values["profile"] | {"details": values["details"]},
            bought=values["bought"],
            cash=values["build"].get("cash", 0),
            body=values["build"].get("body"),
            **{section: listed("", section) for section in SECTIONS},
        )
        return like.but(build=build, name=values["character"].get("name"), player=values["character"].get("player"))
    except (ValueError, RecursionError) as error:
        raise damaged_history_error() from error


def changed_parts(before: Parts, after: Parts) -> dict[str, Part | None]:
    """The parts that differ, as they are in `before`. None for a part that is new in `after`."""
    return {key: before.get(key) for key in (*after, *before) if before.get(key) != after.get(key)}


def order_key(place: ListKey) -> str:
    return f"{ORDER}/{place[1]}/{place[0]}"


def order_part(place: ListKey, keys: Iterable[str]) -> Part:
    return Part(kind=ORDER, holder=place[0], shelf=place[1], fields={ORDER: list(keys)})


def order_in(parts: Parts, place: ListKey) -> list[str]:
    return order_of(parts.get(order_key(place)))


def order_of(part: Part | None) -> list[str]:
    keys = part.fields.get(ORDER) if part else None
    return [str(key) for key in keys] if isinstance(keys, list) else []


def damaged_history_error() -> DeskError:
    return DeskError("The file's record of the player's changes is damaged.")


def _shelves(thing: Row | Weapon) -> tuple[str, ...]:
    if isinstance(thing, Weapon):
        return ()
    return ("children", "weapons", "modifiers") if isinstance(thing, Trait | Item) else ("children", "weapons")


def _values(character: Character) -> Iterator[tuple[str, dict[str, Any]]]:
    build = character.build.model_dump(mode="json", include={"profile", "bought", "cash", "body"})
    profile = build.pop("profile")
    yield "character", {"name": character.name, "player": character.player}
    yield "bought", {stat: levels for stat, levels in build.pop("bought").items() if levels}
    yield "details", profile.pop("details")
    yield "profile", profile
    yield "build", build
