"""The players and their characters, living and gone."""

from typing import NamedTuple

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QComboBox, QMenu, QPushButton, QVBoxLayout, QWidget

from gurps_desk.core.numbers import shown
from gurps_desk.core.text import counted
from gurps_desk.core.working import Worked
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.play.advancement import party, succession
from gurps_desk.play.advancement.lock import lock_reason
from gurps_desk.play.advancement.maintenance import due_checks
from gurps_desk.qt.campaign.step import Step, row_of
from gurps_desk.qt.campaign.succession import DeathStep, NewPlayerStep, RetirementStep
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.actions import action, push_button
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.models import Column, KeyedModel, Working
from gurps_desk.qt.widgets.views import TableView
from gurps_desk.rules.points import points_of
from gurps_desk.rules.sheet import sheet_of

_ICONS = {"Dead": "skull", "Retired": "flag", "Locked": "lock"}


class Seat(NamedTuple):
    """A character, or a player who has none."""

    player: str
    character: Character | None = None
    unspent: Worked | None = None
    state: str = ""
    checks: int = 0

    @property
    def tone(self) -> str:
        return "" if self.character and self.character.status == "active" else "muted"


def _seats(campaign: Campaign) -> list[Seat]:
    seats = []
    for player in (*party.players(campaign), ""):
        characters = party.characters_of(campaign, player)
        seats += [Seat(player)] if player and not characters else []
        for each in sorted(characters, key=lambda each: each.status != "active"):
            unspent = points_of(sheet_of(each, campaign.rulebook)).unspent if each.build.counts_points else None
            state = (
                each.status.capitalize() if each.status != "active" else "Locked" * bool(lock_reason(campaign, each))
            )
            seats.append(Seat(player, each, unspent, state, len(due_checks(campaign, each))))
    return seats


def _state_icon(seat: Seat) -> QIcon | None:
    if seat.checks:
        return icon("hourglass", "warn")
    return icon(_ICONS[seat.state], "muted") if seat.state else None


_COLUMNS: list[Column[Seat]] = [
    Column("Player", lambda seat: seat.player or "—", tone=lambda seat: seat.tone),
    Column(
        "Character", lambda seat: seat.character.name if seat.character else "None yet", tone=lambda seat: seat.tone
    ),
    Column(
        "Points",
        lambda seat: shown(seat.character.total_points) if seat.character else "",
        numeric=True,
        tone=lambda seat: seat.tone,
    ),
    Column(
        "Unspent",
        lambda seat: str(seat.unspent or ""),
        numeric=True,
        working=lambda seat: Working("Unspent points", seat.unspent) if seat.unspent else None,
        tone=lambda seat: "bad" if seat.unspent and seat.unspent.value < 0 else seat.tone,
    ),
    Column(
        "Status",
        lambda seat: f"{counted(seat.checks, 'check')} due" if seat.checks else seat.state,
        tone=lambda seat: "warn" if seat.checks else "muted",
        icon=_state_icon,
    ),
]


class PartyPanel(QWidget):
    chosen = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.model = KeyedModel(_COLUMNS, lambda seat: seat.character.id if seat.character else (seat.player,), self)
        self.table = TableView("Players and characters", "Add a player, or import character sheets.")
        self.table.setModel(self.model)
        self.table.stretch(1)
        self.new_player = push_button("&New player…", lambda: NewPlayerStep(self, desk).run(), "add")
        self.death = push_button("", self._death, "skull")
        self.retire = push_button("Ret&ire…", self._retire, "flag")
        self.assign = action(self, "&Give the character to a player…", self._assign)
        self.rename = action(self, "Re&name the player…", self._rename)
        self.remove = action(self, "&Remove the player", self._remove)
        self.revive = action(self, "&Bring the character back into play", self._revive)
        self.more = QPushButton("&More")
        self.more.setMenu(QMenu(self.more))
        self.more.menu().addActions(self.actions())
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 7, 0, 0)
        layout.addWidget(plain_label("Players and characters", "heading"))
        layout.addLayout(row_of(self.new_player, self.death, self.retire, None, self.more))
        layout.addWidget(self.table)
        self.table.selectionModel().selectionChanged.connect(self._follow)
        self.table.activated.connect(self._open_sheet)

    @property
    def seat(self) -> Seat:
        return self.model.row_at(self.table.currentIndex()) or Seat("")

    def refresh(self, campaign: Campaign) -> None:
        self.model.show_rows(_seats(campaign))
        if not self.table.selectionModel().hasSelection():
            self.table.setCurrentIndex(self.model.index(0, 0))
        self._follow()

    def _follow(self) -> None:
        campaign, (player, character, *_) = self._desk.campaign, self.seat
        gone = character is not None and character.status != "active"
        self.death.setText("Rep&lace…" if gone else "&Death…")
        self.death.setIcon(icon("person" if gone else "skull"))
        self.retire.setVisible(succession.offers_retirement(campaign))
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
        if character := self.seat.character:
            (RetirementStep if character.status == "retired" else DeathStep)(self, self._desk, character).run()

    def _retire(self) -> None:
        if character := self.seat.character:
            if reason := succession.retirement_refusal(self._desk.campaign, character):
                self._desk.refused.emit(f"{reason}.")
            else:
                RetirementStep(self, self._desk, character).run()

    def _assign(self) -> None:
        if character := self.seat.character:
            AssignStep(self, self._desk, character).run()

    def _rename(self) -> None:
        RenameStep(self, self._desk, self.seat.player).run()

    def _remove(self) -> None:
        player = self.seat.player
        self._desk.apply(f"Remove {player}", lambda campaign: party.remove_player(campaign, player))

    def _revive(self) -> None:
        if each := self.seat.character:
            self._desk.apply(f"Bring back {each.name}", lambda campaign: succession.bring_back(campaign, each.id))


class AssignStep(Step):
    def __init__(self, parent: QWidget, desk: Desk, character: Character) -> None:
        super().__init__(parent, desk, f"Give {character.name} to a player", "Pick one, or type a new name.", "Give")
        self._character_id = character.id
        self.player = QComboBox(editable=True)
        self.player.addItems(party.players(desk.campaign))
        self.player.setCurrentText(character.player)
        self.form.addRow("&Player", self.player)

    def change(self, campaign: Campaign) -> Campaign:
        return party.assign(campaign, self._character_id, self.player.currentText())


class RenameStep(Step):
    def __init__(self, parent: QWidget, desk: Desk, player: str) -> None:
        super().__init__(parent, desk, f"Rename {player}", "The name changes on all of their sheets.", "Rename")
        self._old = player
        self.name = self.field("&Name", player)

    def change(self, campaign: Campaign) -> Campaign:
        return party.rename_player(campaign, self._old, self.name.text())
