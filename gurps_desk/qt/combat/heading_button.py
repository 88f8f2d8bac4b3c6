"""A flat button beside the title of the attack card."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QToolButton


class HeadingButton(QToolButton):
    """A button barely taller than the title, since the card has no height to spare. It starts hidden."""

    def __init__(self) -> None:
        super().__init__(autoRaise=True, toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setStyleSheet("QToolButton { padding: 0; }")
        self.setIconSize(QSize(14, 14))
        self.setFixedHeight(self.fontMetrics().height() + 4)
        self.hide()
