"""The header and the stat cards."""

from fractions import Fraction

import pytest

from gurps_desk.rules.packs import rulebook_with
from tests.sheet_page import Key


def test_a_score_recalculates_as_it_is_typed_and_undoes_in_one_step(player):
    player.type_in(player.page.stats.field("st"), "13")
    assert player.page.stats.field("hp").text() == "13"
    assert player.page.header.left.text() == "77 left"
    player.desk.document.undo()
    assert player.page.stats.field("st").text() == "10"
    assert player.desk.document.undo_label is None


@pytest.mark.parametrize(("last_key", "heard"), [(Key.Key_Return, ["“1x” is not a number."]), (Key.Key_Escape, [])])
def test_a_mistyped_score_leaves_no_trace(player, last_key, heard):
    player.type_in(player.page.stats.field("dx"), "1x", last_key)
    assert (player.page.stats.field("dx").text(), player.build().bought, player.heard) == ("10", {}, heard)
    assert player.desk.document.undo_label is None


def test_a_save_in_mid_typing_does_not_split_the_step(player, tmp_path):
    player.type_in(player.page.stats.field("dx"), "1")
    player.desk.document.mark_saved(tmp_path / "campaign.json")
    player.press("2", Key.Key_Escape)
    assert player.build().bought == {}
    assert player.desk.document.modified


def test_a_new_name_leads_on_to_the_attributes(player):
    player.page.start_naming()
    player.press("Ida & Co", Key.Key_Return, "12")
    assert (player.desk.campaign.character("ada").name, player.build().bought) == ("Ida & Co", {"st": 2})


def test_tab_runs_down_the_attributes_and_arrows_step(player):
    player.type_in(player.page.stats.field("st"), "11", Key.Key_Tab, "12", Key.Key_Tab, Key.Key_Up, Key.Key_Up)
    player.type_in(player.page.stats.field("basic_speed"), Key.Key_Up)
    assert player.build().bought == {"st": 1, "dx": 2, "iq": 2, "basic_speed": Fraction(1, 4)}


def test_half_typed_text_never_reaches_the_next_character(player):
    player.type_in(player.page.stats.field("current.hp"), "3")
    player.desk.show_character("bo")
    player.press(Key.Key_Return)
    assert [each.state.spent for each in player.desk.campaign.characters] == [{}, {}]


def test_a_pool_changes_only_on_enter(player):
    player.type_in(player.page.stats.field("current.fp"), "7")
    assert not player.desk.document.modified
    player.press(Key.Key_Return)
    assert player.desk.campaign.character("ada").state.spent == {"fp": 3}


def test_a_rules_stats_appear_when_it_is_switched_on(player):
    with pytest.raises(KeyError):
        player.page.stats.field("notice_vision")
    rules = rulebook_with("notice-and-recognition", "skill-limit")
    player.desk.apply("Rules", lambda campaign: campaign.but(rulebook=rules))
    assert player.page.stats.field("notice_vision").text() == "12"
    assert player.page.stats.field("notice_vision").parent() is player.page.stats.field("recognition_touch").parent()
    assert player.page.tabs.tabText(1) == "Skills 2 of 30"


def test_overspending_is_flagged_unless_points_are_not_counted(player):
    player.type_in(player.page.stats.field("dx"), "16", Key.Key_Return)
    assert "Overspent by 13 points" in player.page.header.flags.text()
    player.page.header.counting.trigger()
    assert not player.page.header.flags.text()
    assert player.page.header.left.isHidden()
    assert not player.page.tabs.isTabVisible(player.page.tabs.count() - 1)


def test_the_page_empties_when_its_character_goes(player):
    player.type_in(player.page.stats.field("current.hp"), "4")
    player.desk.apply("Delete", lambda campaign: campaign.but(characters=()))
    assert not player.page.header.isVisible()
    assert player.heard == []
