"""Fonts, colours and drawing primitives for printed pages. Every length is in points."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache, partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QTextLayout, QTextOption

from gurps_desk.core.metric import in_chosen_units

BLACK, GREY, ACCENT, RULE, SHADE = "#1b1b1f", "#5d5d66", "#7a2318", "#c4c0ba", "#f3f0eb"

# Fonts come in whole pixels, so type is set this much larger and drawn scaled down.
_FONT_SCALE = 10
_FAMILIES = ["Segoe UI", "Helvetica Neue", "Noto Sans", "Liberation Sans", "Arial", "DejaVu Sans"]

Mark = Callable[[QPainter], None]


@dataclass(frozen=True)
class Style:
    size: float
    colour: str = BLACK
    bold: bool = False

    @property
    def leading(self) -> float:
        return self.size * 1.25


BODY = Style(8.5)
STRONG = Style(8.5, bold=True)
SMALL = Style(7, GREY)
HEADING = Style(9.5, ACCENT, bold=True)
RUNNING = Style(11, bold=True)
FIGURE = Style(17, bold=True)
TITLE = Style(21, bold=True)
TITLE_LINES = 2.5
"""A title is cut short once it has filled this many lines."""


@dataclass(frozen=True)
class Strip:
    """A piece of drawing that is never split across pages. Its origin is its top left corner."""

    height: float
    marks: tuple[Mark, ...] = ()

    def draw(self, painter: QPainter, x: float = 0, y: float = 0) -> None:
        painter.save()
        painter.translate(x, y)
        for mark in self.marks:
            mark(painter)
        painter.restore()

    def at(self, x: float, y: float) -> Mark:
        return partial(self.draw, x=x, y=y)


def stacked(strips: Iterable[Strip]) -> Strip:
    marks, height = [], 0.0
    for strip in strips:
        marks.append(strip.at(0, height))
        height += strip.height
    return Strip(height, tuple(marks))


def beside(placed: Iterable[tuple[float, Strip]]) -> Strip:
    """Strips with their tops level, each at its distance from the left."""
    placed = list(placed)
    return Strip(max((strip.height for _, strip in placed), default=0), tuple(strip.at(x, 0) for x, strip in placed))


@lru_cache(maxsize=64)
def _font(style: Style) -> QFont:
    font = QFont(_FAMILIES)
    font.setPixelSize(round(style.size * _FONT_SCALE))
    font.setBold(style.bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # A ligature would make “Reflexes” unsearchable in the PDF.
    font.setFeature(QFont.Tag("liga"), 0)
    return font


def width_of(text: str, style: Style) -> float:
    return QFontMetricsF(_font(style)).horizontalAdvance(in_chosen_units(text)) / _FONT_SCALE


def _wrapped(paragraph: str, style: Style, width: float) -> Iterable[str]:
    paragraph = in_chosen_units(paragraph)
    layout = QTextLayout(paragraph, _font(style))
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.beginLayout()
    # Qt counts in UTF-16 units.
    units = paragraph.encode("utf-16-le", "replace")
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width * _FONT_SCALE)
        start = line.textStart() * 2
        yield units[start : start + line.textLength() * 2].decode("utf-16-le").rstrip()
    layout.endLayout()


def _write(text: str, style: Style, x: float, painter: QPainter) -> None:
    painter.save()
    painter.scale(1 / _FONT_SCALE, 1 / _FONT_SCALE)
    painter.setFont(_font(style))
    painter.setPen(QColor(style.colour))
    painter.drawText(QPointF(x * _FONT_SCALE, style.size * 0.97 * _FONT_SCALE), text)
    painter.restore()


def lines(text: str, style: Style, width: float, align: float = 0) -> list[Strip]:
    """A strip for each line. `align` is 0 for left, 0.5 for centre and 1 for right."""
    wrapped = (line for paragraph in text.expandtabs(4).splitlines() for line in _wrapped(paragraph, style, width))
    return [
        Strip(style.leading, (partial(_write, line, style, align and (width - width_of(line, style)) * align),))
        for line in wrapped
    ]


def text_strip(text: str, style: Style, width: float, align: float = 0) -> Strip:
    return stacked(lines(text, style, width, align))


def elided_strip(text: str, style: Style, width: float, room: float, align: float = 0) -> Strip:
    """The text, cut short at a total length of `room` and then wrapped to `width`."""
    cut = QFontMetricsF(_font(style)).elidedText(
        " ".join(text.split()), Qt.TextElideMode.ElideRight, room * _FONT_SCALE
    )
    return text_strip(cut, style, width, align)


def horizontal_rule(width: float, y: float, colour: str = RULE, weight: float = 0.35) -> Mark:
    return lambda painter: painter.fillRect(QRectF(0, y - weight / 2, width, weight), QColor(colour))


def box(area: QRectF, fill: str = "", edge: str = "", radius: float = 0) -> Mark:
    def draw(painter: QPainter) -> None:
        painter.setPen(QPen(QColor(edge), 0.5) if edge else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(QColor(fill or Qt.GlobalColor.transparent))
        painter.drawRoundedRect(area, radius, radius)

    return draw
