"""The pages of the editor for each kind of row."""

from collections.abc import Callable
from functools import partial
from typing import Any

from gurps_desk.model.rows import (
    Item,
    ItemModifier,
    Learned,
    Note,
    Pick,
    Row,
    Skill,
    Spell,
    Study,
    StudyPeriod,
    Trait,
    TraitModifier,
)
from gurps_desk.model.tree import leaves, walk
from gurps_desk.qt.editors.choice_labels import (
    DIFFICULTIES,
    FREQUENCIES,
    GROUPINGS,
    SELF_CONTROL,
    SELF_CONTROL_EFFECTS,
    STUDY_KINDS,
)
from gurps_desk.qt.editors.control_factories import check_box, choice, names, number, text, weight, whole
from gurps_desk.qt.editors.controls import MultilineControl, NumberMatchControl, ReadOnlyText
from gurps_desk.qt.editors.editor_dialog import EditorPage
from gurps_desk.qt.editors.list_cards import ListCards, ListSpec
from gurps_desk.qt.editors.pages.bonuses import bonus_list
from gurps_desk.qt.editors.pages.modifiers import item_modifier_list, trait_modifier_list
from gurps_desk.qt.editors.pages.prerequisites import prerequisite_count, prerequisite_form
from gurps_desk.qt.editors.pages.weapons import default_list, weapon_list
from gurps_desk.qt.editors.suggestions import Suggestions
from gurps_desk.qt.widgets.model_form import Field, Form


def _is_leaf(row: Row) -> bool:
    return not row.container


def _is_container(row: Row) -> bool:
    return row.container


def _name(span: int) -> Field:
    return Field("Name", "name", text(), span)


_PICK = [
    Field("Choose by", "by", choice({"count": "Number of rows", "points": "Points"})),
    Field("Amount to choose", "amount", NumberMatchControl),
]
_TAGS_PAGE_AND_GM_ONLY = [
    Field("Tags", "tags", names(), 3, starts_line=True),
    Field("Page", "page", text("such as B208"), 1),
    Field("For the GM's eyes only", "gm_only", check_box()),
]
_COMMON = [Field("Notes", "notes", MultilineControl, 6), *_TAGS_PAGE_AND_GM_ONLY]
_NESTING = [
    Field("Holds other rows", "container", check_box(), 2, lambda row: not row.children, rare=True),
    Field("A template's choice", "pick", check_box(Pick(), None), 2, _is_container, rare=True),
    Field("", "pick", partial(Form, _PICK), 6, lambda row: row.container and row.pick, rare=True),
]
_PERIOD = [
    Field("Learned by", "kind", choice(STUDY_KINDS)),
    Field("Hours", "hours", number(0), 1),
    Field("Note", "note", text(), 3),
]
_HOURS = [
    Field("Hours for a point", "hours_needed", number(1, 200)),
    Field("", "periods", partial(ListCards, ListSpec("hours", lambda _: _PERIOD, {"Hours": StudyPeriod})), 6),
]
_STUDY = [
    Field("Record hours of study", "study", check_box(Study(), None), 2, _is_leaf, rare=True),
    Field("", "study", partial(Form, _HOURS), 6, lambda row: row.study, rare=True),
]


def _trait(_: Suggestions) -> list[Field]:
    return [
        _name(3),
        Field("Kind of container", "grouping", choice(GROUPINGS), 3, _is_container),
        Field("Base cost", "points", number(), 1, _is_leaf, hint="Negative for a disadvantage or quirk"),
        Field("Levels", "levels", number(0, None, "none"), 1, _is_leaf),
        Field("Cost per level", "points_per_level", number(), 1, _is_leaf),
        Field("Self-control roll", "self_control", choice(SELF_CONTROL), 2, _is_leaf),
        Field("Frequency of appearance", "frequency", choice(FREQUENCIES), 2, _is_leaf),
        Field("Switched on", "enabled", check_box(), hint="A trait that is off costs and grants nothing"),
        *_COMMON,
        Field(
            "Self-control also brings",
            "self_control_effect",
            choice(SELF_CONTROL_EFFECTS),
            when=lambda trait: trait.self_control,
            rare=True,
        ),
        Field(
            "Round its cost down",
            "round_down",
            check_box(),
            when=lambda trait: _is_leaf(trait) or trait.grouping == "alternatives",
            rare=True,
        ),
        Field("Usable at once", "alternative_slots", whole(1, blank=1), 2, lambda t: t.grouping == "alternatives"),
        Field("Most levels", "max_levels", number(1, None, "no limit"), 2, lambda t: t.levels is not None, rare=True),
        *_STUDY,
    ]


def _training(known: Suggestions, has_stat: Callable[[Any], bool]) -> list[Field]:
    def bought(row: Learned) -> bool:
        return _is_leaf(row) and row.fixed_level is None

    return [
        Field("Difficulty", "difficulty", choice(DIFFICULTIES), 1, _is_leaf, starts_line=True),
        Field("Attribute", "stat", choice(known.attributes), 1, lambda row: _is_leaf(row) and has_stat(row)),
        Field("Points", "points", number(0), 1, bought),
        Field("Or a final level", "fixed_level", whole(blank=None, placeholder="from points"), 1, _is_leaf),
    ]


_TECH_LEVEL = [
    Field("Has a tech level", "tech_level", check_box("", None), 2, _is_leaf, rare=True),
    Field("Tech level", "tech_level", text(), 1, lambda row: row.tech_level is not None, rare=True),
]


_KEEP_DEFAULT = Field(
    "Keep the default it was bought up from",
    "chosen_default",
    check_box(off=None),
    hint="Untick this to use whichever default is best now",
)


def _skill(known: Suggestions) -> list[Field]:
    def ordinary(skill: Skill) -> bool:
        return _is_leaf(skill) and not skill.technique

    def technique(skill: Skill) -> bool:
        return _is_leaf(skill) and skill.technique

    kinds = {None: "Follows the attribute", True: "Physical", False: "Mental"}
    return [
        _name(3),
        Field("Specialty", "specialty", text(), 2, _is_leaf),
        Field("A technique", "technique", check_box(), 1, _is_leaf),
        *_training(known, ordinary),
        Field("Most above its skill", "limit", whole(blank=None, placeholder="no limit"), 2, technique),
        Field("Defaults", "defaults", default_list(known, "default", ""), 6, ordinary),
        Field("Builds on", "defaults", default_list(known, "base", "Add the skill it builds on."), 6, technique),
        *_COMMON,
        Field("On the third edition", "physical", choice(kinds), 2, ordinary, rare=True),
        Field("Optional specialty", "optional_specialty", text(), 2, ordinary, rare=True),
        Field("Penalty per level of encumbrance", "encumbrance_penalty", whole(0), 2, ordinary, rare=True),
        *_TECH_LEVEL,
        *_STUDY,
    ]


def _spell(known: Suggestions) -> list[Field]:
    def ritual(spell: Spell) -> bool:
        return _is_leaf(spell) and spell.ritual_skill is not None

    return [
        _name(3),
        Field("Colleges", "colleges", names(), 2, _is_leaf),
        Field("Ritual magic", "ritual_skill", check_box("Ritual Magic", None), 1, _is_leaf),
        *_training(known, lambda spell: not ritual(spell)),
        Field("Builds on the skill", "ritual_skill", text("", known.skills), 2, ritual),
        Field("Prerequisite count", "prerequisite_count", whole(0), 1, ritual),
        Field("Energy to cast", "casting_cost", text(), 1, _is_leaf, starts_line=True),
        Field("To maintain", "maintenance_cost", text(), 1, _is_leaf),
        Field("Time to cast", "casting_time", text(), 1, _is_leaf),
        Field("Duration", "duration", text(), 1, _is_leaf),
        Field("Class", "spell_class", text(), 1, _is_leaf),
        Field("Resisted by", "resisted_by", text(), 1, _is_leaf),
        *_COMMON,
        Field("Power source", "power_source", text(), 2, _is_leaf, rare=True),
        *_TECH_LEVEL,
        *_STUDY,
    ]


def _item(_: Suggestions) -> list[Field]:
    return [
        _name(3),
        Field("Quantity", "quantity", number(0, blank=1), 1),
        Field("Value of one ($)", "value", number(0, unit="$"), 1),
        Field("Weight of one", "weight", weight(), 1),
        Field("Tech level", "tech_level", text(), 1),
        Field("Legality class", "legality", text(), 1),
        Field("Uses", "max_uses", whole(0), 1, hint="Doses or charges when full"),
        Field("Equipped", "equipped", check_box(), hint="Only equipped gear gives its attacks, armor and bonuses"),
        *_COMMON,
        Field("Rated ST", "rated_strength", number(0), 1, rare=True, hint="A bow's or crossbow's own ST"),
        Field("Level", "level", number(0), 1, rare=True),
        Field("Weightless for skills", "weightless_for_skills", check_box(), rare=True),
    ]


def _note(_: Suggestions) -> list[Field]:
    return [
        Field("Heading", "name", text(), 6),
        Field("Text", "notes", partial(MultilineControl, lines=14), 6),
        *_TAGS_PAGE_AND_GM_ONLY,
    ]


_MAIN: dict[type[Row], tuple[str, Callable[[Suggestions], list[Field]]]] = {
    Trait: ("Trait", _trait),
    Skill: ("Skill", _skill),
    Spell: ("Spell", _spell),
    Item: ("Item", _item),
    Note: ("Note", _note),
}


def _enabled_count(modifiers: tuple[TraitModifier | ItemModifier, ...]) -> int:
    return sum(modifier.enabled for modifier in leaves(modifiers))


def _unevaluated(row: Row) -> list[str]:
    modifiers = walk(row.modifiers) if isinstance(row, Trait | Item) else ()
    return [
        *(entry.what for entry in row.unevaluated),
        *(f"{modifier.name}: {entry.what}" for modifier in modifiers for entry in modifier.unevaluated),
    ]


def row_pages(row: Row, known: Suggestions) -> list[EditorPage]:
    title, fields = _MAIN[type(row)]
    chosen = [_KEEP_DEFAULT] if isinstance(row, Skill) and row.chosen_default else []
    pages = [EditorPage(title, "", partial(Form, [*fields(known), *chosen, *_NESTING]))]
    if isinstance(row, Trait | Item):
        modifiers = trait_modifier_list if isinstance(row, Trait) else item_modifier_list
        pages.append(EditorPage("Modifiers", "modifiers", modifiers(known), scrolls=False, count=_enabled_count))
    # A container of traits grants nothing itself.
    if not (isinstance(row, Note) or (isinstance(row, Trait) and row.container)):
        empty = "Add what it grants: DR, or a bonus to an attribute, skill, weapon or reaction."
        pages.append(EditorPage("Bonuses and armor", "bonuses", bonus_list(known, empty)))
    if not isinstance(row, Note):
        pages += [
            EditorPage("Attacks", "weapons", weapon_list(known), scrolls=False),
            EditorPage("Prerequisites", "prerequisite", partial(prerequisite_form, known), count=prerequisite_count),
        ]
    if lines := _unevaluated(row):
        words = "These came with the imported file. They are kept, but change no number:\n"
        pages.append(
            EditorPage(
                "Not evaluated",
                "unevaluated",
                lambda _: ReadOnlyText("\n• ".join([words, *lines])),
                count=lambda _: len(lines),
            )
        )
    return pages
