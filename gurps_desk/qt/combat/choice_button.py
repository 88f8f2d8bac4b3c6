"""One of a prompt's choices, with its number, its odds and its key."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton

from gurps_desk.core.working import Worked
from gurps_desk.play.base import odds
from gurps_desk.play.base.prompt import Choice
from gurps_desk.play.state.attacks.defense_choices import NO_DEFENSE
from gurps_desk.qt.widgets.actions import native_keys
from gurps_desk.qt.widgets.labels import plain_tooltip
from gurps_desk.qt.widgets.theme import colour

_PAD = 8


def choice_shortcut(choice: Choice) -> str:
    """The choice's Alt shortcut. Bare letters are needed for typing “failure” or “made it by 3”."""
    letter = choice.shortcut or ("N" if choice.key == NO_DEFENSE else "")
    return f"Alt+{letter.upper()}" if letter else ""


class ChoiceButton(QPushButton):
    def __init__(self) -> None:
        super().__init__()
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._number = self._label = self._note = ""
        self._refused = False

    def show_choice(self, choice: Choice, target: Worked | None, *, chosen: bool) -> None:
        chance = odds.percent(odds.chance(target.whole)) if target else ""
        self._number, self._label, self._refused = str(target or ""), choice.label, bool(choice.refusal)
        if self._refused:
            # The reason needs the button's whole width.
            self._number, self._label = "", f"{choice.label} {self._number}".strip()
        self._note = choice.refusal or " · ".join(
            filter(None, (choice.note or chance, native_keys(choice_shortcut(choice))))
        )
        self.setAccessibleName(f"{self._label} {self._number}".strip())
        self.setAccessibleDescription(self._note)
        self.setToolTip(plain_tooltip(f"{choice.label}\n{choice.refusal}".strip()))
        self.setChecked(chosen)
        self.update()

    def sizeHint(self) -> QSize:
        bold = QFont(self.font())
        bold.setBold(True)
        measure = QFontMetrics(bold).horizontalAdvance
        return QSize(measure("000") + measure(self._label) + 3 * _PAD, self.fontMetrics().height() * 2 + _PAD)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        big, label, small = (QFont(self.font()) for _ in range(3))
        big.setPointSizeF(big.pointSizeF() * 1.5)
        small.setPointSizeF(small.pointSizeF() * 0.9)
        for font in (big, label):
            font.setBold(self.isChecked())
        room, flags = self.rect().adjusted(_PAD, _PAD // 2, -_PAD // 2, -_PAD // 2), Qt.AlignmentFlag
        ink = "muted" if self._refused else "text"
        with QPainter(self) as painter:
            painter.setPen(colour(ink))
            painter.setFont(big)
            painter.drawText(room, flags.AlignVCenter, self._number)
            room.setLeft(
                room.left() + (QFontMetrics(big).horizontalAdvance(self._number) + _PAD if self._number else 0)
            )
            for font, tone, words, edge in (
                (label, ink, self._label, flags.AlignTop),
                (small, "muted", self._note, flags.AlignBottom),
            ):
                painter.setFont(font)
                painter.setPen(colour(tone))
                painter.drawText(
                    room, edge, QFontMetrics(font).elidedText(words, Qt.TextElideMode.ElideRight, room.width())
                )
