"""A sheet as it would be with a row that is still being edited or chosen."""

from collections.abc import Sequence

from gurps_desk.core.numbers import Number
from gurps_desk.document.libraries.library_edits import section_for
from gurps_desk.document.libraries.row_merging import merge_rows
from gurps_desk.document.sheet_edits.row_edits import ROW_TYPES, rows_of
from gurps_desk.model import tree
from gurps_desk.model.build import Build, Section
from gurps_desk.model.rows import Row
from gurps_desk.rules.derived.points import points_of
from gurps_desk.rules.derived.sheet import Sheet, sheet_of


def section_holding(build: Build, row: Row) -> Section | None:
    """The section that holds the row. None if the row is not on the sheet yet."""
    return next((section for section in ROW_TYPES if tree.find(rows_of(build, section), row.id)), None)


def sheet_with_row(sheet: Sheet, row: Row) -> Sheet:
    """The sheet with `row` in its place, or added."""
    current = section_holding(sheet.build, row)
    section = current or section_for(row)
    assert section
    rows = rows_of(sheet.build, section)
    changed = {section: tree.replaced(rows, row) if current else (*rows, row)}
    return sheet_of(sheet.character.with_build(**changed), sheet.rulebook)


def added_points(sheet: Sheet, rows: Sequence[Row], *, template: bool = False) -> Number:
    """What adding library rows would cost, allowing for those that join rows on the sheet."""
    merged, after = merge_rows(sheet.build, rows, template=template), sheet
    for row in (*merged.raised, *map(tree.fresh_copy, merged.new)):
        after = sheet_with_row(after, row)
    return points_of(after).spent.value - points_of(sheet).spent.value
