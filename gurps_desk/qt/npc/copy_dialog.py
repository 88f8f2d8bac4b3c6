"""Copying a character to the clipboard as a stat block."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from gurps_desk.model.character import Character
from gurps_desk.model.gm_only import gm_only_ids
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.dialogs import size_to_screen
from gurps_desk.qt.widgets.form_dialog import FormDialog
from gurps_desk.qt.widgets.settings import settings
from gurps_desk.storage.stat_block.writing.round_trip import lost_in_stat_block
from gurps_desk.storage.stat_block.writing.writer import sheet_for_stat_block, stat_block_text

_MARKDOWN = "stat_block/markdown"


class CopyDialog(FormDialog):
    starts_on_confirm = True

    def __init__(self, desk: Desk, character: Character, parent: QWidget | None = None) -> None:
        intro = "The figures are those of this campaign's rules, unhurt. Notes, weights and stored gear are left out."
        super().__init__(parent, "Copy as a Stat Block", intro, "&Copy")
        self._desk = desk
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("Stat block")
        self.body.addWidget(self.text)
        # In the Table layout no sheet is in sight to choose by.
        names = {each.id: each.name for each in desk.campaign.characters}
        self.who = self.choice_field("C&haracter", names, character.id)
        self.form.setRowVisible(self.who, len(names) > 1)
        self.markdown, self.secrets = self.check_box("As &Markdown"), self.check_box("Include &GM-only rows")
        self.markdown.setChecked(bool(settings().value(_MARKDOWN, False, bool)))
        self.who.currentIndexChanged.connect(lambda: self.secrets.setChecked(False))
        size_to_screen(self, 105, 32)

    @property
    def _character(self) -> Character:
        return self._desk.campaign.character(self.who.key)

    def accept(self) -> None:
        QGuiApplication.clipboard().setText(self.text.toPlainText())
        settings().setValue(_MARKDOWN, self.markdown.isChecked())
        self._desk.announced.emit(f"Copied {self._character.name} as a stat block.")
        super().accept()

    def refresh(self) -> None:
        has_secrets = bool(gm_only_ids(self._character.build)) and not self._desk.campaign.player_file
        self.form.setRowVisible(self.secrets, has_secrets)
        options = {"markdown": self.markdown.isChecked(), "secrets": self.secrets.isChecked()}
        self.text.setPlainText(stat_block_text(self._character, self._desk.campaign.rulebook, **options))
        super().refresh()

    def describe_effect(self) -> str:
        sheet = sheet_for_stat_block(self._character, self._desk.campaign.rulebook, secrets=self.secrets.isChecked())
        if not (names := lost_in_stat_block(sheet, self.text.toPlainText())):
            return ""
        return f"A stat block cannot say all of this character. Pasted back, these would differ: {'; '.join(names)}."
