"""Dialogs for adding points and choosing rules, in a player's file that no GM exported."""

from PySide6.QtWidgets import QWidget

from gurps_desk.core.numbers import parse_number
from gurps_desk.document.rulebook import adopt_rulebook, matching_preset, with_only_preset
from gurps_desk.model.campaign import Campaign
from gurps_desk.play.advancement.point_ledger import award
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.rules.keep_choice import KeepChoice
from gurps_desk.qt.widgets.change_dialog import ChangeDialog
from gurps_desk.rules.packs import presets


class EarnedPointsDialog(ChangeDialog):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent, desk, "Add earned points", "They go in the ledger, on the Points tab.", "&Add")
        self.points = self.parsed_field("&Points", parse_number)
        self.reason = self.text_field("&Reason", placeholder="Award")

    def change(self, campaign: Campaign) -> Campaign:
        return award(campaign, campaign.characters[0].id, self.points.read(), self.reason.text())


class PresetDialog(ChangeDialog):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent, desk, "Change the rules", "Your character is carried over to them.", "&Change")
        now, self.keep = matching_preset(desk.campaign.rulebook), KeepChoice()
        self.preset = self.choice_field(
            "&Rules", {key: each.name for key, each in presets().items()}, now.id if now else ""
        )
        self.form.addRow(self.keep)

    def describe_effect(self) -> str:
        return presets()[self.preset.key].summary

    def change(self, campaign: Campaign) -> Campaign:
        rulebook = with_only_preset(campaign.rulebook, self.preset.key)
        return adopt_rulebook(campaign, rulebook, self.keep.value(), self.preset.currentText())
