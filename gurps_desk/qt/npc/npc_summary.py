"""A summary of the NPC that the form would create."""

from collections.abc import Iterator
from textwrap import shorten

from PySide6.QtWidgets import QBoxLayout, QLabel

from gurps_desk.play.state.magic.spell_effects import effects_of
from gurps_desk.play.views.stat_card import stat_card
from gurps_desk.qt.widgets.item_views import TableView
from gurps_desk.qt.widgets.labels import plain_label, show_or_hide
from gurps_desk.qt.widgets.table_model import CellWorking, Column, KeyedTableModel
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.highlights import torso_of
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.derived.special_text import special_text
from gurps_desk.storage.stat_block.block import FIGURES
from gurps_desk.storage.stat_block.building.computed_stats import stat_block_figures
from gurps_desk.storage.stat_block.writing.writer import listed_attacks
from gurps_desk.storage.stat_block.writing.written_armor import dr_text

_LONGEST_REMARK = 200
_COLUMNS: list[Column[Attack]] = [
    Column("Attack", lambda attack: attack.title, tooltip=lambda attack: attack.title),
    Column("Level", lambda attack: str(attack.level), numeric=True, working=lambda a: CellWorking(a.title, a.level)),
    Column("Damage", lambda attack: attack.damage_text),
    Column("Range", lambda attack: attack.range_text if attack.weapon.ranged else attack.reach_text),
]
_LINES = (
    ("st", "dx", "iq", "ht"),
    ("hp", "will", "per", "fp"),
    ("basic_speed", "move", "pd", "dr"),
    ("dodge", "parry", "block"),
)


class NpcSummary:
    def __init__(self, summary: QLabel, layout: QBoxLayout) -> None:
        self.summary = summary
        table = TableView("Attacks")
        self.attacks = KeyedTableModel(_COLUMNS, lambda attack: attack.weapon.id, table)
        table.setModel(self.attacks)
        table.stretch(0)
        self.remarks = plain_label(role="caption", wrap=True)
        layout.addWidget(table, 1)
        layout.addWidget(self.remarks)

    def show_sheet(self, sheet: Sheet, assumed: list[str]) -> None:
        figures = stat_block_figures(sheet)
        lines = [" · ".join(f"{FIGURES[key]} {figures[key]}" for key in keys if key in figures) for keys in _LINES]
        if (armor := dr_text(sheet)) != figures["dr"]:
            lines.append(f"DR by place: {armor}")
        if (torso := torso_of(sheet)) and torso.special_dr:
            lines.append(" · ".join(f"DR {dr} against {harm}" for harm, dr in torso.special_dr.items()))
        if sheet.shield.value:
            lines.append(f"Shield +{sheet.shield}, added at the roll")
        self.summary.setText("\n".join(lines))
        self.attacks.show_rows(listed_attacks(sheet))
        show_or_hide(self.remarks, "\n\n".join(_remarks(sheet, assumed)))


def _remarks(sheet: Sheet, assumed: list[str]) -> Iterator[str]:
    """Warnings about the NPC that would otherwise show only in a fight."""
    if assumed:
        yield f"Not stated, so assumed. {'. '.join(assumed)}."
    effects = (f"{each.name}: {text}." for each in listed_attacks(sheet) if (text := special_text(each)))
    if played := " ".join(dict.fromkeys(effects)):
        yield shorten(f"Effects. {played}", _LONGEST_REMARK)
    if left := dict.fromkeys(each.name for each in stat_card(sheet).left_to_gm):
        yield shorten(f"Left to you, in whole or in part: {'; '.join(left)}.", _LONGEST_REMARK)
    gear = sheet.build.carried
    plain = (item for item in gear if not (item.tags or item.bonuses or item.weapons))
    if unknown := [item.name for item in plain if not effects_of(sheet.rules, item)]:
        yield f"Kept by name only: {shorten(', '.join(unknown), 80)}. Give armor its figure, as in Hides (DR 1)."
    if gear:
        yield "Gear weighs only what is stated. To allow for the load, type its Move and Dodge."
