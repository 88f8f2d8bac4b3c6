"""The players and their characters, living and gone."""

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QComboBox, QMenu, QPushButton, QWidget

from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.play.advancement import party, replacement_characters
from gurps_desk.qt.campaign.death_and_retirement import DeathDialog, NewPlayerDialog, RetirementDialog
from gurps_desk.qt.campaign.party_rows import PARTY_COLUMNS, PartyRow, party_rows
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.actions import action, always_in_palette, push_button
from gurps_desk.qt.widgets.change_dialog import ChangeDialog
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.item_views import padded_table
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.table_model import KeyedTableModel


class PartyPanel(QWidget):
    chosen = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._last_shown_character = desk, ""
        self.model = KeyedTableModel(PARTY_COLUMNS, lambda row: row.key, self)
        self.table = padded_table(
            self.model, "Players and characters", "Add a player, or import character sheets.", stretch=1
        )
        # Columns are fitted to the rows in sight, so that no other sheet has to be worked out.
        self.table.horizontalHeader().setResizeContentsPrecision(0)
        self.new_player = push_button("&New Player…", lambda: NewPlayerDialog(self, desk).run(), "add")
        always_in_palette(self.new_player)
        self.death = push_button("", self._death, "skull")
        self.retire = push_button("Ret&ire…", self._retire, "flag")
        self.assign = action(self, "&Give the Character to a Player…", self._assign)
        self.rename = action(self, "Re&name the Player…", self._rename)
        self.remove = action(self, "&Remove the Player", self._remove)
        self.revive = action(self, "&Bring the Character Back into Play", self._revive)
        self.more = QPushButton("&More")
        self.more.setMenu(QMenu(self.more))
        self.more.menu().addActions(self.actions())
        column_of(
            plain_label("Players and characters", "heading"),
            row_of(self.new_player, self.death, self.retire, None, self.more),
            self.table,
            on=self,
            margins=(0, 7, 0, 0),
        )
        self.table.selectionModel().selectionChanged.connect(self._on_selection_changed)
        self.table.activated.connect(self._open_sheet)

    @property
    def current_row(self) -> PartyRow:
        return self.model.row_at(self.table.currentIndex()) or PartyRow(self._desk.campaign)

    def refresh(self, campaign: Campaign) -> None:
        self.model.show_rows(party_rows(campaign))
        self.retire.setVisible(replacement_characters.offers_retirement(campaign))
        # Whoever was last picked in the roster is picked here too.
        picked = self.model.index_of(self._desk.shown_character)
        if picked.isValid() and self._last_shown_character != self._desk.shown_character:
            self.table.setCurrentIndex(picked)
        elif not self.table.selectionModel().hasSelection():
            self.table.setCurrentIndex(self.model.index(0, 0))
        self._last_shown_character = self._desk.shown_character
        self._on_selection_changed()

    def _on_selection_changed(self) -> None:
        player, character = self.current_row.player, self.current_row.character
        gone = character is not None and character.status != "active"
        self.death.setText("Rep&lace…" if gone else "&Death…")
        self.death.setIcon(icon("person" if gone else "skull"))
        self.retire.setEnabled(character is not None and not gone)
        for control in (self.death, self.assign):
            control.setEnabled(character is not None)
        self.rename.setEnabled(bool(player))
        self.remove.setEnabled(bool(player))
        self.revive.setEnabled(gone)
        self.chosen.emit()

    def _open_sheet(self, index: QModelIndex) -> None:
        if character := self.model.rows[index.row()].character:
            self._desk.show_character(character.id)

    def _death(self) -> None:
        if character := self.current_row.character:
            (RetirementDialog if character.status == "retired" else DeathDialog)(self, self._desk, character).run()

    def _retire(self) -> None:
        if character := self.current_row.character:
            if reason := replacement_characters.retirement_refusal(self._desk.campaign, character):
                self._desk.refused.emit(f"{reason}.")
            else:
                RetirementDialog(self, self._desk, character).run()

    def _assign(self) -> None:
        if character := self.current_row.character:
            AssignPlayerDialog(self, self._desk, character).run()

    def _rename(self) -> None:
        RenamePlayerDialog(self, self._desk, self.current_row.player).run()

    def _remove(self) -> None:
        player = self.current_row.player
        self._desk.apply(f"Remove {player}", lambda campaign: party.remove_player(campaign, player))

    def _revive(self) -> None:
        if each := self.current_row.character:
            self._desk.apply(
                f"Bring back {each.name}", lambda campaign: replacement_characters.return_to_play(campaign, each.id)
            )


class AssignPlayerDialog(ChangeDialog):
    def __init__(self, parent: QWidget, desk: Desk, character: Character) -> None:
        super().__init__(parent, desk, f"Give {character.name} to a player", "Pick one, or type a new name.", "Give")
        self._character_id = character.id
        self.player = QComboBox(editable=True)
        self.player.addItems(party.players(desk.campaign))
        self.player.setCurrentText(character.player)
        self.add_row("&Player", self.player)

    def change(self, campaign: Campaign) -> Campaign:
        return party.assign(campaign, self._character_id, self.player.currentText())


class RenamePlayerDialog(ChangeDialog):
    def __init__(self, parent: QWidget, desk: Desk, player: str) -> None:
        super().__init__(parent, desk, f"Rename {player}", "The name changes on all of their sheets.", "Rename")
        self._old = player
        self.name = self.text_field("&Name", player)

    def change(self, campaign: Campaign) -> Campaign:
        return party.rename_player(campaign, self._old, self.name.text())
