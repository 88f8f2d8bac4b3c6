"""The campaign's name and the figures that characters are built to."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number, parse_number, parse_whole, shown
from gurps_desk.model.campaign import Campaign
from gurps_desk.play.advancement.party import starting_points, tidy_name, with_starting_points
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.fields import ParsedField
from gurps_desk.qt.widgets.theme import styled

_HIGHEST_TECH_LEVEL = 12


class Details(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(10)
        self._grid.setVerticalSpacing(2)
        self.name = self._field("Campaign name", _name, lambda campaign, name: campaign.but(name=name))
        self.points = self._field("Starting points", parse_number, with_starting_points)
        self.limit = self._field("Disadvantage limit", _limit, lambda campaign, n: campaign.but(disadvantage_limit=n))
        self.tech_level = self._field("Tech level", _tech_level, lambda campaign, n: campaign.but(tech_level=n))
        self.limit.edit.setPlaceholderText("None")
        styled(self.name.edit, "strong")
        self._grid.setColumnStretch(0, 3)

    def refresh(self, campaign: Campaign) -> None:
        self.name.show_text(campaign.name)
        self.points.show_text(str(starting_points(campaign)))
        self.limit.show_text("" if campaign.disadvantage_limit is None else shown(campaign.disadvantage_limit))
        self.tech_level.show_text(str(campaign.tech_level))

    def _field(
        self, caption: str, parse: Callable[[str], Any], change: Callable[[Campaign, Any], Campaign]
    ) -> ParsedField[Any]:
        field, column = ParsedField(parse, caption), self._grid.count() // 2

        def enter(value: object) -> None:
            field.refuse(self._desk.attempt(f"Change the {caption.lower()}", lambda campaign: change(campaign, value)))

        field.entered.connect(enter)
        self._grid.addWidget(styled(QLabel(caption), "caption"), 0, column)
        self._grid.addWidget(field, 1, column, Qt.AlignmentFlag.AlignTop)
        self._grid.setColumnStretch(column, 1)
        return field


def _name(text: str) -> str:
    return tidy_name(text, "A campaign")


def _limit(text: str) -> Number | None:
    """Books write it as -40 and people say 40."""
    return max(limit := parse_number(text), -limit) if text.strip() else None


def _tech_level(text: str) -> int:
    if not 0 <= (level := parse_whole(text.strip().upper().removeprefix("TL"))) <= _HIGHEST_TECH_LEVEL:
        raise DeskError(f"Tech levels run from 0 to {_HIGHEST_TECH_LEVEL}.")
    return level
