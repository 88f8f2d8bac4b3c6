"""The dialog that holds every editor: its pages, a summary line that follows the edits, and the buttons."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QEvent, QObject, QPoint, QSize
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialogButtonBox, QTabWidget, QVBoxLayout, QWidget

from gurps_desk.core.base import Frozen
from gurps_desk.core.errors import DeskError
from gurps_desk.qt.editors.list_cards import in_scroll_area
from gurps_desk.qt.editors.tab_order import TabOrderDialog, reading_order
from gurps_desk.qt.widgets.dialogs import run_modal
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.model_form import Control, ControlFactory, Form
from gurps_desk.qt.widgets.theme import styled

Model = TypeVar("Model", bound=Frozen)

_MARGIN = 12
_LARGEST = QSize(1020, 620)
_SINGLE_FORM_WIDTH = 760


class WholeValueControl(Control):
    """A page that is not a `Form`, but is reloaded like one when another page changes the value."""

    def load(self, value: Any) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class EditorPage:
    title: str
    path: str
    """The attribute it edits. Empty for a form of the whole value."""
    control: ControlFactory
    scrolls: bool = True
    count: Callable[[Any], int] = len
    """Counts the page's entries, for its tab title."""


class EditorDialog(TabOrderDialog, Generic[Model]):
    """Edits a copy of `value`. `outcome` gives the summary line after each edit, or refuses by raising DeskError.

    `missing` is called only when OK is pressed, and returns a message if the first field is incomplete.
    """

    def __init__(
        self,
        parent: QWidget | None,
        title: str,
        value: Model,
        pages: Sequence[EditorPage],
        outcome: Callable[[Model], str],
        missing: Callable[[Model], str] = lambda _: "",
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.value = value
        self._pages, self._outcome, self._missing = pages, outcome, missing
        self._controls: dict[int, Control] = {}
        self._refusal = ""
        self._tallest = 0
        self.tabs = QTabWidget(tabBarAutoHide=True)
        self.tabs.setAccessibleName("Pages")
        for page in pages:
            holder = QWidget()
            margin = 0 if page.scrolls else _MARGIN
            QVBoxLayout(holder).setContentsMargins(margin, margin, margin, margin)
            self.tabs.addTab(holder, page.title)
        self.tabs.currentChanged.connect(self._show_page)
        self.live_line = plain_label(role="heading", wrap=True)
        self.live_line.setAccessibleDescription("The result of the entries so far")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        ok = styled(buttons.button(QDialogButtonBox.StandardButton.Ok), "primary")
        for button in buttons.buttons():
            button.setIcon(QIcon())
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        foot = row_of((self.live_line, 1), buttons, margins=(_MARGIN, 0, _MARGIN, 0))
        column_of(self.tabs, foot, on=self)
        self._build(0)
        self._refresh()
        self._place()
        ok.setDefault(True)
        self._focus_first()

    def run(self, page: str = "") -> Model | None:
        """Open on the page titled `page`, or else the first. Returns the edited value, or None if cancelled."""
        self.tabs.setCurrentIndex(next((n for n, each in enumerate(self._pages) if each.title == page), 0))
        return self.value if run_modal(self) else None

    def accept(self) -> None:
        for number, control in sorted(self._controls.items()):
            if control.reveal_problem():
                self.tabs.setCurrentIndex(number)
                # The first call unfolded the field. It can take the focus only now that its page is shown.
                control.reveal_problem()
                return
        if missing := self._missing(self.value):
            styled(self.live_line, tone="bad").setText(missing)
            self.tabs.setCurrentIndex(0)
            self._focus_first()
        elif not self._refusal:
            super().accept()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._grow()
        return False

    def _place(self) -> None:
        """Put the dialog where it can grow downwards, so that its tabs never move from under the pointer."""
        screen = self.screen().availableGeometry()
        one_form = len(self._pages) == 1 and self._pages[0].scrolls
        largest = QSize(_SINGLE_FORM_WIDTH if one_form else _LARGEST.width(), _LARGEST.height()).boundedTo(
            screen.size()
        )
        self.resize(largest.width(), 0)
        self.move(screen.center() - QPoint(largest.width(), largest.height()) / 2)
        self._grow()

    def _grow(self) -> None:
        """Make the dialog tall enough for the current page. It never shrinks, and grows only for a taller page."""
        number, wanted = self.tabs.currentIndex(), _LARGEST.height()
        if self._pages[number].scrolls:
            around = self.fontMetrics().height() * (7 if len(self._pages) > 1 else 5) + _MARGIN
            wanted = min(wanted, self._controls[number].sizeHint().height() + around)
        if wanted > self._tallest:
            self._tallest = wanted
            self.resize(self.width(), max(self.height(), min(wanted, self.screen().availableSize().height())))

    def _focus_first(self) -> None:
        if isinstance(first := self._controls[0], Form):
            first.begin()

    def _show_page(self, number: int) -> None:
        self._build(number)
        self._grow()
        if not self.tabs.tabBar().hasFocus():
            next(reading_order(self.tabs.currentWidget()), self.tabs).setFocus()

    def _build(self, number: int) -> None:
        if number not in self._controls:
            page = self._pages[number]
            control = self._controls[number] = page.control(getattr(self.value, page.path) if page.path else self.value)
            control.installEventFilter(self)
            control.edited.connect(partial(self._write, number))
            if (holder := self.tabs.widget(number)) and (column := holder.layout()):
                column.addWidget(shown := in_scroll_area(control, _MARGIN) if page.scrolls else control)
                shown.show()

    def _write(self, source: int, entered: Any) -> None:
        path = self._pages[source].path
        self.value = self.value.but(**{path: entered}) if path else entered
        for number, control in self._controls.items():
            if number != source and not self._pages[number].path and isinstance(control, Form | WholeValueControl):
                control.load(self.value)
        self._refresh()

    def _refresh(self) -> None:
        try:
            words, self._refusal = self._outcome(self.value), ""
        except DeskError as error:
            words = self._refusal = str(error)
        styled(self.live_line, tone="bad" if self._refusal else "").setText(words)
        for number, page in enumerate(self._pages):
            count = page.count(getattr(self.value, page.path)) if page.path else 0
            self.tabs.setTabText(number, f"&{page.title}" + (f" ({count})" if count else ""))
