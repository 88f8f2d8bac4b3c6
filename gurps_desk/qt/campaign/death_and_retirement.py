"""The dialogs for a death, a retirement and a new player."""

from PySide6.QtWidgets import QCheckBox, QWidget

from gurps_desk.core.numbers import number_text, parse_number, points_text
from gurps_desk.document.roster import new_character, unused_name
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.play.advancement import replacement_characters
from gurps_desk.play.advancement.party import add_player, starting_points
from gurps_desk.play.state.participants import living_party
from gurps_desk.qt.campaign.wall_clock import now
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.change_dialog import ChangeDialog
from gurps_desk.qt.widgets.labels import escape_mnemonic


class _NewCharacterDialog(ChangeDialog):
    """A dialog that can create a blank character, whose sheet is then opened."""

    def add_character_fields(self, caption: str) -> None:
        self.begins = QCheckBox(caption)
        self.begins.setChecked(True)
        self.form.addRow(self.begins)
        self.name = self.text_field("Character's &name", placeholder="It can be named later")
        self.begins.toggled.connect(self.name.setEnabled)
        self.begins.toggled.connect(self.refresh)

    def blank(self, campaign: Campaign) -> Character:
        blank = new_character(campaign)
        return blank.but(name=unused_name(campaign, self.name.text().strip() or blank.name))

    def accept(self) -> None:
        super().accept()
        if self.result() and self.begins.isChecked():
            self.desk.show_character(self.desk.campaign.characters[-1].id)


class _ReplacementDialog(_NewCharacterDialog):
    """A death or retirement. For a character who is already dead or retired, it only creates the replacement."""

    def __init__(self, parent: QWidget, desk: Desk, character: Character, title: str, verb: str) -> None:
        intro = f"The sheet stays in the campaign, with its {points_text(character.total_points)}."
        if character.status != "active":
            title = verb = "Replace"
        super().__init__(parent, desk, f"{title} {character.name}", intro, verb)
        self._old = character
        self.add_character_fields("&Begin the player's next character")

    def describe_effect(self) -> str:
        return _starting_points_text(self.desk.campaign, self._old) if self.begins.isChecked() else ""


class DeathDialog(_ReplacementDialog):
    def __init__(self, parent: QWidget, desk: Desk, character: Character) -> None:
        super().__init__(parent, desk, character, "Record the death of", "Record the Death")

    def change(self, campaign: Campaign) -> Campaign:
        campaign = replacement_characters.record_death(campaign, self._old.id)
        if not self.begins.isChecked():
            return campaign
        return replacement_characters.add_replacement(campaign, self._old.id, self.blank(campaign), now())


class RetirementDialog(_ReplacementDialog):
    def __init__(self, parent: QWidget, desk: Desk, character: Character) -> None:
        super().__init__(parent, desk, character, "Retire", "Retire")
        self.patron = QCheckBox(f"Take {escape_mnemonic(character.name)} as a &Patron")
        self.form.addRow(self.patron)
        self.price = self.parsed_field("Patron's &usual cost", parse_number, text="10")
        self.patron.toggled.connect(self.refresh)

    def refresh(self) -> None:
        super().refresh()
        self.patron.setEnabled(self.begins.isChecked())
        self.price.setEnabled(self.begins.isChecked() and self.patron.isChecked())

    def change(self, campaign: Campaign) -> Campaign:
        if self._old.status == "active":
            campaign = replacement_characters.retire(campaign, self._old.id)
        if not self.begins.isChecked():
            return campaign
        heir = self.blank(campaign)
        if self.patron.isChecked():
            heir = replacement_characters.with_patron(campaign, heir, self._old, self.price.read())
        return replacement_characters.add_replacement(campaign, self._old.id, heir, now())

    def describe_effect(self) -> str:
        words = super().describe_effect()
        if words and self.patron.isChecked():
            cost = replacement_characters.patron_cost(self.desk.campaign, self._old, self.price.read())
            words += f"\nThe Patron takes {cost} of them."
        return words


class NewPlayerDialog(_NewCharacterDialog):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        intro = "They can build their character here, or at home in a file of their own."
        if any(not each.player for each in living_party(desk.campaign)):
            intro = "For a character who is already in the list, use More › Give the Character to a Player instead."
        super().__init__(parent, desk, "Add a player", intro, "Add Player")
        self.player = self.text_field("&Player's name")
        self.add_character_fields("&Begin a character for them")
        party = {each.id: f"{each.name}, {points_text(each.total_points)}" for each in living_party(desk.campaign)}
        self.like = self.choice_field("&Measured against", {"": "The living party's average", **party})
        self.form.setRowVisible(self.like, replacement_characters.has_replacement_rule(desk.campaign) and bool(party))
        self.begins.toggled.connect(self.like.setEnabled)

    def change(self, campaign: Campaign) -> Campaign:
        if not self.begins.isChecked():
            return add_player(campaign, self.player.text())
        return replacement_characters.add_new_player(
            campaign, self.player.text(), self.blank(campaign), now(), self.like.key
        )

    def describe_effect(self) -> str:
        campaign = self.desk.campaign
        return _starting_points_text(campaign, campaign.find(self.like.key)) if self.begins.isChecked() else ""


def _starting_points_text(campaign: Campaign, predecessor: Character | None) -> str:
    points = replacement_characters.replacement_points(campaign, predecessor).value
    words = f"The new character starts with {points_text(points)}"
    followed = replacement_characters.predecessor_points(campaign, predecessor)
    if followed is None or not replacement_characters.has_replacement_rule(campaign):
        return f"{words}."
    whose = f"{predecessor.name}’s" if predecessor else "the party’s average of"
    return f"{words}, worked out from the starting {starting_points(campaign)} and {whose} {number_text(followed)}."
