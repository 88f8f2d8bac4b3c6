"""The command palette: every action and character, found by typing."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QMenu, QPushButton, QVBoxLayout, QWidget

from gurps_desk.core.text import normalize
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.actions import action_shortcut_text, palette_controls
from gurps_desk.qt.widgets.fields import search_field
from gurps_desk.qt.widgets.item_views import ArrowKeys, TableView
from gurps_desk.qt.widgets.table_model import Column, KeyedTableModel
from gurps_desk.qt.window.workspace import PanelName, Workspace


class Command(NamedTuple):
    name: str
    place: str
    keys: str
    run: Callable[[], object]


def _visible_commands(window: QMainWindow) -> list[Command]:
    """The menus' actions, then those of the visible panels."""
    places = dict(_in_menus(window.menuBar().actions(), ""))
    for widget in window.findChildren(QWidget):
        if widget.isVisible():
            places |= {each: widget.accessibleName() for each in widget.actions() if each not in places}
    usable = [each for each in places if each.text() and each.isEnabled() and each.isVisible() and not _menu_of(each)]
    return [Command(_label(each), places[each], action_shortcut_text(each), each.trigger) for each in usable]


def _with_pages_and_characters(visible: list[Command], window: QMainWindow, desk: Desk) -> list[Command]:
    listed = {command.name for command in visible}
    pages = [command for command in _page_commands(window) if command.name not in listed]
    sheets = (
        Command(each.name, "Sheet", "", partial(desk.show_character, each.id)) for each in desk.campaign.characters
    )
    return [*visible, *pages, *sheets]


def _page_commands(window: QMainWindow) -> Iterator[Command]:
    workspace = window.findChild(Workspace)
    if workspace and workspace.isVisible():
        for name, page in workspace.pages_with_commands().items():
            for control in palette_controls(page):
                if control.isEnabled():
                    yield Command(_label(control), name.title(), "", partial(_run_on_page, workspace, name, control))


def _run_on_page(workspace: Workspace, page: PanelName, control: QAction | QPushButton) -> None:
    workspace.go_to(page)
    if isinstance(control, QAction):
        control.trigger()
    else:
        control.click()


def _menu_of(action: QAction) -> QMenu | None:
    """The action's submenu. In PySide 6.9, `action.menu()` makes its entries unusable once `action` is collected."""
    return QMenu.menuInAction(action)


def _in_menus(actions: Iterable[QAction], place: str) -> Iterator[tuple[QAction, str]]:
    for each in actions:
        if (menu := _menu_of(each)) is None:
            yield each, place
        elif each.isEnabled():
            yield from _in_menus(menu.actions(), f"{place} › {_label(each)}" if place else _label(each))


def _label(of: QAction | QPushButton) -> str:
    """The control's text without the mnemonic's &."""
    return "&".join(part.replace("&", "") for part in of.text().split("&&"))


class CommandPalette(QDialog):
    def __init__(self, window: QMainWindow, desk: Desk) -> None:
        super().__init__(window)
        self.setWindowTitle("Find a command")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._window, self._desk = window, desk
        self._visible = _visible_commands(window)
        self.search = search_field("Type a command or a character's name")
        columns: list[Column[Command]] = [
            Column("Command", lambda command: command.name),
            Column("Where", lambda command: command.place, tone=lambda _: "muted"),
            Column("Keys", lambda command: command.keys, numeric=True, tone=lambda _: "accent"),
        ]
        self.model = KeyedTableModel(columns, id, self)
        self.view = TableView("Commands", "No command has these words.")
        self.view.setModel(self.model)
        self.view.stretch(0)
        self.view.horizontalHeader().hide()
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = QVBoxLayout(self)
        layout.addWidget(self.search)
        layout.addWidget(self.view)
        self.resize(self.fontMetrics().averageCharWidth() * 90, self.fontMetrics().height() * 24)

        ArrowKeys(self.search, self.view)
        self.search.textChanged.connect(self._filter)
        self.view.clicked.connect(self._run)
        self.model.show_rows(self._visible)
        self.view.selectRow(0)

    @cached_property
    def commands(self) -> list[Command]:
        """Every command. Read it only once the palette has the focus: building pages is slow enough to lose keys."""
        return _with_pages_and_characters(self._visible, self._window, self._desk)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            QTimer.singleShot(0, self, self._list_all)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._run()
        else:
            super().keyPressEvent(event)

    def _list_all(self) -> None:
        if not self.search.text():
            self.model.show_rows(self.commands)

    def _filter(self, text: str) -> None:
        wanted = normalize(text)
        found = [c for c in self.commands if all(word in normalize(f"{c.name} {c.place}") for word in wanted.split())]
        found.sort(key=lambda c: (normalize(c.name) != wanted, not normalize(c.name).startswith(wanted)))
        self.model.show_rows(found)
        self.view.selectRow(0)

    def _run(self) -> None:
        if command := self.model.row_at(self.view.currentIndex()):
            self.accept()
            command.run()
