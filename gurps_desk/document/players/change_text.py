"""Describing a player's changes in game terms: `Spear 13 → 14, 4 points`."""

from itertools import takewhile
from typing import NamedTuple

from pydantic import JsonValue

from gurps_desk.core.numbers import Number, exact, number_text, points_text, simplify
from gurps_desk.core.text import upper_first
from gurps_desk.core.units import length_text, money_text, weight_text
from gurps_desk.document.players.merge import CASH, Change, Merge
from gurps_desk.document.players.sheet_parts import ATTACHMENTS, VALUE, LocatedRow, parts_of, rows_by_key
from gurps_desk.model.character import Character
from gurps_desk.model.rows import Item, Learned
from gurps_desk.model.rule import Rulebook
from gurps_desk.model.weapon import Weapon
from gurps_desk.rules.derived.points import points_of
from gurps_desk.rules.derived.sheet import Sheet, sheet_of
from gurps_desk.rules.derived.wealth import cash_of
from gurps_desk.rules.row_titles import row_title

_LONGEST_QUOTE = 40
_LISTS = {"carried": "carried gear", "stored": "stored gear"}
_CAPTIONS = {
    "stat": "attribute",
    "points": "base cost",
    "points_per_level": "cost per level",
    "self_control": "self-control roll",
    "fixed_level": "level given outright",
    "chosen_default": "default bought up from",
    "body": "body plan",
    "pick": "template's choice",
    "unevaluated": "imported extras",
    "source_id": "link to its imported file",
}
_FLAG_TEXTS = {
    "equipped": ("put away", "equipped"),
    "enabled": ("switched off", "switched on"),
    "gm_only": ("no longer GM-only", "made GM-only"),
}


class ChangeText(NamedTuple):
    text: str
    points: Number = 0
    """The change's cost in character points."""
    conflict: str = ""
    """For a conflict, what the GM's sheet has."""


class ChangeDescriber:
    def __init__(self, merge: Merge, rulebook: Rulebook, as_sent: Sheet, outcome: Character) -> None:
        """Skill levels are described as they would be on the `outcome`."""
        self._merge, self._rulebook, self._as_sent = merge, rulebook, as_sent
        self._sheet, self._outcome = sheet_of(merge.player, rulebook), sheet_of(outcome, rulebook)
        self._skills = self._outcome.skills
        self._parts = {**parts_of(merge.base), **parts_of(merge.player)}
        self._things = rows_by_key(merge.base.build) | rows_by_key(merge.player.build)

    def describe(self, change: Change) -> ChangeText:
        if change.verb == "set":
            text, conflict = self._set_text(change)
        else:
            text, conflict = self._structure_text(change)
        if points := self._points(change):
            text += f", {points_text(points)}" if points > 0 else f", {points_text(-points)} back"
        return ChangeText(text, points, conflict if self._merge.changes[change] else "")

    def _points(self, change: Change) -> Number:
        """What taking this change alone does to the points spent on the GM's sheet."""
        merge, part = self._merge, self._parts[change.key]
        if part.kind in ("Skill", "Spell"):
            if change.verb not in ("add", "remove") and change.field != "points":
                return 0
            gm, player = (rows_by_key(side.build).get(change.key) for side in (merge.gm, merge.player))
            return simplify(_points_in(player) - _points_in(gm))
        if part.kind not in ("Trait", "TraitModifier") and part.holder != "bought":
            return 0
        before, after = (points_of(sheet_of(each, self._rulebook)) for each in (merge.gm, merge.result({change})))
        return simplify(after.spent.value - before.spent.value)

    def _set_text(self, change: Change) -> tuple[str, str]:
        """Describes the change from the GM's present value, since the price is worked out from that."""
        gm, player = self._merge.values(change)[2], self._merge.merged_value(change)
        subject = self._subject(change)
        if change.field in _FLAG_TEXTS:
            return f"{self._name(change.key)} {_FLAG_TEXTS[change.field][bool(player)]}", ""
        was, now = (self._value(change, each) for each in (gm, player))
        if was == now and (apart := self._distinct_texts(change, gm, player)):
            was, now = apart
        if was == now:
            return f"{subject} changed", f"{subject} changed another way"
        # Or Soldier/TL2 would run into its level.
        if subject[-1:].isdigit():
            subject += ":"
        return f"{subject} {was} → {now}", f"{subject} {was}"

    def _distinct_texts(self, change: Change, *sides: JsonValue) -> list[str]:
        """Longer texts for two values that read alike: points that buy one level, or texts that begin the same."""
        placed = self._things.get(change.key)
        if placed and isinstance(placed.thing, Learned) and change.field == "points":
            return [f"{self._value(change, each)} [{number_text(exact(each or 0))}]" for each in sides]
        if not self._value(change, sides[1]).startswith("“"):
            return []
        texts = [str(each or "") for each in sides]
        shared = takewhile(lambda letters: letters[0] == letters[1], zip(*texts, strict=False))
        common = texts[0][: len(list(shared))]
        lead_in = max(0, len(common) - _LONGEST_QUOTE // 3)
        # From the beginning of a word, if one is near.
        start = max(lead_in, common.find(" ", lead_in) + 1) if lead_in else 0
        return [_quoted(f"…{text[start:]}" if 0 < start < len(text) else text) if text else "none" for text in texts]

    def _subject(self, change: Change) -> str:
        part = self._parts[change.key]
        if part.holder == "bought":
            gone = "" if part.shelf in self._sheet.rules.stats else ", which the rules no longer have:"
            return self._sheet_with(part.shelf).rules.name_of(part.shelf) + gone
        if part.kind == VALUE:
            caption = part.shelf if part.holder == "details" else _caption(part.shelf)
            return upper_first(caption)
        if change.field == "levels" or (change.field == "points" and part.kind in ("Skill", "Spell")):
            return self._name(change.key)
        return f"{self._name(change.key)}: {_caption(change.field)}"

    def _value(self, change: Change, value: JsonValue) -> str:
        """The value as short text. Empty for one that has none, such as a portrait."""
        part, placed = self._parts[change.key], self._things.get(change.key)
        row, name = placed.thing if placed else None, part.shelf if part.kind == VALUE else change.field
        if part.holder == "bought":
            sheet = self._sheet_with(name)
            others = sheet.score(name) - sheet.build.bought.get(name, 0)
            return number_text(simplify(others + exact(value or 0)))
        if isinstance(row, Learned) and name == "points":
            return str(self._skills.level(row.but(points=value)) or "none")
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, list | dict) or name in ("portrait", "body", "chosen_default", "prerequisite", "pick"):
            return ""
        if value in (None, ""):
            return "none"
        if change.key == CASH:
            return money_text(cash_of(self._outcome).value - self._outcome.build.cash + exact(value))
        if isinstance(row, Item) and name == "value":
            return money_text(exact(value))
        if (part.holder == "profile" or isinstance(row, Item)) and name == "weight":
            return weight_text(exact(value))
        if change.key == "profile/height":
            return length_text(exact(value))
        if name == "stat" and (stat := self._sheet.rules.stats.get(str(value))):
            return stat.name
        if name == "difficulty":
            return _caption(str(value))
        return _quoted(value) if isinstance(value, str) else str(value)

    def _sheet_with(self, stat: str) -> Sheet:
        return self._sheet if stat in self._sheet.rules.stats else self._as_sent

    def _structure_text(self, change: Change) -> tuple[str, str]:
        part = self._parts[change.key]
        if change.verb == "reorder":
            listed = self._where(part.holder, part.shelf)
            return f"New order for {listed}", f"Another order for {listed}"
        name, on_gm_sheet = self._name(change.key), rows_by_key(self._merge.gm.build).get(change.key)
        if change.verb == "remove":
            return f"{name} removed", f"{name} kept, and changed"
        if change.verb == "move":
            assert on_gm_sheet
            there = self._where(on_gm_sheet.holder, on_gm_sheet.shelf)
            return f"{name} moved to {self._where(part.holder, part.shelf)}", f"{name} in {there}"
        if change.key in parts_of(self._merge.base):
            return f"{name} kept, and changed", f"{name} removed"
        return f"{name}{self._addition(change.key)}", f"{name} as it is on the sheet"

    def _addition(self, key: str) -> str:
        row = self._things[key].thing
        if isinstance(row, Learned) and not row.container and (level := self._skills.level(row)):
            return f" added at level {level}"
        if isinstance(row, Item):
            count = "" if row.quantity == 1 else f" ×{number_text(row.quantity)}"
            return count + (f" ({money_text(row.value * row.quantity)})" if row.value else "") + " added"
        return f" added at level {number_text(levels)}" if (levels := getattr(row, "levels", None)) else " added"

    def _name(self, key: str) -> str:
        holder, _, thing = self._things.get(key) or rows_by_key(self._merge.gm.build)[key]
        name = (thing.usage or "attack") if isinstance(thing, Weapon) else row_title(thing)
        return f"{self._name(holder)} › {name}" if type(thing).__name__ in ATTACHMENTS else name

    def _where(self, holder: str, shelf: str) -> str:
        if not holder:
            return _LISTS.get(shelf, shelf)
        return self._name(holder) if shelf == "children" else f"the {shelf} of {self._name(holder)}"


def _quoted(text: str) -> str:
    line = " ".join(text.split())
    return f"“{line if len(line) <= _LONGEST_QUOTE else line[: _LONGEST_QUOTE - 1].rstrip() + '…'}”"


def _caption(field: str) -> str:
    return _CAPTIONS.get(field, field.replace("_", " "))


def _points_in(placed: LocatedRow | None) -> Number:
    return placed.thing.points if placed and isinstance(placed.thing, Learned) and not placed.thing.container else 0
