"""Who joins the fight: the party, foes by the number, or a prepared encounter."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox, QWidget

from gurps_desk.document.document import Operation
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.fight import MOST_COPIES
from gurps_desk.play.base.lookups import combatants_of
from gurps_desk.play.commands import encounters, fight
from gurps_desk.play.state import participants
from gurps_desk.play.views.joining_and_leaving import able_to_join
from gurps_desk.qt.apply_in_play import apply_in_play
from gurps_desk.qt.combat.form_keys import FormKeys
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.actions import native_keys, push_button
from gurps_desk.qt.widgets.choice_boxes import ChoiceBox, SuggestionBox
from gurps_desk.qt.widgets.columns import Columns
from gurps_desk.qt.widgets.fields import Captioned
from gurps_desk.qt.widgets.labels import plain_label, show_or_hide
from gurps_desk.qt.widgets.layouts import column_of, row_of, set_tab_order

_GROUP = "group:"


class FightSetup(QWidget):
    finished = Signal()
    """The GM has finished adding late arrivals."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._under_way = desk, False
        self.title = plain_label(role="heading")
        self.hint = plain_label(tone="muted", wrap=True)
        self.refusal = plain_label(role="error", wrap=True)
        self.count, self.who = QSpinBox(minimum=1, maximum=MOST_COPIES, suffix=" ×"), ChoiceBox("Who joins")
        self.count.setAccessibleName("How many")
        self.side, self.hidden = SuggestionBox("Side", ""), QCheckBox("H&idden")
        self.in_person = QCheckBox("In pe&rson")
        self.in_person.setToolTip(
            "Ticked, its own sheet takes the wounds.\nOtherwise a numbered copy fights in its place."
        )
        self.encounter = SuggestionBox("Prepared encounter", "pick one, or type a new name")
        self.add = push_button("&Add", self._add, "add")
        self.party = push_button(f"Add the &Party  ({native_keys('Alt+P')})", self._add_party, "people")
        self.load, self.save = push_button("&Load", self._load), push_button("Save F&oes", self._save)
        self.save.setToolTip("Keep the NPCs now in the fight under this name")
        self.delete = push_button("Delete", self._delete)
        self.go = push_button("", self._go, primary=True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._lay_out()
        # Click at once. A button's mnemonic clicks it only after a pause, and later keys would overtake it.
        party = {"Alt+P": self.party.click}
        # Every field needs Alt+P too, since a field swallows Alt keys that have no binding.
        shared = {"Esc": self.finished.emit, "Ctrl+Enter": self._go, **party}
        FormKeys(self, lambda: {"Enter": self._add, **shared}).watch(
            self.count, self.who, self.in_person, self.side, self.hidden, self.add
        )
        FormKeys(self, lambda: {"Enter": self._load, **shared}).watch(self.encounter, self.load, self.save, self.delete)
        FormKeys(self, lambda: {"Enter": self._go, **shared}).watch(self.party, self.go)
        FormKeys(self, lambda: party).watch(self)
        self.who.currentIndexChanged.connect(self._offer_defaults)
        self.count.valueChanged.connect(self._offer_defaults)
        self.encounter.editTextChanged.connect(self._enable_encounter_buttons)

    def show_campaign(self, campaign: Campaign) -> None:
        combatants = combatants_of(campaign)
        self._under_way = participants.fight_is_on(campaign)
        self.title.setText("Late arrivals" if self._under_way else "Set up a fight")
        able = sorted(able_to_join(campaign), key=lambda each: (each.status != "active", each.role != "npc"))
        groups = {
            _GROUP + name: f"Everyone in {name}"
            for name, group in participants.npc_groups(campaign).items()
            if group[1:]
        }
        self.who.offer({each.id: each.name for each in able} | groups)
        self._offer_defaults()
        self.add.setEnabled(bool(able))
        self.side.suggest(sorted({each.side for each in combatants} | {each.side for each in able}))
        self.encounter.suggest([each.name for each in campaign.encounters])
        fighting = {each.character for each in combatants}
        self.party.setEnabled(any(each.role == "player" and each.id not in fighting for each in able))
        text, keys = ("Back to the Fight", "Ctrl+Enter") if self._under_way else ("Start Fight", "F9")
        self.go.setText(f"{text}  ({native_keys(keys)})")
        self.go.setEnabled(bool(combatants))
        hint = f"Nobody to fight yet. Make a character with {native_keys('Ctrl+N')}, or drop character files here."
        show_or_hide(self.hint, "" if able else hint)
        show_or_hide(self.refusal, "")
        self._enable_encounter_buttons()

    def hideEvent(self, event: QHideEvent) -> None:
        """Reset the fields, so that the next fight does not inherit Hidden, the side or the count."""
        if not self._desk.campaign.agenda or participants.fight_is_on(self._desk.campaign):
            self.count.setValue(1)
            self.hidden.setChecked(False)
            self.side.clearEditText()

    def first_field(self) -> QWidget:
        if self._under_way:
            return self.who
        if (current := self._desk.campaign.fight) is None:
            # One Enter too many after the last roll must not begin another fight.
            return self
        if self.party.isEnabled():
            return self.party
        return self.go if len({each.side for each in current.combatants}) > 1 else self.who

    def _lay_out(self) -> None:
        def line(*widgets: QWidget) -> QWidget:
            holder = QWidget()
            row_of(*((widget, int(isinstance(widget, QComboBox))) for widget in widgets), on=holder, margins=0)
            holder.setFocusProxy(next(widget for widget in widgets if isinstance(widget, QComboBox)))
            return holder

        joining, buttons = Columns(44, fill=2), Columns(28)
        layout = column_of(on=self, margins=0)
        heading = row_of(self.title, (self.hint, 1), spacing=12)
        layout.addLayout(heading)
        layout.addWidget(joining)
        layout.addWidget(Captioned("Prepared e&ncounter", line(self.encounter, self.load, self.save, self.delete)))
        layout.addWidget(self.refusal)
        layout.addStretch(1)
        layout.addWidget(buttons)
        # Fill the columns only now that they have a parent, or each would appear as a separate window.
        who, side = QWidget(), line(self.side, self.hidden, self.add)
        named = Captioned("&Who", line(self.who, self.in_person))
        row_of(Captioned("How &many", self.count), (named, 1), on=who, margins=0)
        joining.hold([who, Captioned("&Side", side)])
        buttons.hold([self.party, self.go])
        fields = [self.count, self.who, self.in_person, self.side, self.hidden, self.add, self.encounter]
        set_tab_order([*fields, self.load, self.save, self.delete, self.party, self.go])

    def _play(self, label: str, operation: Operation) -> None:
        show_or_hide(self.refusal, apply_in_play(self._desk, label, operation))

    def _add_party(self) -> None:
        self._play("Add the party", fight.join_party)

    def _add(self) -> None:
        if joining := self._joining_ids():
            copies, side = 0 if self.in_person.isChecked() else self.count.value(), self.side.currentText().strip()
            label, hidden = f"Add {self.count.value()} × {self.who.currentText()}", self.hidden.isChecked()
            self._play(label, lambda campaign: fight.add(campaign, joining, copies, side, hidden))
            if not self.refusal.text():
                self.count.setValue(1)

    def _joining_ids(self) -> list[str]:
        key, campaign = self.who.key, self._desk.campaign
        return [key] if campaign.find(key) else participants.npc_groups(campaign).get(key.removeprefix(_GROUP), [])

    def _offer_defaults(self) -> None:
        campaign, single = self._desk.campaign, self.count.value() == 1
        joining = [campaign.character(who) for who in self._joining_ids()]
        self.in_person.setEnabled(single and all(each.role == "npc" and each.status == "active" for each in joining))
        self.in_person.setChecked(single and any(fight.joins_as_itself(campaign, each) for each in joining))
        if edit := self.side.lineEdit():
            edit.setPlaceholderText(fight.usual_side(campaign, joining[0]) if joining else "")

    def _encounter_id(self) -> str:
        name = self.encounter.currentText().strip()
        return next((each.id for each in self._desk.campaign.encounters if each.name == name), "")

    def _enable_encounter_buttons(self) -> None:
        for button in (self.load, self.delete):
            button.setEnabled(bool(self._encounter_id()))

    def _load(self) -> None:
        if chosen := self._encounter_id():
            hidden = self.hidden.isChecked()
            self._play("Load an encounter", lambda campaign: fight.join_encounter(campaign, chosen, hidden))
        else:
            show_or_hide(
                self.refusal, "No encounter has that name. Save Foes keeps the NPCs now in the fight under it."
            )

    def _save(self) -> None:
        name = self.encounter.currentText().strip()
        self._play("Save the encounter", lambda campaign: encounters.save_encounter(campaign, name))
        if not self.refusal.text():
            self._desk.announced.emit(f"Saved the foes as “{name}”")

    def _delete(self) -> None:
        self._play("Delete an encounter", lambda campaign: encounters.delete_encounter(campaign, self._encounter_id()))

    def _go(self) -> None:
        if self._under_way:
            self.finished.emit()
        else:
            self._play("Start the fight", fight.start)
