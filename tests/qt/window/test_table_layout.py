"""The combat dock, the log and the banner together."""

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QApplication, QPushButton

from gurps_desk.model.character import Character
from gurps_desk.model.task import Answer
from gurps_desk.play import engine
from gurps_desk.play.base import answers
from gurps_desk.play.commands import declarations, fight, turns
from tests.support.combat_driver import duel


@pytest.fixture
def space(window):
    window.desk.document.replace(duel())
    window.workspace.use_layout("table")
    QApplication.processEvents()
    return window.workspace


def test_the_story_stands_in_only_for_a_closed_log(window, space):
    assert not space.combat.latest_action.isVisible()
    space.docks["log"].close()
    window.desk.apply("Start", fight.start)
    assert (space.combat.latest_action.isVisible(), window.banner.isVisible()) == (True, False)


def test_a_roster_that_was_filled_out_of_sight_starts_at_its_top(start):
    window = start()
    crowd = tuple(Character(name=f"Guard {number}") for number in range(40))
    window.files.start(duel().but(characters=crowd, fight=None))
    QApplication.processEvents()
    tree = window.workspace.roster.tree
    assert (tree.isVisible(), tree.verticalOffset()) == (True, 0)


def test_the_log_has_the_attack_roll_while_the_defense_is_asked(window, space):
    campaign = fight.start(duel())
    campaign = turns.take(campaign, "Ann", declarations.default_declaration(campaign, "Ann"))
    hit = engine.answer(campaign, answers.parse_answer(engine.progress(campaign).prompt, "10", Answer()))
    window.desk.apply("Attack", lambda _: hit)
    lines = space.log.model
    assert "rolled 10 against 14" in lines.entry(lines.rowCount() - 1).text
    window.desk.apply("Cancel", engine.cancel)
    assert "rolled 10 against 14" in lines.entry(lines.rowCount() - 2).text


def test_the_banner_covers_none_of_the_set_ups_buttons(window, space):
    window.desk.refused.emit("Nobody knows a spell. Add one to a character's sheet first.")
    for button in space.combat.setup.findChildren(QPushButton):
        assert not window.banner.geometry().intersects(QRect(button.mapTo(window, QPoint()), button.size()))


def test_a_log_that_is_opened_again_is_wide_enough_to_read(space):
    space.docks["log"].close()
    QApplication.processEvents()
    space.go_to("log")
    QApplication.processEvents()
    assert space.log.width() > space.log.fontMetrics().horizontalAdvance("Ann: Broadsword at Bob, rolled 10")
