"""The dialogs that give a fight a map, change its size, and keep it."""

from PySide6.QtWidgets import QDialogButtonBox, QWidget

from gurps_desk.core.numbers import parse_whole
from gurps_desk.core.text import normalize
from gurps_desk.core.units import parse_yards
from gurps_desk.document.map_import import parse_width, with_picture_width
from gurps_desk.model.battle_map import USUAL_YARDS_APART
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.map_pictures import picture_on
from gurps_desk.play.commands import maps
from gurps_desk.play.state.battle_map.map_figures import map_in_use, map_of
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.map_view.ground_image import ground_image
from gurps_desk.qt.widgets.actions import push_button
from gurps_desk.qt.widgets.change_dialog import ChangeDialog


class AddMapDialog(ChangeDialog):
    file_wanted = False

    def __init__(self, parent: QWidget, desk: Desk) -> None:
        intro = "Everyone in the fight is lined up with their side. Drag them afterward."
        super().__init__(parent, desk, "Add a map", intro, "Add")
        self.apart = self.parsed_field("&Distance between the sides, yd", parse_yards, text=str(USUAL_YARDS_APART))
        self.which = self.choice_field("&Map", {})
        self._delete = push_button("De&lete This Map", self._delete_map, "delete")
        for button in (push_button("&Picture or Map File…", self._import, "image"), self._delete):
            button.setAutoDefault(False)
            self.buttons.addButton(button, QDialogButtonBox.ButtonRole.ResetRole)
        self._offer()

    def describe_effect(self) -> str:
        self._delete.setVisible(bool(self.which.key))
        return "This takes the place of the fight’s map." if map_of(self.desk.campaign) else ""

    def change(self, campaign: Campaign) -> Campaign:
        if self.which.key:
            return maps.use_saved_map(campaign, self.which.key, self.apart.read())
        return maps.blank_field(campaign, self.apart.read())

    def _offer(self) -> None:
        self.which.offer({"": "A blank field"} | {each.id: each.name for each in self.desk.campaign.maps}, "")

    def _delete_map(self) -> None:
        self.desk.apply("Delete a map", lambda campaign: maps.delete_saved_map(campaign, self.which.key))
        self._offer()
        self.refresh()

    def _import(self) -> None:
        self.file_wanted = True
        self.reject()


class KeepMapDialog(ChangeDialog):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        intro = "Add a Map then offers it for any fight. To keep who stands where as well, use Save Foes."
        super().__init__(parent, desk, "Keep this map", intro, "Keep")
        self.name = self.text_field("&Name", map_in_use(desk.campaign).name)

    def describe_effect(self) -> str:
        taken = any(normalize(each.name) == normalize(self.name.text()) for each in self.desk.campaign.maps)
        return "This takes the place of the map of that name." if taken else ""

    def change(self, campaign: Campaign) -> Campaign:
        return maps.save_map(campaign, self.name.text())


class SizeDialog(ChangeDialog):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        battle_map = map_in_use(desk.campaign)
        picture = picture_on(desk.campaign, battle_map)
        intro = "A hex is 1 yd across." + " If the picture has hexes, count its columns: 40 hexes." * bool(picture)
        super().__init__(parent, desk, "Size and picture", intro, "Change")
        self.columns, self.rows = self.parsed_field("&Columns", parse_whole), self.parsed_field("&Rows", parse_whole)
        self.across = self.parsed_field("&Width of the picture", parse_width)
        self.form.setRowVisible(self.across, bool(picture))
        self._pixels = ground_image(picture).size.width() if picture else 0
        self._initial_width = f"{self._pixels / battle_map.ground.pixels_per_yard:.2f}" if battle_map.ground else ""
        self.columns.show_text(str(battle_map.columns))
        self.rows.show_text(str(battle_map.rows))
        self.across.show_text(self._initial_width)

    def change(self, campaign: Campaign) -> Campaign:
        campaign = maps.resize(campaign, self.columns.read(), self.rows.read())
        return with_picture_width(campaign, self._pixels, self.across.read()) if self._rescaled else campaign

    @property
    def _rescaled(self) -> bool:
        return bool(self._pixels) and self.across.edit.text() != self._initial_width
