"""The sheet of the character that the desk shows."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QTabWidget, QWidget

from gurps_desk.document.sheet_edits.row_edits import added_ids
from gurps_desk.model.build import Section
from gurps_desk.model.campaign import Campaign
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.sheet.sheet_header import SheetHeader
from gurps_desk.qt.sheet.stat_band import StatBand
from gurps_desk.qt.sheet.tabs.attacks_tab import AttacksTab
from gurps_desk.qt.sheet.tabs.body_tab import BodyTab
from gurps_desk.qt.sheet.tabs.build_tabs import NotesTab, SkillsTab, SpellsTab, TraitsTab
from gurps_desk.qt.sheet.tabs.gear_tab import GearTab
from gurps_desk.qt.sheet.tabs.points_tab import PointsTab
from gurps_desk.qt.sheet.tabs.reactions_tab import ReactionsTab
from gurps_desk.qt.sheet.tabs.rows_tab import RowsTab
from gurps_desk.qt.sheet.tabs.tab import SheetTab
from gurps_desk.qt.sheet.tabs.wounds_tab import WoundsTab
from gurps_desk.qt.widgets.actions import action, gm_only_controls, native_keys, tool_button
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import column_of, scroll_area, set_tab_order
from gurps_desk.qt.widgets.lazy_panel import LazyPanel
from gurps_desk.qt.widgets.row_clipboard import ROWS_TYPE, rows_from_mime
from gurps_desk.rules.derived.sheet import Sheet, sheet_of

_TABS = (AttacksTab, SkillsTab, TraitsTab, SpellsTab, GearTab, BodyTab, ReactionsTab, WoundsTab, NotesTab, PointsTab)


class SheetPage(QStackedWidget):
    def __init__(self, desk: Desk, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.desk = desk
        self._shown: tuple[object, ...] = ()
        self.header = SheetHeader(desk)
        self.stats = StatBand(desk, after=self.header.spent)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Lists of the sheet")
        self._places = {kind.name: LazyPanel(partial(self._build, kind)) for kind in _TABS}
        for number, (name, place) in enumerate(self._places.items()):
            self.tabs.addTab(place, name)
            going = action(self, f"Show {name}", partial(self.show_tab, name), f"Alt+{(number + 1) % 10}")
            self.tabs.setTabToolTip(number, going.toolTip())
        self.fold = action(self, "Hide or Show the Stats", self._fold, "F6", "up")
        self._corner = tool_button(self.fold)
        self.tabs.setCornerWidget(self._corner)
        self._lay_out()
        self.setAcceptDrops(True)
        self.header.name.returnPressed.connect(self.stats.focus_first)
        self.tabs.currentChanged.connect(self.refresh)
        self.tabs.tabBarClicked.connect(self._clicked)
        desk.changed.connect(self.refresh)
        desk.changed.connect(self._follow_additions)
        desk.character_shown.connect(self.refresh)
        self.refresh()

    def tab(self, name: str) -> SheetTab:
        """The tab of this kind, built on first use."""
        return self._places[name].panel

    @property
    def current_tab(self) -> SheetTab:
        return self.tab(_TABS[self.tabs.currentIndex()].name)

    def refresh(self) -> None:
        """Update the visible parts of the page. Hidden tabs wait until they are shown."""
        campaign = self.desk.campaign
        character = campaign.find(self.desk.shown_character)
        self.setCurrentIndex(1 if character else 0)
        if character is None or not self.isVisible():
            return
        sheet = sheet_of(character, campaign.rulebook)
        shown = (sheet, self.tabs.currentIndex(), campaign.clock, campaign.disadvantage_limit, campaign.mana)
        if shown != self._shown:
            self._shown = shown
            self._show(sheet)

    def show_tab(self, name: str) -> None:
        if self.currentIndex() and self.tabs.isTabVisible(self.tabs.indexOf(self._places[name])):
            self._to_front(name).focus_content()

    def start_naming(self) -> None:
        """Focus and select the name field, so that a new character can be named at once."""
        self.header.name.setFocus()
        self.header.name.selectAll()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(self.currentIndex()) and event.mimeData().hasFormat(ROWS_TYPE))

    def dropEvent(self, event: QDropEvent) -> None:
        if parcel := rows_from_mime(event.mimeData()):
            event.accept()
            self._rows_tab(parcel.section).view.dropped.emit(parcel, None, "below", False)

    def _follow_additions(self, before: Campaign, after: Campaign) -> None:
        """Show and select new rows, whether they came from this page, the library or an undo."""
        old, new = (campaign.find(self.desk.shown_character) for campaign in (before, after))
        if old and new and old.build is not new.build and self.isVisible():
            for kind in (_TABS[self.tabs.currentIndex()], *_TABS):
                if added := added_ids(old.build, new.build, kind.sections):
                    self._rows_tab(kind.sections[0]).reveal(added)
                    return

    def _clicked(self, number: int) -> None:
        """Give the focus to the clicked tab's quick-add field, where no letter is a shortcut."""
        if number >= 0:
            tab = self._to_front(_TABS[number].name)
            (tab.adder if isinstance(tab, RowsTab) else tab.view).setFocus(Qt.FocusReason.MouseFocusReason)

    def _build(self, kind: type[SheetTab]) -> SheetTab:
        tab = kind(self.desk)
        if isinstance(tab, RowsTab):
            tab.misplaced.connect(lambda parcel: self._rows_tab(parcel.section).drop(parcel, None))
            tab.wanted_in_front.connect(partial(self._to_front, kind.name))
        for control in gm_only_controls(tab) if self.desk.campaign.player_file else ():
            control.setVisible(False)
        # Set the tab order, or Qt would put this tab's controls after every panel built earlier.
        stops = list(_focus_chain(tab))
        tab.setParent(self._places[kind.name])
        set_tab_order([self._corner, *stops])
        return tab

    def _to_front(self, name: str) -> SheetTab:
        self.tabs.setCurrentWidget(self._places[name])
        return self.tab(name)

    def _rows_tab(self, section: Section) -> RowsTab:
        """Bring the tab that lists `section` to the front, and return it."""
        tab = self._to_front(next(kind.name for kind in _TABS if section in kind.sections))
        assert isinstance(tab, RowsTab)
        return tab

    def _show(self, sheet: Sheet) -> None:
        self.header.show_sheet(sheet)
        self.stats.show_sheet(sheet)
        for number, kind in enumerate(_TABS):
            # Qt lays the bar out again even for the same text.
            if (title := kind.title(sheet)) != self.tabs.tabText(number):
                self.tabs.setTabText(number, title)
            if (wanted := kind.wanted(sheet)) != self.tabs.isTabVisible(number):
                self.tabs.setTabVisible(number, wanted)
        self.current_tab.show_sheet(sheet)

    def _fold(self) -> None:
        self.stats.setVisible(self.stats.isHidden())
        self.fold.setIcon(icon("down" if self.stats.isHidden() else "up"))

    def _lay_out(self) -> None:
        nobody = plain_label(
            f"Pick a character in the roster, or press {native_keys('Ctrl+N')} to make one.", tone="muted", wrap=True
        )
        nobody.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.scroller = scroll_area(paper := QWidget())
        self.addWidget(nobody)
        self.addWidget(self.scroller)
        self.tabs.setMinimumHeight(self.fontMetrics().height() * 14)
        column_of(self.header, self.stats, (self.tabs, 1), on=paper, margins=(6, 6, 6, 4), spacing=4)


def _focus_chain(window: QWidget) -> Iterator[QWidget]:
    """The controls of `window` in tab order, including any that take the focus only at times."""
    each = window.nextInFocusChain()
    while each and each is not window:
        if each.focusPolicy() != Qt.FocusPolicy.NoFocus and not each.focusProxy():
            yield each
        each = each.nextInFocusChain()
