"""Wounds and conditions."""

from functools import partial

from gurps_desk.core.text import upper_first
from gurps_desk.core.units import duration_text
from gurps_desk.core.working import Worked
from gurps_desk.model.state import Condition, Wound
from gurps_desk.play.commands import rulings
from gurps_desk.play.state.conditions import condition_name
from gurps_desk.play.state.postures import UPRIGHT
from gurps_desk.qt.apply_in_play import apply_in_play_or_report
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.sheet.lists.list_model import Line, SheetColumn, SheetListModel
from gurps_desk.qt.sheet.lists.list_view import SheetListView
from gurps_desk.qt.sheet.tabs.armor_and_weapons import ArmorAndWeapons
from gurps_desk.qt.sheet.tabs.tab import SheetTab
from gurps_desk.qt.widgets.actions import tool_button
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.table_model import CellWorking
from gurps_desk.rules.derived.sheet import Sheet


def _unhealed(line: Line[Wound]) -> CellWorking:
    return CellWorking("Unhealed", Worked.of(line.item.injury, "HP lost").plus(-line.item.healed, "healed"))


def _kind(line: Line[Wound]) -> str:
    name = line.sheet.rules.choices("damage_types").get(line.item.damage_type, "")
    return ", ".join(filter(None, (name, *line.item.tags, *line.item.qualities)))


def _wound_notes(line: Line[Wound]) -> str:
    marks = {line.item.crippling_text: line.item.crippling, "First Aid given": line.item.first_aid_given}
    return upper_first(", ".join(mark for mark, true in marks.items() if true))


def _condition(line: Line[Condition]) -> str:
    modifier = f" ({line.item.modifier:+} to rolls)" if line.item.modifier else ""
    return condition_name(line.sheet, line.item) + modifier


class WoundsTab(SheetTab):
    name = "Wounds"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        wounds: tuple[SheetColumn[Wound], ...] = (
            SheetColumn("Wound", lambda line: upper_first(line.item.location) or "General injury", wide=True),
            SheetColumn("Injury", lambda line: str(line.item.injury), numeric=True),
            SheetColumn("Unhealed", lambda line: str(_unhealed(line).worked), numeric=True, working=_unhealed),
            SheetColumn("Type", _kind),
            SheetColumn(
                "Severity",
                lambda line: upper_first(line.item.severity),
                wanted=lambda sheet: any(wound.severity for wound in sheet.state.wounds),
            ),
            SheetColumn(
                "Bleeding",
                self._bleeding,
                tone=lambda _: "bad",
                icon=lambda line: icon("blood", "bad") if line.item.bleeding else None,
            ),
            SheetColumn(
                "Taken", lambda line: f"{duration_text(max(0, desk.campaign.clock - line.item.at))} ago", numeric=True
            ),
            SheetColumn("Notes", _wound_notes, tone=lambda _: "muted"),
        )
        conditions: tuple[SheetColumn[Condition], ...] = (
            SheetColumn("Condition", _condition, wide=True),
            SheetColumn("Ends", self._ends),
        )
        self.view = SheetListView(
            SheetListModel(desk, wounds), "Wounds", "No wounds. Damage from a fight or a fall shows here."
        )
        self.conditions = SheetListView(SheetListModel(desk, conditions), "Conditions", "No conditions.")
        hurt = self.view.offer("Deal Damage…", self._deal_damage, "Ins", "blood")
        stop = self.view.offer("Stop the Bleeding", self._stop, "B", "bandage", lambda line: line.item.bleeding)
        remove = self.view.offer("Remove the Wound", self._remove, "Del", "delete", bool)
        add = self.conditions.offer("Add a Condition…", self._add, "Ins", "add")
        end = self.conditions.offer("End the Condition", self._end, "Del", "close", bool)
        self.stand = self.conditions.offer("Stand Up", self._stand, "U", "up")
        for each in (hurt, stop, remove, add, end, self.stand):
            self.bar.addWidget(tool_button(each, with_text=True))
        self.bar.insertStretch(3)
        self.body.addWidget(self.view, stretch=5)
        self.body.addWidget(self.conditions, stretch=2)
        self.armor_and_weapons = ArmorAndWeapons(self)
        self.column.addWidget(self.armor_and_weapons, stretch=1)

    @classmethod
    def title(cls, sheet: Sheet) -> str:
        return f"{cls.name} {len(sheet.state.wounds)}" if sheet.state.wounds else cls.name

    def show_sheet(self, sheet: Sheet) -> None:
        self.view.show_lines(sheet, (Line(sheet, wound.id, wound) for wound in sheet.state.wounds))
        self.armor_and_weapons.show_sheet(sheet)
        self.stand.setEnabled(sheet.state.posture != UPRIGHT)
        conditions = enumerate(sheet.state.conditions)
        self.conditions.show_lines(sheet, (Line(sheet, f"{place} {each.kind}", each) for place, each in conditions))

    def _deal_damage(self) -> None:
        from gurps_desk.qt.combat.tools.damage import DamageTool

        DamageTool(self, self.desk, [self.desk.shown_character]).run()

    def _stop(self) -> None:
        if line := self.view.line:
            self.edit("Stop the Bleeding", rulings.stop_bleeding, line.key)

    def _remove(self) -> None:
        if line := self.view.line:
            self.edit("Remove a Wound", rulings.remove_wound, line.key)

    def _add(self) -> None:
        from gurps_desk.qt.combat.tools.conditions_and_countdowns import ConditionTool

        ConditionTool(self, self.desk, [self.desk.shown_character]).run()

    def _end(self) -> None:
        if line := self.conditions.line:
            ending = partial(rulings.end_one_condition, character_id=line.owner, condition=line.item)
            apply_in_play_or_report(self.desk, "End a Condition", ending)

    def _stand(self) -> None:
        self.edit("Stand Up", rulings.set_posture, UPRIGHT)

    def _until(self, moment: int) -> str:
        return f"in {duration_text(max(0, moment - self.desk.campaign.clock))}"

    def _bleeding(self, line: Line[Wound]) -> str:
        bleeding = line.item.bleeding
        return f"{'Roll' if bleeding.needs_rolls else 'Stops'} {self._until(bleeding.next_at)}" if bleeding else ""

    def _ends(self, line: Line[Condition]) -> str:
        if line.item.ends_at is not None:
            return self._until(line.item.ends_at)
        return "" if line.item.turn_ends_left is None else "with a coming turn"
