"""What formulas can know about a situation, and the moments at which a rule can ask for a check."""

from typing import NamedTuple

from gurps_desk.core.formula import Value


class Variable(NamedTuple):
    name: str
    label: str
    default: Value = 0


SITUATIONS: dict[str, tuple[Variable, ...]] = {
    "strength": (Variable("strength", "ST", 10),),
    "price": (
        Variable("levels", "levels bought"),
        Variable("difficulty", "difficulty", "average"),
        Variable("physical", "physical skill", False),
    ),
    "roll": (
        Variable("roll.kind", "kind of roll (stat, skill, attack, defense or passive)", "skill"),
        Variable("roll.stat", "attribute behind the roll", "dx"),
        Variable("roll.skill", "skill rolled", ""),
    ),
    "initiative": (Variable("initiative.die", "initiative roll"), Variable("leader", "leader", False)),
    "weapon": (
        Variable("weapon.skill", "weapon skill", ""),
        Variable("weapon.name", "weapon", ""),
        Variable("weapon.fast_draw", "Fast-Draw skill for the weapon", ""),
        Variable("weapon.ranged", "ranged", False),
        Variable("weapon.thrown", "thrown", False),
        Variable("weapon.firearm", "firearm", False),
        Variable("weapon.missile", "missile", ""),
        Variable("weapon.natural", "unarmed", False),
        Variable("weapon.bare", "bare flesh", False),
        Variable("weapon.fencing", "fencing weapon", False),
        Variable("weapon.unbalanced", "unbalanced", False),
        Variable("weapon.two_handed", "two-handed", False),
        Variable("weapon.too_heavy_to_stay_ready", "unready after an attack", False),
        Variable("weapon.mounted", "on a stand", False),
        Variable("weapon.crewed", "crewed", False),
        Variable("weapon.length", "length in feet"),
        Variable("weapon.length_estimated", "length estimated from reach", False),
        Variable("weapon.bulk", "listed Bulk"),
        Variable("weapon.min_reach", "shortest reach"),
        Variable("weapon.max_reach", "longest reach"),
        Variable("weapon.accuracy", "Acc"),
        Variable("weapon.recoil", "Rcl", 1),
        Variable("weapon.snap_shot", "Snap Shot"),
        Variable("weapon.half_damage_range", "1/2D range"),
        Variable("weapon.max_range", "maximum range"),
        Variable("weapon.dice", "damage dice"),
        Variable("weapon.attacked", "attacked with this turn", False),
        Variable("weapon.parries", "parries this turn"),
    ),
    "attack": (
        Variable("attack.ranged", "ranged attack", False),
        Variable("attack.firearm", "gunshot", False),
        Variable("attack.missile", "missile", ""),
        Variable("attack.bare", "bare-handed", False),
        Variable("attack.technique", "kind of attack", "strike"),
        Variable("attack.facing", "direction", "front"),
        Variable("attack.shots", "shots", 1),
        Variable("attack.recoil", "Rcl", 1),
        Variable("attack.aimed", "aimed at a location", False),
        Variable("attack.aim_turns", "turns aimed"),
        Variable("attack.aim_maneuver", "maneuver used to aim", ""),
        Variable("attack.feint", "feint"),
        Variable("attack.margin", "attack's margin"),
        Variable("attack.critical", "critical hit", False),
        Variable("attack.fumble", "critical miss", False),
        Variable("attack.long_range", "at 1/2D range or more", False),
        Variable("distance", "yards", 1),
        Variable("target_speed", "target's speed"),
        Variable("target_size", "target's size in inches"),
        Variable("location", "location", "torso"),
        Variable("location.name", "location", "torso"),
        Variable("location.to_hit", "location's modifier"),
        Variable("location.roll", "location roll"),
        Variable("location.armored", "armor worn there", False),
        Variable("location.pd", "PD"),
        Variable("damage.type", "damage type", "cr"),
        Variable("damage.name", "damage type", "crushing"),
    ),
    "defense": (
        Variable("defense", "defense (dodge, parry, block or passive)", "dodge"),
        Variable("defense.rolled", "a defense was rolled", False),
        Variable("defense.margin", "defense's margin"),
        Variable("defense.critical", "critical defense", False),
    ),
    "hit": (
        Variable("hit.dice", "damage dice"),
        Variable("hit.critical_roll", "critical hit roll"),
        Variable("hit.armor_divisor", "armor divisor", 1),
        Variable("hit.flexible", "flexible armor", False),
        Variable("hit.basic", "basic damage"),
        Variable("hit.penetrating", "damage through DR"),
        Variable("hit.blow", "whole blow"),
        Variable("hit.injury", "injury"),
        Variable("hit.crippled", "crippling", False),
        Variable("hit.major", "major wound", False),
    ),
    "loss": (
        Variable("loss.pool", "pool", "hp"),
        Variable("loss.amount", "points lost"),
        Variable("loss.death_lines", "death checks due"),
        Variable("at_hp", "HP"),
    ),
    "wound": (
        Variable("wound.injury", "injury"),
        Variable("wound.type", "damage type", "cut"),
        Variable("wound.grade", "class", ""),
        Variable("wound.rolls_made", "earlier bleeding rolls"),
        Variable("wound.successes_running", "successes running"),
    ),
    "occasion": (
        Variable("readying", "why it needs readying (draw, reload, recover or grip)", "draw"),
        Variable("ended", "condition that ran out", ""),
    ),
    "healing": (Variable("tech_level", "tech level", 3),),
    "spell": (
        Variable("spell.level", "spell skill"),
        Variable("spell.cost", "energy cost"),
        Variable("spell.kind", "class of spell", ""),
        Variable("spell.college", "college", ""),
        Variable("spell.running", "spells running"),
        Variable("spell.spent", "energy spent"),
    ),
    "check": (
        Variable("success", "success", False),
        Variable("margin", "margin"),
        Variable("critical", "critical", False),
        Variable("rolled", "dice total"),
    ),
}

VARIABLES = {variable.name: variable for variables in SITUATIONS.values() for variable in variables}

MOMENTS = {
    "turn_start": "At the start of one's turn",
    "readying": "Instead of taking time to ready a weapon",
    "before_attack": "Before one attacks",
    "attacked": "Before one is attacked",
    "after_attack": "After one's attack roll",
    "defending": "Before one's defense roll",
    "after_defense": "After one's defense roll",
    "injured": "After one is hit",
    "loss": "After one of one's pools falls",
    "recovery": "After one of one's pools rises",
    "expired": "When one of one's conditions runs out on the clock",
    "bleeding": "When a bleeding roll is due",
    "spell_cast": "After one casts a spell",
    "day": "At the end of each day",
    "day_of_rest": "After a day of rest",
    "called": "When the GM calls for it",
    "follow_up": "When another check calls for it",
}
