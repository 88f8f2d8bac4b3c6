"""Adding library entries to the shown character, asking for any choices that they leave open."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from gurps_desk.core.numbers import points_text
from gurps_desk.core.units import money_text
from gurps_desk.document.libraries.library_edits import (
    add_attributes,
    add_modifier,
    add_to_sheet,
    price_of,
    rows_in_template,
    rows_taking_modifier,
    section_for,
    with_modifier,
)
from gurps_desk.document.libraries.preview_sheet import sheet_with_row
from gurps_desk.document.libraries.template_choices import has_options, has_picks, is_unpriced, lacks_parameters
from gurps_desk.model.character import Character
from gurps_desk.model.library import Library
from gurps_desk.model.rows import Item, Row, Trait
from gurps_desk.model.tree import replaced, walk
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.editors.choice_dialogs import ask_for_blanks, ask_modifier_owner
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.row_titles import row_title, title_or_count
from gurps_desk.storage.libraries.entry import Entry


def add_entries(desk: Desk, parent: QWidget, entries: Sequence[Entry]) -> None:
    if (character := desk.campaign.find(desk.shown_character)) is None:
        desk.refused.emit("Pick a character in the roster first.")
        return
    rows, body = list[Row](), None
    for entry in entries:
        if isinstance(entry.content, Library) and entry.content.own_rule:
            if desk.apply(
                f"Add {entry.title}", partial(add_attributes, character_id=character.id, template=entry.content)
            ):
                desk.announced.emit(f"Added {entry.title} to {character.name}.")
        elif isinstance(entry.content, Library):
            rows += rows_in_template(entry.content)
            body = entry.content.body or body
        elif section_for(entry.content):
            rows.append(entry.content)
        else:
            _add_modifier(desk, parent, character, entry.content)
    templates = ", ".join(entry.title for entry in entries if entry.kind == "templates")
    if (rows or body) and (ready := ask_to_complete_rows(parent, desk, rows, templates)) is not None:
        what = templates or title_or_count(ready)
        price = price_of(ready) if character.build.pays_for_gear else 0
        adding = partial(add_to_sheet, character_id=character.id, rows=ready, body=body, template=bool(templates))
        if desk.apply(f"Add {what}", adding):
            desk.announced.emit(f"Added {what} to {character.name}{f', for {money_text(price)}' if price else ''}.")


def ask_to_complete_rows(
    parent: QWidget | None, desk: Desk, rows: Sequence[Row], template: str = "", *, level_typed: bool = False
) -> tuple[Row, ...] | None:
    """Ask for any choices that the rows leave open, and return the completed rows. None if cancelled.

    `template` is the name of the template that they come from. Traits in a template or a container have their options
    set already, so they are asked about only if they lack a price or a parameter.
    """
    # Dialogs are slow to load, and most rows need none of these.
    from gurps_desk.qt.library.template_dialog import TemplateDialog
    from gurps_desk.qt.library.trait_dialog import ask_trait_options

    sheet, done, asked = sheet_in(desk.campaign, desk.shown_character), tuple(rows), set[str]()
    if done and (template or has_picks(done)):
        if not (picks := TemplateDialog(parent, desk, sheet, template or row_title(done[0]), done)).run():
            return None
        done, asked = picks.rows, picks.asked
    rulebook = sheet.rulebook
    for trait in [row for row in walk(done) if isinstance(row, Trait) and row.id not in asked]:
        alone = not template and trait in done
        incomplete = is_unpriced(trait) or lacks_parameters(trait, rulebook)
        if has_options(trait, rulebook, level_typed=level_typed) and (alone or incomplete):
            if (chosen := ask_trait_options(parent, desk, sheet, trait, alone=alone)) is None:
                return None
            done, asked = replaced(done, chosen), asked | {trait.id}
    return ask_for_blanks(parent, done, asked)


def _add_modifier(desk: Desk, parent: QWidget, character: Character, modifier: Row) -> None:
    if not (owners := rows_taking_modifier(character.build, modifier)):
        desk.refused.emit(f"{character.name} has nothing yet that {row_title(modifier)} could modify.")
        return
    price = partial(_price_change, sheet_in(desk.campaign, character.id), modifier)
    owner = ask_modifier_owner(parent, modifier, owners, price)
    if owner is None or not (ready := ask_for_blanks(parent, [modifier])):
        return
    if desk.apply(f"Add {ready[0].name}", lambda campaign: add_modifier(campaign, character.id, owner.id, ready[0])):
        desk.announced.emit(f"Added {ready[0].name} to {row_title(owner)}.")


def _price_change(sheet: Sheet, modifier: Row, owner: Row) -> str:
    after = with_modifier(owner, modifier)
    if isinstance(owner, Item):
        return f"{money_text(price_of([owner]))} → {money_text(price_of([after]))}"
    cost = sheet_with_row(sheet, after).trait_costs[owner.id].value
    return f"{sheet.trait_costs[owner.id]} → {points_text(cost)}"
