"""The commands that open the tools."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from gurps_desk.play.state import participants
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.actions import action, mark_gm_only

if TYPE_CHECKING:
    from gurps_desk.qt.combat.tools.toolbox import Toolbox

CAST_SPELL = "Cast Spe&ll…"
_NOT_FOR_PLAYERS = ("Roll", "Secret", "Quick Contest", "Notes")


def tool_actions(
    desk: Desk, parent: QWidget, selected: Callable[[], list[str]], target: Callable[[], str] = str
) -> list[QAction]:
    """Add the tools' actions to `parent`. Tools default to the `selected` characters, harmful spells to `target`."""

    def tools() -> "Toolbox":
        # Imported here, so that the window opens without the tools.
        from gurps_desk.qt.combat.tools.toolbox import Toolbox

        return Toolbox(parent, desk, participants.with_copies_substituted(desk.campaign, selected()), target())

    commands: list[tuple[str, Callable[[], object], str, str]] = [
        ("&Damage…", lambda: tools().damage(), "Ctrl+Shift+D", "blood"),
        ("&Heal…", lambda: tools().heal(), "Ctrl+Shift+H", "heart"),
        ("&Roll…", lambda: tools().roll(), "Ctrl+R", "dice"),
        ("Secret Part&y Roll…", lambda: tools().secret_roll(), "Ctrl+Shift+R", "hidden"),
        ("&Quick Contest…", lambda: tools().contest(), "Ctrl+Shift+X", "people"),
        ("Cond&ition…", lambda: tools().condition(), "Ctrl+Shift+C", "bolt"),
        ("Co&untdown…", lambda: tools().countdown(), "Ctrl+Shift+L", "hourglass"),
        (CAST_SPELL, lambda: tools().cast(), "Ctrl+Shift+M", "spell"),
        ("Use &Potion…", lambda: tools().use_potion(), "Ctrl+Shift+O", "bag"),
        ("Advance &Time…", lambda: tools().advance_time(), "Ctrl+T", "clock"),
        ("To Ne&xt Event", lambda: tools().next_event(), "Ctrl+Shift+T", "next"),
        ("Notes on Ta&ble Results…", lambda: tools().table_notes(), "Ctrl+Shift+B", "book"),
    ]
    made = [action(parent, *command) for command in commands]
    mark_gm_only(*(each for each in made if each.iconText().startswith(_NOT_FOR_PLAYERS)))
    return made
