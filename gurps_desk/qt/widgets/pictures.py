"""Reading and storing pictures. A portrait is kept small, because it travels in the campaign file."""

import base64
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter, QPainter, QPainterPath

from gurps_desk.core.errors import DeskError

LARGEST = QSize(400, 400)
MOST_MEGAPIXELS = 50


def portrait_from(path: Path) -> str:
    """The picture, upright and scaled down, in base64."""
    return image_to_base64(scaled_to_fit(read_picture(QImageReader(str(path)), path.name), LARGEST))


def portrait_image(portrait: str) -> QImage:
    """Decode a stored portrait. Returns a null image if it is missing, damaged or too large."""
    if not portrait:
        # Qt would load every image plugin to find one that can read it.
        return QImage()
    stored = QBuffer()
    stored.setData(QByteArray.fromBase64(portrait.encode()))
    reader = QImageReader(stored)
    return QImage() if _too_large(reader) else reader.read()


def paint_portrait(painter: QPainter, portrait: str, frame: QPainterPath) -> bool:
    """Fill a square frame with the top of a portrait. Returns whether there was one to paint."""
    if (picture := _small_image(portrait)).isNull():
        return False
    side = min(picture.width(), picture.height())
    painter.save()
    painter.setClipPath(frame, Qt.ClipOperation.IntersectClip)
    painter.drawImage(frame.boundingRect(), picture, QRectF((picture.width() - side) / 2, 0, side, side))
    painter.restore()
    return True


def read_picture(reader: QImageReader, name: str) -> QImage:
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    if _too_large(reader):
        raise DeskError(f"{name} is too large. A picture may have at most {MOST_MEGAPIXELS} megapixels.")
    if (image := reader.read()).isNull():
        raise DeskError(f"{name} could not be read as a picture: {reader.errorString().lower()}.")
    return image


def scaled_to_fit(image: QImage, largest: QSize) -> QImage:
    if image.size().boundedTo(largest) == image.size():
        return image
    return image.scaled(largest, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)


def image_to_base64(image: QImage) -> str:
    stored = QBuffer()
    stored.open(QIODevice.OpenModeFlag.WriteOnly)
    QImageWriter(stored, b"png" if image.hasAlphaChannel() else b"jpeg").write(image)
    return base64.b64encode(stored.data().data()).decode()


def picture_patterns() -> str:
    """The patterns of all readable image formats, such as `*.png`, for a file dialog's filter."""
    return " ".join(f"*.{kind.toStdString()}" for kind in QImageReader.supportedImageFormats())


@lru_cache(maxsize=64)
def _small_image(portrait: str) -> QImage:
    return scaled_to_fit(portrait_image(portrait), LARGEST)


def _too_large(reader: QImageReader) -> bool:
    """Whether the image has too many pixels, judged from its header without decoding it."""
    return reader.size().width() * reader.size().height() > MOST_MEGAPIXELS * 10**6
