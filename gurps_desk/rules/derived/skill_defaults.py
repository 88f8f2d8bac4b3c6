"""Defaults: the level at which a skill, technique or weapon can be used, based on another skill or a stat."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple, Protocol

from gurps_desk.core.text import normalize
from gurps_desk.core.working import Term, Worked
from gurps_desk.model.matching import number_matches, text_matches
from gurps_desk.model.rows import Learned, Skill
from gurps_desk.model.weapon import Default
from gurps_desk.rules.derived.skill_costs import SkillCosts
from gurps_desk.rules.derived.skill_facts import default_facts, may_open_defaults
from gurps_desk.rules.derived.stat_sheet import StatSheet
from gurps_desk.rules.evaluation.scope import Situation
from gurps_desk.rules.evaluation.sheet_cache import remembered
from gurps_desk.rules.row_titles import skill_title

SKILL_BASES = ("skill", "parry", "block")
_DEFAULT_SLOTS = ("default.modifier", "default.allowed")


class RuledDefault(Default):
    """A default whose modifier a rule has given or changed."""

    working: tuple[Term, ...] = ()
    listed: int | None = None
    """The modifier as listed on the sheet. None if the sheet does not list this default."""


class DefaultSource(NamedTuple):
    """A default that is open to the character, and the level it gives."""

    level: Worked
    default: Default
    skill: Skill | None = None


class SkillLevels(Protocol):
    """What defaults need of `Skills`."""

    rows: list[Skill]

    def level(self, row: Learned) -> Worked | None: ...
    def bonuses(self, row: Learned) -> Worked: ...
    def basis(self, stat_id: str, /) -> Worked: ...
    def stat_of(self, row: Learned) -> str: ...
    def situation(self, row: Learned) -> Situation: ...


class Defaults:
    def __init__(self, sheet: StatSheet, skills: SkillLevels, stateless: Defaults | None) -> None:
        self._sheet, self._skills, self.stateless = sheet, skills, stateless
        self.results: dict[Hashable, Any] = {}
        self._is_ruled = any(map(sheet.rules.adjustments.get, _DEFAULT_SLOTS))
        self._by_name: dict[str, list[Skill]] = stateless._by_name if stateless else _by_name(skills.rows)
        self._by_id: dict[str, Skill] = stateless._by_id if stateless else {row.id: row for row in skills.rows}

    def sources(self, default: Default, trained: bool = False, capped: bool = True) -> Iterator[DefaultSource]:
        """What `default` gives, modifier included: one entry for a stat, or one for each skill that fits."""
        origins = self._source_skills(default, trained)
        if self._is_ruled and not (origins or trained):
            return self._unlisted(default)
        return filter(None, (self._source(default, skill, capped) for skill in origins))

    def of_technique(self, row: Skill) -> DefaultSource | None:
        sources = self.sources(row.defaults[0], trained=True, capped=False) if row.defaults else ()
        return max(sources, key=lambda source: source.level.value, default=None)

    def best_default(self, row: Skill) -> DefaultSource | None:
        if row.difficulty == "wildcard":
            return None
        sources = []
        for default, skill in self._own_candidates(row.id) if self._by_id.get(row.id) is row else self._candidates(row):
            # Among skills that lead back to each other, defaults run one way only: from the better to the worse.
            if skill and row.id in self._reachable_skills(skill.id) and self._rank(skill) <= self._rank(row):
                continue
            if source := self._source(default, skill):
                own = self._skills.bonuses(skill).value if skill and default.base == "skill" else 0
                sources.append(source._replace(level=source.level.plus(-own, "less that skill's bonuses").floored()))
        return max(sources, key=lambda source: source.level.value, default=None)

    def _unlisted(self, default: Default) -> Iterator[DefaultSource]:
        """The level of a skill that is not on the sheet, such as a weapon's, from a default that a rule gives it."""
        if default.base == "skill" and default.name and isinstance(default.name, str) and not default.modifier:
            specialty = default.specialty if isinstance(default.specialty, str) else ""
            row = Skill(id="", name=default.name, specialty=specialty)
            if source := self.best_default(row):
                yield DefaultSource(source.level.summary(skill_title(row)), default, row)

    def _matching(self, default: Default) -> list[Skill]:
        rows = self._by_name.get(normalize(default.name), []) if isinstance(default.name, str) else self._skills.rows
        return [
            row
            for row in rows
            if text_matches(default.name or None, row.name)
            and text_matches(default.specialty or None, row.specialty)
            and number_matches(default.tech_level, self._sheet.tech_level(row.tech_level))
        ]

    def _source_skills(self, default: Default, trained: bool) -> list[Skill | None]:
        if default.base not in SKILL_BASES:
            return [None]
        rows = self._matching(default)
        return [row for row in rows if not trained or row.is_trained or row.technique]

    def _source(self, default: Default, skill: Skill | None, capped: bool = True) -> DefaultSource | None:
        level = self._skills.level(skill) if skill else self._plain_base(default, capped)
        if level is None:
            return None
        if skill:
            level = level.summary(skill_title(skill))
        if default.base in ("parry", "block"):
            level = self._sheet.defense_from(default.base, level)
        if isinstance(default, RuledDefault):
            return DefaultSource(level.plus_all(Worked(default.modifier, default.working)), default, skill)
        return DefaultSource(level.plus(default.modifier, "default"), default, skill)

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
        stat = self._skills.basis(default.base)
        return stat.at_most(sheet.work("default.cap").value) if capped else stat

    def _candidates(self, row: Skill) -> list[tuple[Default, Skill | None]]:
        """The defaults that the skill could use, each with its skill. Only the chosen one, if it was bought up."""
        stat = self._skills.stat_of(row)
        found = [
            (default.but(base=stat) if default.base == row.stat != stat else default, skill)
            for default in row.defaults
            for skill in self._source_skills(default, trained=True)
            if skill is None or skill.id != row.id
        ]
        if self._is_ruled and not row.technique:
            found = list(self._under_the_rules(row, found))
        return [each for each in found if row.points > 0 and _is_chosen_default(*each, row.chosen_default)] or found

    def _under_the_rules(
        self, row: Skill, listed: list[tuple[Default, Skill | None]]
    ) -> Iterator[tuple[Default, Skill | None]]:
        """The listed defaults as the rules change them, and any that the rules add from other trained skills."""
        sheet, own = self._sheet, self._skills.situation(row)
        taken = {row.id, *(skill.id for _, skill in listed if skill)}
        others = self._source_skills(Default(), trained=True) if may_open_defaults(sheet, own) else ()
        unlisted = [(None, each) for each in others if each and not each.technique and each.id not in taken]
        for default, skill in (*listed, *unlisted):
            situation = own.given(default_facts(skill, default.base if default else ""))
            start = Worked.of(default.modifier, "default") if default else None
            worked = sheet.work("default.modifier", situation, start).floored()
            is_open = worked.terms and worked.terms[0].step == "start"
            if is_open and sheet.flag("default.allowed", situation):
                ruled = {"modifier": worked.whole, "working": worked.terms, "listed": default and default.modifier}
                fields: dict[str, Any] = dict(default or Default()) | ruled
                yield RuledDefault.model_construct(**fields), skill

    @remembered
    def _own_candidates(self, row_id: str) -> list[tuple[Default, Skill | None]]:
        return self._candidates(self._by_id[row_id])

    @remembered
    def _reachable_skills(self, row_id: str) -> set[str]:
        """The ids of this skill and of every skill that it defaults to, directly or indirectly."""
        seen, waiting = {row_id}, [row_id]
        while waiting:
            for _, skill in self._own_candidates(waiting.pop()):
                if skill and skill.id not in seen:
                    seen.add(skill.id)
                    waiting.append(skill.id)
        return seen

    def _rank(self, row: Skill) -> tuple[bool, int, str]:
        ladder = SkillCosts(self._sheet, row)
        free = not (row.technique or (row.chosen_default and row.chosen_default.base in SKILL_BASES))
        unaided = self._skills.basis(self._skills.stat_of(row)).whole + ladder.first + ladder.step(row.points)
        return free, row.fixed_level or unaided, skill_title(row)


def _by_name(rows: list[Skill]) -> dict[str, list[Skill]]:
    found: dict[str, list[Skill]] = {}
    for row in rows:
        found.setdefault(normalize(row.name), []).append(row)
    return found


def _is_chosen_default(default: Default, skill: Skill | None, chosen: Default | None) -> bool:
    modifier = default.listed if isinstance(default, RuledDefault) else default.modifier
    if chosen is None or (chosen.base, chosen.modifier) != (default.base, modifier):
        return False
    return not skill or (
        text_matches(chosen.name, skill.name) and text_matches(chosen.specialty or "", skill.specialty)
    )
