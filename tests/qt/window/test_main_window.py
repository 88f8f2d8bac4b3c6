from collections import Counter

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QShortcut
from PySide6.QtWidgets import QApplication

from gurps_desk.core.errors import DeskError
from gurps_desk.core.working import Worked
from gurps_desk.model.task import RollDice
from gurps_desk.qt.window.palette import Palette
from gurps_desk.qt.window.why import WhyView

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier


def hit(qtbot, window, key, modifier=Qt.KeyboardModifier.NoModifier):
    qtbot.keyClick(QApplication.focusWidget() or window, key, modifier)
    QApplication.processEvents()


def test_each_layout_gives_its_panel_the_room(qtbot, window):
    space = window.workspace
    hit(qtbot, window, Key.Key_N, CONTROL)
    assert (space.sheet.width() >= 950, space.library.isVisible(), space.combat.isVisible()) == (True, True, False)
    hit(qtbot, window, Key.Key_F4)
    assert (space.combat.width() >= 900, space.log.isVisible(), space.sheet.isVisible()) == (True, True, False)
    hit(qtbot, window, Key.Key_F4)
    assert (space.sheet.isVisible(), window.width(), window.height()) == (True, 1366, 700)


def test_a_roll_from_the_sheet_is_answered_in_the_dock_and_its_result_shown(qtbot, window):
    window.desk.task_wanted.emit("Roll", RollDice(task="dice", dice="2d", label="Luck"))
    QApplication.processEvents()
    assert window.workspace.combat.isVisible()
    hit(qtbot, window, Key.Key_Return)
    assert window.workspace.sheet.isVisible()
    assert (window.banner.isVisible(), window.banner.label.text()) == (True, window.desk.campaign.log[-1].text)


def test_undo_is_labelled_and_reaches_past_an_untouched_field(qtbot, window):
    window.desk.apply("Name it R&D", lambda campaign: campaign.but(name="R&D"))
    assert window.menus.undo.undo.text() == "&Undo Name it R&&D"
    search = window.workspace.roster.search
    search.setFocus()
    qtbot.keyClicks(search, "x")
    hit(qtbot, window, Key.Key_Z, CONTROL)
    assert (search.text(), window.desk.campaign.name) == ("", "R&D")
    hit(qtbot, window, Key.Key_Z, CONTROL)
    assert window.desk.campaign.name == "My campaign"


def test_a_refusal_shows_until_the_next_change(window):
    def refuse(_):
        raise DeskError("Not <b>now</b>.")

    window.desk.apply("Try", refuse)
    assert (window.banner.isVisible(), window.banner.label.text()) == (True, "Not <b>now</b>.")
    window.desk.apply("Rename", lambda campaign: campaign.but(name="Other"))
    assert not window.banner.isVisible()


def test_the_palette_runs_a_command_found_by_its_words(qtbot, window):
    hit(qtbot, window, Key.Key_K, CONTROL)
    qtbot.keyClicks(window.findChild(Palette).search, "new npc\r")
    assert [character.role for character in window.desk.campaign.characters] == ["npc"]


def test_why_lists_every_term(window):
    window.desk.why_asked.emit("Attack", Worked.of(14, "Spear").plus(-3, "vitals"))
    assert window.findChild(WhyView).text == "Attack: 11\n14  Spear\n-3  vitals"
    window.findChild(WhyView).close()


def test_the_welcome_page_has_no_campaign_to_edit(qtbot, start):
    window = start()
    hit(qtbot, window, Key.Key_N, CONTROL)
    assert window.desk.campaign.characters == ()


def test_no_window_wide_key_has_a_second_meaning(window):
    def keys(each):
        return [key.toString() for key in (each.keys() if isinstance(each, QShortcut) else each.shortcuts())]

    def in_menus(actions):
        return [found for each in actions for found in (in_menus(each.menu().actions()) if each.menu() else [each])]

    uses = Counter(key for kind in (QAction, QShortcut) for each in window.findChildren(kind) for key in keys(each))
    everywhere = [a for a in in_menus(window.menuBar().actions()) if a.shortcutContext() == Qt.WindowShortcut]
    assert [key for each in everywhere for key in keys(each) if uses[key] != 1] == []


def test_delete_removes_a_character_only_from_within_the_roster(qtbot, window):
    hit(qtbot, window, Key.Key_N, CONTROL)
    window.workspace.pages.tabBar().setFocus()
    hit(qtbot, window, Key.Key_Delete)
    assert len(window.desk.campaign.characters) == 1
    window.workspace.roster.tree.setFocus()
    hit(qtbot, window, Key.Key_Delete)
    assert window.desk.campaign.characters == ()


def test_a_roll_queued_behind_another_still_brings_up_the_dock(window):
    for _ in range(2):
        window.workspace.use_layout("prepare")
        window.desk.task_wanted.emit("Roll", RollDice(task="dice", dice="2d"))
        assert window.workspace.combat.isVisible()
