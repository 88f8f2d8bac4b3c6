"""Building the characters and situation of a worked example, with the facts that play would derive from its inputs."""

import re
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from gurps_desk.core.formula import Value, formula
from gurps_desk.core.numbers import Number
from gurps_desk.core.text import normalize
from gurps_desk.core.working import Worked
from gurps_desk.model.bonus import ArmorBonus, StatBonus
from gurps_desk.model.build import Build
from gurps_desk.model.character import Character
from gurps_desk.model.rows import Skill, Trait
from gurps_desk.model.rule import Example, Rulebook
from gurps_desk.model.state import Condition
from gurps_desk.play.base.blow import Blow, damage_facts, location_facts
from gurps_desk.play.state.hit_location import find_location
from gurps_desk.play.state.roll_targets import RollBasis, roll_target
from gurps_desk.rules.catalogue.attack_order import ROLES, place_of, role_at
from gurps_desk.rules.catalogue.declaration import Slot
from gurps_desk.rules.catalogue.variables import VARIABLES
from gurps_desk.rules.derived.sheet import NOBODY, Sheet, sheet_of
from gurps_desk.rules.evaluation.dependencies import final_slot_fact_name, final_slot_facts
from gurps_desk.rules.evaluation.scope import Situation

ROW_CALL = re.compile(r"""(has|skill) \( (['"])(.+)\2 \)""")
"""Matches an example's input for a trait or skill, such as `has ( "Luck" )`, after respelling."""
_PASSES = 4
_USUAL_ROLL = 10
_ROLLS = {"attack.skill": "attack", "defense.skill": "defense"}
_FINAL = {"hit.basic": "damage.basic", "hit.blow": "damage.blow", "hit.injury": "damage.injury"}


class Staged(NamedTuple):
    sheet: Sheet
    situation: Situation
    slot: Slot | None
    """The first attack or defense slot that the example asks about. It tells which role the character has."""


def staged(example: Example, rulebook: Rulebook) -> Staged:
    rules = sheet_of(NOBODY, rulebook).rules
    asked = [name for text in example.expect for name in sorted(formula(text).names)]
    slots = [rules.slots[name] for name in asked if name in rules.slots]
    slot = next((each for each in slots if role_at(place_of(each, rules.checks))), None)
    role = role_at(place_of(slot, rules.checks)) if slot else None
    given = {_without_role(name, role): value for name, value in example.facts.items()}
    of_the_foe = {name.removeprefix("foe."): value for name, value in given.items() if name.startswith("foe.")}
    sheet = _sheet(example, given, rulebook)
    foe = _sheet(Example(text="", expect=example.expect), of_the_foe, rulebook, is_foe=True) if of_the_foe else None
    parrying = bool(slot and "defense" in slot.situations and "hit" not in slot.situations)
    situation = _with_rolls(sheet, Situation(_implied_facts(sheet, given, parrying=parrying) | given, foe), asked)
    if _number(given, "damage.basic") is not None:
        sheet, situation = _after_the_blow(sheet, situation)
    return Staged(sheet, situation, slot)


def _without_role(name: str, role: str | None) -> str:
    party, _, member = name.partition(".")
    return name if party not in ROLES else member if party == role else f"foe.{member}"


def _number(facts: Mapping[str, Value], name: str) -> Number | None:
    return value if isinstance(value := facts.get(name), int | Fraction) else None


def _implied_facts(sheet: Sheet, given: Mapping[str, Value], *, parrying: bool) -> dict[str, Value]:
    """The facts implied by the `given` ones. With `parrying`, `weapon.*` is not the attack's weapon."""
    facts = final_slot_facts(
        {slot: given[name] for name, slot in _FINAL.items() if name in given and slot not in given}
    )
    if "damage.type" in given:
        facts |= damage_facts(sheet, str(given["damage.type"]))
    place = next((each for each in sheet.hit_locations if each.kind == normalize(str(given.get("location")))), None)
    facts |= location_facts(place) if place else {}
    for kind in ("attack", "weapon"):
        if any(given.get(f"{kind}.{each}") for each in ("thrown", "firearm", "missile")):
            facts[f"{kind}.ranged"] = True
    for name, value in () if parrying else (facts | dict(given)).items():
        kind, _, member = name.partition(".")
        if (twin := f"{'weapon' if kind == 'attack' else 'attack'}.{member}") in VARIABLES and name in VARIABLES:
            facts |= {twin: value} if kind in ("attack", "weapon") else {}
    if (margin := _number(given, "attack.margin")) is not None:
        skill = _number(given, "attack.skill")
        facts |= {"attack.missed": margin < 0, "attack.rolled": _USUAL_ROLL if skill is None else skill - margin}
    if (margin := _number(given, "defense.margin")) is not None:
        facts |= {"defense.rolled": True, "success": margin >= 0}
    if (margin := _number(given, "margin")) is not None:
        facts["success"] = margin >= 0
    return facts


def _with_rolls(sheet: Sheet, situation: Situation, asked: list[str]) -> Situation:
    """Apply the general roll modifiers to a given skill if the example asks about it. Otherwise treat it as final."""
    for slot, kind in _ROLLS.items():
        if (level := _number(situation.facts, slot)) is not None:
            basis = RollBasis(Worked.of(level, "given"), kind, "dx" if kind == "attack" else "")
            start = (
                {slot: roll_target(sheet, basis, situation).value} if slot in asked else final_slot_facts({slot: level})
            )
            situation = situation.given(start)
    return situation


def _after_the_blow(sheet: Sheet, situation: Situation) -> tuple[Sheet, Situation]:
    """Deal the example's damage against its DR, so that each later figure is derived as in play."""
    facts = situation.facts
    location, kind = str(facts.get("location", "")), str(facts.get("damage.type", "cr"))
    if (dr := _number(facts, "damage.dr")) is not None:
        more = dr - find_location(sheet, location).dr(kind).value
        armor = Trait(name="Armor", bonuses=(ArmorBonus(to="dr", amount=more, locations=("all", "eye")),))
        sheet = sheet_of(sheet.character.with_build(traits=(*sheet.build.traits, armor)), sheet.rulebook)
    rolled, divisor = Worked.of(_number(facts, "damage.basic") or 0, "given"), _number(facts, "hit.armor_divisor")
    blow = Blow(sheet, situation, find_location(sheet, location), kind, rolled, divisor or 1)
    found = {
        name: value for name, value in blow.aftermath.facts.items() if name not in map(final_slot_fact_name, facts)
    }
    return sheet, Situation(found | dict(facts), situation.foe)


def _sheet(example: Example, facts: Mapping[str, Value], rulebook: Rulebook, *, is_foe: bool = False) -> Sheet:
    """Build the example's character from the facts about it, so that everything derived from them follows."""
    calls = [(call[1], call[3], value) for name, value in facts.items() if (call := ROW_CALL.fullmatch(name))]
    named: dict[str, dict[str, Number]] = {name: {} for kind, name, value in calls if kind == "has" and value}
    levels = example.skills | {name: n for kind, name, n in calls if kind == "skill" and isinstance(n, int)}
    traits = tuple(
        Trait(name=name, bonuses=tuple(StatBonus(to="stat", stat=stat, amount=n) for stat, n in bonuses.items()))
        for name, bonuses in (named | example.traits).items()
    )
    skills = tuple(Skill(name=name, points=1, fixed_level=level) for name, level in levels.items())
    build = Build(bought=example.bought, traits=traits, skills=skills)
    character = Character(name="Example", role="npc" if is_foe else "player", build=build)
    numbers = {name: value for name in facts if (value := _number(facts, name)) is not None}
    whole = _with_scores(character, numbers | example.scores, rulebook)
    current = _with_prefix(numbers, "current") | example.current
    conditions = {**Counter(example.conditions), **_with_prefix(numbers, "condition")}
    character = whole.character.with_state(
        spent={pool: whole.spent_to_reach(pool, int(left)) for pool, left in current.items()},
        conditions=tuple(Condition(kind=kind, level=int(level)) for kind, level in conditions.items() if level),
        counters=_with_prefix(numbers, "counter"),
        posture=normalize(str(facts.get("posture", character.state.posture))),
    )
    if "maneuver" in facts:
        character = character.with_stance(maneuver=normalize(str(facts["maneuver"])))
    return sheet_of(character, rulebook)


def _with_prefix(numbers: Mapping[str, Number], family: str) -> dict[str, Number]:
    return {name.partition(".")[2]: value for name, value in numbers.items() if name.startswith(f"{family}.")}


def _with_scores(character: Character, scores: Mapping[str, Number], rulebook: Rulebook) -> Sheet:
    stats = sheet_of(character, rulebook).rules.stats
    # One stat may be the base of another, in either order.
    for stat in [stat for stat in scores if stat in stats] * _PASSES:
        levels = sheet_of(character, rulebook).levels_for_score(stat, scores[stat])
        if levels != character.build.bought.get(stat, 0):
            character = character.with_build(bought={**character.build.bought, stat: levels})
    return sheet_of(character, rulebook)
