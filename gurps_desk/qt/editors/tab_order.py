"""Moving the focus through forms whose fields come and go."""

from collections.abc import Iterator
from functools import cmp_to_key

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QScrollArea, QWidget


def _compare_positions(one: QWidget, other: QWidget) -> int:
    first, second = one.geometry(), other.geometry()
    side_by_side = first.top() <= second.bottom() and second.top() <= first.bottom()
    return first.left() - second.left() if side_by_side else first.top() - second.top()


def reading_order(part: QWidget) -> Iterator[QWidget]:
    """The widgets within `part` that Tab stops at, in their order on screen."""
    # Not by walking the layouts: PySide keeps hold of layout items that Qt has freed, and crashes later.
    inner = (child for child in part.children() if isinstance(child, QWidget) and not child.isWindow())
    for child in sorted(
        (child for child in inner if child.isVisible() and child.isEnabled()), key=cmp_to_key(_compare_positions)
    ):
        if child.focusPolicy() & Qt.FocusPolicy.TabFocus and not child.focusProxy():
            yield child
        else:
            yield from reading_order(child)


class TabOrderDialog(QDialog):
    """A dialog in which Tab follows the order on screen, and the focused widget is scrolled into view."""

    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._follow_focus)

    def focusNextPrevChild(self, forward: bool) -> bool:
        # Fields come and go, so the order in which they were made is not the order on screen.
        stops, current = list(reading_order(self)), self.focusWidget()
        place = stops.index(current) + (1 if forward else -1) if current in stops else 0
        stop = stops[place % len(stops)]
        stop.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
        return True

    def _follow_focus(self) -> None:
        # A card that was just added has no place until the page is laid out again.
        QTimer.singleShot(30, self, self._scroll_to_focus)

    def _scroll_to_focus(self) -> None:
        widget = self.focusWidget()
        for area in self.findChildren(QScrollArea):
            if widget and area.isAncestorOf(widget):
                area.ensureWidgetVisible(widget)
