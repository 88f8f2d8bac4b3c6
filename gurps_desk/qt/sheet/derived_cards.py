"""The cards of figures that follow from the stats and the gear."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from gurps_desk.core.units import weight_text
from gurps_desk.core.working import Worked, WorkedWeight
from gurps_desk.play.views.combatant_status import best_defenses, defense_remark, defenses_now
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.sheet.card import SheetCard
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import row_of
from gurps_desk.qt.widgets.table_model import RIGHT
from gurps_desk.qt.widgets.theme import styled
from gurps_desk.qt.widgets.worked_label import WorkedLabel
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.derived.stat_sheet import ENCUMBRANCE_NAMES

_CELL_GAP = 16


class CombatStrip(SheetCard):
    """Damage, Move, defenses, lift and load on one line, or on two or four if the sheet is narrow."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._cells: dict[QWidget, str] = {}
        """Each cell's sample text, which fixes its width so that the layout is the same for every character."""
        self._across = 0
        for muscle in ("thrust", "swing"):
            dice = self.number(muscle.title(), partial(_damage, muscle), partial(_dice, muscle), "strong")
            self._add(muscle.title(), "00d+0", dice)
        self._add("Move", "00", self.number("Move", Sheet.move, role="strong"))
        for defense in ("dodge", "parry", "block"):
            self._add_defense(defense)
        lift = self.number("Basic Lift", _lift, role="strong")
        self._add("Basic Lift", "000 lb", lift)
        self._add("Load", "Medium, 00.0 lb", self.number("Load", _carried, _load, "strong"))

    def fit(self, width: int) -> None:
        widths = [self.fontMetrics().horizontalAdvance(text) + _CELL_GAP for text in self._cells.values()]
        for across in (8, 4, 2):
            columns = [max(widths[column::across]) for column in range(across)]
            if sum(columns) <= width:
                break
        if across != self._across:
            self._across = across
            for place, cell in enumerate(self._cells):
                self.grid.addWidget(cell, *divmod(place, across))
                self.grid.setColumnStretch(place, columns[place] if place < across else 0)

    def _add(self, name: str, usual: str, *figures: QWidget) -> None:
        cell = QWidget(self)
        row_of(self.caption(name), *figures, None, on=cell, margins=0, spacing=2)
        self._cells[cell] = f"{name} {usual}"

    def _add_defense(self, kind: str) -> None:
        """Add a defense: its base score and, beside it, the current roll that the fight uses."""
        name = kind.title()

        def weapon(sheet: Sheet) -> str:
            attack = best_defenses(sheet)[kind].attack
            return attack.weapon.id if attack else ""

        def show(sheet: Sheet) -> None:
            defense = best_defenses(sheet).get(kind)
            figure.setEnabled(bool(defense))
            styled(figure, "strong", "accent" if defense else "muted")
            if defense:
                figure.show_worked(defense.label, defense.level)
                roll, refusal = defenses_now(sheet)[kind]
                remark = defense_remark(sheet, defense)
                now.show_worked(refusal or f"{defense.label} as things stand", roll, remark)
                now.setVisible(bool(remark))
            else:
                figure.show_worked(name, Worked.of(0, f"nothing in hand to {kind} with"), "–")
                now.hide()

        figure, now = self.roller(name, kind, weapon), WorkedLabel(self.desk, "caption")
        self.stops += [figure, now]
        self._add(name, "00 unarmed, 0 now" if kind == "parry" else "00 00 now", figure, now)
        self.follow(show)


class LoadCard(SheetCard):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Load")
        self.grid.setHorizontalSpacing(5)
        for column, heading in enumerate(("Up to", "Move", "Dodge"), 1):
            self.grid.addWidget(plain_label(heading, "caption"), 0, column, RIGHT)
        for level, name in enumerate(ENCUMBRANCE_NAMES):
            self._add_level(level, name)
        carried = self.number("Weight carried", _carried, role="strong")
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
            return WorkedWeight.from_worked(sheet.weight_limit(level))

        about = f"encumbrance {name.lower()}"
        cells: list[QLabel] = [
            self.caption(name),
            self.number(f"Most weight, {about}", limit),
            self.number(f"Move, {about}", lambda sheet: sheet.move(level)),
            self.number(f"Dodge, {about}", lambda sheet: sheet.dodge(level)),
        ]
        self.add_row(*cells)
        self.follow(mark)


def _lift(sheet: Sheet) -> Worked:
    return WorkedWeight.from_worked(sheet.work("basic_lift"))


def _carried(sheet: Sheet) -> Worked:
    return WorkedWeight.from_worked(sheet.carried_weight)


def _load(sheet: Sheet) -> str:
    return f"{ENCUMBRANCE_NAMES[sheet.encumbrance]}, {weight_text(sheet.carried_weight.value)}"


def _dice(muscle: str, sheet: Sheet) -> str:
    return str(sheet.basic_damage(muscle))


def _damage(muscle: str, sheet: Sheet) -> Worked:
    strength = sheet.stat("striking_st")
    return strength.with_uncounted(
        strength.value, f"gives {muscle} {_dice(muscle, sheet)}", note="from the damage table"
    )
