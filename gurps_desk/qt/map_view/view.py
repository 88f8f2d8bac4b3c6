"""The map on screen: its tokens, its cursor, panning and zooming. What a click does is up to the tool."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPen,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView

from gurps_desk.core.hexes import Hex
from gurps_desk.model.battle_map import BattleMap
from gurps_desk.model.picture import Picture
from gurps_desk.play.views.map_tokens import Token
from gurps_desk.qt.map_view.field_painter import FieldColours, paint_field
from gurps_desk.qt.map_view.marks import MarkItems
from gurps_desk.qt.map_view.shapes import HEXAGON, YARD, bounds_of, box_around, centre_of, hex_at
from gurps_desk.qt.map_view.token_item import TokenItem
from gurps_desk.qt.map_view.token_painter import shared_hex_offsets
from gurps_desk.qt.map_view.tool import Pointer, Tool
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.theme import colour

_LEAST_ZOOM, _MOST_ZOOM, _FRAMING_ZOOM = 0.04, 4, 0.9
ZOOM_STEP = 1.25
_COVERED = QColor(0, 0, 0, 140)
_Button = Qt.MouseButton


class MapView(QGraphicsView):
    menu_wanted = Signal(QPoint)
    """Asks for a context menu at this screen position. The cursor is already on the hex that was clicked."""

    def __init__(self) -> None:
        super().__init__()
        self.setScene(scene := QGraphicsScene(self))
        scene.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setAccessibleName("Map")
        self.setInteractive(False)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheBackground)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setResizeAnchor(QGraphicsView.ViewportAnchor.AnchorViewCenter)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.viewport().setMouseTracking(True)
        self.map: BattleMap | None = None
        self.tokens: dict[str, TokenItem] = {}
        self.marks, self.tool = MarkItems(scene), Tool()
        self.cursor_hex: Hex | None = None
        self._picture: Picture | None = None
        self._cursor = scene.addPolygon(HEXAGON)
        self._cursor.setZValue(6)
        self._tag = plain_label(role="map-tag")
        self._tag.setParent(self)
        self._tag.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._pressed_at, self._last_at = QPoint(), QPoint()
        self._clicking = False
        """Whether the release of the button will count as a click."""
        self._framed = True
        """Whether the view is still as `frame_tokens` left it."""
        self.put_cursor(None)

    def show_map(self, battle_map: BattleMap | None, picture: Picture | None, tokens: Sequence[Token]) -> None:
        old, same_picture = self.map, picture is self._picture
        self.map, self._picture = battle_map, picture
        for gone in self.tokens.keys() - {each.character for each in tokens}:
            self.scene().removeItem(self.tokens.pop(gone))
        shifted, newcomers = shared_hex_offsets(tokens), any(each.character not in self.tokens for each in tokens)
        for token in tokens:
            if token.character not in self.tokens:
                self.tokens[token.character] = TokenItem()
                self.scene().addItem(self.tokens[token.character])
            self.tokens[token.character].show_token(token, shifted.get(token.character))
        if battle_map and not (battle_map is old and same_picture):
            room = 40 * YARD
            self.setSceneRect(bounds_of(battle_map).adjusted(-room, -room, room, room))
            changed = _changed_part(old, battle_map) if same_picture else QRectF()
            self.invalidateScene(changed, QGraphicsScene.SceneLayer.BackgroundLayer)
            # The scene loses its own update if the view is painted first, as it is during a drag.
            self.viewport().update()
            if not old or (old.id != battle_map.id and old.terrain is not battle_map.terrain):
                self.frame_tokens()
        if newcomers and self._framed:
            self.frame_tokens()

    def token(self, character_id: str) -> Token | None:
        return item.token if (item := self.tokens.get(character_id)) else None

    def tokens_in(self, place: Hex) -> list[Token]:
        """The tokens in a hex, with combatants who are still fighting first."""
        there = (item.token for item in self.tokens.values() if item.token and place in item.token.hexes)
        return sorted(there, key=lambda token: token.out)

    def put_cursor(self, place: Hex | None) -> None:
        self.cursor_hex = place
        self._cursor.setVisible(place is not None)
        self._cursor.setPen(QPen(colour("text"), 2.5))
        self._cursor.setPos(centre_of(place or Hex(0, 0)))
        self.tag_cursor("")

    def tag_cursor(self, text: str) -> None:
        """Show a short figure above the cursor."""
        self._tag.setVisible(bool(text and self.cursor_hex))
        if text and self.cursor_hex:
            self._tag.setText(text)
            self._tag.adjustSize()
            top = self.mapFromScene(centre_of(self.cursor_hex) - QPointF(0, YARD * 0.6))
            self._tag.move(top - QPoint(self._tag.width() // 2, self._tag.height()))

    def frame_tokens(self) -> None:
        """Show everyone, with room to move."""
        places = [place for item in self.tokens.values() if item.token for place in item.token.hexes]
        if self.map:
            self.frame(box_around(places, 3) & bounds_of(self.map) if places else bounds_of(self.map))
        self._framed = True

    def frame(self, box: QRectF) -> None:
        size = self.viewport().size()
        self._set_zoom(min(size.width() / box.width(), size.height() / box.height(), _FRAMING_ZOOM))
        self.centerOn(box.center())

    def bring_into_view(self, place: Hex) -> None:
        self.ensureVisible(box_around([place]), 30, 30)

    def zoom(self, factor: float, about: QPoint | None = None) -> None:
        about = self.viewport().rect().center() if about is None else about
        fixed = self.mapToScene(about)
        self._set_zoom(self.transform().m11() * factor)
        self.pan(about - self.mapFromScene(fixed))

    def pan(self, by: QPoint) -> None:
        self._framed = False
        self.tag_cursor("")
        for bar, pixels in ((self.horizontalScrollBar(), by.x()), (self.verticalScrollBar(), by.y())):
            bar.setValue(bar.value() - pixels)

    def _set_zoom(self, zoom: float) -> None:
        self._framed, zoom = False, max(_LEAST_ZOOM, min(zoom, _MOST_ZOOM))
        self.tag_cursor("")
        self.setTransform(QTransform.fromScale(zoom, zoom))

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(rect, colour("window"))
        if self.map:
            colours = FieldColours(colour("surface"), colour("text"), _COVERED)
            paint_field(painter, QRectF(rect), self.map, self._picture, colours)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._framed:
            self.frame_tokens()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange):
            self.resetCachedContent()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom(1 + event.value(), event.position().toPoint())
        elif event.type() == QEvent.Type.Leave and not self.hasFocus():
            self.put_cursor(None)
            self.tool.hover(None)
        return super().viewportEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. Two fingers on a trackpad pan, unless Ctrl is held."""
        if event.phase() == Qt.ScrollPhase.NoScrollPhase or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom(ZOOM_STEP ** (event.angleDelta().y() / 120), event.position().toPoint())
        else:
            self.pan(event.pixelDelta())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = self._last_at = event.position().toPoint()
        self._clicking = True
        if event.button() == _Button.LeftButton:
            self.tool.press(self._pointer(event))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == _Button.LeftButton and self.tool.double_click(self._pointer(event)):
            self._clicking = False
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at, pointer = event.position().toPoint(), self._pointer(event)
        if event.buttons() and not (event.buttons() == _Button.LeftButton and self.tool.dragging):
            self._clicking = self._clicking and (at - self._pressed_at).manhattanLength() < 8
            if not self._clicking:
                self.pan(at - self._last_at)
                self._last_at = at
            return
        moved_on = pointer.hex != self.cursor_hex
        if moved_on:
            self.put_cursor(pointer.hex if self.map and self.map.holds(pointer.hex) else None)
        if event.buttons():
            self.tool.drag(pointer)
        elif moved_on:
            self.tool.hover(pointer if self.cursor_hex else None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pointer = self._pointer(event)
        if not (self._clicking and self.map):
            return
        if event.button() == _Button.LeftButton:
            self.tool.release(pointer)
        elif event.button() == _Button.RightButton and self.map.holds(pointer.hex):
            self.put_cursor(pointer.hex)
            self.menu_wanted.emit(event.globalPosition().toPoint())

    def _pointer(self, event: QMouseEvent) -> Pointer:
        point = self.mapToScene(event.position().toPoint())
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        return Pointer(hex_at(point), (point.x() / YARD, point.y() / YARD), shift)


def _changed_part(old: BattleMap | None, new: BattleMap) -> QRectF:
    """The box to redraw: only the changed rows after painting hexes, and otherwise a null box, for the whole scene."""
    if not old or any(getattr(old, name) != value for name, value in new if name not in ("terrain", "covered")):
        return QRectF()
    pairs = ((old.terrain, new.terrain), (old.covered, new.covered))
    rows = [row for row in range(new.rows) if any(a[row : row + 1] != b[row : row + 1] for a, b in pairs)] or [0]
    return box_around([Hex.in_grid(0, rows[0]), Hex.in_grid(new.columns, rows[-1])], 1.5)
