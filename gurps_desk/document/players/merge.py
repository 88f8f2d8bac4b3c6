"""The three-way merge of a player's edits into the GM's sheet, given the sheet that both came from."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from pydantic import JsonValue

from gurps_desk.core.numbers import Number, exact, for_json, simplify
from gurps_desk.document.players.sheet_parts import (
    ATTACHMENTS,
    ORDER,
    VALUE,
    ListKey,
    Parts,
    damaged_history_error,
    from_parts,
    order_in,
    order_key,
    order_part,
    parts_of,
)
from gurps_desk.document.sheet_edits.cash_edits import price_of_rejected
from gurps_desk.model.character import Character
from gurps_desk.model.player_file import Part

CASH = "build/cash"


class Change(NamedTuple):
    """One change by the player, which the GM can accept or reject by itself."""

    verb: Literal["add", "remove", "move", "reorder", "set"]
    key: str
    field: str = ""


CASH_CHANGE = Change("set", CASH, VALUE)


class Merge:
    def __init__(self, base: Character, player: Character, gm: Character, base_parts: Parts | None = None) -> None:
        """`base_parts` replace the parts of `base` when it is only partly known."""
        self.base, self.player, self.gm = base, player, gm
        self._base, self._player, self._gm = base_parts or parts_of(base), parts_of(player), parts_of(gm)
        self.changes: dict[Change, bool] = {}
        """Each of the player's changes that the GM's sheet lacks, and whether it conflicts with one of the GM's."""
        for key, part in {**self._player, **self._base}.items():
            if any(side[key].kind != part.kind for side in (self._player, self._gm) if key in side):
                raise damaged_history_error()
            compare = {VALUE: self._value_changes, ORDER: self._order_changes}.get(part.kind, self._row_changes)
            self.changes.update(compare(key, self._player.get(key, part)))

    def result(self, taken: Collection[Change]) -> Character:
        """The GM's character with the `taken` changes, which win where they conflict."""
        if not taken:
            return self.gm
        parts = {key: part for key, part in self._gm.items() if part.kind != ORDER}
        for change in self.changes:
            if change in taken:
                self._apply(change, parts)
        lists: dict[ListKey, list[str]] = defaultdict(list)
        for key in [key for key, part in parts.items() if part.kind != VALUE]:
            parts[key] = self._in_valid_container(key, parts)
            lists[_list_key(parts[key])].append(key)
        for place, keys in lists.items():
            first, second = order_in(self._gm, place), order_in(self._player, place)
            if Change("reorder", order_key(place)) in taken:
                first, second = second, first
            parts[order_key(place)] = order_part(place, merge_order(keys, first, second))
        merged = from_parts(self.gm, parts)
        return merged.with_build(cash=merged.build.cash + self.refund(merged)) if CASH_CHANGE in taken else merged

    def refund(self, merged: Character) -> Number:
        """What the player paid for gear that `merged` leaves out."""
        return price_of_rejected(self.base.build, self.player.build, merged.build)

    def values(self, change: Change) -> tuple[JsonValue, JsonValue, JsonValue]:
        """What the base, the player and the GM have for the field that a change sets."""
        base, player, gm = (
            side[change.key].fields.get(change.field) if change.key in side else None
            for side in (self._base, self._player, self._gm)
        )
        return base, player, gm

    def merged_value(self, change: Change) -> JsonValue:
        base, player, gm = self.values(change)
        return merge_amounts(change.key, base, player, gm) if self._adds_up(change) else player

    def _adds_up(self, change: Change) -> bool:
        return is_additive(change, self._player.get(change.key) or self._base[change.key])

    def _value_changes(self, key: str, _part: Part) -> Iterator[tuple[Change, bool]]:
        yield from self._field_changes(Change("set", key, VALUE))

    def _field_changes(self, change: Change) -> Iterator[tuple[Change, bool]]:
        base, player, gm = self.values(change)
        if player != base and self._adds_up(change):
            yield change, False
        elif player not in (base, gm):
            yield change, gm != base

    def _order_changes(self, key: str, part: Part) -> Iterator[tuple[Change, bool]]:
        base, player, gm = (order_in(side, _list_key(part)) for side in (self._base, self._player, self._gm))
        if reordered(base, player) and reordered(gm, player):
            yield Change("reorder", key), reordered(base, gm)

    def _row_changes(self, key: str, part: Part) -> Iterator[tuple[Change, bool]]:
        base, player, gm = sides = self._base, self._player, self._gm
        if part.kind in ATTACHMENTS and not all(part.holder in side for side in sides):
            return
        if key not in player:
            if key in gm:
                yield Change("remove", key), _contents(gm, key) != _contents(base, key)
        elif key not in base:
            if _contents(player, key) != _contents(gm, key):
                yield Change("add", key), key in gm
        elif key not in gm:
            if _contents(player, key) != _contents(base, key):
                yield Change("add", key), True
        elif part != base[key]:
            for field in {**base[key].fields, **part.fields}:
                yield from self._field_changes(Change("set", key, field))
            if _list_key(part) not in (_list_key(base[key]), _list_key(gm[key])):
                moved_too = _list_key(gm[key]) != _list_key(base[key])
                yield Change("move", key), moved_too or key in _containers(gm, part)

    def _apply(self, change: Change, parts: dict[str, Part]) -> None:
        key, wanted = change.key, self._player.get(change.key)
        if wanted is None:
            parts.pop(key, None)
        elif change.verb == "add":
            for each in _contents(self._player, key):
                secret = {"gm_only": True} if each in parts and parts[each].fields.get("gm_only") else {}
                parts[each] = self._player[each].but(fields=self._player[each].fields | secret)
        elif change.verb == "move":
            parts[key] = parts[key].but(holder=wanted.holder, shelf=wanted.shelf)
        elif change.verb == "set":
            part = parts.get(key, wanted)
            parts[key] = part.but(fields=part.fields | {change.field: self.merged_value(change)})

    def _in_valid_container(self, key: str, parts: Parts) -> Part:
        """The part, moved out a level if its container is gone or the merge would put it inside itself."""
        part = parts[key]
        if part.kind in ATTACHMENTS and part.holder not in parts:
            return part
        # Find the enclosing containers on the sheet that this position came from.
        home = self._gm if key in self._gm and _list_key(self._gm[key]) == _list_key(part) else self._player
        while part.shelf == "children" and part.holder in home:
            if part.holder in parts and key not in _containers(parts, part):
                break
            part = part.but(holder=home[part.holder].holder, shelf=home[part.holder].shelf)
        return part


def is_additive(change: Change, part: Part) -> bool:
    """Whether both sides' changes add up, as they do for cash and quantities."""
    return change.key == CASH or (change.field == "quantity" and part.kind == "Item")


def merge_amounts(key: str, base: JsonValue, player: JsonValue, gm: JsonValue) -> JsonValue:
    total = simplify(exact(gm) + exact(player) - exact(base))
    return for_json(total if key == CASH or base == gm else max(0, total))


def _list_key(part: Part) -> ListKey:
    return part.holder, part.shelf


def _containers(parts: Parts, part: Part) -> set[str]:
    found: set[str] = set()
    while part.holder in parts and part.holder not in found:
        found.add(part.holder)
        part = parts[part.holder]
    return found


def _contents(parts: Parts, key: str) -> dict[str, dict[str, JsonValue]]:
    """The fields of a row and of its modifiers and weapons, by key. Its child rows are not included."""
    if key not in parts:
        return {}
    found = {key: parts[key].fields}
    for shelf in ("weapons", "modifiers", *(["children"] if parts[key].kind in ATTACHMENTS else [])):
        for inner in order_in(parts, (key, shelf)):
            found |= _contents(parts, inner)
    return found


def reordered(one: list[str], other: list[str]) -> bool:
    shared = set(one) & set(other)
    return [key for key in one if key in shared] != [key for key in other if key in shared]


def merge_order(keys: list[str], first: list[str], second: list[str]) -> list[str]:
    """`keys` in the order of `first`. A key that is only in `second` goes after its predecessor there."""
    wanted = set(keys)
    leaders = dict.fromkeys(key for key in first if key in wanted)
    followers: dict[str, list[str]] = defaultdict(list)
    leader = ""
    for key in second:
        if key in leaders:
            leader = key
        elif key in wanted:
            followers[leader].append(key)
    woven = [*followers[""], *(key for leader in leaders for key in (leader, *followers[leader]))]
    return list(dict.fromkeys((*woven, *keys)))
