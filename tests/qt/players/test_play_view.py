"""Playing in the player's window, by keyboard."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from gurps_desk.document.players.export import standalone_player_file
from gurps_desk.play.commands.healing import set_pool
from gurps_desk.qt.players.play.roll_lists import RollList
from gurps_desk.qt.widgets.choice_boxes import elide_choice
from gurps_desk.storage.campaign_file import read_campaign, write_campaign
from tests.support.game import RIFLE, SWORD, Game, ann
from tests.support.gcs_files import ferrywoman, written
from tests.support.modal_dialogs import answering
from tests.support.player_files import NEXT_DAY, legion, sent
from tests.support.wizard import wizard


@pytest.fixture
def enter(qtbot):
    def type_lines(*lines):
        for line in lines:
            qtbot.keyClicks(QApplication.focusWidget(), line)
            qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)

    return type_lines


def playing(window, character):
    window.files.start(standalone_player_file(Game().campaign, character))
    window.go_to("combat")
    return window.player_workspace.play.panel


def last_line(window):
    return window.desk.campaign.log[-1].text


def test_a_fight_is_played_undone_and_saved_at_a_prompt(window, enter, tmp_path):
    view = playing(window, ann(SWORD, RIFLE))
    enter("swo -2", "11", "7")
    assert last_line(window) == "Ann does 7 cutting, before DR"
    enter("dod +1")
    assert (view.prompt.chosen, view.prompt.figures.number.text()) == ("dodge", "9")
    enter("12", "2 cut arm")
    assert (view.status.pools["hp"].format(), view.status.conditions.text()) == ("HP  7 of 10", "Shock 3")
    window.desk.document.undo()
    assert view.status.pools["hp"].format() == "HP  10 of 10"
    enter("6 cr")
    write_campaign(window.desk.campaign, tmp_path / "ann.gurps")
    window.desk.document.replace(read_campaign(tmp_path / "ann.gurps"))
    enter("9", "", "")
    assert (view.round.text(), view.prompt.figures.number.text()) == ("Round 2", str(14 - 4))


def test_a_shot_asks_its_range_and_a_spell_opens_the_gms_dialog(window, qtbot, enter):
    view = playing(window, wizard(RIFLE))
    with answering(lambda tool: tool.confirm.click()):
        enter("light")
    window.activateWindow()
    qtbot.waitUntil(view.prompt.dice.hasFocus)
    enter("10")
    assert view.status.wounds.text() == "Running: Light ends in 1 min"
    enter("rif", "20", "8", "5")
    assert "against 8" in window.desk.campaign.log[-2].text
    assert last_line(window) == "Ann does 5 piercing, before DR"


def test_a_gcs_sheet_becomes_a_players_file_and_is_updated_in_place(window, tmp_path):
    playing(window, ann())
    window.open_paths([written(tmp_path, ferrywoman())])
    first = window.desk.campaign.characters[0]
    window.open_paths([written(tmp_path, ferrywoman(total_points=999))])
    (updated,) = window.desk.campaign.characters
    assert window.desk.campaign.player_file
    assert (first.name != "Ann", updated.id, updated.total_points) == (True, first.id, 999)


def test_a_player_with_no_gm_changes_the_rules_and_adds_points(window):
    def choose_third_edition(dialog):
        dialog.preset.choose("3e")
        dialog.confirm.click()

    def add_five(dialog):
        dialog.points.show_text("5")
        dialog.confirm.click()

    window.files.start(standalone_player_file(Game().campaign, ann()))
    with answering(choose_third_edition, add_five):
        window.player_workspace.preset.click()
        window.player_workspace.earn.click()
    assert (window.desk.campaign.rulebook.edition, window.desk.campaign.characters[0].total_points) == ("3e", 5)


def test_a_newer_file_asks_about_points_that_both_tracked_differently(window, tmp_path, qtbot):
    def keep_mine(dialog):
        ((mine, gms),) = dialog.conflicts.choices.values()
        assert (mine.text(), gms.text()) == ("Yours: Tracked in play: FP 8 of 10", "GM’s: FP 9 of 10")
        qtbot.keyClick(dialog, Qt.Key.Key_Escape)
        dialog.close()
        assert dialog.isVisible()
        mine.click()
        dialog.confirm.click()

    write_campaign(sent(gm := legion()), path := tmp_path / "ann.gurps")
    window.files.open(path)
    window.desk.apply("Tire", lambda file: set_pool(file, "Ann", "fp", 8))
    window.files.save()
    write_campaign(sent(set_pool(gm, "Ann", "fp", 9), NEXT_DAY), path)
    with answering(keep_mine):
        window.files.open(path)
    assert window.desk.campaign.characters[0].state.spent == {"fp": 2}


def test_one_who_is_unconscious_is_told_so_and_escape_leaves_the_wounds(window, qtbot, enter):
    view = playing(window, ann(SWORD))
    enter("6 cut arm", "17")
    assert "crippling" in view.status.wounds.text()
    with qtbot.waitSignal(window.desk.refused) as refusal:
        enter("sword")
    assert refusal.args == ["Ann is unconscious."]
    view.wounds.trigger()
    qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Escape)
    assert (view.triage.isVisible(), view.entry.line.hasFocus()) == (False, True)


def test_a_new_character_is_named_at_once_and_a_typed_level_is_not_asked_again(window, enter):
    window.files.start(standalone_player_file(Game().campaign, ann()))
    enter("Kay")
    traits = window.player_workspace.sheet.tab("Traits")
    window.player_workspace.sheet.show_tab("Traits")
    traits.adder.setFocus()
    enter("status 2")
    character = window.desk.campaign.characters[0]
    assert (character.name, character.build.traits[-1].name, character.build.traits[-1].levels) == ("Kay", "Status", 2)


def test_a_spell_with_levels_asks_for_its_level_first_and_a_stunned_caster_is_not_asked(window, qtbot, enter):
    def look(tool):
        assert tool.focusWidget() is tool.level.edit
        tool.reject()

    view = playing(window, wizard())
    with answering(look):
        enter("fireb")
    window.activateWindow()
    qtbot.waitUntil(view.entry.line.hasFocus)
    enter("6 cr", "12", "fireb")
    with qtbot.waitSignal(window.desk.refused) as refusal:
        enter("15")
    assert "stunned" in refusal.args[0].lower()


def test_short_names_take_one_line_when_the_tab_is_first_shown(window, qtbot):
    window.files.start(standalone_player_file(Game().campaign, ann(SWORD, RIFLE)))
    qtbot.wait(1)
    window.go_to("combat")
    lists = [each for each in window.findChildren(RollList) if each.isVisible()]
    qtbot.waitUntil(lambda: len({each.rowHeight(row) for each in lists for row in range(len(each.rolls.rows))}) == 1)


def test_a_long_weapon_loses_its_details_before_its_name_or_level(window):
    metrics, text = window.fontMetrics(), "Longbow 15 · loaded, 20 carried"
    for kept in (text, "Longbow 15 · loaded…", "Longbow 15…"):
        assert elide_choice(text, metrics, metrics.horizontalAdvance(kept) + 1) == kept
