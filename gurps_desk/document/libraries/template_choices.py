"""The choices to make when adding a library row: a template's picks, a trait's options, and `@placeholders@`."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import BaseModel

from gurps_desk.core.numbers import Number, number_text
from gurps_desk.model.matching import number_matches
from gurps_desk.model.rows import Learned, Pick, Row, Trait
from gurps_desk.model.rule import Rulebook
from gurps_desk.model.tree import R, active_modifiers, children_of, leaves, mapped, walk
from gurps_desk.rules.derived.trait_parameters import parameters_of
from gurps_desk.rules.derived.traits import costs_of
from gurps_desk.rules.row_titles import PLACEHOLDER

_SKIPPED_FIELDS = ("children", "unevaluated")
_BOUNDS = {"at_least": "at least ", "at_most": "up to ", "is": "", "is_not": "other than "}


class Placeholder(NamedTuple):
    """One placeholder of one row. Two rows with the same placeholder are asked separately."""

    row_id: str
    key: str


def placeholders_of(row: Row) -> list[Placeholder]:
    """The row's own placeholders, leaving out those of its children and of modifiers that are switched off."""
    texts = [text for part in (row, *active_modifiers(row)) for text in _texts(part)]
    keys = dict.fromkeys(key for text in texts for key in PLACEHOLDER.findall(text))
    return [Placeholder(row.id, key) for key in keys]


def with_placeholders_filled(rows: tuple[R, ...], answers: Mapping[Placeholder, str]) -> tuple[R, ...]:
    """Fill in the placeholders from `answers`. A placeholder with no answer stays, to be edited later."""

    def fill(row: R) -> R:
        words = {each.key: text for each in placeholders_of(row) if (text := answers.get(each, "").strip())}
        return _substituted(row, words) if words else row

    return mapped(rows, fill)


def has_picks(rows: Sequence[Row]) -> bool:
    return any(row.pick and row.children for row in walk(rows))


def with_groups_opened(row: R, for_points: bool = False) -> R:
    """Inside a pick by points, turn each plain group into a pick, so that its rows can be chosen one by one."""
    if for_points and row.children and not row.pick and (not isinstance(row, Trait) or row.grouping == "group"):
        row = row.but(pick=Pick(by="points"))
    spending = row.pick is not None and row.pick.by == "points"
    return row.but(children=tuple(with_groups_opened(child, spending) for child in children_of(row)))


def with_picks(row: R, chosen: Collection[str]) -> R:
    """The row with only the chosen children wherever it offers a choice, and nothing left to choose."""
    if not row.children and not row.pick:
        return row
    kept = [child for child in children_of(row) if not row.pick or child.id in chosen]
    return row.but(pick=None, children=tuple(with_picks(child, chosen) for child in kept))


def points_in(row: Row) -> Number:
    if isinstance(row, Trait):
        return costs_of((row,), False)[row.id].value
    return sum(each.points for each in walk([row]) if isinstance(each, Learned) and not each.container)


def listed_points(row: Row) -> Number:
    """What a template's row costs before its choices are made. A pick by count is priced as its first rows."""
    if not has_picks([row]):
        return points_in(row)
    amount = row.pick.amount if row.pick else None
    if row.pick and row.pick.by == "points":
        return amount.number if amount else 0
    return sum(map(listed_points, row.children[: int(amount.number) if amount else 0] if row.pick else row.children))


def is_unpriced(row: Row) -> bool:
    """Whether it is a trait that costs nothing until one of its modifiers is chosen."""
    if not isinstance(row, Trait) or row.container or row.points or row.points_per_level:
        return False
    priced = [modifier for modifier in leaves(row.modifiers) if modifier.kind == "points"]
    return bool(priced) and not any(modifier.enabled for modifier in priced)


def has_options(row: Row, rulebook: Rulebook, *, level_typed: bool = False) -> bool:
    """Whether adding this trait needs a dialog: for levels, modifiers, parameters or a missing price."""
    if not isinstance(row, Trait) or row.container:
        return False
    offered = row.modifiers or (row.levels is not None and not level_typed) or row.self_control or row.frequency
    return bool(offered) or not (row.points or row.points_per_level or row.weapons) or lacks_parameters(row, rulebook)


def lacks_parameters(row: Trait, rulebook: Rulebook) -> bool:
    return any(each.as_written is None and each.key not in row.parameters for each in parameters_of(row, rulebook))


def pick_instruction(pick: Pick) -> str:
    """`Choose 2`, `Choose up to 30 points`."""
    if pick.amount is None:
        return "Choose any"
    unit = " points" if pick.by == "points" else ""
    return f"Choose {_BOUNDS[pick.amount.compare]}{number_text(pick.amount.number)}{unit}"


def pick_total(row: Row, chosen: Collection[str]) -> tuple[Number, bool]:
    """How much has been chosen from a container, and whether that is what it asks for."""
    pick, kept = row.pick or Pick(), with_picks(row, chosen)
    amount = len(kept.children) if pick.by == "count" else points_in(kept)
    return amount, number_matches(pick.amount, amount)


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        for each in value:
            yield from _texts(each)
    elif isinstance(value, BaseModel):
        for name, each in value:
            if name not in (*_SKIPPED_FIELDS, "modifiers"):
                yield from _texts(each)


def _substituted(value: Any, words: Mapping[str, str], *, in_modifier: bool = False) -> Any:
    if isinstance(value, str):
        return PLACEHOLDER.sub(lambda found: words.get(found[1], found[0]), value)
    if isinstance(value, tuple):
        return tuple(_substituted(each, words, in_modifier=in_modifier) for each in value)
    if not isinstance(value, BaseModel):
        return value
    # A row's children have answers of their own, but a group of modifiers shares its owner's.
    changes = {
        name: _substituted(each, words, in_modifier=in_modifier or name == "modifiers")
        for name, each in value
        if name not in _SKIPPED_FIELDS or (in_modifier and name == "children")
    }
    return value.model_copy(update=changes)
