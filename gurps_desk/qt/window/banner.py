"""A message that floats over the foot of the window without taking the keyboard."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from gurps_desk.qt.widgets.actions import action, tool_button
from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import row_of
from gurps_desk.qt.widgets.theme import styled


class Banner(QFrame):
    def __init__(self, over: QWidget) -> None:
        super().__init__(over)
        self._over = over
        self.label = plain_label(wrap=True)
        self._icon = QLabel()
        dismiss = tool_button(action(self, "Dismiss", self.hide, icon_name="close"))
        dismiss.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        row_of(self._icon, (self.label, 1), dismiss, on=self, spacing=10)
        self._expiry = QTimer(self, singleShot=True)
        self._expiry.timeout.connect(self.hide)
        over.installEventFilter(self)
        self.hide()

    def refuse(self, reason: str) -> None:
        self._show_message(reason, "banner", "warning", "bad")

    def tell(self, news: str, icon_name: str = "info") -> None:
        self._show_message(news, "active-card", icon_name, "accent")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _show_message(self, text: str, role: str, icon_name: str, tone: str) -> None:
        from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

        styled(self, role)
        self._icon.setPixmap(icon(icon_name, tone).pixmap(22))
        self.label.setText(text)
        self.show()
        self.raise_()
        self._place()
        # Long enough to read it.
        self._expiry.start(5000 + 60 * len(text))
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    def _place(self) -> None:
        width = min(self.fontMetrics().averageCharWidth() * 70, self._over.width() - 32)
        height = self.heightForWidth(width)
        # At the right, since forms keep their buttons at the left.
        self.setGeometry(self._over.width() - width - 16, self._over.height() - height - 40, width, height)
