"""Giving a rule's part another id, wherever the JSON of a format 2 file refers to it."""

import re
from dataclasses import dataclass
from typing import Any

_FORMULAS = frozenset(
    {"formula", "when", "base", "cost", "on_arrival", "seconds", "amount", "key", "most", "times", "roll", "modifier"}
    | {"dice", "excess", "slot", "expect", "facts"}
)
_TEMPLATES = frozenset({"label", "text", "shown_as"})
_FIELDS = {
    "stat": {"bought", "spent", "rested", "scores", "current", "levels", "stat", "base", "rolls_as", "stands_for"}
    | {"needs", "pool", "stats", "figures"},
    "condition": {"conditions"},
    "maneuver": {"maneuver", "withdraws"},
    "option": {"option", "options", "options_used", "turn_options"},
    "check": {"check"},
    "counter": {"counters"},
}
"""For each kind of part, the JSON fields whose values or keys are its ids."""
_NAMED_BY = {
    "stat": {"spend", "restore", "stat"},
    "condition": {"condition", "end"},
    "check": {"check"},
    "counter": {"count", "set"},
}
"""The actions, attempts and prerequisites whose `name` is an id."""
_OPEN, _CLOSE = "['\"‘“]", "['\"’”]"
_QUOTED = r"""'[^']*'|"[^"]*"|‘[^’]*’|“[^”]*”"""
_BEFORE_AND_AFTER = {
    "stat": (r"(?<![\w.])(?:(?!setting|option|condition|counter)\w+\.)*", r"(?=\.(?:cost|rest|most_lost)\b|[^\w.(]|$)"),
    "condition": (rf"\bcondition\.|\bended\b[^'\"]*(?:{_OPEN}\w+{_CLOSE}, *)*{_OPEN}", r"\b"),
    "maneuver": (rf"\bmaneuver(?:_family)?\b[^'\"]*(?:{_OPEN}\w+{_CLOSE}, *)*{_OPEN}", r"\b"),
    "option": (r"\boption\.", r"\b"),
    "check": (r"(?<![\w.])(?:foe\.)?", r"(?=\.(?:due|roll|target)\b)"),
    "table": (rf"\b(?:lookup|up[_ ]to|over) *\( *{_OPEN}", f"(?={_CLOSE})"),
    "counter": (rf"\bcounter\.|\bcount[_ ]for *\( *{_OPEN}", r"\b"),
}
"""What surrounds an id in a formula."""


@dataclass(frozen=True)
class Renaming:
    do: str
    old: str
    new: str

    def applied_to(self, value: Any, field: str = "", *, in_rule: bool = False) -> Any:
        """A copy of a JSON value with the id renamed. `field` is the key of the value, or of the list that it is in."""
        if isinstance(value, list):
            return [self.applied_to(each, field, in_rule=in_rule) for each in value]
        if isinstance(value, str):
            return self._text(value, field, in_rule)
        if not isinstance(value, dict):
            return value
        in_rule = in_rule or field in ("rules", "own_rule")
        changed = {
            self._text(key, field, in_rule): self.applied_to(each, key, in_rule=in_rule) for key, each in value.items()
        }
        kind = str(value.get("do", value.get("kind")))
        if "id" in value and kind == self.do:
            own = "id"
        elif field == "conditions" and self.do == "condition":
            own = "kind"
        elif value.get("holder") == "bought" and self.do == "stat":
            # A player's edit.
            own = "shelf"
        else:
            own = "name" if kind in _NAMED_BY.get(self.do, ()) else ""
        return changed | {own: self.new} if value.get(own) == self.old else changed

    def _text(self, text: str, field: str, in_rule: bool) -> str:
        # A counter's name may be followed by its key.
        name = text.partition(" ")[0] if field == "counters" else text
        if name == self.old and field in _FIELDS.get(self.do, ()):
            return self.new + text.removeprefix(name)
        if in_rule and field in _FORMULAS:
            return self._formula(text, field)
        if in_rule and field in _TEMPLATES:
            return re.sub(r"\{[^{}]*\}", lambda found: self._formula(found[0], field), text)
        if field == "key":
            # An answer's key, which must match its prompt's key.
            return ":".join(self.new if part == self.old else part for part in text.split(":"))
        return f"bought/{self.new}" if self.do == "stat" and text == f"bought/{self.old}" else text

    def _formula(self, text: str, field: str) -> str:
        if self.do not in _BEFORE_AND_AFTER:
            return text
        before, after = _BEFORE_AND_AFTER[self.do]
        typed = re.escape(self.old).replace("_", "[_ ]")
        # Words in quotes name other things, such as a trait. Only a check's `roll` gives a stat in quotes.
        skipped = f"|{_QUOTED}" if self.do == "stat" else ""
        if skipped and field == "roll":
            text = re.sub(f"(?<={_OPEN}){typed}(?={_CLOSE})", self.new, text, flags=re.IGNORECASE)
        return re.sub(
            f"({before}){typed}{after}{skipped}",
            lambda found: found[0] if found[1] is None else found[1] + self.new,
            text,
            flags=re.IGNORECASE,
        )
