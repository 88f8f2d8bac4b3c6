"""Sharing the top of the combat dock between the turn order and the stat card."""

from PySide6.QtWidgets import QBoxLayout, QSizePolicy

from gurps_desk.qt.combat.stat_card import StatCardView
from gurps_desk.qt.combat.turn_order_table import TurnOrderTable
from gurps_desk.qt.widgets.lazy_panel import LazyPanel

_LEAST_LINES = 5
"""The least room worth giving to the stat card, counting the line of reminders."""
_NO_LIMIT, _DOMINANT_STRETCH = 100_000, 200


class StatCardRoom:
    """Gives the stat card the height that the turn order's rows leave, so the table keeps its width and columns."""

    def __init__(self, layout: QBoxLayout, table: TurnOrderTable, card: LazyPanel[StatCardView]) -> None:
        self._layout, self._table, self._card = layout, table, card
        self._wanted: bool | None = None
        """Whether the GM switched the card on or off. None shows it whenever there is room."""
        self._shape: tuple[int, bool] | None = None
        card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        card.hide()

    def refresh(self) -> None:
        table = self._table
        needed = table.height_of_rows()
        roomy = self._layout.geometry().height() - needed >= self._card.fontMetrics().height() * _LEAST_LINES
        wanted = roomy if self._wanted is None else self._wanted
        row = table.current() if wanted and table.isVisible() else None
        # Only on a change: these calls always make Qt lay out the dock again, which calls `refresh` again.
        if (shape := (needed, roomy) if row else None) != self._shape:
            self._shape = shape
            table.setMaximumHeight(needed if row else _NO_LIMIT)
            self._layout.setStretchFactor(table, _DOMINANT_STRETCH if row and roomy else 3)
            self._card.setVisible(row is not None)
        if row:
            self._card.panel.show_sheet(row.sheet)

    def switch(self) -> None:
        self._wanted = not self._card.isVisible()
        self.refresh()
