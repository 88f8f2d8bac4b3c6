"""A stat block's numbers as computed from a sheet."""

from dataclasses import replace

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import number_text
from gurps_desk.rules.derived.highlights import torso_of, uses_pd
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.storage.stat_block.block import FIGURES, StatBlock
from gurps_desk.storage.stat_block.building.npc import npc_sheet

_FROM_ST = ("damage", "basic_lift")


def stat_block_figures(sheet: Sheet) -> dict[str, str]:
    """The text of each stat block figure, by key. PD is left out under rules that have none."""
    torso = torso_of(sheet) or sheet.hit_locations[0]
    figures = {key: number_text(sheet.score(key)) for key in FIGURES if key in sheet.rules.stats} | {
        "basic_lift": str(sheet.work("basic_lift")),
        "move": str(sheet.move()),
        "dodge": str(sheet.dodge()),
        "parry": str(sheet.best_defense("parry") or "No"),
        "block": str(sheet.best_defense("block") or "No"),
        "damage": f"{sheet.basic_damage('thrust')}/{sheet.basic_damage('swing')}",
        "dr": str(torso.usual_dr),
    }
    return figures | {"pd": str(torso.pd)} if uses_pd(sheet) else figures


def without_stats_implied_by_st(block: StatBlock, usual_edition: str) -> StatBlock:
    """The block without Damage and Basic Lift where ST gives the same, so that they follow a correction to ST."""
    others = {key: text for key, text in block.figures.items() if key not in _FROM_ST}
    if others == block.figures:
        return block
    try:
        worked_out = stat_block_figures(npc_sheet(replace(block, figures=others), usual_edition))
    except DeskError:
        return block
    kept = {key: text for key, text in block.figures.items() if key in others or _without_unit(text) != worked_out[key]}
    return replace(block, figures=kept)


def _without_unit(figure: str) -> str:
    return figure.removesuffix("s").removesuffix("lb").strip()
