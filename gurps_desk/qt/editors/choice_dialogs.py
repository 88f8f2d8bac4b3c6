"""Dialogs that complete a library row: its placeholders, and a modifier's owner."""

from collections.abc import Callable, Collection, Sequence

from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QWidget,
)

from gurps_desk.document.libraries.template_choices import (
    Placeholder,
    placeholders_of,
    with_placeholders_filled,
)
from gurps_desk.model.rows import Row
from gurps_desk.model.tree import R, walk
from gurps_desk.qt.widgets.form_dialog import FormDialog
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import form_on, scroll_area
from gurps_desk.rules.row_titles import row_title


def ask_for_blanks(parent: QWidget | None, rows: Sequence[R], leaving: Collection[str] = ()) -> tuple[R, ...] | None:
    """Return the rows with their placeholders filled in, asking only if there are any. None if cancelled.

    `leaving` holds the ids of rows to skip, because their placeholders were already asked for.
    """
    asked = [row for row in walk(rows) if row.id not in leaving and placeholders_of(row)]
    if not asked:
        return tuple(rows)
    if not (words := PlaceholdersDialog(parent, asked)).run():
        return None
    return with_placeholders_filled(tuple(rows), {blank: field.text() for blank, field in words.fields.items()})


def ask_modifier_owner(parent: QWidget, modifier: Row, owners: Sequence[R], price: Callable[[R], str]) -> R | None:
    """Ask which trait or item gets `modifier`. `price` describes the price change for each candidate."""
    choices = QListWidget()
    choices.setAccessibleName("Add it to")
    choices.addItems([f"{row_title(owner)}   ·   {price(owner)}" for owner in owners])
    choices.setCurrentRow(0)
    dialog = FormDialog(parent, "Add a Modifier", "", "Add", f"Add {row_title(modifier)} to:")
    dialog.body.addWidget(choices)
    choices.itemDoubleClicked.connect(dialog.accept)
    return owners[choices.currentRow()] if dialog.run() else None


class PlaceholdersDialog(FormDialog):
    def __init__(self, parent: QWidget | None, rows: Sequence[Row]) -> None:
        super().__init__(parent, "Fill In the Blanks", "Anything left empty can be filled in later.", "Add")
        form = form_on(page := QWidget())
        self.fields: dict[Placeholder, QLineEdit] = {}
        for row in rows:
            form.addRow(plain_label(row_title(row), "strong", wrap=True))
            for blank in placeholders_of(row):
                self.fields[blank] = QLineEdit()
                self.fields[blank].setAccessibleName(blank.key)
                form.addRow(plain_label(blank.key, wrap=len(blank.key) > 30), self.fields[blank])
        self.body.addWidget(scroll_area(page))
        next(iter(self.fields.values())).setFocus()
