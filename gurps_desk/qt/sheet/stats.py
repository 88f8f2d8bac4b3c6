"""The band of cards, in as many columns as there is room for."""

from itertools import pairwise

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QVBoxLayout, QWidget

from gurps_desk.qt.desk import Desk
from gurps_desk.qt.sheet.cards import Card, StatCard, tabulated
from gurps_desk.qt.sheet.derived_cards import CombatCard, LoadCard
from gurps_desk.qt.sheet.tab import Part
from gurps_desk.rules.sheet import Sheet

_FIRST = ("Attributes", "Secondary", "Pools", "Will", "Senses")
_GAP = 6


class StatBand(Part):
    def __init__(self, desk: Desk, after: QWidget) -> None:
        """Tab comes here from `after`."""
        super().__init__(desk)
        self.cards: list[Card] = []
        self._after = after
        self._shape: object = None
        self._columns: list[list[Card]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(_GAP)
        self._grid.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)

    def field(self, stat_id: str) -> QWidget:
        """Where a stat is shown, or `current.hp`."""
        return {key: each for card in self.cards if isinstance(card, StatCard) for key, each in card.fields.items()}[
            stat_id
        ]

    def show_sheet(self, sheet: Sheet) -> None:
        shape = (sheet.panels, sheet.build.counts_points)
        if shape != self._shape:
            self._shape = shape
            self._build(sheet)
        for card in self.cards:
            card.show_sheet(sheet)
        self._arrange()

    def focus_first(self) -> None:
        if self.isVisible():
            next(stop for card in self.cards for stop in card.stops).setFocus(Qt.FocusReason.TabFocusReason)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self._grid.minimumSize().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _build(self, sheet: Sheet) -> None:
        for card in self.cards:
            card.hide()
            card.deleteLater()
        panels = tabulated(sheet.panels)
        headings = sorted(panels, key=lambda heading: _FIRST.index(heading) if heading in _FIRST else len(_FIRST))
        self.cards = [
            StatCard(self.desk, heading, panels[heading], priced=sheet.build.counts_points) for heading in headings
        ]
        self.cards += [CombatCard(self.desk), LoadCard(self.desk)]
        for card in self.cards:
            card.setParent(self)
            card.show()
        for first, second in pairwise([self._after, *(stop for card in self.cards for stop in card.stops)]):
            self.setTabOrder(first, second)

    def _arrange(self) -> None:
        columns = stacked([card.sizeHint() for card in self.cards], self.width())
        arranged = [[self.cards[place] for place in column] for column in columns]
        if arranged == self._columns:
            return
        self._columns = arranged
        while item := self._grid.takeAt(0):
            if isinstance(item, QLayout):
                item.deleteLater()
        for column in range(self._grid.columnCount()):
            self._grid.setColumnStretch(column, 0)
        for column, cards in enumerate(arranged):
            stack = QVBoxLayout()
            for card in cards:
                stack.addWidget(card)
            self._grid.addLayout(stack, 0, column)
            self._grid.setColumnStretch(column, max(card.sizeHint().width() for card in cards))
        self.updateGeometry()


def stacked(sizes: list[QSize], width: int) -> list[list[int]]:
    """Positions in `sizes`, column by column: the lowest arrangement that fits `width`."""
    heights = [size.height() + _GAP for size in sizes]
    columns: list[list[int]] = []
    for limit in range(max(heights, default=0), sum(heights) + 10, 10):
        columns = []
        for place, height in enumerate(heights):
            roomy = (column for column in columns if sum(heights[each] for each in column) + height <= limit)
            if (column := next(roomy, None)) is None:
                columns.append([place])
            else:
                column.append(place)
        if sum(max(sizes[place].width() for place in column) + _GAP for column in columns) - _GAP <= width:
            break
    return columns
