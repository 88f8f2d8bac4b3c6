"""Changes to a character and its rows. Every edit of a sheet passes through `edit_character`."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any

from gurps_desk.core.errors import DeskError
from gurps_desk.model import tree
from gurps_desk.model.build import Build, Section
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.rows import Item, Learned, Note, Row, Skill, Spell, Trait
from gurps_desk.play.advancement.spending_lock import enforce_spending_lock
from gurps_desk.play.state.idle_skills import with_new_skills_dated
from gurps_desk.rules.derived.build_limits import refuse_past_limits
from gurps_desk.rules.derived.sheet import sheet_of

ROW_TYPES: dict[Section, type[Row]] = {
    "traits": Trait,
    "skills": Skill,
    "spells": Spell,
    "carried": Item,
    "stored": Item,
    "notes": Note,
}
Rows = tuple[Row, ...]

DEEPEST_NESTING = 30


def edit_character(campaign: Campaign, character_id: str, change: Callable[[Character], Character]) -> Campaign:
    """Apply `change`, or raise if the spending lock or a limit refuses it. A no-op leaves no undo step."""
    before = campaign.character(character_id)
    after = change(before)
    if after == before:
        return campaign
    refuse_past_limits(sheet_of(before, campaign.rulebook), sheet_of(after, campaign.rulebook))
    return enforce_spending_lock(campaign, before, after).with_character(with_new_skills_dated(campaign, before, after))


def set_details(campaign: Campaign, character_id: str, **changes: Any) -> Campaign:
    """Set fields of the character itself, such as its player."""
    return edit_character(campaign, character_id, lambda character: character.but(**changes))


def set_build(campaign: Campaign, character_id: str, **changes: Any) -> Campaign:
    """Set fields of the build, such as its profile or body."""
    return edit_character(campaign, character_id, lambda character: character.with_build(**changes))


def rows_of(build: Build, section: Section) -> Rows:
    rows: Rows = getattr(build, section)
    return rows


def locate(build: Build, row_id: str) -> tuple[Section, Row]:
    for section in ROW_TYPES:
        if row := tree.find(rows_of(build, section), row_id):
            return section, row
    raise DeskError("That row is no longer on the sheet.")


def outermost(rows: Iterable[tree.R], row_ids: Collection[str]) -> Iterator[tree.R]:
    """The named rows in sheet order, leaving out any that is inside another named row."""
    for row in rows:
        if row.id in row_ids:
            yield row
        else:
            yield from outermost(tree.children_of(row), row_ids)


def chosen_rows(build: Build, row_ids: Collection[str]) -> Rows:
    return tuple(row for section in ROW_TYPES for row in outermost(rows_of(build, section), row_ids))


def added_ids(before: Build, after: Build, sections: Iterable[Section]) -> list[str]:
    """The ids of the rows that are new to these lists. Moving between them does not count."""
    changed = [section for section in sections if rows_of(before, section) is not rows_of(after, section)]
    old = {row.id for section in changed for row in tree.walk(rows_of(before, section))}
    return [row.id for section in changed for row in tree.walk(rows_of(after, section)) if row.id not in old]


def with_rows(
    character: Character, section: Section, rows: Sequence[Row], parent_id: str = "", index: int | None = None
) -> Character:
    """The character with these rows inserted as they are, keeping their ids."""
    if not all(isinstance(row, ROW_TYPES[section]) for row in rows):
        raise DeskError("That kind of row belongs in another list.")
    present = rows_of(character.build, section)
    if parent_id and not ((parent := tree.find(present, parent_id)) and parent.container):
        raise DeskError("Only a container can hold other rows, and it cannot go inside itself.")
    placed = tree.inserted(present, rows, parent_id, index)
    if _depth(placed) > max(DEEPEST_NESTING, _depth(present)):
        raise DeskError(f"Rows may be nested at most {DEEPEST_NESTING} deep.")
    return character.with_build(**{section: placed})


def without_rows(character: Character, row_ids: Collection[str]) -> Character:
    return character.with_build(**{each: tree.removed(rows_of(character.build, each), row_ids) for each in ROW_TYPES})


def add_rows(
    campaign: Campaign,
    character_id: str,
    section: Section,
    rows: Sequence[Row],
    parent_id: str = "",
    index: int | None = None,
) -> Campaign:
    """Add copies of `rows`, from a library, the clipboard or another character, before `index` or at the end."""
    tech_level = campaign.character(character_id).build.profile.tech_level or str(campaign.tech_level)

    def with_tech_level(row: Row) -> Row:
        """Fill in a skill's blank tech level with the character's."""
        return row.but(tech_level=tech_level) if isinstance(row, Learned) and row.tech_level == "" else row

    copies = tree.mapped(tuple(map(tree.fresh_copy, rows)), with_tech_level)
    return edit_character(campaign, character_id, lambda each: with_rows(each, section, copies, parent_id, index))


def replace_row(campaign: Campaign, character_id: str, row: Row) -> Campaign:
    """Put `row` in the place of the one with its id."""
    build = campaign.character(character_id).build
    section, _ = locate(build, row.id)
    return set_build(campaign, character_id, **{section: tree.replaced(rows_of(build, section), row)})


def change_row(campaign: Campaign, character_id: str, row_id: str, **changes: Any) -> Campaign:
    _, row = locate(campaign.character(character_id).build, row_id)
    return replace_row(campaign, character_id, row.but(**changes))


def delete_rows(campaign: Campaign, character_id: str, row_ids: Collection[str]) -> Campaign:
    return edit_character(campaign, character_id, lambda character: without_rows(character, row_ids))


def duplicate_rows(campaign: Campaign, character_id: str, row_ids: Collection[str]) -> Campaign:
    """Insert a copy of each row just after the original."""

    def change(character: Character) -> Character:
        for row in chosen_rows(character.build, row_ids):
            section, _ = locate(character.build, row.id)
            parent_id, index = position_of(rows_of(character.build, section), row.id)
            character = with_rows(character, section, [tree.fresh_copy(row)], parent_id, index + 1)
        return character

    return edit_character(campaign, character_id, change)


def move_rows(
    campaign: Campaign,
    character_id: str,
    row_ids: Collection[str],
    section: Section,
    parent_id: str = "",
    index: int | None = None,
) -> Campaign:
    """Reorder, nest, or move between carried and stored. `index` counts the rows as they are before the move."""

    def change(character: Character) -> Character:
        above = children_in(rows_of(character.build, section), parent_id)[:index]
        place = sum(row.id not in row_ids for row in above)
        moved = chosen_rows(character.build, row_ids)
        return with_rows(without_rows(character, row_ids), section, moved, parent_id, place)

    return edit_character(campaign, character_id, change)


def sort_rows(
    campaign: Campaign, character_id: str, section: Section, key: Callable[[Any], Any], *, reverse: bool = False
) -> Campaign:
    """Sort a list, and the contents of each container in it."""

    def ordered(rows: Rows) -> Rows:
        inside = (row.but(children=ordered(row.children)) if row.children else row for row in rows)
        return tuple(sorted(inside, key=key, reverse=reverse))

    rows = rows_of(campaign.character(character_id).build, section)
    return set_build(campaign, character_id, **{section: ordered(rows)})


def copy_rows(campaign: Campaign, character_id: str, row_ids: Collection[str], to_id: str) -> Campaign:
    """Give another character copies, each in the list that its original is in."""
    build = campaign.character(character_id).build
    for section in ROW_TYPES:
        campaign = add_rows(campaign, to_id, section, list(outermost(rows_of(build, section), row_ids)))
    return campaign


def save_to_library(campaign: Campaign, section: Section, rows: Sequence[Row]) -> Campaign:
    field = "items" if ROW_TYPES[section] is Item else section
    kept = (*getattr(campaign.library, field), *map(tree.fresh_copy, rows))
    return campaign.but(library=campaign.library.but(**{field: kept}))


def _depth(rows: Rows) -> int:
    return max((1 + _depth(row.children) for row in rows), default=0)


def children_in(rows: Rows, parent_id: str) -> Rows:
    parent = tree.find(rows, parent_id)
    return parent.children if parent else rows


def position_of(rows: Rows, row_id: str) -> tuple[str, int]:
    """The id of a row's container, empty at the top level, and its position there."""
    lists = [("", rows)] + [(row.id, row.children) for row in tree.walk(rows)]
    return next((parent, at) for parent, siblings in lists for at, row in enumerate(siblings) if row.id == row_id)
