"""The form for a trial attack. Less usual fields are hidden until they are used or More is pressed."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QSpinBox, QToolButton, QWidget

from gurps_desk.model.effect import Option
from gurps_desk.play.trial.plan import AttackPlan, Trial
from gurps_desk.play.trial.plan_choices import Amount, PlanChoice, choices, options
from gurps_desk.qt.widgets.choice_boxes import ChoiceBox
from gurps_desk.qt.widgets.fields import Captioned
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.labels import plain_tooltip
from gurps_desk.qt.widgets.layouts import set_tab_order

_LABELS = {
    "attacker": "Attacker",
    "weapon": "Weapon",
    "target": "Target",
    "skill": "Skill",
    "attack_roll": "Attack dice",
    "defense_roll": "Defense dice",
    "damage_roll": "Damage dice",
    "maneuver": "Maneuver",
    "location": "Location",
    "defense": "Defense",
    "distance": "Distance, yards",
    "turns_aimed": "Turns aimed",
    "facing": "From",
    "attacker_state": "Attacker starts",
    "target_state": "Target starts",
    "other_rolls": "Any other dice",
}
_HINTS = {
    "skill": "The attacker's skill with the weapon, before the rule.",
    "damage_roll": "The sum of the dice, without the weapon's adds.",
    "turns_aimed": "With a melee weapon, turns spent evaluating.",
    "other_rolls": "What the dice show for checks, tables and hit locations.",
}
_WHO, _DICE = ("attacker", "weapon", "target"), ("skill", "attack_roll", "defense_roll", "damage_roll")
_UNITS, _WIDE, _NARROW = 15, 5, 3
_MOST_LEVELS = 999
_OPTION = "option "


class _PlanField(Captioned):
    """A drop-down list or a spin box for one choice of the plan."""

    def __init__(self, label: str, control: ChoiceBox | QSpinBox) -> None:
        super().__init__(label, control, mnemonic=False)
        self.control = control
        for widget in (self.label, control):
            widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.name(label)

    def name(self, label: str) -> None:
        self.label.setText(label)
        self.label.setToolTip(plain_tooltip(label))
        self.control.setAccessibleName(label)

    def offer(self, offer: PlanChoice | Amount) -> None:
        control = self.control
        with QSignalBlocker(control):
            if isinstance(control, QSpinBox) and isinstance(offer, Amount):
                # Set the range and value only if they changed, since either rewrites what is being typed.
                if (control.minimum(), control.maximum()) != (offer.least, offer.most):
                    control.setRange(offer.least, offer.most)
                if control.value() != offer.value:
                    control.setValue(offer.value)
            elif isinstance(control, ChoiceBox) and isinstance(offer, PlanChoice):
                control.offer(offer.names, offer.value)


class AttackPlanForm(QWidget):
    edited = Signal(object)
    """The new `AttackPlan`."""
    rearranged = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.fields: dict[str, _PlanField] = {}
        self._plan = AttackPlan()
        self._offered: list[str] = []
        self._in_use: set[str] = set()
        self._placed: list[str] = []
        self.more = QToolButton()
        self.more.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.more.setCheckable(True)
        self.more.setAccessibleName("More choices")
        self.more.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.more.toggled.connect(self._unfold)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(5)
        self._grid.setVerticalSpacing(4)
        for column in range(_UNITS):
            self._grid.setColumnStretch(column, 1)
        self._grid.addWidget(self.more, 1, _UNITS - _NARROW, 1, _NARROW, Qt.AlignmentFlag.AlignBottom)
        self._unfold(False)

    def show_trial(self, trial: Trial) -> None:
        self._plan, levels = trial.plan, dict(trial.plan.options)
        own = {effect.id for effect in trial.rule.effects if isinstance(effect, Option)}
        offers = {name: (_LABELS[name], offer) for name, offer in choices(trial).items()}
        for key, (option, most) in options(trial).items():
            level = max(0, min(levels.get(key, 0), most))
            offer = (
                Amount(level, 0, min(most, _MOST_LEVELS))
                if most > 1
                else PlanChoice(str(level), {"0": "No", "1": "Yes"})
            )
            offers[_OPTION + key] = (option.name, offer)
        for name, (label, offer) in offers.items():
            self._field(name, label, offer).offer(offer)
        unusual = {name for name in _LABELS if getattr(trial.plan, name) != getattr(AttackPlan(), name)}
        focused = {name for name, field in self.fields.items() if field.control.hasFocus()}
        self._in_use = {*_WHO, *_DICE, *unusual, *focused, *(_OPTION + key for key in (*own, *levels))}
        self._offered = sorted(offers, key=lambda name: name not in (*_WHO, *_DICE, *(_OPTION + key for key in own)))
        self._arrange()

    def _field(self, name: str, label: str, offer: PlanChoice | Amount) -> _PlanField:
        field = self.fields.get(name)
        if field is not None and isinstance(field.control, ChoiceBox) == isinstance(offer, PlanChoice):
            field.name(label)
            return field
        if field is not None:
            field.hide()
            field.deleteLater()
            self._placed = []
        control = ChoiceBox(label) if isinstance(offer, PlanChoice) else QSpinBox()
        changed = control.currentIndexChanged if isinstance(control, ChoiceBox) else control.valueChanged
        changed.connect(partial(self._edit, name))
        control.setToolTip(_HINTS.get(name, ""))
        self.fields[name] = _PlanField(label, control)
        return self.fields[name]

    def _edit(self, name: str, number: int) -> None:
        control = self.fields[name].control
        value = control.key if isinstance(control, ChoiceBox) else number
        if name.startswith(_OPTION):
            self._plan = self._plan.with_option(name.removeprefix(_OPTION), int(value))
        else:
            self._plan = self._plan.with_field(name, value)
        self.edited.emit(self._plan)

    def _unfold(self, more: bool) -> None:
        self.more.setText("Less" if more else "More")
        self.more.setIcon(icon("up" if more else "down", "muted"))
        self._arrange()

    def _arrange(self) -> None:
        wanted = [name for name in self._offered if self.more.isChecked() or name in self._in_use]
        if wanted == self._placed:
            return
        self._placed, used = wanted, 0
        stops: list[QWidget] = []
        for name, field in self.fields.items():
            self._grid.removeWidget(field)
            if name not in wanted:
                field.hide()
        for name in wanted:
            field, width = self.fields[name], _NARROW if name in _DICE else _WIDE
            self._grid.addWidget(field, *divmod(used, _UNITS), 1, width)
            field.show()
            used += width
            stops.append(field.control)
            if name == _DICE[-1]:
                used += _NARROW
                stops.append(self.more)
        set_tab_order(stops)
        self.rearranged.emit()
