"""Small dialogs. Names and paths in them appear as typed."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QMessageBox, QProgressDialog, QPushButton, QWidget

from gurps_desk.qt.widgets.icons import icon
from gurps_desk.qt.widgets.theme import styled

T = TypeVar("T")
_Kind = QMessageBox.Icon
_ICONS = {
    _Kind.Information: ("info", "accent"),
    _Kind.Question: ("why", "accent"),
    _Kind.Warning: ("warning", "warn"),
    _Kind.Critical: ("warning", "bad"),
}


def message_box(parent: QWidget, text: str, kind: QMessageBox.Icon = _Kind.NoIcon) -> QMessageBox:
    box = QMessageBox(kind, "GURPS Desk", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    if kind in _ICONS:
        box.setIconPixmap(icon(*_ICONS[kind]).pixmap(QSize(32, 32), box.devicePixelRatioF()))
    return box


def run_modal(dialog: QDialog) -> int:
    """Run `dialog` modally and return its result. Deletion is deferred, so the caller can still read its fields."""
    result = dialog.exec()
    dialog.deleteLater()
    return result


def inform(parent: QWidget, text: str) -> None:
    run_modal(message_box(parent, text, _Kind.Information))


def warn(parent: QWidget, text: str) -> None:
    run_modal(message_box(parent, text, _Kind.Warning))


def ask_to_confirm(parent: QWidget, question: str, yes: str, no: str = "Cancel") -> bool:
    """Ask before something is lost. Enter and Esc both answer `no`."""
    box = message_box(parent, question, _Kind.Question)
    agreed = box.addButton(yes, QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(box.addButton(no, QMessageBox.ButtonRole.RejectRole))
    run_modal(box)
    return box.clickedButton() is agreed


def dialog_buttons(dialog: QDialog, verb: str) -> tuple[QDialogButtonBox, QPushButton]:
    """Return a button box (Cancel and a primary button that accepts `dialog`) and the primary button."""
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    confirm = styled(buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole), "primary")
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons, confirm


def size_to_screen(dialog: QDialog, letters: int, lines: int) -> None:
    """Resize `dialog` to a size in characters and lines, capped at the screen's size."""
    wanted = QSize(dialog.fontMetrics().averageCharWidth() * letters, dialog.fontMetrics().height() * lines)
    dialog.resize(wanted.boundedTo(dialog.screen().availableSize() - QSize(16, 48)))


def with_progress(parent: QWidget | None, doing: str, items: Sequence[T]) -> Iterator[T]:
    """Yield each item. If that proves slow, show a progress bar and keep the window painting."""
    dialog = QProgressDialog(doing, "", 0, len(items), parent, minimumDuration=700)
    dialog.setCancelButton(None)
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    try:
        for done, item in enumerate(items):
            dialog.setValue(done)
            yield item
    finally:
        dialog.reset()
        dialog.deleteLater()


def ask_where_to_save(parent: QWidget, title: str, suggested: Path, kind: str) -> Path | None:
    dialog = QFileDialog(parent, title, str(suggested), f"{kind} (*{suggested.suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    chosen = Path(dialog.selectedFiles()[0]) if run_modal(dialog) else None
    if chosen is None or chosen.suffix:
        return chosen
    # Some systems' dialogs add a suffix only after they have asked about replacing, so it is added here.
    chosen = chosen.with_name(chosen.name.rstrip(".") + suggested.suffix)
    return (
        chosen
        if not chosen.exists() or ask_to_confirm(parent, f"{chosen.name} already exists. Replace it?", "&Replace")
        else None
    )
