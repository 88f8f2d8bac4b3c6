"""The fields of enhancements and limitations, and of modifiers to gear."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from gurps_desk.model.library import Library
from gurps_desk.model.rows import ItemChange, ItemModifier, Row, TraitModifier
from gurps_desk.model.tree import find, fresh_copy
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.editors.choice_dialogs import ask_for_blanks
from gurps_desk.qt.editors.control_factories import check_box, choice, names, number, text, weight_change
from gurps_desk.qt.editors.entry_text import modifier_cost_text
from gurps_desk.qt.editors.list_browser import ListBrowser
from gurps_desk.qt.editors.list_cards import ListSpec
from gurps_desk.qt.editors.pages.bonuses import bonus_list
from gurps_desk.qt.editors.quick_add import QuickAdd
from gurps_desk.qt.editors.suggestions import Suggestions
from gurps_desk.qt.widgets.model_form import ControlFactory, Field, Form
from gurps_desk.rules.row_titles import row_summary, row_title
from gurps_desk.storage.libraries.entry import Kind, entries_of

_COSTS = {"percent": "Percent", "points": "Points", "multiplier": "Multiplier"}
_AFFECTS = {"total": "The whole cost", "base": "The base cost", "levels": "The cost per level"}
_STAGES = {"original": "Original figure", "base": "Base figure", "final_base": "Final base", "final": "Final figure"}
_AMOUNT = Field("Amount", "amount", number(unit="%x×$"), 1)
_STAGE = Field("Applied to the", "stage", choice(_STAGES))
_PER_LEVEL = Field("Per level", "per_level", check_box(), 1)
_VALUE_KINDS = {"add": "Add dollars", "percent": "Add percent", "multiply": "Multiply", "cost_factor": "Cost factor"}
_VALUE = [
    Field("Change to value", "kind", choice(_VALUE_KINDS)),
    _AMOUNT,
    _STAGE,
    _PER_LEVEL,
    Field("Per pound", "per_pound", check_box(), rare=True),
]
_WEIGHT_KINDS = {"add": "Add weight", "percent": "Add percent", "multiply": "Multiply"}
_WEIGHT = [
    Field("Change to weight", "kind", choice(_WEIGHT_KINDS)),
    replace(_AMOUNT, when=lambda change: change.kind != "add"),
    replace(_AMOUNT, control=weight_change(), when=lambda change: change.kind == "add"),
    _STAGE,
    _PER_LEVEL,
]


def _title(modifier: Row) -> str:
    named = ", ".join(filter(None, (row_title(modifier), modifier_cost_text(modifier))))
    return ": ".join(filter(None, (named, row_summary(modifier))))


def _finder(desk: Desk, kind: Kind, listed: Callable[[], tuple[Row, ...]], add: Callable[[Row], None]) -> QuickAdd:
    """A search field for modifiers, which offers the row's own before the libraries'."""

    def take(modifier: Row) -> None:
        if find(listed(), modifier.id):
            add(modifier)
        elif ready := ask_for_blanks(field, [fresh_copy(modifier).but(enabled=True)]):
            add(ready[0])

    field = QuickAdd(desk, kind, "modifier", first=lambda: entries_of(Library().but(**{kind: listed()}), ""))
    field.picked.connect(take)
    field.named.connect(lambda name: add((TraitModifier if kind == "trait_modifiers" else ItemModifier)(name=name)))
    return field


def _allows_only_one(group: Row) -> bool:
    most = group.pick.amount if group.pick and group.pick.by == "count" else None
    return most is not None and most.number == 1 and most.compare in ("is", "at_most")


def _browser(
    known: Suggestions,
    kind: Kind,
    costs: list[Field],
    new: dict[str, Callable[[], Row]],
    empty: str,
    brief: bool = False,
) -> ControlFactory:
    heading = [Field("Name", "name", text(), 5), Field("Page", "page", text(), 1)]
    notes = Field("Notes", "notes", text(), 6)
    rest = [Field("Bonuses it grants", "bonuses", bonus_list(known), 6), Field("Tags", "tags", names(), 4, rare=True)]
    fields = [*heading, *costs, notes, *([] if brief else rest)]
    return partial(
        ListBrowser,
        ListSpec(
            "modifier",
            lambda modifier: [*heading, notes] if modifier.container else fields,
            new,
            empty,
            _title,
            fresh_copy,
            switch="enabled",
            inside=lambda modifier: modifier.children if modifier.container else None,
            holding=lambda modifier, children: modifier.but(children=children),
            finder=partial(_finder, known.desk, kind) if known.desk else None,
            exclusive=_allows_only_one,
        ),
        letters=48 if brief else 42,
    )


def trait_modifier_list(known: Suggestions, brief: bool = False) -> ControlFactory:
    """The control for a trait's modifiers. `brief` leaves out each modifier's bonuses and tags."""
    costs = [
        Field("Cost as", "kind", choice(_COSTS)),
        _AMOUNT,
        Field("Levels", "levels", number(0), 1, lambda modifier: not modifier.uses_trait_level),
        Field("Applied to", "affects", choice(_AFFECTS), rare=True),
        Field("Has the trait's levels", "uses_trait_level", check_box(), rare=True),
    ]
    new: dict[str, Callable[[], Row]] = {
        "Enhancement": lambda: TraitModifier(amount=10),
        "Limitation": lambda: TraitModifier(amount=-10),
        "Group of modifiers": lambda: TraitModifier(container=True),
    }
    empty = "Add enhancements and limitations. Only the ticked ones count."
    return _browser(known, "trait_modifiers", costs, new, empty, brief)


def item_modifier_list(known: Suggestions) -> ControlFactory:
    costs = [
        Field("", "value", lambda change: Form(_VALUE, change or ItemChange()), 6),
        Field("", "weight", lambda change: Form(_WEIGHT, change or ItemChange()), 6),
    ]
    new: dict[str, Callable[[], Row]] = {
        "Modifier": ItemModifier,
        "Group of modifiers": lambda: ItemModifier(container=True),
    }
    empty = "Add a quality, material or fitting that changes its value or weight. Only the ticked ones count."
    return _browser(known, "item_modifiers", costs, new, empty)
