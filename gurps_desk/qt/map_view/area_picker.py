"""A small map on which an area spell is placed and drawn before it is cast."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gurps_desk.core.hexes import Hex
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.map_pictures import picture_on
from gurps_desk.play.state.attacks.map_areas import SpellArea, spell_area
from gurps_desk.play.state.battle_map.map_figures import figure_of, map_in_use
from gurps_desk.play.views.map_tokens import tokens
from gurps_desk.qt.map_view.marks import Marks
from gurps_desk.qt.map_view.tool import Pointer, Tool
from gurps_desk.qt.map_view.view import MapView
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import column_of

_ARROWS = {Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1), Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0)}


class AreaPicker(QWidget, Tool):
    picked = Signal()

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign, self._caster = campaign, ""
        self.centre: Hex | None = None
        self.view, battle_map = MapView(), map_in_use(campaign)
        self.view.tool = self
        self.setFixedWidth(440)
        # The fields beside it set the height, so that the dialog fits a small screen.
        self.view.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.view.setAccessibleName("Centre of the area")
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.show_map(battle_map, picture_on(campaign, battle_map), tokens(campaign))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        caption = plain_label("Click the area’s centre, or Tab here and move it with the arrows.", "caption")
        column_of((self.view, 1), caption, on=self, margins=0, spacing=4)

    def centre_on(self, character_id: str) -> None:
        figure = figure_of(self._campaign, character_id)
        self.centre = figure.position.hex if figure else None

    def show_area(self, caster: str, radius: int) -> SpellArea | None:
        """Draw the spell's area and return it. None until a centre is chosen."""
        self._caster, figure = caster, figure_of(self._campaign, caster)
        cast = spell_area(self._campaign, figure, self.centre, radius) if figure and self.centre else None
        self.view.marks.show(Marks(area=cast.hexes if cast else ()))
        return cast

    def release(self, pointer: Pointer) -> None:
        self._pick(pointer.hex)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        caster, by = figure_of(self._campaign, self._caster), _ARROWS.get(Qt.Key(event.key()))
        if not (by and caster):
            super().keyPressEvent(event)
            return
        start = self.centre or caster.position.hex
        self._pick(Hex.in_grid(start.column + by[0], start.row + by[1]))

    def _pick(self, place: Hex) -> None:
        if map_in_use(self._campaign).holds(place):
            self.centre = place
            self.view.bring_into_view(place)
            self.picked.emit()
