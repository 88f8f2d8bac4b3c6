"""Colours, text size and the style sheet.

A widget asks for a look with `styled(widget, role, tone)`, or the same dynamic properties in a form.
`ui/themes/desk.qss` lists the roles.
"""

import json
from string import Template
from typing import Literal, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication, QProxyStyle, QStyle, QStyleFactory, QStyleHintReturn, QStyleOption, QWidget

from gurps_desk.core.bundled import UI
from gurps_desk.qt.widgets.keys import on_a_mac

W = TypeVar("W", bound=QWidget)
Tone = Literal["", "text", "muted", "accent", "good", "warn", "bad"]

THEMES = {"system": "&Follow the System", "light": "&Light", "dark": "&Dark"}
ZOOMS = range(70, 201, 10)
_FOLDER = UI / "themes"
_SIZES = {"small": 0.9, "heading": 1.1, "title": 1.6, "big": 1.5, "huge": 2.4}
_Role = QPalette.ColorRole
_PALETTE = {
    "window": (_Role.Window,),
    "surface": (_Role.Base, _Role.Button, _Role.ToolTipBase, _Role.Light),
    "stripe": (_Role.AlternateBase, _Role.Midlight),
    "text": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText, _Role.HighlightedText),
    "muted": (_Role.PlaceholderText,),
    "border": (_Role.Mid, _Role.Dark),
    "selection": (_Role.Highlight,),
    "accent": (_Role.Accent, _Role.Link, _Role.LinkVisited),
}


class UnderliningStyle(QProxyStyle):
    """Underlines mnemonics, which Qt does not do on a Mac."""

    def styleHint(
        self,
        hint: QStyle.StyleHint,
        option: QStyleOption | None = None,
        widget: QWidget | None = None,
        returnData: QStyleHintReturn | None = None,
    ) -> int:
        return (
            1 if hint == QStyle.StyleHint.SH_UnderlineShortcut else super().styleHint(hint, option, widget, returnData)
        )


def _load_colours(scheme: str) -> dict[str, str]:
    colours: dict[str, str] = json.loads((_FOLDER / f"{scheme}.json").read_bytes())
    return colours


_current_colours = _load_colours("light")


def colour(name: str) -> QColor:
    """The current theme's colour for a tone or other name in `ui/themes/light.json`. Call it at paint time."""
    return QColor(_current_colours[name])


def styled(widget: W, role: str | None = None, tone: Tone | None = None) -> W:
    """Give a widget a role, a tone or both. Cheap when neither changes."""
    wanted = {"role": role, "tone": tone}
    changes = {key: value for key, value in wanted.items() if value not in (None, widget.property(key) or "")}
    for key, value in changes.items():
        widget.setProperty(key, value)
    if changes and widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.updateGeometry()
    return widget


def apply_theme(theme: str = "system", zoom: int = 100) -> None:
    """Apply one of `THEMES` to the whole application, with text at `zoom` percent."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    if theme not in ("light", "dark"):
        theme = "dark" if app.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"
    _current_colours.update(colours := _load_colours(theme))
    font = QFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont))
    font.setPointSizeF(font.pointSizeF() * zoom / 100)
    sizes = {name: f"{font.pointSizeF() * factor:.1f}pt" for name, factor in _SIZES.items()}
    sheet = Template((_FOLDER / "desk.qss").read_text("utf-8"))
    if not app.styleSheet():
        app.setStyle(UnderliningStyle("Fusion") if on_a_mac() else QStyleFactory.create("Fusion"))
    app.setPalette(_palette(colours))
    app.setFont(font)
    # Replacing a style sheet takes Qt four times as long. The font comes first, or some widgets keep the old one.
    app.setStyleSheet("")
    app.setStyleSheet(sheet.substitute(colours | sizes, folder=_FOLDER.as_posix(), scheme=theme))


def _palette(colours: dict[str, str]) -> QPalette:
    palette = QPalette(QColor(colours["surface"]), QColor(colours["window"]))
    for name, roles in _PALETTE.items():
        for role in roles:
            palette.setColor(role, QColor(colours[name]))
    for role in _PALETTE["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(colours["disabled"]))
    return palette
