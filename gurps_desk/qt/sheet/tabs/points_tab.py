"""Points earned, and where they went."""

from collections.abc import Callable
from datetime import datetime

from gurps_desk.core.numbers import number_text, parse_number, signed
from gurps_desk.core.working import Worked
from gurps_desk.document.sheet_edits.point_edits import add_award, change_award, delete_award
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Award
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.sheet.lists.list_model import Line, SheetColumn, SheetListModel
from gurps_desk.qt.sheet.lists.list_view import SheetListView
from gurps_desk.qt.sheet.tabs.tab import SheetTab
from gurps_desk.qt.widgets.actions import mark_gm_only, tool_button
from gurps_desk.qt.widgets.table_model import CellWorking
from gurps_desk.rules.derived.points import points_of
from gurps_desk.rules.derived.sheet import Sheet


def _award_setter(name: str, parse: Callable[[str], object]) -> Callable[[Campaign, Line[Award], str], Campaign]:
    return lambda campaign, line, text: change_award(campaign, line.owner, line.key, **{name: parse(text)})


_LEDGER: tuple[SheetColumn[Award], ...] = (
    SheetColumn(
        "Award",
        lambda line: line.item.reason or "Award",
        tooltip=lambda line: line.item.reason,
        wide=True,
        typed=lambda line: line.item.reason,
        enter=_award_setter("reason", str.strip),
    ),
    SheetColumn(
        "Date", lambda line: line.item.date, typed=lambda line: line.item.date, enter=_award_setter("date", str.strip)
    ),
    SheetColumn(
        "Points",
        lambda line: signed(line.item.points),
        numeric=True,
        typed=lambda line: number_text(line.item.points),
        enter=_award_setter("points", parse_number),
    ),
)
_SPENDING: tuple[SheetColumn[CellWorking], ...] = (
    SheetColumn("Spent on", lambda line: line.item.title, wide=True),
    SheetColumn("Points", lambda line: str(line.item.worked), numeric=True, working=lambda line: line.item),
)


class PointsTab(SheetTab):
    name = "Points"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        view = self.view = SheetListView(SheetListModel(desk, _LEDGER), "Ledger", "No points yet. Add an award.")
        self.spending = SheetListView(SheetListModel(desk, _SPENDING), "Points spent", "Nothing is bought yet.")
        add = view.offer("Add an Award", self._add, "Ins", "add")
        view.offer("Change the Reason", lambda: view.edit_cell("Award"), "F2; Return; Enter", "edit", bool)
        view.offer("Change the Points", lambda: view.edit_cell("Points"), "P", needs=bool)
        view.offer("Change the Date", lambda: view.edit_cell("Date"), "D", needs=bool)
        delete = view.offer("Delete the Award", self._delete, "Del", "delete", bool)
        mark_gm_only(*view.menu.actions())
        for each in (add, delete):
            self.bar.addWidget(tool_button(each, with_text=True))
        self.bar.addStretch()
        self.body.addWidget(view, stretch=3)
        self.body.addWidget(self.spending, stretch=2)

    @classmethod
    def wanted(cls, sheet: Sheet) -> bool:
        return sheet.build.counts_points

    def show_sheet(self, sheet: Sheet) -> None:
        self.view.show_lines(sheet, (Line(sheet, award.id, award) for award in sheet.character.ledger))
        kinds = points_of(sheet).by_kind
        self.spending.show_lines(
            sheet, (_spending_line(sheet, kind, worked) for kind, worked in kinds.items() if worked.terms)
        )

    def _add(self) -> None:
        if self.edit("Add an Award", add_award, 1, "", datetime.now().astimezone().date().isoformat()):
            self.view.choose([self.sheet.character.ledger[-1].id])
            self.view.edit_cell("Points")

    def _delete(self) -> None:
        if line := self.view.line:
            self.edit("Delete an Award", delete_award, line.key)


def _spending_line(sheet: Sheet, kind: str, worked: Worked) -> Line[CellWorking]:
    costs = {stat.name: sheet.stat_cost(stat.id) for stat in sheet.rules.stats.values()} if kind == "Attributes" else {}
    parts = (
        CellWorking(term.label, costs.get(term.label, Worked.of(term.amount, term.label))) for term in worked.terms
    )
    lines = tuple(Line(sheet, f"{kind} {place}", part) for place, part in enumerate(parts))
    return Line(sheet, kind, CellWorking(kind, worked), lines, heading=True)
