"""The base of every dialog that makes one change to the campaign."""

from PySide6.QtWidgets import QWidget

from gurps_desk.model.campaign import Campaign
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.form_dialog import FormDialog


class ChangeDialog(FormDialog):
    """Confirming applies `change` as one undo step, named after the dialog's title."""

    def __init__(self, parent: QWidget, desk: Desk, title: str, intro: str, verb: str) -> None:
        super().__init__(parent, title, intro, verb)
        self.desk = desk

    def change(self, campaign: Campaign) -> Campaign:
        raise NotImplementedError

    def apply_change(self) -> str:
        # Moving the focus makes a table commit the cell that is being edited.
        typing_in = self.focusWidget()
        self.confirm.setFocus()
        if (reason := self.desk.attempt(self.windowTitle(), self.change)) and typing_in:
            typing_in.setFocus()
        return reason
