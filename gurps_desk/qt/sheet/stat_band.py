"""The band of stat cards. Its layout depends on the rules and the width, never on a character's figures."""

from itertools import product

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QLayout, QVBoxLayout, QWidget

from gurps_desk.model.effect import Stat
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.sheet.derived_cards import CombatStrip
from gurps_desk.qt.sheet.stat_group_card import StatGroup, StatGroupCard, merge_into_columns
from gurps_desk.qt.sheet.tabs.tab import SheetSection
from gurps_desk.qt.widgets.layouts import column_of, set_tab_order
from gurps_desk.rules.derived.sheet import Sheet

_STANDARD = ("Attributes", "Secondary", "Pools", "Will", "Senses")
_PLANS = (
    [["Attributes"], ["Secondary"], ["Pools"], ["Will"], ["Senses"]],
    [["Attributes", "Pools"], ["Secondary"], ["Will"], ["Senses"]],
    [["Attributes", "Pools"], ["Secondary", "Will"], ["Senses"]],
    [["Attributes", "Pools", "Will"], ["Secondary", "Senses"]],
    [list(_STANDARD)],
)
"""Layouts of the standard cards in columns, from a wide sheet to a narrow one."""
_GAP = 4


class StatBand(SheetSection):
    def __init__(self, desk: Desk, after: QWidget) -> None:
        """`after` is the widget that precedes the band in the tab order."""
        super().__init__(desk)
        self.cards: dict[str, StatGroupCard] = {}
        self.combat = CombatStrip(desk)
        self._after = after
        self._stats: dict[str, list[Stat]] = {}
        self._panels: dict[str, StatGroup] = {}
        self._sizes: dict[str, QSize] = {}
        """The size of each card, measured before it showed a character."""
        self._columns: list[list[str]] = []
        self._stacks: list[QVBoxLayout] = []
        self._row = QHBoxLayout()
        layout = column_of(on=self, margins=0, spacing=_GAP)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        layout.addLayout(self._row)
        layout.addWidget(self.combat)

    def field(self, stat_id: str) -> QWidget:
        """The widget that shows a stat. An id such as `current.hp` gives a pool's current value."""
        return {key: each for card in self.cards.values() for key, each in card.fields.items()}[stat_id]

    def show_sheet(self, sheet: Sheet) -> None:
        if (stats := sheet.panels) != self._stats:
            self._stats = stats
            self._build(merge_into_columns(stats))
        for card in (*self.cards.values(), self.combat):
            card.show_sheet(sheet)

    def focus_first(self) -> None:
        if self.isVisible():
            self._stops()[0].setFocus(Qt.FocusReason.TabFocusReason)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        """Rebuild the cards when the font changes, since they are measured only when created."""
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self.cards:
            panels, self._panels = self._panels, {}
            self._build(panels)
            if self.desk.campaign.find(self.desk.shown_character):
                self.show_sheet(self.sheet)

    def _stops(self) -> list[QWidget]:
        return [stop for card in (*self.cards.values(), self.combat) for stop in card.stops]

    def _build(self, panels: dict[str, StatGroup]) -> None:
        kept = {
            heading: card
            for heading, card in self.cards.items()
            if panels.get(heading) == self._panels.get(heading, ())
        }
        for heading in self.cards.keys() - kept.keys():
            self.cards[heading].hide()
            self.cards[heading].deleteLater()
        headings = sorted(panels, key=lambda each: _STANDARD.index(each) if each in _STANDARD else len(_STANDARD))
        self.cards = {heading: kept.get(heading) or self._card(heading, panels[heading]) for heading in headings}
        self._panels, self._columns = panels, []
        set_tab_order([self._after, *self._stops()])
        self._arrange()

    def _card(self, heading: str, panel: StatGroup) -> StatGroupCard:
        card = StatGroupCard(self.desk, heading, panel)
        card.setParent(self)
        card.show()
        self._sizes[heading] = card.sizeHint()
        return card

    def _arrange(self) -> None:
        self.combat.fit(self.width())
        columns = arrange_cards({heading: self._sizes[heading] for heading in self.cards}, self.width())
        if columns == self._columns:
            return
        self._columns = columns
        # Columns are kept and refilled. PySide 6.9 holds on to the items of a layout that was added full, and once
        # Qt has freed them it mistakes new widgets for them.
        while len(self._stacks) < len(columns):
            self._stacks.append(QVBoxLayout())
            self._row.addLayout(self._stacks[-1])
        for stack, card in product(self._stacks, self.cards.values()):
            stack.removeWidget(card)
        for place, stack in enumerate(self._stacks):
            headings = columns[place] if place < len(columns) else []
            for heading in headings:
                stack.addWidget(self.cards[heading], stretch=self._sizes[heading].height())
            self._row.setStretchFactor(stack, max((self._sizes[heading].width() for heading in headings), default=0))
        self.updateGeometry()


def arrange_cards(sizes: dict[str, QSize], width: int) -> list[list[str]]:
    """Arrange the cards' headings in columns that fit `width`. A non-standard card goes where it adds least height."""

    def fits(columns: list[list[str]]) -> bool:
        return sum(max(sizes[heading].width() for heading in column) + _GAP for column in columns) - _GAP <= width

    def height(columns: list[list[str]]) -> int:
        return max(sum(sizes[heading].height() + _GAP for heading in column) for column in columns)

    plans = [[[each for each in column if each in sizes] for column in plan] for plan in _PLANS]
    plans = [[column for column in plan if column] for plan in plans]
    columns = next(filter(fits, plans), plans[-1])
    for heading in (each for each in sizes if each not in _STANDARD):
        under = [[[*each, heading] if each is column else each for each in columns] for column in columns]
        choices = [[*columns, [heading]], *under]
        columns = min([*filter(fits, choices)] or choices[-1:], key=height)
    return columns
