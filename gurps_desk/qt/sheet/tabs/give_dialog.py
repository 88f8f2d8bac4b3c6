"""The dialog for giving gear or cash to another character."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gurps_desk.core.numbers import Number
from gurps_desk.core.units import parse_money
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.play.state.participants import fighting_copies
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.change_dialog import ChangeDialog

GiveOperation = Callable[[Campaign, str, Number], Campaign]
"""A transfer, called with the campaign, the recipient's id and the amount."""


class GiveDialog(ChangeDialog):
    def __init__(
        self, parent: QWidget, desk: Desk, what: str, amount: tuple[str, str] | None, hand: GiveOperation
    ) -> None:
        """`amount` is the caption and initial text of the amount field, or None to hide that field."""
        super().__init__(parent, desk, f"Hand Over {what}", "", "Hand Over")
        self._give = hand
        self.taker = self.choice_field("&Give to", {each.id: each.name for each in recipients(desk)})
        caption, text = amount or ("", "1")
        self.amount = self.parsed_field(caption, parse_money, text=text)
        self.form.setRowVisible(self.amount, amount is not None)
        if amount and self.taker.count() == 1:
            self.amount.setFocus(Qt.FocusReason.TabFocusReason)

    def change(self, campaign: Campaign) -> Campaign:
        return self._give(campaign, self.taker.key, self.amount.read())


def recipients(desk: Desk) -> list[Character]:
    """Everyone else, player characters first."""
    left_out = {desk.shown_character, *fighting_copies(desk.campaign)}
    rest = (each for each in desk.campaign.characters if each.id not in left_out)
    return sorted(rest, key=lambda each: each.role != "player")
