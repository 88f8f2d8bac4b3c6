"""The GM's list of awards on offer at the end of each game session."""

from PySide6.QtWidgets import QWidget

from gurps_desk.core.numbers import number_text, parse_number, signed
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.game_session import StandingAward
from gurps_desk.play.advancement.game_sessions import checklist, with_checklist
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.actions import action, push_button, tool_button
from gurps_desk.qt.widgets.change_dialog import ChangeDialog
from gurps_desk.qt.widgets.item_views import padded_table
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.table_model import Column, KeyedTableModel

_COLUMNS: list[Column[tuple[int, StandingAward]]] = [
    Column("Offered at the end of each session", lambda line: line[1].reason),
    Column("Points", lambda line: signed(line[1].points), numeric=True),
]


class AwardChecklistTab(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.model = KeyedTableModel(_COLUMNS, lambda line: line[0], self)
        self.table = padded_table(self.model, "Checklist of awards", "Add what earns points at your table.", stretch=0)
        self.add = push_button("Add an Award…", self._add, "add")
        self.edit = push_button("Edit…", self._edit, "edit")
        self.delete = action(self.table, "Remove the Award", self._delete, "Del", "delete", local=True)
        column_of(
            row_of(self.add, self.edit, None, tool_button(self.delete)), self.table, on=self, margins=(0, 2, 0, 0)
        )
        self.table.activated.connect(self._edit)

    def refresh(self, campaign: Campaign) -> None:
        self.model.show_rows(enumerate(checklist(campaign)))
        if not self.table.selectionModel().hasSelection():
            self.table.setCurrentIndex(self.model.index(0, 0))
        self.edit.setEnabled(bool(self.model.rows))
        self.delete.setEnabled(bool(self.model.rows))

    def _add(self) -> None:
        StandingAwardDialog(self, self._desk, len(self.model.rows), None).run()

    def _edit(self) -> None:
        if line := self.model.row_at(self.table.currentIndex()):
            StandingAwardDialog(self, self._desk, *line).run()

    def _delete(self) -> None:
        kept = [award for place, award in self.model.rows if place != self.table.currentIndex().row()]
        self._desk.apply("Remove an award", lambda campaign: with_checklist(campaign, kept))


class StandingAwardDialog(ChangeDialog):
    def __init__(self, parent: QWidget, desk: Desk, place: int, award: StandingAward | None) -> None:
        intro = "Points already given do not change."
        super().__init__(parent, desk, "Edit an award" if award else "Add an award", intro, "Save")
        self._place = place
        self.reason = self.text_field("&For", award.reason if award else "")
        self.points = self.parsed_field("&Points", parse_number, text=number_text(award.points) if award else "1")

    def change(self, campaign: Campaign) -> Campaign:
        awards = list(checklist(campaign))
        awards[self._place : self._place + 1] = [StandingAward(reason=self.reason.text(), points=self.points.read())]
        return with_checklist(campaign, awards)
