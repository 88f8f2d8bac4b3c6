"""A form's control for choosing a portrait."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QFileDialog, QLabel

from gurps_desk.core.errors import DeskError
from gurps_desk.qt.widgets.actions import push_button
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.model_form import Control
from gurps_desk.qt.widgets.pictures import picture_patterns, portrait_from, portrait_image
from gurps_desk.qt.widgets.theme import styled

_PREVIEW = QSize(96, 128)


class PortraitControl(Control):
    def __init__(self, portrait: str) -> None:
        super().__init__()
        self._picture = styled(QLabel(alignment=Qt.AlignmentFlag.AlignCenter), "card", "muted")
        self._picture.setFixedSize(_PREVIEW)
        self._error = plain_label(role="error", wrap=True)
        choose = push_button("Choose a picture…", self._choose, "image")
        self._clear = push_button("Remove", lambda: self._set_portrait(""), "delete")
        buttons = column_of(choose, self._clear, None)
        row_of(self._picture, buttons, (self._error, 1), on=self, margins=0)
        self._show(portrait)

    def _choose(self) -> None:
        kinds = f"Pictures ({picture_patterns()});;All files (*)"
        name, _ = QFileDialog.getOpenFileName(self, "Choose a portrait", "", kinds)
        if name:
            try:
                self._set_portrait(portrait_from(Path(name)))
            except DeskError as error:
                self._error.setText(str(error))

    def _set_portrait(self, portrait: str) -> None:
        self._show(portrait)
        self.edited.emit(portrait)

    def _show(self, portrait: str) -> None:
        self._error.clear()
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
