"""Starting the window."""

import signal
import sys
import time
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from gurps_desk.core.garbage_collection import long_lived
from gurps_desk.qt.widgets.keys import on_a_mac
from gurps_desk.qt.widgets.macos import set_up_keyboard
from gurps_desk.qt.window.file_dialog_style import style_file_dialog
from gurps_desk.qt.window.main_window import MainWindow
from gurps_desk.qt.window.saved_theme import apply_saved_theme

_FRAME_WAIT_SECONDS = 0.25
"""The timeout for the desktop to show the empty window, which never happens if it starts minimized."""


class Application(QApplication):
    """Receives double-clicked files, which macOS sends as events and other systems put on the command line."""

    files_sent = Signal(list)

    def __init__(self) -> None:
        super().__init__(sys.argv[:1])
        self.setApplicationName("GURPS Desk")
        # Wayland finds the window's icon by this name.
        self.setDesktopFileName("gurps-desk")
        if on_a_mac():
            set_up_keyboard(self)
        self.focusChanged.connect(style_file_dialog)
        self.ready = False
        self._pending_files: list[Path] = []
        self._batch_timer = QTimer(self, singleShot=True, interval=100)
        self._batch_timer.timeout.connect(self._send_files)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return super().event(event)
        self._pending_files.append(Path(event.file()))
        self._batch_timer.start()
        return True

    def _send_files(self) -> None:
        """Emit `files_sent` once the window is built and no dialog is open on the campaign that would be replaced."""
        if not self.ready or self.activeModalWidget() or self.thread().loopLevel() > 1:
            self._batch_timer.start()
        else:
            paths, self._pending_files = self._pending_files, []
            self.files_sent.emit(paths)


def run(path: Path | None) -> int:
    """Open a campaign or a character file or, without one, the campaign last used. Returns the exit status.

    No input is handled until the campaign is open, so keys typed early wait in the queue and then go to it.
    """
    # Qt's event loop would otherwise ignore Ctrl+C.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with long_lived():
        app = Application()
        apply_saved_theme()
        window = MainWindow()
        _show_frame(window)
        if not window.isVisible():
            return 0
        _build_window(window)
    app.files_sent.connect(window.open_paths)
    try:
        window.begin(path)
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
    app.ready = True
    return app.exec()


def _show_frame(window: MainWindow) -> None:
    window.show()
    give_up = time.monotonic() + _FRAME_WAIT_SECONDS
    while not window.windowHandle().isExposed() and time.monotonic() < give_up:
        time.sleep(0.001)
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)


def _build_window(window: MainWindow) -> None:
    """Load the engine and fill the frame."""
    from gurps_desk.document.document import Document
    from gurps_desk.model.campaign import Campaign
    from gurps_desk.qt.desk import Desk
    from gurps_desk.qt.window.crash_handler import CrashHandler

    desk = Desk(Document(Campaign(name="")))
    window.build(desk)
    sys.excepthook = CrashHandler(window, desk, window.files.save_as).report
