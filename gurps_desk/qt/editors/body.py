"""The fields of a body plan."""

from collections.abc import Iterator
from functools import partial

from pydantic import TypeAdapter

from gurps_desk.core.bundled import RESOURCES
from gurps_desk.core.dice import parse_dice
from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import counted, folded
from gurps_desk.model.body import Body, Location
from gurps_desk.model.effect import BodyPlan
from gurps_desk.qt.editors.browser import Browser
from gurps_desk.qt.editors.controls import Choice
from gurps_desk.qt.editors.editor import Page
from gurps_desk.qt.editors.entries import text, tick, typed, whole
from gurps_desk.qt.editors.form import Field, Form
from gurps_desk.qt.editors.lists import Listing
from gurps_desk.qt.editors.words import LOCATIONS, worded
from gurps_desk.rules.packs import editions


def _roll(entered: str) -> str:
    dice = parse_dice(entered)
    if not dice.count or dice.multiplier != 1:
        raise DeskError("It needs plain dice, such as 3d or 1d.")
    return str(dice)


def _kind(entered: str) -> str:
    return folded(entered).replace(" ", "_")


def _with_parts(location: Location, parts: tuple[Location, ...]) -> Location:
    return location.but(parts=location.parts.but(locations=parts) if parts and location.parts else None)


def _titles(locations: tuple[Location, ...], roll: str) -> Iterator[str]:
    first = parse_dice(roll).lowest
    for location in locations:
        last = first + location.slots - 1
        rolls = "–".join(map(str, sorted({first, last}))) if location.slots else ""
        yield f"{location.name} {rolls}".strip()
        first = last + 1


_ROLL = typed(_roll, required=True)
_PARTS = Body(roll="1d", locations=(Location(kind="torso", name="Part", slots=6),))
_LOCATION = [
    Field("Name", "name", text(required=True), 3),
    Field(
        "Counts as",
        "kind",
        typed(_kind, worded, suggestions=LOCATIONS, required=True),
        3,
        hint="Armor and the rules for injury know a location by this. A left and a right arm both count as Arm.",
    ),
    Field("Results of the roll that hit it", "slots", whole(0, 1000), hint="With 0, it can only be aimed at"),
    Field("Modifier to hit", "to_hit", whole()),
    Field("Natural DR", "dr", whole(0)),
    Field("Divided into parts", "parts", tick(_PARTS, None)),
    Field("Roll for the part", "parts.roll", _ROLL, when=lambda location: location.parts),
]
_LOCATIONS = Listing(
    "location",
    lambda _: _LOCATION,
    {"Location": lambda: Location(kind="torso", name="New location")},
    title=lambda location: location.name,
    inside=lambda location: location.parts.locations if location.parts else None,
    holding=_with_parts,
    least=1,
)


def stock_bodies() -> list[Body]:
    """Each edition's humanoid, and the other shapes of B552."""
    humanoids = [
        effect.body.but(name=f"{effect.body.name} ({edition.name.lower()})")
        for edition in editions().values()
        for rule in edition.rules
        for effect in rule.effects
        if isinstance(effect, BodyPlan)
    ]
    return [*humanoids, *TypeAdapter(list[Body]).validate_json((RESOURCES / "bodies.json").read_bytes())]


def body_fields() -> list[Field]:
    stock = {body: body.name for body in stock_bodies()}
    return [
        Field("Name", "name", text(), 3),
        Field("Location roll", "roll", _ROLL, 1),
        Field("Start afresh from", "", lambda body: Choice({body: "Choose a plan…"} | stock, body)),
        Field("", "locations", partial(Browser, _LOCATIONS), 6),
    ]


def body_pages() -> list[Page]:
    return [Page("Body plan", "", partial(Form, body_fields()), scrolls=False)]


def _shortfalls(body: Body, of: str = "") -> Iterator[str]:
    dice = parse_dice(body.roll)
    spare = dice.highest - dice.lowest + 1 - sum(location.slots for location in body.locations)
    if spare > 0:
        yield f"No location for {counted(spare, 'result')} of the {body.roll} roll{of}."
    elif spare < 0:
        yield f"{counted(-spare, 'result')} more than the {body.roll} roll{of} has."
    for location in body.locations:
        if location.parts:
            yield from _shortfalls(location.parts, f" for {location.name}")


def body_outcome(body: Body) -> str:
    table = ", ".join(_titles(tuple(location for location in body.locations if location.slots), body.roll))
    return "\n".join((f"On {body.roll}: {table}", *_shortfalls(body)))
