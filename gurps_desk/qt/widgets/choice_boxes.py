"""Drop-down lists, and the spin box for a modifier."""

import math
import time
from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QApplication, QComboBox, QSpinBox, QStyle, QStyleOptionComboBox, QStylePainter

from gurps_desk.qt.widgets.table_model import FOREGROUND
from gurps_desk.qt.widgets.theme import colour

DICE_MODES = {"own": "Real dice only", "ask": "Real or computer dice", "automatic": "Computer dice only"}
_NARROW = QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
"""The size policy that keeps a long choice from widening the form."""


def elide_choice(text: str, metrics: QFontMetrics, room: int) -> str:
    """Fit `text` into `room` pixels: first drop trailing details after a ` · `, then elide the name's middle."""
    while metrics.horizontalAdvance(text) > room and " · " in text:
        text = text[: max(text.rfind(" · "), text.rfind(", "))] + "…"
    return metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, room)


class ChoiceBox(QComboBox):
    """A drop-down list of keyed choices. A refused choice is greyed, with its reason, but can still be picked."""

    def __init__(self, name: str, refusal: Callable[[str], str] = lambda key: "") -> None:
        super().__init__(maxVisibleItems=24, minimumContentsLength=6)
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(_NARROW)
        self._refusal = refusal
        self._offered: dict[str, str] = {}
        self._typed_at = -math.inf

    @property
    def key(self) -> str:
        return list(self._offered)[self.currentIndex()] if self._offered else ""

    def offer(self, choices: Mapping[str, str], chosen: str | None = None) -> None:
        """Fill the list without a signal, keeping the choice unless another is given."""
        chosen = self.key if chosen is None else chosen
        with QSignalBlocker(self):
            if list(choices.items()) != list(self._offered.items()):
                self._offered = dict(choices)
                self.clear()
                self.addItems(list(choices.values()))
            self.choose(chosen)

    def choose(self, key: str) -> None:
        """Select `key`, or the first choice if `key` is not offered."""
        self.setCurrentIndex(list(self._offered).index(key) if key in self._offered else 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Let a name such as “Bandit 4” be typed in full: a space within it does not open the list."""
        mid_name = time.monotonic() - self._typed_at < QApplication.keyboardInputInterval() / 1000
        if event.text() == " " and mid_name:
            self.view().keyboardSearch(" ")
        else:
            super().keyPressEvent(event)
        if event.text().strip() or mid_name:
            self._typed_at = time.monotonic()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint like a normal combo box, but elide long text so that no number is cut in half."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        box, field = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(box, option, field, self).width()
        option.currentText = elide_choice(self.currentText(), self.fontMetrics(), room)
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        for place, (key, words) in enumerate(self._offered.items()):
            reason = self._refusal(key).removeprefix(f"{words} ")
            self.setItemText(place, f"{words} — {reason}" if reason else words)
            self.setItemData(place, colour("disabled") if reason else None, FOREGROUND)
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        self.view().installEventFilter(self)
        super().showPopup()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Remove the refusals from the items when the list hides. Esc closes it without calling `hidePopup`."""
        if event.type() == QEvent.Type.Hide:
            for place, words in enumerate(self._offered.values()):
                self.setItemText(place, words)
        return False


def wide_choice_box(name: str, choices: Mapping[str, str], chosen: str = "") -> ChoiceBox:
    """A `ChoiceBox` that is as wide as its longest choice."""
    box = ChoiceBox(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContentsOnFirstShow)
    box.offer(choices, chosen)
    return box


class SuggestionBox(QComboBox):
    """Free text, with a list to pick from."""

    def __init__(self, name: str, placeholder: str) -> None:
        super().__init__(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert, maxVisibleItems=24)
        self.setSizeAdjustPolicy(_NARROW)
        self.setAccessibleName(name)
        if edit := self.lineEdit():
            edit.setPlaceholderText(placeholder)

    def suggest(self, names: list[str]) -> None:
        if names != [self.itemText(place) for place in range(self.count())]:
            typed = self.currentText()
            with QSignalBlocker(self):
                self.clear()
                self.addItems(names)
                self.setCurrentIndex(-1)
                self.setEditText(typed)


class ModifierBox(QSpinBox):
    def __init__(self, name: str) -> None:
        super().__init__(minimum=-99, maximum=99)
        self.setAccessibleName(name)

    def textFromValue(self, value: int) -> str:
        return f"{value:+}" if value else "0"
