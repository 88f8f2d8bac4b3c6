"""Awards down the side and characters across the top."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number, parse_number, signed
from gurps_desk.model.character import Character
from gurps_desk.model.game_session import Grant, StandingAward
from gurps_desk.qt.widgets.table_model import ALIGNMENT, CHECK, DISPLAY, EDIT, FOREGROUND, LEFT, ROOT, Index
from gurps_desk.qt.widgets.theme import colour

_REASON, _EVERYONE = 0, 1
_FOR_PLAY, _UNNAMED = "Points for play", "Bonus"


@dataclass
class _Line:
    reason: str = ""
    worth: Number | None = None
    """None for an award whose points are typed rather than ticked."""
    given: dict[str, Number] = field(default_factory=dict)


class AwardGrid(QAbstractTableModel):
    """The rows are the usual award (typed), the checklist's awards (ticked), and a blank row for one more."""

    refused = Signal(str)

    def __init__(self, party: Sequence[Character], checklist: Sequence[StandingAward], parent: QObject) -> None:
        super().__init__(parent)
        self._party = party
        ticked = (_Line(award.reason, award.points) for award in checklist)
        self._lines = [_Line(_FOR_PLAY), *ticked, _Line()] if party else []

    def grants(self) -> list[Grant]:
        return [
            Grant(character=character_id, reason=line.reason or _UNNAMED, points=points)
            for line in self._lines
            for character_id, points in line.given.items()
        ]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._lines)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._party) + 2

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation != Qt.Orientation.Horizontal or role not in (DISPLAY, ALIGNMENT):
            return None
        if role == ALIGNMENT:
            return LEFT
        return ("Award", "Everyone")[section] if section <= _EVERYONE else self._party[section - 2].name

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        if not index.isValid():
            return flags
        if self._lines[index.row()].worth is None:
            return flags | Qt.ItemFlag.ItemIsEditable
        return flags if index.column() == _REASON else flags | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if not index.isValid():
            return None
        line = self._lines[index.row()]
        if index.column() == _REASON:
            if role == FOREGROUND and not line.reason:
                return colour("muted")
            unnamed = _UNNAMED if line.given else "Another award: type what for"
            worth = "" if line.worth is None else f" ({signed(line.worth)})"
            return {DISPLAY: (line.reason or unnamed) + worth, EDIT: line.reason}.get(role)
        amounts = {line.given.get(character_id) for character_id in self._ids(index)}
        shared = next(iter(amounts)) if len(amounts) == 1 else None
        if role == CHECK and line.worth is not None:
            return Qt.CheckState.Unchecked if shared is None else Qt.CheckState.Checked
        if shared is not None:
            return signed(shared) if role in (DISPLAY, EDIT) else None
        # A muted placeholder shows that the cell accepts a number.
        blank = "" if line.worth is not None else "0" if len(amounts) == 1 else "varies"
        return colour("muted") if role == FOREGROUND else {DISPLAY: blank, EDIT: ""}.get(role)

    def setData(self, index: Index, value: Any, role: int = EDIT) -> bool:
        if not index.isValid() or role not in (CHECK, EDIT):
            return False
        line = self._lines[index.row()]
        if role == CHECK:
            self._give(line, index, line.worth if Qt.CheckState(value) == Qt.CheckState.Checked else None)
        elif index.column() == _REASON:
            line.reason = " ".join(value.split())
        else:
            try:
                self._give(line, index, parse_number(value) if value.strip() else None)
            except DeskError as error:
                self.refused.emit(str(error))
                return False
        if self._lines[-1] != _Line():
            self.beginInsertRows(ROOT, len(self._lines), len(self._lines))
            self._lines.append(_Line())
            self.endInsertRows()
        self.dataChanged.emit(self.index(index.row(), 0), self.index(index.row(), self.columnCount() - 1))
        return True

    def _ids(self, index: Index) -> list[str]:
        party = self._party if index.column() == _EVERYONE else [self._party[index.column() - 2]]
        return [character.id for character in party]

    def _give(self, line: _Line, index: Index, points: Number | None) -> None:
        for character_id in self._ids(index):
            if not points:
                line.given.pop(character_id, None)
            else:
                line.given[character_id] = points
