"""The lists of what the character can roll. One row among them is current, and Enter in the entry line rolls it."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from gurps_desk.play.views.sheet_rolls import Group, SheetRoll
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.item_views import TableView
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.table_model import CellWorking, Column, KeyedTableModel

_TITLES: dict[Group, str] = {
    "attack": "Attacks",
    "defense": "Defenses",
    "attribute": "Attributes",
    "skill": "Skills",
    "spell": "Spells",
}
_IN_A_FIGHT: tuple[Group, ...] = ("attack", "defense")
_MOST_ATTACKS_IN_SIGHT = 7
_LONGEST_NAME, _FIGURES, _NOTE_MARGIN = 32, 12, 6
"""Widths, in characters."""


def _columns(group: Group) -> list[Column[SheetRoll]]:
    def tone(roll: SheetRoll) -> str:
        return "muted" if roll.refusal else ""

    note: Column[SheetRoll] = Column(
        "Damage" if group == "attack" else "Cost", lambda roll: roll.note, tone=lambda _: "muted"
    )
    return [
        Column(
            _TITLES[group],
            lambda roll: roll.name,
            tooltip=lambda roll: roll.refusal or roll.name,
            tone=tone,
            icon=lambda roll: icon("lock", "muted") if roll.refusal else icon("sword") if roll.in_hand else None,
        ),
        *([note] if group in ("attack", "spell") else []),
        Column(
            "Roll",
            lambda roll: str(roll.target or "–"),
            numeric=True,
            working=lambda roll: CellWorking(roll.name, roll.target) if roll.target else None,
            tone=lambda roll: tone(roll) or "accent",
        ),
        Column("Odds", SheetRoll.chance_text, numeric=True, tone=lambda _: "muted"),
    ]


class RollList(TableView):
    def __init__(self, group: Group) -> None:
        super().__init__(_TITLES[group])
        self.rolls = KeyedTableModel(_columns(group), lambda roll: roll.key, self)
        self.setModel(self.rolls)
        self.stretch(0)
        self.setWordWrap(True)
        # Queued, since Qt gives the old width of a stretched column until it has laid them all out.
        self.horizontalHeader().sectionResized.connect(self.wrap_long_names, Qt.ConnectionType.QueuedConnection)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def claim_width(self, rolls: Sequence[SheetRoll]) -> None:
        """Set the stretch factor, so that lists side by side share the width in proportion to their longest lines."""
        measure, policy = self.fontMetrics().horizontalAdvance, self.sizePolicy()
        name = max((measure(roll.name[:_LONGEST_NAME]) for roll in rolls), default=0)
        note = max((measure(roll.note[:_LONGEST_NAME]) for roll in rolls), default=0)
        policy.setHorizontalStretch((name + note) // measure("n") + _FIGURES + _NOTE_MARGIN * bool(note))
        self.setSizePolicy(policy)

    def wrap_long_names(self) -> None:
        """Give a second line to each name that does not fit. Qt's own sizing would make every row a little taller."""
        metrics, usual = self.fontMetrics(), self.verticalHeader().defaultSectionSize()
        room = self.columnWidth(0) - metrics.horizontalAdvance("n")
        for place, roll in enumerate(self.rolls.rows):
            self.setRowHeight(place, usual + metrics.lineSpacing() * (metrics.horizontalAdvance(roll.name) > room))

    def fit_height(self, rows: int) -> None:
        chrome = self.horizontalHeader().sizeHint().height() + 2 * self.frameWidth()
        self.setFixedHeight(chrome + self.verticalHeader().defaultSectionSize() * rows)


class RollLists(QWidget):
    chosen = Signal(object)
    """A `SheetRoll` that was clicked, or chosen with Enter in its list."""

    def __init__(self) -> None:
        super().__init__()
        self.lists = {group: RollList(group) for group in _TITLES}
        upper = row_of(*(view for group, view in self.lists.items() if group in _IN_A_FIGHT), spacing=6)
        lower = row_of(*(view for group, view in self.lists.items() if group not in _IN_A_FIGHT), spacing=6)
        column_of(upper, (lower, 1), on=self, margins=0, spacing=6)
        for each in self.lists.values():
            each.clicked.connect(self._choose)

    def show_rolls(self, every: Sequence[SheetRoll], shown: Sequence[SheetRoll]) -> None:
        """List the `shown` rolls, but size the lists for `every` roll, so that nothing moves during typing."""
        wanted = {id(roll) for roll in shown}
        for group, view in self.lists.items():
            own = [roll for roll in every if roll.group == group]
            view.rolls.show_rows(roll for roll in own if id(roll) in wanted)
            view.setVisible(bool(own))
            view.claim_width(own)
            view.wrap_long_names()
        rows = max(sum(roll.group == group for roll in every) for group in _IN_A_FIGHT)
        for group in _IN_A_FIGHT:
            self.lists[group].fit_height(min(_MOST_ATTACKS_IN_SIGHT, rows))

    def mark(self, roll: SheetRoll | None) -> None:
        for group, view in self.lists.items():
            if roll and roll.group == group:
                view.setCurrentIndex(view.rolls.index_of(roll.key))
            else:
                view.clearSelection()

    def choose_current(self) -> None:
        if isinstance(view := self.focusWidget(), RollList):
            self._choose(view.currentIndex())

    def _choose(self, index: QModelIndex) -> None:
        for view in self.lists.values():
            if index.model() is view.rolls:
                self.chosen.emit(view.rolls.row_at(index))
