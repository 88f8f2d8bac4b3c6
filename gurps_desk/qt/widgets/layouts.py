"""Rows, columns, scroll areas and tab order, each set up in one call."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFormLayout, QHBoxLayout, QLayout, QScrollArea, QVBoxLayout, QWidget

Box = TypeVar("Box", bound=QBoxLayout)
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""A widget or layout, alone or with its stretch factor. None is an empty space that stretches."""
Margins = int | tuple[int, int, int, int] | None
"""One margin for all sides, or left, top, right and bottom. None keeps Qt's default."""


def row_of(*parts: Part, on: QWidget | None = None, margins: Margins = None, spacing: int = -1) -> QHBoxLayout:
    """`parts` from left to right. With `on`, it becomes that widget's layout."""
    return _fill(QHBoxLayout() if on is None else QHBoxLayout(on), parts, margins, spacing)


def column_of(*parts: Part, on: QWidget | None = None, margins: Margins = None, spacing: int = -1) -> QVBoxLayout:
    """`parts` from top to bottom. With `on`, it becomes that widget's layout."""
    return _fill(QVBoxLayout() if on is None else QVBoxLayout(on), parts, margins, spacing)


def form_on(widget: QWidget) -> QFormLayout:
    """Rows of a caption and its field, as `widget`'s layout. A field goes under a caption that leaves it no room."""
    form = QFormLayout(widget, rowWrapPolicy=QFormLayout.RowWrapPolicy.WrapLongRows)
    form.setContentsMargins(0, 0, 0, 0)
    return form


def scroll_area(content: QWidget) -> QScrollArea:
    """A scroll area that takes no focus, so Tab goes straight to the fields in it."""
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def set_tab_order(widgets: Sequence[QWidget]) -> None:
    for first, second in pairwise(widgets):
        QWidget.setTabOrder(first, second)


def _fill(box: Box, parts: tuple[Part, ...], margins: Margins, spacing: int) -> Box:
    if margins is not None:
        box.setContentsMargins(*(margins if isinstance(margins, tuple) else (margins,) * 4))
    box.setSpacing(spacing)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            box.addStretch()
        elif isinstance(item, QLayout):
            box.addLayout(item, stretch)
        else:
            box.addWidget(item, stretch)
    return box
