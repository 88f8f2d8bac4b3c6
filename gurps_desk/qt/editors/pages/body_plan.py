"""The fields of a body plan."""

from functools import partial

from gurps_desk.core.dice import parse_dice
from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import normalize
from gurps_desk.model.body import Body, Location
from gurps_desk.qt.editors.choice_labels import LOCATIONS, label_for_key
from gurps_desk.qt.editors.control_factories import check_box, parsed_text, text, whole
from gurps_desk.qt.editors.controls import ChoiceControl
from gurps_desk.qt.editors.editor_dialog import EditorPage
from gurps_desk.qt.editors.list_browser import ListBrowser
from gurps_desk.qt.editors.list_cards import ListSpec
from gurps_desk.qt.widgets.model_form import Field, Form
from gurps_desk.rules.body_plans import hit_table, roll_coverage_problems
from gurps_desk.storage.libraries.starter import standard_bodies


def _roll(entered: str) -> str:
    dice = parse_dice(entered)
    if not dice.count or dice.multiplier != 1:
        raise DeskError("It needs plain dice, such as 3d or 1d.")
    return str(dice)


def _kind(entered: str) -> str:
    return normalize(entered).replace(" ", "_")


def _with_parts(location: Location, parts: tuple[Location, ...]) -> Location:
    return location.but(parts=location.parts.but(locations=parts) if parts and location.parts else None)


_ROLL = parsed_text(_roll, required=True)
_PARTS = Body(roll="1d", locations=(Location(kind="torso", name="Part", slots=6),))
_LOCATION = [
    Field("Name", "name", text(required=True), 3),
    Field(
        "Armored and wounded as",
        "kind",
        parsed_text(_kind, label_for_key, suggestions=LOCATIONS, required=True),
        3,
        hint="A left and a right arm are both an Arm: sleeves cover them, and they can be crippled.",
    ),
    Field(
        "How many rolled numbers hit it",
        "slots",
        whole(0, 1000),
        3,
        hint="With 0, it can only be aimed at",
    ),
    Field("Modifier to aim at it", "to_hit", whole(), 3),
    Field("Natural DR", "dr", whole(0)),
    Field("Divided into parts", "parts", check_box(_PARTS, None)),
    Field("Roll for the part", "parts.roll", _ROLL, when=lambda location: location.parts),
]
_LOCATIONS = ListSpec(
    "location",
    lambda _: _LOCATION,
    {"Location": lambda: Location(kind="torso", name="New location")},
    title=lambda location: location.name,
    inside=lambda location: location.parts.locations if location.parts else None,
    holding=_with_parts,
    least=1,
)


def body_fields() -> list[Field]:
    stock = {body: body.name for body in standard_bodies()}
    return [
        Field("Name", "name", text(), 3),
        Field("Location roll", "roll", _ROLL, 1),
        Field("Start afresh from", "", lambda body: ChoiceControl({body: "Choose a plan…"} | stock, body)),
        Field("", "locations", partial(ListBrowser, _LOCATIONS), 6),
    ]


def body_pages() -> list[EditorPage]:
    return [EditorPage("Body plan", "", partial(Form, body_fields()), scrolls=False)]


def body_summary(body: Body) -> str:
    return "\n".join((f"On {body.roll}: {', '.join(hit_table(body))}", *roll_coverage_problems(body)))
