"""The log dock."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QFocusEvent, QGuiApplication, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QMenu, QToolButton, QVBoxLayout, QWidget

from gurps_desk.core.errors import DeskError
from gurps_desk.document.log_text import log_text, players_log_text
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.log.model import LogModel
from gurps_desk.qt.log.view import LogView
from gurps_desk.qt.widgets.actions import action
from gurps_desk.qt.widgets.dialogs import ask_where_to_save
from gurps_desk.qt.widgets.fields import search_field
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.layouts import row_of
from gurps_desk.storage.atomic import write_atomically
from gurps_desk.storage.file_names import safe_file_stem

_LINES_WITH_SEARCH = 13


class LogPanel(QWidget):
    def __init__(self, desk: Desk, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._desk = desk
        self.model = LogModel(self)
        self.view = LogView(self.model)
        self.search = search_field("Search the log")
        self.exports = [
            action(self, "Export the &Log…", lambda: self._export(secrets=True), icon_name="export"),
            action(self, "Export the Log &Without Secrets…", lambda: self._export(secrets=False)),
        ]
        action(self.view, "Copy", self._copy, QKeySequence.StandardKey.Copy, local=True)

        export = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        export.setIcon(icon("export"))
        export.setToolTip("Export the log as text")
        export.setAccessibleName(export.toolTip())
        export.setMenu(QMenu(export))
        export.menu().addActions(self.exports)
        self._top = QWidget()
        row_of(self.search, export, on=self._top, margins=0)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 2, 6, 4)
        layout.addWidget(self._top)
        layout.addWidget(self.view)

        self.search.textChanged.connect(self._search)
        desk.changed.connect(self._refresh)
        self._search("")
        self._refresh()

    def minimumSizeHint(self) -> QSize:
        """A dock that is closed and reopened gets only its minimum width, so that must be readable."""
        return QSize(self.fontMetrics().horizontalAdvance("n") * 32, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_search()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._top.show()
        self.search.setFocus()

    def _fit_search(self) -> None:
        """Hide the search row if the panel is short, as under a map, unless the search is in use."""
        roomy = self.height() >= _LINES_WITH_SEARCH * self.fontMetrics().lineSpacing()
        self._top.setVisible(roomy or self.search.hasFocus() or bool(self.search.text()))

    def _refresh(self) -> None:
        self._fit_search()
        self.model.show_log(self._desk.campaign.log)

    def _search(self, text: str) -> None:
        self.view.empty_text = "No entry has these words." if text else "Every roll appears here, with its working."
        self.model.search(text)
        self.view.scrollToBottom()

    def _copy(self) -> None:
        rows = sorted(index.row() for index in self.view.selectedIndexes())
        QGuiApplication.clipboard().setText(log_text(map(self.model.entry, rows)))

    def _export(self, *, secrets: bool) -> None:
        campaign = self._desk.campaign
        what = "log for the GM" if secrets else "log for players"
        suggested = self._desk.folder / f"{safe_file_stem(campaign.name)} {what}.txt"
        if path := ask_where_to_save(self, f"Export the {what}", suggested, "Text"):
            text = log_text(self._desk.campaign.log) if secrets else players_log_text(campaign)
            try:
                write_atomically(path, text.encode())
            except DeskError as error:
                self._desk.refused.emit(str(error))
            else:
                self._desk.announced.emit(f"Exported the log to {path}")
