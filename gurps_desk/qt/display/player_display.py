"""The player display's window."""

from PySide6.QtCore import QByteArray, QEvent, QRectF, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QGuiApplication, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from gurps_desk.play.views.player_display import DisplayState, display_state
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.display.health_choice import chosen_health
from gurps_desk.qt.display.scene_painter import ScenePainter
from gurps_desk.qt.widgets.actions import action
from gurps_desk.qt.widgets.icons import app_icon
from gurps_desk.qt.widgets.settings import settings

_BLANK = DisplayState("", 0, "", (), ())


class PlayerDisplay(QWidget):
    """The players' window. It has no parent, so it stays put when the GM's window is moved or minimized."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self.scene = desk, _BLANK
        self.setWindowTitle("Player display – GURPS Desk")
        self.setWindowIcon(app_icon())
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setMinimumSize(480, 270)
        stored = settings().value("display/geometry")
        if not (isinstance(stored, QByteArray) and self.restoreGeometry(stored)):
            self.resize(960, 540)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        action(self, "Full Screen", self.toggle_full_screen, "F11")
        action(self, "Leave Full Screen", self.showNormal, "Esc")
        action(self, "Move to the Next Screen", self.move_to_next_screen, "Shift+F11")
        # Deferred, so that the GM's own panels update first.
        self._stale = QTimer(self, singleShot=True, interval=0)
        self._stale.timeout.connect(self.refresh)
        desk.changed.connect(self._refresh_soon)

    def refresh(self) -> None:
        self.scene = display_state(self._desk.campaign, chosen_health())
        fighters = (" ".join((each.name, each.health, each.status)) for each in self.scene.fighters)
        self.setAccessibleDescription("\n".join([*fighters, *(line.text for line in self.scene.lines)]))
        self.update()

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
        self.show()
        if len(QGuiApplication.screens()) == 1:
            # It covers the GM's window, so Esc must reach it.
            self.activateWindow()
            if self.isFullScreen():
                QToolTip.showText(self.screen().geometry().center(), "Esc leaves the full screen", msecShowTime=2500)

    def move_to_next_screen(self) -> None:
        screens, full = QGuiApplication.screens(), self.isFullScreen()
        if len(screens) == 1:
            self._desk.refused.emit("There is only one screen. Connect another, and extend the desktop onto it.")
            return
        screen = screens[(screens.index(self.screen()) + 1) % len(screens)]
        self.showNormal()
        self.setScreen(screen)
        self.move(screen.availableGeometry().center() - self.rect().center())
        if full:
            self.showFullScreen()

    def showEvent(self, event: QEvent) -> None:
        self.refresh()

    def closeEvent(self, event: QCloseEvent) -> None:
        settings().setValue("display/geometry", self.saveGeometry())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.toggle_full_screen()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            ScenePainter(painter, self.scene).paint(QRectF(self.rect()))

    def _refresh_soon(self) -> None:
        if self.isVisible():
            self._stale.start()
