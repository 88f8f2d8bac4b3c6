"""A box to type a formula in. It grows with its text, completes names and underlines wrong ones."""

import re
from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QRect, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QResizeEvent,
    QStandardItem,
    QStandardItemModel,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QCompleter, QLineEdit, QPlainTextEdit, QSizePolicy, QTextEdit

from gurps_desk.document.authoring.completion import Completion
from gurps_desk.qt.widgets.item_views import MutedDelegate, TreeView
from gurps_desk.qt.widgets.keys import is_key
from gurps_desk.qt.widgets.theme import colour

_MOST_LINES = 6
_MOST_OFFERED = 60
_Key = Qt.Key


def name_pattern(name: str) -> re.Pattern[str]:
    """A pattern that matches a name in any spelling: `basic_speed` also matches `Basic Speed`."""
    return re.compile(rf"(?<!\w){re.escape(name).replace('_', '[_ ]+')}(?![\w.])", re.IGNORECASE)


class FormulaBox(QPlainTextEdit):
    left = Signal()

    def __init__(self, text: str, placeholder: str, offer: Callable[[str], list[Completion]]) -> None:
        super().__init__(text, tabChangesFocus=True, placeholderText=placeholder)
        self._offer = offer
        self._offered: list[Completion] = []
        self._one_line = QLineEdit().sizeHint().height()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.document().setDocumentMargin(2)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._model = QStandardItemModel(self)
        self.completer = QCompleter(self._model, self)
        self.completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.completer.setMaxVisibleItems(9)
        self._list = TreeView("Completions")
        self.completer.setPopup(self._list)
        self._list.setHeaderHidden(True)
        self._list.setRootIsDecorated(False)
        self._list.setItemDelegateForColumn(1, MutedDelegate(self))
        self.completer.setWidget(self)
        self.completer.activated[QModelIndex].connect(self._complete)  # type: ignore[index]
        self.textChanged.connect(self._fit)
        self._fit()

    @property
    def is_offering(self) -> bool:
        return self._list.isVisible()

    def underline(self, names: list[str]) -> None:
        look = QTextCharFormat()
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        look.setForeground(colour("bad"))
        marks = []
        for found in (each for name in names for each in name_pattern(name).finditer(self.toPlainText())):
            mark, cursor = QTextEdit.ExtraSelection(), QTextCursor(self.document())
            cursor.setPosition(found.start())
            cursor.setPosition(found.end(), QTextCursor.MoveMode.KeepAnchor)
            mark.cursor, mark.format = cursor, look
            marks.append(mark)
        self.setExtraSelections(marks)

    def retype(self, text: str) -> None:
        """Replace the text. Unlike `setPlainText`, this can be undone."""
        self.selectAll()
        self.insertPlainText(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        enters = event.key() in (_Key.Key_Return, _Key.Key_Enter)
        if self._list.isVisible() and (enters or event.key() in (_Key.Key_Tab, _Key.Key_Escape)):
            if event.key() != _Key.Key_Escape:
                self._complete(self._list.currentIndex())
            self._list.hide()
        elif enters:
            self.focusNextChild()
        elif is_key(event, "Ctrl+Space"):
            self._suggest()
        else:
            before = self.toPlainText()
            super().keyPressEvent(event)
            if (self.toPlainText() != before and event.text().isprintable()) or self._list.isVisible():
                self._suggest()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return not self._list.isVisible() and super().focusNextPrevChild(forward)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.selectAll()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            cursor = self.textCursor()
            cursor.clearSelection()
            self.setTextCursor(cursor)
            self.left.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        lines = max(1, int(self.document().size().height()))
        self.setFixedHeight(self._one_line + (min(lines, _MOST_LINES) - 1) * self.fontMetrics().lineSpacing() + 2)

    def _suggest(self) -> None:
        cursor = self.textCursor()
        cursor.setPosition(0, QTextCursor.MoveMode.KeepAnchor)
        self._offered = self._offer(cursor.selectedText())[:_MOST_OFFERED]
        if not self._offered:
            self._list.hide()
            return
        self._model.setRowCount(0)
        for each in self._offered:
            self._model.appendRow([QStandardItem(each.text.rstrip("'")), QStandardItem(each.label)])
        width = self.fontMetrics().averageCharWidth()
        self._list.setColumnWidth(0, width * 28)
        place = QRect(self.cursorRect().left(), 0, 0, self.height())
        place.setWidth(width * 66)
        self.completer.complete(place)
        self._list.setCurrentIndex(self.completer.completionModel().index(0, 0))

    def _complete(self, index: QModelIndex) -> None:
        offered, self._offered = self._offered, []
        if 0 <= index.row() < len(offered):
            cursor, chosen = self.textCursor(), offered[index.row()]
            cursor.setPosition(cursor.position() - chosen.replaces, QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(chosen.text)
