"""The pages of the printed rules handout."""

from collections.abc import Iterator

from PySide6.QtCore import QSizeF

from gurps_desk.core.formula import value_text
from gurps_desk.core.text import counted
from gurps_desk.document.rules.rules_handout import HandoutRule, handout_rules
from gurps_desk.model import effect as effects
from gurps_desk.model.campaign import Campaign
from gurps_desk.qt.printing.layout.drawing import Strip
from gurps_desk.qt.printing.layout.pagination import Booklet
from gurps_desk.qt.printing.layout.tables import Line, Table
from gurps_desk.qt.printing.sheet_header import Banner
from gurps_desk.rules.packs import edition

_MOST_COLUMNS = 3
"""The most columns beside the first. A wider table is split into several, each repeating the first column."""


def handout_pages(campaign: Campaign, paper: QSizeF, secrets: bool = False) -> list[Strip]:
    rules, book = handout_rules(campaign, secrets), edition(campaign.rulebook.edition).name
    about = f"with {counted(len(rules), 'house rule')}" if rules else "by the book"
    binding = " A rule applies to everyone unless it says otherwise." if rules else ""
    booklet = Booklet(paper, campaign.name, f"Rules in force · {book} · GURPS Desk")
    booklet.add(Banner(campaign.name, f"Rules in force: GURPS {book.lower()}, {about}.{binding}"))
    booklet.add(*(table for rule in rules for table in _tables(rule)), columns=2)
    return booklet.pages()


def _tables(rule: HandoutRule) -> Iterator[Table]:
    lines = [Line((rule.summary,))] if rule.summary else []
    for heading, sentences in rule.facts.items():
        lines += [Line((sentence,), label="" if place else heading) for place, sentence in enumerate(sentences)]
    placeholder = Line(("See the table below." if rule.tables else "No effect.",))
    yield Table(rule.name, (), lines or [placeholder], whole=True)
    for table in rule.tables:
        for start in range(1, len(table.columns), _MOST_COLUMNS):
            yield _grid(table, slice(start, start + _MOST_COLUMNS))


def _grid(table: effects.Table, part: slice) -> Table:
    """A rule's table: its first column and the columns in `part`, set close together to the right of the title."""
    width = len(table.columns)
    rows = [[*map(value_text, row), *[""] * width][:width] for row in table.rows]
    lines = [Line(("", row[0], *row[part])) for row in rows]
    return Table(f"Table: {table.name}", (table.columns[0], *table.columns[part]), lines, whole=True)
