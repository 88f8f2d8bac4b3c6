"""Adding library rows to a sheet, and removing rows from the campaign's library."""

from collections.abc import Collection, Sequence

from gurps_desk.core.numbers import Number
from gurps_desk.document.libraries.row_merging import MergedRows, merge_rows
from gurps_desk.document.sheet_edits.cash_edits import paid_if_due
from gurps_desk.document.sheet_edits.row_edits import ROW_TYPES, add_rows, locate, replace_row, set_build
from gurps_desk.model import tree
from gurps_desk.model.body import Body
from gurps_desk.model.build import Build, Section
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.effect import Stat
from gurps_desk.model.library import Library
from gurps_desk.model.rows import Item, ItemModifier, Row, Trait, TraitModifier
from gurps_desk.rules.derived.equipment import total_value
from gurps_desk.storage.libraries.entry import LIBRARY_FIELDS


def section_for(row: Row) -> Section | None:
    """The section of a sheet that the row belongs in. None for a modifier, which goes on another row."""
    return next((section for section, kind in ROW_TYPES.items() if isinstance(row, kind)), None)


def rows_in_template(template: Library) -> tuple[Row, ...]:
    return (*template.traits, *template.skills, *template.spells, *template.items, *template.notes)


def price_of(rows: Sequence[Row]) -> Number:
    return sum(total_value(row) for row in rows if isinstance(row, Item))


def add_to_sheet(
    campaign: Campaign, character_id: str, rows: Sequence[Row], body: Body | None = None, *, template: bool = False
) -> Campaign:
    """Append each row to its section, or merge it with a matching row there. A template may also bring a `body`."""
    before, merged = campaign, merge_rows(campaign.character(character_id).build, rows, template=template)
    campaign = with_rows_raised(campaign, character_id, merged)
    for section in ROW_TYPES:
        if fitting := [row for row in merged.new if section_for(row) == section]:
            campaign = add_rows(campaign, character_id, section, fitting)
    return paid_if_due(before, set_build(campaign, character_id, body=body) if body else campaign, character_id)


def add_attributes(campaign: Campaign, character_id: str, template: Library) -> Campaign:
    """Add a template's attribute definitions to the sheet, replacing any of the same attributes."""
    if (new := template.own_rule) is None:
        return campaign
    own = campaign.character(character_id).build.own_rule or new.but(effects=())
    redefined = {each.id for each in new.effects if isinstance(each, Stat)}
    kept = (e for e in own.effects if e not in new.effects and not (isinstance(e, Stat) and e.id in redefined))
    return set_build(campaign, character_id, own_rule=own.but(effects=(*kept, *new.effects)))


def add_at(
    campaign: Campaign, character_id: str, rows: Sequence[Row], section: Section, parent_id: str, index: int | None
) -> Campaign:
    """Add library rows at one place in a list, unless they join rows that are there."""
    merged = merge_rows(campaign.character(character_id).build, rows)
    campaign = with_rows_raised(campaign, character_id, merged)
    return add_rows(campaign, character_id, section, merged.new, parent_id, index)


def with_rows_raised(campaign: Campaign, character_id: str, merged: MergedRows) -> Campaign:
    for row in merged.raised:
        campaign = replace_row(campaign, character_id, row)
    return campaign


def rows_taking_modifier(build: Build, modifier: Row) -> list[Row]:
    if isinstance(modifier, TraitModifier):
        return list(tree.walk(build.traits))
    return list(tree.walk((*build.carried, *build.stored))) if isinstance(modifier, ItemModifier) else []


def with_modifier(owner: Row, modifier: Row) -> Row:
    assert isinstance(owner, Trait | Item)
    return owner.but(modifiers=(*owner.modifiers, tree.fresh_copy(modifier).but(enabled=True)))


def add_modifier(campaign: Campaign, character_id: str, owner_id: str, modifier: Row) -> Campaign:
    _, owner = locate(campaign.character(character_id).build, owner_id)
    return paid_if_due(campaign, replace_row(campaign, character_id, with_modifier(owner, modifier)), character_id)


def remove_from_library(campaign: Campaign, row_ids: Collection[str]) -> Campaign:
    """Remove rows and templates from the campaign's library. A template has no id, so pass its name in `row_ids`."""
    lists = {field: tree.removed(getattr(campaign.library, field), row_ids) for field in LIBRARY_FIELDS}
    templates = tuple(each for each in campaign.library.templates if each.name not in row_ids)
    kept = campaign.library.but(**lists, templates=templates)
    return campaign if kept == campaign.library else campaign.but(library=kept)
