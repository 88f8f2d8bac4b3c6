"""Which of a character's bonuses reach a given weapon."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from gurps_desk.core.numbers import Number
from gurps_desk.core.working import Worked
from gurps_desk.model.bonus import WeaponBonus, WeaponFigure
from gurps_desk.model.matching import any_matches, number_matches, text_matches
from gurps_desk.model.rows import Row, Skill
from gurps_desk.model.weapon import Weapon
from gurps_desk.rules.derived.bonuses import GrantedBonus, granted_by
from gurps_desk.rules.derived.skill_defaults import DefaultSource
from gurps_desk.rules.derived.skill_sheet import SkillSheet

_UNTRAINED = -(10**9)
"""A relative level below any that a bonus could ask for."""


@dataclass(frozen=True)
class WeaponBonuses:
    sheet: SkillSheet
    owner: Row
    weapon: Weapon
    name: str
    sources: Callable[[], list[DefaultSource]]
    """Returns the weapon's defaults. Lazy, since they are needed only if a bonus depends on skill."""

    def on(self, figure: WeaponFigure) -> list[tuple[WeaponBonus, GrantedBonus]]:
        return [
            (bonus, each) for bonus, each in self._offered if bonus.figure == figure and self._fits(bonus, each.owner)
        ]

    @property
    def figures(self) -> set[WeaponFigure]:
        """The weapon figures that any bonus might change."""
        return {bonus.figure for bonus, _ in self._offered}

    def added_to(self, worked: Worked, figure: WeaponFigure) -> Worked:
        start = worked.value
        for bonus, granted in self.on(figure):
            share = Fraction(start, 100) if bonus.percent else 1
            worked = worked.plus(self.sheet.amount(granted) * share, granted.label)
        return worked

    def applied_to(self, figure: WeaponFigure, listed: Number) -> Number:
        return self.added_to(Worked(listed), figure).value

    @cached_property
    def _offered(self) -> list[tuple[WeaponBonus, GrantedBonus]]:
        # The owner's own bonuses count even while it is put away.
        others = (each for each in self.sheet.granted("weapon") if each.owner.id != self.owner.id)
        return [
            (each.bonus, each) for each in (*granted_by(self.owner), *others) if isinstance(each.bonus, WeaponBonus)
        ]

    def _fits(self, bonus: WeaponBonus, giver: Row) -> bool:
        if not text_matches(bonus.usage, self.weapon.usage):
            return False
        if bonus.weapons == "own":
            return giver.id == self.owner.id
        if not any_matches(bonus.tags, self.owner.tags):
            return False
        if bonus.weapons == "named":
            return text_matches(bonus.name, self.name)
        if bonus.figure == "damage" and self.weapon.fixed_level is not None and self.weapon.damage.muscle == "none":
            # A stat block's dice already include what a skill such as Brawling adds.
            return False
        return any(self._fits_skill(bonus, skill) for skill in self._skills_used())

    def _skills_used(self) -> list[Skill | None]:
        """The weapon's best skill and, if that is a technique, its base skill."""
        best = max((each for each in self.sources() if each.skill), key=lambda source: source.level.value, default=None)
        skill = best.skill if best else None
        if skill and skill.technique:
            underneath = self.sheet.defaults.of_technique(skill)
            return [skill, underneath.skill if underneath else None]
        return [skill]

    def _fits_skill(self, bonus: WeaponBonus, skill: Skill | None) -> bool:
        trained = skill and skill.is_trained
        relative = self.sheet.skills.relative(skill) if skill and trained else None
        return (
            text_matches(bonus.name, skill.name if skill else "")
            and text_matches(bonus.specialty, skill.specialty if skill else "")
            and number_matches(bonus.relative_level, _UNTRAINED if relative is None else relative)
        )
