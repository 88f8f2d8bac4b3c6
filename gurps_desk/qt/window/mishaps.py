"""What happens when the program itself goes wrong: the campaign stays open and can be saved."""

import traceback
from collections.abc import Callable
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from gurps_desk import __version__
from gurps_desk.core.errors import DeskError
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.dialogs import message_box


class Mishaps(QObject):
    """`report` is made for `sys.excepthook`."""

    # Queued, because the fault may be in another thread or in the middle of painting.
    _happened = Signal(object)

    def __init__(self, window: QWidget, desk: Desk, save_as: Callable[[], object]) -> None:
        super().__init__(window)
        self._window, self._desk, self._save_as = window, desk, save_as
        self.box: QMessageBox | None = None
        self._seen: set[str] = set()
        self._happened.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        traceback.print_exception(kind, error, trace)
        self._happened.emit(error)

    def _show(self, error: BaseException) -> None:
        details = f"GURPS Desk {__version__}\n{''.join(traceback.format_exception(error))}"
        if isinstance(error, DeskError):
            self._desk.refused.emit(str(error))
        elif details in self._seen or (self.box and self.box.isVisible()):
            self._desk.announced.emit("GURPS Desk ran into a fault again. Your campaign is still open.")
        else:
            self._seen.add(details)
            self.box = message_box(
                self._window,
                "GURPS Desk ran into a fault of its own.\n\nYour campaign is still open, with all your changes."
                " You can carry on, or save it under a new name first.",
                QMessageBox.Icon.Critical,
            )
            self.box.setDetailedText(details)
            self.box.addButton("Carry On", QMessageBox.ButtonRole.RejectRole)
            self.box.addButton("Save As…", QMessageBox.ButtonRole.AcceptRole).clicked.connect(lambda: self._save_as())
            self.box.open()
