"""The GM's one-page summary of the party."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from textwrap import shorten

from PySide6.QtCore import QSizeF

from gurps_desk.core.numbers import signed
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.effect import Stat
from gurps_desk.model.rows import Learned
from gurps_desk.model.tree import leaves
from gurps_desk.qt.printing.layout.drawing import Strip
from gurps_desk.qt.printing.layout.pagination import Booklet, on_one_page
from gurps_desk.qt.printing.layout.tables import NONE, Line, Table
from gurps_desk.qt.printing.row_tables import house_rule_table, trait_title
from gurps_desk.qt.printing.sheet_header import Banner, tiled_stats
from gurps_desk.rules.derived.highlights import best_attacks, split_dr_text, torso_of, torso_pd
from gurps_desk.rules.derived.points import points_of
from gurps_desk.rules.derived.pool_thresholds import rested
from gurps_desk.rules.derived.sheet import Sheet, sheet_of
from gurps_desk.rules.row_titles import skill_title

_SCALES = (0.9, 0.8, 0.72, 0.65)
"""The reduced scales to try, to keep a big party on one page."""
_MOST_COLUMNS = 10
_BEST_ATTACKS, _BEST_SKILLS, _BEST_SPELLS, _CHIEF_TRAITS = 3, 10, 5, 8


def _torso_dr(sheet: Sheet) -> str:
    torso = torso_of(sheet)
    return split_dr_text(torso) if torso else ""


_Columns = dict[str, Callable[[Sheet], object]]
_FIGHTING: _Columns = {
    "Move": lambda sheet: sheet.move(),
    "Dodge": lambda sheet: sheet.dodge(),
    "Parry": lambda sheet: sheet.best_defense("parry"),
    "Block": lambda sheet: sheet.best_defense("block"),
    "Shield": lambda sheet: sheet.shield.value and signed(sheet.shield.value),
    "Torso DR": _torso_dr,
}


def _score(stat: Stat, sheet: Sheet) -> str:
    return sheet.stat_text(stat.id) if stat.id in sheet.rules.stats else ""


def _grid(heading: str, columns: _Columns, sheets: Sequence[Sheet]) -> Table:
    lines = [Line((sheet.character.name, *(str(read(sheet) or NONE) for read in columns.values()))) for sheet in sheets]
    return Table(heading, tuple(columns), lines, roomy=True)


def _grids(sheets: Sequence[Sheet], most_columns: float) -> Iterator[Table]:
    chief: _Columns = {stat.name: partial(_score, stat) for sheet in sheets for stat in tiled_stats(sheet)}
    passive: _Columns = {"Torso PD": torso_pd} if any(map(torso_pd, sheets)) else {}
    yield _grid("In a fight", chief | _FIGHTING | passive, sheets)
    panels: dict[str, _Columns] = {}
    for sheet in sheets:
        for panel, stats in sheet.panels.items():
            panels.setdefault(panel, {}).update({s.name: partial(_score, s) for s in stats if s.name not in chief})
    headings: list[str] = []
    columns: _Columns = {}
    for panel, more in filter(lambda each: each[1], panels.items()):
        if columns and len(columns) + len(more) > most_columns:
            yield _grid(" · ".join(headings), columns, sheets)
            headings, columns = [], {}
        headings, columns = [*headings, panel], columns | more
    yield _grid(" · ".join(headings), columns, sheets)


def _best(sheet: Sheet, rows: Sequence[Learned], most: int) -> list[str]:
    levels = [(skill_title(row), level.value) for row in leaves(rows) if (level := sheet.skills.level(row))]
    return [f"{name}-{level}" for name, level in sorted(levels, key=lambda each: -each[1])[:most]]


def _losses(sheet: Sheet) -> list[str]:
    pools = (pool for pool in sheet.rules.pools.values() if sheet.state.spent.get(pool.id))
    return [f"{pool.name} {sheet.current(pool.id)} of {sheet.stat_text(pool.id)}" for pool in pools]


def _card(current: Sheet, sheet: Sheet) -> Table:
    """One character's card. Lost pool points come from `current`, and the rest from the unhurt `sheet`."""
    build = sheet.build
    costs = {trait.id: sheet.trait_costs[trait.id].value for trait in leaves(build.traits)}
    traits = sorted(leaves(build.traits, lambda trait: trait.enabled), key=lambda trait: -math.fabs(costs[trait.id]))
    secrets = [row for row in build.all_rows() if row.gm_only]
    entries = {
        "Now": _losses(current),
        "Attacks": [f"{each.title}-{each.level}, {each.damage_text}" for each in best_attacks(sheet)[:_BEST_ATTACKS]],
        "Best skills": _best(sheet, build.skills, _BEST_SKILLS),
        "Best spells": _best(sheet, build.spells, _BEST_SPELLS),
        "Advantages": [trait_title(sheet, trait) for trait in traits if costs[trait.id] > 0][:_CHIEF_TRAITS],
        "Disadvantages": [trait_title(sheet, trait) for trait in traits if costs[trait.id] < -1],
        "GM only": [row.name or shorten(row.notes, 120, placeholder="…") for row in secrets],
    }
    about = (sheet.character.player, f"{points_of(sheet).spent} points" if build.counts_points else "")
    lines = [Line(("; ".join(names),), label=heading) for heading, names in entries.items() if names]
    heading = " · ".join(filter(None, (sheet.character.name, *about)))
    return Table(heading, (), lines, whole=True)


def _at_scale(campaign: Campaign, sheets: list[Sheet], unhurt: list[Sheet], paper: QSizeF, scale: float) -> list[Strip]:
    booklet = Booklet(paper, campaign.name, "Party summary · for the GM's eyes only · GURPS Desk", scale)
    booklet.add(Banner(campaign.name, "Party summary"))
    booklet.add(*_grids(unhurt, _MOST_COLUMNS / scale))
    booklet.add(*map(_card, sheets, unhurt), columns=2 if scale > 0.8 else 3)
    booklet.add(house_rule_table(list({rule.name for sheet in sheets for rule in sheet.rules.house})))
    return booklet.pages()


def summary_pages(campaign: Campaign, characters: Sequence[Character], paper: QSizeF) -> list[Strip]:
    sheets = [sheet_of(character, campaign.rulebook) for character in characters]
    unhurt = [rested(sheet) for sheet in sheets]
    return on_one_page(partial(_at_scale, campaign, sheets, unhurt, paper), _SCALES)
