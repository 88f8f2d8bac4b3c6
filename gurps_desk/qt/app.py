"""Starting the window."""

import signal
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from gurps_desk.document.document import Document
from gurps_desk.model.campaign import Campaign
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.window.appearance import dress
from gurps_desk.qt.window.main_window import MainWindow
from gurps_desk.qt.window.mishaps import Mishaps


def run(path: Path | None) -> int:
    """Open a campaign or a GCS sheet or, without one, the campaign last used. Returns the exit status."""
    app = QApplication(sys.argv[:1])
    app.setApplicationName("GURPS Desk")
    dress()
    desk = Desk(Document(Campaign(name="")))
    window = MainWindow(desk)
    sys.excepthook = Mishaps(window, desk, window.files.save_as).report
    # Qt's event loop would otherwise sit on Ctrl+C.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window.show()
    QTimer.singleShot(0, window, lambda: window.begin(path))
    return app.exec()
