"""What each level of a skill costs under the rules in force."""

from __future__ import annotations

import math
from bisect import bisect_right
from functools import partial

from gurps_desk.core.formula import Value
from gurps_desk.core.numbers import Number
from gurps_desk.model.rows import Learned, Skill
from gurps_desk.rules.derived.stat_sheet import StatSheet
from gurps_desk.rules.evaluation.scope import Situation
from gurps_desk.rules.evaluation.sheet_cache import remembered

_EASIER = {"average": "easy", "hard": "average", "very_hard": "hard"}
_PHYSICAL_STATS = ("st", "dx", "ht")
_MOST_STEPS = 1 << 20


class SkillCosts:
    """The prices of one difficulty. Step 0 is the first level that points can buy."""

    def __init__(self, sheet: StatSheet, row: Learned) -> None:
        difficulty: str = row.difficulty
        physical = row.stat in _PHYSICAL_STATS
        if isinstance(row, Skill):
            difficulty = _EASIER.get(difficulty, difficulty) if row.optional_specialty else difficulty
            physical = physical if row.physical is None else row.physical
        self._sheet, self._kind = sheet, (difficulty, physical)
        self.first = math.floor(_price(sheet, "skill.first_level", self._kind, 0))

    def cost(self, step: int) -> Number:
        return _price(self._sheet, "skill.cost", self._kind, step) if step >= 0 else 0

    def step(self, points: Number) -> int:
        """The highest step that `points` buy, or -1 if they buy nothing."""
        return _step(self._sheet, self._kind, points)


@remembered
def _step(sheet: StatSheet, kind: tuple[str, bool], points: Number) -> int:
    cost, above = partial(_price, sheet, "skill.cost", kind), 4
    while above < _MOST_STEPS and cost(above) <= points:
        above *= 2
    return bisect_right(range(above), points, key=cost) - 1


@remembered
def _price(sheet: StatSheet, slot: str, kind: tuple[str, bool], step: int) -> Number:
    facts: dict[str, Value] = {"difficulty": kind[0], "physical": kind[1], "levels": step}
    return sheet.work(slot, Situation(facts)).value
