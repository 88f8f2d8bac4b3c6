"""The dialog that shows a printout, and sends it to a printer or a PDF."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Literal, NamedTuple

from PySide6.QtCore import QLocale, QSize, Qt
from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrintPreviewWidget
from PySide6.QtWidgets import QAbstractScrollArea, QCheckBox, QComboBox, QDialog, QWidget

from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import counted, normalize
from gurps_desk.model.character import Character
from gurps_desk.play.state.participants import living_party
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.printing import pdf
from gurps_desk.qt.printing.layout.pagination import draw, paper_of
from gurps_desk.qt.printing.party_summary import summary_pages
from gurps_desk.qt.widgets.actions import push_button
from gurps_desk.qt.widgets.choice_boxes import wide_choice_box
from gurps_desk.qt.widgets.dialogs import ask_where_to_save, run_modal
from gurps_desk.qt.widgets.fields import Captioned
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.settings import settings
from gurps_desk.storage.file_names import safe_file_stem

PrintoutKind = Literal["sheet", "summary", "handout"]
_PAPER_SETTING = "printing/paper"


class _Subject(NamedTuple):
    kind: PrintoutKind
    label: str
    title: str
    printout: Callable[[bool], pdf.Printout]
    """Makes the printout, given whether to include secrets."""
    secrets: str = ""
    """The label of the checkbox that includes secrets. Empty if there is no such choice."""


def _subjects(desk: Desk) -> Iterator[_Subject]:
    campaign, name = desk.campaign, desk.campaign.name
    rows, rules = ("", "") if campaign.player_file else ("Include &GM-only rows", "Include rules for &NPCs only")

    def sheet(character: Character) -> _Subject:
        return _Subject("sheet", character.name, character.name, partial(pdf.sheets, campaign, [character]), rows)

    if shown := campaign.find(desk.shown_character):
        yield sheet(shown)
    if not campaign.player_file and (party := living_party(campaign)):
        yield _Subject("sheet", "The party's sheets", f"{name} sheets", partial(pdf.sheets, campaign, party), rows)
        summary = partial(summary_pages, campaign, party)
        yield _Subject("summary", "Party summary for the GM", f"{name} party summary", lambda _: summary)
    yield _Subject("handout", "Handout of the rules in force", f"{name} rules", partial(pdf.handout, campaign), rules)
    others = (each for each in campaign.characters if each is not shown and not each.copy_of)
    yield from map(sheet, sorted(others, key=lambda each: (each.role != "player", normalize(each.name))))


def _usual_paper() -> str:
    local = "letter" if QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem else "a4"
    remembered = str(settings().value(_PAPER_SETTING))
    return remembered if remembered in pdf.PAPERS else local


class PrintDialog(QDialog):
    def __init__(self, desk: Desk, parent: QWidget, wanted: PrintoutKind = "sheet", *, to_pdf: bool = False) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export PDF" if to_pdf else "Print")
        self._desk, self._subjects = desk, list(_subjects(desk))
        self.subject, self.secrets = QComboBox(), QCheckBox()
        self.subject.addItems([subject.label for subject in self._subjects])
        self.subject.setCurrentIndex(next((n for n, each in enumerate(self._subjects) if each.kind == wanted), 0))
        self.paper = wide_choice_box(
            "Paper", {key: QPageSize.name(size) for key, size in pdf.PAPERS.items()}, _usual_paper()
        )
        self.status, self.refusal = plain_label(tone="muted"), plain_label(role="error", wrap=True)
        self.printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        self.printer.setFullPage(True)
        self.preview = QPrintPreviewWidget(self.printer)
        self.preview.setAccessibleName("Preview")
        # Fitted to the width, a page can need a scroll bar only while there is none, and Qt then loops for ever.
        for view in self.preview.findChildren(QAbstractScrollArea):
            view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
            view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.preview.paintRequested.connect(self._paint)
        self._lay_out(to_pdf)
        self.subject.currentIndexChanged.connect(self._change_subject)
        self.paper.currentIndexChanged.connect(self._refresh)
        self.secrets.clicked.connect(self._refresh)
        self._refresh()
        self.preview.fitToWidth()

    def _lay_out(self, to_pdf: bool) -> None:
        side = QWidget()
        side.setFixedWidth(self.fontMetrics().horizontalAdvance("n") * 30)
        self.subject.setAccessibleName("What to print")
        self.print_button = push_button("&Print…", self._print, "print", primary=not to_pdf)
        self.pdf_button = push_button("&Save as PDF…", self._save, "export", primary=to_pdf)
        choices = (Captioned("What to print", self.subject), Captioned("Paper", self.paper))
        buttons = (self.print_button, self.pdf_button, push_button("Close", self.reject))
        column_of(*choices, self.secrets, self.status, self.refusal, None, *buttons, on=side, margins=0)
        row_of(side, (self.preview, 1), on=self)
        (self.pdf_button if to_pdf else self.print_button).setDefault(True)
        self.resize(self.screen().availableSize().boundedTo(QSize(1100, 640)))

    @property
    def _chosen(self) -> _Subject:
        return self._subjects[self.subject.currentIndex()]

    @property
    def _printout(self) -> pdf.Printout:
        return self._chosen.printout(self.secrets.isChecked())

    def _change_subject(self) -> None:
        # Choosing to print one kind of secret must not print another.
        if self.secrets.text() != self._chosen.secrets:
            self.secrets.setChecked(False)
        self._refresh()

    def _refresh(self) -> None:
        settings().setValue(_PAPER_SETTING, self.paper.key)
        self.secrets.setText(self._chosen.secrets)
        self.secrets.setVisible(bool(self._chosen.secrets))
        self.printer.setPageSize(QPageSize(pdf.PAPERS[self.paper.key]))
        self.printer.setDocName(safe_file_stem(self._chosen.title))
        self.preview.updatePreview()

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        try:
            yield
        except DeskError as error:
            self.refusal.setText(str(error))

    def _paint(self, printer: QPrinter) -> None:
        with self._showing_errors():
            pages = self._printout(paper_of(printer))
            self.status.setText(counted(len(pages), "page"))
            draw(pages, printer)
            self.refusal.clear()

    def _print(self) -> None:
        if run_modal(QPrintDialog(self.printer, self)):
            with self._showing_errors():
                self._send()
                self.accept()

    def _send(self) -> None:
        ranges, pages = self.printer.pageRanges(), self._printout(paper_of(self.printer))
        wanted = [page for number, page in enumerate(pages, 1) if ranges.isEmpty() or ranges.contains(number)]
        if not wanted:
            raise DeskError(f"The printout has only {counted(len(pages), 'page')}.")
        draw(wanted, self.printer)

    def _save(self) -> None:
        folder, title = self._desk.folder, self._chosen.title
        if path := ask_where_to_save(self, "Save as PDF", folder / f"{safe_file_stem(title)}.pdf", "PDF"):
            with self._showing_errors():
                pdf.write_pdf(self._printout, title, path, self.paper.key)
                self._desk.announced.emit(f"Saved {path.name}")
                self.accept()
