"""A computed sheet as the object that `sheet --json` prints."""

from typing import Any

from gurps_desk.core.numbers import Number
from gurps_desk.core.working import Worked
from gurps_desk.model.bonus import ShieldBonus
from gurps_desk.model.gm_only import gm_only_ids
from gurps_desk.model.rows import Learned
from gurps_desk.model.tree import leaves
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.bonuses import active_rows
from gurps_desk.rules.derived.points import points_of
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.derived.stat_sheet import ENCUMBRANCE_NAMES
from gurps_desk.rules.derived.traits_in_play import traits_in_play
from gurps_desk.rules.row_titles import skill_title


def sheet_json(sheet: Sheet) -> dict[str, Any]:
    build, points, loads = sheet.build, points_of(sheet), range(len(ENCUMBRANCE_NAMES))
    # An imported sheet that counted its shield into its defenses gets the same figures back.
    listed = sum(
        sheet.amount(g) for g in sheet.granted("shield") if isinstance(g.bonus, ShieldBonus) and g.bonus.listed
    )
    stats = {name: sheet.stat(name) for name in sheet.rules.stats}
    stats |= {"basic_lift": sheet.work("basic_lift"), "move": sheet.move()}
    in_play = traits_in_play(sheet)
    return {
        "name": sheet.character.name,
        "stats": {name: _figure(worked) for name, worked in stats.items()} | {"dodge": _figure(sheet.dodge(), listed)},
        "current": {pool: sheet.current(pool) for pool in sheet.rules.pools},
        "roll_penalty": _figure(sheet.roll_penalty),
        "thrust": str(sheet.basic_damage("thrust")),
        "swing": str(sheet.basic_damage("swing")),
        "points": {"spent": _figure(points.spent), "unspent": _figure(points.unspent)},
        "encumbrance": sheet.encumbrance,
        "carried_weight": _figure(sheet.carried_weight),
        "move_by_encumbrance": [_figure(sheet.move(load)) for load in loads],
        "dodge_by_encumbrance": [_figure(sheet.dodge(load), listed) for load in loads],
        "dr": {place.kind: place.dr().whole for place in sheet.hit_locations},
        "traits": [
            {
                "name": row.name,
                "source_id": row.source_id or None,
                "points": _figure(sheet.trait_costs[row.id]),
                "gm_only": row.id in gm_only_ids(build),
                "in_play": in_play[row.id].status if row.id in in_play else "none",
                "left_to_gm": [each.text for each in in_play[row.id].reminders] if row.id in in_play else [],
            }
            for row in leaves(build.traits)
        ],
        "skills": [_learned(sheet, row) for row in leaves(build.skills)],
        "spells": [_learned(sheet, row) for row in leaves(build.spells)],
        "attacks": [_attack(attack, listed) for attack in _listed_attacks(sheet)],
        "problems": list(sheet.problems),
    }


def _figure(worked: Worked | None, extra: Number = 0) -> int | float | None:
    if worked is None:
        return None
    value = worked.value + extra
    return value.numerator if value.denominator == 1 else float(value)


def _learned(sheet: Sheet, row: Learned) -> dict[str, Any]:
    return {
        "name": row.name,
        "title": skill_title(row),
        "source_id": row.source_id or None,
        "level": _figure(sheet.skills.level(row)),
        "relative_level": sheet.skills.relative_text(row),
        "points": _figure(Worked(row.points)),
        "gm_only": row.id in gm_only_ids(sheet.build),
    }


def _listed_attacks(sheet: Sheet) -> list[Attack]:
    """The attacks that the rows list, without those that play infers from a trait's text."""
    return [Attack(sheet, row, weapon) for row in active_rows(sheet.build) for weapon in row.weapons]


def _attack(attack: Attack, shield: Number) -> dict[str, Any]:
    return {
        "name": attack.name,
        "usage": attack.weapon.usage,
        "source_id": attack.weapon.source_id or None,
        "level": _figure(attack.level),
        "damage": attack.damage_text,
        "parry": _figure(attack.parry, shield),
        "block": _figure(attack.block, shield),
        "range": attack.range_text or None,
        "gm_only": attack.owner.id in gm_only_ids(attack.sheet.build),
    }
