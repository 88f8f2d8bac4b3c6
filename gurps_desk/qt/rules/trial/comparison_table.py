"""Figures before and after, with what differs marked and the working on hover."""

from time import perf_counter
from typing import Any

from PySide6.QtGui import QFont, QResizeEvent
from PySide6.QtWidgets import QHeaderView

from gurps_desk.core.working import Worked
from gurps_desk.document.rules.sheet_comparison import SheetChange
from gurps_desk.play.trial.comparison import FigureComparison
from gurps_desk.qt.widgets.item_views import TableView
from gurps_desk.qt.widgets.table_model import DISPLAY, FONT, CellWorking, Column, Index, KeyedTableModel

CHANGE_MARK = "→"
_FIRST_SHOWING_SECONDS = 0.25
_CONSEQUENCES = 4
_VALUE_SHARE = 0.29


class SheetChangeRows:
    """Collects sheet changes as table rows, under a heading for each character."""

    def __init__(self) -> None:
        self.rows: list[FigureComparison] = []
        self.changed: set[str] = set()
        self.seen = self.numbers = 0
        self._began, self._wait = perf_counter(), _FIRST_SHOWING_SECONDS

    def add(self, change: SheetChange) -> None:
        self.seen += 1
        if change.rows:
            self.rows += [FigureComparison(change.character.id, change.character.name, "", ""), *change.rows]
            self.changed.add(change.character.id)
            self.numbers += len(change.rows)

    def due(self) -> bool:
        """Whether to show the rows found so far. The interval grows, since a longer list takes longer to show."""
        if due := perf_counter() - self._began > self._wait:
            self._wait *= 1.5
        return due


class ComparisonTable(TableView):
    """A before-and-after table. With `marked`, rows that differ are highlighted; without it, all are assumed to."""

    def __init__(self, name: str, titles: tuple[str, str, str], empty_text: str = "", marked: bool = False) -> None:
        super().__init__(name, empty_text)
        self.comparisons = _Model(titles, marked, self)
        self.setModel(self.comparisons)
        header = self.horizontalHeader()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._marked, self._first_difference = marked, ""

    def show_rows(self, rows: list[FigureComparison]) -> None:
        self.comparisons.show_rows(rows)
        first = next((number for number, row in enumerate(rows) if row.differs), None)
        if self._marked and first is not None and rows[first].key != self._first_difference:
            # Scroll to the first difference and the next few rows, which show its consequences.
            for number in (min(first + _CONSEQUENCES, len(rows) - 1), first):
                self.scrollTo(self.comparisons.index(number, 0))
        self._first_difference = "" if first is None else rows[first].key

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        share = _VALUE_SHARE if self._marked else _VALUE_SHARE * 0.75
        for column in (1, 2):
            self.setColumnWidth(column, int(self.viewport().width() * share))


class _Model(KeyedTableModel[FigureComparison]):
    def __init__(self, titles: tuple[str, str, str], marked: bool, view: TableView) -> None:
        def name(row: FigureComparison) -> str:
            return row.figure if marked or not row.key else f"   {row.figure}"

        def after(row: FigureComparison) -> str:
            return (f"{CHANGE_MARK} " if marked and row.differs else "") + _cell(row, row.after)

        columns: list[Column[FigureComparison]] = [
            Column(titles[0], name, tooltip=lambda row: row.figure.strip()),
            Column(
                titles[1],
                lambda row: _cell(row, row.before),
                numeric=True,
                tooltip=lambda row: row.before,
                working=lambda row: _working(row, row.was),
                tone=lambda row: "" if marked else "muted",
            ),
            Column(
                titles[2],
                after,
                numeric=True,
                tooltip=lambda row: row.after,
                working=lambda row: _working(row, row.now),
                tone=lambda row: "accent" if row.differs else "",
            ),
        ]
        super().__init__(columns, lambda row: (row.character, row.key), view)
        self._marked, self._strong = marked, QFont()
        self._strong.setWeight(QFont.Weight.DemiBold)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == FONT and (row := self.row_at(index)):
            stands_out = row.differs and index.column() != 1 if self._marked else not row.key
            return self._strong if stands_out else None
        return super().data(index, role)


def _cell(row: FigureComparison, text: str) -> str:
    return text or ("—" if row.key else "")


def _working(row: FigureComparison, worked: Worked | None) -> CellWorking | None:
    return CellWorking(row.figure, worked) if worked and worked.terms else None
