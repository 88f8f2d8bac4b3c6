"""The cards of stats, built from whatever the rules in force define."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QSizePolicy, QWidget

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import parse_number, parse_whole, shown
from gurps_desk.core.working import Worked
from gurps_desk.document.editing_points import set_score
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.effect import Stat
from gurps_desk.model.task import Attempt
from gurps_desk.play.recovery import set_pool
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.sheet.listing import roll
from gurps_desk.qt.sheet.live_field import Enter, LiveField
from gurps_desk.qt.widgets.labels import WorkedLabel, plain_label, plain_tooltip, working_tooltip
from gurps_desk.qt.widgets.models import RIGHT
from gurps_desk.qt.widgets.theme import styled
from gurps_desk.rules.sheet import Sheet

_STEPS = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}
_FIRST_EXTRA_COLUMN = 5


class ScoreField(LiveField):
    """Up and Down step it, F1 explains it, and R rolls it."""

    def __init__(self, desk: Desk, name: str, stat: Stat, enter: Enter, *, at_once: bool = True) -> None:
        super().__init__(desk, name, enter, at_once=at_once)
        self._stat, self._worked = stat, Worked()
        self.setAlignment(RIGHT)
        self.setProperty("compact", True)
        self._fit()

    def show_worked(self, worked: Worked) -> None:
        self._worked = worked
        self.show_text(str(worked))
        self.setToolTip(working_tooltip(self.accessibleName(), worked))
        self._fit()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            if event.key() == Qt.Key.Key_F1:
                event.accept()
                return True
        elif event.type() == QEvent.Type.FontChange:
            self._fit()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            try:
                now = parse_number(self.text())
            except DeskError:
                now = self._worked.value
            self.type_text(shown(now + step * (self._stat.step if self._stat.kind == "decimal" else 1)))
            self.selectAll()
        elif event.key() == Qt.Key.Key_F1:
            self._desk.why_asked.emit(self.accessibleName(), self._worked)
        elif event.text() in ("r", "R") and self._stat.rolls_as:
            roll(self._desk, self._stat.name, Attempt(character=self._owner, kind="stat", name=self._stat.id))
        else:
            super().keyPressEvent(event)

    def _fit(self) -> None:
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * max(3, len(self.text()))) + 12)


class Card(QFrame):
    """Each number is added with the way to read it from a sheet."""

    def __init__(self, desk: Desk, heading: str) -> None:
        super().__init__()
        styled(self, "card")
        self.desk = desk
        self.stops: list[QWidget] = []
        """What Tab goes through."""
        self._updates: list[Callable[[Sheet], object]] = []
        self.grid = QGridLayout(self)
        self.grid.setContentsMargins(7, 4, 6, 5)
        self.grid.setHorizontalSpacing(4)
        self.grid.setVerticalSpacing(1)
        self.grid.setColumnStretch(0, 1)
        self.grid.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.grid.addWidget(plain_label(heading, "strong", "muted"), 0, 0)

    def show_sheet(self, sheet: Sheet) -> None:
        for update in self._updates:
            update(sheet)

    def follow(self, update: Callable[[Sheet], object]) -> None:
        self._updates.append(update)

    def number(
        self,
        name: str,
        read: Callable[[Sheet], Worked],
        words: Callable[[Sheet], str] = lambda _: "",
        role: str = "",
        *,
        stop: bool = True,
    ) -> WorkedLabel:
        label = WorkedLabel(self.desk, role)
        label.setAlignment(RIGHT)
        self.follow(lambda sheet: label.show_worked(name, read(sheet), words(sheet)))
        if stop:
            self.stops.append(label)
        else:
            label.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        return label

    def roller(self, name: str, read: Callable[[Sheet], Worked], kind: Any, target: Callable[[], str]) -> WorkedLabel:
        """A label that rolls when clicked."""
        label = styled(WorkedLabel(self.desk, clickable=True), tone="accent")
        label.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        label.setIndent(0)
        label.clicked.connect(
            lambda: roll(self.desk, name, Attempt(character=self.desk.shown_character, kind=kind, name=target()))
        )
        self.follow(lambda sheet: label.show_worked(name, read(sheet)))
        return label

    def caption(self, name: str) -> QLabel:
        label = plain_label(name)
        label.setIndent(1)
        return label

    def add_row(self, *cells: QWidget | None) -> None:
        row = self.grid.rowCount()
        for column, cell in enumerate(cells):
            if cell:
                self.grid.addWidget(cell, row, column, Qt.AlignmentFlag.AlignRight if column else Qt.AlignmentFlag(0))


class Panel(NamedTuple):
    stats: list[Stat]
    columns: dict[str, dict[str, Stat]]
    """Further stats to show beside those, by heading and by the id of their row."""


class StatCard(Card):
    def __init__(self, desk: Desk, heading: str, panel: Panel, *, priced: bool) -> None:
        super().__init__(desk, heading)
        self.fields: dict[str, QWidget] = {}
        self._priced = priced
        for place, title in enumerate(panel.columns, _FIRST_EXTRA_COLUMN):
            self.grid.addWidget(plain_label(title, "caption"), 0, place, RIGHT)
        for stat in panel.stats:
            self._add_stat(stat)
            for place, column in enumerate(panel.columns.values(), _FIRST_EXTRA_COLUMN):
                if stat.id in column:
                    self.grid.addWidget(self._score(column[stat.id]), self.grid.rowCount() - 1, place, RIGHT)

    def _add_stat(self, stat: Stat) -> None:
        cells: list[QWidget | None] = [None, None, None]
        if stat.kind == "pool":
            cells[1] = self.fields[f"current.{stat.id}"] = self._current(stat)
            cells[2] = plain_label("of", tone="muted")
        cells.append(self._score(stat))
        if self._priced and stat.cost is not None:
            cost = self.number(
                f"Cost of {stat.name}",
                lambda sheet: sheet.stat_cost(stat.id),
                lambda sheet: f"[{sheet.stat_cost(stat.id)}]",
                "caption",
                stop=False,
            )
            cost.setMinimumWidth(cost.fontMetrics().horizontalAdvance("[-00]") + 4)
            cells.append(cost)
        self.add_row(*cells)
        self.grid.addWidget(self._name(stat), self.grid.rowCount() - 1, 0, 1, 1 if stat.kind == "pool" else 3)

    def _name(self, stat: Stat) -> QWidget:
        name: QLabel = self.caption(stat.name)
        if stat.rolls_as:
            name = roller = self.roller(stat.name, lambda sheet: sheet.stat(stat.id), "stat", lambda: stat.id)
            self.follow(lambda _: roller.setText(stat.name))
            self.follow(lambda _: roller.setToolTip(plain_tooltip(f"Click to roll {stat.name}, or R in its field.")))
        if len(stat.name) > 20:
            # A long name from an imported sheet must not widen every card.
            name.setWordWrap(True)
            name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        return name

    def _score(self, stat: Stat) -> QWidget:
        def enter(campaign: Campaign, owner: str, text: str) -> Campaign:
            return set_score(campaign, owner, stat.id, parse_number(text))

        if stat.cost is None or stat.shown_as:
            self.fields[stat.id] = self._figure(stat)
        else:
            field = self.fields[stat.id] = ScoreField(self.desk, stat.name, stat, enter)
            self.follow(lambda sheet: field.show_worked(sheet.stat(stat.id)))
            self.stops.append(field)
        return self.fields[stat.id]

    def _figure(self, stat: Stat) -> WorkedLabel:
        if not stat.rolls_as:
            label = self.number(stat.name, lambda sheet: sheet.stat(stat.id), lambda sheet: sheet.stat_text(stat.id))
        else:
            label = self.roller(stat.name, lambda sheet: sheet.stat(stat.id), "stat", lambda: stat.id)
            label.setAlignment(RIGHT)
            label.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            self.stops.append(label)
        label.setIndent(4)
        return label

    def _current(self, stat: Stat) -> ScoreField:
        def enter(campaign: Campaign, owner: str, text: str) -> Campaign:
            return set_pool(campaign, owner, stat.id, parse_whole(text))

        def left(sheet: Sheet) -> Worked:
            return sheet.stat(stat.id).summary("when full").plus(-sheet.state.spent.get(stat.id, 0), "lost")

        field = ScoreField(self.desk, f"Current {stat.name}", stat, enter, at_once=False)
        self.follow(lambda sheet: field.show_worked(left(sheet)))
        self.stops.append(field)
        return field


def tabulated(panels: dict[str, list[Stat]]) -> dict[str, Panel]:
    """Panels that hold one stat for each stat of another become columns of it, as Notice does of Senses."""
    homes = {stat.id: heading for heading, stats in panels.items() for stat in stats}
    found = {heading: Panel(stats, {}) for heading, stats in panels.items()}
    for heading, stats in panels.items():
        column = {stat.id.partition("_")[2]: stat for stat in stats}
        home, *elsewhere = {homes.get(member, heading) for member in column}
        if len(column) == len(stats) > 1 and home != heading and not elsewhere and home in found:
            found[home].columns[heading] = column
            del found[heading]
    return found
