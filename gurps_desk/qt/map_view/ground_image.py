"""A map's picture: reading it for the campaign, and decoding it to be painted."""

import math
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QObject, QSize, Signal
from PySide6.QtGui import QImage, QImageReader, QPainter
from shiboken6 import isValid

from gurps_desk.core.memo import cache_by_identity
from gurps_desk.document.map_import import picture_of
from gurps_desk.model.picture import Picture
from gurps_desk.qt.widgets.pictures import image_to_base64, portrait_image, read_picture, scaled_to_fit

LARGEST = QSize(5000, 5000)


class Imported(NamedTuple):
    picture: Picture
    pixels: tuple[int, int]
    """The size of the stored picture, which may be smaller than the file's."""
    file_pixels: tuple[int, int]


def import_file(path: Path) -> Imported:
    return _imported(read_picture(QImageReader(str(path)), path.name))


def import_bytes(content: bytes, name: str) -> Imported:
    stored = QBuffer()
    stored.setData(content)
    return _imported(read_picture(QImageReader(stored), name))


def _imported(image: QImage) -> Imported:
    """Shrink the image and flatten it onto white, so that it is stored as a JPEG: a PNG map is ten times larger."""
    small = scaled_to_fit(image, LARGEST)
    flat = QImage(small.size(), QImage.Format.Format_RGB32)
    flat.fill(0xFFFFFFFF)
    with QPainter(flat) as painter:
        painter.drawImage(flat.rect(), small)
    return Imported(picture_of(image_to_base64(flat)), (flat.width(), flat.height()), (image.width(), image.height()))


class GroundImage:
    """A picture with copies at half size, quarter size and so on, since Qt shrinks badly by more than half."""

    def __init__(self, picture: Picture) -> None:
        self._sizes = [portrait_image(picture.data)]
        self.size = self._sizes[0].size()

    def for_scale(self, scale: float) -> QImage:
        """The smallest copy that has a pixel for each on the screen, where the picture is shown at `scale`."""
        halvings = max(0, min(6, math.floor(-math.log2(scale))))
        while len(self._sizes) <= halvings:
            self._sizes.append(scaled_to_fit(self._sizes[-1], (self._sizes[-1].size() / 2).expandedTo(QSize(1, 1))))
        return self._sizes[halvings]


@cache_by_identity(2)
def ground_image(picture: Picture) -> GroundImage:
    return GroundImage(picture)


class GroundLoader(QObject):
    """Decodes a picture in a thread, so that the map is usable at once. Qt lets other threads run while it decodes."""

    loaded = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1)
        self._latest: tuple[Picture, Future[GroundImage]] | None = None

    def if_ready(self, picture: Picture | None) -> Picture | None:
        """The picture if it has been decoded. Otherwise None, and `loaded` is emitted when it has."""
        if picture and not (self._latest and self._latest[0] is picture):
            self._latest = picture, self._thread.submit(ground_image, picture)
            self._latest[1].add_done_callback(self._announce)
        return picture if self._latest and self._latest[1].done() else None

    def _announce(self, _: Future[GroundImage]) -> None:
        # The window may have closed meanwhile.
        if isValid(self):
            self.loaded.emit()
