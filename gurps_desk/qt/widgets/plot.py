"""A line or bar chart with an integer x axis. The mouse or the arrow keys read off the values at each x."""

import math
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from gurps_desk.qt.widgets.labels import plain_tooltip
from gurps_desk.qt.widgets.theme import colour

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_CENTRE = Qt.AlignmentFlag.AlignCenter
_PENS = {
    "solid": (2.6, Qt.PenStyle.SolidLine),
    "dashed": (1.6, Qt.PenStyle.DashLine),
    "dotted": (2.6, Qt.PenStyle.DotLine),
}
_PAD = 10


class Series(NamedTuple):
    name: str
    values: Sequence[float]
    """One value for each of `Chart.places`, or empty."""
    tone: str = "accent"
    look: Literal["solid", "dashed", "dotted", "bars"] = "solid"
    intervals: Sequence[tuple[float, float]] = ()


class Chart(NamedTuple):
    title: str
    axis: str
    places: Sequence[int]
    series: Sequence[Series]
    reading: Callable[[int], str]
    """The values at a place, in words."""
    percent: bool = False
    top: float | None = None
    """The value that the y axis must reach. Defaults to the highest value."""


class Plot(QWidget):
    read = Signal(str)
    """The values at the place now pointed at, in words."""

    def __init__(self, name: str, *, tips: bool = False) -> None:
        """With `tips`, readings appear as tooltips. Use it where no label is connected to `read`."""
        super().__init__(mouseTracking=True, focusPolicy=Qt.FocusPolicy.StrongFocus)
        self.chart: Chart | None = None
        self.place, self._tips = 0, tips
        self.setAccessibleName(name)
        self.setMinimumHeight(self.fontMetrics().height() * 8)

    def show_chart(self, chart: Chart | None, place: int | None = None) -> None:
        self.chart = chart
        self.point_at(self.place if place is None else place)

    def point_at(self, place: int) -> None:
        """Move the cursor to the x value nearest to `place`, and emit its reading."""
        description = reading = ""
        if chart := self.chart:
            self.place = min(chart.places, key=lambda each: abs(each - place))
            reading = chart.reading(self.place)
            description = f"{chart.title}. {reading}. Left and Right read other values."
        self.setAccessibleDescription(description)
        self.read.emit(reading)
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        places = self.chart.places if self.chart else [self.place]
        now, last = places.index(self.place), len(places) - 1
        moves = {Qt.Key.Key_Left: now - 1, Qt.Key.Key_Right: now + 1, Qt.Key.Key_Home: 0, Qt.Key.Key_End: last}
        if (wanted := moves.get(Qt.Key(event.key()))) is None:
            super().keyPressEvent(event)
        else:
            self.point_at(places[max(0, min(wanted, last))])
            self._show_tip()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if chart := self.chart:
            scale = _Scale(self, chart)
            self.point_at(min(chart.places, key=lambda each: abs(scale.at(each, 0).x() - event.position().x())))
            self._show_tip()

    def _show_tip(self) -> None:
        if self._tips and (chart := self.chart):
            at = self.mapToGlobal(_Scale(self, chart).at(self.place, 0).toPoint())
            QToolTip.showText(at, plain_tooltip(chart.reading(self.place)), self)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colour("accent" if self.hasFocus() else "border"))
            painter.setBrush(colour("surface"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
            if chart := self.chart:
                scale = _Scale(self, chart)
                self._paint_axes(painter, chart, scale)
                for series in chart.series:
                    if series.values:
                        (self._paint_bars if series.look == "bars" else self._paint_line)(painter, series, scale)
                self._paint_legend(painter, chart, scale.area.left())

    def _paint_axes(self, painter: QPainter, chart: Chart, scale: "_Scale") -> None:
        area, line = scale.area, self.fontMetrics().height()
        for tick in scale.ticks:
            y = round(scale.at(self.place, tick).y()) + 0.5
            painter.setPen(colour("hover" if tick else "muted"))
            painter.drawLine(QLineF(area.left(), y, area.right(), y))
            painter.setPen(colour("muted"))
            text = f"{tick * 100:g}%" if chart.percent else f"{tick:g}"
            painter.drawText(QRectF(0, y - line / 2, area.left() - 6, line), _RIGHT, text)
        every = math.ceil((self.fontMetrics().horizontalAdvance(str(chart.places[-1])) + 8) / scale.step)
        for place in (each for each in chart.places if each % every == 0):
            x = scale.at(place, 0).x()
            painter.drawText(QRectF(x - line, area.bottom() + 3, 2 * line, line), _CENTRE, str(place))
        painter.drawText(QRectF(area.left(), area.bottom() + line + 4, area.width(), line), _CENTRE, chart.axis)
        painter.setPen(QPen(colour("border"), 1))
        painter.drawLine(scale.at(self.place, 0), scale.at(self.place, scale.ticks[-1]))

    def _paint_line(self, painter: QPainter, series: Series, scale: "_Scale") -> None:
        tone = colour(series.tone)
        if series.intervals:
            lows, highs = zip(*series.intervals, strict=True)
            wash = colour(series.tone)
            wash.setAlphaF(0.11)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(wash)
            painter.drawPolygon([*scale.points(lows), *reversed(scale.points(highs))])
        points = scale.points(series.values)
        painter.setPen(_pen(series))
        painter.drawPolyline(points)
        painter.setPen(QPen(tone, 1.6))
        painter.setBrush(tone if series.look == "solid" else colour("surface"))
        painter.drawEllipse(points[scale.places.index(self.place)], 3.5, 3.5)

    def _paint_bars(self, painter: QPainter, series: Series, scale: "_Scale") -> None:
        half, fill = min(scale.step * 0.4, 24), colour(series.tone)
        for place, top in zip(scale.places, scale.points(series.values), strict=True):
            fill.setAlphaF(0.8 if place == self.place else 0.4)
            painter.fillRect(QRectF(top.x() - half, top.y(), 2 * half, scale.area.bottom() - top.y()), fill)
        painter.setPen(QPen(colour(series.tone), 1.2))
        for place, value, (low, high) in zip(scale.places, series.values, series.intervals, strict=False):
            if value:
                painter.drawLine(scale.at(place, low), scale.at(place, high))

    def _paint_legend(self, painter: QPainter, chart: Chart, x: float) -> None:
        line = self.fontMetrics().height()
        for series in chart.series:
            if series.look != "bars":
                painter.setPen(_pen(series))
                painter.drawLine(QLineF(x, _PAD + line / 2, x + 26, _PAD + line / 2))
                x += 30
            width = self.fontMetrics().horizontalAdvance(series.name) + 4
            painter.setPen(colour("text"))
            painter.drawText(QRectF(x, _PAD, width, line), _CENTRE, series.name)
            x += width + 16


class _Scale:
    """Maps a chart's values to a plot's pixels."""

    def __init__(self, plot: Plot, chart: Chart) -> None:
        line, left = plot.fontMetrics().height(), plot.fontMetrics().horizontalAdvance("100%") + _PAD + 6
        self.area = QRectF(plot.rect()).adjusted(left, line + 2 * _PAD, -_PAD - 6, -2 * line - _PAD)
        self.places = chart.places
        heights = (value for each in chart.series for value in (*each.values, *(high for _, high in each.intervals)))
        self.ticks = _ticks(chart.top or max(heights, default=0) or 1)
        # Bars need half a step at each end.
        self._margin = 0.5 if len(chart.places) == 1 or any(each.look == "bars" for each in chart.series) else 0
        self.step = max(1, self.area.width()) / (chart.places[-1] - chart.places[0] + 2 * self._margin)

    def at(self, place: int, value: float) -> QPointF:
        across = (place - self.places[0] + self._margin) * self.step
        return QPointF(self.area.left() + across, self.area.bottom() - self.area.height() * value / self.ticks[-1])

    def points(self, values: Sequence[float]) -> list[QPointF]:
        return [self.at(place, value) for place, value in zip(self.places, values, strict=True)]


def _pen(series: Series) -> QPen:
    return QPen(colour(series.tone), *_PENS[series.look])


def _ticks(highest: float) -> list[float]:
    """The y axis's ticks: round numbers from 0 to at least `highest`."""
    power = 10 ** math.floor(math.log10(highest / 4))
    step = next(power * each for each in (1, 2, 2.5, 5, 10) if power * each * 4 >= highest)
    return [step * count for count in range(math.ceil(highest / step) + 1)]
