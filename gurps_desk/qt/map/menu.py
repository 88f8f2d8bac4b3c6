"""The Map menu. Its dialogs are imported when they are wanted, so that maps do not slow the start."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu, QWidget

from gurps_desk.play.state.battle_map.map_figures import map_of
from gurps_desk.qt.apply_in_play import apply_in_play_or_report
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.actions import action


class MapMenu(QMenu):
    def __init__(self, window: QWidget, desk: Desk, swap_focus: Callable[[], object]) -> None:
        super().__init__("&Map", window)
        self._window, self._desk, self._swap_focus = window, desk, swap_focus
        self.go = action(self, "", self._add_or_go, "Ctrl+B", "map")
        action(self, "Use a &Picture or Map File…", self._import, icon_name="image")
        self._with_a_map = [
            action(self, "Use &Another Map…", self._add),
            action(self, "Si&ze and Picture…", self._resize),
            action(self, "&Keep This Map…", self._save, icon_name="save"),
            action(self, "&Remove the Map from the Fight", self._remove, icon_name="close"),
        ]
        desk.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        has_map = map_of(self._desk.campaign) is not None
        self.go.setText("&Go to the Map and Back" if has_map else "Add a &Map…")
        for each in self._with_a_map:
            each.setEnabled(has_map)

    def _add_or_go(self) -> None:
        self._swap_focus() if map_of(self._desk.campaign) else self._add()

    def _add(self) -> None:
        from gurps_desk.qt.map.dialogs import AddMapDialog

        if not (dialog := AddMapDialog(self._window, self._desk)).run() and dialog.file_wanted:
            self._import()

    def _import(self) -> None:
        from gurps_desk.qt.map.import_dialog import choose_and_import

        choose_and_import(self._window, self._desk)

    def _resize(self) -> None:
        from gurps_desk.qt.map.dialogs import SizeDialog

        SizeDialog(self._window, self._desk).run()

    def _save(self) -> None:
        from gurps_desk.qt.map.dialogs import KeepMapDialog

        KeepMapDialog(self._window, self._desk).run()

    def _remove(self) -> None:
        from gurps_desk.play.commands.maps import remove_map

        apply_in_play_or_report(self._desk, "Remove the map", remove_map)
