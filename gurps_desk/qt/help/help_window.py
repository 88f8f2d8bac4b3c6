"""The manual's window: contents and search on the left, a page on the right."""

from PySide6.QtCore import QSize, Qt, QTimer, QUrl
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QTreeWidget, QTreeWidgetItem, QWidget

from gurps_desk.core.text import counted
from gurps_desk.qt.help import manual
from gurps_desk.qt.help.page_view import PageView
from gurps_desk.qt.widgets.actions import action, action_shortcut_text, tool_button
from gurps_desk.qt.widgets.fields import search_field
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import column_of, row_of

_PLACE = Qt.ItemDataRole.UserRole
_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down)


def show_help(parent: QWidget, page: str = "for-the-gm") -> "HelpWindow":
    """Open the manual at `page`: the name of a file in `docs`, such as `combat` or `combat#rolls`.

    Each window has a manual of its own, since a modal dialog would block any other's.
    """
    owner = parent.window()
    window = owner.findChild(HelpWindow, options=Qt.FindChildOption.FindDirectChildrenOnly) or HelpWindow(owner)
    window.show()
    window.raise_()
    window.activateWindow()
    window.search.clear()
    window.visit(page)
    return window


class HelpWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("GURPS Desk Manual")
        self.place, self._searched = "", False
        self._history: list[tuple[str, int]] = []
        """The history for Back: each earlier place, and how far it was scrolled."""
        self.search, self.reader = search_field("Search the manual"), PageView()
        self.contents = QTreeWidget()
        self.contents.setHeaderHidden(True)
        self.contents.setIndentation(14)
        self.contents.setAccessibleName("Contents")
        self.back = action(self, "Back", self._go_back, "Alt+Left", "left")
        self.back.setEnabled(False)
        find = action(self, "Search", self._start_search, QKeySequence.StandardKey.Find)
        self._keys = f"{action_shortcut_text(find)} searches · {action_shortcut_text(self.back)} goes back · Esc closes"
        self.status = plain_label(self._keys, "caption", wrap=True)
        self._lay_out()
        self._refresh_list()

        # Search only after a pause in typing, since a long page is slow to lay out.
        self._pause = QTimer(self, singleShot=True, interval=150)
        self._pause.timeout.connect(self._refresh_list)
        self.search.textChanged.connect(lambda text: self._pause.start() if text else self._refresh_list())
        self.contents.currentItemChanged.connect(self._choose)
        self.contents.itemClicked.connect(self._choose)
        self.reader.anchorClicked.connect(self._follow)

    def visit(self, place: str) -> None:
        if self.place and place != self.place:
            self._history.append((self.place, self.reader.verticalScrollBar().value()))
        self._show(place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _MOVES and self.search.hasFocus():
            self.contents.keyPressEvent(event)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.reader.setFocus()
        else:
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        side = QWidget()
        side.setFixedWidth(self.fontMetrics().averageCharWidth() * 42)
        column_of(row_of(tool_button(self.back), (self.search, 1)), (self.contents, 1), on=side, margins=0)
        column_of((row_of(side, (self.reader, 1)), 1), self.status, on=self)
        self.search.setFocus()
        room = self.screen().availableGeometry()
        self.resize((room.size() * 0.85).boundedTo(QSize(1180, 860)))
        # Qt would centre it on its parent, and can push its title bar off a small screen.
        self.move(room.center() - self.rect().center())

    def _refresh_list(self) -> None:
        """List the table of contents or, during a search, the matching sections."""
        query = self.search.text().strip()
        self.contents.clear()
        if query:
            found = manual.search(query)
            self._add_rows(found)
            if found:
                # Back leads to where the search began, and not through every letter of it.
                (self._show if self._searched else self.visit)(f"{found[0].page}#{found[0].anchor}")
                self._searched = True
            self.status.setText(f"In {counted(len(found), 'section')}." if found else "No page has all these words.")
        else:
            self._add_rows([each for page in manual.pages().values() for each in page.sections if each.level == 2])
            self._searched = False
            self.reader.mark([])
            self.status.setText(self._keys)
            self._select_row(self.place)

    def _add_rows(self, sections: list[manual.Section]) -> None:
        searching = bool(self.search.text().strip())
        rows: dict[str, QTreeWidgetItem] = {}
        for name in dict.fromkeys(each.page for each in sections) if searching else manual.pages():
            rows[name] = QTreeWidgetItem(self.contents, [manual.pages()[name].title])
            rows[name].setData(0, _PLACE, name)
            rows[name].setExpanded(searching)
        for section in sections:
            row = QTreeWidgetItem(rows[section.page], [section.heading if section.level > 1 else "Introduction"])
            row.setData(0, _PLACE, f"{section.page}#{section.anchor}")

    def _choose(self, row: QTreeWidgetItem | None) -> None:
        if row and self.contents.currentItem() is row:
            self.visit(row.data(0, _PLACE))

    def _show(self, place: str) -> None:
        name, _, anchor = place.partition("#")
        page = manual.pages().get(name) or manual.pages()[manual.FRONT]
        self.place = f"{page.path.stem}#{anchor}".removesuffix("#")
        if page is not self.reader.page:
            self.reader.show_page(page)
        self.reader.go_to(anchor)
        self.reader.mark(self.search.text().split())
        self.back.setEnabled(bool(self._history))
        self._select_row(self.place)
        if not self.search.text():
            self.status.setText(self._keys)

    def _select_row(self, place: str) -> None:
        every = self.contents.findItems("", Qt.MatchFlag.MatchContains | Qt.MatchFlag.MatchRecursive)
        rows = {row.data(0, _PLACE): row for row in every}
        if row := rows.get(place) or rows.get(place.partition("#")[0]):
            self.contents.blockSignals(True)
            self.contents.setCurrentItem(row)
            self.contents.blockSignals(False)

    def _follow(self, url: QUrl) -> None:
        within = self.place.partition("#")[0]
        if place := manual.link_target(url.toString(), within):
            self.visit(place)
            return
        address = url.toString() if url.scheme() else str(manual.pages()[within].path.parent / url.path())
        QGuiApplication.clipboard().setText(address)
        self.status.setText(f"This link leads out of the manual, so its address has been copied instead: {address}")

    def _go_back(self) -> None:
        place, scrolled = self._history.pop()
        self._show(place)
        self.reader.verticalScrollBar().setValue(scrolled)

    def _start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()
