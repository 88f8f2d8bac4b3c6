"""Painting the player display. Sizes are for a screen 1,080 high, and scale with the window."""

import math

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen

from gurps_desk.core.metric import in_chosen_units
from gurps_desk.play.views.health import health_band
from gurps_desk.play.views.player_display import DisplayLine, DisplayMap, DisplayRow, DisplayState
from gurps_desk.qt.widgets.pictures import paint_portrait

WIDTH, HEIGHT = 1600, 1080
"""The smallest area that a scene is laid out in."""
MOST_FIGHTERS = 22

# Always dark: a bright screen dazzles a dim room.
_BACKGROUND, _CARD, _ACTIVE, _TRACK = "#12151a", "#1e232b", "#3a3220", "#39414c"
_TEXT, _MUTED, _GOLD, _FRIEND, _FOE = "#f1f2f4", "#a0a9b4", "#f2c469", "#6cb9d8", "#f28b82"
_MARKS = {"success": "#74c78f", "failure": _GOLD, "injury": _FOE}
_HEALTH = {"good": _MARKS["success"], "warn": _GOLD, "bad": _FOE}
_MARGIN, _GAP, _TOP, _TALLEST_ROW = 56, 12, 190, 144
_ROWS_IN_A_COLUMN = MOST_FIGHTERS // 2
_BESIDE_MAP, _ROWS_BESIDE_MAP = 520, 7
_Align = Qt.AlignmentFlag
_LEFT, _RIGHT = _Align.AlignLeft | _Align.AlignVCenter, _Align.AlignRight | _Align.AlignVCenter


def visible_fighters(fighters: tuple[DisplayRow, ...], most: int = MOST_FIGHTERS) -> tuple[DisplayRow, ...]:
    """The combatants to list. If there are more than `most`, the page that includes whoever has the turn."""
    turn = next((place for place, each in enumerate(fighters) if each.has_turn), 0)
    first = max(0, min(turn - turn % most, len(fighters) - most))
    return fighters[first : first + most]


class ScenePainter:
    def __init__(self, painter: QPainter, scene: DisplayState) -> None:
        self._painter, self._scene = painter, scene

    def paint(self, window: QRectF) -> None:
        scale = min(window.width() / WIDTH, window.height() / HEIGHT)
        self._painter.fillRect(window, QColor(_BACKGROUND))
        self._painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        self._painter.scale(scale, scale)
        page = QRectF(0, 0, window.width() / scale, window.height() / scale).adjusted(_MARGIN, 36, -_MARGIN, -48)
        body = page.adjusted(0, _TOP - page.top(), 0, 0)
        self._heading(QRectF(page.left(), page.top(), page.width(), 100))
        if self._scene.map:
            self._with_map(body, self._scene.map)
            return
        if fighters := self._scene.fighters:
            split = body.width() * (0.66 if len(fighters) > _ROWS_IN_A_COLUMN else 0.56)
            self._order(body.adjusted(0, 0, split - body.width(), 0))
            body.adjust(split + _MARGIN, 0, 0, 0)
        self._rolls(body, 32 if fighters else 44)

    def _with_map(self, body: QRectF, shown: DisplayMap) -> None:
        from gurps_desk.qt.display.map_painter import paint_map

        paint_map(self._painter, body.adjusted(0, -44, -_BESIDE_MAP - _MARGIN / 2, 20), shown, QColor(_BACKGROUND))
        side = body.adjusted(body.width() - _BESIDE_MAP, 0, 0, 0)
        order = min(side.height() * 0.62, len(self._scene.fighters) * 84)
        if self._scene.fighters:
            self._order(side.adjusted(0, 0, 0, order - side.height()), _ROWS_BESIDE_MAP)
        self._rolls(side.adjusted(0, order + 64, 0, 0), 24)

    def _heading(self, room: QRectF) -> None:
        scene = self._scene
        acting = next((each for each in scene.fighters if each.has_turn), None)
        clock = self._text(room, scene.clock, 44, _MUTED, align=_RIGHT)
        room = room.adjusted(0, 0, -clock - _MARGIN, 0)
        taken = self._text(room, f"Round {scene.round}" if scene.round else scene.title, 72, _TEXT, bold=True)
        if acting:
            self._text(room.adjusted(taken + _MARGIN, 0, 0, 0), f"{acting.name}’s turn", 72, _GOLD, bold=True)

    def _order(self, room: QRectF, most: int = MOST_FIGHTERS) -> None:
        shown, everyone = visible_fighters(self._scene.fighters, most), len(self._scene.fighters)
        self._caption(room, "TURN ORDER" + (f" · {len(shown)} OF {everyone}" if len(shown) < everyone else ""))
        columns = math.ceil(len(shown) / _ROWS_IN_A_COLUMN)
        rows = math.ceil(len(shown) / columns)
        width, height = (room.width() + _GAP) / columns, min((room.height() + _GAP) / rows, _TALLEST_ROW)
        for place, fighter in enumerate(shown):
            column, row = divmod(place, rows)
            self._card(
                QRectF(room.left() + column * width, room.top() + row * height, width - _GAP, height - _GAP), fighter
            )

    def _card(self, card: QRectF, fighter: DisplayRow) -> None:
        painter, unit = self._painter, min(card.height() / 100, card.width() / 680)
        painter.setOpacity(0.55 if fighter.out and not fighter.has_turn else 1)
        self._box(card, _ACTIVE if fighter.has_turn else _CARD, 14, _GOLD if fighter.has_turn else "")
        spare = card.height() / 2 - 50 * unit
        card = card.adjusted(0, spare, 0, -spare)
        self._avatar(QRectF(card.left() + 14 * unit, card.top() + 12 * unit, 76 * unit, 76 * unit), fighter)
        words = card.adjusted(108 * unit, 6 * unit, -22 * unit, -6 * unit)
        if fighter.hp_share is not None:
            gauge = QRectF(words.right() - 170 * unit, words.top(), 170 * unit, words.height())
            self._gauge(gauge, fighter.health, fighter.hp_share, unit)
            words.setRight(gauge.left() - 16 * unit)
        if fighter.status:
            self._text(words.adjusted(0, 52 * unit, 0, 0), fighter.status, 26 * unit, _TEXT if fighter.out else _GOLD)
            words.setHeight(56 * unit)
        self._text(words, fighter.name, 40 * unit, _TEXT, bold=True)
        painter.setOpacity(1)

    def _avatar(self, room: QRectF, fighter: DisplayRow) -> None:
        """Paint a portrait or initials, in a round frame for a friend and a square one for a foe."""
        tone, corner = (_FRIEND, room.width() / 2) if fighter.friendly else (_FOE, room.width() / 8)
        self._box(room, _BACKGROUND, corner, tone)
        frame = QPainterPath()
        frame.addRoundedRect(room.adjusted(3, 3, -3, -3), corner, corner)
        if not paint_portrait(self._painter, fighter.portrait, frame):
            size = room.height() / max(2.4, len(fighter.initials))
            self._text(room, fighter.initials, size, tone, bold=True, align=_Align.AlignCenter)

    def _gauge(self, room: QRectF, health: str, hp_share: float, unit: float) -> None:
        self._text(room.adjusted(0, 6 * unit, 0, -34 * unit), health, 28 * unit, _TEXT, align=_RIGHT)
        bar = QRectF(room.left(), room.bottom() - 28 * unit, room.width(), 12 * unit)
        self._box(bar, _TRACK, 6 * unit)
        bar.setWidth(bar.width() * hp_share)
        self._box(bar, _HEALTH[health_band(hp_share)], 6 * unit)

    def _rolls(self, room: QRectF, size: int) -> None:
        self._caption(room, "LATEST ROLLS")
        for place, line in enumerate(self._scene.lines or [DisplayLine("Rolls made in the open appear here.", "note")]):
            self._use_font(size * (1 if place else 1.2), _MUTED if place > 2 else _TEXT, bold=not place)
            words = room.adjusted(28, 0, 0, 0)
            text = in_chosen_units(line.text)
            height = self._painter.boundingRect(words, Qt.TextFlag.TextWordWrap, text).height()
            if place and height > room.height():
                return
            self._painter.drawText(words, Qt.TextFlag.TextWordWrap, text)
            self._box(QRectF(room.left(), room.top() + 4, 8, height - 8), _MARKS.get(line.kind, _TRACK), 4)
            room = room.adjusted(0, height + size * 0.7, 0, 0)

    def _caption(self, over: QRectF, text: str) -> None:
        self._text(QRectF(over.left(), over.top() - 48, over.width(), 36), text, 24, _MUTED, bold=True)

    def _box(self, room: QRectF, fill: str, corner: float, edge: str = "") -> None:
        self._painter.setPen(QPen(QColor(edge), 4) if edge else QPen(Qt.PenStyle.NoPen))
        self._painter.setBrush(QColor(fill))
        self._painter.drawRoundedRect(room, corner, corner)

    def _text(self, room: QRectF, text: str, size: float, tone: str, bold: bool = False, align: _Align = _LEFT) -> int:
        """Draw one line of text, shrunk a little and then elided if it does not fit. Returns its width."""
        self._use_font(size, tone, bold)
        if (wanted := self._painter.fontMetrics().horizontalAdvance(text)) > room.width():
            self._use_font(size * max(0.7, room.width() / (wanted + 8)), tone, bold)
        metrics = self._painter.fontMetrics()
        text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, int(room.width()))
        self._painter.drawText(room, align | Qt.TextFlag.TextSingleLine, text)
        return metrics.horizontalAdvance(text)

    def _use_font(self, size: float, tone: str, bold: bool) -> None:
        font = QFont(self._painter.font())
        font.setPixelSize(max(1, int(size)))
        font.setBold(bold)
        self._painter.setFont(font)
        self._painter.setPen(QColor(tone))
