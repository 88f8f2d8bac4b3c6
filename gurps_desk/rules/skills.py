"""Levels of skills, techniques and spells."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from gurps_desk.core.memo import by_identity
from gurps_desk.core.numbers import Number, shown, signed
from gurps_desk.core.text import folded
from gurps_desk.core.working import Worked
from gurps_desk.model.bonus import SkillBonus, SpellBonus
from gurps_desk.model.matching import any_matches, number_matches, text_matches
from gurps_desk.model.rows import Learned, Skill, Spell
from gurps_desk.model.tree import leaves
from gurps_desk.model.weapon import Default
from gurps_desk.rules.ladder import Ladder
from gurps_desk.rules.prerequisites import lacks_equipment

if TYPE_CHECKING:
    from gurps_desk.rules.sheet import Sheet

T = TypeVar("T")
L = TypeVar("L", bound=Learned)

SKILL_BASES = ("skill", "parry", "block")
_LONGEST_CHAIN = 30
"""Of skills that default to one another."""


def title(row: Learned) -> str:
    """`Guns/TL7 (Pistol)`."""
    tech_level = f"/TL{row.tech_level}" if row.tech_level else ""
    details = ", ".join(filter(None, (row.specialty, row.optional_specialty))) if isinstance(row, Skill) else ""
    return f"{row.name}{tech_level}" + (f" ({details})" if details else "")


class Source(NamedTuple):
    """A default that is open to the character, and the level it gives."""

    level: Worked
    default: Default
    skill: Skill | None = None


class _Index(NamedTuple):
    skills: list[Skill]
    by_name: dict[str, list[Skill]]
    identities: set[int]
    """Of the skills and the spells."""


@by_identity(1024)
def _index(skills: tuple[Skill, ...], spells: tuple[Spell, ...]) -> _Index:
    rows = list(leaves(skills))
    by_name: dict[str, list[Skill]] = {}
    for row in rows:
        by_name.setdefault(folded(row.name), []).append(row)
    return _Index(rows, by_name, {*map(id, rows), *map(id, leaves(spells))})


class Skills:
    """The skills of one sheet. Rows that are not on it can be tried against it too."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self.rows, self._by_name, self._own = _index(sheet.build.skills, sheet.build.spells)
        self._open: list[int] = []

    def level(self, row: Learned) -> Worked | None:
        """None if it can be neither rolled nor defaulted."""
        if row.container or id(row) in self._open or len(self._open) > _LONGEST_CHAIN:
            return None
        self._open.append(id(row))
        try:
            return self._once("level", row, self._level)
        finally:
            self._open.pop()

    def relative(self, row: Learned) -> int | None:
        """Levels above its stat or, for a technique, above the skill it builds on."""
        if (level := self.level(row)) is None:
            return None
        if isinstance(row, Skill) and row.technique and (source := self.technique_source(row)):
            return level.whole - source.level.whole + source.default.modifier
        return level.whole - self._encumbrance(row) - self._stat(row.stat).whole

    def relative_text(self, row: Learned) -> str:
        if (relative := self.relative(row)) is None:
            return ""
        return ("" if isinstance(row, Skill) and row.technique else self._sheet.rules.name_of(row.stat)) + signed(
            relative
        )

    def points_for(self, row: Learned, level: int) -> Number:
        """The fewest points that give at least `level`, or the most that do any good."""
        points: Number = 0
        while (now := self.level(row.but(points=points))) is None or now.value < level:
            if (more := self.next_points(row.but(points=points))) is None or more > 10_000:
                break
            points = more
        return points

    def next_points(self, row: Learned) -> Number | None:
        """The points that would raise it one level. None if no points can."""
        return self._once("next points", row, self._next_points)

    def previous_points(self, row: Learned) -> Number:
        """The fewest points that leave it one level lower."""
        now = self.level(row)
        if now is None or row.points <= 0:
            return 0
        return min(row.points, self.points_for(row, now.whole - 1)) if self._above_first(row, now) else 0

    def matching(self, default: Default) -> list[Skill]:
        rows = self._by_name.get(folded(default.name), []) if isinstance(default.name, str) else self.rows
        return [
            row
            for row in rows
            if text_matches(default.name or None, row.name)
            and text_matches(default.specialty or None, row.specialty)
            and number_matches(default.tech_level, self._sheet.tech_level(row.tech_level))
        ]

    def sources(self, default: Default, trained: bool = False, capped: bool = True) -> Iterator[Source]:
        """What `default` gives, modifier included: one entry for a stat, or one for each skill that fits."""
        return filter(None, (self._source(default, skill, capped) for skill in self._origins(default, trained)))

    def _origins(self, default: Default, trained: bool) -> list[Skill | None]:
        if default.base not in SKILL_BASES:
            return [None]
        rows = self.matching(default)
        return [row for row in rows if not trained or row.points > 0 or row.technique or row.fixed_level is not None]

    def _source(self, default: Default, skill: Skill | None, capped: bool = True) -> Source | None:
        level = self.level(skill) if skill else self._plain_base(default, capped)
        if level is None:
            return None
        if skill:
            level = level.summary(title(skill))
        if default.base in ("parry", "block"):
            level = self._sheet.defense_from(default.base, level)
        return Source(level.plus(default.modifier, "default"), default, skill)

    def technique_source(self, row: Skill) -> Source | None:
        sources = self.sources(row.defaults[0], trained=True, capped=False) if row.defaults else ()
        return max(sources, key=lambda source: source.level.value, default=None)

    def bonuses(self, row: Learned, to_points: bool = False) -> Worked:
        worked = Worked()
        kind = ("spell" if isinstance(row, Spell) else "skill") + ("_points" if to_points else "")
        for granted in self._sheet.granted(kind):
            if _fits(granted.bonus, row):
                worked = worked.plus(self._sheet.amount(granted), granted.label)
        return worked

    def _once(self, question: str, row: L, answer: Callable[[L], T]) -> T:
        """Answers are kept for the rows of the sheet, and not for those that are only being tried."""
        if id(row) not in self._own:
            return answer(row)
        return self._sheet.once((question, id(row)), lambda: answer(row))

    def _next_points(self, row: Learned) -> Number | None:
        now = self.level(row)
        for points in self._prices(row):
            raised = self.level(row.but(points=points)) if points > row.points else None
            if raised and (now is None or raised.value > now.value):
                return points
        return None

    def _above_first(self, row: Learned, now: Worked) -> bool:
        first = self.level(row.but(points=next(iter(self._prices(row)))))
        return first is not None and first.value < now.value

    def _prices(self, row: Learned) -> list[Number]:
        """Every total of points near its own at which its level could change."""
        smallest = Ladder(self._sheet, row).cost(0)
        start = math.floor(row.points)
        fractions: list[Number] = [smallest] if 0 < smallest < 1 else []
        halves = [start + n + smallest for n in range(13)] if fractions and self._credit(row) else []
        return sorted({*fractions, 1, 2, 3, *range(max(1, start), start + 14), *halves})

    def _credit(self, row: Learned) -> Number:
        source = self._best_default(row) if isinstance(row, Skill) and not row.technique else None
        ladder = Ladder(self._sheet, row)
        return ladder.cost(source.level.whole - self._stat(row.stat).whole - ladder.first) if source else 0

    def _level(self, row: Learned) -> Worked | None:
        if row.fixed_level is not None:
            return Worked.of(row.fixed_level, "as given")
        if isinstance(row, Spell) and row.ritual_skill is not None:
            level = self._ritual(row)
        elif isinstance(row, Skill) and row.technique:
            level = self._technique(row, self.technique_source(row), row.limit, self.bonuses(row))
            return level and level.plus_all(self._equipment(row))
        else:
            level = self._bought(row)
        if level is None:
            return None
        level = level.plus_all(self.bonuses(row)).plus_all(self._equipment(row))
        return level.plus(self._encumbrance(row), "encumbrance").floored()

    def _equipment(self, row: Learned) -> Worked:
        lacking = lacks_equipment(self._sheet, row, row.prerequisite)
        return Worked().plus(lacking * (-5 if row.tech_level is None else -10), "without its equipment", "B345")

    def _points(self, row: Learned) -> Number:
        return max(0, row.points + self.bonuses(row, to_points=True).value)

    def _bought(self, row: Learned) -> Worked | None:
        source = self._best_default(row) if isinstance(row, Skill) else None
        ladder, points, stat = Ladder(self._sheet, row), self._points(row), self._stat(row.stat)
        credit = ladder.cost(source.level.whole - stat.whole - ladder.first) if source else 0
        step = ladder.step(points + credit) if points > 0 else -1
        if step < 0 or (source and source.level.whole > stat.whole + ladder.first + step):
            return source.level if source and source.level.value > 0 else None
        label = f"{shown(points)} point{'' if points == 1 else 's'}, {row.difficulty.replace('_', ' ')}"
        if source and credit:
            label += f", with {shown(credit)} more for the default from {source.level.terms[0].label}"
        return stat.plus(ladder.first + step, label)

    def _best_default(self, row: Skill) -> Source | None:
        if row.difficulty == "wildcard":
            return None
        sources = []
        for default, skill in self._once("candidates", row, self._candidates):
            # Among skills that lead back to each other, defaults run one way only: from the better to the worse.
            if skill and row.id in self._once("reach", skill, self._reach) and self._rank(skill) <= self._rank(row):
                continue
            if source := self._source(default, skill):
                own = self.bonuses(skill).value if skill and default.base == "skill" else 0
                sources.append(source._replace(level=source.level.plus(-own, "less that skill's bonuses").floored()))
        return max(sources, key=lambda source: source.level.value, default=None)

    def _candidates(self, row: Skill) -> list[tuple[Default, Skill | None]]:
        """Once points have been bought up from a default, it is the only one."""
        found = [
            (default, skill)
            for default in row.defaults
            for skill in self._origins(default, trained=True)
            if skill is None or skill.id != row.id
        ]
        return [each for each in found if row.points > 0 and _same(*each, row.chosen_default)] or found

    def _reach(self, row: Skill) -> set[str]:
        seen, waiting = {row.id}, [row]
        while waiting:
            for _, skill in self._once("candidates", waiting.pop(), self._candidates):
                if skill and skill.id not in seen:
                    seen.add(skill.id)
                    waiting.append(skill)
        return seen

    def _rank(self, row: Skill) -> tuple[bool, int, str]:
        ladder = Ladder(self._sheet, row)
        free = not (row.technique or (row.chosen_default and row.chosen_default.base in SKILL_BASES))
        unaided = self._stat(row.stat).whole + ladder.first + ladder.step(row.points)
        return free, row.fixed_level or unaided, title(row)

    def _technique(self, row: Learned, source: Source | None, limit: int | None, bonuses: Worked) -> Worked | None:
        if source is None:
            return None
        points = math.floor(self._points(row))
        gain = max(0, points - (row.difficulty in ("hard", "very_hard")))
        level = source.level.plus(gain, f"{points} point{'' if points == 1 else 's'}").plus_all(bonuses)
        if limit is not None:
            level = level.at_most(source.level.value - source.default.modifier + limit, "the technique's limit")
        return level.floored()

    def _ritual(self, row: Spell) -> Worked | None:
        defaults = [Default(name=row.ritual_skill, specialty=c, modifier=-row.prerequisite_count) for c in row.colleges]
        sources = [source for default in defaults for source in self.sources(default)]
        general = self.sources(Default(name=row.ritual_skill, modifier=-row.prerequisite_count - 6))
        sources += [source for source in general if source.skill and not source.skill.specialty]
        levels = [level for source in sources if (level := self._technique(row, source, 0, Worked()))]
        return max(levels, key=lambda level: level.value, default=None)

    def _plain_base(self, default: Default, capped: bool) -> Worked | None:
        sheet = self._sheet
        if not number_matches(default.tech_level, sheet.tech_level()):
            return None
        if default.base.isdecimal():
            return Worked.of(int(default.base), "flat")
        if default.base == "dodge":
            return sheet.dodge().summary("Dodge")
        if default.base not in sheet.rules.stats:
            return None
        stat = self._stat(default.base)
        return stat.at_most(sheet.work("default.cap").value) if capped else stat

    def _stat(self, stat_id: str) -> Worked:
        return self._sheet.once(("basis", stat_id), lambda: self._basis(stat_id))

    def _basis(self, stat_id: str) -> Worked:
        sheet = self._sheet
        stat_id = sheet.rules.stand_ins.get(stat_id, stat_id)
        if stat_id not in sheet.rules.stats:
            return Worked.of(int(stat_id) if stat_id.isdecimal() else 0, "flat")
        score = sheet.current(stat_id) if stat_id in sheet.rules.pools else sheet.stat(stat_id).value
        return sheet.work("default.stat", start=Worked.of(score, sheet.rules.name_of(stat_id)))

    def _encumbrance(self, row: Learned) -> int:
        penalty = row.encumbrance_penalty if isinstance(row, Skill) and row.fixed_level is None else 0
        return -penalty * self._sheet.encumbrance_for_skills if penalty else 0


def _same(default: Default, skill: Skill | None, chosen: Default | None) -> bool:
    if chosen is None or (chosen.base, chosen.modifier) != (default.base, default.modifier):
        return False
    return not skill or (
        text_matches(chosen.name, skill.name) and text_matches(chosen.specialty or "", skill.specialty)
    )


def _fits(bonus: object, row: Learned) -> bool:
    if isinstance(bonus, SkillBonus) and isinstance(row, Skill):
        details = text_matches(bonus.specialty, row.specialty)
        details = details and text_matches(bonus.optional_specialty, row.optional_specialty)
    elif isinstance(bonus, SpellBonus) and isinstance(row, Spell):
        details = any_matches(bonus.college, row.colleges) and text_matches(bonus.power_source, row.power_source)
    else:
        return False
    return details and text_matches(bonus.name, row.name) and any_matches(bonus.tags, row.tags)
