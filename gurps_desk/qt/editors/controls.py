"""Controls for single values."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QCompleter, QGridLayout, QLineEdit, QPlainTextEdit, QWidget

from gurps_desk.core.numbers import Number, number_text, parse_number
from gurps_desk.model.matching import NumberTest, TextTest, Wanted
from gurps_desk.qt.editors.choice_labels import NUMBER_TESTS, TEXT_TESTS, label_for_key
from gurps_desk.qt.widgets.labels import escape_mnemonic, plain_label
from gurps_desk.qt.widgets.layouts import row_of
from gurps_desk.qt.widgets.model_form import Control


class InlineControl(Control):
    """A control made of widgets side by side. The last takes the focus and the spare room."""

    def __init__(self, *widgets: QWidget) -> None:
        super().__init__()
        self._widgets = widgets
        row_of(*widgets[:-1], (widgets[-1], 1), on=self, margins=0, spacing=4)
        self.setFocusProxy(widgets[-1])

    def caption(self, label: str) -> bool:
        for widget in self._widgets[:-1]:
            widget.setAccessibleName(f"{label}: comparison")
        return super().caption(label)


def _line(text: str, placeholder: str, suggestions: Iterable[str] = ()) -> QLineEdit:
    line = QLineEdit(text, placeholderText=placeholder)
    line.setCursorPosition(0)
    if names := sorted(set(suggestions)):
        completer = QCompleter(names, line)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        line.setCompleter(completer)
    return line


class _Combo(QComboBox):
    """A combo box that stores its keys in a list, since Qt's item data would turn tuples into lists."""

    def __init__(self, options: Mapping[Any, str], current: Any) -> None:
        super().__init__()
        self._keys = list(options)
        self.addItems(list(options.values()))
        self.setCurrentIndex(self._keys.index(current))
        self.setMaxVisibleItems(20)

    @property
    def key(self) -> Any:
        return self._keys[self.currentIndex()]

    def wheelEvent(self, event: Any) -> None:
        # Scrolling a long page must not change whatever passes under the pointer.
        event.ignore()


class LineControl(InlineControl):
    def __init__(self, text: str, read: Callable[[str], Any], placeholder: str, suggestions: Iterable[str]) -> None:
        line = _line(text, placeholder, suggestions)
        super().__init__(line)
        self._read = read
        line.textChanged.connect(self._typed)

    def _typed(self, text: str) -> None:
        self.offer(lambda: self._read(text.strip()))


class MultilineControl(InlineControl):
    def __init__(self, text: str, lines: int = 3) -> None:
        self._box = QPlainTextEdit(text, tabChangesFocus=True)
        super().__init__(self._box)
        self._box.setFixedHeight(self.fontMetrics().lineSpacing() * lines + 16)
        self._box.textChanged.connect(self._typed)

    def _typed(self) -> None:
        self.edited.emit(self._box.toPlainText())


class ChoiceControl(InlineControl):
    """A drop-down list. If the current value is not among the options, as after an import, it is added to them."""

    def __init__(self, options: Mapping[Any, str], value: Any) -> None:
        self._combo = _Combo(options if value in options else {**options, value: label_for_key(value)}, value)
        super().__init__(self._combo)
        self._combo.currentIndexChanged.connect(self._chosen)

    def _chosen(self) -> None:
        self.edited.emit(self._combo.key)


class CheckBoxControl(InlineControl):
    """A check box, ticked unless the value is `off`."""

    def __init__(self, value: Any, on: Any = True, off: Any = False) -> None:
        self._box = QCheckBox()
        self._box.setChecked(value != off)
        super().__init__(self._box)
        self._off, self._on = off, on if value == off else value
        self._box.toggled.connect(self._toggled)

    def caption(self, label: str) -> bool:
        self._box.setText(label)
        # Line the box up with the fields beside it, which have captions above them.
        self._box.setFixedHeight(QLineEdit().sizeHint().height())
        if layout := self.layout():
            layout.setAlignment(self._box, Qt.AlignmentFlag.AlignBottom)
        super().caption(label)
        return True

    def _toggled(self, ticked: bool) -> None:
        self.edited.emit(self._on if ticked else self._off)


class CheckBoxGroup(Control):
    """A grid of check boxes, for choosing any number of the options."""

    def __init__(self, options: Mapping[str, str], chosen: Collection[str], columns: int = 6) -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        names = {**options, **{key: label_for_key(key) for key in chosen if key not in options}}
        self._boxes = {key: QCheckBox(escape_mnemonic(name)) for key, name in names.items()}
        for place, (key, box) in enumerate(self._boxes.items()):
            box.setChecked(key in chosen)
            grid.addWidget(box, *divmod(place, columns))
            box.toggled.connect(self._toggled)

    def _toggled(self) -> None:
        self.edited.emit(tuple(key for key, box in self._boxes.items() if box.isChecked()))


class TextMatchControl(InlineControl):
    """A comparison and a text, for matching rows by name or tag. Left empty, it matches every row."""

    def __init__(self, wanted: Wanted, suggestions: Iterable[str] = ()) -> None:
        test = wanted if isinstance(wanted, TextTest) else TextTest(text=wanted or "")
        self._how = _Combo(TEXT_TESTS, (test.compare, test.negated))
        self._how.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._how.setMinimumContentsLength(7)
        self._how.view().setMinimumWidth(self._how.view().sizeHintForColumn(0) + 24)
        self._line = _line(test.text, "anything" if wanted is None else "", suggestions)
        super().__init__(self._how, self._line)
        self._how.currentIndexChanged.connect(self._changed)
        self._line.textChanged.connect(self._changed)

    def _changed(self) -> None:
        text, (compare, negated) = self._line.text().strip(), self._how.key
        self._line.setPlaceholderText("anything")
        plain = not text or (compare == "is" and not negated)
        self.edited.emit((text or None) if plain else TextTest(text=text, compare=compare, negated=negated))


class NumberMatchControl(InlineControl):
    def __init__(
        self,
        test: NumberTest | None,
        read: Callable[[str], Number] = parse_number,
        show: Callable[[Number], str] = number_text,
    ) -> None:
        self._read = read
        self._how = _Combo(NUMBER_TESTS, test.compare if test else "at_least")
        self._line = _line(show(test.number) if test else "", "any")
        super().__init__(self._how, self._line)
        self._how.currentIndexChanged.connect(self._changed)
        self._line.textChanged.connect(self._changed)

    def _changed(self) -> None:
        text = self._line.text().strip()
        self.offer(lambda: NumberTest(number=self._read(text), compare=self._how.key) if text else None)


class ReadOnlyText(InlineControl):
    """Text to read, not to edit."""

    def __init__(self, text: str) -> None:
        label = plain_label(text, wrap=True)
        label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        super().__init__(label)
