"""Levels of skills, techniques and spells."""

from __future__ import annotations

import math
from collections.abc import Hashable
from typing import Any

from gurps_desk.core.numbers import Number, number_text, points_text, signed
from gurps_desk.core.text import counted, normalize
from gurps_desk.core.working import Worked
from gurps_desk.model.bonus import SkillBonus, SpellBonus
from gurps_desk.model.matching import any_matches, text_matches
from gurps_desk.model.rows import Learned, Skill, Spell
from gurps_desk.model.tree import leaves
from gurps_desk.model.weapon import Default
from gurps_desk.rules.derived.equipment import lacks_equipment
from gurps_desk.rules.derived.skill_costs import SkillCosts
from gurps_desk.rules.derived.skill_defaults import Defaults, DefaultSource
from gurps_desk.rules.derived.skill_facts import skill_situation
from gurps_desk.rules.derived.stat_sheet import StatSheet
from gurps_desk.rules.evaluation.scope import Situation
from gurps_desk.rules.evaluation.sheet_cache import remembered

_LONGEST_CHAIN = 30
"""The longest chain of skills that default to one another."""


class Skills:
    """The skill levels of one sheet. Rows that are not on the sheet can be evaluated against it too."""

    def __init__(self, sheet: StatSheet, stateless: Skills | None) -> None:
        self._sheet, self.stateless = sheet, stateless
        self.results: dict[Hashable, Any] = {}
        self.rows: list[Skill] = stateless.rows if stateless else list(leaves(sheet.build.skills))
        self._by_id: dict[str, Learned] = stateless._by_id if stateless else {r.id: r for r in sheet.build.learned()}
        self.defaults: Defaults = Defaults(sheet, self, stateless.defaults if stateless else None)
        self._open: list[int] = []

    def level(self, row: Learned) -> Worked | None:
        """The row's level. None if it cannot be rolled against, even at default."""
        if row.container or id(row) in self._open or len(self._open) > _LONGEST_CHAIN:
            return None
        return self._own_level(row.id) if self._is_own(row) else self._guarded_level(row)

    def stat_of(self, row: Learned) -> str:
        """The stat that the row is based on, which rules may change."""
        if not self._sheet.rules.adjustments.get("skill.based_on"):
            return row.stat
        stat = normalize(str(self._sheet.value("skill.based_on", skill_situation(row, row.stat, self.basis(row.stat)))))
        return stat if stat in self._sheet.rules.stats else row.stat

    def situation(self, row: Learned) -> Situation:
        return skill_situation(row, stat := self.stat_of(row), self.basis(stat))

    def relative(self, row: Learned) -> int | None:
        """Levels above its stat or, for a technique, above the skill it builds on."""
        if (level := self.level(row)) is None:
            return None
        if isinstance(row, Skill) and row.technique and (source := self.defaults.of_technique(row)):
            return level.whole - source.level.whole + source.default.modifier
        return level.whole - self._encumbrance(row) - self.basis(self.stat_of(row)).whole

    def relative_text(self, row: Learned) -> str:
        stat = "" if isinstance(row, Skill) and row.technique else self._sheet.rules.name_of(self.stat_of(row))
        return "" if (relative := self.relative(row)) is None else stat + signed(relative)

    def points_for(self, row: Learned, level: int) -> Number:
        """The fewest points that give at least `level`, or the most that do any good."""
        points: Number = 0
        while (now := self.level(row.but(points=points))) is None or now.value < level:
            if (more := self.next_points(row.but(points=points))) is None or more > 10_000:
                break
            points = more
        return points

    def next_points(self, row: Learned) -> Number | None:
        """The total points that would raise the row one level. None if no points can."""
        return self._own_next_points(row.id) if self._is_own(row) else self._next_points(row)

    def previous_points(self, row: Learned) -> Number:
        """The fewest points that leave it one level lower."""
        now = self.level(row)
        if now is None or row.points <= 0:
            return 0
        return min(row.points, self.points_for(row, now.whole - 1)) if self._above_first(row, now) else 0

    def bonuses(self, row: Learned, to_points: bool = False) -> Worked:
        worked = Worked()
        kind = ("spell" if isinstance(row, Spell) else "skill") + ("_points" if to_points else "")
        for granted in self._sheet.granted(kind):
            if _bonus_applies(granted.bonus, row):
                worked = worked.plus(self._sheet.amount(granted), granted.label)
        return worked

    def _is_own(self, row: Learned) -> bool:
        """Whether the row is the sheet's own, and not a trial copy. Only the sheet's own rows are cached."""
        return self._by_id.get(row.id) is row

    @remembered
    def _own_level(self, row_id: str) -> Worked | None:
        return self._guarded_level(self._by_id[row_id])

    def _guarded_level(self, row: Learned) -> Worked | None:
        self._open.append(id(row))
        try:
            return self._level(row)
        finally:
            self._open.pop()

    @remembered
    def _own_next_points(self, row_id: str) -> Number | None:
        return self._next_points(self._by_id[row_id])

    def _next_points(self, row: Learned) -> Number | None:
        now = self.level(row)
        for points in self._candidate_points(row):
            raised = self.level(row.but(points=points)) if points > row.points else None
            if raised and (now is None or raised.value > now.value):
                return points
        return None

    def _above_first(self, row: Learned, now: Worked) -> bool:
        first = self.level(row.but(points=next(iter(self._candidate_points(row)))))
        return first is not None and first.value < now.value

    def _candidate_points(self, row: Learned) -> list[Number]:
        """The point totals, near the row's current one, at which its level could change."""
        smallest = SkillCosts(self._sheet, row).cost(0)
        start = math.floor(row.points)
        fractions: list[Number] = [smallest] if 0 < smallest < 1 else []
        halves = [start + n + smallest for n in range(13)] if fractions and self._default_credit(row) else []
        return sorted({*fractions, 1, 2, 3, *range(max(1, start), start + 14), *halves})

    def _default_credit(self, row: Learned) -> Number:
        source = self.defaults.best_default(row) if isinstance(row, Skill) and not row.technique else None
        ladder = SkillCosts(self._sheet, row)
        return ladder.cost(source.level.whole - self.basis(self.stat_of(row)).whole - ladder.first) if source else 0

    def _level(self, row: Learned) -> Worked | None:
        if row.fixed_level is not None:
            return Worked.of(row.fixed_level, "as given")
        if isinstance(row, Spell) and row.ritual_skill is not None:
            level = self._ritual(row)
        elif isinstance(row, Skill) and row.technique:
            level = self._technique(row, self.defaults.of_technique(row), row.limit, self.bonuses(row))
            return level and self._apply_level_rules(row, level).plus_all(self._equipment_penalty(row)).floored()
        else:
            level = self._bought(row)
        if level is None:
            return None
        level = self._apply_level_rules(row, level.plus_all(self.bonuses(row))).plus_all(self._equipment_penalty(row))
        return level.plus(self._encumbrance(row), "encumbrance").floored()

    def _apply_level_rules(self, row: Learned, level: Worked) -> Worked:
        if not self._sheet.rules.adjustments.get("skill.level"):
            return level
        return self._sheet.work("skill.level", self.situation(row), level)

    def _equipment_penalty(self, row: Learned) -> Worked:
        lacking = lacks_equipment(self._sheet.build, self._sheet.tech_level(), row.prerequisite)
        return Worked().plus(lacking * (-5 if row.tech_level is None else -10), "without its equipment", "B345")

    def _points(self, row: Learned) -> Number:
        return max(0, row.points + self.bonuses(row, to_points=True).value)

    def _bought(self, row: Learned) -> Worked | None:
        source = self.defaults.best_default(row) if isinstance(row, Skill) else None
        ladder, points, stat = SkillCosts(self._sheet, row), self._points(row), self.basis(self.stat_of(row))
        credit = ladder.cost(source.level.whole - stat.whole - ladder.first) if source else 0
        step = ladder.step(points + credit) if points > 0 else -1
        if step < 0 or (source and source.level.whole > stat.whole + ladder.first + step):
            return source.level if source and source.level.value > 0 else None
        label = f"for {points_text(points)}, {row.difficulty.replace('_', ' ')}"
        if source and credit:
            label += f", with {number_text(credit)} more for the default from {source.level.terms[0].label}"
        return stat.plus(ladder.first + step, label)

    def _technique(
        self, row: Learned, source: DefaultSource | None, limit: int | None, bonuses: Worked
    ) -> Worked | None:
        if source is None:
            return None
        points = math.floor(self._points(row))
        gain = max(0, points - (row.difficulty in ("hard", "very_hard")))
        level = source.level.plus(gain, f"for {counted(points, 'point')}").plus_all(bonuses)
        if limit is not None:
            level = level.at_most(source.level.value - source.default.modifier + limit, "the technique's limit")
        return level.floored()

    def _ritual(self, row: Spell) -> Worked | None:
        defaults = [Default(name=row.ritual_skill, specialty=c, modifier=-row.prerequisite_count) for c in row.colleges]
        sources = [source for default in defaults for source in self.defaults.sources(default)]
        general = self.defaults.sources(Default(name=row.ritual_skill, modifier=-row.prerequisite_count - 6))
        sources += [source for source in general if source.skill and not source.skill.specialty]
        levels = [level for source in sources if (level := self._technique(row, source, 0, Worked()))]
        return max(levels, key=lambda level: level.value, default=None)

    @remembered
    def basis(self, stat_id: str) -> Worked:
        """The score that skills of this stat start from."""
        sheet = self._sheet
        stat_id = sheet.rules.stand_ins.get(stat_id, stat_id)
        if stat_id not in sheet.rules.stats:
            return Worked.of(int(stat_id) if stat_id.isdecimal() else 0, "flat")
        score = sheet.current(stat_id) if stat_id in sheet.rules.pools else sheet.stat(stat_id).value
        return sheet.work("default.stat", start=Worked.of(score, sheet.rules.name_of(stat_id)))

    def _encumbrance(self, row: Learned) -> int:
        penalty = row.encumbrance_penalty if isinstance(row, Skill) and row.fixed_level is None else 0
        return -penalty * self._sheet.encumbrance_for_skills if penalty else 0


def _bonus_applies(bonus: object, row: Learned) -> bool:
    if isinstance(bonus, SkillBonus) and isinstance(row, Skill):
        details = text_matches(bonus.specialty, row.specialty)
        details = details and text_matches(bonus.optional_specialty, row.optional_specialty)
    elif isinstance(bonus, SpellBonus) and isinstance(row, Spell):
        details = any_matches(bonus.college, row.colleges) and text_matches(bonus.power_source, row.power_source)
    else:
        return False
    return details and text_matches(bonus.name, row.name) and any_matches(bonus.tags, row.tags)
