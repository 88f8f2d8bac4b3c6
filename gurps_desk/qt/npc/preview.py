"""What an NPC will be like at the table."""

from PySide6.QtWidgets import QBoxLayout, QLabel

from gurps_desk.core.numbers import shown
from gurps_desk.qt.widgets.models import Column, KeyedModel, Working
from gurps_desk.qt.widgets.views import TableView
from gurps_desk.rules.attacks import Attack
from gurps_desk.rules.sheet import Sheet
from gurps_desk.storage.stat_block.block import FIGURES

_COLUMNS: list[Column[Attack]] = [
    Column("Attack", lambda attack: attack.title, tooltip=lambda attack: attack.title),
    Column("Level", lambda attack: str(attack.level), numeric=True, working=lambda a: Working(a.title, a.level)),
    Column("Damage", lambda attack: attack.damage_text),
]
_LINES = (
    ("st", "dx", "iq", "ht"),
    ("hp", "will", "per", "fp"),
    ("basic_speed", "move", "dr"),
    ("dodge", "parry", "block"),
)


def figures_of(sheet: Sheet) -> dict[str, str]:
    """What each figure of the form comes to."""
    torso = next((place for place in sheet.places if place.kind == "torso"), sheet.places[0])
    return {key: shown(sheet.score(key)) for key in FIGURES if key in sheet.rules.stats} | {
        "basic_lift": str(sheet.work("basic_lift")),
        "move": str(sheet.move()),
        "dodge": str(sheet.dodge()),
        "parry": str(sheet.best_defense("parry") or "No"),
        "block": str(sheet.best_defense("block") or "No"),
        "damage": f"{sheet.basic_damage('thrust')}/{sheet.basic_damage('swing')}",
        "dr": str(torso.dr()),
        "pd": str(torso.pd),
    }


class Preview:
    def __init__(self, summary: QLabel, layout: QBoxLayout) -> None:
        self.summary = summary
        table = TableView("Attacks")
        self.attacks = KeyedModel(_COLUMNS, lambda attack: attack.weapon.id, table)
        table.setModel(self.attacks)
        table.stretch(0)
        layout.addWidget(table, 1)

    def show_sheet(self, sheet: Sheet) -> None:
        figures = figures_of(sheet)
        lines = [" · ".join(f"{FIGURES[key]} {figures[key]}" for key in keys if key in figures) for keys in _LINES]
        if sheet.shield.value:
            lines.append(f"Shield +{sheet.shield}, added at the roll")
        self.summary.setText("\n".join(lines))
        self.attacks.show_rows(sheet.attacks)
