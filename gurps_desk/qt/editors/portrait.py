"""Choosing a portrait, which is kept small because it travels in the campaign file."""

import base64
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter, QPixmap
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QLabel, QVBoxLayout

from gurps_desk.core.errors import DeskError
from gurps_desk.qt.editors.form import Control
from gurps_desk.qt.widgets.actions import push_button
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.theme import styled

LARGEST = QSize(400, 400)
MOST_MEGAPIXELS = 50
_PREVIEW = QSize(96, 128)


def portrait_from(path: Path) -> str:
    """The picture, upright and scaled down, in base64."""
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    if _too_large(reader):
        raise DeskError(f"{path.name} is too large. A picture may have at most {MOST_MEGAPIXELS} megapixels.")
    image = reader.read()
    if image.isNull():
        raise DeskError(f"{path.name} could not be read as a picture: {reader.errorString().lower()}.")
    if image.size().boundedTo(LARGEST) != image.size():
        image = image.scaled(LARGEST, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)
    stored = QBuffer()
    stored.open(QIODevice.OpenModeFlag.WriteOnly)
    QImageWriter(stored, b"png" if image.hasAlphaChannel() else b"jpeg").write(image)
    return base64.b64encode(stored.data().data()).decode()


def portrait_image(portrait: str) -> QImage:
    """Null if there is none, or it is damaged or too large."""
    stored = QBuffer()
    stored.setData(QByteArray.fromBase64(portrait.encode()))
    reader = QImageReader(stored)
    return QImage() if _too_large(reader) else reader.read()


def _too_large(reader: QImageReader) -> bool:
    """By its header, before any memory is spent on it."""
    return reader.size().width() * reader.size().height() > MOST_MEGAPIXELS * 10**6


class Portrait(Control):
    def __init__(self, portrait: str) -> None:
        super().__init__()
        self._picture = styled(QLabel(alignment=Qt.AlignmentFlag.AlignCenter), "card", "muted")
        self._picture.setFixedSize(_PREVIEW)
        self._trouble = plain_label(role="error", wrap=True)
        choose = push_button("Choose a picture…", self._choose, "image")
        self._clear = push_button("Remove", lambda: self._take(""), "delete")
        buttons = QVBoxLayout()
        for button in (choose, self._clear):
            buttons.addWidget(button)
        buttons.addStretch()
        line = QHBoxLayout(self)
        line.setContentsMargins(0, 0, 0, 0)
        line.addWidget(self._picture)
        line.addLayout(buttons)
        line.addWidget(self._trouble, stretch=1)
        self._show(portrait)

    def _choose(self) -> None:
        patterns = " ".join(f"*.{kind.toStdString()}" for kind in QImageReader.supportedImageFormats())
        name, _ = QFileDialog.getOpenFileName(self, "Choose a portrait", "", f"Pictures ({patterns});;All files (*)")
        if name:
            try:
                self._take(portrait_from(Path(name)))
            except DeskError as error:
                self._trouble.setText(str(error))

    def _take(self, portrait: str) -> None:
        self._show(portrait)
        self.edited.emit(portrait)

    def _show(self, portrait: str) -> None:
        self._trouble.clear()
        self._clear.setEnabled(bool(portrait))
        if (image := portrait_image(portrait)).isNull():
            self._picture.setText("No portrait")
        else:
            density = self.devicePixelRatioF()
            fitted = image.scaled(
                _PREVIEW * density, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            )
            fitted.setDevicePixelRatio(density)
            self._picture.setPixmap(QPixmap.fromImage(fitted))
