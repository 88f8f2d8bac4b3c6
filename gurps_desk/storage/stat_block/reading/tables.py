"""Rewriting Markdown and tab-separated tables as the lines of an ordinary block."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from gurps_desk.storage.stat_block.parsing.labelled_stats import LABEL
from gurps_desk.storage.stat_block.parsing.traced_text import Traced, joined
from gurps_desk.storage.stat_block.reading.headings import HEADING

Row = list[Traced]

_LEVEL = "skill|level|lvl|sl|skill level|to hit|roll"
_DAMAGE = "damage|dmg|dam"
_FIGURES = f"(?:{LABEL})(?:/(?:{LABEL}))?"
_EMPTY_HEADS = "attributes?|stats?|statistics?|characteristics?|secondary|values?|scores?|costs?|points|"
_REACH = r"(?i)[C1-4]\*?(?:[,-] ?\d\*?)*"
_USAGE = "usage|mode"


def without_tables(text: Traced) -> Traced:
    return joined(_lines(text), "\n")


def _lines(text: Traced) -> Iterator[Traced]:
    rewrite: Callable[[Row], Traced | None] | None = None
    head = None
    for line in text.parts("\n"):
        if "|" in line and re.fullmatch(r"[-|: ]+", line):
            continue
        cells = _cells(line)
        if len(cells) > 1 and all(_matches(cell, _EMPTY_HEADS) for cell in cells):
            continue
        if rewrite and (row := rewrite(cells if len(cells) > 1 else line.trimmed().parts(" +"))):
            head = None
            yield row
            continue
        if head:
            yield head
        plain = joined(filter(None, cells), " ")
        if len(cells) > 1 and HEADING.fullmatch(cells[0]):
            plain = cells[0].trimmed(":") + ": " + joined(filter(None, cells[1:]), "; ")
        rewrite = _row_rewriter(cells if len(cells) > 1 else line.trimmed().parts(" +"), parted=len(cells) > 1)
        # A possible header row is held back, and yielded only if no table rows follow it.
        head = plain if rewrite else None
        if not rewrite:
            yield plain
    if head:
        yield head


def _cells(line: Traced) -> Row:
    if "|" in line:
        return [cell.trimmed(" \t") for cell in line.trimmed(" \t").replaced(r"^\|+|\|$", "").parts(r"\|\|?")]
    return [cell.trimmed() for cell in line.trimmed(" \t").parts("\t")]


def _matches(cell: str, names: str) -> bool:
    return bool(re.fullmatch(rf"(?:{names})[:.]?", cell, re.IGNORECASE))


def _row_rewriter(head: Row, parted: bool) -> Callable[[Row], Traced | None] | None:
    if len(head) < 2 or any(re.search(r"\d(?!/2|D)", cell) for cell in head):
        return None
    labels = sum(_matches(cell, _FIGURES) for cell in head)
    if parted and any(_matches(cell, _DAMAGE) for cell in head) and not any(_matches(cell, "DX") for cell in head):
        return partial(_attack_line, head)
    if labels == len(head) or (parted and labels >= max(2, len(head) // 2)):
        return partial(_figures_line, head)
    if parted and any(_matches(cell, _LEVEL) for cell in head[1:]):
        return partial(_skill_line, head)
    return None


def _figures_line(head: Row, row: Row) -> Traced | None:
    """Rewrite a row of figures. A first column that is not a figure is the name, and other such columns are notes."""
    if len(row) != len(head):
        return None
    cells = [(label, cell) for label, cell in zip(head, row, strict=True) if cell]
    figures = [label + " " + cell for label, cell in cells if _matches(label, _FIGURES)]
    if not figures or not re.search(r" [+-]?\d", figures[0]):
        return None
    name = [] if _matches(head[0], _FIGURES) else ["", row[0]]
    others = [label + ": " + cell for label, cell in cells[bool(name) :] if not _matches(label, _FIGURES)]
    return joined((*name, joined(figures, "; "), *others), "\n")


def _attack_line(head: Row, row: Row) -> Traced | None:
    if not min(3, len(head)) <= len(row) <= len(head) or HEADING.match(row[0]) or not re.search(r"\d", "".join(row)):
        return None
    name, level, figures = row[0], Traced(), list[Traced]()
    for label, cell in zip(head[1:], row[1:], strict=False):
        if not cell.strip("- "):
            continue
        if _matches(label, _LEVEL):
            level = joined((" (", cell, ")"))
        elif _matches(label, _USAGE):
            name = name + " (" + cell + ")"
        elif _matches(label, "type") and figures:
            figures[0] = figures[0] + " " + cell
        elif _matches(label, _DAMAGE):
            figures.insert(0, cell)
        elif _matches(label, "reach ?/ ?range|range ?/ ?reach|reach or range"):
            figures.append(joined(("Reach " if re.fullmatch(_REACH, cell) else "Range ", cell)))
        else:
            figures.append(cell if _matches(label, "notes?") else label + " " + cell)
    return joined(("Attacks: ", name, level, ": ", joined(figures, ", "), "."))


def _skill_line(head: Row, row: Row) -> Traced | None:
    column = next(place for place, cell in enumerate(head) if place and _matches(cell, _LEVEL))
    if len(row) != len(head) or not row[column].isdecimal():
        return None
    return joined(("Spells: " if _matches(head[0], "spells?") else "Skills: ", row[0], "-", row[column], "."))
