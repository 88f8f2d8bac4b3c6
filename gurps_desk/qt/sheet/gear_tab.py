"""Gear, carried and stored, and cash."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QDialogButtonBox, QFormLayout, QWidget

from gurps_desk.core.numbers import Number, shown
from gurps_desk.document.editing import change_row, move_rows, rows_of, set_build
from gurps_desk.document.editing_gear import (
    buy_another,
    buy_gear,
    hand_over_cash,
    hand_over_gear,
    money_text,
    parse_money,
)
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.rows import Item, Row
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.sheet.gear_fields import GEAR_FIELDS
from gurps_desk.qt.sheet.lines import Line
from gurps_desk.qt.sheet.live_field import LiveField
from gurps_desk.qt.sheet.row_model import row_lines
from gurps_desk.qt.sheet.rows_tab import RowsTab, Spot, is_row, named
from gurps_desk.qt.widgets.actions import for_gm, tool_button
from gurps_desk.qt.widgets.fields import ParsedField
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.models import RIGHT
from gurps_desk.qt.widgets.theme import styled
from gurps_desk.rules.sheet import Sheet

Handing = Callable[[Campaign, str, Number], Campaign]
"""Takes the id of the character who receives, and how much."""


class HandOver(QDialog):
    """Stays open, with the reason, until the handing succeeds or is cancelled."""

    def __init__(self, parent: QWidget, desk: Desk, what: str, amount: tuple[str, str] | None, hand: Handing) -> None:
        """`amount` is the caption and first text of the field for how much, if that is to be asked."""
        super().__init__(parent)
        self.setWindowTitle("Hand Over")
        self._desk, self._hand, self._label = desk, hand, f"Hand Over {what}"
        self.taker = QComboBox()
        for other in others(desk):
            self.taker.addItem(other.name, other.id)
        caption, text = amount or ("", "1")
        self.amount = ParsedField(parse_money, caption)
        self.amount.show_text(text)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        styled(buttons.addButton("Hand Over", QDialogButtonBox.ButtonRole.AcceptRole), "primary")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        form.addRow(plain_label(what, "heading", wrap=True))
        form.addRow("&To", self.taker)
        form.addRow(caption, self.amount)
        form.addRow(buttons)
        form.setRowVisible(self.amount, amount is not None)
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 50)
        if amount and self.taker.count() == 1:
            self.amount.setFocus(Qt.FocusReason.TabFocusReason)

    def accept(self) -> None:
        if (amount := self.amount.value()) is None:
            return
        taker = self.taker.currentData()
        if refusal := self._desk.attempt(self._label, lambda campaign: self._hand(campaign, taker, amount)):
            self.amount.refuse(refusal)
            self.amount.show()
        else:
            super().accept()


def others(desk: Desk) -> list[Character]:
    """Everyone else, player characters first."""
    rest = (each for each in desk.campaign.characters if each.id != desk.shown_character)
    return sorted(rest, key=lambda each: each.role != "player")


def _set_cash(campaign: Campaign, owner: str, text: str) -> Campaign:
    return set_build(campaign, owner, cash=parse_money(text))


class GearTab(RowsTab):
    name, sections, kind, noun, fields = "Gear", ("carried", "stored"), "items", "item", GEAR_FIELDS

    def add_own_actions(self) -> None:
        self.paying = QCheckBox("Pay from cash")
        self.paying.setToolTip("Unticked, gear that you add is taken free.")
        self.paying.toggled.connect(partial(setattr, self.desk, "paying"))
        self.cash = LiveField(self.desk, "Cash", _set_cash)
        self.cash.setAlignment(RIGHT)
        self.cash.setFixedWidth(self.fontMetrics().horizontalAdvance("$000,000.00") + 12)
        offer = self.view.offer
        offer("One More", partial(self.step, 1), "+; =", "up", is_row)
        offer("One Fewer", partial(self.step, -1), "-", "down", is_row)
        offer("Buy Another", self._buy_another, "B", "coin", is_row)
        stow = offer("Store or Carry", self._stow, "S", "bag", is_row)
        hand = offer("Hand Over…", self._hand_gear, "H", "export", is_row)
        cash = offer("Hand Over Cash…", self._hand_cash, "Shift+H", "coin")
        for_gm(hand, cash)
        for widget in (self.paying, self.cash, tool_button(cash)):
            self.bar.addWidget(widget)
        self.bar.addSpacing(10)
        for each in (stow, hand):
            self.bar.addWidget(tool_button(each))

    def show_sheet(self, sheet: Sheet) -> None:
        super().show_sheet(sheet)
        self.cash.show_text(money_text(sheet.build.cash))

    def lines_of(self, sheet: Sheet) -> Sequence[Line[Any]]:
        lines = [
            Line(
                sheet,
                section,
                Item(id=section, name=section.title(), container=True).but(children=rows_of(sheet.build, section)),
                row_lines(sheet, section, rows_of(sheet.build, section), self.filter.text()),
                section,
                heading=True,
            )
            for section in self.sections
        ]
        return lines if any(line.children for line in lines) else []

    def put(self, rows: Sequence[Row], spot: Spot) -> bool:
        if not self.desk.paying:
            return super().put(rows, spot)
        return self.edit(f"Buy {named(rows)}", buy_gear, rows, *spot)

    def step(self, by: int) -> None:
        if (line := self.view.line) and is_row(line):
            if by > 0 and self.desk.paying:
                self._buy_another()
            else:
                self.edit(f"Change {line.item.name}", change_row, line.key, quantity=max(0, line.item.quantity + by))

    def _buy_another(self) -> None:
        if line := self.view.line:
            self.edit(f"Buy {line.item.name}", buy_another, line.item)

    def _stow(self) -> None:
        if line := self.view.line:
            ids, section = [row.id for row in self.rows], "stored" if line.section == "carried" else "carried"
            self.edit(f"Move {named(self.rows)}", move_rows, ids, section)
            self.view.choose(ids)

    def _hand_gear(self) -> None:
        rows, owner = self.rows, self.desk.shown_character
        count = rows[0].quantity if len(rows) == 1 and isinstance(rows[0], Item) else 1
        divisible = count not in (0, 1)

        def hand(campaign: Campaign, taker: str, amount: Number) -> Campaign:
            return hand_over_gear(campaign, owner, taker, {row.id for row in rows}, amount if divisible else None)

        self._hand(named(rows), ("How many", shown(count)) if divisible else None, hand)

    def _hand_cash(self) -> None:
        owner = self.desk.shown_character
        self._hand("Cash", ("How much", ""), lambda campaign, to, amount: hand_over_cash(campaign, owner, to, amount))

    def _hand(self, what: str, amount: tuple[str, str] | None, hand: Handing) -> None:
        if not others(self.desk):
            self.desk.refused.emit("There is nobody else in the campaign to hand it to.")
            return
        dialog = HandOver(self, self.desk, what, amount, hand)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()
