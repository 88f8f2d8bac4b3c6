"""Fixes to Qt's fallback file dialog, which cuts columns short and whose arrows are invisible in the dark theme."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QFileDialog, QHeaderView, QSplitter, QToolButton, QWidget

from gurps_desk.qt.widgets.icons import icon

_BUTTONS = {
    "backButton": "left",
    "forwardButton": "right",
    "toParentButton": "up",
    "newFolderButton": "add",
    "listModeButton": "list",
    "detailModeButton": "info",
}
_TYPE_COLUMN = 2


def style_file_dialog(_left: QWidget | None, entered: QWidget | None) -> None:
    """Restyle a file dialog as it gets the focus. A slot for `focusChanged`, which also catches Qt's static dialogs."""
    dialog = entered.window() if entered else None
    if not isinstance(dialog, QFileDialog) or dialog.property("styled"):
        return
    dialog.setProperty("styled", True)
    letter = dialog.fontMetrics().averageCharWidth()
    dialog.resize(dialog.size().expandedTo(QSize(110 * letter, 66 * letter)).boundedTo(dialog.screen().availableSize()))
    # Qt may rename the dialog's parts, so none of them is required.
    for button in dialog.findChildren(QToolButton):
        if drawing := _BUTTONS.get(button.objectName()):
            button.setIcon(icon(drawing))
    for splitter in dialog.findChildren(QSplitter):
        splitter.setSizes([20 * letter, 90 * letter])
    for header in dialog.findChildren(QHeaderView):
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.hideSection(_TYPE_COLUMN)
