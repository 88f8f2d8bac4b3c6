"""The base class of the tools' dialogs."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QToolButton, QWidget

from gurps_desk.model.campaign import Campaign
from gurps_desk.play.state import participants
from gurps_desk.qt.apply_in_play import apply_in_play
from gurps_desk.qt.combat.tools.field_parsers import parse_modifier
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.change_dialog import ChangeDialog
from gurps_desk.qt.widgets.fields import ParsedField
from gurps_desk.qt.widgets.layouts import row_of

MOST_LINES = 6


class ToolDialog(ChangeDialog):
    """A `ChangeDialog` whose change is followed by the rolls of the automatic characters."""

    def __init__(self, parent: QWidget, desk: Desk, title: str, intro: str, verb: str) -> None:
        super().__init__(parent, desk, title, intro, verb)
        self.form.setVerticalSpacing(6)
        self.effect.setProperty("role", "")

    def modifier_field(self, caption: str = "&Modifier", placeholder: str = "0") -> ParsedField[int]:
        return self.parsed_field(caption, parse_modifier, placeholder)

    def apply_change(self) -> str:
        return apply_in_play(self.desk, self.windowTitle(), self.change)


def living_names(campaign: Campaign) -> dict[str, str]:
    """The living characters' names by id, for a drop-down list."""
    return {each.id: each.name for each in participants.living_characters(campaign)}


def quick_picks(picks: Mapping[str, Callable[[], object]]) -> QHBoxLayout:
    """A row of small buttons that fill a field in, and leave the focus where it is."""
    row = row_of(spacing=0)
    for text, run in picks.items():
        button = QToolButton(autoRaise=True)
        button.setText(text)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.clicked.connect(lambda _checked=False, run=run: run())
        row.addWidget(button)
    row.addStretch()
    return row


def first_lines(lines: list[str], of: int) -> str:
    """Join the first `MOST_LINES` lines, adding “and N more” if the total, `of`, is greater."""
    return "\n".join([*lines[:MOST_LINES], *([f"and {of - MOST_LINES} more"] if of > MOST_LINES else [])])
