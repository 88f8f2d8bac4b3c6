"""The printed tick boxes for HP, FP and other pools, with the effects at each threshold."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QRectF

from gurps_desk.qt.printing.layout import drawing
from gurps_desk.qt.printing.layout.drawing import Strip, beside, lines, stacked, text_strip
from gurps_desk.qt.printing.layout.tables import Block, underlined
from gurps_desk.rules.derived.pool_thresholds import Threshold, thresholds
from gurps_desk.rules.derived.sheet import Sheet

_ACROSS = 12
_WIDE, _HIGH, _GAP = 12.8, 10.4, 1.2
_MOST_BOXES = 30
"""The most boxes for a full pool. In a larger pool, each box stands for several points."""
_DIGITS = drawing.Style(6.4, drawing.GREY)
_EFFECTS = drawing.Style(7)


@dataclass(frozen=True)
class PoolTrack:
    sheet: Sheet
    pool: str

    def block(self, width: float) -> Block:
        name, most = self.sheet.rules.name_of(self.pool), self.sheet.stat(self.pool).whole
        step, spent = math.ceil(most / _MOST_BOXES), self.sheet.state.spent.get(self.pool, 0)
        remarks = ["counts up"] * self._counts_up + [f"a box is {step} points"] * (step > 1)
        title = f"{name} {most}" + (f", now {self.sheet.current(self.pool)}" if spent else "")
        remark = stacked(
            [Strip(2.5), text_strip(", ".join(remarks) or "each row says what changes", drawing.SMALL, width, 1)]
        )
        head = underlined(beside([(0, text_strip(title, drawing.HEADING, width)), (0, remark)]), width)
        found = thresholds(self.sheet, self.pool)
        # Few characters reach -1 × the maximum, so thresholds from there down are printed as text to save room.
        bands = [Threshold(most - self._counts_up, ()), *(each for each in found if each.at > -most)]
        deep = found[len(bands) - 1 :]
        ends = [band.at + 1 for band in bands[1:]] + [deep[0].at + 1 if deep else min(0, bands[-1].at)]
        rows = [
            _band(self._boxes(range(band.at, max(end, 1 - 2 * most) - 1, -step), most - spent), band, width)
            for band, end in zip(bands, ends, strict=True)
        ]
        rows += [Strip(2), *lines(_in_words(deep, self._figure), _EFFECTS, width)]
        return Block(head, head, rows, whole=True)

    @property
    def _counts_up(self) -> bool:
        return self.sheet.rules.pools[self.pool].counts_up

    def _figure(self, left: int) -> str:
        """The number printed for a pool that has `left` points before it is used up."""
        return str(self.sheet.stat(self.pool).whole - left if self._counts_up else left)

    def _boxes(self, levels: range, left: int) -> Strip:
        rows = math.ceil(len(levels) / _ACROSS)
        marks = []
        for place, level in enumerate(levels):
            down, across = divmod(place, math.ceil(len(levels) / rows))
            x, y = across * (_WIDE + _GAP), down * (_HIGH + _GAP)
            struck = level >= left if self._counts_up else level > left
            marks.append(drawing.box(QRectF(x, y, _WIDE, _HIGH), drawing.RULE if struck else "", drawing.GREY, 1.2))
            if drawing.width_of(figure := self._figure(level), _DIGITS) < _WIDE:
                marks.append(text_strip(figure, _DIGITS, _WIDE, 0.5).at(x, y + 1.4))
        return Strip(rows * (_HIGH + _GAP) - _GAP, tuple(marks))


def _band(boxes: Strip, threshold: Threshold, width: float) -> Strip:
    """The boxes from one threshold to the next, beside the effects that apply there."""
    indent = _ACROSS * (_WIDE + _GAP) + 4
    effects = stacked([Strip(0.8), text_strip("; ".join(threshold.effects), _EFFECTS, width - indent)])
    underline = Strip(1.4, (drawing.horizontal_rule(width, 1.4),))
    return stacked([Strip(1.4), beside([(0, boxes), (indent, effects)]), underline])


def _in_words(found: list[Threshold], figure: Callable[[int], str]) -> str:
    """A sentence for each level, or for each series of levels that share an effect."""
    levels: dict[str, list[str]] = {}
    for threshold in found:
        for effect in threshold.effects:
            levels.setdefault(effect, []).append(figure(threshold.at))
    together: dict[str, list[str]] = {}
    for effect, at in levels.items():
        together.setdefault(", ".join(at), []).append(effect)
    return " ".join(f"At {at}: {'; '.join(effects)}." for at, effects in together.items())


def tracks(sheet: Sheet) -> list[PoolTrack]:
    pools = sheet.rules.pools.values()
    return [PoolTrack(sheet, pool.id) for pool in pools if pool.panel and sheet.score(pool.id) >= 1]
