"""Choosing a backup, with a summary of each."""

from pathlib import Path

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QWidget

from gurps_desk.core.errors import DeskError
from gurps_desk.document.campaign_summary import campaign_differences, campaign_summary
from gurps_desk.model.campaign import Campaign
from gurps_desk.qt.safety.choice_dialog import timestamp_text
from gurps_desk.qt.widgets.dialogs import size_to_screen
from gurps_desk.qt.widgets.form_dialog import FormDialog
from gurps_desk.qt.widgets.item_views import padded_table
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.table_model import Column, KeyedTableModel
from gurps_desk.qt.widgets.theme import styled
from gurps_desk.storage.backups import BACKUP_REASONS, Backup, backups_of
from gurps_desk.storage.campaign_file import read_campaign

_COLUMNS: list[Column[Backup]] = [
    Column("Taken", lambda backup: timestamp_text(backup.taken), tooltip=lambda backup: str(backup.path)),
    Column("Version", lambda backup: BACKUP_REASONS[backup.occasion]),
]


class BackupDialog(FormDialog):
    def __init__(self, parent: QWidget, path: Path, current: Campaign | None) -> None:
        intro = "The file itself stays as it is until you save."
        super().__init__(parent, "Restore a backup", intro, "Restore", f"Backups of {path.name}")
        self._current = current
        self.campaign: Campaign | None = None
        self._model = KeyedTableModel(_COLUMNS, lambda backup: backup.path, self)
        self.table = padded_table(
            self._model, "Backups", "There are none yet. One is taken whenever the campaign is saved.", stretch=1
        )
        self.holds = plain_label(wrap=True)
        self.holds.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.holds.setMinimumHeight(4 * self.fontMetrics().lineSpacing())
        self.confirm.setEnabled(False)
        self.body.addWidget(self.table, 1)
        self.body.addWidget(self.holds)
        size_to_screen(self, 90, 26)
        self.table.doubleClicked.connect(self.confirm.click)
        self.table.selectionModel().currentRowChanged.connect(self._show_summary)
        self._model.show_rows(backups_of(path))
        self.table.selectRow(0)

    def _show_summary(self, index: QModelIndex) -> None:
        backup = self._model.rows[index.row()]
        try:
            self.campaign = read_campaign(backup.path)
            self.holds.setText(campaign_summary(self.campaign) + self._comparison(self.campaign))
        except DeskError as error:
            self.campaign = None
            self.holds.setText(str(error).replace(str(backup.path), "This backup"))
        styled(self.holds, tone="" if self.campaign else "bad")
        self.confirm.setEnabled(self.campaign is not None)

    def _comparison(self, backup: Campaign) -> str:
        if self._current and (found := campaign_differences(self._current, backup, "the backup")):
            return f"\nIt differs from what is open in: {found}."
        return "\nIt is the same as what is open." if backup == self._current else ""
