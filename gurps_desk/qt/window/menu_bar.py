"""The menu bar."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMainWindow, QMenu

from gurps_desk.qt.desk import Desk
from gurps_desk.qt.display.menu import DisplayMenu
from gurps_desk.qt.npc.actions import copy_action, npc_actions
from gurps_desk.qt.printing.print_actions import print_actions
from gurps_desk.qt.widgets.actions import action
from gurps_desk.qt.widgets.labels import escape_mnemonic
from gurps_desk.qt.widgets.macos import for_menu_bar
from gurps_desk.qt.window.about import show_about
from gurps_desk.qt.window.appearance import AppearanceActions
from gurps_desk.qt.window.open_and_save import CampaignFiles, recent_files
from gurps_desk.qt.window.undo import UndoActions
from gurps_desk.qt.window.why_view import WhyAction
from gurps_desk.qt.window.workspace import PanelName, Workspace

_GO_TO: dict[PanelName, tuple[str, str, str]] = {
    "sheet": ("Go to &Sheet", "Ctrl+1", "person"),
    "rules": ("Go to &Rules", "Ctrl+2", "rules"),
    "campaign": ("Go to &Campaign", "Ctrl+3", "calendar"),
    "combat": ("Go to Com&bat", "Ctrl+4", "fight"),
    "roster": ("Go to R&oster", "Ctrl+5", "people"),
    "library": ("Go to L&ibrary", "Ctrl+6", "book"),
    "log": ("Go to Lo&g", "Ctrl+7", "list"),
    "notes": ("Go to GM’s Notes", "Ctrl+9", "edit"),
}
_PLAYERS_PANELS = ("sheet", "rules", "combat", "library")


class WindowCommands(NamedTuple):
    """The main window's callbacks and actions that the menus use."""

    show_welcome: Callable[[], object]
    choose_and_open: Callable[[], object]
    import_sheets: Callable[[], object]
    import_folder: Callable[[], object]
    send_to_gm: Callable[[], object]
    go_to: Callable[[PanelName], object]
    show_manual: Callable[[], object]
    show_palette: Callable[[], object]
    player_file_actions: list[QAction]


class Menus:
    def __init__(
        self, window: QMainWindow, desk: Desk, workspace: Workspace, files: CampaignFiles, commands: WindowCommands
    ) -> None:
        self._window, self._desk, self._workspace = window, desk, workspace
        self._files, self._commands = files, commands
        self._campaign_actions = QActionGroup(window, exclusionPolicy=QActionGroup.ExclusionPolicy.None_)
        self.undo = UndoActions(workspace, desk)
        self._gm_only: list[QAction] = []
        self._player_only: list[QAction] = []
        self._file_menu()
        roster = workspace.roster
        creating = [roster.new_character, roster.new_npc, *npc_actions(desk, workspace)]
        self._campaign_menus = [
            self._menu("&Edit", [self.undo.undo, self.undo.redo, self.undo.undo_whole], [copy_action(desk, workspace)]),
            self._menu("&Character", creating, roster.selection_actions, commands.player_file_actions[:1]),
            self._menu("Com&bat", [workspace.map_menu.menuAction()], workspace.combat.actions()),
        ]
        self._for_gm(*(menu.menuAction() for menu in self._campaign_menus[1:]))
        self._view_menu()
        self._menu(
            "&Help",
            [
                action(window, "&Manual", commands.show_manual, "Shift+F1", "book"),
                WhyAction(window, desk),
                action(window, "Find a &Command or Key…", commands.show_palette, "Ctrl+K; Ctrl+Shift+P", "search"),
            ],
            [action(window, "&About GURPS Desk", lambda: show_about(window), icon_name="info")],
        )

    def enable_campaign_commands(self, enabled: bool) -> None:
        self._campaign_actions.setEnabled(enabled)
        for menu in self._campaign_menus:
            menu.setEnabled(enabled)

    def show_commands_for(self, *, player: bool) -> None:
        for each in self._gm_only:
            each.setVisible(not player)
        for each in self._player_only:
            each.setVisible(player)
        self._go_to["combat"].setText("Go to Play" if player else _GO_TO["combat"][0])

    def _for_gm(self, *actions: QAction) -> list[QAction]:
        self._gm_only += actions
        return list(actions)

    def _for_player(self, *actions: QAction) -> list[QAction]:
        self._player_only += actions
        return self._needing_campaign(*actions)

    def _menu(self, title: str, *sections: Iterable[QAction]) -> QMenu:
        menu = self._window.menuBar().addMenu(title)
        for section in sections:
            menu.addSeparator()
            menu.addActions([for_menu_bar(each) for each in section])
        return menu

    def _needing_campaign(self, *actions: QAction) -> list[QAction]:
        return [self._campaign_actions.addAction(each) for each in actions]

    def _file_menu(self) -> None:
        window, files, commands = self._window, self._files, self._commands
        self._recent = QMenu("Open &Recent", window)
        files.recent_changed.connect(self._list_recent)
        self._list_recent()
        *printing, party_summary = print_actions(self._desk, self._workspace)
        export = action(window, "Export to G&CS…", self._export_to_gcs, "Ctrl+Shift+F", "export")
        send = action(window, "Send to the &GM…", commands.send_to_gm, "Ctrl+Shift+G", "export")
        self._menu(
            "&File",
            [
                action(window, "&New Campaign or Sample…", commands.show_welcome, icon_name="new"),
                action(window, "&Open…", commands.choose_and_open, "Ctrl+O", "open"),
                self._recent.menuAction(),
                action(window, "Recover &Unsaved Work…", files.recover_on_request),
            ],
            self._needing_campaign(
                action(window, "&Save", files.save, "Ctrl+S", "save"),
                action(window, "Save &As…", files.save_as, "Ctrl+Shift+S"),
                action(window, "Restore a &Backup…", files.restore_backup, icon_name="clock"),
            ),
            [
                action(window, "&Import Character Files…", commands.import_sheets, "Ctrl+I", "import"),
                *self._for_gm(action(window, "Import a &Folder of Character Files…", commands.import_folder)),
            ],
            self._for_gm(*self._needing_campaign(*commands.player_file_actions)),
            [*self._for_player(send), *self._needing_campaign(export)],
            self._needing_campaign(*printing, *self._for_gm(party_summary)),
            self._for_gm(*self._needing_campaign(*self._workspace.log.exports)),
            [action(window, "&Quit", window.close, "Ctrl+Q")],
        )

    def _export_to_gcs(self) -> None:
        from gurps_desk.qt.other_programs.gcs_export_dialog import GcsExportDialog

        GcsExportDialog(self._window, self._desk).run()

    def _view_menu(self) -> None:
        window, space = self._window, self._workspace
        appearance, theme, docks = AppearanceActions(window), QMenu("&Theme", window), QMenu("&Panels", window)
        theme.addActions(appearance.themes.actions())
        self.display = DisplayMenu(window, self._desk)
        docks.addActions([dock.toggleViewAction() for dock in space.docks.values()])
        layouts = self._needing_campaign(
            action(space, "S&witch Between Prepare and Table", space.swap_layout, "F4"),
            docks.menuAction(),
            action(space, "R&eset the Layouts", space.reset_layouts),
        )
        self._go_to = go_to = {
            place: action(space, text, partial(self._commands.go_to, place), keys, icon_name)
            for place, (text, keys, icon_name) in _GO_TO.items()
        }
        self._for_gm(*(each for place, each in go_to.items() if place not in _PLAYERS_PANELS))
        self._menu(
            "&View",
            self._for_gm(*layouts),
            self._needing_campaign(*go_to.values()),
            self._for_gm(self.display.menuAction()),
            [theme.menuAction(), *appearance.zooms, appearance.metric],
        )

    def _list_recent(self) -> None:
        for old in self._recent.actions():
            # Deleted later: it may be the one that was just chosen.
            self._recent.removeAction(old)
            old.deleteLater()
        for path in recent_files():
            action(self._recent, escape_mnemonic(str(path)), partial(self._files.open, path))
        self._recent.setEnabled(not self._recent.isEmpty())
