"""`ListSpec`, which describes an editable list, and the cards that edit a list of short entries."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QScrollArea, QToolButton, QVBoxLayout, QWidget

from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import column_of, row_of, scroll_area
from gurps_desk.qt.widgets.model_form import Control, Field, Form, ValuePath
from gurps_desk.qt.widgets.theme import styled


@dataclass(frozen=True)
class ListSpec:
    """Describes an editable list: how to add, title and edit its entries."""

    noun: str
    fields: Callable[[Any], Sequence[Field]]
    new: Mapping[str, Callable[[], Any]]
    """Factories for new entries, by their label in the Add menu."""
    empty: str = ""
    title: Callable[[Any], str] = lambda _: ""
    copied: Callable[[Any], Any] = lambda entry: entry
    switch: str = ""
    """The attribute that a tick in the list turns on and off."""
    inside: Callable[[Any], tuple[Any, ...] | None] = lambda _: None
    """Returns an entry's children, or None if it cannot have any."""
    holding: Callable[[Any, tuple[Any, ...]], Any] = lambda entry, _: entry
    least: int = 0
    finder: Callable[[Callable[[], tuple[Any, ...]], Callable[[Any], None]], QWidget] | None = None
    """Builds a search field, given a function that returns the listed entries and another that adds or ticks one."""
    exclusive: Callable[[Any], bool] = lambda _: False
    """Whether only one of an entry's children may be ticked."""


def in_scroll_area(widget: QWidget, margin: int = 0) -> QScrollArea:
    page = QWidget()
    column_of(widget, None, on=page, margins=(margin, margin, margin or 4, margin))
    area = scroll_area(page)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


def add_button(listing: ListSpec, add: Callable[[Any], None]) -> QPushButton:
    button = QPushButton(icon("add"), f"Add {listing.noun}")
    if len(listing.new) == 1:
        button.clicked.connect(lambda: add(next(iter(listing.new.values()))()))
    else:
        menu = QMenu(button)
        for name, make in listing.new.items():
            menu.addAction(name).triggered.connect(lambda _=False, make=make: add(make()))
        button.setMenu(menu)
    return button


class ListCards(Control):
    """A list shown as a column of cards, each with one entry's form."""

    def __init__(self, listing: ListSpec, entries: tuple[Any, ...]) -> None:
        super().__init__()
        self._listing = listing
        self._forms: dict[QFrame, Form] = {}
        self._removers: dict[QFrame, QToolButton] = {}
        self._column = column_of(on=self, margins=0)
        self._empty = plain_label(listing.empty, tone="muted", wrap=True)
        self._adder = add_button(listing, self._add)
        self._column.addWidget(self._empty)
        self._column.addWidget(self._adder, alignment=Qt.AlignmentFlag.AlignLeft)
        for entry in entries:
            self._show(entry)
        self._refresh()

    def caption(self, label: str) -> bool:
        return not label

    def reveal_problem(self) -> bool:
        return any(form.reveal_problem() for form in self._forms.values())

    def inner(self) -> Iterator[tuple[ValuePath, Control]]:
        return (((number,), form) for number, form in enumerate(self._forms.values()))

    def _show(self, entry: Any) -> Form:
        card = styled(QFrame(), "card")
        form = self._forms[card] = Form(self._listing.fields(entry), entry)
        form.edited.connect(self._changed)
        remove = self._removers[card] = QToolButton(autoRaise=True)
        remove.setIcon(icon("close"))
        remove.setToolTip(f"Remove this {self._listing.noun}")
        remove.setAccessibleName(f"Remove {self._listing.noun}")
        remove.clicked.connect(partial(self._remove, card))
        column = QVBoxLayout()
        if title := self._listing.title(entry):
            column.addWidget(plain_label(title, "strong"))
        column.addWidget(form)
        line = row_of((column, 1), on=card, margins=(8, 6, 2, 8))
        line.addWidget(remove, alignment=Qt.AlignmentFlag.AlignTop)
        self._column.insertWidget(self._column.count() - 1, card)
        card.show()
        return form

    def _add(self, entry: Any) -> None:
        self._show(entry).begin()
        self._changed()

    def _remove(self, card: QFrame) -> None:
        del self._forms[card], self._removers[card]
        self._adder.setFocus()
        card.hide()
        card.deleteLater()
        self._changed()

    def _refresh(self) -> None:
        self._empty.setVisible(bool(self._listing.empty and not self._forms))
        for remove in self._removers.values():
            remove.setEnabled(len(self._forms) > self._listing.least)

    def _changed(self) -> None:
        self._refresh()
        self.edited.emit(tuple(form.value for form in self._forms.values()))
