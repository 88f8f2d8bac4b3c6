"""The same figures under two sets of rules, side by side."""

from collections.abc import Mapping
from typing import NamedTuple

from gurps_desk.core.working import Worked


class TrialFigure(NamedTuple):
    name: str
    text: str
    worked: Worked | None = None

    @staticmethod
    def of(name: str, worked: Worked | None, text: str = "") -> "TrialFigure":
        return TrialFigure(name, text or str(worked or ""), worked)


Figures = Mapping[str, TrialFigure]
"""Figures by a key that is the same under both sets of rules."""


class FigureComparison(NamedTuple):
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


def compared(before: Figures, after: Figures, character: str = "") -> list[FigureComparison]:
    """Pair up the figures, keeping the order of both sides."""
    keys, place = list(after), 0
    for key in before:
        if key not in after:
            keys.insert(place, key)
        place = place + 1 if keys[place : place + 1] == [key] else keys.index(key) + 1
    rows = []
    for key in keys:
        old, new = (side.get(key, TrialFigure("", "")) for side in (before, after))
        rows.append(FigureComparison(character, new.name or old.name, old.text, new.text, old.worked, new.worked, key))
    return rows
