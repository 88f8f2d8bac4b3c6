"""The GM's notes, which are on the Campaign page and beside the log."""

from PySide6.QtWidgets import QPlainTextEdit

from gurps_desk.qt.desk import Desk


class GmNotes(QPlainTextEdit):
    def __init__(self, desk: Desk) -> None:
        super().__init__(placeholderText="Anything you want to remember.", tabChangesFocus=True)
        self._desk, self._shown = desk, ""
        self.setAccessibleName("The GM's notes")
        self.textChanged.connect(self._store)
        desk.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        if (notes := self._desk.campaign.notes) not in (self._shown, self.toPlainText()):
            # The editor normalizes line endings and no-break spaces, which must not count as an edit.
            self.blockSignals(True)
            self.setPlainText(notes)
            self.blockSignals(False)
        self._shown = notes

    def _store(self) -> None:
        if (text := self.toPlainText()) != self._desk.campaign.notes:
            self._desk.apply("Edit the GM's notes", lambda campaign: campaign.but(notes=text), undo_group=self)
