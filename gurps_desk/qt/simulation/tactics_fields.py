"""Trying other tactics in a simulation. The campaign has them only if the GM keeps them."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.play.commands.combatants import set_tactics
from gurps_desk.play.simulation.scenario import Scenario, shared_name
from gurps_desk.play.simulation.tactics.styles import STYLES
from gurps_desk.qt.widgets.choice_boxes import ChoiceBox
from gurps_desk.qt.widgets.fields import Captioned
from gurps_desk.qt.widgets.labels import plain_tooltip
from gurps_desk.qt.widgets.layouts import row_of
from gurps_desk.qt.widgets.table_model import TOOLTIP

_MIXED = ""


class TacticsFields(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._chosen: dict[str, str] = {}
        """The chosen styles by character name, since a prepared encounter's copies get new ids each time."""
        self._fighters: list[Character] = []
        self._groups: dict[str, list[Character]] = {}
        self.who, self.choice = ChoiceBox("Whose tactics"), ChoiceBox("Style of tactics")
        self.who.setMinimumContentsLength(18)
        self.choice.setMinimumContentsLength(9)
        row_of(Captioned("&Tactics of", self.who), Captioned("St&yle", self.choice), on=self, margins=0)
        self.who.currentIndexChanged.connect(self._show_style)
        self.choice.activated.connect(self._choose)

    @property
    def changes(self) -> list[Character]:
        """The combatants whose chosen style differs from the campaign's, each with the new style."""
        return [
            each.but(tactics=self._style_of(each)) for each in self._fighters if self._style_of(each) != each.tactics
        ]

    def applied_to(self, scenario: Scenario) -> Scenario:
        """List the scenario's combatants in the fields, and return the scenario with the chosen styles."""
        self._fighters = [scenario.campaign.character(each.id) for each in scenario.members]
        self._groups = {f"Everyone in {side}": [] for side in scenario.sides}
        for member, fighter in sorted(
            zip(scenario.members, self._fighters, strict=True), key=lambda pair: pair[0].side
        ):
            names = [f"Everyone in {scenario.sides[member.side]}", fighter.name]
            if sum(each.kind == member.kind for each in scenario.members) > 1:
                names.insert(1, f"Every {shared_name(fighter)}")
            for name in names:
                self._groups.setdefault(name, []).append(fighter)
        self.who.offer({name: name for name in self._groups})
        self._show_style()
        return scenario.with_characters(self.changes)

    def point_at(self, character_id: str) -> None:
        self.who.choose(next((each.name for each in self._fighters if each.id == character_id), self.who.key))

    def applied_to_campaign(self, campaign: Campaign) -> Campaign:
        """The campaign with the chosen styles. A copy that exists only in the simulation sets its original's style."""
        for each in self.changes:
            own = campaign.find(each.id)
            if kept := own if own and own.name == each.name else campaign.find(each.copy_of):
                campaign = set_tactics(campaign, kept.id, each.tactics)
        return campaign

    def _style_of(self, fighter: Character) -> str:
        return self._chosen.get(fighter.name, fighter.tactics)

    def _show_style(self) -> None:
        held = {self._style_of(each) for each in self._groups.get(self.who.key, ())}
        key = held.pop() if len(held) == 1 else _MIXED
        styles = {str(name): style for name, style in STYLES.items()}
        names = {name: style.name for name, style in styles.items()}
        self.choice.offer(names if key else {**names, _MIXED: "Mixed"}, key)
        for place, style in enumerate(STYLES.values()):
            self.choice.setItemData(place, plain_tooltip(style.summary), TOOLTIP)
        self.choice.setToolTip(plain_tooltip(styles[key].summary) if key else "")

    def _choose(self) -> None:
        group, style = self._groups.get(self.who.key, ()), self.choice.key
        if style and any(self._style_of(each) != style for each in group):
            self._chosen |= {each.name: style for each in group}
            self._show_style()
            self.changed.emit()
