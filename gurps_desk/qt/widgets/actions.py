"""Actions and buttons, with their keys shown."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QPushButton, QToolButton, QWidget

from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.keys import key_sequences, shortcut_text
from gurps_desk.qt.widgets.theme import styled

Keys = str | QKeySequence.StandardKey


def action(
    owner: QWidget, text: str, run: Callable[[], object], keys: Keys = "", icon_name: str = "", *, local: bool = False
) -> QAction:
    """An action added to `owner`. Its keys work anywhere in the window or, if `local`, while `owner` has the focus."""
    made = QAction(text, owner)
    made.triggered.connect(lambda: run())
    if isinstance(keys, str):
        made.setShortcuts(key_sequences(keys))
    else:
        made.setShortcuts(keys)
    if icon_name:
        made.setIcon(icon(icon_name))
    if local:
        made.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    if shown := action_shortcut_text(made):
        made.setToolTip(f"{made.toolTip()} ({shown})")
    owner.addAction(made)
    return made


def proxy_without_shortcut(original: QAction) -> QAction:
    """A proxy for `original` with no shortcut, for a menu in which the shortcut must not work."""
    entry = QAction(original)

    def follow() -> None:
        entry.setText(original.text())
        entry.setIcon(original.icon())
        entry.setEnabled(original.isEnabled())
        entry.setVisible(original.isVisible())

    follow()
    original.changed.connect(follow)
    entry.triggered.connect(original.trigger)
    return entry


def mark_gm_only(*controls: QAction | QWidget) -> None:
    """Mark controls to be hidden in a player's window."""
    for control in controls:
        control.setProperty("for_gm", True)


def gm_only_controls(within: QWidget) -> list[QAction | QWidget]:
    """The controls marked by `mark_gm_only`, and the tool buttons of any marked actions."""
    controls: list[QAction | QWidget] = [*within.findChildren(QAction), *within.findChildren(QWidget)]
    marked = [each for each in controls if each.property("for_gm")]
    return [*marked, *(each for each in within.findChildren(QToolButton) if each.defaultAction() in marked)]


def always_in_palette(*controls: QAction | QPushButton) -> None:
    """Mark a page's commands for Ctrl+K to offer even while the page is hidden."""
    for control in controls:
        control.setProperty("always_in_palette", True)


def palette_controls(page: QWidget) -> list[QAction | QPushButton]:
    """The controls on `page` that were marked by `always_in_palette`."""
    controls: list[QAction | QPushButton] = [*page.findChildren(QAction), *page.findChildren(QPushButton)]
    return [each for each in controls if each.property("always_in_palette")]


def action_shortcut_text(of: QAction) -> str:
    return shortcut_text(of.shortcut())


def native_keys(keys: str) -> str:
    """This platform's equivalent of a shortcut such as `Ctrl+K`, as text to display."""
    return shortcut_text(key_sequences(keys)[0]) if keys else ""


def tool_button(of: QAction, *, with_text: bool = False) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(of)
    button.setAutoRaise(True)
    button.setAccessibleName(of.iconText())
    if with_text:
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return button


def push_button(text: str, run: Callable[[], object], icon_name: str = "", *, primary: bool = False) -> QPushButton:
    button = styled(QPushButton(text), "primary" if primary else "")
    button.clicked.connect(lambda: run())
    if icon_name:
        button.setIcon(icon(icon_name, "on_accent" if primary else "text"))
    return button


def is_undo_key(event: QEvent) -> bool:
    """Whether the event is the Undo or Redo shortcut, which a text field would otherwise swallow."""
    keys = QKeySequence.StandardKey
    if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride:
        return False
    return event.matches(keys.Undo) or event.matches(keys.Redo)
