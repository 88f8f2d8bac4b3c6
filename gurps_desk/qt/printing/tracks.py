"""Boxes to strike off as HP, FP or any other pool runs down, with what happens on the way."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QRectF

from gurps_desk.qt.printing import ink
from gurps_desk.qt.printing.ink import Strip, beside, stacked, words
from gurps_desk.qt.printing.tables import Block, underlined
from gurps_desk.rules.sheet import Sheet
from gurps_desk.rules.thresholds import Threshold, thresholds

_ACROSS = 10
_WIDE, _HIGH, _GAP = 12.4, 10.0, 1.2
_MOST_BOXES = 30
"""For a full pool. Past that, each box stands for several points."""
_DIGITS = ink.Style(5.8, ink.GREY)
_EFFECTS = ink.Style(7)


@dataclass(frozen=True)
class Track:
    sheet: Sheet
    pool: str

    def block(self, width: float) -> Block:
        name, most = self.sheet.rules.name_of(self.pool), self.sheet.stat(self.pool).whole
        step, now = math.ceil(most / _MOST_BOXES), self.sheet.current(self.pool)
        remarks = [f"a box is {step} points"] * (step > 1) + [f"now {now}"] * (now != most)
        remark = stacked([Strip(2.5), words(", ".join(remarks), ink.SMALL, width, 1)])
        head = underlined(beside([(0, words(f"{name} {most}", ink.HEADING, width)), (0, remark)]), width)
        bands = [Threshold(most, ()), *thresholds(self.sheet, self.pool)]
        ends = [band.at + 1 for band in bands[1:]] + [min(0, bands[-1].at)]
        rows, left = [], _ACROSS * (_WIDE + _GAP) + 4
        for band, end in zip(bands, ends, strict=True):
            # Few get far below -1 × the maximum, so down there a range saves the room.
            boxed = band.at > -most
            levels = self._boxes(range(band.at, end - 1, -step), now) if boxed else _span(band.at, end)
            effects = stacked([Strip(0.8), words("; ".join(band.effects), _EFFECTS, width - left)])
            rows.append(
                stacked([Strip(1.4), beside([(0, levels), (left, effects)]), Strip(1.4, (ink.rule(width, 1.4),))])
            )
        return Block(head, head, rows, whole=True)

    def _boxes(self, levels: range, now: int) -> Strip:
        marks = []
        for place, level in enumerate(levels):
            down, across = divmod(place, _ACROSS)
            x, y = across * (_WIDE + _GAP), down * (_HIGH + _GAP)
            marks.append(ink.box(QRectF(x, y, _WIDE, _HIGH), ink.RULE if level > now else "", ink.GREY, 1.2))
            if ink.width_of(str(level), _DIGITS) < _WIDE:
                marks.append(words(str(level), _DIGITS, _WIDE, 0.5).at(x, y + 1.4))
        return Strip(math.ceil(len(levels) / _ACROSS) * (_HIGH + _GAP) - _GAP, tuple(marks))


def _span(high: int, low: int) -> Strip:
    return stacked(
        [Strip(0.8), words(f"{high} to {low}" if high != low else str(high), ink.Style(7, bold=True), _ACROSS * _WIDE)]
    )


def tracks(sheet: Sheet) -> list[Track]:
    return [Track(sheet, pool.id) for pool in sheet.rules.pools.values() if pool.panel and sheet.score(pool.id) >= 1]
