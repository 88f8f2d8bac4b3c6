"""The fields of a character's description."""

from functools import partial

from gurps_desk.core.base import Frozen
from gurps_desk.core.errors import DeskError
from gurps_desk.core.metric import in_chosen_units, parse_typed_length
from gurps_desk.core.numbers import Number
from gurps_desk.core.units import length_text, weight_text
from gurps_desk.model.build import Profile
from gurps_desk.qt.editors.control_factories import parsed_text, text, weight
from gurps_desk.qt.editors.controls import InlineControl
from gurps_desk.qt.editors.editor_dialog import EditorPage
from gurps_desk.qt.editors.list_cards import ListCards, ListSpec
from gurps_desk.qt.editors.portrait import PortraitControl
from gurps_desk.qt.widgets.model_form import Field, Form

_CAPTIONS = ("Birthday", "Eyes", "Hair", "Handedness", "Homeland", "Organization", "Religion", "Skin")


class _Detail(Frozen):
    caption: str = ""
    text: str = ""


_DETAIL = [Field("Detail", "caption", text("", _CAPTIONS)), Field("Description", "text", text(), 4)]


class _Details(InlineControl):
    """Edits a dictionary as a list of cards."""

    def __init__(self, details: dict[str, str]) -> None:
        listing = ListSpec("detail", lambda _: _DETAIL, {"Detail": _Detail}, "Hair, eyes, religion or anything else.")
        cards = ListCards(listing, tuple(_Detail(caption=caption, text=words) for caption, words in details.items()))
        super().__init__(cards)
        cards.edited.connect(lambda entries: self.offer(partial(_by_caption, entries)))


def _by_caption(entries: tuple[_Detail, ...]) -> dict[str, str]:
    details: dict[str, str] = {}
    for entry in (entry for entry in entries if entry.caption or entry.text):
        if not entry.caption or entry.caption in details:
            raise DeskError("Each one needs a caption of its own.")
        details[entry.caption] = entry.text
    return details


def _height_text(inches: Number) -> str:
    return in_chosen_units(length_text(inches))


_FIELDS = [
    Field("Title", "title", text(), 4),
    Field("Gender", "gender", text()),
    Field("Age", "age", text(), 1),
    Field("Tech level", "tech_level", text("campaign's"), 1),
    Field("Height", "height", parsed_text(parse_typed_length, _height_text, None, "5'10\" or 178 cm")),
    Field("Weight", "weight", weight(None)),
    Field("Portrait", "portrait", PortraitControl, 6),
    Field("Details", "details", _Details, 6),
]
PROFILE_PAGES = [EditorPage("Description", "", partial(Form, _FIELDS))]


def profile_summary(profile: Profile) -> str:
    measures = ((profile.height, length_text), (profile.weight, weight_text))
    return ", ".join(words(measure) for measure, words in measures if measure is not None)
