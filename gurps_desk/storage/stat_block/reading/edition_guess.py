"""Guessing which edition a stat block was written for."""

import re
from collections.abc import Set

from gurps_desk.model.rows import Skill, Trait
from gurps_desk.rules.weapon_notation import leading_number
from gurps_desk.storage.importing.plain_rules import plain_ruleset
from gurps_desk.storage.stat_block.parsing.attacks import parse_attack
from gurps_desk.storage.stat_block.parsing.traits_and_skills import parse_level, split_detail, starter_row, trait_parts
from gurps_desk.storage.stat_block.reading.pieces import BlockReading


def guess_edition(reading: BlockReading, printed: Set[str]) -> str:
    """`3e`, `4e`, or empty if nothing tells. `printed` has the keys of the figures that the block gives."""
    attacks = map(parse_attack, reading.texts("attacks"))
    if "pd" in printed or any("snap_shot" in each.statistics for each in attacks):
        return "3e"
    if not printed.isdisjoint(("per", "sm", "basic_lift")):
        return "4e"
    signs = (third_edition_name, has_third_edition_dodge, has_third_edition_costs)
    return "3e" if printed.isdisjoint(("will", "fp")) and any(sign(reading) for sign in signs) else ""


def third_edition_name(reading: BlockReading) -> str:
    """A skill or trait that only the third edition has."""
    traits = [trait_parts(each)[0] for each in reading.texts("traits")]
    named = [(Skill, name) for name in skill_names(reading)] + [(Trait, name) for name in traits]
    older = (name for kind, name in named if starter_row(kind, name, "3e") and not starter_row(kind, name, "4e"))
    return next(older, "")


def has_third_edition_dodge(reading: BlockReading) -> bool:
    """Whether Dodge is Move (+1 with Combat Reflexes) and Move is at most Speed, as in 3e. A 4e Dodge adds 3."""
    dodge, move, speed = (reading.block.figures.get(key, "") for key in ("dodge", "move", "basic_speed"))
    quick = any(trait_parts(each)[0].lower() == "combat reflexes" for each in reading.texts("traits"))
    from_move = leading_number(dodge) - leading_number(move) in (0, quick)
    return from_move and 0 < leading_number(move) <= leading_number(speed)


def has_third_edition_costs(reading: BlockReading) -> bool:
    """Whether the attributes' costs all fit the one table of 3e. In the fourth edition DX and IQ cost twice as much."""
    table = plain_ruleset("3e").choices("attribute_costs")
    attributes = (each for each in reading.pieces if each.field in ("st", "dx", "iq", "ht"))
    priced = [(each, cost[1]) for each in attributes if (cost := re.search(r"\[\+?(-?\d+)\]", each.said))]
    telling = any(each.field in ("dx", "iq") and int(cost) > 0 for each, cost in priced)
    return telling and len(priced) > 2 and all(table.get(each.text) == cost for each, cost in priced)


def skill_names(reading: BlockReading) -> list[str]:
    levels = filter(None, map(parse_level, reading.texts("skills")))
    return [split_detail(re.sub(r"/TL\d*", "", name))[0].title() for name, _, _ in levels]
