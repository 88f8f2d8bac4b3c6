"""Using a potion."""

from PySide6.QtWidgets import QWidget

from gurps_desk.model.campaign import Campaign
from gurps_desk.model.magic import MagicEffect
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.commands import cast_spell
from gurps_desk.play.procedures.magic.item_use import total_uses_left, usable_items
from gurps_desk.play.state import participants
from gurps_desk.play.views.casting_forecast import effect_line
from gurps_desk.play.views.likely_subject import likely_patient, potion_owners
from gurps_desk.qt.combat.tools.tool_dialog import ToolDialog, living_names
from gurps_desk.qt.desk import Desk


class UseItemTool(ToolDialog):
    """Open it only if `potion_owners` is not empty."""

    def __init__(self, parent: QWidget, desk: Desk, chosen: list[str]) -> None:
        intro = "Any item that has an effect is offered. In a fight it must be carried, and takes a Ready maneuver."
        super().__init__(parent, desk, "Use a potion", intro, "Use")
        campaign, owners = desk.campaign, potion_owners(desk.campaign, chosen)
        self._chosen, self._subject_picked = chosen, False
        likely = next((who for who in (*chosen, participants.whose_turn(campaign)) if who in owners), "")
        self.owner = self.choice_field("&Whose", owners, likely)
        self.item = self.choice_field("&Potion", {})
        self.subject = self.choice_field("&On", living_names(campaign))
        self.subject.activated.connect(self._note_pick)
        self.owner.currentIndexChanged.connect(self._list_items)
        self.item.currentIndexChanged.connect(self._propose_subject)
        self._list_items()
        self.item.setFocus()

    def describe_effect(self) -> str:
        campaign = self.desk.campaign
        effects = [effect_line(sheet_in(campaign, self.subject.key), each) for each in self._effects()]
        return "\n".join([*cast_spell.turn_warnings(campaign, self.owner.key, "ready"), *effects])

    def change(self, campaign: Campaign) -> Campaign:
        return cast_spell.use_item(campaign, self.owner.key, self.item.key, self.subject.key)

    def _list_items(self) -> None:
        sheet = sheet_in(self.desk.campaign, self.owner.key)
        items = usable_items(self.desk.campaign, self.owner.key).items()
        self.item.offer(
            {key: f"{item.name} ({total_uses_left(sheet.character, item)} left)" for key, (item, _) in items}
        )
        self._propose_subject()

    def _propose_subject(self) -> None:
        if not self._subject_picked:
            campaign, owner = self.desk.campaign, self.owner.key
            self.subject.choose(likely_patient(campaign, owner, self._effects(), [*self._chosen, owner]) or owner)
        self.refresh()

    def _note_pick(self) -> None:
        self._subject_picked = True

    def _effects(self) -> tuple[MagicEffect, ...]:
        return usable_items(self.desk.campaign, self.owner.key).get(self.item.key, (None, ()))[1]
