"""A form that edits a frozen model, built from a list of `Field`s. Untouched fields leave the model as it was."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import Any

from pydantic import ValidationError
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QToolButton, QWidget

from gurps_desk.core.errors import DeskError, plain_message
from gurps_desk.qt.widgets.fields import Captioned
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.labels import error_label

COLUMNS = 6
ValuePath = tuple[str | int, ...]


class Control(QWidget):
    """A widget that edits one value, which is passed to its constructor."""

    edited = Signal(object)
    refused = Signal(str)

    def caption(self, label: str) -> bool:
        """Set the control's name. Returns True if the control displays it, so that the form adds no caption."""
        (self.focusProxy() or self).setAccessibleName(label)
        return False

    def offer(self, read: Callable[[], Any]) -> None:
        """Emit `edited` with the result of `read`, or `refused` with its error."""
        try:
            value = read()
        except (DeskError, ValidationError) as error:
            self.refused.emit(plain_message(error))
        else:
            self.edited.emit(value)

    def reveal_problem(self) -> bool:
        """Bring a refused entry of a nested form into view, if there is one."""
        return False

    def inner(self) -> Iterator[tuple[ValuePath, "Control"]]:
        """The child controls, each with the path to its part of the value."""
        return iter(())

    def walk(self, route: ValuePath = ()) -> Iterator[tuple[ValuePath, "Control"]]:
        yield route, self
        for step, control in self.inner():
            yield from control.walk((*route, *step))


ControlFactory = Callable[[Any], Control]


@dataclass(frozen=True)
class Field:
    label: str
    path: str
    """The attribute it edits, dotted if nested. Empty for the whole value."""
    control: ControlFactory
    span: int = 2
    when: Callable[[Any], object] = lambda _: True
    rare: bool = False
    """Whether the field is hidden behind “More” if it starts at its default value."""
    hint: str = ""
    starts_line: bool = False
    stays: bool = False
    """Whether the control survives a change of value. For a control that edits the whole value and tracks its part."""

    def read(self, model: Any) -> Any:
        return attrgetter(self.path)(model) if self.path else model

    def written(self, model: Any, value: Any) -> Any:
        return _replaced(model, self.path.split("."), value) if self.path else value

    def differs_from_default(self, model: Any) -> bool:
        *route, name = self.path.split(".")
        owner = attrgetter(".".join(route))(model) if route else model
        return bool(getattr(owner, name) != type(owner).model_fields[name].default)


def _replaced(model: Any, route: list[str], value: Any) -> Any:
    name, *rest = route
    return model.but(**{name: _replaced(getattr(model, name), rest, value) if rest else value})


class _Cell(Captioned):
    """One field of a form: its control, its value, and the label for a refusal, which the form places."""

    def __init__(self, field: Field, value: Any, parent: QWidget) -> None:
        self.value, self.control = value, field.control(value)
        super().__init__(None if self.control.caption(field.label) else field.label, self.control, 3, mnemonic=False)
        self.setParent(parent)
        self.problem = error_label()
        self.problem.setParent(parent)
        self.setToolTip(field.hint)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)


class Form(Control):
    """Lays out the fields that apply to the value, and lays them out again as it changes."""

    def __init__(self, fields: Sequence[Field], value: Any, more: str = "More") -> None:
        """`more` names the button that unfolds the rare fields."""
        super().__init__()
        self.value = value
        self._fields = fields
        self._cells: dict[int, _Cell] = {}
        self._unusual = {
            n
            for n, field in enumerate(fields)
            if field.rare and field.when(value) and field.differs_from_default(value)
        }
        self._placed: list[tuple[QWidget, int, int, int]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(8)
        for column in range(COLUMNS):
            self._grid.setColumnStretch(column, 1)
            # Without a minimum width, a column in which no field starts would lose its spacing.
            self._grid.setColumnMinimumWidth(column, 1)
        self._more = QToolButton(self, autoRaise=True)
        self._more.setText(more)
        self._more.setCheckable(True)
        self._more.setAccessibleName(more)
        self._more.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._more.hide()
        self._more.toggled.connect(self._arrange)
        self._arrange()

    def caption(self, label: str) -> bool:
        return True

    def begin(self) -> None:
        """Put the cursor in the first field."""
        if self._cells:
            self._cells[min(self._cells)].control.setFocus(Qt.FocusReason.TabFocusReason)

    def load(self, value: Any) -> None:
        """Show a value that was changed here or elsewhere."""
        self.value = value
        for number, cell in list(self._cells.items()):
            field = self._fields[number]
            if not field.when(value) or (field.read(value) != cell.value and not field.stays):
                del self._cells[number]
                for widget in (cell, cell.problem):
                    widget.hide()
                    widget.deleteLater()
        self._arrange()

    def reveal_problem(self) -> bool:
        for number, cell in sorted(self._cells.items()):
            if cell.problem.text() or cell.control.reveal_problem():
                if self._is_behind_more(number):
                    self._more.setChecked(True)
                if cell.problem.text():
                    cell.control.setFocus()
                return True
        return False

    def inner(self) -> Iterator[tuple[ValuePath, Control]]:
        for number, cell in sorted(self._cells.items()):
            yield tuple(filter(None, self._fields[number].path.split("."))), cell.control

    def _is_behind_more(self, number: int) -> bool:
        return self._fields[number].rare and number not in self._unusual

    def _cell(self, number: int) -> _Cell:
        if number not in self._cells:
            field = self._fields[number]
            cell = self._cells[number] = _Cell(field, field.read(self.value), self)
            cell.control.edited.connect(partial(self._write, number))
            cell.control.refused.connect(partial(self._refuse, number))
        return self._cells[number]

    def _write(self, number: int, entered: Any) -> None:
        field, cell = self._fields[number], self._cells[number]
        try:
            value = field.written(self.value, entered)
        except (DeskError, ValidationError) as error:
            self._refuse(number, plain_message(error))
            return
        cell.problem.clear()
        cell.value = field.read(value)
        self.load(value)
        self.edited.emit(value)

    def _refuse(self, number: int, reason: str) -> None:
        self._cells[number].problem.setText(f"{self._fields[number].label}: {reason}")
        self._arrange()

    def _lines(self, numbers: list[int]) -> Iterator[Sequence[tuple[QWidget, int]]]:
        """Widgets and their spans, line by line, with each refusal beneath its field."""
        lines: list[list[int]] = []
        for number in numbers:
            field = self._fields[number]
            if not lines or field.starts_line or sum(self._fields[n].span for n in lines[-1]) + field.span > COLUMNS:
                lines.append([])
            lines[-1].append(number)
        for line in lines:
            yield [(self._cell(n), self._fields[n].span) for n in line]
            yield from ([(self._cell(n).problem, COLUMNS)] for n in line if self._cell(n).problem.text())

    def _arrange(self) -> None:
        applying = [number for number, field in enumerate(self._fields) if field.when(self.value)]
        behind_more = [number for number in applying if self._is_behind_more(number)]
        lines = list(self._lines([number for number in applying if number not in behind_more]))
        if behind_more:
            opened = self._more.isChecked()
            self._more.setIcon(icon("down" if opened else "right"))
            lines += [[(self._more, COLUMNS)], *self._lines(behind_more if opened else [])]
        placed = [
            (widget, row, sum(before for _, before in line[:place]), span)
            for row, line in enumerate(lines)
            for place, (widget, span) in enumerate(line)
        ]
        if placed == self._placed:
            return
        staying = {widget for widget, *_ in placed}
        for widget, *_ in self._placed:
            self._grid.removeWidget(widget)
            if widget not in staying:
                widget.hide()
        for widget, row, column, span in placed:
            self._grid.addWidget(widget, row, column, 1, span)
            widget.show()
        self._placed = placed
