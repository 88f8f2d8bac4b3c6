"""Making the fight's map from a picture or a Universal VTT file."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QFileDialog, QLabel, QWidget

from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import counted
from gurps_desk.core.units import parse_length, parse_yards
from gurps_desk.document.map_import import parse_width, picture_map, vtt_map
from gurps_desk.model.battle_map import USUAL_YARDS_APART, BattleMap
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.map_pictures import with_picture
from gurps_desk.play.commands import maps
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.map_view.ground_image import Imported, ground_image, import_bytes, import_file
from gurps_desk.qt.widgets.change_dialog import ChangeDialog
from gurps_desk.qt.widgets.dialogs import warn
from gurps_desk.qt.widgets.pictures import picture_patterns, scaled_to_fit
from gurps_desk.storage.campaign_file import naming_file_in_errors
from gurps_desk.storage.file_kinds import VTT_SUFFIXES
from gurps_desk.storage.file_names import name_from_path
from gurps_desk.storage.universal_vtt import read_vtt

_PREVIEW = QSize(420, 240)


def choose_and_import(parent: QWidget, desk: Desk) -> bool:
    patterns = " ".join((*(f"*{each}" for each in VTT_SUFFIXES), picture_patterns()))
    name, _ = QFileDialog.getOpenFileName(parent, "Choose a map", "", f"Maps and pictures ({patterns});;All files (*)")
    return bool(name) and import_map(parent, desk, Path(name))


def import_map(parent: QWidget, desk: Desk, path: Path) -> bool:
    try:
        dialog = (VttDialog if path.suffix.lower() in VTT_SUFFIXES else PictureDialog)(parent, desk, path)
    except DeskError as error:
        warn(parent, str(error))
        return False
    return dialog.run()


class _ImportDialog(ChangeDialog):
    def __init__(self, parent: QWidget, desk: Desk, path: Path, intro: str, imported: Imported | None) -> None:
        super().__init__(parent, desk, f"Use {path.name} as the map", intro, "Use")
        self.name, self.imported = name_from_path(path), imported
        if imported:
            image = ground_image(imported.picture).for_scale(min(1, _PREVIEW.width() / imported.pixels[0]))
            small = scaled_to_fit(image, _PREVIEW)
            self.body.addWidget(QLabel(pixmap=QPixmap.fromImage(small), alignment=Qt.AlignmentFlag.AlignCenter))

    def add_distance(self) -> None:
        self.apart = self.parsed_field("&Distance between the sides, yd", parse_yards, text=str(USUAL_YARDS_APART))

    def battle_map(self) -> BattleMap:
        raise NotImplementedError

    def describe_effect(self) -> str:
        made = self.battle_map()
        walls = f", with {counted(len(made.walls), 'wall')} and {counted(len(made.doors), 'door')}"
        return f"{made.columns} by {made.rows} hexes{walls if made.walls or made.doors else ''}."

    def change(self, campaign: Campaign) -> Campaign:
        pictured = with_picture(campaign, self.imported.picture) if self.imported else campaign
        return maps.use_map(pictured, self.battle_map(), self.apart.read())


class PictureDialog(_ImportDialog):
    def __init__(self, parent: QWidget, desk: Desk, path: Path) -> None:
        self._imported = import_file(path)
        intro = "Give its width, such as 30 yd or 150 ft. If it has hexes, count its columns: 40 hexes."
        super().__init__(parent, desk, path, intro, self._imported)
        self.across = self.parsed_field("&Width", parse_width, text="30")
        self.add_distance()

    def battle_map(self) -> BattleMap:
        return picture_map(self.name, self._imported.picture, self._imported.pixels, self.across.read())


class VttDialog(_ImportDialog):
    def __init__(self, parent: QWidget, desk: Desk, path: Path) -> None:
        self._file = read_vtt(path)
        with naming_file_in_errors(path):
            imported = import_bytes(self._file.image, "Its picture") if self._file.image else None
            self._squares = self._file.squares(*(imported.file_pixels if imported else (0, 0)))
        intro = "The file does not say how large its squares are. Most are 5 ft, and some tables call them 1 yd."
        super().__init__(parent, desk, path, intro, imported)
        self.square = self.parsed_field("A &square is", lambda text: float(parse_length(text, "yd")), text="5 ft")
        self.add_distance()

    def battle_map(self) -> BattleMap:
        ground = (self.imported.picture, self.imported.pixels[0]) if self.imported else None
        return vtt_map(self.name, self._file, self._squares, self.square.read(), ground)
