"""What each level of a skill costs under the rules in force."""

from __future__ import annotations

import math
from bisect import bisect_right
from typing import TYPE_CHECKING

from gurps_desk.core.formula import Value
from gurps_desk.core.numbers import Number
from gurps_desk.model.rows import Learned, Skill
from gurps_desk.rules.scope import Situation

if TYPE_CHECKING:
    from gurps_desk.rules.sheet import Sheet

_EASIER = {"average": "easy", "hard": "average", "very_hard": "hard"}
_PHYSICAL_STATS = ("st", "dx", "ht")
_MOST_STEPS = 1 << 20


class Ladder:
    """The prices of one difficulty. Step 0 is the first level that points can buy."""

    def __init__(self, sheet: Sheet, row: Learned) -> None:
        difficulty: str = row.difficulty
        physical = row.stat in _PHYSICAL_STATS
        if isinstance(row, Skill):
            difficulty = _EASIER.get(difficulty, difficulty) if row.optional_specialty else difficulty
            physical = physical if row.physical is None else row.physical
        self._sheet, self._kind = sheet, (difficulty, physical)
        self.first = math.floor(self._ask("skill.first_level", 0))

    def cost(self, step: int) -> Number:
        return self._ask("skill.cost", step) if step >= 0 else 0

    def step(self, points: Number) -> int:
        """-1 if the points buy nothing."""
        return self._sheet.once(("step", self._kind, points), lambda: self._search(points))

    def _search(self, points: Number) -> int:
        above = 4
        while above < _MOST_STEPS and self.cost(above) <= points:
            above *= 2
        return bisect_right(range(above), points, key=self.cost) - 1

    def _ask(self, slot: str, step: int) -> Number:
        def price() -> Number:
            facts: dict[str, Value] = {"difficulty": self._kind[0], "physical": self._kind[1], "levels": step}
            return self._sheet.work(slot, Situation(facts)).value

        return self._sheet.once((slot, self._kind, step), price)
