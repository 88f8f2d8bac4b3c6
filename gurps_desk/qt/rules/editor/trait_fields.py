"""The fields that only a trait's rule has."""

from functools import partial

from gurps_desk.core.errors import DeskError
from gurps_desk.document.authoring.rule_parts import name_for_formulas
from gurps_desk.document.authoring.table_cells import parse_plain, plain_text
from gurps_desk.document.rules.settings_text import READING_SOURCES
from gurps_desk.model.effect import Plain
from gurps_desk.model.rule import Question, Reading, Reply, Rule, Setting
from gurps_desk.qt.editors.control_factories import check_box, choice, parsed_text, text
from gurps_desk.qt.editors.controls import CheckBoxGroup
from gurps_desk.qt.editors.list_cards import ListCards, ListSpec
from gurps_desk.qt.rules.editor.shared_fields import WHOLE_LINE, SharedFields
from gurps_desk.qt.widgets.model_form import ControlFactory, Field

_OCCASIONS = {"turn": "In its turn", "attacked": "When it is attacked or takes damage"}
_ASKED_BEFORE = {"hit": "A hit on it", "attack": "An attack by it"}


def _for_a_trait(rule: Rule) -> bool:
    return rule.audience.kind == "trait"


def _split(entered: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, entered.split(";"))))


def _listed(placeholder: str) -> ControlFactory:
    """A control for a list separated by semicolons, since a trait's name may contain a comma."""
    return parsed_text(lambda entered: _split(entered.replace("...", "…")), "; ".join, (), placeholder)


def trait_name_fields() -> list[Field]:
    spellings = _listed("Such as Fragile (Brittle); Immunity to …")
    return [
        Field("Name of the trait", "audience.name", text("As on the sheet"), 2, _for_a_trait, starts_line=True),
        Field("Its other spellings, with semicolons between", "audience.spellings", spellings, 4, _for_a_trait),
    ]


def left_to_gm_fields(fields: SharedFields) -> list[Field]:
    occasions = partial(CheckBoxGroup, _OCCASIONS, columns=2)
    known = _listed("Any other modifier is shown to the GM as not applied")
    return [
        Field("Left to the GM", "left_to_gm", fields.words("Nothing: it is all applied"), WHOLE_LINE, _for_a_trait),
        Field("Remind the GM", "remind_at", occasions, WHOLE_LINE, _for_a_trait),
        Field("Modifiers that need no reminder", "known_modifiers", known, WHOLE_LINE, _for_a_trait),
        Field("Questions to the GM", "questions", partial(ListCards, _questions(fields)), WHOLE_LINE, _for_a_trait),
    ]


def _questions(fields: SharedFields) -> ListSpec:
    conditions = choice({"": "None", **{each.id: each.name for each in fields.rules.conditions.values()}})
    settings = parsed_text(_parse_settings, _phrases_text, {}, "Such as level = 2")
    reply = [
        Field("Reply", "label", text(required=True), 2),
        Field("Settings that it gives the row", "parameters", settings, 2),
        Field("Condition that it gives", "condition", conditions, 2),
    ]
    replies = ListSpec("reply", lambda _: reply, {"Reply": partial(Reply, label="Another")}, least=2)
    question = [
        Field("Question", "text", fields.words("With {formulas} in braces"), 4),
        Field("Asked before", "before", choice(_ASKED_BEFORE), 2),
        fields.test("Asked while", "Every time"),
        Field("", "replies", partial(ListCards, replies), WHOLE_LINE),
    ]
    new = partial(Question, text="Does it apply?", when="True", replies=(Reply(label="Yes"), Reply(label="No")))
    return ListSpec("question", lambda _: question, {"Question": new})


def reading_fields(rule: Rule) -> list[Field]:
    """The fields for reading a setting from a trait's row. Shown in a trait's rule, or if the setting has a reading."""

    def reads(*sources: str) -> partial[bool]:
        return partial(_reads, sources)

    def offered(setting: Setting) -> bool:
        return _for_a_trait(rule) or setting.reading is not None

    phrases = parsed_text(_parse_phrases, _phrases_text, {}, "Such as x2 = 2; x3 = 3")
    modifiers, on = _listed("Such as Bane; Achilles' Heel"), check_box(Reading(source="level"), None)
    return [
        Field("Each row of the trait gives its own", "reading", on, 3, offered, starts_line=True),
        Field("Read from", "reading.source", choice(READING_SOURCES), 3, reads(*READING_SOURCES)),
        Field("Phrases and their values, the first found counting", "reading.phrases", phrases, 6, reads("phrase")),
        Field("The modifier's names", "reading.names", modifiers, WHOLE_LINE, reads("modifier", "modifier_level")),
        Field("Details to ignore", "reading.names", _listed("Such as Rare; Common"), WHOLE_LINE, reads("details")),
        Field("After the words", "reading.names", _listed("The whole of the notes"), WHOLE_LINE, reads("notes")),
        Field("Left to the GM if the row does not say", "reading.needed", check_box(), 6, reads(*READING_SOURCES)),
    ]


def _reads(sources: tuple[str, ...], setting: Setting) -> bool:
    return setting.reading is not None and setting.reading.source in sources


def _parse_phrases(entered: str) -> dict[str, Plain]:
    pairs = [each.rpartition("=") for each in _split(entered)]
    if not all(phrase.strip() and value.strip() for phrase, _, value in pairs):
        raise DeskError("Write each as a phrase, = and its value, such as Fast = 60; Slow = 3600.")
    return {phrase.strip(): parse_plain(value) for phrase, _, value in pairs}


def _parse_settings(entered: str) -> dict[str, Plain]:
    return {name_for_formulas(name.removeprefix("setting.")): value for name, value in _parse_phrases(entered).items()}


def _phrases_text(phrases: dict[str, Plain]) -> str:
    return "; ".join(f"{phrase} = {plain_text(value) or repr('')}" for phrase, value in phrases.items())
