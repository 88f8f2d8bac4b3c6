"""Points earned, and where they went."""

from collections.abc import Callable
from datetime import datetime

from gurps_desk.core.numbers import parse_number, shown, signed
from gurps_desk.core.working import Worked
from gurps_desk.document.editing_points import add_award, change_award, delete_award
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Award
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.sheet.lines import Field, Line, LineModel
from gurps_desk.qt.sheet.listing import Listing
from gurps_desk.qt.sheet.tab import Tab
from gurps_desk.qt.widgets.actions import for_gm, tool_button
from gurps_desk.qt.widgets.models import Working
from gurps_desk.rules.points import points_of
from gurps_desk.rules.sheet import Sheet


def _setting(name: str, parse: Callable[[str], object]) -> Callable[[Campaign, Line[Award], str], Campaign]:
    return lambda campaign, line, text: change_award(campaign, line.owner, line.key, **{name: parse(text)})


_LEDGER: tuple[Field[Award], ...] = (
    Field(
        "Award",
        lambda line: line.item.reason or "Award",
        tooltip=lambda line: line.item.reason,
        wide=True,
        typed=lambda line: line.item.reason,
        enter=_setting("reason", str.strip),
    ),
    Field("Date", lambda line: line.item.date, typed=lambda line: line.item.date, enter=_setting("date", str.strip)),
    Field(
        "Points",
        lambda line: signed(line.item.points),
        numeric=True,
        typed=lambda line: shown(line.item.points),
        enter=_setting("points", parse_number),
    ),
)
_SPENDING: tuple[Field[Working], ...] = (
    Field("Spent on", lambda line: line.item.title, wide=True),
    Field("Points", lambda line: str(line.item.worked), numeric=True, working=lambda line: line.item),
)


class PointsTab(Tab):
    name = "Points"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        view = self.view = Listing(LineModel(desk, _LEDGER), "Ledger", "No points yet. Add an award.")
        self.spending = Listing(LineModel(desk, _SPENDING), "Points spent", "Nothing is bought yet.")
        add = view.offer("Add an Award", self._add, "Ins", "add")
        view.offer("Change the Reason", lambda: view.type_in("Award"), "F2; Return; Enter", "edit", bool)
        view.offer("Change the Points", lambda: view.type_in("Points"), "P", needs=bool)
        view.offer("Change the Date", lambda: view.type_in("Date"), "D", needs=bool)
        delete = view.offer("Delete the Award", self._delete, "Del", "delete", bool)
        for_gm(*view.menu.actions())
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
        self.spending.show_lines(sheet, (_kind(sheet, kind, worked) for kind, worked in kinds.items() if worked.terms))

    def _add(self) -> None:
        if self.edit("Add an Award", add_award, 1, "", datetime.now().astimezone().date().isoformat()):
            self.view.choose([self.sheet.character.ledger[-1].id])
            self.view.type_in("Points")

    def _delete(self) -> None:
        if line := self.view.line:
            self.edit("Delete an Award", delete_award, line.key)


def _kind(sheet: Sheet, kind: str, worked: Worked) -> Line[Working]:
    costs = {stat.name: sheet.stat_cost(stat.id) for stat in sheet.rules.stats.values()} if kind == "Attributes" else {}
    parts = (Working(term.label, costs.get(term.label, Worked.of(term.amount, term.label))) for term in worked.terms)
    lines = tuple(Line(sheet, f"{kind} {place}", part) for place, part in enumerate(parts))
    return Line(sheet, kind, Working(kind, worked), lines, heading=True)
