"""Joining library rows to the same rows on a sheet, so that nothing is paid for twice."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from gurps_desk.core.numbers import number_text, points_text
from gurps_desk.core.text import normalize
from gurps_desk.model import tree
from gurps_desk.model.bonus import StatBonus
from gurps_desk.model.build import Build
from gurps_desk.model.rows import Learned, Note, Row, Trait
from gurps_desk.model.tree import active_modifiers
from gurps_desk.rules.row_titles import PLACEHOLDER, row_title


class MergedRows(NamedTuple):
    new: tuple[Row, ...]
    """The rows that are left to add."""
    raised: tuple[Row, ...]
    """Rows of the sheet, with more levels or points."""
    outcomes: dict[str, str]
    """What became of each row that is not added as it is, in words, by its id."""


def merge_rows(build: Build, rows: Sequence[Row], *, template: bool = False) -> MergedRows:
    """Match new rows against those on the sheet. A trait's levels are added to the levels that it already has.

    A template lists what a character must have, so there the higher figure is kept, and a row that is on the sheet is
    left out. The levels of an ancestry still add, as they are a gift of birth (B261).
    """
    on_sheet = (*build.traits, *build.skills, *build.spells, *build.notes)
    present = {key: row for row, _ in _joinable(on_sheet) if (key := _key(row))}
    ancestries = {normalize(row.name) for row in tree.walk(build.traits) if row.grouping == "ancestry"}
    holders = {row.id for row in tree.walk(rows) if row.children}
    raised: dict[str, Row] = {}
    rows, outcomes = _less_levels_bought(build, tuple(rows)) if template else (tuple(rows), {})
    joined_ids = set[str]()
    for row, ancestry in _joinable(rows):
        if (key := _key(row)) not in present or not (template or (isinstance(row, Trait) and row.levels is not None)):
            continue
        old = present[key]
        adding = not template or (bool(ancestry) and ancestry not in ancestries)
        joined = _joined(raised.get(old.id, old), row, adding=adding)
        if joined != old:
            raised[old.id] = joined
        outcomes[row.id] = _outcome(old, joined)
        joined_ids.add(row.id)

    def kept(row: Row) -> Row | None:
        emptied = row.container and not row.children and row.id in holders
        return None if row.id in joined_ids or emptied else row

    return MergedRows(tree.mapped(rows, kept), tuple(raised.values()), outcomes)


def _less_levels_bought(build: Build, rows: tuple[Row, ...]) -> tuple[tuple[Row, ...], dict[str, str]]:
    """Reduce a template's attribute traits by the levels already bought. Also returns each row's outcome in words."""
    bought, outcomes = dict(build.bought), {}
    for row, ancestry in list(_joinable(rows)):
        if ancestry or not isinstance(row, Trait) or not row.levels or len(row.bonuses) != 1:
            continue
        bonus = row.bonuses[0]
        if not (isinstance(bonus, StatBonus) and bonus.per_level and bonus.amount) or any(active_modifiers(row)):
            continue
        if (levels := min(row.levels, bought.get(bonus.stat, 0) // bonus.amount)) > 0:
            bought[bonus.stat] -= levels * bonus.amount
            left = row.but(levels=row.levels - levels)
            rows = tree.replaced(rows, left) if left.levels else tree.removed(rows, {row.id})
            outcomes[row.id] = f"{number_text(levels)} bought already" if left.levels else "Bought already"
    return rows, outcomes


def _joinable(rows: Sequence[Row], ancestry: str = "") -> Iterator[tuple[Row, str]]:
    """Each row that can be merged, with its ancestry's name, if any. Skips containers that change their rows' price."""
    for row in rows:
        if isinstance(row, Trait) and not row.enabled:
            continue
        if not row.container:
            yield row, ancestry
        elif not isinstance(row, Trait):
            yield from _joinable(row.children)
        elif row.grouping != "alternatives" and not any(active_modifiers(row)):
            yield from _joinable(row.children, normalize(row.name) if row.grouping == "ancestry" else ancestry)


def _key(row: Row) -> Hashable:
    """A key that is equal for rows that are the same thing. None for gear, and for a name with a placeholder."""
    title = normalize(row_title(row.but(tech_level=None) if isinstance(row, Learned) else row))
    if PLACEHOLDER.search(row.name + getattr(row, "specialty", "")):
        return None
    if isinstance(row, Trait):
        ticked = (each for each in tree.leaves(row.modifiers) if each.enabled)
        modifiers = frozenset((normalize(each.name), each.amount, each.levels) for each in ticked)
        price = row.points if row.levels is None else ("a level", row.points_per_level)
        return Trait, title, price, modifiers, frozenset(row.parameters.items())
    if isinstance(row, Note):
        return Note, title, row.notes
    return (type(row), title) if isinstance(row, Learned) else None


def _joined(old: Row, new: Row, *, adding: bool) -> Row:
    if isinstance(old, Trait) and isinstance(new, Trait) and old.levels is not None and new.levels is not None:
        return old.but(levels=old.levels + new.levels if adding else max(old.levels, new.levels))
    if isinstance(old, Learned) and isinstance(new, Learned) and old.fixed_level is None:
        return old.but(points=max(old.points, new.points))
    return old


def _outcome(old: Row, joined: Row) -> str:
    if joined == old:
        return "Already on the sheet"
    if isinstance(joined, Learned):
        return f"Raises {row_title(old)} to {points_text(joined.points)}"
    assert isinstance(old, Trait)
    assert isinstance(joined, Trait)
    return f"Raises {old.name} from {number_text(old.levels or 0)} to {number_text(joined.levels or 0)}"
