import json
from collections import defaultdict
from string import Template

import pytest
from PySide6.QtWidgets import QCheckBox, QLineEdit, QRadioButton, QVBoxLayout, QWidget

from gurps_desk.core.bundled import UI


def luminance(colour):
    channels = [int(colour[place : place + 2], 16) / 255 for place in (1, 3, 5)]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_tone_meets_the_wcag_contrast_for_text(scheme):
    colours = json.loads((UI / "themes" / f"{scheme}.json").read_bytes())
    tones = ("text", "muted", "accent", "good", "warn", "bad")
    pairs = [(tone, ground) for tone in tones for ground in ("window", "surface", "stripe")]
    for pair in [*pairs, ("text", "selection"), ("on_accent", "accent"), ("text", "bad_wash")]:
        darker, lighter = sorted(luminance(colours[name]) for name in pair)
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair


@pytest.mark.parametrize("kind", [QCheckBox, QRadioButton])
def test_a_choice_shows_that_it_has_the_keyboard(qtbot, kind):
    colours = json.loads((UI / "themes" / "light.json").read_bytes())
    qtbot.addWidget(form := QWidget())
    sheet = Template((UI / "themes" / "desk.qss").read_text("utf-8"))
    form.setStyleSheet(sheet.substitute(defaultdict(lambda: "10pt", colours)))
    layout = QVBoxLayout(form)
    layout.addWidget(QLineEdit())
    layout.addWidget(choice := kind("Yours"))
    form.show()
    form.activateWindow()
    qtbot.waitUntil(form.isActiveWindow)
    before = choice.grab().toImage()
    choice.setFocus()
    assert choice.grab().toImage() != before
