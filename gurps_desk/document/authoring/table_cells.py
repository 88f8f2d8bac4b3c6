"""Parsing and formatting the cells of a rule's tables, including rows pasted from a spreadsheet."""

import csv
import io
import re
from collections.abc import Sequence
from fractions import Fraction

from gurps_desk.core.dice import parse_dice
from gurps_desk.core.errors import DeskError
from gurps_desk.core.formula import value_text
from gurps_desk.core.numbers import parse_number, simplify
from gurps_desk.core.text import normalize
from gurps_desk.model.effect import Plain, Table

MOST_ROWS = 1000
MOST_COLUMNS = 30
_LONGEST_PASTE = 1_000_000
_TOO_LARGE = f"A table may have up to {MOST_ROWS:,} rows and {MOST_COLUMNS} columns."

Cells = Sequence[Sequence[str]]

_FLAGS = {"yes": True, "true": True, "no": False, "false": False}
_NUMBER = re.compile(r"[+-]? ?[\d.,]*\d[\d.,/\N{FRACTION SLASH} ]*%?")
_DICE = re.compile(r"\d+ ?d\d*( ?[+-] ?\d+)?( ?[x*] ?[\d.,]+)?")
_ONE_DIE = re.compile(r"d\d*( ?[+-] ?\d+)?")
_QUOTED = re.compile("'.*'|\".*\"")


def parse_plain(text: str) -> Plain:
    """Parse a cell as yes or no, a number, dice, or else text."""
    text = _single_spaced(text)
    clean = normalize(text)
    if _NUMBER.fullmatch(clean):
        return simplify(Fraction(parse_number(text.rstrip("% ")), 100 if clean.endswith("%") else 1))
    if _DICE.fullmatch(clean):
        return str(parse_dice(clean.replace(" ", "")))
    return _FLAGS.get(clean, text[1:-1] if _QUOTED.fullmatch(clean) else text)


def plain_text(value: Plain) -> str:
    """Text that reads back as the same value."""
    text = value_text(value)
    if isinstance(value, str):
        clean = normalize(text)
        return f"'{text}'" if clean in _FLAGS or _NUMBER.fullmatch(clean) or _QUOTED.fullmatch(clean) else text
    return str(value) if isinstance(value, Fraction) and parse_number(text) != value else text


def parse_pasted_table(text: str) -> list[list[str]]:
    if len(text) > _LONGEST_PASTE:
        raise DeskError(_TOO_LARGE)
    try:
        rows = [row for row in csv.reader(io.StringIO(text, newline=""), "excel-tab") if any(map(str.strip, row))]
    except csv.Error as error:
        raise DeskError("What was pasted is not a table.") from error
    if len(rows) > MOST_ROWS + 1 or any(len(row) > MOST_COLUMNS for row in rows):
        raise DeskError(_TOO_LARGE)
    return rows


def has_headings(rows: Cells) -> bool:
    """Whether the first row is all words, above some column that is not."""

    def is_word(text: str) -> bool:
        return not (_NUMBER.fullmatch(normalize(text)) or _DICE.fullmatch(normalize(text)))

    return len(rows) > 1 and all(map(is_word, rows[0])) and not all(map(is_word, rows[1]))


def cells_of(table: Table) -> list[list[str]]:
    """The headings, then the rows."""
    return [list(table.columns), *([plain_text(value) for value in row] for row in table.rows)]


def with_cells(table: Table, cells: Cells) -> Table:
    """Parse `cells` into the table's headings and rows, dropping empty rows and trailing empty columns."""
    headings, *rows = (_trimmed(row) for row in cells)
    rows = [row for row in rows if row]
    width = max(2, len(headings), *map(len, rows))
    if len(rows) > MOST_ROWS or width > MOST_COLUMNS:
        raise DeskError(_TOO_LARGE)
    names = [*map(_single_spaced, headings), *[""] * (width - len(headings))]
    columns = tuple(name or f"column {number}" for number, name in enumerate(names, 1))
    rows = _with_single_dice(rows)
    return table.but(columns=columns, rows=tuple(_values(number, row) for number, row in enumerate(rows, 1)))


def _with_single_dice(rows: Cells) -> list[list[str]]:
    """Rewrite `d+2` as `1d+2`. A bare `d` becomes `1d` only in a column of dice, since elsewhere it may be a grade."""

    def shows_dice(cell: str) -> bool:
        return bool(_DICE.fullmatch(cell) or (_ONE_DIE.fullmatch(cell) and re.search("[+-]", cell)))

    of_dice = {place for row in rows for place, cell in enumerate(row) if shows_dice(normalize(cell))}
    return [
        [f"1{cell}" if n in of_dice and _ONE_DIE.fullmatch(normalize(cell)) else cell for n, cell in enumerate(row)]
        for row in rows
    ]


def _single_spaced(text: str) -> str:
    return " ".join(text.replace("\N{ZERO WIDTH NO-BREAK SPACE}", "").split())


def _trimmed(row: Sequence[str]) -> list[str]:
    cells = [cell.strip() for cell in row]
    return cells[: max((place for place, cell in enumerate(cells, 1) if cell), default=0)]


def _values(number: int, row: list[str]) -> tuple[Plain, ...]:
    try:
        return tuple(map(parse_plain, row))
    except DeskError as error:
        raise DeskError(f"Row {number}: {error}") from error
