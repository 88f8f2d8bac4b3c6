"""Gear, carried and stored, and cash."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox

from gurps_desk.core.numbers import Number, number_text
from gurps_desk.core.units import money_text, parse_money
from gurps_desk.document.sheet_edits.cash_edits import buy_another, is_gift_or_move, paid_if_due, set_cash
from gurps_desk.document.sheet_edits.gear_edits import hand_over_cash, hand_over_gear
from gurps_desk.document.sheet_edits.row_edits import change_row, move_rows, rows_of, set_build
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.rows import Item
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.sheet.derived_cards import LoadCard
from gurps_desk.qt.sheet.lists.gear_columns import GEAR_COLUMNS
from gurps_desk.qt.sheet.lists.list_model import Line, SheetColumn
from gurps_desk.qt.sheet.lists.row_model import is_row, row_lines
from gurps_desk.qt.sheet.live_field import LiveField
from gurps_desk.qt.sheet.tabs.give_dialog import GiveDialog, GiveOperation, recipients
from gurps_desk.qt.sheet.tabs.rows_tab import RowsTab
from gurps_desk.qt.widgets.actions import mark_gm_only, tool_button
from gurps_desk.qt.widgets.labels import working_tooltip
from gurps_desk.qt.widgets.row_clipboard import CopiedRows
from gurps_desk.qt.widgets.table_model import RIGHT
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.derived.wealth import cash_of
from gurps_desk.rules.row_titles import title_or_count

_PAYING = "Gear that you add is paid for, and refunded if you remove it before game time passes. Untick it for a gift."


def _set_cash(campaign: Campaign, owner: str, text: str) -> Campaign:
    return set_cash(campaign, owner, parse_money(text))


class GearTab(RowsTab):
    name, sections, kind, noun = "Gear", ("carried", "stored"), "items", "item"

    def __init__(self, desk: Desk) -> None:
        self.fields = tuple(map(self._column_with_payment, GEAR_COLUMNS))
        self._free = False
        super().__init__(desk)
        self.load = LoadCard(desk)
        self.body.addWidget(self.load, alignment=Qt.AlignmentFlag.AlignTop)

    def add_own_actions(self) -> None:
        self.paying = QCheckBox("Pay from cash")
        self.paying.setToolTip(_PAYING)
        self.paying.toggled.connect(self._set_paying)
        self.cash = LiveField(self.desk, "Cash", _set_cash)
        self.cash.setAlignment(RIGHT)
        self.cash.setFixedWidth(self.fontMetrics().horizontalAdvance("$000,000.00") + 12)
        offer = self.view.offer
        offer("One More", partial(self.step, 1), "+; =", "up", is_row)
        offer("One Fewer", partial(self.step, -1), "-", "down", is_row)
        offer("Buy Another", self._buy_another, "B", "coin", is_row)
        offer("Sell…", self._sell, "Shift+B", "coin", is_row)
        stow = offer("Store or Carry", self._store_or_carry, "S", "bag", is_row)
        hand = offer("Hand Over…", self._hand_gear, "H", "export", is_row)
        cash = offer("Hand Over Cash…", self._hand_cash, "Shift+H", "coin")
        mark_gm_only(hand, cash)
        for widget in (self.paying, self.cash, tool_button(cash)):
            self.bar.addWidget(widget)
        self.bar.addSpacing(10)
        for each in (stow, hand):
            self.bar.addWidget(tool_button(each))

    def show_sheet(self, sheet: Sheet) -> None:
        super().show_sheet(sheet)
        self.load.show_sheet(sheet)
        cash = cash_of(sheet)
        self.cash.show_text(money_text(cash.value))
        self.cash.setToolTip(working_tooltip("Cash", cash, money_text(cash.value)))
        with QSignalBlocker(self.paying):
            self.paying.setChecked(sheet.build.pays_for_gear)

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

    def edit(self, label: str, change: Callable[..., Campaign], *arguments: Any, **named: Any) -> bool:
        before = self.sheet.build.cash
        done = super().edit(label, self._with_payment(change), *arguments, **named)
        if gain := self.sheet.build.cash - before:
            moved = f"Got back {money_text(gain)}" if gain > 0 else f"Paid {money_text(-gain)}"
            self.desk.announced.emit(f"{moved}. Cash is now {money_text(cash_of(self.sheet).value)}.")
        return done

    def drop(self, copied: CopiedRows, line: Line[Any] | None, side: str = "below", copy: bool = True) -> None:
        with self._without_paying(is_gift_or_move(self.sheet.character, copied.rows, copied.owner)):
            super().drop(copied, line, side, copy)

    def delete(self, verb: str = "Delete") -> None:
        """Delete the selected gear. Cutting gives no refund, since the gear is only being moved."""
        with self._without_paying(verb != "Delete"):
            super().delete(verb)

    def step(self, by: int) -> None:
        if (line := self.view.line) and is_row(line):
            self.edit(f"Change {line.item.name}", change_row, line.key, quantity=max(0, line.item.quantity + by))

    def _with_payment(self, change: Callable[..., Campaign]) -> Callable[..., Campaign]:
        def paid(campaign: Campaign, *arguments: Any, **named: Any) -> Campaign:
            changed = change(campaign, *arguments, **named)
            return changed if self._free else paid_if_due(campaign, changed, self.desk.shown_character)

        return paid

    @contextmanager
    def _without_paying(self, free: bool) -> Iterator[None]:
        self._free = free
        try:
            yield
        finally:
            self._free = False

    def _set_paying(self, paying: bool) -> None:
        self.edit("Pay from Cash" if paying else "Take Gear Free", set_build, pays_for_gear=paying)

    def _sell(self) -> None:
        from gurps_desk.qt.sheet.tabs.sell_dialog import SellDialog

        if (line := self.view.line) and isinstance(line.item, Item):
            SellDialog(self, self.desk, line.item).run()

    def _column_with_payment(self, field: SheetColumn[Item]) -> SheetColumn[Item]:
        return replace(field, enter=self._with_payment(field.enter)) if field.enter else field

    def _buy_another(self) -> None:
        if line := self.view.line:
            # It is paid for whether or not the box is ticked.
            super().edit(f"Buy {line.item.name}", buy_another, line.item)

    def _store_or_carry(self) -> None:
        if line := self.view.line:
            ids, section = [row.id for row in self.rows], "stored" if line.section == "carried" else "carried"
            self.edit(f"Move {title_or_count(self.rows)}", move_rows, ids, section)
            self.view.choose(ids)

    def _hand_gear(self) -> None:
        rows, owner = self.rows, self.desk.shown_character
        count = rows[0].quantity if len(rows) == 1 and isinstance(rows[0], Item) else 1
        divisible = count not in (0, 1)

        def hand(campaign: Campaign, taker: str, amount: Number) -> Campaign:
            return hand_over_gear(campaign, owner, taker, {row.id for row in rows}, amount if divisible else None)

        self._open_give_dialog(title_or_count(rows), ("How many", number_text(count)) if divisible else None, hand)

    def _hand_cash(self) -> None:
        owner = self.desk.shown_character
        self._open_give_dialog(
            "Cash", ("How much", ""), lambda campaign, to, amount: hand_over_cash(campaign, owner, to, amount)
        )

    def _open_give_dialog(self, what: str, amount: tuple[str, str] | None, hand: GiveOperation) -> None:
        if not recipients(self.desk):
            self.desk.refused.emit("There is nobody else in the campaign to hand it to.")
            return
        GiveDialog(self, self.desk, what, amount, hand).run()
