"""The header of a printout's first page: title, portrait, attribute tiles and points."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSizeF, Qt

from gurps_desk.core.numbers import number_text
from gurps_desk.model.effect import Stat
from gurps_desk.qt.printing.layout import drawing
from gurps_desk.qt.printing.layout.drawing import Strip, beside, elided_strip, stacked, text_strip
from gurps_desk.qt.printing.layout.tables import Block, Line, Table
from gurps_desk.qt.widgets.pictures import portrait_image
from gurps_desk.rules.derived.points import points_of
from gurps_desk.rules.derived.sheet import Sheet

_PORTRAIT = QSizeF(84, 112)
_POINTS_WIDTH = 112
_GAP = 14
_TILE_HEIGHT = 38
_COST = drawing.Style(7, drawing.GREY)
_MOST_TILES = 8
_SUBTITLE = drawing.Style(9.5, drawing.GREY)


def _single_strip_block(strip: Strip) -> Block:
    return Block(Strip(0), Strip(0), [strip])


def tiled_stats(sheet: Sheet) -> list[Stat]:
    """The stats printed as large tiles: the attributes, then the pools."""
    pools = [stat for stat in sheet.rules.pools.values() if stat.panel and sheet.score(stat.id) > 0]
    attributes = [stat for stat in sheet.panels.get("Attributes", ()) if stat.kind != "pool"]
    return [*attributes, *pools][:_MOST_TILES]


def cost_text(sheet: Sheet, stat: Stat) -> str:
    """A stat's cost, such as `[20]`. Empty if it cannot be bought, or if points are not counted."""
    return f"[{sheet.stat_cost(stat.id)}]" if sheet.build.counts_points and stat.cost is not None else ""


@dataclass(frozen=True)
class Banner:
    title: str
    subtitle: str

    def strip(self, width: float) -> Strip:
        style = drawing.TITLE if drawing.width_of(self.title, drawing.TITLE) < width else drawing.Style(14, bold=True)
        room = width * drawing.TITLE_LINES
        title = elided_strip(self.title, style, width, room)
        return stacked([title, elided_strip(self.subtitle, _SUBTITLE, width, room)])

    def block(self, width: float) -> Block:
        return _single_strip_block(self.strip(width))


@dataclass(frozen=True)
class SheetHeader:
    sheet: Sheet

    def block(self, width: float) -> Block:
        character = self.sheet.character
        portrait, points = self._portrait(), self._points()
        left = _PORTRAIT.width() + _GAP if portrait.height else 0
        room = width - left - (_POINTS_WIDTH + _GAP if points.height else 0)
        about = (character.build.profile.title, character.player and f"played by {character.player}")
        banner = Banner(character.name, " · ".join(filter(None, (*about, *self.sheet.build.profile.summary())))).strip(
            room
        )
        tiles = self._tiles(room)
        space = Strip(max(8, portrait.height - banner.height - tiles.height))
        middle = stacked([banner, space, tiles])
        return _single_strip_block(beside([(0, portrait), (left, middle), (width - _POINTS_WIDTH, points)]))

    def _portrait(self) -> Strip:
        image = portrait_image(self.sheet.build.profile.portrait)
        if image.isNull():
            return Strip(0)
        size = QSizeF(image.size()).scaled(_PORTRAIT, Qt.AspectRatioMode.KeepAspectRatio)
        area = QRectF((_PORTRAIT.width() - size.width()) / 2, 0, size.width(), size.height())
        return Strip(
            size.height(), (lambda painter: painter.drawImage(area, image), drawing.box(area, edge=drawing.RULE))
        )

    def _tiles(self, width: float) -> Strip:
        stats = tiled_stats(self.sheet)
        pitch = min(68, (width + 4) / max(1, len(stats)))
        return beside((place * pitch, self._tile(stat, pitch - 4)) for place, stat in enumerate(stats))

    def _tile(self, stat: Stat, width: float) -> Strip:
        style, figure = drawing.Style(7.5, drawing.ACCENT, bold=True), self.sheet.stat_text(stat.id)
        name = stat.name if drawing.width_of(stat.name, style) < width - 2 else stat.name.partition(" ")[0]
        size = drawing.FIGURE if drawing.width_of(figure, drawing.FIGURE) < width else drawing.STRONG
        fill, edge = ("", drawing.GREY) if stat.kind == "pool" else (drawing.SHADE, "")
        marks = (
            drawing.box(QRectF(0, 0, width, _TILE_HEIGHT), fill, edge, radius=3),
            elided_strip(name, style, width, width, 0.5).at(0, 3.5),
            text_strip(figure, size, width, 0.5).at(0, 13),
        )
        tile, cost = Strip(_TILE_HEIGHT, marks), cost_text(self.sheet, stat)
        return stacked([tile, Strip(1), text_strip(cost, _COST, width, 0.5)]) if cost else tile

    def _points(self) -> Strip:
        if not self.sheet.build.counts_points:
            return Strip(0)
        points = points_of(self.sheet)
        lines = [Line((kind, str(worked))) for kind, worked in points.by_kind.items() if worked.value]
        lines.append(Line(("Spent", str(points.spent)), strong=True))
        character = self.sheet.character
        if character.role == "player" and character.ledger and (left := points.unspent.value):
            lines.append(Line(("Unspent" if left > 0 else "Overspent", number_text(max(left, -left)))))
        block = Table("Points", ("",), lines).block(_POINTS_WIDTH)
        return stacked([block.head, *block.rows])
