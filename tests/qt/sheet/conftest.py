import pytest
from PySide6.QtGui import QGuiApplication

from tests.sheet_page import Player


@pytest.fixture
def player(qtbot):
    yield Player(qtbot)
    QGuiApplication.clipboard().clear()
