"""Choosing characters to export to GCS, with what each will lose shown first."""

from datetime import datetime
from html import escape
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QTextBrowser, QWidget

from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import counted
from gurps_desk.document.gcs_export import SUFFIX, GcsExport, export_paths
from gurps_desk.model.gm_only import gm_only_ids
from gurps_desk.qt.combat.tools.character_checklist import CharacterChecklist
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.change_dialog import ChangeDialog

_INTRO = "Writes plain fourth-edition sheets for GCS 5.41 or later, and for Foundry's GURPS Game Aid."
_MOST_SHOWN = 12
"""The most characters whose losses are listed, since working them out is slow."""


class GcsExportDialog(ChangeDialog):
    """Writes files, and changes nothing in the campaign."""

    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent, desk, "Export to GCS", _INTRO, "E&xport…")
        characters = desk.campaign.characters
        self.who = CharacterChecklist(desk.campaign, "Characters to export", characters)
        self.who.choose([desk.shown_character] if len(characters) > 1 else [each.id for each in characters])
        self.losses = QTextBrowser()
        self.losses.setAccessibleName("What the export loses")
        self.losses.setMinimumHeight(self.fontMetrics().height() * 11)
        self.body.addWidget(self.who)
        self.body.addWidget(self.losses, 1)
        self.secrets = self.check_box("Include &GM-only rows")
        self.form.setRowVisible(self.secrets, any(gm_only_ids(each.build) for each in characters))
        if len(characters) == 1:
            self.who.hide()
        self.who.changed.connect(self.refresh)
        self._paths: list[Path] = []

    def refresh(self) -> None:
        chosen = self.who.chosen()
        paragraphs = [_paragraph(self._export(each)) for each in chosen[:_MOST_SHOWN]]
        if len(chosen) > _MOST_SHOWN:
            paragraphs.append(f'<p style="margin:6px">…and {counted(len(chosen) - _MOST_SHOWN, "other")}.</p>')
        self.losses.setHtml("".join(paragraphs))
        self._paths = []
        self.confirm.setText("E&xport…")
        super().refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        # The list cannot scroll to the ticked name until it has its size.
        self.who.choose(self.who.chosen())

    def check(self) -> None:
        self.who.require_chosen()

    def accept(self) -> None:
        if not self.who.chosen() or self._paths or self._choose_paths():
            super().accept()

    def apply_change(self) -> str:
        try:
            for character_id, path in zip(self.who.chosen(), self._paths, strict=True):
                self._export(character_id).write(path, datetime.now().astimezone())
        except DeskError as error:
            self.refresh()
            return str(error)
        return ""

    def _export(self, character_id: str) -> GcsExport:
        campaign = self.desk.campaign
        return GcsExport(campaign, campaign.character(character_id), with_secrets=self.secrets.isChecked())

    def _choose_paths(self) -> bool:
        """Ask where to save. Returns False if the user cancels, or has yet to confirm replacing files."""
        characters = list(map(self.desk.campaign.character, self.who.chosen()))
        if len(characters) == 1:
            (suggested,) = export_paths(self.desk.folder, characters)
            chosen, _ = QFileDialog.getSaveFileName(self, "Export to GCS", str(suggested), f"GCS sheets (*{SUFFIX})")
            self._paths = [Path(chosen if chosen.endswith(SUFFIX) else chosen + SUFFIX)] if chosen else []
        else:
            chosen = QFileDialog.getExistingDirectory(self, "Export to GCS", str(self.desk.folder))
            self._paths = export_paths(Path(chosen), characters) if chosen else []
        # The save dialog has asked already about the very name that was typed.
        if there := [path.name for path in self._paths if path.exists() and path != Path(chosen)]:
            self.refuse(f"Already in that folder: {', '.join(there[:6])}{'…' * (len(there) > 6)}")
            self.confirm.setText("&Replace")
        return bool(self._paths) and not there


def _paragraph(export: GcsExport) -> str:
    lines = "".join(f"<li>{escape(line)}</li>" for line in export.losses() or ["Nothing is lost."])
    return f'<b>{escape(export.character.name)}</b><ul style="margin:2px 0 8px -20px">{lines}</ul>'
