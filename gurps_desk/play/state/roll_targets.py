"""The number that a success roll is made against."""

from collections.abc import Iterable
from typing import NamedTuple

from gurps_desk.core.formula import Value
from gurps_desk.core.text import normalize
from gurps_desk.core.working import Worked
from gurps_desk.model.rows import Learned, Skill
from gurps_desk.model.state import RollGroup
from gurps_desk.play.state.conditions import condition_name
from gurps_desk.rules.catalogue.actions import DEFENSES, WEAPON_SKILL
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.hands import in_hand, usable_attacks
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.derived.stat_sheet import StatSheet
from gurps_desk.rules.evaluation.scope import NO_SITUATION, Situation
from gurps_desk.rules.evaluation.sheet_cache import remembered
from gurps_desk.rules.row_titles import skill_title
from gurps_desk.rules.shipped_libraries import shipped_libraries


class RollBasis(NamedTuple):
    """What a roll is made against, before the character's state is counted."""

    level: Worked
    kind: str = "stat"
    stat: str = ""
    skill: Learned | None = None
    group: RollGroup | None = None
    """The group of rolls that the GM's modifiers treat this as, where it does not follow from `kind`."""


SELF_CONTROL = "self_control"

_NOTHING = Worked()
_GROUPS: dict[str, RollGroup] = {"attack": "attacks", "defense": "defenses", "skill": "skills"}


@remembered
def stat_basis(sheet: Sheet, stat_id: str) -> RollBasis:
    stat_id = sheet.rules.stand_ins.get(stat_id, stat_id)
    level = sheet.stat(stat_id).summary(sheet.rules.name_of(stat_id))
    return RollBasis(level.floored(), "stat", _rolls_as(sheet, stat_id), group="sight" if "vision" in stat_id else None)


def skill_basis(sheet: Sheet, row: Learned) -> RollBasis:
    level = (sheet.skills.level(row) or Worked()).summary(skill_title(row))
    return RollBasis(level, "skill", _rolls_as(sheet, sheet.skills.stat_of(row)), row)


@remembered
def attack_basis(attack: Attack) -> RollBasis:
    skill = attack.source.skill if attack.source else None
    stat = _rolls_as(attack.sheet, attack.sheet.skills.stat_of(skill)) if skill else "dx"
    # A level that is not the sheet's figure for that skill keeps its terms, such as being too weak for the weapon.
    differs = skill and skill.id and attack.level.value != attack.sheet.level_of(skill)
    level = attack.level if differs else attack.level.summary(skill.name if skill else attack.title_in_use)
    return RollBasis(level, "attack", stat, skill)


def named_basis(sheet: Sheet, name: str) -> RollBasis | None:
    """A stat by id, or the best defense or skill of that name.

    A self-control roll starts from 0, since each trait has its own.
    """
    if name == SELF_CONTROL:
        return RollBasis(Worked(), SELF_CONTROL)
    if name == WEAPON_SKILL:
        held = in_hand(sheet)
        return attack_basis(held)._replace(kind="skill") if held else stat_basis(sheet, "dx")
    if name in sheet.rules.stats:
        return stat_basis(sheet, name)
    if normalize(name) in DEFENSES:
        return _defense_basis(sheet, normalize(name))
    return _best(skill_basis(sheet, row) for row in _named(sheet.skills.rows, name) if sheet.skills.level(row))


def basis_or_default(sheet: Sheet, name: str) -> RollBasis | None:
    """The named basis or, for a skill not on the sheet, its book default. None if it cannot be rolled (B173)."""
    if basis := named_basis(sheet, name):
        return basis
    listed = [row for library in shipped_libraries(sheet.rules.edition.id, "skills") for row in library.skills]
    stem, _, specialty = name.removesuffix(")").partition(" (")
    rows = _named(listed, name) or [row.but(specialty=specialty) for row in _named(listed, stem)]
    untrained = (row.but(id="", points=0) for row in rows)
    return _best(skill_basis(sheet, row) for row in untrained if sheet.skills.level(row))


def _named(rows: Iterable[Skill], name: str) -> list[Skill]:
    return [row for row in rows if normalize(name) in (normalize(row.name), normalize(skill_title(row)))]


def _best(bases: Iterable[RollBasis]) -> RollBasis | None:
    return max(bases, key=lambda basis: basis.level.value, default=None)


def _defense_basis(sheet: Sheet, kind: str) -> RollBasis | None:
    armed = (each.parry if kind == "parry" else each.block for each in usable_attacks(sheet))
    best = sheet.dodge() if kind == "dodge" else max(filter(None, armed), key=lambda each: each.value, default=None)
    return RollBasis(best.summary(kind.title()), "defense") if best else None


def best_basis(sheet: Sheet, *names: str) -> RollBasis:
    """The highest of several stats and skills, of which at least one must be a stat."""
    return max(filter(None, (named_basis(sheet, name) for name in names)), key=lambda basis: basis.level.value)


def roll_facts(basis: RollBasis) -> dict[str, Value]:
    skill = normalize(basis.skill.name) if basis.skill else ""
    return {"roll.kind": basis.kind, "roll.stat": basis.stat, "roll.skill": skill}


def roll_target(sheet: Sheet, basis: RollBasis, situation: Situation = NO_SITUATION) -> Worked:
    """The level with everything that weighs on the character's rolls: wounds, shock, the GM's own effects."""
    situation = situation.given(roll_facts(basis))
    penalty = sheet.work("roll.penalty", situation, start=_NOTHING)
    target = sheet.work("roll.target", situation, start=basis.level.plus_all(penalty))
    if basis.kind != "passive":
        group = basis.group or _GROUPS.get(basis.kind, "other")
        for condition in sheet.state.conditions:
            if condition.modifier and (not condition.applies_to or group in condition.applies_to):
                target = target.plus(condition.modifier, condition_name(sheet, condition))
    return target.floored()


def _rolls_as(sheet: StatSheet, stat_id: str) -> str:
    return sheet.rules.stats[stat_id].rolls_as if stat_id in sheet.rules.stats else ""
