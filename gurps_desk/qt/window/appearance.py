"""The user's choice of theme, text size and units."""

from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QActionGroup, QGuiApplication
from PySide6.QtWidgets import QApplication, QWidget

from gurps_desk.core.metric import choose_metric, is_metric
from gurps_desk.qt.widgets.actions import action
from gurps_desk.qt.widgets.labels import PlainLabel
from gurps_desk.qt.widgets.settings import settings
from gurps_desk.qt.widgets.theme import THEMES, ZOOMS
from gurps_desk.qt.window.saved_theme import apply_saved_theme, saved_theme, saved_zoom


def apply_saved_units() -> None:
    if (metric := settings().value("units") == "metric") != is_metric():
        choose_metric(metric)
        for widget in QApplication.allWidgets():
            if isinstance(widget, PlainLabel):
                widget.follow_units()
            # Tables and drawings convert units as they paint. LocaleChange tells widgets that cache text to drop it.
            QApplication.sendEvent(widget, QEvent(QEvent.Type.LocaleChange))
            QWidget.update(widget)


class AppearanceActions(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.themes = QActionGroup(self)
        for theme, name in THEMES.items():
            choice = self.themes.addAction(action(window, name, partial(self._choose, "theme", theme)))
            choice.setCheckable(True)
            choice.setChecked(theme == saved_theme())
        self.zooms = [
            action(window, "&Larger Text", lambda: self._zoom(saved_zoom() + ZOOMS.step), "Ctrl++; Ctrl+="),
            action(window, "S&maller Text", lambda: self._zoom(saved_zoom() - ZOOMS.step), "Ctrl+-"),
            action(window, "&Normal Text Size", lambda: self._zoom(100), "Ctrl+0"),
        ]
        apply_saved_units()
        self.metric = action(window, "Metric &Units", self._switch_units)
        self.metric.setCheckable(True)
        self.metric.setChecked(is_metric())
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)

    def _switch_units(self) -> None:
        settings().setValue("units", "imperial" if is_metric() else "metric")
        apply_saved_units()

    def _zoom(self, percent: int) -> None:
        if percent in ZOOMS:
            self._choose("zoom", percent)

    def _choose(self, key: str, value: object) -> None:
        settings().setValue(key, value)
        apply_saved_theme()

    def _follow_system(self) -> None:
        apply_saved_theme()
