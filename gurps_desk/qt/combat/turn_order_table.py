"""The turn order: everyone in the fight, with their pools as bars."""

from heapq import nlargest

from PySide6.QtCore import QEvent, QItemSelectionModel, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView

from gurps_desk.model.campaign import Campaign
from gurps_desk.play.state import participants
from gurps_desk.play.views.combatant_status import is_anything_due_soon
from gurps_desk.qt.combat import turn_order_rows as parts
from gurps_desk.qt.combat.turn_order_cells import CellPainter
from gurps_desk.qt.combat.turn_order_rows import TurnOrderRow
from gurps_desk.qt.widgets.item_views import TableView
from gurps_desk.qt.widgets.table_model import ROOT, Column, KeyedTableModel

_PAD, _MOST_MEASURED = 12, 8
_FIXED_WIDTH_SAMPLES = {
    parts.INITIATIVE: "00.00*",
    parts.PENALTY: "-00",
    parts.MOVE: "00",
    parts.HELD: "… Broadsword",
    parts.ARMOR: "00/00",
    **dict.fromkeys(parts.DEFENSES, "00"),
}
"""Sample text that fixes the width of columns of figures, so they keep still and off-screen rows are never worked out.

`HELD` starts at its sample's width, and widens if there is room.
"""
_MIN_WIDTH_SAMPLES = {
    parts.STATUS: "Stunned, Bleeding…",
    parts.COUNTDOWN: "bleeding roll in 10 min",
    parts.DECLARATION: "n" * 44,
}
"""Sample text for the minimum width of each column that shares the leftover width."""


class TurnOrderTable(TableView):
    def __init__(self) -> None:
        super().__init__("Turn order", "Nobody is in the fight yet. Add the party and their foes below.")
        self.order: KeyedTableModel[TurnOrderRow] = KeyedTableModel([], lambda row: row.id, self)
        self._cells = CellPainter(self.order)
        self._pools: dict[str, Column[TurnOrderRow]] = {}
        self._declaring = self._counting = self._due_soon = False
        self.setModel(self.order)
        self.setItemDelegate(self._cells)
        self.setAlternatingRowColors(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.horizontalHeader().setStretchLastSection(False)
        self.horizontalHeader().setMinimumSectionSize(0)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def show_fight(self, campaign: Campaign, *, declaring: bool) -> None:
        rows = parts.turn_order_rows(campaign, declaring=declaring)
        pools = {
            name: stat.name for row in rows for name, stat in row.sheet.rules.pools.items() if row.sheet.score(name)
        }
        if list(pools) != list(self._pools) or not self.order.columns:
            self.order.beginResetModel()
            self._pools = {pool: parts.pool_column(pool, name.removesuffix(" Points")) for pool, name in pools.items()}
            first = [parts.NAME, parts.SIDE, parts.INITIATIVE, *self._pools.values(), parts.PENALTY, parts.MOVE]
            last = [parts.ARMOR, parts.HELD, parts.DECLARATION, parts.STATUS, parts.COUNTDOWN]
            self.order.columns = [*first, *parts.DEFENSES, *last, parts.STATUS_AND_COUNTDOWN]
            self.order.endResetModel()
        self._declaring = declaring
        self._counting = participants.fight_is_on(campaign) and not declaring and any(row.countdowns for row in rows)
        self._due_soon = self._counting and is_anything_due_soon(campaign)
        self.order.show_rows(rows)
        # Lay out now. Qt's timer would do it after the first paint, and cause a second.
        self.executeDelayedItemsLayout()
        self._fit_columns()

    def selected(self) -> list[str]:
        return [
            self.order.rows[row].id for row in sorted(index.row() for index in self.selectionModel().selectedRows())
        ]

    def current(self) -> TurnOrderRow | None:
        return self.order.row_at(self.currentIndex())

    def select(self, character_id: str) -> None:
        flags = QItemSelectionModel.SelectionFlag
        self.selectionModel().setCurrentIndex(self.order.index_of(character_id), flags.ClearAndSelect | flags.Rows)

    def mark_target(self, character_id: str) -> None:
        for who in {self._cells.targeted} ^ {character_id}:
            self.update(self.order.index_of(who))
        self._cells.targeted = character_id

    def step(self, by: int) -> None:
        if rows := self.order.rows:
            self.select(rows[(self.currentIndex().row() + by) % len(rows)].id)

    def keyboardSearch(self, search: str) -> None:
        """Disable Qt's type-to-search, since letters are shortcuts here."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self.model():
            self._fit_columns()

    def _fit_columns(self) -> None:
        if not self.order.columnCount(ROOT):
            return
        # Qt repaints the whole table for each of these settings, changed or not.
        if self.verticalHeader().defaultSectionSize() != (height := self.fontMetrics().height() + 6):
            self.verticalHeader().setDefaultSectionSize(height)
        widths = self._widths(self.viewport().width())
        wanted = enumerate(widths.get(column, 0) for column in self.order.columns)
        changed = {place: width for place, width in wanted if width != self.columnWidth(place)}
        self.resize_sections(self.horizontalHeader(), changed)

    def _widths(self, room: int) -> dict[Column[TurnOrderRow], int]:
        """Share `room` pixels among the columns, most needed first. The name's tooltip makes up for those left out."""
        needed, extras = self._columns_by_need()
        hp = list(self._pools.values())[:1]
        main = parts.DECLARATION if self._declaring else parts.STATUS
        widths = {column: self._least_width(column) for column in (parts.NAME, *hp, parts.PENALTY, main)}

        def spare() -> int:
            return room - sum(widths.values())

        def add(columns: list[Column[TurnOrderRow]]) -> None:
            for column in columns:
                if (width := self._least_width(column)) <= spare():
                    widths[column] = width

        def widen(column: Column[TurnOrderRow], to: int) -> None:
            if column in widths:
                widths[column] += max(0, min(spare(), to - widths[column]))

        # A long name is cut before a defense is left out.
        name = widths[parts.NAME]
        widths[parts.NAME] = min(name, room // 5)
        add(needed)
        widen(parts.NAME, name)
        worded = {each: self._widest(each) + _PAD for each in (parts.STATUS, parts.COUNTDOWN)}
        widen(parts.STATUS, min(worded[parts.STATUS], room // 7))
        add(extras)
        for column, wanted in worded.items():
            widen(column, wanted)
        widen(parts.HELD, self.fontMetrics().horizontalAdvance("Fragmentation Grenade") + _PAD)
        widths[main] = max(_PAD * 4, widths[main] + spare())
        if self._counting and parts.COUNTDOWN not in widths:
            widths[parts.STATUS_AND_COUNTDOWN] = widths.pop(parts.STATUS)
        return widths

    def _columns_by_need(self) -> tuple[list[Column[TurnOrderRow]], list[Column[TurnOrderRow]]]:
        """The optional columns, in two lists: those that rank above widening the status, and those that rank below."""
        pools = list(self._pools.values())
        first, rarer = [parts.INITIATIVE, *pools[1:2]], pools[2:]
        if self._declaring:
            return [*first, *rarer, parts.STATUS], [parts.SIDE]
        counting = [parts.COUNTDOWN] * self._counting
        blocks = any(each.block for row in self.order.rows for each in row.sheet.attacks)
        needed = [*first, *parts.DEFENSES[: 2 + blocks], *rarer]
        extras = [parts.ARMOR, parts.MOVE, parts.HELD, parts.SIDE]
        return (needed + counting, extras) if self._due_soon else (needed, extras + counting)

    def _least_width(self, column: Column[TurnOrderRow]) -> int:
        measure = self.fontMetrics().horizontalAdvance
        if isinstance(column, parts.PoolColumn):
            most = max([10, *(row.sheet.stat(column.pool).whole for row in self.order.rows)])
            width = measure(f"-{most} / {most} ")
        elif sample := _FIXED_WIDTH_SAMPLES.get(column) or _MIN_WIDTH_SAMPLES.get(column):
            width = measure(sample)
        else:
            width = min(measure("n" * 20), self._widest(column))
        width = max(measure(column.title) - 2, width)
        # The name has an icon, and is bold in its turn.
        return _PAD + (width * 9 // 8 + 22 if column is parts.NAME else width)

    def _widest(self, column: Column[TurnOrderRow]) -> int:
        longest = nlargest(_MOST_MEASURED, set(map(column.text, self.order.rows)), key=len)
        return max(map(self.fontMetrics().horizontalAdvance, longest), default=0)
