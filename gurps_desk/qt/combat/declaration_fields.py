"""The fields of a declaration. Only those that the maneuver uses are shown."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from gurps_desk.core.errors import DeskError
from gurps_desk.core.metric import size_text
from gurps_desk.core.numbers import Number, number_text, parse_number
from gurps_desk.core.text import normalize
from gurps_desk.core.units import parse_length
from gurps_desk.model.declaration import RANDOM_LOCATION
from gurps_desk.play.commands.declarations import card_for_target, with_target
from gurps_desk.play.commands.weapon_choice import card_for_weapon
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.views.declaration_choices import (
    ammunition_choices,
    fields_in_use,
    location_choices,
    target_choices,
    weapon_choices,
)
from gurps_desk.qt.combat.form_keys import FormKeys
from gurps_desk.qt.widgets.actions import native_keys
from gurps_desk.qt.widgets.choice_boxes import ChoiceBox, ModifierBox
from gurps_desk.qt.widgets.columns import Columns
from gurps_desk.qt.widgets.fields import Captioned, ParsedField
from gurps_desk.qt.widgets.labels import escape_mnemonic
from gurps_desk.qt.widgets.layouts import column_of, set_tab_order

_CAPTIONS = {
    "maneuver": "&Maneuver",
    "weapon": "&Weapon",
    "target": "&Target",
    "posture": "&Posture",
    "ammunition": "Ammu&nition",
    "location": "&Location",
    "size": "Si&ze",
    "distance": "&Distance, yd",
    "closes": "Close &by, yd",
    "facing": "Fr&om",
    "shots": "&Shots",
    "speed": "S&peed, yd/s",
    "modifier": "Mod&ifier",
}
_FACINGS = {"front": "Front", "side": "Side", "behind": "Behind"}


def _parse_distance(text: str) -> Number | None:
    if not text.strip():
        return None
    return 0 if normalize(text) in ("c", "close") else parse_length(text, "yd")


def _parse_size(text: str) -> Number | None:
    return parse_length(text, "yd") * 36 if text.strip() else None


def _parse_speed(text: str) -> Number:
    if (speed := parse_number(text) if text.strip() else 0) < 0:
        raise DeskError("A speed cannot be below 0.")
    return speed


def _parse_yards_closed(text: str) -> Number | None:
    return parse_number(text) if text.strip() else None


class DeclarationFields(QWidget):
    edited = Signal(object)
    """The declaration with the GM's change."""

    def __init__(self, keys: FormKeys) -> None:
        super().__init__()
        self._keys = keys
        self._strike: Strike | None = None
        self.maneuver = ChoiceBox("Maneuver", self._maneuver_refusal)
        self.weapon = ChoiceBox("Weapon", self._weapon_refusal)
        self.target, self.location = ChoiceBox("Target"), ChoiceBox("Hit location")
        self.facing, self.posture = ChoiceBox("Attacking from"), ChoiceBox("New posture")
        self.ammunition = ChoiceBox("Ammunition")
        self.distance = ParsedField(_parse_distance, "Distance in yards, or C for close combat")
        self.closes = ParsedField(_parse_yards_closed, "Yards moved toward the target, or below 0 away from it")
        self.target_size = ParsedField(_parse_size, "Size of the target", "man-sized")
        self.speed = ParsedField(_parse_speed, "Speed in yards a second", "0")
        self.shots, self.modifier = QSpinBox(minimum=1), ModifierBox("Modifier")
        self.shots.setAccessibleName("Shots")
        self.options: dict[str, QCheckBox | QSpinBox] = {}
        self._offered: object = None
        self._distances: dict[str, Number | None] = {}
        """The distance typed for each target chosen earlier in this turn, by target id."""
        self._text_fields: dict[str, ParsedField[Any]] = {
            "distance": self.distance,
            "closes": self.closes,
            "size": self.target_size,
            "speed": self.speed,
        }
        self._fields: dict[str, QWidget] = {
            "maneuver": self.maneuver,
            "weapon": self.weapon,
            "target": self.target,
            "posture": self.posture,
            "ammunition": self.ammunition,
            "location": self.location,
            "facing": self.facing,
            "shots": self.shots,
            "modifier": self.modifier,
            **self._text_fields,
        }
        self._cells = {self._fields[name]: Captioned(text, self._fields[name]) for name, text in _CAPTIONS.items()}
        self._main, self._details, self._extras = Columns(22, fill=3, wide=1), Columns(17), Columns(19)
        column_of(self._main, self._details, self._extras, on=self, margins=0, spacing=4)
        self.more = QCheckBox("More options", self._extras)
        self.more.setToolTip(native_keys("Alt+0"))
        self.more.hide()
        self.more.clicked.connect(self._show_more)
        keys.watch(self.more)
        for place, cell in enumerate(self._cells.values()):
            cell.setParent(self._main if place < 5 else self._details)
            cell.hide()
        keys.watch(*(field.focusProxy() or field for field in self._cells))

        for name in ("maneuver", "location", "facing", "posture"):
            picker = getattr(self, name)
            picker.activated.connect(lambda _, name=name, picker=picker: self._change(**{name: picker.key}))
        self.weapon.activated.connect(self._change_weapon)
        self.ammunition.activated.connect(self._change_ammunition)
        self.target.activated.connect(lambda: self.aim_at(self.target.key))
        self.shots.valueChanged.connect(lambda shots: self._change(shots=shots))
        self.modifier.valueChanged.connect(lambda modifier: self._change(modifier=modifier))
        for name, parse in (
            ("distance", _parse_distance),
            ("closes", _parse_yards_closed),
            ("size", _parse_size),
            ("speed", _parse_speed),
        ):
            self._text_fields[name].edit.setTextMargins(2, 1, 0, 1)
            self._text_fields[name].edit.textEdited.connect(partial(self._on_text_edited, name, parse))

    def show_strike(self, strike: Strike, *, fresh: bool) -> None:
        """Show the strike's declaration. `fresh` discards any half-typed input."""
        self._strike, card, rules = strike, strike.declaration, strike.attacker.rules
        if fresh:
            self._distances.clear()
            self.more.setChecked(False)
        self.maneuver.offer({each.id: each.name for each in strike.maneuvers_offered}, card.maneuver)
        self.weapon.offer(weapon_choices(strike), strike.key)
        self.ammunition.offer(ammunition_choices(strike), strike.ammunition.id if strike.ammunition else "")
        self.target.offer(target_choices(strike), card.target)
        self.location.offer(
            location_choices(strike), strike.hit_location.name if strike.hit_location else RANDOM_LOCATION
        )
        self.facing.offer(_FACINGS, card.facing)
        self.posture.offer(rules.choices("postures"), strike.posture)
        texts = {
            "distance": number_text(before) if (before := strike.movement.distance_before) else "C",
            "closes": "" if card.closes is None else number_text(card.closes),
            "size": size_text(card.size) if card.size else "",
            "speed": number_text(card.speed) if card.speed else "",
        }
        self.closes.edit.setPlaceholderText(number_text(strike.movement.closes))
        self.speed.edit.setPlaceholderText(number_text(strike.velocity) if card.technique == "slam" else "0")
        for name, field in self._text_fields.items():
            if fresh:
                field.edit.setModified(False)
            if fresh or not field.refusal.text():
                field.show_text(texts[name])
        with QSignalBlocker(self.shots), QSignalBlocker(self.modifier):
            self.shots.setMaximum(strike.most_shots)
            self.shots.setSuffix(f" of {strike.most_shots}")
            for box, value in ((self.shots, max(1, strike.shots)), (self.modifier, card.modifier)):
                if box.value() != value:
                    box.setValue(value)
        self._show_options(strike)
        self._show_what_applies(strike)

    def aim_at(self, target: str) -> None:
        if self._strike:
            self._distances[self._strike.declaration.target] = self._strike.declaration.distance
            self.distance.edit.setModified(False)
            strike = self._strike
            card = with_target(strike.attacker, strike.declaration, target)
            card = card.but(distance=self._distances.get(target), size=None, at_hex=None)
            self.edited.emit(card_for_target(strike.campaign, strike.character, card, target))

    def validate_text_fields(self) -> bool:
        """Whether every visible text field parses. The first that does not shows its error and takes the focus."""
        for field in self._text_fields.values():
            if field.isVisibleTo(self):
                field.value()
                if field.refusal.text():
                    field.setFocus()
                    return False
        return True

    def visible_fields(self) -> list[QWidget]:
        return [*(field for field, cell in self._cells.items() if not cell.isHidden()), *self._extras.widgets]

    def _show_what_applies(self, strike: Strike) -> None:
        used = [self._cells[self._fields[name]] for name in fields_in_use(strike)]
        for columns in (self._main, self._details):
            columns.hold([cell for cell in used if cell.parent() is columns])
        set_tab_order(self.visible_fields())

    def _show_options(self, strike: Strike) -> None:
        every = strike.options if strike.attacks else {}
        usual = {name: each for name, each in every.items() if not each[0].occasional}
        offered = usual | {name: each for name, each in every.items() if self.more.isChecked() or name in strike.levels}
        if (offered, len(every)) != self._offered:
            self._offered, old = (offered, len(every)), list(self.options.values())
            had_focus = any(field.hasFocus() for field in old)
            self.options = {
                name: self._option_field(name, option.name, most, number)
                for number, (name, (option, most)) in enumerate(offered.items(), 1)
            }
            self._keys.watch(*self.options.values())
            self._extras.widen_for(list(self.options.values()), 19)
            self._extras.hold([*self.options.values(), *([self.more] if len(every) > len(usual) else [])])
            for gone in old:
                gone.deleteLater()
            if had_focus:
                self.maneuver.setFocus()
        for name, field in self.options.items():
            level = strike.levels.get(name, 0)
            with QSignalBlocker(field):
                field.setChecked(bool(level)) if isinstance(field, QCheckBox) else field.setValue(level)

    def _show_more(self) -> None:
        self._change()

    def _change_ammunition(self) -> None:
        if self._strike:
            card = self._strike.declaration
            self._change(ammunition={**card.ammunition, card.weapon: self.ammunition.key})

    def _option_field(self, name: str, words: str, most: int, number: int) -> QCheckBox | QSpinBox:
        field: QCheckBox | QSpinBox
        if most > 1:
            field = QSpinBox(maximum=most, prefix=f"{words}: ")
            field.valueChanged.connect(partial(self._set_option, name))
        else:
            field = QCheckBox(escape_mnemonic(words))
            field.toggled.connect(partial(self._set_option, name))
        field.setAccessibleName(words)
        field.setToolTip(native_keys(f"Alt+{number}") if number < 10 else "")
        return field

    def activate_option(self, place: int) -> None:
        """Toggle the option at index `place`, or just focus it if it has levels."""
        field = list(self.options.values())[place]
        field.setFocus()
        field.toggle() if isinstance(field, QCheckBox) else field.selectAll()

    def _set_option(self, name: str, level: int) -> None:
        if self._strike:
            self.edited.emit(self._strike.with_option(name, int(level)))

    def _on_text_edited(self, name: str, parse: Callable[[str], Number | None], text: str) -> None:
        # Half-typed input is not an error until it is confirmed.
        with suppress(DeskError):
            self._change(**{name: parse(text)})

    def _change(self, **changes: object) -> None:
        if self._strike:
            self.edited.emit(self._strike.declaration.but(**changes))

    def _change_weapon(self) -> None:
        if self._strike:
            self.edited.emit(card_for_weapon(self._strike, self.weapon.key))

    def _maneuver_refusal(self, key: str) -> str:
        return self._strike.maneuver_refusal(self._strike.attacker.rules.maneuvers[key]) if self._strike else ""

    def _weapon_refusal(self, key: str) -> str:
        if (strike := self._strike) is None:
            return ""
        return Strike(strike.campaign, strike.character, card_for_weapon(strike, key)).refusal()
