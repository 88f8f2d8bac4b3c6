"""Small parts that the card, the prompt and the set-up share."""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QGridLayout,
    QLineEdit,
    QSizePolicy,
    QSpinBox,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QVBoxLayout,
    QWidget,
)

from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.models import FOREGROUND
from gurps_desk.qt.widgets.theme import colour

Bindings = Mapping[str, Callable[[], object]]


class Keys(QObject):
    """Keys that belong to a form while one of its fields has the focus, ahead of the field itself and the menus."""

    def __init__(self, form: QWidget, bindings: Callable[[], Bindings]) -> None:
        super().__init__(form)
        self._bindings = bindings

    def watch(self, *widgets: QWidget) -> None:
        for widget in widgets:
            widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        name = QKeySequence(event.keyCombination()).toString().replace("Num+", "").replace("Return", "Enter")
        if (run := self._bindings().get(name)) is None:
            # A key that nothing answers just now, such as Retreat when there is none, must not be typed instead.
            stray = event.type() == QEvent.Type.KeyPress and name[:-1] == "Alt+"
            return stray and isinstance(watched, QLineEdit | Picker)
        event.accept()
        # A held Enter must not play on through the fight.
        if event.type() == QEvent.Type.KeyPress and not (event.isAutoRepeat() and name.endswith("Enter")):
            if name == "Enter" and isinstance(watched, QAbstractButton) and not watched.isCheckable():
                run = watched.click
            run()
        return True


class NameBox(QComboBox):
    """A whole name can be typed, such as “Bandit 4”: a space in the middle of one does not open the list."""

    _typed_at = -math.inf

    def keyPressEvent(self, event: QKeyEvent) -> None:
        mid_name = time.monotonic() - self._typed_at < QApplication.keyboardInputInterval() / 1000
        if event.text() == " " and mid_name:
            self.view().keyboardSearch(" ")
        else:
            super().keyPressEvent(event)
        if event.text().strip() or mid_name:
            self._typed_at = time.monotonic()


class Picker(NameBox):
    """A choice by key. What the rules refuse is greyed in the list with the reason, and can still be picked."""

    def __init__(self, name: str, refusal: Callable[[str], str] = lambda key: "") -> None:
        super().__init__(maxVisibleItems=24, minimumContentsLength=6)
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._refusal = refusal
        self._offered: dict[str, str] = {}

    @property
    def key(self) -> str:
        return list(self._offered)[self.currentIndex()] if self._offered else ""

    def offer(self, choices: Mapping[str, str], chosen: str) -> None:
        if list(choices.items()) != list(self._offered.items()):
            self._offered = dict(choices)
            self.clear()
            self.addItems(list(choices.values()))
        self.setCurrentIndex(list(choices).index(chosen) if chosen in choices else 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        """As a combo box paints itself, except that a long text is elided and not cut through a number."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        box, field = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(box, option, field, self).width()
        option.currentText = self.fontMetrics().elidedText(self.currentText(), Qt.TextElideMode.ElideMiddle, room)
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
        """Esc closes the list without a call to `hidePopup`."""
        if event.type() == QEvent.Type.Hide:
            for place, words in enumerate(self._offered.values()):
                self.setItemText(place, words)
        return False


class ModifierBox(QSpinBox):
    def __init__(self, name: str) -> None:
        super().__init__(minimum=-99, maximum=99)
        self.setAccessibleName(name)

    def textFromValue(self, value: int) -> str:
        return f"{value:+}" if value else "0"


class Captioned(QWidget):
    """A field under its caption, whose & marks the field's key."""

    def __init__(self, caption: str, field: QWidget) -> None:
        super().__init__()
        self.caption = plain_label(caption, "caption")
        self.caption.setBuddy(field.focusProxy() or field)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(1)
        layout.addWidget(self.caption)
        layout.addWidget(field)
        layout.addStretch()


class Columns(QWidget):
    """Widgets in as many equal columns as fit, each at least `letters` wide. Beyond `fill`, none is left spare."""

    def __init__(self, letters: int, *, fill: int = 0) -> None:
        super().__init__()
        self.letters, self._fill = letters, fill
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(8)
        self._grid.setVerticalSpacing(4)
        self._grid.setSizeConstraint(QGridLayout.SizeConstraint.SetNoConstraint)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.widgets: list[QWidget] = []
        self._count = 0

    def hold(self, widgets: Sequence[QWidget]) -> None:
        """Show just these. The others are hidden, to be used again."""
        if list(widgets) != self.widgets:
            for widget in self.widgets:
                self._grid.removeWidget(widget)
                if widget not in widgets:
                    widget.hide()
            self.widgets = list(widgets)
            self._arrange()
        self.setVisible(bool(widgets))

    def replace(self, widgets: Sequence[QWidget]) -> None:
        """Show these, and destroy the ones shown before."""
        old = self.widgets
        self.hold(widgets)
        for widget in old:
            widget.deleteLater()

    def widen_for(self, widgets: Sequence[QWidget], least_letters: int) -> None:
        """Make the columns wide enough to cut none of these short."""
        for widget in widgets:
            widget.ensurePolished()
        widest = max((widget.sizeHint().width() for widget in widgets), default=0) + self._grid.horizontalSpacing()
        self.letters = max(least_letters, math.ceil(widest / self.fontMetrics().horizontalAdvance("n")))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self._grid.sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fitting() != self._count:
            self._arrange()

    def _fitting(self) -> int:
        fitting = self.width() // (self.fontMetrics().horizontalAdvance("n") * self.letters)
        return max(1, min(fitting, max(self._fill, len(self.widgets))) if self._fill else fitting)

    def _arrange(self) -> None:
        self._count = self._fitting()
        for column in range(max(self._count, self._grid.columnCount())):
            self._grid.setColumnStretch(column, int(column < self._count))
        for place, widget in enumerate(self.widgets):
            self._grid.removeWidget(widget)
            widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            self._grid.addWidget(widget, *divmod(place, self._count))
            widget.show()
        self.updateGeometry()


def chain_tabs(widgets: Sequence[QWidget]) -> None:
    for first, second in pairwise(widgets):
        QWidget.setTabOrder(first, second)


def say(label: QWidget, text: str) -> None:
    """Show a label only while it has something to say."""
    label.setProperty("text", text)
    label.setVisible(bool(text))
