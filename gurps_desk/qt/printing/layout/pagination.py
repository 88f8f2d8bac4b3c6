"""Flowing blocks down columns and across pages, and drawing the pages."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPainter

from gurps_desk.core.errors import DeskError
from gurps_desk.qt.printing.layout import drawing
from gurps_desk.qt.printing.layout.drawing import Mark, Strip, beside, elided_strip, stacked, text_strip
from gurps_desk.qt.printing.layout.tables import Block

MARGIN = 34
GUTTER = 16
_SPACE = 9
_HEADER = 20
_FOOTER = 14
_SHORT = 110
"""A block up to this tall is not divided."""
_TALLEST_WHOLE = 330


class Part(Protocol):
    def block(self, width: float) -> Block: ...


class _Piece(NamedTuple):
    strip: Strip
    above: Strip
    """What is drawn before `strip` in the middle of a column."""
    atop: Strip
    """What is drawn before `strip` at the top of a column."""


def _pieces(block: Block) -> list[_Piece]:
    if not block.rows:
        return []
    undivided = sum(row.height for row in block.rows) <= (_TALLEST_WHOLE if block.whole else _SHORT)
    # Even when divided, a heading keeps its first two rows.
    opening = len(block.rows) if undivided else 2
    first = _Piece(stacked([block.head, *block.rows[:opening]]), Strip(_SPACE), Strip(0))
    return [first, *(_Piece(row, Strip(0), block.resumed) for row in block.rows[opening:])]


def _fill_columns(pieces: Sequence[_Piece], start: int, count: int, height: float) -> tuple[list[Strip], int]:
    """Fill `count` columns no taller than `height`. Returns them, and the index of the first piece left over."""
    columns = []
    for _ in range(count):
        strips: list[Strip] = []
        used = 0.0
        while start < len(pieces):
            piece = pieces[start]
            lead = piece.above if strips else piece.atop
            if used + lead.height + piece.strip.height > height:
                break
            strips += (lead, piece.strip)
            used += lead.height + piece.strip.height
            start += 1
        columns.append(stacked(strips))
    return columns, start


class Booklet:
    """The pages of one printout, numbered together."""

    def __init__(self, paper: QSizeF, title: str, footnote: str, scale: float = 1) -> None:
        self._scale = scale
        self.width = (paper.width() - 2 * MARGIN) / scale
        self._bottom = (paper.height() - 2 * MARGIN) / scale - _FOOTER
        self._title, self._footnote = title, footnote
        self._pages: list[list[Mark]] = [[]]
        self._y = 0.0

    def add(self, *parts: Part, columns: int = 1) -> None:
        """Lay out `parts` one after another, in columns balanced to about the same height."""
        width = (self.width - GUTTER * (columns - 1)) / columns
        pieces = [piece for part in parts for piece in _pieces(part.block(width))]
        start = 0
        while start < len(pieces):
            room = self._bottom - self._y
            strips, end = _fill_columns(pieces, start, columns, room)
            if end == start and not self._pages[-1]:
                raise DeskError("The paper is too small for this printout.")
            while end == len(pieces) and (shorter := _fill_columns(pieces, start, columns, room := room - 4))[1] == end:
                strips = shorter[0]
            band = beside((n * (width + GUTTER), strip) for n, strip in enumerate(strips))
            self._pages[-1].append(band.at(0, self._y))
            self._y += band.height + _SPACE
            if (start := end) < len(pieces):
                self._pages.append([])
                self._y = _HEADER

    def pages(self) -> list[Strip]:
        return [self._page(number) for number in range(len(self._pages))]

    def _page(self, number: int) -> Strip:
        """One page with its header and footer. `number` counts from 0."""
        count = text_strip(f"Page {number + 1} of {len(self._pages)}", drawing.SMALL, self.width, 1)
        footnote = elided_strip(self._footnote, drawing.SMALL, self.width, self.width - 70)
        marks = [*self._pages[number], count.at(0, self._bottom + 8), footnote.at(0, self._bottom + 8)]
        if number:
            marks.append(elided_strip(self._title, drawing.RUNNING, self.width, self.width).at(0, 0))
        return Strip(self._bottom, (lambda painter: painter.scale(self._scale, self._scale), *marks))


def on_one_page(pages_at: Callable[[float], list[Strip]], scales: Sequence[float]) -> list[Strip]:
    """The pages at full size or, if that takes several, at the first of `scales` that fits on one page, if any does."""
    full = pages_at(1)
    # A page's capacity is 1 / scale², so skip any scale at which the printout cannot fit.
    candidates = (scale for scale in scales if 0 < len(full) - 1 < scale**-2)
    return next((pages for pages in map(pages_at, candidates) if len(pages) == 1), full)


def paper_of(device: QPagedPaintDevice) -> QSizeF:
    return device.pageLayout().fullRect(QPageLayout.Unit.Point).size()


def draw(pages: Sequence[Strip], device: QPagedPaintDevice) -> None:
    """Paint `pages` on `device`, which must cover the whole paper, since the pages include their own margins."""
    painter = QPainter()
    if not painter.begin(device):
        raise DeskError("Printing could not start. Check the printer, or the folder you are printing to.")
    try:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.scale(device.logicalDpiX() / 72, device.logicalDpiY() / 72)
        for number, page in enumerate(pages):
            if number:
                device.newPage()
            page.draw(painter, MARGIN, MARGIN)
    finally:
        painter.end()
