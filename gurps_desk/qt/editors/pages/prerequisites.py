"""The fields of a prerequisite, which may be a list of others."""

from collections.abc import Callable
from functools import partial

from gurps_desk.core.metric import parse_typed_weight, shown_weight
from gurps_desk.model.matching import NumberTest
from gurps_desk.model.prerequisite import Prerequisite
from gurps_desk.qt.editors.choice_labels import PREREQUISITES
from gurps_desk.qt.editors.control_factories import choice, text_match
from gurps_desk.qt.editors.controls import CheckBoxGroup, NumberMatchControl
from gurps_desk.qt.editors.list_cards import ListCards, ListSpec
from gurps_desk.qt.editors.suggestions import Suggestions
from gurps_desk.qt.widgets.model_form import Field, Form

_LISTS = ("all", "any")
_STARTS: dict[str, dict[str, object]] = {
    "stat": {"stats": ("iq",), "amount": NumberTest(number=12)},
    "spell": {"amount": NumberTest(number=1)},
    "colleges": {"amount": NumberTest(number=2)},
}
_NEW: dict[str, Callable[[], Prerequisite]] = {
    name: partial(Prerequisite.model_validate, {"kind": kind, **_STARTS.get(kind, {})})
    for kind, name in PREREQUISITES.items()
}


def _fields(known: Suggestions, prerequisite: Prerequisite) -> list[Field]:
    at_tech_level = Field("Only at tech level", "tech_level", NumberMatchControl, rare=True)
    if prerequisite.kind in _LISTS:
        parts = ListSpec(
            "prerequisite",
            partial(_fields, known),
            _NEW,
            "Add what a character needs first. An unmet prerequisite is flagged on the sheet, never enforced.",
            lambda part: "" if part.kind in _LISTS else PREREQUISITES[part.kind],
        )
        return [
            Field("Needs", "kind", choice({kind: PREREQUISITES[kind] for kind in _LISTS})),
            Field("", "parts", partial(ListCards, parts), 6),
            at_tech_level,
        ]
    amount = partial(Field, path="amount", control=NumberMatchControl)
    tags = Field("Tag", "tags", text_match(), 3, rare=True)
    particular = {
        "trait": [
            Field("Trait", "name", text_match(known.traits), 3),
            amount("Level"),
            Field("Its notes", "notes", text_match(), 3, rare=True),
        ],
        "skill": [
            Field("Skill", "name", text_match(known.skills), 3),
            amount("Level"),
            Field("Specialty", "specialty", text_match(), 3, rare=True),
        ],
        "stat": [
            amount("Score"),
            Field("In these, added together", "stats", partial(CheckBoxGroup, known.attributes), 6),
        ],
        "spell": [
            Field("Spell", "name", text_match(known.spells), 3),
            amount("How many"),
            Field("College", "college", text_match(known.colleges), 3, rare=True),
            tags,
        ],
        "colleges": [amount("How many")],
        "equipped": [Field("Item", "name", text_match(), 3), tags],
        "contents_weight": [
            amount("Weight", control=partial(NumberMatchControl, read=parse_typed_weight, show=shown_weight))
        ],
        "contents_count": [amount("How many")],
    }
    must = Field("Must", "has", choice({True: "Have", False: "Not have"}), 1)
    return [must, *particular[prerequisite.kind], at_tech_level]


def prerequisite_form(known: Suggestions, prerequisite: Prerequisite | None) -> Form:
    if prerequisite is None or prerequisite.kind not in _LISTS:
        prerequisite = Prerequisite(kind="all", parts=(prerequisite,) if prerequisite else ())
    return Form(_fields(known, prerequisite), prerequisite)


def prerequisite_count(prerequisite: Prerequisite | None) -> int:
    if prerequisite is None:
        return 0
    return sum(map(prerequisite_count, prerequisite.parts)) if prerequisite.kind in _LISTS else 1
