"""The panels of an open campaign, in two layouts: Prepare for sheets, Table for fights."""

from functools import partial
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QByteArray, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget, QWidget

from gurps_desk.model.campaign import Campaign
from gurps_desk.play.state.battle_map.map_figures import map_of
from gurps_desk.play.state.participants import fight_is_on
from gurps_desk.qt.campaign.gm_notes import GmNotes
from gurps_desk.qt.combat.panel import CombatPanel
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.log.panel import LogPanel
from gurps_desk.qt.map.menu import MapMenu
from gurps_desk.qt.roster.panel import RosterPanel
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.lazy_panel import LazyPanel
from gurps_desk.qt.widgets.settings import settings
from gurps_desk.qt.window import lazy_panels

if TYPE_CHECKING:
    from gurps_desk.qt.campaign.page import CampaignPage
    from gurps_desk.qt.library.panel import LibraryPanel
    from gurps_desk.qt.map.panel import MapPanel
    from gurps_desk.qt.rules.page import RulesPage
    from gurps_desk.qt.sheet.page import SheetPage

Layout = Literal["prepare", "table"]
PanelName = Literal["sheet", "rules", "campaign", "combat", "roster", "library", "log", "map", "notes"]

_LEFT, _RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
_DOCKS: tuple[PanelName, ...] = ("roster", "library", "combat", "log", "map", "notes")
_SIDE_WIDTH = 320
_COMBAT_BESIDE_A_MAP, _LOG_UNDER_A_MAP = 690, 192
_LAYOUT_VERSION = 1
"""Increase this when adding a dock, so that saved layouts without it are ignored."""


class Workspace(QMainWindow):
    layout_changed = Signal()

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        # The parent is set before children are added, since Qt restyles every widget when an ancestor is reparented.
        super().__init__(parent)
        self.setWindowFlags(Qt.WindowType.Widget)
        self._desk = desk
        self.layout_name: Layout = "table" if settings().value("layout") == "table" else "prepare"
        self._arrangement_key = ""
        """The settings key of the current dock arrangement: `prepare`, `table`, or `map` for the Table with a map."""
        self._return_to_prepare = False
        """Whether the table is showing only until a roll from the sheet has been answered."""

        self._sheet, self._library = LazyPanel(self._build_sheet), LazyPanel(self._build_library)
        self._rules, self._campaign = (
            LazyPanel(partial(lazy_panels.rules, desk)),
            LazyPanel(partial(lazy_panels.campaign, desk)),
        )
        self._pages: dict[PanelName, QWidget] = {"sheet": self._sheet, "rules": self._rules, "campaign": self._campaign}
        self.pages = QTabWidget(self)
        for (place, page), icon_name in zip(self._pages.items(), ("person", "rules", "calendar"), strict=True):
            self.pages.addTab(page, icon(icon_name), place.title())
        self.setCentralWidget(self.pages)
        self.pages.hide()

        self.setDockOptions(QMainWindow.DockOption.AllowNestedDocks | QMainWindow.DockOption.AllowTabbedDocks)
        self.docks = docks = {place: self._new_dock(place) for place in _DOCKS}
        self.roster, self.combat = RosterPanel(desk, docks["roster"]), CombatPanel(desk, docks["combat"])
        self.log = LogPanel(desk, docks["log"])
        self.map_menu = MapMenu(self, desk, self._swap_map_focus)
        self._map = LazyPanel(partial(lazy_panels.battle_map, desk, self.combat, self.map_menu))
        (notes := LazyPanel(partial(GmNotes, desk))).setContentsMargins(6, 2, 6, 4)
        panels: tuple[QWidget, ...] = (self.roster, self._library, self.combat, self.log, self._map, notes)
        for dock, panel in zip(docks.values(), panels, strict=True):
            dock.setWidget(panel)
        self.docks["notes"].setWindowTitle("GM’s Notes")

        # The combat dock's copy of the latest entries is not needed beside the log.
        self.docks["log"].visibilityChanged.connect(self.combat.latest_action.setHidden)
        self.combat.commands.simulation_wanted.connect(partial(lazy_panels.show_simulator, self, desk))
        desk.changed.connect(self._follow_map)
        desk.changed.connect(self._show_combat_for_play)
        desk.character_shown.connect(self._show_sheet)
        for creating in (self.roster.new_character, self.roster.new_npc):
            creating.triggered.connect(lambda: self.sheet.start_naming())

    @property
    def sheet(self) -> "SheetPage":
        return self._sheet.panel

    @property
    def rules(self) -> "RulesPage":
        return self._rules.panel

    @property
    def campaign_page(self) -> "CampaignPage":
        return self._campaign.panel

    @property
    def library(self) -> "LibraryPanel":
        return self._library.panel

    @property
    def map(self) -> "MapPanel":
        return self._map.panel

    def pages_with_commands(self) -> dict[PanelName, QWidget]:
        """The pages whose commands Ctrl+K offers from anywhere. This builds them."""
        self.campaign_page.refresh_commands()
        return {"rules": self.rules, "campaign": self.campaign_page}

    def use_layout(self, name: Layout) -> None:
        self._return_to_prepare = False
        if name != self.layout_name:
            self.remember_layout()
            self.layout_name = name
            settings().setValue("layout", name)
            if self._arrangement_key:
                self._arrange()
                self.focus_content()

    def focus_content(self) -> None:
        page = self.pages.currentWidget()
        (self.combat if self.layout_name == "table" else page.focusWidget() or page).setFocus()

    def log_in_sight(self) -> bool:
        """Whether the log is visible. The combat dock counts, since it shows the latest entries too."""
        return self.log.isVisible() or self.combat.isVisible()

    def swap_layout(self) -> None:
        self.use_layout("prepare" if self.layout_name == "table" else "table")

    def reset_layouts(self) -> None:
        settings().remove("layouts")
        self._arrange()

    def remember_layout(self) -> None:
        if self._arrangement_key:
            settings().setValue(f"layouts/{self._arrangement_key}", self.saveState(_LAYOUT_VERSION))

    def go_to(self, place: PanelName) -> None:
        """Bring a page or dock into view and give it the keyboard."""
        if dock := self.docks.get(place):
            if dock.isHidden() and place in ("combat", "map", "notes", "library"):
                self.use_layout("prepare" if place == "library" else "table")
            dock.show()
            dock.raise_()
        else:
            self.pages.setCurrentWidget(self._pages[place])
            self.use_layout("prepare")
        if panel := dock.widget() if dock else self._pages[place]:
            panel.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Arrange the docks on the first resize, just before showing, so that they appear at their final sizes."""
        super().resizeEvent(event)
        if not self._arrangement_key:
            self._arrange()
            if layout := self.layout():
                layout.activate()

    def _build_sheet(self) -> "SheetPage":
        """Build the library too, since it loads the user's folders, whose rows the sheet offers as completions."""
        _ = self.library
        return lazy_panels.sheet(self._desk, self._sheet)

    def _build_library(self) -> "LibraryPanel":
        return lazy_panels.library(self._desk, self._library)

    def _new_dock(self, place: PanelName) -> QDockWidget:
        dock = QDockWidget(place.title(), self)
        dock.setObjectName(place)
        dock.setFeatures(dock.features() & ~QDockWidget.DockWidgetFeature.DockWidgetFloatable)
        self.addDockWidget(_LEFT, dock)
        dock.hide()
        return dock

    def _arrange(self) -> None:
        self._arrangement_key = self._wanted_arrangement_key()
        self.pages.setVisible(self.layout_name == "prepare")
        stored = settings().value(f"layouts/{self._arrangement_key}")
        if not (isinstance(stored, QByteArray) and self.restoreState(stored, _LAYOUT_VERSION)):
            self._arrange_by_default()
        if not map_of(self._desk.campaign):
            self.docks["map"].hide()
        self.layout_changed.emit()

    def _wanted_arrangement_key(self) -> str:
        return "map" if self.layout_name == "table" and map_of(self._desk.campaign) else self.layout_name

    def _follow_map(self, before: Campaign, after: Campaign) -> None:
        self.docks["map"].toggleViewAction().setEnabled(bool(map_of(after)))
        if self._arrangement_key and bool(map_of(before)) != bool(map_of(after)):
            self.remember_layout()
            if map_of(after):
                self.use_layout("table")
            self._arrange()
            self.focus_content()

    def _swap_map_focus(self) -> None:
        self.go_to("combat" if self._map.isVisible() and self.map.hasFocus() else "map")

    def _arrange_by_default(self) -> None:
        roster, library, combat, log, battle_map, notes = self.docks.values()
        at_table = self.layout_name == "table"
        areas = {
            roster: _RIGHT if at_table else _LEFT,
            library: _LEFT,
            combat: _LEFT if at_table else _RIGHT,
            battle_map: _RIGHT,
            log: _RIGHT,
            notes: _RIGHT,
        }
        shown = (combat, log, notes) if at_table else (roster, library)
        for dock, area in areas.items():
            self.removeDockWidget(dock)
            self.addDockWidget(area, dock)
            dock.setVisible(dock in shown or (dock is battle_map and self._arrangement_key == "map"))
        self.tabifyDockWidget(log, notes)
        log.raise_()
        if self._arrangement_key == "map":
            self.resizeDocks([combat, log], [_COMBAT_BESIDE_A_MAP, self.width() - _COMBAT_BESIDE_A_MAP], _ACROSS)
            self.resizeDocks([battle_map, log], [self.height() - _LOG_UNDER_A_MAP, _LOG_UNDER_A_MAP], _DOWN)
        elif at_table:
            self.resizeDocks([combat, log], [self.width() - _SIDE_WIDTH, _SIDE_WIDTH], _ACROSS)
        else:
            self.resizeDocks([roster], [_SIDE_WIDTH], _ACROSS)
            self.resizeDocks([roster, library], [self.height() // 2] * 2, _DOWN)

    def _show_combat_for_play(self, before: Campaign, after: Campaign) -> None:
        """Switch to the Table layout for a roll, and back once it is answered. A fight that starts keeps the Table."""
        if before.fight and not fight_is_on(before) and fight_is_on(after):
            self._return_to_prepare = False
            if self.docks["combat"].isHidden():
                self.go_to("combat")
        elif len(after.agenda) > len(before.agenda) and not self.combat.isVisible() and self.isVisible():
            leaving = self.layout_name == "prepare" and not before.agenda
            self.go_to("combat")
            self._return_to_prepare = leaving
        elif self._return_to_prepare and not after.agenda:
            self.use_layout("prepare")

    def _show_sheet(self) -> None:
        if self.roster.tree.hasFocus() or not self.roster.browsing:
            self.pages.setCurrentWidget(self._sheet)
        if not self.roster.browsing:
            self.use_layout("prepare")
