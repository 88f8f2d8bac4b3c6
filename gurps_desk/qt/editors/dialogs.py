"""The editors. Each returns the edited value, or None if it was cancelled, and leaves the campaign alone."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gurps_desk.document.trying import home_of
from gurps_desk.model.body import Body
from gurps_desk.model.build import Profile
from gurps_desk.model.rows import Note, Row
from gurps_desk.model.tree import R
from gurps_desk.qt.editors.body import body_outcome, body_pages
from gurps_desk.qt.editors.editor import Editor
from gurps_desk.qt.editors.outcome import row_outcome
from gurps_desk.qt.editors.profile import PROFILE_PAGES, profile_outcome
from gurps_desk.qt.editors.rows import row_pages
from gurps_desk.qt.editors.vocabulary import vocabulary_of
from gurps_desk.rules.sheet import Sheet
from gurps_desk.rules.titles import row_title


def row_editor(parent: QWidget | None, sheet: Sheet, row: R) -> Editor[R]:
    pages = row_pages(row, vocabulary_of(sheet))
    noun = "container" if row.container else pages[0].title.lower()
    title = f"Edit {row_title(row)}" if home_of(sheet.build, row) else f"New {noun}"
    return Editor(parent, title, row, pages, partial(row_outcome, sheet), _missing)


def _missing(row: Row) -> str:
    if isinstance(row, Note):
        return "" if row.name.strip() or row.notes.strip() else "Type a heading or some text first."
    return "" if row.name.strip() else "Type a name first."


def body_editor(parent: QWidget | None, body: Body) -> Editor[Body]:
    return Editor(parent, "Body plan", body, body_pages(), body_outcome)


def profile_editor(parent: QWidget | None, profile: Profile) -> Editor[Profile]:
    return Editor(parent, "Description and portrait", profile, PROFILE_PAGES, profile_outcome)


def edit_row(parent: QWidget | None, sheet: Sheet, row: R, page: str = "") -> R | None:
    """`row` need not be on `sheet` yet."""
    return row_editor(parent, sheet, row).run(page)


def edit_body(parent: QWidget | None, body: Body) -> Body | None:
    return body_editor(parent, body).run()


def edit_profile(parent: QWidget | None, profile: Profile) -> Profile | None:
    return profile_editor(parent, profile).run()
