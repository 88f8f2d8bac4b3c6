"""Every page, menu and dialog is searched for a name that Qt would take for markup or a mnemonic."""

import json
import random

import pytest
from PySide6.QtCore import QModelIndex, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtGui import Qt as GuiQt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QDialog,
    QGroupBox,
    QLabel,
    QTabBar,
    QTextBrowser,
    QWidget,
)
from shiboken6 import isValid

from gurps_desk.play import engine
from gurps_desk.play.base import answers
from gurps_desk.play.commands import declarations, fight, turns
from gurps_desk.qt.window.command_palette import CommandPalette
from gurps_desk.storage.campaign_file import campaign_from_json
from tests.support.mid_attack import SAMPLES

NAME = "<b>Bob</b> R&D =1+1"
_TYPED = {"name", "notes", "group", "side", "player", "reason", "text", "usage", "specialty", "title", "summary"}


def renamed(value, key=""):
    if isinstance(value, dict):
        return {k: renamed(part, k) for k, part in value.items()}
    if isinstance(value, list):
        return [renamed(part) for part in value]
    return f"{NAME} {value}" if key in _TYPED and isinstance(value, str) else value


@pytest.fixture
def campaign():
    data = json.loads(SAMPLES[0].read_bytes())
    rulebook = data.pop("rulebook")
    for rule in rulebook["rules"]:
        for part in (rule, *rule.get("effects", ()), *rule.get("settings", ())):
            part.update({key: renamed(part[key], "name") for key in ("name", "label", "summary") if key in part})
    campaign = campaign_from_json(renamed(data) | {"rulebook": rulebook})
    return campaign.but(fight=campaign.fight.but(combatants=campaign.fight.combatants[2:6]))


def played_on(campaign, dice):
    if state := engine.progress(campaign):
        return engine.answer(campaign, answers.roll_answer(state.prompt, dice))
    who = campaign.fight.turn
    return (
        turns.next_turn(campaign)
        if turns.has_acted(campaign, who)
        else turns.take(campaign, who, declarations.default_declaration(campaign, who))
    )


def as_markup(text):
    return "<b>Bob" in text and GuiQt.mightBeRichText(text)


def tooltips(model, parent=QModelIndex()):  # noqa: B008
    for row in range(min(model.rowCount(parent), 4)):
        for column in range(12):
            if (index := model.index(row, column, parent)).isValid():
                yield model.data(index, Qt.ItemDataRole.ToolTipRole) or ""
        if model.inherits("QAbstractTableModel") or model.inherits("QAbstractListModel"):
            continue
        yield from tooltips(model, model.index(row, 0, parent))


def misread(widget):
    """The texts of this widget that would not appear as typed."""
    markup, mnemonics = [widget.toolTip()], [each.text() for each in widget.actions()]
    markup += [each.toolTip() for each in widget.actions() if isinstance(widget, QAbstractButton)]
    if isinstance(widget, QLabel):
        markup += [widget.text()] * (widget.textFormat() != Qt.TextFormat.PlainText)
        mnemonics += [widget.text()] * bool(widget.buddy())
    elif isinstance(widget, QAbstractButton):
        mnemonics.append(widget.text())
    elif isinstance(widget, QGroupBox):
        mnemonics.append(widget.title())
    elif isinstance(widget, QTabBar):
        mnemonics += map(widget.tabText, range(widget.count()))
    elif isinstance(widget, QAbstractItemView) and widget.model():
        markup += tooltips(widget.model())
    elif isinstance(widget, QTextBrowser) and "Bob R" in widget.toPlainText():
        yield widget.toPlainText()
    yield from filter(as_markup, markup)
    yield from (text for text in mnemonics if "R&D" in text)


def test_the_search_finds_what_it_is_meant_to(qtbot):
    label = QLabel(NAME)
    label.addAction(QAction(NAME, label))
    assert list(misread(label)) == [NAME, NAME]


class Search:
    def __init__(self):
        self.faults, self.dialogs = set(), set()

    def within(self, top):
        for widget in (top, *top.findChildren(QWidget)):
            place = f"{type(widget).__name__} in {type(widget.parent()).__name__}"
            self.faults.update(f"{place}: {text[:90]}" for text in misread(widget))

    def every_tab(self, top):
        # Qt replaces the tab bar of docks when it arranges them.
        for tabs in filter(isValid, top.findChildren(QTabBar)):
            for page in range(tabs.count()):
                tabs.setCurrentIndex(page)
                QApplication.processEvents()
        self.within(top)

    def and_close_dialogs(self):
        for dialog in QApplication.topLevelWidgets():
            if isinstance(dialog, QDialog) and dialog.isVisible():
                self.dialogs.add(type(dialog))
                self.within(dialog)
                dialog.reject()


def test_names_appear_as_typed_everywhere(start, campaign, qapp):
    window, search, dice = start(), Search(), random.Random(1)
    window.files.start(campaign)
    window.desk.show_character(campaign.characters[3].id)
    search.every_tab(window)

    closer = QTimer(interval=1)
    closer.timeout.connect(search.and_close_dialogs)
    closer.start()
    window.desk.apply("Start", fight.start)
    for place in ("sheet", "combat"):
        window.workspace.go_to(place)
        for command in CommandPalette(window, window.desk).commands:
            if command.name.endswith("…") and (place == "combat") == command.place.startswith("Combat"):
                command.run()
                search.and_close_dialogs()
                window.welcome.back.click()
    closer.stop()

    for _ in range(12):
        window.desk.apply("Play", lambda campaign: played_on(campaign, dice))
        qapp.processEvents()
        search.within(window.workspace.combat)
    search.within(window)
    assert len(search.dialogs) > 8
    assert not search.faults
