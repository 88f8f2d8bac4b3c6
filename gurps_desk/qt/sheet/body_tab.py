"""Hit locations and their armor."""

from gurps_desk.core.numbers import shown, signed
from gurps_desk.document.editing import set_build
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.sheet.lines import Field, Line, LineModel
from gurps_desk.qt.sheet.listing import Listing
from gurps_desk.qt.sheet.tab import Tab
from gurps_desk.qt.widgets.actions import tool_button
from gurps_desk.qt.widgets.models import Working
from gurps_desk.rules.armor import Place
from gurps_desk.rules.sheet import Sheet


def _armor_notes(line: Line[Place]) -> str:
    notes = [f"PD {shown(pd)} against {kind}" for kind, pd in line.item.special_pd.items()]
    notes += [f"DR {dr} against {kind}" for kind, dr in line.item.special_dr.items()]
    return "; ".join([*notes, "flexible"] if line.item.flexible else notes)


_PLACES: tuple[Field[Place], ...] = (
    Field("Location", lambda line: line.item.name),
    Field("Roll", lambda line: line.item.roll_text, numeric=True),
    Field("To hit", lambda line: signed(line.item.location.to_hit), numeric=True),
    Field(
        "PD",
        lambda line: str(line.item.pd),
        numeric=True,
        working=lambda line: Working(f"PD of the {line.item.name.lower()}", line.item.pd),
        wanted=lambda sheet: bool(sheet.granted("pd")),
    ),
    Field(
        "DR",
        lambda line: str(line.item.dr()),
        numeric=True,
        working=lambda line: Working(f"DR of the {line.item.name.lower()}", line.item.dr()),
    ),
    Field(
        "From", lambda line: ", ".join(term.label for term in line.item.dr().terms), tone=lambda _: "muted", wide=True
    ),
    Field("Notes", _armor_notes, tooltip=_armor_notes, tone=lambda _: "muted", wide=True),
)


class BodyTab(Tab):
    name = "Body"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.view = Listing(LineModel(desk, _PLACES), "Hit locations")
        self.view.open_line = self._open
        edit = self.view.offer("Edit the Body Plan…", self._open, "Return; Enter", "edit")
        self.standard = self.view.offer("Use the Standard Body", self._reset, icon_name="reload")
        for each in (edit, self.standard):
            self.bar.addWidget(tool_button(each, with_text=True))
        self.bar.addStretch()
        self.body.addWidget(self.view)

    def show_sheet(self, sheet: Sheet) -> None:
        self.view.show_lines(sheet, (Line(sheet, place.name, place) for place in sheet.places))
        self.standard.setEnabled(sheet.build.body is not None)

    def _open(self) -> None:
        from gurps_desk.qt.editors.dialogs import edit_body

        now = self.sheet.build.body or self.sheet.rules.body
        if (body := edit_body(self, now)) and body != now:
            self.edit("Edit the Body Plan", set_build, body=body)

    def _reset(self) -> None:
        self.edit("Use the Standard Body", set_build, body=None)
