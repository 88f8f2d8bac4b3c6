"""Which of a character's bonuses reach a given weapon."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from gurps_desk.core.numbers import Number
from gurps_desk.core.working import Worked
from gurps_desk.model.bonus import WeaponBonus, WeaponFigure
from gurps_desk.model.matching import any_matches, number_matches, text_matches
from gurps_desk.model.rows import Row, Skill
from gurps_desk.rules.bonuses import Granted, granted_by

if TYPE_CHECKING:
    from gurps_desk.rules.attacks import Attack

_UNTRAINED = -(10**9)
"""A relative level below any that a bonus could ask for."""


def bonuses_for(attack: Attack, figure: WeaponFigure) -> list[tuple[WeaponBonus, Granted]]:
    offered = attack.once("bonuses", lambda: _offered(attack))
    return [(bonus, each) for bonus, each in offered if bonus.figure == figure and _fits(attack, bonus, each.owner)]


def with_bonuses(attack: Attack, worked: Worked, figure: WeaponFigure) -> Worked:
    start = worked.value
    for bonus, granted in bonuses_for(attack, figure):
        share = Fraction(start, 100) if bonus.percent else 1
        worked = worked.plus(attack.sheet.amount(granted) * share, granted.label)
    return worked


def improved(attack: Attack, figure: WeaponFigure, listed: Number) -> Number:
    return with_bonuses(attack, Worked(listed), figure).value


def _offered(attack: Attack) -> list[tuple[WeaponBonus, Granted]]:
    # The owner's own bonuses count even while it is put away.
    others = (each for each in attack.sheet.granted("weapon") if each.owner.id != attack.owner.id)
    return [(each.bonus, each) for each in (*granted_by(attack.owner), *others) if isinstance(each.bonus, WeaponBonus)]


def _fits(attack: Attack, bonus: WeaponBonus, giver: Row) -> bool:
    if not text_matches(bonus.usage, attack.weapon.usage):
        return False
    if bonus.weapons == "own":
        return giver.id == attack.owner.id
    if not any_matches(bonus.tags, attack.owner.tags):
        return False
    if bonus.weapons == "named":
        return text_matches(bonus.name, attack.name)
    return any(_asks_for(attack, bonus, skill) for skill in _skills_used(attack))


def _skills_used(attack: Attack) -> list[Skill | None]:
    """Its best skill and, if that is a technique, the skill underneath."""
    best = max((each for each in attack.sources if each.skill), key=lambda source: source.level.value, default=None)
    skill = best.skill if best else None
    if skill and skill.technique:
        underneath = attack.sheet.defaults.of_technique(skill)
        return [skill, underneath.skill if underneath else None]
    return [skill]


def _asks_for(attack: Attack, bonus: WeaponBonus, skill: Skill | None) -> bool:
    trained = skill and (skill.points > 0 or skill.fixed_level is not None)
    relative = attack.sheet.skills.relative(skill) if skill and trained else None
    return (
        text_matches(bonus.name, skill.name if skill else "")
        and text_matches(bonus.specialty, skill.specialty if skill else "")
        and number_matches(bonus.relative_level, _UNTRAINED if relative is None else relative)
    )
