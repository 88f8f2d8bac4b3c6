"""Drives the combat dock by keyboard, with dice whose results the test sets."""

import random

from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gurps_desk.document.document import Document
from gurps_desk.model.campaign import Campaign
from gurps_desk.play import engine
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.commands import fight
from gurps_desk.qt.combat.panel import CombatPanel
from gurps_desk.qt.desk import Desk
from gurps_desk.rules.conversion import convert_character
from gurps_desk.rules.packs import preset_rulebook
from gurps_desk.storage.stat_block.building.npc import npc_sheet
from gurps_desk.storage.stat_block.reading.reader import read_stat_block

SWORD = "Broadsword (14): 1d+2 cut, Reach 1.\nSpear (14): 1d+1 imp, Reach 1."
BOW = "Bow (14): 1d imp, Acc 2, Range 150/200, RoF 1, Shots 1(2), Bulk -7."


def fighter(name, weapons=SWORD, speed=5, preset="4e", **details):
    """Its id is its name. It has 12 HP, 10 FP, no armor, and a Dodge of its Speed + 3."""
    block = f"Someone\nST 12; DX 10; IQ 10; HT 10.\nBasic Speed {speed}.00; Basic Move 5.\n{weapons}\n"
    rulebook = preset_rulebook(preset)
    printed = npc_sheet(read_stat_block(block), rulebook.edition)
    return convert_character(printed.character, printed.rulebook, rulebook).but(id=name, name=name, group="", **details)


def duel(preset="4e", weapons=SWORD, **ann):
    """Ann, the faster, against Bob, ready to start."""
    characters = (fighter("Ann", weapons, 7, preset, role="player", **ann), fighter("Bob", preset=preset))
    campaign = Campaign(name="Test", rulebook=preset_rulebook(preset), characters=characters)
    return fight.join(fight.join_party(campaign), "Bob")


class LoadedDice(random.Random):
    def __init__(self):
        super().__init__()
        self.faces = []

    def randint(self, least, most):
        return self.faces.pop(0)


class Gm:
    """Every key goes to whatever has the focus, as a real one would."""

    def __init__(self, qtbot, campaign, dice=None):
        self.desk = Desk(Document(campaign), dice or LoadedDice())
        self.dock = CombatPanel(self.desk)
        self.inputs, self.refusals = 0, []
        self.desk.refused.connect(self.refusals.append)
        qtbot.addWidget(self.dock)
        self.dock.resize(1040, 670)
        self.dock.show()
        self.dock.activateWindow()
        qtbot.waitUntil(self.dock.isActiveWindow)
        self.dock.setFocus()

    def press(self, *keys):
        for key in keys:
            self.inputs += 1
            assert self.focus, f"nothing has the focus for {key}"
            chord = QKeySequence(key)[0]
            QTest.keyClick(QApplication.activePopupWidget() or self.focus, chord.key(), chord.keyboardModifiers())
            QApplication.processEvents()

    def write(self, text):
        QTest.keyClicks(self.focus, text)

    def enter(self, *rolls):
        """A typed roll and its Enter count as one input."""
        for roll in rolls:
            self.write(roll)
            self.press("Return")

    def roll(self, *faces):
        """Enter, with the program's dice falling so."""
        self.desk.dice.faces += faces
        self.press("Return")
        assert not self.desk.dice.faces

    def select(self, name):
        self.dock.table.setFocus()
        self.dock.table.select(name)

    def cell(self, name, title):
        order = self.dock.table.order
        return order.index_of(name, [column.title for column in order.columns].index(title)).data()

    def left(self, name, pool="hp"):
        return sheet_in(self.desk.campaign, name).current(pool)

    @property
    def focus(self):
        return QApplication.focusWidget()

    @property
    def asked(self):
        progress = engine.progress(self.desk.campaign)
        return progress and progress.prompt

    @property
    def turn(self):
        return self.desk.campaign.fight.turn

    @property
    def order(self):
        return [row.name for row in self.dock.table.order.rows]

    @property
    def latest_action(self):
        lines = self.dock.latest_action.lines
        return "\n".join(lines.entry(row).text for row in range(lines.rowCount()))
