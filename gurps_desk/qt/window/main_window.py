"""The window: the welcome page, or the open campaign.

Its frame is shown before the engine is loaded, so modules that need the engine are imported where they are used.
"""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QMimeData, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QLineEdit, QMainWindow, QStackedWidget, QWidget

from gurps_desk.core.text import normalize
from gurps_desk.qt.widgets.icons import app_icon
from gurps_desk.qt.widgets.settings import settings

if TYPE_CHECKING:
    from gurps_desk.qt.desk import Desk
    from gurps_desk.qt.other_programs.importer import Importer
    from gurps_desk.qt.players.player_workspace import PlayerWorkspace
    from gurps_desk.qt.players.send_to_gm import SendToGm
    from gurps_desk.qt.window.menu_bar import Menus
    from gurps_desk.qt.window.welcome import WelcomePage
    from gurps_desk.qt.window.workspace import PanelName


class MainWindow(QMainWindow):
    """Without a `desk`, it is an empty frame until `build` is given one. `begin` then puts a page in it."""

    def __init__(self, desk: "Desk | None" = None) -> None:
        super().__init__()
        self._built = self._has_campaign = False
        self.setWindowTitle("GURPS Desk")
        self.setWindowIcon(app_icon())
        # An explicit minimum, so that no panel's own minimum can push the window off a small screen.
        self.setMinimumSize(800, 560)
        stored = settings().value("geometry")
        if not (isinstance(stored, QByteArray) and self.restoreGeometry(stored)):
            self._fit_screen()
        if desk:
            self.build(desk)

    def build(self, desk: "Desk") -> None:
        """Add the menus, the workspace and the status bar."""
        from gurps_desk.qt.players.player_file_exchange import PlayerFileExchange
        from gurps_desk.qt.window.layout_switch import LayoutSwitch
        from gurps_desk.qt.window.notices import Notices
        from gurps_desk.qt.window.open_and_save import CampaignFiles
        from gurps_desk.qt.window.workspace import Workspace

        self.desk = desk
        self.files = CampaignFiles(self, desk)
        self.player_files = PlayerFileExchange(self, desk)
        self._stack = QStackedWidget(self)
        self.setCentralWidget(self._stack)
        self._stack.addWidget(QWidget())
        self.workspace = Workspace(desk, self._stack)
        self._stack.addWidget(self.workspace)
        self.menus = self._make_menus()
        self._layout_switch = LayoutSwitch(self.workspace)
        if self.menuBar().isNativeMenuBar():
            # The menus are outside the window, as on a Mac, and have no corner.
            self.statusBar().addPermanentWidget(self._layout_switch)
        else:
            self.menuBar().setCornerWidget(self._layout_switch, Qt.Corner.TopRightCorner)
        self.banner = Notices(self, desk, self._log_in_sight).banner
        self.setAcceptDrops(True)

        self.files.opened.connect(self._opened)
        desk.changed.connect(self._update_title)
        self._update_commands(campaign=False)
        if self.isVisible() and (layout := self.layout()):
            # Qt would wait for the event loop, but the docks need their size and the focus before a key is handled.
            for part in (self.menuBar(), self._stack, self.statusBar()):
                part.show()
            layout.activate()
        self._built = True

    @cached_property
    def welcome(self) -> "WelcomePage":
        from gurps_desk.qt.window.welcome import WelcomePage

        page = WelcomePage(self.files)
        page.open_wanted.connect(self.choose_and_open)
        page.import_wanted.connect(lambda: self.importer.choose_files())
        page.own_sheet_wanted.connect(lambda: self.importer.choose_own_sheet(page.campaign_from_form()))
        page.back.clicked.connect(self._show_campaign)
        self._stack.addWidget(page)
        return page

    @cached_property
    def importer(self) -> "Importer":
        from gurps_desk.qt.other_programs.importer import Importer

        return Importer(self, self.desk, self._ensure_campaign, self.files.start)

    @cached_property
    def send_to_gm(self) -> "SendToGm":
        from gurps_desk.qt.players.send_to_gm import SendToGm

        post = SendToGm(self, self.desk, self.files.save)
        post.announced.connect(self.banner.tell)
        return post

    @cached_property
    def player_workspace(self) -> "PlayerWorkspace":
        from gurps_desk.qt.players.player_workspace import PlayerWorkspace

        space = PlayerWorkspace(self.desk, self.send_to_gm.send)
        self._stack.addWidget(space)
        return space

    def choose_and_open(self) -> None:
        from gurps_desk.storage.campaign_file import EXTENSION

        if path := self.files.ask_what_to_open():
            if path.suffix == EXTENSION:
                # A player's file is opened too. `open_paths` would merge it into the open campaign.
                self.files.open(path)
            else:
                self.open_paths([path])

    def open_paths(self, paths: list[Path]) -> None:
        """Open the first campaign in `paths`, and import any sheets, rule packs, map and players' files."""
        from gurps_desk.storage.campaign_file import EXTENSION
        from gurps_desk.storage.file_kinds import VTT_SUFFIXES
        from gurps_desk.storage.rule_pack import is_rule_pack

        from_players = [path for path in paths if self._has_campaign and self.player_files.can_import(path)]
        for path in from_players:
            self.player_files.import_file(path)
        packs = [path for path in paths if is_rule_pack(path)]
        sheets = [path for path in paths if path.suffix != EXTENSION and self.importer.accepts(path)]
        maps = [path for path in paths if path.suffix.lower() in VTT_SUFFIXES]
        campaign = next((path for path in paths if path not in {*from_players, *packs, *sheets, *maps}), None)
        if campaign is None or self.files.open(campaign):
            if sheets:
                self.importer.import_paths(sheets)
            for path in packs:
                self._import_rules(path)
            if maps:
                self._import_map(maps[0])

    def begin(self, path: Path | None) -> None:
        """Offer to recover unsaved work. Then open `path` or the last campaign, or else show the welcome page."""
        from gurps_desk.storage.rule_pack import is_rule_pack

        recovered = self.files.recover() and self.desk.document.path
        if not self._has_campaign and (path is None or is_rule_pack(path)):
            self.reopen_last()
        if path and not (recovered and recovered.resolve() == path.resolve()):
            self.open_paths([path])
        if not self._has_campaign:
            self.show_welcome()

    def reopen_last(self) -> None:
        if path := self.files.last_campaign():
            self.open_paths([path])

    def show_welcome(self) -> None:
        self.welcome.back.setVisible(self._has_campaign)
        self._show_page(campaign=False)
        self.welcome.setFocus()

    def go_to(self, place: "PanelName") -> None:
        """Show and focus a panel. A player's file has its own sheet, play view, rules and library."""
        if self.desk.campaign.player_file is None:
            self.workspace.go_to(place)
        else:
            own = self.player_workspace
            own.go_to({"sheet": own.sheet, "combat": own.play, "rules": own.rules, "library": own.library}[place])
        if place in ("roster", "library", "log") and isinstance(search := self.focusWidget(), QLineEdit):
            search.selectAll()

    def show_manual(self) -> None:
        from gurps_desk.qt.help.help_window import show_help

        show_help(self, "for-players" if self.desk.campaign.player_file else "for-the-gm")

    def show_palette(self) -> None:
        from gurps_desk.qt.window.command_palette import CommandPalette

        CommandPalette(self, self.desk).open()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _local_paths(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = _local_paths(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        # After the drop has ended, or the file manager would hang while our dialogs were open.
        QTimer.singleShot(0, self, lambda: self.open_paths(paths))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._built:
            return
        event.setAccepted(self.files.may_close())
        if event.isAccepted():
            self.files.close()
            self.menus.display.close_display()
            self.workspace.remember_layout()
            settings().setValue("geometry", self.saveGeometry())

    def _make_menus(self) -> "Menus":
        from gurps_desk.qt.window.menu_bar import Menus, WindowCommands

        commands = WindowCommands(
            show_welcome=self.show_welcome,
            choose_and_open=self.choose_and_open,
            import_sheets=lambda: self.importer.choose_files(),
            import_folder=lambda: self.importer.choose_folder(),
            send_to_gm=lambda: self.send_to_gm.send(),
            go_to=self.go_to,
            show_manual=self.show_manual,
            show_palette=self.show_palette,
            player_file_actions=self.player_files.commands,
        )
        return Menus(self, self.desk, self.workspace, self.files, commands)

    def _log_in_sight(self) -> bool:
        return (
            self.player_workspace.play.isVisible() if self.desk.campaign.player_file else self.workspace.log_in_sight()
        )

    def _fit_screen(self) -> None:
        preferred, available = QSize(1440, 900), self.screen().availableSize()
        self.resize(preferred.boundedTo(available))
        if available.width() <= preferred.width():
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _ensure_campaign(self) -> None:
        """Show the open campaign. If there is none, first start the one that the welcome page describes."""
        if not self._has_campaign:
            self.files.start(self.welcome.campaign_from_form())
        self._show_campaign()

    def _import_rules(self, pack: Path) -> None:
        self._ensure_campaign()
        self.go_to("rules")
        self.workspace.rules.sharing.import_file(pack)

    def _import_map(self, path: Path) -> None:
        from gurps_desk.qt.map.import_dialog import import_map

        if self.desk.campaign.player_file:
            self.desk.refused.emit("Maps go into the GM’s campaign, not a player’s file.")
        else:
            self._ensure_campaign()
            import_map(self, self.desk, path)

    def _opened(self) -> None:
        from gurps_desk.qt.rules.update_notice import update_notice

        self._has_campaign, campaign = True, self.desk.campaign
        if campaign.player_file:
            self._show_campaign()
            self.player_workspace.show_file()
            self.send_to_gm.restore_unsent_edits()
            return
        if campaign.fight or campaign.agenda:
            self.workspace.use_layout("table")
        elif self.desk.document.path is None:
            self.workspace.use_layout("prepare")
        self._show_campaign()
        self.workspace.focus_content()
        if news := update_notice(campaign):
            self.banner.tell(news, "rules")

    def _show_campaign(self) -> None:
        self._show_page(campaign=True)

    def _show_page(self, *, campaign: bool) -> None:
        player = self.desk.campaign.player_file is not None
        self._stack.setCurrentWidget(
            (self.player_workspace if player else self.workspace) if campaign else self.welcome
        )
        self._update_commands(campaign=campaign)

    def _update_commands(self, *, campaign: bool) -> None:
        player = self.desk.campaign.player_file is not None
        self.menus.show_commands_for(player=player)
        self.menus.enable_campaign_commands(campaign)
        self._layout_switch.setVisible(campaign and not player)
        self._update_title()

    def _update_title(self) -> None:
        name, path = self.desk.campaign.name if self._has_campaign else "Welcome", self.desk.document.path
        # Two saves of one campaign differ only in their files' names.
        name += f" ({path.name})" if self._has_campaign and path and normalize(path.stem) != normalize(name) else ""
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – GURPS Desk")
        self.setWindowModified(self.desk.document.modified)


def _local_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
