"""One character's points: where they came from, and where they went."""

from itertools import accumulate
from typing import NamedTuple

from PySide6.QtWidgets import QSizePolicy, QWidget

from gurps_desk.core.numbers import Number, number_text, parse_number, signed
from gurps_desk.document.sheet_edits.point_edits import delete_award
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Award, Character
from gurps_desk.play.advancement import point_ledger
from gurps_desk.play.advancement.spending_lock import lock_reason
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.actions import action, always_in_palette, push_button, tool_button
from gurps_desk.qt.widgets.change_dialog import ChangeDialog
from gurps_desk.qt.widgets.item_views import padded_table
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.table_model import Column, KeyedTableModel


class _Line(NamedTuple):
    award: Award
    total: Number


_COLUMNS: list[Column[_Line]] = [
    Column("Date", lambda line: line.award.date, tone=lambda _: "muted"),
    Column("For", lambda line: line.award.reason, tooltip=lambda line: line.award.reason),
    Column("Points", lambda line: signed(line.award.points), numeric=True),
    Column("Total", lambda line: number_text(line.total), numeric=True, tone=lambda _: "muted"),
]


class LedgerTab(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._character: Character | None = None
        self.whose = plain_label(role="strong")
        self.whose.setIndent(6)
        self.whose.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.model = KeyedTableModel(_COLUMNS, lambda line: line.award.id, self)
        self.table = padded_table(self.model, "Point ledger", "Pick a character to see its points.", stretch=1)
        self.award = push_button("Award &Points…", self._award, "star")
        always_in_palette(self.award)
        self.convert = push_button("Convert…", self._convert, "coin")
        self.delete = action(self.table, "Remove the Line", self._delete, "Del", "delete", local=True)
        tools = row_of(self.award, self.convert, (self.whose, 1), tool_button(self.delete))
        column_of(tools, self.table, on=self, margins=(0, 2, 0, 0))
        self.table.selectionModel().selectionChanged.connect(self._enable_delete)

    def show_character(self, character: Character | None) -> None:
        self._character, awards = character, character.ledger if character else ()
        totals = accumulate(award.points for award in awards)
        self.model.show_rows(reversed([_Line(*line) for line in zip(awards, totals, strict=True)]))
        for control in (self.award, self.convert):
            control.setEnabled(character is not None)
        self._enable_delete()
        self.whose.setText(character.name if character else "")
        self.table.empty_text = "No points yet. Award some." if character else "Pick a character to see its points."

    def _enable_delete(self) -> None:
        self.delete.setEnabled(self.table.selectionModel().hasSelection())

    def _award(self) -> None:
        if self._character:
            AwardDialog(self, self._desk, self._character).run()

    def _convert(self) -> None:
        if self._character and (reason := lock_reason(self._desk.campaign, self._character)):
            self._desk.refused.emit(f"{reason}.")
        elif self._character:
            ConvertPointsDialog(self, self._desk, self._character).run()

    def _delete(self) -> None:
        if (character := self._character) and (line := self.model.row_at(self.table.currentIndex())):
            self._desk.apply(
                "Remove a ledger line", lambda campaign: delete_award(campaign, character.id, line.award.id)
            )


class AwardDialog(ChangeDialog):
    def __init__(self, parent: QWidget, desk: Desk, character: Character) -> None:
        super().__init__(parent, desk, f"Award points to {character.name}", "A minus sign takes points away.", "Award")
        self._character_id = character.id
        self.points, self.reason = self.parsed_field("&Points", parse_number, text="1"), self.text_field("&For")

    def change(self, campaign: Campaign) -> Campaign:
        return point_ledger.award(campaign, self._character_id, self.points.read(), self.reason.text())


class ConvertPointsDialog(ChangeDialog):
    def __init__(self, parent: QWidget, desk: Desk, character: Character) -> None:
        intro = "Unspent points leave the total for good, at the rate you name. Money is added to the sheet's cash."
        super().__init__(parent, desk, f"Convert points of {character.name}", intro, "Convert")
        self._character_id = character.id
        self.points = self.parsed_field("&Points", parse_number, text="1")
        self.rate = self.parsed_field("&Rate for each point", parse_number)
        self.into = self.text_field("&Into", placeholder="Money, unless you name something else")

    def change(self, campaign: Campaign) -> Campaign:
        return point_ledger.convert(
            campaign, self._character_id, self.points.read(), self.rate.read(), self.into.text()
        )

    def describe_effect(self) -> str:
        return f"{self.change(self.desk.campaign).character(self._character_id).ledger[-1].reason}."
