"""The application's icon, in each system's format."""

from PIL import Image
from product import ICONS, ROOT
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

_SIDE = 1024


def draw_icons() -> None:
    ICONS.mkdir(parents=True, exist_ok=True)
    canvas = QImage(_SIDE, _SIDE, QImage.Format.Format_RGBA8888)
    canvas.fill(0)
    with QPainter(canvas) as painter:
        QSvgRenderer(str(ROOT / "resources" / "icons" / "app.svg")).render(painter)
    picture = Image.frombytes("RGBA", (_SIDE, _SIDE), bytes(canvas.constBits()))
    picture.save(ICONS / "app.ico")
    picture.resize((256, 256)).save(ICONS / "app.png")
    # Icons in the Dock leave a margin.
    picture.crop((-124, -124, _SIDE + 124, _SIDE + 124)).save(ICONS / "app.icns")
