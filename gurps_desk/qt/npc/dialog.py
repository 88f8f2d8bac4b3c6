"""One form for both ways of making an NPC. Pasted text fills it in; the form alone makes the character."""

from functools import reduce

from PySide6.QtCore import QSignalBlocker, QSize, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import counted
from gurps_desk.document.roster import add_npc
from gurps_desk.model.character import Character
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.npc.npc_summary import NpcSummary
from gurps_desk.qt.npc.source_review import SourceReview
from gurps_desk.qt.widgets.actions import action, native_keys
from gurps_desk.qt.widgets.designer_forms import find_child, load_designer_form
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import set_tab_order
from gurps_desk.qt.widgets.settings import settings
from gurps_desk.qt.widgets.table_model import RIGHT
from gurps_desk.qt.widgets.theme import styled
from gurps_desk.rules.conversion import convert_character
from gurps_desk.rules.derived.sheet import Sheet, sheet_of
from gurps_desk.rules.packs import editions
from gurps_desk.storage.stat_block.block import FIGURES, BlockFieldError, StatBlock
from gurps_desk.storage.stat_block.building.computed_stats import stat_block_figures
from gurps_desk.storage.stat_block.building.npc import npc_sheet
from gurps_desk.storage.stat_block.corrections import Paste, PastedBlock
from gurps_desk.storage.stat_block.reading.pieces import BlockReading
from gurps_desk.storage.stat_block.reading.reader import read_stat_block
from gurps_desk.storage.stat_block.unstated_figures import unstated_figures

_ROW_SHARES = {"attacks": 3, "traits": 3, "skills": 2, "spells": 1, "gear": 1, "notes": 2}
_ACROSS = 4
_WIDE = ("dr", "pd")
_AUTOMATIC = "npc/automatic"
_TYPING_PAUSE_MS = 200
_SOURCE_PAUSE_MS = 400


class NpcDialog(QDialog):
    def __init__(self, desk: Desk, parent: QWidget | None = None, *, pasting: bool = False) -> None:
        super().__init__(parent)
        self._desk = desk
        self.setWindowTitle("Paste Stat Block" if pasting else "Quick NPC")
        form = load_designer_form("npc", self)
        QVBoxLayout(self).addWidget(form)
        self.source, self.name = find_child(form, QPlainTextEdit, "source"), find_child(form, QLineEdit, "name")
        self.edition, self.refusal = find_child(form, QComboBox, "edition"), find_child(form, QLabel, "refusal")
        self.automatic = find_child(form, QCheckBox, "automatic")
        self.automatic.setChecked(bool(settings().value(_AUTOMATIC, False, bool)))
        self.figures, self._captions = _figure_fields(find_child(form, QGridLayout, "figures"))
        self.lists = {key: find_child(form, QPlainTextEdit, key) for key in _ROW_SHARES}
        self.preview = NpcSummary(find_child(form, QLabel, "summary"), find_child(form, QVBoxLayout, "result_layout"))
        for row, (key, share) in enumerate(_ROW_SHARES.items()):
            find_child(form, QGridLayout, "lists").setRowStretch(row, share)
            self.lists[key].setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
            self.lists[key].setMinimumHeight(self.fontMetrics().height() + 16)
        for pack in editions().values():
            self.edition.addItem(pack.name, pack.id)
        self.paste, self.chooser = Paste(desk.campaign.rulebook.edition), find_child(form, QComboBox, "chooser")
        self.review = SourceReview(self.source, find_child(form, QVBoxLayout, "paste_layout"))
        self._filling, self._source_error, self._source_length = False, "", 0
        self._add_buttons(find_child(form, QDialogButtonBox, "buttons"))
        review = [self.chooser, self.source, self.review.table, self.review.field, self.review.text, self.review.apply]
        set_tab_order([*review, self.edition, self.name, *self._fields.values(), self.automatic])

        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.refresh)
        for field in (self.name, *self._fields.values()):
            field.textChanged.connect(self._edited)
        self.edition.currentIndexChanged.connect(self._edited)
        self._source_pause = QTimer(self, singleShot=True, interval=_SOURCE_PAUSE_MS)
        self._source_pause.timeout.connect(self._read_source)
        self.source.textChanged.connect(self._source_edited)
        self.chooser.currentIndexChanged.connect(self._show_chosen)
        self.review.corrected.connect(self._show_chosen)
        self.review.next_block_wanted.connect(self._choose_next_doubtful)

        self._list_blocks()
        self.refresh()
        find_child(form, QWidget, "paste").setVisible(pasting)
        (self.source if pasting else self.name).setFocus()
        copied = QGuiApplication.clipboard().text() if pasting else ""
        if _is_stat_block(copied):
            self.source.setPlainText(copied)
        self.resize(QSize(1320 if pasting else 900, 660).boundedTo(self.screen().availableSize()))

    @property
    def block(self) -> StatBlock:
        figures = {key: field.text() for key, field in self.figures.items()}
        lists = {key: field.toPlainText() for key, field in self.lists.items()}
        return StatBlock(self.name.text(), self.edition.currentData(), figures, **lists)

    def refresh(self) -> Character | None:
        """Preview and return the NPC that the form describes. If the form is invalid, show why and return None."""
        self._pause.stop()
        rulebook = self._desk.campaign.rulebook
        try:
            printed = npc_sheet(self.block, rulebook.edition, rulebook)
        except DeskError as error:
            self._refuse(str(error), error.key if isinstance(error, BlockFieldError) else "")
            return None
        self._refuse(self._source_error)
        worked_out = stat_block_figures(printed)
        for key, field in self.figures.items():
            field.setPlaceholderText(worked_out.get(key, ""))
        self._show_pd_field("pd" in worked_out)
        npc = self._for_campaign(printed)
        self.preview.show_sheet(sheet_of(npc, rulebook), unstated_figures(self.block, printed))
        return npc

    def accept(self) -> None:
        if self._source_pause.isActive():
            self._read_source()
        npcs, rulebook = [], self._desk.campaign.rulebook
        for place, block in enumerate(self.paste.blocks):
            try:
                npcs.append(self._for_campaign(npc_sheet(block.form, block.usual_edition, rulebook)))
            except DeskError:
                self.chooser.setCurrentIndex(place)
                self.refresh()
                next((field for field in self._fields.values() if field.property("tone")), self.name).setFocus()
                return
        label = f"Add {npcs[0].name if len(npcs) == 1 else counted(len(npcs), 'NPC')}"
        if reason := self._source_error or self._desk.attempt(label, lambda campaign: reduce(add_npc, npcs, campaign)):
            self._refuse(reason)
        else:
            settings().setValue(_AUTOMATIC, self.automatic.isChecked())
            super().accept()
            self._desk.show_character(npcs[0].id)

    def _for_campaign(self, printed: Sheet) -> Character:
        npc = convert_character(printed.character, printed.rulebook, self._desk.campaign.rulebook)
        return npc.but(dice="automatic") if self.automatic.isChecked() else npc

    @property
    def _chosen(self) -> PastedBlock:
        return self.paste.blocks[max(0, self.chooser.currentIndex())]

    @property
    def _fields(self) -> dict[str, QLineEdit | QPlainTextEdit]:
        return {**self.figures, **self.lists}

    def _add_buttons(self, buttons: QDialogButtonBox) -> None:
        buttons.addButton(QDialogButtonBox.StandardButton.Cancel)
        self.add = styled(buttons.addButton("", QDialogButtonBox.ButtonRole.AcceptRole), "primary")
        self.add.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        action(self, "Add NPC", self.accept, "Ctrl+Return; Ctrl+Enter")

    def _show_pd_field(self, in_the_edition: bool) -> None:
        for widget in (self._captions["pd"], self.figures["pd"]):
            widget.setVisible(in_the_edition or bool(self.figures["pd"].text()))

    def _edited(self) -> None:
        if not self._filling:
            self._chosen.edit(self.block)
        self._pause.start()

    def _source_edited(self) -> None:
        """Parse the source at once after a paste, or after a pause in typing."""
        before, self._source_length = self._source_length, self.source.document().characterCount()
        if abs(self._source_length - before) > 1:
            self._read_source()
        else:
            self._source_pause.start()

    def _read_source(self) -> None:
        self._source_pause.stop()
        try:
            self.paste.read(self.source.toPlainText())
        except DeskError as error:
            self._source_error = str(error)
            self._pause.stop()
            self._refuse(self._source_error)
        else:
            self._source_error = ""
            self._list_blocks()

    def _list_blocks(self) -> None:
        """List the stat blocks in the chooser, keeping the one being edited selected."""
        blocks, here = self.paste.blocks, self.source.textCursor().position()
        typed_in = sum(block.as_read.start <= here for block in blocks[1:])
        newly_pasted = len(blocks) != self.chooser.count() and self.source.textCursor().atEnd()
        with QSignalBlocker(self.chooser):
            self.chooser.clear()
            self.chooser.addItems([_title(block.as_read, place, len(blocks)) for place, block in enumerate(blocks)])
            self.chooser.setCurrentIndex(0 if newly_pasted else typed_in)
        self.chooser.setVisible(len(blocks) > 1)
        self.add.setText(f"Add {counted(len(blocks), 'NPC').removeprefix('1 ')} ({native_keys('Ctrl+Enter')})")
        self._show_chosen()

    def _choose_next_doubtful(self) -> None:
        places = [place for place, block in enumerate(self.paste.blocks) if block.reading.doubts]
        self.chooser.setCurrentIndex(next((each for each in places if each > self.chooser.currentIndex()), places[0]))

    def _show_chosen(self) -> None:
        block, place = self._chosen, self.chooser.currentIndex()
        self.chooser.setItemText(place, _title(block.reading, place, self.chooser.count()))
        self.review.show_block(block, sum(len(each.reading.doubts) for each in self.paste.blocks if each is not block))
        self._filling = True
        self._show(block.form)
        self._filling = False

    def _show(self, block: StatBlock) -> None:
        self.name.setText(block.name)
        self.edition.setCurrentIndex(self.edition.findData(block.edition))
        for key, figure in self.figures.items():
            figure.setText(block.figures.get(key, ""))
            figure.setCursorPosition(0)
        if "pd" in block.figures:
            self._show_pd_field(True)
        for key, field in self.lists.items():
            field.setPlainText(getattr(block, key))
        self._edited()

    def _refuse(self, reason: str, key: str = "") -> None:
        self.refusal.setText(reason)
        for name, field in self._fields.items():
            styled(field, tone="bad" if name == key else "")
            field.setAccessibleDescription(reason if name == key else "")


def _is_stat_block(text: str) -> bool:
    try:
        return len(read_stat_block(text).figures) > 1
    except DeskError:
        return False


def _title(reading: BlockReading, place: int, count: int) -> str:
    doubts = f", {len(reading.doubts)} doubtful" if reading.doubts else ""
    return f"{place + 1} of {count}: {reading.block.name or 'NPC'}{doubts}"


def _figure_fields(grid: QGridLayout) -> tuple[dict[str, QLineEdit], dict[str, QLabel]]:
    fields, captions, place = {}, {}, 0
    for key, caption in FIGURES.items():
        fields[key] = QLineEdit(maxLength=200)
        fields[key].setAccessibleName(caption)
        label = captions[key] = plain_label(caption)
        label.setAlignment(RIGHT)
        row, column = divmod(place, _ACROSS)
        width = 2 if key in _WIDE else 1
        grid.addWidget(label, row, 2 * column)
        grid.addWidget(fields[key], row, 2 * column + 1, 1, 2 * width - 1)
        place += width
    return fields, captions
