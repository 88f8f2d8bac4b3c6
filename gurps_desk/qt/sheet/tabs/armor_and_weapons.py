"""Worn-away DR, damaged gear and the GM's answers about weapons, listed only when there are any."""

from PySide6.QtWidgets import QWidget

from gurps_desk.core.text import upper_first
from gurps_desk.model.rows import Item
from gurps_desk.model.state import LostDR
from gurps_desk.model.tree import walk
from gurps_desk.play.commands import armor_and_weapons
from gurps_desk.play.state.lost_dr import lost_dr_text
from gurps_desk.qt.sheet.lists.list_model import Line, SheetColumn, SheetListModel
from gurps_desk.qt.sheet.lists.list_view import SheetListView
from gurps_desk.qt.sheet.tabs.tab import SheetTab
from gurps_desk.qt.widgets.actions import mark_gm_only, tool_button
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.rules.derived.sheet import Sheet

Entry = LostDR | Item | tuple[str, str, bool]
"""Lost DR, a damaged item, or a weapon's name, a quality and whether it has it."""


def _entry_name(line: Line[Entry]) -> str:
    if isinstance(line.item, Item):
        return line.item.name
    return lost_dr_text(line.sheet, line.item) if isinstance(line.item, LostDR) else upper_first(line.item[0])


def _state(line: Line[Entry]) -> str:
    if isinstance(line.item, Item):
        return f"{line.sheet.state.gear_damage[line.item.id]} damage"
    if isinstance(line.item, LostDR):
        return f"{line.item.points} DR lost" + ("; heals as HP do" if line.item.natural else "")
    return f"{'Counts' if line.item[2] else 'Does not count'} as {line.item[1]}"


def _is_damage(line: Line[Entry]) -> bool:
    return isinstance(line.item, LostDR | Item)


class ArmorAndWeapons(QWidget):
    def __init__(self, tab: SheetTab) -> None:
        super().__init__()
        columns = (SheetColumn("Armor or weapon", _entry_name, wide=True), SheetColumn("State", _state, wide=True))
        self._tab, self.view = tab, SheetListView(SheetListModel(tab.desk, columns), "Armor and weapons")
        self.repair = self.view.offer("Repair", self._apply, "R", "reload", _is_damage)
        self.change = self.view.offer(
            "Change the Answer", self._apply, "C", "edit", lambda line: isinstance(line.item, tuple)
        )
        mark_gm_only(self.repair, self.change)
        buttons = row_of(*(tool_button(each, with_text=True) for each in (self.repair, self.change)), None, spacing=2)
        column_of(buttons, self.view, on=self, margins=0, spacing=4)

    def show_sheet(self, sheet: Sheet) -> None:
        state = sheet.state
        entries: dict[str, Entry] = {f"{e.row} {e.location}": e for e in state.lost_dr if lost_dr_text(sheet, e)}
        entries |= {item.id: item for item in walk(sheet.build.carried) if item.id in state.gear_damage}
        for weapon, said in state.weapon_qualities.items():
            entries |= {f"{weapon} {quality}": (weapon, quality, so) for quality, so in said.items()}
        self.view.show_lines(sheet, (Line(sheet, key, entry) for key, entry in entries.items()))
        self.setVisible(bool(entries))

    def _apply(self) -> None:
        if line := self.view.line:
            if isinstance(line.item, LostDR):
                self._tab.edit("Repair DR", armor_and_weapons.repair, line.item)
            elif isinstance(line.item, Item):
                self._tab.edit("Repair", armor_and_weapons.repair_item, line.item)
            else:
                self._tab.edit("Change an Answer", armor_and_weapons.toggle_weapon_quality, *line.item[:2])
