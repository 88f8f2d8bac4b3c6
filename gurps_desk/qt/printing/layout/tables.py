"""Tables with headings, cut into strips between which a page may break."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from PySide6.QtCore import QRectF

from gurps_desk.qt.printing.layout import drawing
from gurps_desk.qt.printing.layout.drawing import Strip, beside, lines, stacked, text_strip, width_of

NONE = "–"
"""The text of a cell with no figure."""
_GAP = 8
_PADDING = 1.3
_INDENT = 7
_LABEL_WIDTH = 56
_DEEPEST_INDENT = 6
_TALLEST_ROW = 240
"""A row taller than this might not fit on a page, so it may break between its lines."""


class Block(NamedTuple):
    """A table laid out at one width. Where it continues in another column, `resumed` replaces `head`."""

    head: Strip
    resumed: Strip
    rows: list[Strip]
    whole: bool = False
    """Whether to keep it in one column, if it is not too tall."""


@dataclass(frozen=True)
class Line:
    cells: Sequence[str]
    note: str = ""
    depth: int = 0
    strong: bool = False
    shaded: bool = False
    label: str | None = None
    """A word in the margin. An empty one leaves the margin blank."""


@dataclass(frozen=True)
class Table:
    """A printed table. The first column is headed by `title`, and takes the width that the others leave."""

    title: str
    columns: Sequence[str]
    """Headings of the other columns. Figures are set to the right, unless the heading starts with `<`."""
    lines: Sequence[Line]
    key: int = 0
    """The column to set in bold, if any: the number that is rolled against."""
    whole: bool = False
    roomy: bool = False
    """Whether spare width is shared among all the columns, instead of going to the first."""

    def block(self, width: float) -> Block:
        widths = self._widths(width)
        rows = [strip for line in self.lines for strip in self._strips(line, widths, width)]
        head, resumed = (self._head(title, widths, width) for title in (self.title, f"{self.title} (cont.)"))
        return Block(head, resumed, rows, self.whole)

    def _style(self, line: Line, column: int) -> drawing.Style:
        return drawing.STRONG if line.strong or column == self.key > 0 else drawing.BODY

    def _word_and_cell_widths(self, column: int) -> tuple[float, float]:
        """The width of a column's longest word, and of its longest cell."""
        texts = [(self.columns[column - 1].removeprefix("<"), drawing.SMALL)]
        texts += [(line.cells[column], self._style(line, column)) for line in self.lines if column < len(line.cells)]
        word = max((width_of(word, style) for text, style in texts for word in text.split()), default=0)
        return word + 1, max(width_of(text, style) for text, style in texts) + 1

    def _widths(self, width: float) -> list[float]:
        needs = [self._word_and_cell_widths(column) for column in range(1, len(self.columns) + 1)]
        room = width - _GAP * len(needs)
        names = (width_of(line.cells[0], drawing.STRONG) for line in self.lines)
        first = max(width_of(self.title, drawing.HEADING), *names, 0)
        # The widest columns shrink: first by wrapping, and only then by breaking words.
        spare = room - min(first + 1, width * 0.3)
        limits = range(int(width), 10, -2)
        wrapped = ([min(cell, max(word, limit)) for word, cell in needs] for limit in limits)
        broken = ([min(word, limit) for word, _ in needs] for limit in limits)
        fitted = next(
            (each for each in chain(wrapped, broken) if sum(each) <= spare), [spare / len(needs) for _ in needs]
        )
        if self.roomy and fitted:
            extra = max(0, room - sum(fitted) - max(first + 1, width * 0.2)) / len(fitted)
            fitted = [each + extra for each in fitted]
        return [room - sum(fitted), *fitted]

    def _across(self, cells: Sequence[Strip], widths: list[float]) -> Strip:
        return beside((sum(widths[:n]) + _GAP * n, cell) for n, cell in enumerate(cells))

    def _align(self, column: int) -> int:
        return 0 if self.columns[column - 1].startswith("<") else 1

    def _head(self, title: str, widths: list[float], width: float) -> Strip:
        drop = Strip(drawing.HEADING.size - drawing.SMALL.size)
        headings = [
            stacked([drop, text_strip(heading.removeprefix("<"), drawing.SMALL, widths[n], self._align(n))])
            for n, heading in enumerate(self.columns, 1)
        ]
        name = drawing.elided_strip(title, drawing.HEADING, widths[0], widths[0] * drawing.TITLE_LINES)
        return underlined(self._across([name, *headings], widths), width)

    def _strips(self, line: Line, widths: list[float], width: float) -> Iterator[Strip]:
        indent = min(line.depth, _DEEPEST_INDENT) * _INDENT + _LABEL_WIDTH * (line.label is not None)
        name = lines(line.cells[0], self._style(line, 0), widths[0] - indent)
        cells = [
            [beside([(indent, strip)]) for strip in name],
            *(lines(text, self._style(line, n), widths[n], self._align(n)) for n, text in enumerate(line.cells[1:], 1)),
        ]
        parts = [
            self._across([cell[n] if n < len(cell) else Strip(0) for cell in cells], widths)
            for n in range(max(map(len, cells)))
        ]
        note_style = drawing.SMALL if self.columns else drawing.BODY
        parts += [beside([(indent, strip)]) for strip in lines(line.note, note_style, width - indent)]
        if line.label and parts:
            label = stacked([Strip(1.5), text_strip(line.label, drawing.SMALL, _LABEL_WIDTH)])
            parts[0] = beside([(0, label), (0, parts[0])])
        whole = stacked([Strip(_PADDING), *parts, Strip(_PADDING)])
        if whole.height > _TALLEST_ROW:
            yield from (Strip(_PADDING), *parts, Strip(_PADDING, (drawing.horizontal_rule(width, _PADDING),)))
        else:
            shade = (drawing.box(QRectF(-2, 0, width + 4, whole.height), drawing.SHADE),) if line.shaded else ()
            yield Strip(whole.height, (*shade, *whole.marks, drawing.horizontal_rule(width, whole.height)))


def underlined(heading: Strip, width: float) -> Strip:
    underline = drawing.horizontal_rule(width, heading.height + 1, drawing.ACCENT, 0.8)
    return Strip(heading.height + 2, (*heading.marks, underline))
