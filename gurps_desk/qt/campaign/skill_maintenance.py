"""One character's grid of maintenance checks."""

from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QDialog, QDialogButtonBox, QWidget

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import number_text, points_text
from gurps_desk.core.text import counted
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.task import Answer
from gurps_desk.play.advancement import skill_maintenance
from gurps_desk.play.advancement.skill_maintenance import CheckLine, DueCheck
from gurps_desk.play.base.answers import complete_answer, parse_answer, roll_answer
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.actions import push_button
from gurps_desk.qt.widgets.change_dialog import ChangeDialog
from gurps_desk.qt.widgets.item_views import padded_table
from gurps_desk.qt.widgets.table_model import EDIT, Column, Index, KeyedTableModel
from gurps_desk.rules.derived.sheet import sheet_of
from gurps_desk.rules.row_titles import skill_title

DICE_COLUMN = 2


class MaintenanceGrid(KeyedTableModel[CheckLine]):
    refused = Signal(str)
    answered = Signal()

    def __init__(self, campaign: Campaign, character_id: str, parent: QObject) -> None:
        sheet = sheet_of(campaign.character(character_id), campaign.rulebook)

        def change(line: CheckLine) -> str:
            now, then = (sheet.skills.level(line.before.but(points=n)) for n in (line.before.points, line.points_left))
            return _from_to(str(now), str(then))

        columns: list[Column[CheckLine]] = [
            Column("Skill", lambda line: skill_title(line.before), tone=lambda line: "" if line.needed else "muted"),
            Column("Check", lambda line: str(line.due.number), numeric=True, tone=lambda _: "muted"),
            Column("Dice", lambda line: str(line.result.total or "—") if line.result else "", numeric=True),
            Column("Result", _result_text, tone=_result_tone),
            Column("Level", change, numeric=True),
            Column(
                "Points",
                lambda line: _from_to(number_text(line.before.points), number_text(line.points_left)),
                numeric=True,
            ),
        ]
        super().__init__(columns, lambda line: line.due, parent)
        self._campaign, self._character_id = campaign, character_id
        self.prompt = skill_maintenance.prompt(sheet)
        self.answers: dict[DueCheck, Answer] = {}
        self._update_rows()

    @property
    def waiting(self) -> list[DueCheck]:
        return [line.due for line in self.rows if line.needed and line.result is None]

    def answer(self, due: DueCheck, answer: Answer) -> None:
        self.answers[due] = answer
        self._update_rows()

    def flags(self, index: Index) -> Qt.ItemFlag:
        editable = index.column() == DICE_COLUMN and self.rows[index.row()].needed
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable if editable else super().flags(index)

    def setData(self, index: Index, value: Any, role: int = EDIT) -> bool:
        if role != EDIT or not index.isValid() or not value.strip():
            return False
        try:
            answer = complete_answer(self.prompt, parse_answer(self.prompt, value))
        except DeskError as error:
            self.refused.emit(str(error))
            return False
        self.answer(self.rows[index.row()].due, answer)
        return True

    def _update_rows(self) -> None:
        self.show_rows(skill_maintenance.preview_checks(self._campaign, self._character_id, self.answers))
        self.answered.emit()


class MaintenanceDialog(ChangeDialog):
    def __init__(self, parent: QWidget, desk: Desk, character_id: str) -> None:
        character = desk.campaign.character(character_id)
        target = skill_maintenance.target(sheet_of(character, desk.campaign.rulebook))
        intro = f"Each check is against {target.inline()}. Type the dice and press Enter, or have the rest rolled."
        super().__init__(parent, desk, f"Idle skills of {character.name}", intro, "&Apply")
        self._character_id = character_id
        self.model = MaintenanceGrid(desk.campaign, character_id, self)
        self.table = padded_table(self.model, "Maintenance checks", stretch=0)
        self.table.horizontalHeader().setMinimumSectionSize(self.fontMetrics().averageCharWidth() * 10)
        self.table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        self.body.addWidget(self.table)
        self.roll = push_button("&Roll the Rest", self._roll, "dice")
        self.waive = push_button("&Waive All", self._waive)
        for button in (self.roll, self.waive):
            self.buttons.addButton(button, QDialogButtonBox.ButtonRole.ResetRole)
        self.model.answered.connect(self.refresh)
        self.model.refused.connect(self.refuse)
        self.resize(720, 440)

    def change(self, campaign: Campaign) -> Campaign:
        return skill_maintenance.settle(campaign, self._character_id, self.model.answers)

    def describe_effect(self) -> str:
        lost = points_text(sum(line.before.points - line.points_left for line in self.model.rows))
        waiting = self.model.waiting
        return f"{counted(len(waiting), 'check')} to roll. {lost} lost so far." if waiting else f"{lost} lost in all."

    def refresh(self) -> None:
        super().refresh()
        waiting = self.model.waiting
        self.roll.setEnabled(bool(waiting))
        if waiting:
            self.table.setCurrentIndex(self.model.index_of(waiting[0], DICE_COLUMN))

    def _roll(self) -> None:
        self.confirm.setFocus()
        while waiting := self.model.waiting:
            self.model.answer(waiting[0], roll_answer(self.model.prompt, self.desk.dice))

    def _waive(self) -> None:
        if self.desk.apply(
            "Waive maintenance checks", lambda campaign: skill_maintenance.waive(campaign, self._character_id)
        ):
            QDialog.accept(self)


def _from_to(before: str, after: str) -> str:
    return before if before == after else f"{before} → {after}"


def _result_text(line: CheckLine) -> str:
    if not line.needed:
        return "Nothing left to lose"
    return line.result.text.capitalize() if line.result else ""


def _result_tone(line: CheckLine) -> str:
    return "muted" if line.result is None else "good" if line.result.success else "bad"
