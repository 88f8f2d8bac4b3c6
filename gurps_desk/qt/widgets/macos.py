"""What macOS needs before the whole program can be worked by keyboard."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, qt_set_sequence_auto_mnemonic
from PySide6.QtWidgets import QApplication, QMenuBar, QWidget

from gurps_desk.qt.widgets.actions import proxy_without_shortcut
from gurps_desk.qt.widgets.keys import on_a_mac


def set_up_keyboard(app: QApplication) -> None:
    """Turn on what a Mac lacks by default: ⌥ keys for fields, tabbing to buttons, and shortcuts in context menus."""
    qt_set_sequence_auto_mnemonic(True)
    app.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
    app.styleHints().setShowShortcutsInContextMenus(True)
    app.focusChanged.connect(lambda _, focus: give_own_menu_bar(focus.window()) if focus else None)


def give_own_menu_bar(window: QWidget) -> None:
    """Add an empty menu bar, or the main window's menus would take this window's keys. Modal dialogs need none."""
    own = window.findChild(QMenuBar, options=Qt.FindChildOption.FindDirectChildrenOnly)
    if not (own or window.isModal()) and window.windowType() in (Qt.WindowType.Window, Qt.WindowType.Dialog):
        QMenuBar(window)


def for_menu_bar(action: QAction) -> QAction:
    """The action to put in the menu bar. On a Mac a local shortcut is dropped, as it would fire whatever has focus."""
    is_local = action.shortcutContext() != Qt.ShortcutContext.WindowShortcut
    return proxy_without_shortcut(action) if on_a_mac() and is_local else action
