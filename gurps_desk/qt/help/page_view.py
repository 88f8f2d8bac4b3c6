"""Shows one page of the manual. Qt parses the Markdown, and this sets the spacing, colours and pictures."""

from collections.abc import Iterator
from typing import Any

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import (
    QImage,
    QResizeEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from gurps_desk.qt.help.manual import LINK, Page
from gurps_desk.qt.widgets.theme import colour

_MARGIN = 22
_DIALECT = QTextDocument.MarkdownFeature.MarkdownDialectGitHub | QTextDocument.MarkdownFeature.MarkdownNoHTML


class PageView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.page: Page | None = None
        self._pictures: dict[str, QImage] = {}
        self.setAccessibleName("Page of the manual")
        # An automatic scroll bar would change the pictures' width, and so whether the bar is needed.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)

    def show_page(self, page: Page) -> None:
        self.page = page
        links = (match[2] for match in LINK.finditer(page.markdown) if match[0].startswith("!"))
        self._pictures = {link: QImage(page.path.parent / link) for link in links}
        self.setExtraSelections([])
        # Qt puts a stray line into a table that comes straight after code.
        self.document().setMarkdown(page.markdown.replace("```\n\n|", "```\n\n&nbsp;\n\n|"), _DIALECT)
        self.document().setDocumentMargin(_MARGIN)
        self.document().setIndentWidth(_MARGIN)
        editing = QTextCursor(self.document())
        editing.beginEditBlock()
        for block in self._blocks():
            _style_block(block)
        for frame in self.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _style_table(frame)
        editing.endEditBlock()
        self._fit_pictures()

    def go_to(self, anchor: str) -> None:
        anchors = (section.anchor for section in (self.page.sections if self.page else ()))
        headings = (block for block in self._blocks() if block.blockFormat().headingLevel())
        block = dict(zip(anchors, headings, strict=False)).get(anchor, self.document().firstBlock())
        self.setTextCursor(QTextCursor(block))
        # Asking for the size finishes the layout, which a long page otherwise does by stages.
        self.document().size()
        top = self.document().documentLayout().blockBoundingRect(block).top()
        self.verticalScrollBar().setValue(round(top) - _MARGIN if block.blockNumber() else 0)

    def mark(self, words: list[str]) -> None:
        """Shade the words, and scroll on to the first one after the cursor if it is out of sight."""
        marks, start = [], self.textCursor().position()
        for word in (word for word in words if len(word) > 2):
            found = self.document().find(word)
            while not found.isNull():
                marks.append(mark := QTextEdit.ExtraSelection())
                mark.cursor, mark.format = found, _highlight()
                found = self.document().find(word, found)
        self.setExtraSelections(marks)
        if later := [mark.cursor.position() for mark in marks if mark.cursor.position() >= start]:
            cursor = self.textCursor()
            cursor.setPosition(min(later))
            self.setTextCursor(cursor)

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        """Load nothing. `_fit_pictures` adds the page's pictures to the document."""
        return QImage()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_pictures()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and self.page:
            place = self.verticalScrollBar().value()
            self.show_page(self.page)
            self.document().size()
            self.verticalScrollBar().setValue(place)

    def _blocks(self) -> Iterator[QTextBlock]:
        return map(self.document().findBlockByNumber, range(self.document().blockCount()))

    def _fit_pictures(self) -> None:
        ratio, room = self.devicePixelRatioF(), max(100, self.viewport().width() - 2 * _MARGIN - 2)
        for link, picture in self._pictures.items():
            if not picture.isNull():
                width = round(min(room, picture.width()) * ratio)
                fitted = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
                fitted.setDevicePixelRatio(ratio)
                self.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(link), fitted)
        if self._pictures:
            self.document().markContentsDirty(0, self.document().characterCount())


def _highlight() -> QTextCharFormat:
    shade = QTextCharFormat()
    shade.setBackground(colour("selection"))
    shade.setFontUnderline(True)
    return shade


def _style_block(block: QTextBlock) -> None:
    cursor, form = QTextCursor(block), block.blockFormat()
    if cursor.currentTable():
        return
    if form.hasProperty(QTextFormat.Property.BlockCodeLanguage):
        form.setBackground(colour("window"))
        form.setNonBreakableLines(False)
        above, below = 0, 0
    elif form.headingLevel():
        above, below = (22 if block.blockNumber() else 0), 8
    else:
        above, below = (2, 4) if block.textList() else (9, 9)
    form.setTopMargin(above)
    form.setBottomMargin(below)
    cursor.setBlockFormat(form)


def _style_table(table: QTextTable) -> None:
    form = table.format()
    form.setBorder(1)
    form.setBorderCollapse(True)
    form.setBorderBrush(colour("border"))
    form.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    form.setCellSpacing(0)
    form.setCellPadding(5)
    form.setTopMargin(6)
    form.setBottomMargin(8)
    table.setFormat(form)
    for column in range(table.columns()):
        cell = table.cellAt(0, column)
        shaded = cell.format()
        shaded.setBackground(colour("window"))
        cell.setFormat(shaded)
