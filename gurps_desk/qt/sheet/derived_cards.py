"""The cards of figures that follow from the stats and the gear."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from gurps_desk.core.numbers import signed
from gurps_desk.core.units import weight_text
from gurps_desk.core.working import Worked
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.sheet.cards import Card
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.models import RIGHT
from gurps_desk.qt.widgets.theme import styled
from gurps_desk.rules.sheet import ENCUMBRANCE_NAMES, Sheet


class CombatCard(Card):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Combat")
        self._weapons: dict[str, str] = {}
        for muscle in ("thrust", "swing"):
            working = partial(_damage, muscle)
            dice = self.number(muscle.title(), working, partial(_dice, muscle), "strong")
            self.add_row(self.caption(muscle.title()), dice)
        self.add_row(self.caption("Move"), self.number("Move", Sheet.move, role="strong"))
        for defense in ("dodge", "parry", "block"):
            self._add_defense(defense)
        lift = self.number("Basic Lift", _lift, lambda sheet: weight_text(_lift(sheet).value), "strong")
        self.add_row(self.caption("Basic Lift"), lift)

    def _add_defense(self, defense: str) -> None:
        name = defense.title()

        def level(sheet: Sheet) -> Worked:
            if defense == "dodge":
                return sheet.dodge()
            best = sheet.best_defense(defense)
            weapons = (each.weapon.id for each in sheet.attacks if best and getattr(each, defense) is best)
            self._weapons[defense] = next(weapons, "")
            return best or Worked.of(0, f"nothing in hand to {defense} with")

        def dress(sheet: Sheet) -> None:
            usable = defense == "dodge" or bool(self._weapons[defense])
            figure.setEnabled(usable)
            figure.setText(figure.text() if usable else "–")
            styled(figure, "strong", "accent" if usable else "muted")
            shield.setVisible(usable and bool(sheet.shield_bonus(defense).value))

        figure = self.roller(name, level, defense, lambda: self._weapons.get(defense, ""))
        figure.setAlignment(RIGHT)
        figure.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.stops.append(figure)
        shield = self.number(
            f"Shield’s bonus to {name}",
            lambda sheet: sheet.shield_bonus(defense),
            lambda sheet: f"{signed(sheet.shield_bonus(defense).value)} shield",
            "caption",
        )
        self.add_row(self.caption(name), figure, shield)
        self.follow(dress)


class LoadCard(Card):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Load")
        self.grid.setHorizontalSpacing(5)
        for column, heading in enumerate(("Up to", "Move", "Dodge"), 1):
            self.grid.addWidget(plain_label(heading, "caption"), 0, column, RIGHT)
        for level, name in enumerate(ENCUMBRANCE_NAMES):
            self._add_level(level, name)
        carried = self.number(
            "Pounds carried",
            lambda sheet: sheet.carried_weight,
            lambda sheet: weight_text(sheet.carried_weight.value),
            "strong",
        )
        self.add_row(self.caption("Carried"), carried)

    def _add_level(self, level: int, name: str) -> None:
        def mark(sheet: Sheet) -> None:
            now = sheet.encumbrance == level
            cells[0].setText(f"› {name}" if now else name)
            for cell in cells:
                styled(cell, "strong" if now else "", "" if now else "muted")
            for cell in cells[1:]:
                cell.setFocusPolicy(Qt.FocusPolicy.StrongFocus if now else Qt.FocusPolicy.ClickFocus)

        def limit(sheet: Sheet) -> Worked:
            return sheet.weight_limit(level)

        about = f"encumbrance {name.lower()}"
        cells: list[QLabel] = [
            self.caption(name),
            self.number(f"Most weight, {about}", limit, lambda sheet: weight_text(limit(sheet).value)),
            self.number(f"Move, {about}", lambda sheet: sheet.move(level)),
            self.number(f"Dodge, {about}", lambda sheet: sheet.dodge(level)),
        ]
        self.add_row(*cells)
        self.follow(mark)


def _lift(sheet: Sheet) -> Worked:
    return sheet.work("basic_lift")


def _dice(muscle: str, sheet: Sheet) -> str:
    return str(sheet.basic_damage(muscle))


def _damage(muscle: str, sheet: Sheet) -> Worked:
    strength = sheet.stat("striking_st")
    return strength.despite(strength.value, f"gives {muscle} {_dice(muscle, sheet)}", note="from the damage table")
