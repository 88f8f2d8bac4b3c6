"""How wide the columns of a list are.

Figures get what they need, names what they need if there is room, and notes the rest, so that a level stays near its
name. Qt's own fitting asks every cell for every role at each change, and stretches all columns alike.
"""

from typing import Any

from PySide6.QtGui import QFont, QFontMetrics
from PySide6.QtWidgets import QTreeView

from gurps_desk.core.metric import in_chosen_units
from gurps_desk.qt.sheet.lists.list_model import SheetListModel

_PADDING = 18
_ICON = 22
_NARROWEST_NAME, _USUAL_NAME, _NARROWEST_NOTES = 22, 32, 14
"""Column widths, in characters."""


class ColumnWidths:
    def __init__(self, view: QTreeView, lines: SheetListModel[Any]) -> None:
        self._view, self._lines = view, lines
        self._needed: dict[int, int] = {}

    def measure(self) -> None:
        bold = QFont(self._view.font())
        bold.setWeight(QFont.Weight.DemiBold)
        plain, strong, lines = self._view.fontMetrics(), QFontMetrics(bold), list(self._lines.lines())
        self._needed = {}
        for column, field in enumerate(self._lines.fields):
            if not self._view.isColumnHidden(column):
                texts = set(map(in_chosen_units, map(field.gauge or field.text, lines)))
                if field.wide and column:
                    texts = {text[:_NARROWEST_NOTES] for text in texts}
                cells = max(map((strong if field.numeric else plain).horizontalAdvance, texts), default=0)
                extra = (_ICON if field.icon else 0) + (0 if column else 3 * self._view.indentation())
                self._needed[column] = max(plain.horizontalAdvance(field.title), cells + extra) + _PADDING
        self.share()

    def share(self) -> None:
        letter = self._view.fontMetrics().averageCharWidth()
        wide = [column for column in self._needed if self._lines.fields[column].wide]
        widths = {column: width for column, width in self._needed.items() if column not in wide}
        spare = self._view.viewport().width() - sum(widths.values())
        if wide[:1] == [0]:
            wide.pop(0)
            room = spare - sum(self._needed[column] for column in wide)
            wanted = max(self._needed[0], _USUAL_NAME * letter) if wide else room
            widths[0] = max(_NARROWEST_NAME * letter, min(wanted, room))
            spare -= widths[0]
        widths |= {column: max(self._needed[column], spare // len(wide)) for column in wide}
        for column, width in widths.items():
            self._view.setColumnWidth(column, width)
