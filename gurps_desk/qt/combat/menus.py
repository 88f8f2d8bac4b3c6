"""The menus of the dock's commands."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from gurps_desk.qt.widgets.actions import proxy_without_shortcut


def add_separator(owner: QWidget) -> None:
    line = QAction(owner)
    line.setSeparator(True)
    owner.addAction(line)


def add_proxy_submenu(owner: QWidget, title: str, commands: Sequence[QAction]) -> None:
    """A submenu of proxies for the turn order's commands, whose one-letter shortcuts must not apply elsewhere."""
    menu = QMenu(title, owner)
    menu.addActions([proxy_without_shortcut(command) for command in commands])
    owner.addAction(menu.menuAction())


def pop_up(owner: QWidget, at: QPoint, *sections: Sequence[QAction]) -> None:
    menu = QMenu(owner)
    menu.aboutToHide.connect(menu.deleteLater)
    for section in sections:
        menu.addActions(list(section))
        menu.addSeparator()
    for each in menu.actions():
        each.setShortcutVisibleInContextMenu(True)
    menu.popup(at)
