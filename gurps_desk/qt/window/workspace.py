"""The panels of an open campaign, in two layouts: Prepare for sheets, Table for fights."""

from typing import Literal

from PySide6.QtCore import QByteArray, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget, QWidget

from gurps_desk.model.campaign import Campaign
from gurps_desk.qt.campaign.page import CampaignPage
from gurps_desk.qt.combat.panel import CombatPanel
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.library.panel import LibraryPanel
from gurps_desk.qt.log.panel import LogPanel
from gurps_desk.qt.roster.panel import RosterPanel
from gurps_desk.qt.rules.page import RulesPage
from gurps_desk.qt.sheet.page import SheetPage
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.settings import settings

Layout = Literal["prepare", "table"]

_LEFT, _RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
_SIDE_WIDTH = 320


class Workspace(QMainWindow):
    layout_changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(None, Qt.WindowType.Widget)
        self._desk = desk
        self.layout_name: Layout = "table" if settings().value("layout") == "table" else "prepare"
        self._arranged = False
        self._visiting = False
        """Whether the table is showing only until a roll from the sheet has been answered."""

        self.sheet, self.rules, self.campaign_page = SheetPage(desk), RulesPage(desk), CampaignPage(desk)
        self.pages = QTabWidget()
        self.pages.addTab(self.sheet, icon("person"), "Sheet")
        self.pages.addTab(self.rules, icon("rules"), "Rules")
        self.pages.addTab(self.campaign_page, icon("calendar"), "Campaign")
        self.setCentralWidget(self.pages)

        self.roster, self.library = RosterPanel(desk), LibraryPanel(desk)
        self.combat, self.log = CombatPanel(desk), LogPanel(desk)
        panels = {"Roster": self.roster, "Library": self.library, "Combat": self.combat, "Log": self.log}
        self.docks = {panel: self._dock(title, panel) for title, panel in panels.items()}
        self.setDockOptions(QMainWindow.DockOption.AllowNestedDocks | QMainWindow.DockOption.AllowTabbedDocks)

        # The log says all that the story would, and the card can use the room.
        self.docks[self.log].visibilityChanged.connect(self.combat.story.setHidden)
        desk.changed.connect(self._follow_rolls)
        desk.character_shown.connect(self._follow_sheet)
        for creating in (self.roster.new_character, self.roster.new_npc):
            creating.triggered.connect(self.sheet.start_naming)

    def use_layout(self, name: Layout) -> None:
        self._visiting = False
        if name != self.layout_name:
            self.remember_layout()
            self.layout_name = name
            self._arrange()
            page = self.pages.currentWidget()
            (self.combat if name == "table" else page.focusWidget() or page).setFocus()

    def swap_layout(self) -> None:
        self.use_layout("prepare" if self.layout_name == "table" else "table")

    def reset_layouts(self) -> None:
        settings().remove("layouts")
        self._arrange()

    def remember_layout(self) -> None:
        if self._arranged:
            settings().setValue("layout", self.layout_name)
            settings().setValue(f"layouts/{self.layout_name}", self.saveState())

    def go_to(self, panel: QWidget) -> None:
        """Bring a page or dock into view and give it the keyboard."""
        if dock := self.docks.get(panel):
            if dock.isHidden() and panel in (self.combat, self.library):
                self.use_layout("table" if panel is self.combat else "prepare")
            dock.show()
            dock.raise_()
        else:
            self.use_layout("prepare")
            self.pages.setCurrentWidget(panel)
        panel.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self._arranged:
            self._arrange()

    def _dock(self, title: str, panel: QWidget) -> QDockWidget:
        dock = QDockWidget(title, self)
        dock.setObjectName(title.lower())
        dock.setWidget(panel)
        dock.setFeatures(dock.features() & ~QDockWidget.DockWidgetFeature.DockWidgetFloatable)
        self.addDockWidget(_LEFT, dock)
        dock.hide()
        return dock

    def _arrange(self) -> None:
        self._arranged = True
        self.pages.setVisible(self.layout_name == "prepare")
        stored = settings().value(f"layouts/{self.layout_name}")
        if not (isinstance(stored, QByteArray) and self.restoreState(stored)):
            self._arrange_as_new()
        self.layout_changed.emit()

    def _arrange_as_new(self) -> None:
        roster, library, combat, log = self.docks.values()
        at_table = self.layout_name == "table"
        areas = {
            roster: _RIGHT if at_table else _LEFT,
            library: _LEFT,
            combat: _LEFT if at_table else _RIGHT,
            log: _RIGHT,
        }
        shown = (combat, log) if at_table else (roster, library)
        for dock, area in areas.items():
            self.removeDockWidget(dock)
            self.addDockWidget(area, dock)
            dock.setVisible(dock in shown)
        if at_table:
            self.resizeDocks([combat, log], [self.width() - _SIDE_WIDTH, _SIDE_WIDTH], _ACROSS)
        else:
            self.resizeDocks([roster], [_SIDE_WIDTH], _ACROSS)
            self.resizeDocks([roster, library], [self.height() * 2 // 5, self.height() * 3 // 5], _DOWN)

    def _follow_rolls(self, before: Campaign, after: Campaign) -> None:
        if len(after.agenda) > len(before.agenda) and not self.combat.isVisible() and self.isVisible():
            leaving = self.layout_name == "prepare" and not before.agenda
            self.go_to(self.combat)
            self._visiting = leaving
        elif self._visiting and not after.agenda:
            self.use_layout("prepare")

    def _follow_sheet(self) -> None:
        if not self.roster.browsing:
            self.use_layout("prepare")
        if self.roster.tree.hasFocus() or not self.roster.browsing:
            self.pages.setCurrentWidget(self.sheet)
