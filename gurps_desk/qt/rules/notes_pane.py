"""A pane of headed notes about a rule."""

from collections.abc import Iterable, Sequence
from html import escape

from PySide6.QtWidgets import QTextBrowser

from gurps_desk.qt.widgets.theme import Tone, colour

Section = tuple[str, Tone, Sequence[str]]
"""A heading, its tone and its bullet points. A section with no points is left out."""


class NotesPane(QTextBrowser):
    def __init__(self, name: str) -> None:
        super().__init__(openLinks=False)
        self.setTabChangesFocus(True)
        self.setAccessibleName(name)
        self.document().setDocumentMargin(12)
        self.document().setIndentWidth(16)

    def show_notes(self, title: str, summary: str, sections: Iterable[Section]) -> None:
        parts = [f"<h3>{_markup(title)}</h3>", f"<p>{_markup(summary)}</p>" if summary else ""]
        for heading, tone, points in sections:
            if points:
                parts.append(f'<p style="color:{colour(tone or "text").name()}"><b>{_markup(heading)}</b></p>')
                items = "".join(f'<li style="margin-bottom:4px">{_markup(point)}</li>' for point in points)
                parts.append(f'<ul style="margin-top:0">{items}</ul>')
        self.setHtml("".join(parts))


def _markup(text: str) -> str:
    return escape(text).replace("\n", "<br>")
