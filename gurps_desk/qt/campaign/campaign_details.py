"""The campaign's name and the figures that characters are built to."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from gurps_desk.core.numbers import number_text, parse_number
from gurps_desk.document.campaign_limits import parse_disadvantage_limit, parse_tech_level
from gurps_desk.model.campaign import Campaign
from gurps_desk.play.advancement.party import required_name, starting_points, with_starting_points
from gurps_desk.play.advancement.starting_values import (
    characters_to_update,
    starting_values_of,
    with_characters_updated,
)
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.actions import push_button
from gurps_desk.qt.widgets.fields import Captioned, ParsedField
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.theme import styled


class CampaignDetails(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._row = row_of(spacing=10)
        self.name = self._field("Campaign name", _parse_name, lambda campaign, name: campaign.but(name=name))
        self.points = self._field("Starting points", parse_number, with_starting_points)
        self.limit = self._field(
            "Disadvantage limit", parse_disadvantage_limit, lambda campaign, n: campaign.but(disadvantage_limit=n)
        )
        self.tech_level = self._field("Tech level", parse_tech_level, lambda campaign, n: campaign.but(tech_level=n))
        self.limit.edit.setPlaceholderText("None")
        styled(self.name.edit, "strong")
        self._row.setStretch(0, 3)
        self.offer = _UpdateOffer(desk)
        column_of(self._row, self.offer, on=self, margins=0, spacing=2)

    def refresh(self, campaign: Campaign) -> None:
        self.name.show_text(campaign.name)
        self.points.show_text(str(starting_points(campaign)))
        self.limit.show_text("" if campaign.disadvantage_limit is None else number_text(campaign.disadvantage_limit))
        self.tech_level.show_text(str(campaign.tech_level))
        self.offer.refresh(campaign)

    def _field(
        self, caption: str, parse: Callable[[str], Any], change: Callable[[Campaign, Any], Campaign]
    ) -> ParsedField[Any]:
        field = ParsedField(parse, caption)

        def enter(value: object) -> None:
            field.refuse(self._desk.attempt(f"Change the {caption.lower()}", lambda campaign: change(campaign, value)))

        field.entered.connect(enter)
        self._row.addWidget(Captioned(caption, field, 2), 1)
        return field


class _UpdateOffer(QWidget):
    """After the starting points or the tech level change, the offer to change them on the party's sheets too."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._forget()
        self.words = plain_label(tone="warn", wrap=True)
        self.accept, self.decline = push_button("&Update Them", self._accept), push_button("Leave Them", self._forget)
        row_of((self.words, 1), self.accept, self.decline, on=self, margins=(0, 6, 0, 0))

    def refresh(self, campaign: Campaign) -> None:
        if campaign.id != self._campaign_id:
            self._forget()
        self._seen.add(starting_values_of(campaign))
        if behind := characters_to_update(campaign, self._seen):
            who = f"{behind[0].name} was" if len(behind) == 1 else f"{len(behind)} player characters were"
            self.words.setText(f"{who} begun on the earlier figures. New ones get {starting_values_of(campaign)}.")
        self.setVisible(bool(behind))

    def _accept(self) -> None:
        self._desk.apply("Update the party", lambda campaign: with_characters_updated(campaign, self._seen))

    def _forget(self) -> None:
        self._campaign_id, self._seen = self._desk.campaign.id, {starting_values_of(self._desk.campaign)}
        self.hide()


def _parse_name(text: str) -> str:
    return required_name(text, "A campaign")
