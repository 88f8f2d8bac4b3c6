"""Packing rows as MIME data, for the clipboard and for drag and drop."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QMimeData

from gurps_desk.core.base import Frozen
from gurps_desk.document.sheet_edits.row_edits import ROW_TYPES
from gurps_desk.model.build import Section
from gurps_desk.model.rows import Row
from gurps_desk.rules.row_titles import row_title

ROWS_TYPE = "application/x-gurps-desk-rows"


class CopiedRows(NamedTuple):
    section: Section
    rows: tuple[Row, ...]
    owner: str
    """The id of the character that the rows were copied from, if any."""


class _Payload(Frozen):
    section: Section
    rows: list[dict[str, Any]]
    owner: str


def rows_mime(section: Section, rows: Sequence[Row], owner: str = "") -> QMimeData:
    """MIME data that holds the rows, and their names as plain text for other programs."""
    dumped = [row.model_dump(mode="json") for row in rows]
    mime = QMimeData()
    mime.setData(ROWS_TYPE, _Payload(section=section, rows=dumped, owner=owner).model_dump_json().encode())
    mime.setText("\n".join(map(row_title, rows)))
    return mime


def rows_from_mime(mime: QMimeData | None) -> CopiedRows | None:
    """None if `mime` holds no rows of ours."""
    if mime is None or not mime.hasFormat(ROWS_TYPE):
        return None
    try:
        wrapping = _Payload.model_validate_json(bytes(mime.data(ROWS_TYPE).data()))
        rows = tuple(map(ROW_TYPES[wrapping.section].model_validate, wrapping.rows))
    except ValueError:
        return None
    return CopiedRows(wrapping.section, rows, wrapping.owner)
