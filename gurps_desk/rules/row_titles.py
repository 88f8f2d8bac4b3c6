"""What a row of a sheet or a library is called on screen."""

import re
from collections.abc import Sequence

from gurps_desk.core.text import counted
from gurps_desk.model.rows import Learned, Note, Row, Skill

PLACEHOLDER = re.compile(r"@([^@\n]{1,200})@")
_LONGEST_HINT = 80


def row_title(row: Row) -> str:
    return _with_blanks(_title(row))


def title_or_count(rows: Sequence[Row]) -> str:
    return row_title(rows[0]) if len(rows) == 1 else counted(len(rows), "row")


def row_summary(row: Row) -> str:
    """The start of the row's notes, which is often all that tells two rows of one name apart."""
    return _with_blanks(re.split(r"\n|<script>", row.notes.strip(), maxsplit=1)[0])[:_LONGEST_HINT].strip()


def _with_blanks(text: str) -> str:
    """Show each `@placeholder@` as a blank to fill in: `Survival («Terrain»)`."""
    return PLACEHOLDER.sub(r"«\1»", text)


def _title(row: Row) -> str:
    if isinstance(row, Learned):
        return skill_title(row).strip() or "Unnamed"
    return row.name or (row_summary(row) if isinstance(row, Note) else "") or "Unnamed"


def skill_title(row: Learned) -> str:
    """`Guns/TL7 (Pistol)`."""
    tech_level = f"/TL{row.tech_level}" if row.tech_level else ""
    details = ", ".join(filter(None, (row.specialty, row.optional_specialty))) if isinstance(row, Skill) else ""
    return f"{row.name}{tech_level}" + (f" ({details})" if details else "")


def with_level(title: str, level: int) -> str:
    """`Spear 14`, but `Binding 9, skill 15`, where two numbers would run together."""
    return f"{title}, skill {level}" if title[-1:].isdigit() else f"{title} {level}"
