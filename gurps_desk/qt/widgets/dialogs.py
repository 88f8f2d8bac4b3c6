"""Message boxes that show names and paths as typed."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget


def message_box(parent: QWidget, text: str, icon: QMessageBox.Icon = QMessageBox.Icon.NoIcon) -> QMessageBox:
    box = QMessageBox(icon, "GURPS Desk", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box


def warn(parent: QWidget, text: str) -> None:
    box = message_box(parent, text, QMessageBox.Icon.Warning)
    box.exec()
    box.deleteLater()


def ask_where_to_save(parent: QWidget, title: str, suggested: Path, kind: str) -> Path | None:
    """The suffix is added by the dialog, so that it asks before replacing the file that will really be written."""
    dialog = QFileDialog(parent, title, str(suggested), f"{kind} (*{suggested.suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggested.suffix)
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen


def file_stem(name: str) -> str:
    """`name` as every system allows it in a file's name."""
    return "".join(c for c in name if c.isprintable() and c not in '<>:"/\\|?*').strip(" .")[:60] or "Untitled"
