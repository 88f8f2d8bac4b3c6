"""The pasted text with each piece marked, a list of the pieces, and the fields that correct one."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QSyntaxHighlighter, QTextCharFormat
from PySide6.QtWidgets import QBoxLayout, QLineEdit, QPlainTextEdit

from gurps_desk.core.text import counted
from gurps_desk.qt.widgets.actions import action, native_keys, push_button
from gurps_desk.qt.widgets.choice_boxes import wide_choice_box
from gurps_desk.qt.widgets.item_views import TableView
from gurps_desk.qt.widgets.labels import caption_label, plain_label
from gurps_desk.qt.widgets.layouts import row_of
from gurps_desk.qt.widgets.table_model import Column, KeyedTableModel
from gurps_desk.qt.widgets.theme import colour, styled
from gurps_desk.storage.stat_block.block import FIGURES
from gurps_desk.storage.stat_block.corrections import PastedBlock
from gurps_desk.storage.stat_block.parsing.traced_text import Span
from gurps_desk.storage.stat_block.reading.pieces import Piece, Verdict

_Row = tuple[int, Piece]

_FIELDS = {"attacks": "Attack", "traits": "Trait", "skills": "Skill", "spells": "Spell", "gear": "Gear"}
_FIELDS |= {"notes": "Note", "name": "Name", **FIGURES, "": "Nothing"}
_Line = QTextCharFormat.UnderlineStyle
_MARKS: dict[Verdict, tuple[str, str, _Line]] = {
    "doubtful": ("? Doubtful", "warn", _Line.SingleUnderline),
    "note": ("≡ Note", "muted", _Line.DotLine),
    "understood": ("✓ Understood", "good", _Line.SingleUnderline),
}


class _Mark(NamedTuple):
    start: int
    end: int
    style: QTextCharFormat


def _style(verdict: Verdict, *, chosen: bool) -> QTextCharFormat:
    _, tone, line = _MARKS[verdict]
    style = QTextCharFormat()
    style.setUnderlineStyle(line)
    style.setUnderlineColor(colour(tone))
    style.setForeground(colour("text" if verdict == "understood" else tone))
    if chosen or verdict == "doubtful":
        style.setBackground(colour("selection" if chosen else "bad_wash"))
    style.setFontOverline(verdict == "doubtful")
    return style


class _Highlighter(QSyntaxHighlighter):
    """Used in place of extra selections, some of which go undrawn when there are many in a paragraph."""

    marks: Sequence[_Mark] = ()

    def highlightBlock(self, text: str) -> None:
        first, length = self.currentBlock().position(), self.currentBlock().length()
        for start, end, style in self.marks:
            if start < first + length and end > first:
                self.setFormat(max(0, start - first), end - max(start, first), style)


class SourceReview(QObject):
    corrected = Signal()
    next_block_wanted = Signal()

    def __init__(self, source: QPlainTextEdit, layout: QBoxLayout) -> None:
        super().__init__(source)
        self._source, self._block, self._rows = source, PastedBlock(""), list[_Row]()
        self._doubts_elsewhere, self.highlighter = 0, _Highlighter(source.document())
        self.tally, self.reason = plain_label(role="caption", wrap=True), plain_label(wrap=True)
        self.table = TableView("Pieces of the stat block")
        columns: list[Column[_Row]] = [
            Column("Verdict", lambda row: _MARKS[row[1].verdict][0], tone=lambda row: _MARKS[row[1].verdict][1]),
            Column("Read as", lambda row: _FIELDS[row[1].field]),
            Column("Text", lambda row: self._words(row[1]), tooltip=lambda row: self._words(row[1])),
        ]
        self.pieces = KeyedTableModel(columns, lambda row: str(row[0]), self.table)
        self.table.setModel(self.pieces)
        self.table.stretch(2)
        self.field, self.text = wide_choice_box("Read the piece as", _FIELDS, "attacks"), QLineEdit()
        self.text.setAccessibleName("The piece's text")
        self.text.installEventFilter(self)
        self.apply = push_button("App&ly", self.correct)
        self.apply.setAutoDefault(False)
        layout.setStretchFactor(source, 5)
        layout.addWidget(self.tally)
        layout.addWidget(self.table, 3)
        layout.addWidget(self.reason)
        layout.addWidget(self.text)
        layout.addLayout(row_of(caption_label("Read as", self.field), (self.field, 1), self.apply))
        self.reason.setMinimumHeight(2 * self.reason.fontMetrics().lineSpacing())
        self.table.selectionModel().currentRowChanged.connect(self._show_piece)
        source.cursorPositionChanged.connect(self._follow_cursor)
        action(source.window(), "Next Doubtful Piece", self.go_to_doubt, "F8")

    def show_block(self, block: PastedBlock, doubts_elsewhere: int) -> None:
        """List the block's pieces, doubtful ones first, and select the first."""
        self._block, self._doubts_elsewhere = block, doubts_elsewhere
        shown = [(place, piece) for place, piece in enumerate(block.reading.pieces) if piece.field or piece.reason]
        self._rows = sorted(shown, key=lambda row: list(_MARKS).index(row[1].verdict))
        self.pieces.show_rows(self._rows)
        count = {verdict: sum(piece.verdict == verdict for _, piece in shown) for verdict in _MARKS}
        self.tally.setText(
            f"{count['understood']} understood (underlined) · {counted(count['note'], 'note')} (dotted) · "
            f"{count['doubtful']} doubtful (shaded{', ' + native_keys('F8') if count['doubtful'] else ''})"
            + (f" · {doubts_elsewhere} doubtful in other blocks ({native_keys('F8')})" if doubts_elsewhere else "")
        )
        self.table.setCurrentIndex(self.pieces.index(0, 0))
        self._show_piece()

    def go_to_doubt(self) -> None:
        row = self.table.currentIndex().row() + self.text.hasFocus()
        if row >= len(self._block.reading.doubts):
            row = 0
            if self._doubts_elsewhere:
                self.next_block_wanted.emit()
        if self._block.reading.doubts:
            # The source scrolls to the piece only once the keyboard has left it.
            self.text.setFocus()
            self.table.setCurrentIndex(self.pieces.index(row, 0))
            self._show_piece()
            self.text.selectAll()

    def correct(self) -> None:
        if not (row := self._current):
            return
        if refusal := self._block.correct(row[0], self.field.key, self.text.text().strip()):
            styled(self.reason, tone="bad").setText(refusal)
        else:
            self.corrected.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Enter corrects the piece, where elsewhere in the dialog it adds the NPC."""
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key()
        if entered := pressed in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.correct()
        return entered

    @property
    def _current(self) -> _Row | None:
        place = self.table.currentIndex().row()
        return self._rows[place] if 0 <= place < len(self._rows) else None

    def _words(self, piece: Piece) -> str:
        return piece.words_in(self._block.source) or piece.reason

    def _show_piece(self) -> None:
        piece = row[1] if (row := self._current) else Piece("notes", "", ())
        styled(self.reason, tone="warn" if piece.verdict == "doubtful" else "muted").setText(piece.reason)
        self.field.choose(piece.field)
        self.text.setText(" ".join(piece.text.split()))
        self.text.setCursorPosition(0)
        for widget in (self.field, self.text, self.apply):
            widget.setEnabled(row is not None)
        self._mark(piece)

    def _follow_cursor(self) -> None:
        if self._source.hasFocus() and self._block.source == self._source.toPlainText():
            here, positions = self._source.textCursor().position(), self._positions()
            for place, (_, piece) in enumerate(self._rows):
                if any(positions[start] <= here <= positions[end] for start, end in piece.spans):
                    self.table.setCurrentIndex(self.pieces.index(place, 0))
                    return

    def _positions(self) -> list[int]:
        """Qt's position for each character of the source, since it counts an emoji as two."""
        return [0, *accumulate(1 + (ord(character) > 0xFFFF) for character in self._block.source)]

    def _mark(self, chosen: Piece) -> None:
        positions, marks = self._positions(), []
        # A figure may be kept as a note too, and is then marked as the figure.
        order = ("note", "understood", "doubtful")
        for piece in sorted(self._block.reading.pieces, key=lambda piece: order.index(piece.verdict)):
            parts: list[tuple[Verdict, Sequence[Span]]] = [(piece.verdict, piece.spans)]
            parts += [("note", piece.noted_spans(self._block.source))] if piece.verdict == "understood" else []
            for verdict, spans in parts:
                style = _style(verdict, chosen=piece.spans == chosen.spans)
                marks += [_Mark(positions[start], positions[end], style) for start, end in spans]
        self.highlighter.marks = marks
        # Highlighting must not count as an edit of the text.
        with QSignalBlocker(self._source):
            self.highlighter.rehighlight()
        if chosen.spans and self._source.isVisible() and not self._source.hasFocus():
            cursor = self._source.textCursor()
            cursor.setPosition(positions[chosen.spans[0][0]])
            self._source.setTextCursor(cursor)
