"""Key bindings for the combat dock's forms."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QInputMethodQueryEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QSpinBox, QWidget

from gurps_desk.qt.widgets.choice_boxes import ChoiceBox
from gurps_desk.qt.widgets.keys import key_name, on_a_mac

KeyBindings = Mapping[str, Callable[[], object]]


class FormKeys(QObject):
    """Key bindings that apply while one of a form's fields has the focus. They override the field and the menus."""

    def __init__(self, form: QWidget, bindings: Callable[[], KeyBindings]) -> None:
        super().__init__(form)
        self._bindings = bindings
        self._option_key_is_down = False

    def watch(self, *widgets: QWidget) -> None:
        for widget in widgets:
            widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self._option_key_is_down and isinstance(event, QInputMethodQueryEvent):
            # On a Mac, a field that takes text would get ⌥D as the character ∂, and never as a key.
            event.setValue(Qt.InputMethodQuery.ImEnabled, False)
            return True
        if event.type() in (QEvent.Type.KeyRelease, QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self._option_key_is_down = False
            return False
        if not isinstance(event, QKeyEvent):
            return False
        name = key_name(event)
        self._option_key_is_down = on_a_mac() and event.type() == QEvent.Type.ShortcutOverride and name[:-1] == "Alt+"
        if (run := self._bindings().get(name)) is None:
            if name[:-1] == "Alt+" and isinstance(watched, QLineEdit | QSpinBox):
                # Qt's mnemonic selects a field's text only if the field did not already have the focus.
                watched.selectAll()
            # An unbound Alt key, such as Retreat when it is not offered, must not be typed as a letter.
            stray = event.type() == QEvent.Type.KeyPress and name[:-1] == "Alt+"
            return stray and isinstance(watched, QLineEdit | ChoiceBox)
        event.accept()
        # A held Enter must not play on through the fight.
        if event.type() == QEvent.Type.KeyPress and not (event.isAutoRepeat() and name.endswith("Enter")):
            if name == "Enter" and isinstance(watched, QAbstractButton) and not watched.isCheckable():
                run = watched.click
            run()
        return True
