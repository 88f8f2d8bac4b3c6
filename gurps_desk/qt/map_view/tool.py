"""The base class for map tools, which decide what the mouse and the keys do on the map."""

from typing import NamedTuple

from gurps_desk.core.hexes import Hex, Point


class Pointer(NamedTuple):
    hex: Hex
    point: Point
    shift: bool = False

    @staticmethod
    def on(place: Hex, shift: bool = False) -> "Pointer":
        """A pointer at the centre of a hex, for a key pressed at the cursor."""
        return Pointer(place, place.centre, shift)


class Tool:
    """Handles input on the map. The space bar arrives as a press and a release at the cursor."""

    hint = ""
    dragging = False
    """Whether the tool handles the drag that the last press began. Otherwise the drag pans the map."""

    def hover(self, pointer: Pointer | None) -> None:
        """Called when the pointer enters a hex, and with None when it leaves the map."""

    def press(self, pointer: Pointer) -> None: ...

    def drag(self, pointer: Pointer) -> None: ...

    def release(self, pointer: Pointer) -> None: ...

    def step(self, start: Hex, end: Hex) -> None:
        """Called when Shift and an arrow key have moved the cursor."""

    def double_click(self, pointer: Pointer) -> bool:
        """Return whether the double click was handled. If not, it counts as another press."""
        return False
