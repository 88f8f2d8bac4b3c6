"""The editors. Each returns the edited value, or None if it was cancelled, and leaves the campaign alone."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gurps_desk.document.libraries.preview_sheet import section_holding
from gurps_desk.model.body import Body
from gurps_desk.model.build import Profile
from gurps_desk.model.rows import Item, Note, Row, Spell, Trait
from gurps_desk.model.tree import R
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.editors.editor_dialog import EditorDialog, EditorPage
from gurps_desk.qt.editors.pages.body_plan import body_pages, body_summary
from gurps_desk.qt.editors.pages.magic_effects import effect_list
from gurps_desk.qt.editors.pages.profile import PROFILE_PAGES, profile_summary
from gurps_desk.qt.editors.pages.row_pages import row_pages
from gurps_desk.qt.editors.pages.trait_in_play import in_play_page
from gurps_desk.qt.editors.suggestions import suggestions_for
from gurps_desk.qt.editors.summary_line import row_summary_line
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.row_titles import row_title


def row_editor(parent: QWidget | None, sheet: Sheet, row: R, desk: Desk | None = None) -> EditorDialog[R]:
    pages = row_pages(row, suggestions_for(sheet, desk))
    if isinstance(row, Trait | Item) and not row.container:
        pages.insert(1 if isinstance(row, Trait) else len(pages), in_play_page(sheet))
    if isinstance(row, Spell | Item):
        pages.append(EditorPage("Effects", "effects", effect_list(sheet.rules, row)))
    noun = "container" if row.container else pages[0].title.lower()
    title = f"Edit {row_title(row)}" if section_holding(sheet.build, row) else f"New {noun}"
    return EditorDialog(parent, title, row, pages, partial(row_summary_line, sheet), _missing)


def _missing(row: Row) -> str:
    if isinstance(row, Note):
        return "" if row.name.strip() or row.notes.strip() else "Type a heading or some text first."
    return "" if row.name.strip() else "Type a name first."


def body_editor(parent: QWidget | None, body: Body) -> EditorDialog[Body]:
    return EditorDialog(parent, "Body plan", body, body_pages(), body_summary)


def profile_editor(parent: QWidget | None, profile: Profile) -> EditorDialog[Profile]:
    return EditorDialog(parent, "Description and portrait", profile, PROFILE_PAGES, profile_summary)


def edit_row(parent: QWidget | None, sheet: Sheet, row: R, page: str = "", desk: Desk | None = None) -> R | None:
    """Edit `row` in a dialog. It need not be on `sheet` yet."""
    return row_editor(parent, sheet, row, desk).run(page)


def edit_body(parent: QWidget | None, body: Body) -> Body | None:
    return body_editor(parent, body).run()


def edit_profile(parent: QWidget | None, profile: Profile) -> Profile | None:
    return profile_editor(parent, profile).run()
