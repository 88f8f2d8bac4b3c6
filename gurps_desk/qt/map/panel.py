"""The map dock: a bar of tools, the map, and a line that says what is under the pointer."""

from functools import partial

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QAction, QActionGroup, QIcon, QShowEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton, QWidget

from gurps_desk.core.hexes import Hex, facing_toward
from gurps_desk.model.battle_map import TERRAIN_NAMES
from gurps_desk.model.map_pictures import picture_on
from gurps_desk.play.commands import maps
from gurps_desk.play.state.battle_map.map_figures import map_of
from gurps_desk.play.views.map_plans import door_near
from gurps_desk.play.views.map_tokens import Token, tokens
from gurps_desk.qt.combat import menus
from gurps_desk.qt.combat.fight_header import CommandBar
from gurps_desk.qt.combat.form_keys import FormKeys, KeyBindings
from gurps_desk.qt.combat.panel import CombatPanel
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.map.drawing_tools import Brush, PictureMover
from gurps_desk.qt.map.play_tool import PlayTool
from gurps_desk.qt.map_view.field_painter import terrain_swatch
from gurps_desk.qt.map_view.ground_image import GroundLoader
from gurps_desk.qt.map_view.marks import Marks
from gurps_desk.qt.map_view.shapes import bounds_of
from gurps_desk.qt.map_view.tool import Pointer, Tool
from gurps_desk.qt.map_view.view import ZOOM_STEP, MapView
from gurps_desk.qt.widgets.actions import action
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.labels import escape_mnemonic, plain_label
from gurps_desk.qt.widgets.layouts import column_of

_ARROWS = {"Up": (0, -1), "Down": (0, 1), "Left": (-1, 0), "Right": (1, 0)}
_COVERING = (("Hide from the players", "hidden", True), ("Show to the players", "eye", False))


class MapPanel(QWidget):
    def __init__(self, desk: Desk, combat: CombatPanel, map_menu: QMenu) -> None:
        super().__init__()
        self._desk, self._combat = desk, combat
        self._acting = ""
        self.view, self.status = MapView(), plain_label(role="caption", wrap=True)
        self.status.setFixedHeight(2 * self.status.fontMetrics().lineSpacing())
        self.status.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.play = PlayTool(desk, self.view, combat, self._say)
        self.tools: dict[Tool, QAction] = {}
        self._make_tools()
        self._make_actions()
        self.bar = CommandBar("Map", list(self.tools.values()))
        self.bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        self.bar.addSeparator()
        self.bar.addActions(self._zooms)
        self.bar.addSeparator()
        more = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup, autoRaise=True)
        more.setText("Map…")
        more.setMenu(map_menu)
        self.bar.addWidget(more)
        column_of(self.bar, (self.view, 1), self.status, on=self, margins=(2, 0, 6, 0), spacing=2)
        self.setFocusProxy(self.view)
        FormKeys(self, self._keys).watch(self.view)
        self.view.menu_wanted.connect(self._show_menu)
        # Deferred, so that one step of play is drawn once, though both signals fire for it.
        self._stale = QTimer(self, singleShot=True, interval=0)
        self._stale.timeout.connect(self.refresh)
        desk.changed.connect(lambda: self._stale.start())
        combat.turn_changed.connect(self._stale.start)
        self._ground = GroundLoader(self)
        self._ground.loaded.connect(self.refresh, Qt.ConnectionType.QueuedConnection)
        self.use(self.play)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        campaign = self._desk.campaign
        battle_map = map_of(campaign)
        self.view.show_map(battle_map, self._ground.if_ready(picture_on(campaign, battle_map)), tokens(campaign))
        self.tools[self._mover].setVisible(bool(battle_map and battle_map.ground))
        if self.view.tool is not self.play and self.tools[self.view.tool].isVisible():
            return
        self.use(self.play)
        acting = self.play.plans.mover if self.play.plans else None
        if acting and acting.character != self._acting:
            self.view.bring_into_view(acting.position.hex)
            self.view.put_cursor(None)
        self._acting = acting.character if acting else ""

    def use(self, tool: Tool) -> None:
        self.view.tool = tool
        self.tools[tool].setChecked(True)
        if tool is self.play:
            self.play.refresh()
        else:
            self.view.marks.show(Marks())
            self._say("")

    def _say(self, text: str) -> None:
        self.status.setText(text or self.view.tool.hint)
        self.view.setAccessibleDescription(self.status.text())

    def _make_tools(self) -> None:
        brush, self._mover = partial(Brush, self._desk, self.view), PictureMover(self._desk, self.view)
        offered: list[tuple[str, QIcon, Tool]] = [("Play", icon("pointer"), self.play)]
        for terrain in sorted(TERRAIN_NAMES, key=lambda each: each == "open"):
            name = f"Paint {TERRAIN_NAMES[terrain].lower()}"
            offered.append((name, QIcon(terrain_swatch(terrain)), brush(name, partial(maps.paint, terrain=terrain))))
        for name, icon_name, covered in _COVERING:
            offered.append((name, icon(icon_name), brush(name, partial(maps.set_covered, covered=covered))))
        offered.append(("Move the picture", icon("image"), self._mover))
        group = QActionGroup(self)
        for number, (name, drawing, tool) in enumerate(offered, 1):
            self.tools[tool] = made = action(self, name, partial(self._pick, tool), str(number % 10), local=True)
            made.setIcon(drawing)
            group.addAction(made).setCheckable(True)

    def _make_actions(self) -> None:
        local = partial(action, self, local=True)
        self._zooms = [
            local("Zoom the Map In", partial(self.view.zoom, ZOOM_STEP), "+; =", "add"),
            local("Zoom the Map Out", partial(self.view.zoom, 1 / ZOOM_STEP), "-", "remove"),
            local("Show Everyone", self.view.frame_tokens, "E", "people"),
            local("Show the Whole Map", self._frame_map, "W", "map"),
        ]
        self._at_hex = [
            local("Put Here", self._put_here, "P"),
            local("Turn to Face Here", self._face_here, "F"),
            local("Open or Close the Door", self._toggle_door, "D"),
        ]
        self._of_turn = [
            local("Turn Left", partial(self._turn, -1), "["),
            local("Turn Right", partial(self._turn, 1), "]"),
            local("Stay Put", self._stay, "S"),
            local("Move After the Attack, or Before", self._swap_order, "A"),
            local("Kneel or Rise in Place of a Step", self._swap_posture, "K"),
        ]
        self._heights = [
            local("A Yard Higher", partial(self._change_height, 1), "PgUp"),
            local("A Yard Lower", partial(self._change_height, -1), "PgDown"),
        ]
        local("Go to the Next Token", partial(self._next_token, 1), "N")
        local("Go to the Previous Token", partial(self._next_token, -1), "Shift+N")

    def _keys(self) -> KeyBindings:
        arrows = {
            prefix + name: partial(self._step_cursor, *by, shift=bool(prefix))
            for name, by in _ARROWS.items()
            for prefix in ("", "Shift+")
        }
        clicks: KeyBindings = {"Space": self._click, "Shift+Space": partial(self._click, shift=True)}
        return {**arrows, **clicks, "Enter": self._go_on, "Esc": self._escape}

    def _pick(self, tool: Tool) -> None:
        self.use(tool)
        self.view.setFocus()

    def _frame_map(self) -> None:
        if self.view.map:
            self.view.frame(bounds_of(self.view.map))

    @property
    def _selected(self) -> Token | None:
        return self.view.token(row.id) if (row := self._combat.table.current()) else None

    @property
    def _cursor(self) -> Hex:
        """The cursor's hex. Until the cursor is moved, that is the selected token's."""
        return self.view.cursor_hex or (token.hexes[0] if (token := self._selected) else Hex(0, 0))

    def _move_cursor(self, place: Hex) -> None:
        if self.view.map and self.view.map.holds(place):
            self.view.bring_into_view(place)
            self.view.put_cursor(place)
            self.view.tool.hover(Pointer.on(place))

    def _step_cursor(self, across: int, down: int, *, shift: bool) -> None:
        start = self._cursor
        self._move_cursor(Hex.in_grid(start.column + across, start.row + down))
        if shift:
            self.view.tool.step(start, self._cursor)

    def _next_token(self, by: int) -> None:
        heads = list(dict.fromkeys(token.hexes[0] for token in tokens(self._desk.campaign)))
        if heads:
            self._move_cursor(heads[(heads.index(self._cursor) + by) % len(heads) if self._cursor in heads else 0])

    def _click(self, *, shift: bool = False) -> None:
        self.view.tool.press(pointer := Pointer.on(self._cursor, shift))
        self.view.tool.release(pointer)

    def _go_on(self) -> None:
        self.use(self.play)
        self._combat.press_enter()

    def _escape(self) -> None:
        self._combat.setFocus() if self.view.tool is self.play else self.use(self.play)

    def _put_here(self) -> None:
        if token := self._selected:
            self.play.put(token, self._cursor)

    def _is_turning_on_the_card(self) -> bool:
        """Whether turning is part of the turn on the card. Otherwise the GM turns the selected token freely."""
        return bool(self.play.plans and (token := self._selected) and token.character == self._acting)

    def _face_here(self) -> None:
        if self.play.plans and self._is_turning_on_the_card():
            self.play.declare(self.play.plans.facing(self._cursor), "This maneuver does not allow that facing.")
        elif (token := self._selected) and token.hexes[0] != self._cursor:
            self.play.put(token, token.hexes[0], facing_toward(token.hexes[0], self._cursor))

    def _turn(self, by: int) -> None:
        if self.play.plans and self._is_turning_on_the_card():
            self.play.declare(self.play.plans.turned(by), "This maneuver allows no other facing.")
        elif token := self._selected:
            self.play.put(token, token.hexes[0], token.facing + by)

    def _swap_order(self) -> None:
        if self.play.plans:
            self.play.declare(self.play.plans.with_order_swapped(), "Choose a hex to move to first.")

    def _swap_posture(self) -> None:
        if self.play.plans:
            self.play.declare(self.play.plans.with_posture_toggled(), "From this posture, that takes Change Posture.")

    def _change_height(self, yards: int) -> None:
        if token := self._selected:
            self.play.set_height(token, token.height + yards)

    def _stay(self) -> None:
        if self.play.plans:
            self.play.declare(self.play.plans.staying())

    def _door(self) -> int | None:
        return door_near(self.view.map, self._cursor.centre, 1) if self.view.map else None

    def _toggle_door(self) -> None:
        if (door := self._door()) is not None:
            self.play.toggle_door(door)

    def _show_menu(self, at: QPoint) -> None:
        if there := self.view.tokens_in(self._cursor):
            self._combat.table.select(there[0].character)
        put, face, door = self._at_hex
        name = escape_mnemonic(token.name) if (token := self._selected) else "Nobody"
        put.setText(f"Put {name} Here")
        face.setText(f"Turn {name} to Face Here")
        turning = self._of_turn if self._is_turning_on_the_card() else self._of_turn[:2] if there else []
        doors, personal = [door] * (self._door() is not None), self._combat.combatant_menu_sections
        menus.pop_up(self, at, doors, turning, *([self._heights, *personal] if there else [[put, face]]))
