"""The menu's commands for printing."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from gurps_desk.play.advancement.party import living_party
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.actions import action


def _open(desk: Desk, parent: QWidget, *, summary: bool = False, to_pdf: bool = False) -> None:
    # Print support is slow to load, and most runs never print.
    from gurps_desk.qt.printing.preview import PrintDialog

    if not living_party(desk.campaign) and (summary or not desk.campaign.find(desk.shown_character)):
        missing = "The party has no player characters yet." if summary else "Open a character's sheet first."
        desk.refused.emit(f"There is nothing to print. {missing}")
        return
    dialog = PrintDialog(desk, parent, summary=summary, to_pdf=to_pdf)
    dialog.exec()
    dialog.deleteLater()


def print_actions(desk: Desk, parent: QWidget) -> list[QAction]:
    show = partial(_open, desk, parent)
    return [
        action(parent, "&Print…", show, "Ctrl+P", "print"),
        action(parent, "&Export PDF…", partial(show, to_pdf=True), icon_name="export"),
        action(parent, "Party Su&mmary…", partial(show, summary=True), icon_name="people"),
    ]
