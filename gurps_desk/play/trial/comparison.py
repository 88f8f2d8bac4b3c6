"""The same figures under two sets of rules, side by side."""

from collections.abc import Mapping
from typing import NamedTuple

from gurps_desk.core.working import Worked


class Figure(NamedTuple):
    name: str
    text: str
    worked: Worked | None = None

    @staticmethod
    def of(name: str, worked: Worked | None, text: str = "") -> "Figure":
        return Figure(name, text or str(worked or ""), worked)


Figures = Mapping[str, Figure]
"""Figures by a key that is the same under both sets of rules."""


class Comparison(NamedTuple):
    character: str
    """The id of the character that the figure belongs to."""
    figure: str
    before: str
    after: str
    """`before` or `after` is empty if those rules have no such figure."""
    was: Worked | None = None
    now: Worked | None = None
    key: str = ""

    @property
    def differs(self) -> bool:
        return self.before != self.after


def compared(before: Figures, after: Figures, character: str = "") -> list[Comparison]:
    """Pair up the figures, keeping the order of both sides."""
    keys, place = list(after), 0
    for key in before:
        if key not in after:
            keys.insert(place, key)
        place = place + 1 if keys[place : place + 1] == [key] else keys.index(key) + 1
    rows = []
    for key in keys:
        old, new = (side.get(key, Figure("", "")) for side in (before, after))
        rows.append(Comparison(character, new.name or old.name, old.text, new.text, old.worked, new.worked, key))
    return rows
