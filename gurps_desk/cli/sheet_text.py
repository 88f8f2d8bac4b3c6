"""A computed sheet as plain text."""

import textwrap
from collections.abc import Iterable

from gurps_desk.core.numbers import number_text
from gurps_desk.model.gm_only import gm_only_ids
from gurps_desk.model.rows import Item, Learned, Row, Trait
from gurps_desk.model.tree import leaves, walk
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.points import points_of
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.derived.stat_sheet import ENCUMBRANCE_NAMES, StatSheet
from gurps_desk.rules.row_titles import skill_title

_WIDTH = 100
_MARGIN = 13


def sheet_text(sheet: Sheet) -> str:
    build, points = sheet.build, points_of(sheet)
    sections = {panel: [_stat(sheet, stat.id) for stat in stats] for panel, stats in sheet.panels.items()}
    sections |= {
        "Combat": [
            f"Move {sheet.move()}",
            f"Dodge {sheet.dodge()}",
            f"thrust {sheet.basic_damage('thrust')}",
            f"swing {sheet.basic_damage('swing')}",
            *([f"shield DB {sheet.shield}"] if sheet.shield.value else []),
            *([f"{sheet.roll_penalty} to rolls"] if sheet.roll_penalty.value else []),
        ],
        "Load": [
            f"Basic Lift {sheet.work('basic_lift')} lb",
            f"carrying {sheet.carried_weight} lb",
            f"encumbrance {ENCUMBRANCE_NAMES[sheet.encumbrance].lower()}",
        ],
        "DR": [f"{place.name} {place.usual_dr}" for place in sheet.hit_locations if place.usual_dr.value],
        "Traits": [_trait(sheet, row) for row in leaves(build.traits, lambda row: row.enabled)],
        "Skills": [_learned(sheet, row) for row in leaves(build.skills)],
        "Spells": [_learned(sheet, row) for row in leaves(build.spells)],
        "Gear": [_item(sheet, row) for row in walk(build.carried)],
    }
    cost = f" ({points.spent} points spent, {points.unspent} unspent)" if build.counts_points else ""
    lines = [sheet.character.name + cost, *(_section(name, parts) for name, parts in sections.items() if parts)]
    attacks = [attack for attack in sheet.attacks if not attack.weapon.hidden]
    lines += [_section("" if index else "Attacks", [_attack(attack)]) for index, attack in enumerate(attacks)]
    lines += [_section("Problem", [problem]) for problem in sheet.problems]
    return "\n".join(lines) + "\n"


def _section(heading: str, parts: Iterable[str]) -> str:
    first = f"  {heading} ".ljust(_MARGIN)
    text, indent = "; ".join(parts), " " * _MARGIN
    return textwrap.fill(text, _WIDTH, initial_indent=first, subsequent_indent=indent, break_on_hyphens=False)


def _stat(sheet: Sheet, stat_id: str) -> str:
    current = f"{sheet.current(stat_id)}/" if sheet.state.spent.get(stat_id) else ""
    return f"{sheet.rules.name_of(stat_id)} {current}{sheet.stat_text(stat_id)}"


def _trait(sheet: Sheet, row: Trait) -> str:
    levels = "" if row.levels is None else f" {number_text(sheet.level_of(row))}"
    return f"{row.name}{levels} [{sheet.trait_costs[row.id]}]{_gm_only_mark(sheet, row)}"


def _learned(sheet: Sheet, row: Learned) -> str:
    level = sheet.skills.level(row)
    return (f"{skill_title(row)}-{level}" if level else skill_title(row)) + _gm_only_mark(sheet, row)


def _item(sheet: Sheet, row: Item) -> str:
    return row.name + (f" x{number_text(row.quantity)}" if row.quantity != 1 else "") + _gm_only_mark(sheet, row)


def _gm_only_mark(sheet: StatSheet, row: Row) -> str:
    return " (GM-only)" if row.id in gm_only_ids(sheet.build) else ""


def _attack(attack: Attack) -> str:
    figures = {
        "Parry": attack.parry_text,
        "Block": attack.block,
        "Reach": attack.weapon.reach,
        "Range": attack.range_text,
    }
    details = [attack.damage_text, *(f"{name} {figure}" for name, figure in figures.items() if figure)]
    return (
        f"{attack.title}-{attack.level}{_gm_only_mark(attack.sheet, attack.owner)}: {', '.join(filter(None, details))}"
    )
