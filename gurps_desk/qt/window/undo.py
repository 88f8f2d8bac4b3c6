"""The Edit menu's undo and redo, named for what they would do."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox, QLineEdit, QWidget

from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.actions import action
from gurps_desk.qt.widgets.labels import escape_mnemonic


class UndoActions(QObject):
    def __init__(self, window: QWidget, desk: Desk) -> None:
        super().__init__(window)
        self._desk = desk
        self.undo = action(window, "&Undo", self._undo, "Ctrl+Z", "undo")
        self.redo = action(window, "&Redo", self._redo, "Ctrl+Shift+Z; Ctrl+Y", "redo")
        self.undo_whole = action(window, "Undo &Whole Attack or Roll", self._undo_whole, "Ctrl+Alt+Z")
        desk.changed.connect(self._refresh)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._filter_focused_field)
        self._refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Pass the undo keys to the campaign when the focused field has nothing to undo. Qt would swallow them."""
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        field = watched if isinstance(watched, QLineEdit) else watched.findChild(QLineEdit)
        if field and event.matches(QKeySequence.StandardKey.Undo):
            return not (field.isModified() and field.isUndoAvailable())
        return bool(field and event.matches(QKeySequence.StandardKey.Redo) and not field.isRedoAvailable())

    def _filter_focused_field(self, _left: QWidget | None, entered: QWidget | None) -> None:
        if isinstance(entered, QLineEdit | QAbstractSpinBox | QComboBox):
            entered.installEventFilter(self)

    def _undo(self) -> None:
        self._desk.document.undo()
        self._desk.announced.emit(f"Undone: {self._desk.document.redo_label}")

    def _redo(self) -> None:
        self._desk.document.redo()
        self._desk.announced.emit(f"Redone: {self._desk.document.undo_label}")

    def _undo_whole(self) -> None:
        self._desk.document.undo_procedure()
        self._desk.announced.emit(f"Undone, with all that followed: {self._desk.document.redo_label}")

    def _refresh(self) -> None:
        document = self._desk.document
        for each, verb, label in ((self.undo, "&Undo", document.undo_label), (self.redo, "&Redo", document.redo_label)):
            each.setText(f"{verb} {escape_mnemonic(label[:60])}" if label else verb)
            each.setEnabled(label is not None)
        self.undo_whole.setEnabled(document.after_procedure)
