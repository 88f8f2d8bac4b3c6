"""A field that adds a row by name, completing from every library."""

import re
from collections.abc import Callable

from PySide6.QtCore import QEvent, QModelIndex, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit

from gurps_desk.document.libraries.library_entries import all_entries, tech_level_for
from gurps_desk.model.library import Library
from gurps_desk.model.rows import Row, Trait, TraitModifier
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.editors.entry_text import completion_text
from gurps_desk.qt.widgets.actions import is_undo_key
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.storage.libraries.entry import Entry, Kind
from gurps_desk.storage.libraries.search import LibraryIndex

_MOST_OFFERS, _MOST_VISIBLE = 60, 12


class QuickAdd(QLineEdit):
    picked = Signal(object)
    """Emitted with the library row that was chosen."""
    named = Signal(str)
    """Emitted with the typed name, to create a new row instead."""
    stepped = Signal(int)
    """Emitted with 1 or -1 for + or - in an empty field, to adjust the row just added without leaving the field."""
    numbered = Signal(str)
    """Emitted with a typed number, to set the level or quantity of the row just added."""

    def __init__(
        self,
        desk: Desk,
        kind: Kind,
        noun: str,
        figure_name: Callable[[], str] = str,
        first: Callable[[], list[Entry]] = list,
    ) -> None:
        """`first` gives entries to offer before those of the libraries."""
        super().__init__(placeholderText=f"Add {'an' if noun[0] in 'aeiou' else 'a'} {noun}: type its name")
        self.setAccessibleName(self.placeholderText())
        self.addAction(icon("add", "accent"), QLineEdit.ActionPosition.LeadingPosition)
        self._desk, self._kind, self._noun, self._figure_name = desk, kind, noun, figure_name
        self._found: list[Entry] = []
        self._first = first
        self.typed_number = ""
        """The number typed after the name, as in `bow 14`."""
        self.offers = QStringListModel(self)
        self._completer = QCompleter(self.offers, self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.setMaxVisibleItems(_MOST_VISIBLE)
        self._completer.setWidget(self)
        self._completer.activated[QModelIndex].connect(lambda index: self._accept_offer(index.row()))  # type: ignore[index]
        self.textEdited.connect(self._suggest)

    def event(self, event: QEvent) -> bool:
        """With nothing typed, Ctrl+Z takes back the row that was just added."""
        return False if is_undo_key(event) and not self.text() else super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self._completer.popup()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and popup:
            row, offering = popup.currentIndex().row(), bool(self.text().strip()) or popup.isVisible()
            popup.hide()
            if offering:
                self._accept_offer(max(0, row))
            # With nothing on offer, Enter goes on to the dialog that holds the field.
            event.setAccepted(offering)
        elif event.text() in ("+", "=", "-") and not self.text():
            self.stepped.emit(-1 if event.text() == "-" else 1)
        else:
            super().keyPressEvent(event)

    def offer(self, entries: list[Entry]) -> None:
        """Clear the field and show `entries` as its completions."""
        self.clear()
        self.typed_number = ""
        self.setFocus()
        self._show(self._described(entries))

    def _suggest(self, text: str) -> None:
        campaign, name = self._desk.campaign, text.strip()
        stocks = (LibraryIndex(self._first()), all_entries(campaign, self._desk.folder_entries))
        tech_level = tech_level_for(campaign, self._desk.shown_character)

        def search(words: str) -> list[Entry]:
            return [entry for stock in stocks for entry in stock.search(words, self._kind, tech_level=tech_level)]

        found, (words, _, number) = search(name), name.rpartition(" ")
        self.typed_number = number if words and re.fullmatch(r"[0-9]{1,6}", number) and not found else ""
        offers = self._described(search(words) if self.typed_number else found)
        offers = [f"{offer}   →   {number}" for offer in offers] if self.typed_number else offers
        offers += [f"New {self._noun} “{name}”…"]
        self._show([f"{figure}: {name}"] if (figure := self._figure_for(name)) else offers if name else [])

    def _described(self, entries: list[Entry]) -> list[str]:
        campaign, owner = self._desk.campaign, self._desk.shown_character
        self._found, tech_level = entries[:_MOST_OFFERS], tech_level_for(campaign, owner)
        sheet = sheet_in(campaign, owner) if self._kind == "spells" else None
        return [completion_text(entry, tech_level, sheet) for entry in self._found]

    def _show(self, offers: list[str]) -> None:
        self.offers.setStringList(offers)
        if popup := self._completer.popup():
            if offers:
                # Wider than the field if need be, since an offer ends in its price.
                widest = max(map(popup.fontMetrics().horizontalAdvance, offers)) + 2 * self.height()
                self._completer.complete(self.rect().adjusted(0, 0, max(0, widest - self.width()), 0))
                popup.setCurrentIndex(popup.model().index(0, 0))
            else:
                popup.hide()

    def _figure_for(self, text: str) -> str:
        return self._figure_name() if text.isdecimal() else ""

    def _accept_offer(self, place: int) -> None:
        name, found, self._found = " ".join(self.text().split()), self._found, []
        self.clear()
        if self._figure_for(name):
            self.numbered.emit(name)
        elif place < len(found):
            self._pick(found[place].content)
        elif name:
            self.named.emit(name)

    def _pick(self, row: Row | Library) -> None:
        before, number = self._desk.campaign, self.typed_number
        if isinstance(row, Trait | TraitModifier):
            levelled = row.levels is not None if isinstance(row, Trait) else row.levels > 0
            row, number = row.but(levels=int(number)) if number and levelled else row, ""
        self.picked.emit(row)
        if number and self._desk.campaign is not before:
            self.numbered.emit(number)
