"""What every formula can know about the character it concerns."""

from __future__ import annotations

import re
from collections.abc import Mapping

from gurps_desk.core.dice import parse_dice
from gurps_desk.core.formula import Value, as_number, value_text
from gurps_desk.core.text import normalize
from gurps_desk.model.rows import Item
from gurps_desk.model.tree import leaves
from gurps_desk.rules.catalogue.declaration import Lookup
from gurps_desk.rules.derived.attacks import ArmedSheet
from gurps_desk.rules.derived.hands import hands_free
from gurps_desk.rules.derived.injury_facts import INJURY_FACTS
from gurps_desk.rules.derived.points import points_of
from gurps_desk.rules.derived.weapon_classes import covers, weapons_covered
from gurps_desk.rules.evaluation.sheet_cache import remembered
from gurps_desk.rules.weapon_notation import leading_number

_DICE = re.compile(r"\d+d\d*([+-]\d+)?(x[\d.]+)?")


def _maneuver_family(sheet: ArmedSheet) -> str:
    maneuver = sheet.rules.maneuvers.get(sheet.state.stance.maneuver)
    return (maneuver.family or maneuver.id) if maneuver else ""


def _maneuver_action(sheet: ArmedSheet) -> str:
    maneuver = sheet.rules.maneuvers.get(sheet.state.stance.maneuver)
    return maneuver.action if maneuver else ""


def _aiming(sheet: ArmedSheet) -> bool:
    focus = sheet.state.stance.focus
    return bool(focus and (attack := sheet.attack(focus.weapon)) and attack.weapon.ranged)


def _holding_spell(sheet: ArmedSheet) -> bool:
    charged = sheet.state.charged
    return bool(charged) and any(each.is_missile_spell and each.owner.id in charged for each in sheet.attacks)


def _crippled(sheet: ArmedSheet, *kinds: str, side: str | None = None) -> bool:
    names = {w.location for w in sheet.state.wounds if w.disables}
    return bool(names) and any(
        place.name in names and place.kind in kinds and side in (None, place.side) for place in sheet.hit_locations
    )


def _latest_injury(sheet: ArmedSheet) -> int:
    wounds = sheet.state.wounds
    return sum(each.injury for each in wounds if each.at == wounds[-1].at)


def _dr_against_burning(sheet: ArmedSheet) -> int:
    return min((place.dr("burn").whole for place in sheet.hit_locations if place.name == place.trunk), default=0)


def _shield_size(sheet: ArmedSheet) -> str:
    words = re.findall(r"[a-z]+", normalize(" ".join(term.label for term in sheet.shield.terms)))
    return next((size for size in ("small", "medium", "large") if size in words), "")


def _count_known(sheet: ArmedSheet, technique: bool) -> int:
    skills = (row for row in leaves(sheet.build.skills) if row.points > 0 and row.technique == technique)
    return len({(normalize(row.name), normalize(row.specialty), row.tech_level) for row in skills})


def _lacking_snap_shot(sheet: ArmedSheet) -> int:
    return sum(attack.weapon.ranged and attack.weapon.snap_shot is None for attack in sheet.attacks)


def _lacking_pd(sheet: ArmedSheet) -> int:
    armor, with_pd = (
        {each.owner.id for each in sheet.granted(to) if isinstance(each.owner, Item)} for to in ("dr", "pd")
    )
    return len(armor - with_pd)


def counter_name(name: Value, key: Value) -> str:
    return f"{name} {normalize(value_text(key))}".strip()


def _cell(value: Value) -> Value:
    """A table cell's value, with text such as `2d+1` parsed as dice."""
    return parse_dice(value) if isinstance(value, str) and _DICE.fullmatch(value) else value


@remembered
def _broken(sheet: ArmedSheet, limit_id: str) -> bool:
    limit = sheet.rules.limits.get(limit_id)
    excess = limit and sheet.scope(limit).evaluate(limit.excess)
    return as_number(excess or 0) > 0


SPELLED_OUT = {
    "st": "Strength",
    "dx": "Dexterity",
    "iq": "Intelligence",
    "ht": "Health",
    "per": "Perception",
    "hp": "Hit Points",
    "fp": "Fatigue Points",
    "sm": "Size Modifier",
}
"""The full names of abbreviated stats, which people may search for."""

FACTS: Mapping[str, Lookup] = {
    "encumbrance": Lookup("encumbrance", lambda sheet: sheet.encumbrance, "From 0 for none to 4 for extra-heavy."),
    "posture": Lookup("posture", lambda sheet: sheet.state.posture),
    "maneuver": Lookup("maneuver", lambda sheet: sheet.state.stance.maneuver, "The one taken this turn."),
    "maneuver_family": Lookup(
        "maneuver", _maneuver_family, "The same, with the kinds of All-Out Attack or Defense as one."
    ),
    "maneuver_action": Lookup("kind of maneuver", _maneuver_action, "What it does, whatever it is called."),
    "is_aiming": Lookup("aiming", _aiming, "With a ranged weapon."),
    "holding_spell": Lookup("holding a missile spell", _holding_spell),
    "hands_free": Lookup("free hands", hands_free),
    "weapon_arm_crippled": Lookup("crippled weapon arm", lambda sheet: _crippled(sheet, "arm", "hand", side="weapon")),
    "leg_crippled": Lookup("crippled leg or foot", lambda sheet: _crippled(sheet, "leg", "foot")),
    "shield_arm_crippled": Lookup("crippled shield arm", lambda sheet: _crippled(sheet, "arm", "hand", side="shield")),
    "latest_injury": Lookup("latest injury", _latest_injury, "From all the wounds of one second, or one round."),
    "dr_against_burning": Lookup("DR against burning", _dr_against_burning, "On the torso."),
    "out": Lookup("out of the fight", lambda sheet: sheet.out),
    "blocks_made": Lookup("blocks this turn", lambda sheet: sheet.state.stance.blocks),
    "has_attacked": Lookup("attacked this turn", lambda sheet: bool(sheet.state.stance.attacked_with)),
    "weapons_lacking_snap_shot": Lookup("ranged weapons with no Snap Shot", _lacking_snap_shot),
    "armor_lacking_pd": Lookup("pieces of armor with no PD", _lacking_pd),
    "shield": Lookup("shield", lambda sheet: sheet.shield.value, "The Defense Bonus of a ready shield."),
    "shield_size": Lookup("size of shield", _shield_size, "If its name says."),
    "unspent_points": Lookup("unspent points", lambda sheet: points_of(sheet).unspent.value, "Character points."),
    "height": Lookup("height in inches", lambda sheet: sheet.build.profile.height or 0),
    "age_in_years": Lookup("age in years", lambda sheet: leading_number(sheet.build.profile.age), "0 if not given."),
    "male": Lookup("male", lambda sheet: normalize(sheet.build.profile.gender) in ("male", "m", "man")),
    "player_character": Lookup("player character", lambda sheet: sheet.character.role == "player"),
    "minor": Lookup("one of several identical foes", lambda sheet: bool(sheet.character.copy_of)),
    "skills_known": Lookup(
        "skills", lambda sheet: _count_known(sheet, technique=False), "How many have points in them."
    ),
    "techniques_known": Lookup(
        "techniques", lambda sheet: _count_known(sheet, technique=True), "How many have points in them."
    ),
    "spells_known": Lookup(
        "spells",
        lambda sheet: sum(row.points > 0 for row in leaves(sheet.build.spells)),
        "How many have points in them.",
    ),
    **INJURY_FACTS,
}

FAMILIES: Mapping[str, Lookup] = {
    "current": Lookup(
        "current {}",
        lambda sheet, pool: sheet.current(pool),
        "What is left in a pool. For one that counts up, the count.",
    ),
    "lost": Lookup("{} lost", lambda sheet, pool: sheet.state.spent.get(pool, 0), "How much of a pool is spent."),
    "base": Lookup("base {}", lambda sheet, stat: sheet.base_score(stat), "A stat before levels and bonuses."),
    "raised": Lookup(
        "levels of {}",
        lambda sheet, stat: sheet.stat(stat).value - sheet.base_score(stat),
        "How far a stat is above its base.",
    ),
    "exists": Lookup(
        "{} in use", lambda sheet, stat: stat in sheet.rules.stats, "Whether the rules in force have this stat."
    ),
    "condition": Lookup(
        "{}", lambda sheet, kind: sheet.condition_level(kind), "The level of a condition; 0 without it."
    ),
    "with_foe": Lookup(
        "{}", lambda sheet, kind: 0, "The level of a condition that holds between the character and the foe."
    ),
    "counter": Lookup(
        "{}",
        lambda sheet, name: sheet.state.counters.get(name, 0),
        "A number that checks and options keep for the character. It starts at 0.",
    ),
    "used": Lookup(
        "{} used this turn",
        lambda sheet, option: option in sheet.state.stance.options_used,
        "Whether a defense option has been taken since the last turn.",
    ),
    "broken": Lookup("{} broken", _broken, "Whether the character is past a limit."),
    # The situation supplies these, and they default to 0.
    "option": Lookup(
        "{}", lambda sheet, option: 0, "The level of an option taken in this attack or defense; 0 if it was not."
    ),
    "passed": Lookup(
        "{} passed", lambda sheet, check: False, "Whether a check was passed earlier in this attack or moment."
    ),
    "failed": Lookup(
        "{} failed", lambda sheet, check: False, "Whether a check was failed earlier in this attack or moment."
    ),
}
"""The prefixes that formulas read as `family.id`, as in `current.hp`."""

FUNCTIONS: Mapping[str, Lookup] = {
    "has": Lookup("{}", lambda sheet, name: sheet.has_trait(str(name))),
    "trait_level": Lookup("{}", lambda sheet, name: sheet.trait_level(str(name))),
    "covers": Lookup("{}", lambda sheet, trait, name, skill: covers(sheet, str(trait), str(name), str(skill))),
    "weapons_covered": Lookup("", lambda sheet, trait: weapons_covered(sheet, str(trait))),
    "skill": Lookup("{}", lambda sheet, name, specialty="": sheet.skill_named(str(name), str(specialty))),
    "trained": Lookup("{}", lambda sheet, name: sheet.skill_named(str(name), "", trained=True)),
    "count_for": Lookup("{} for {}", lambda sheet, name, key: sheet.state.counters.get(counter_name(name, key), 0)),
    "lookup": Lookup("", lambda sheet, *cell: _cell(sheet.rules.look_up("exact", *cell))),
    "up_to": Lookup("", lambda sheet, *cell: _cell(sheet.rules.look_up("up_to", *cell))),
    "over": Lookup("", lambda sheet, *cell: _cell(sheet.rules.look_up("over", *cell))),
}
