"""Gear, attacks, wounds, notes and points."""

import pytest
from PySide6.QtCore import Qt

from gurps_desk.document.sheet_edits.row_edits import add_rows
from gurps_desk.model.rows import Item
from gurps_desk.model.state import Bleeding, Condition, Wound
from gurps_desk.model.task import Attempt
from gurps_desk.model.weapon import Weapon
from tests.support.modal_dialogs import answering
from tests.support.sheet_driver import ADA, CTRL, Key, add_by_name


def test_numbers_roll_by_click_and_by_key(player, qtbot):
    view = player.go("Skills").view
    level = view.visualRect(player.cell(view, "climb", "Level")).center()
    qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=level)
    for tab, key in (("Attacks", "thrust"), ("Traits", "temper")):
        player.go(tab, key)
        player.press("r")
    player.type_in(player.page.stats.field("ht"), "r")
    wanted = (("skill", "climb"), ("attack", "thrust"), ("self_control", "temper"), ("stat", "ht"))
    assert player.rolled == [Attempt(character="ada", kind=kind, name=name) for kind, name in wanted]


def test_unequipping_armor_takes_its_dr_away(player):
    assert player.cell(player.go("Body").view, "Torso", "DR").data() == "4"
    player.go("Gear", "mail")
    player.press(Key.Key_Space)
    assert player.cell(player.go("Body").view, "Torso", "DR").data() == "0"


def test_weights_may_be_metric_and_bad_ones_lose_nothing(player):
    view = player.go("Gear", "rope").view
    for text in ("1,5 kg", "heavy"):
        view.edit_cell("Weight")
        player.press(text, Key.Key_Return)
    assert player.cell(view, "carried", "Total weight").data() == "13 lb"
    assert "is not a weight" in player.heard[0]


def test_paying_from_cash_stops_at_the_last_coin(player):
    tab = player.go("Gear", "rope")
    player.type_in(tab.cash, "$7", Key.Key_Return)
    tab.paying.setChecked(True)
    player.go("Gear")
    player.press("++")
    assert (tab.cash.text(), player.build().carried[0].children[0].quantity) == ("$2", 4)
    assert player.heard[-1].startswith("Ada has $2, and this takes $5.")


def test_ten_torches_cost_ten_times_one(player):
    tab = player.go("Gear")
    player.type_in(tab.cash, "$100", Key.Key_Return)
    tab.paying.setChecked(True)
    tab.pick(Item(name="Torch", value=3))
    player.type_in(tab.adder, "10", Key.Key_Return)
    assert (player.build().carried[-1].quantity, player.build().cash) == (10, 70)


@pytest.mark.parametrize(
    ("keys", "modifier", "price"),
    [
        (("7", Key.Key_Return), Qt.KeyboardModifier.NoModifier, 20),
        (("1", Key.Key_Return), Qt.KeyboardModifier.NoModifier, 0),
        (("b",), Qt.KeyboardModifier.NoModifier, 5),
        (("s",), Qt.KeyboardModifier.NoModifier, 0),
        (("d",), CTRL, 15),
        (("cv",), CTRL, 15),
        (("xv",), CTRL, 0),
    ],
)
def test_every_way_to_more_than_three_ropes_is_paid_for(player, keys, modifier, price):
    tab = player.go("Gear")
    player.type_in(tab.cash, "$100", Key.Key_Return)
    tab.paying.setChecked(True)
    player.go("Gear", "rope").view.setFocus()
    before = player.build()
    player.press(*keys, modifier=modifier)
    assert (player.build() != before, player.build().cash) == (True, 100 - price)


def test_handing_over_stays_open_until_the_amount_is_possible(player):
    def try_five_then_two(dialog):
        dialog.amount.show_text("5")
        dialog.accept()
        assert "has 3" in dialog.refusal.text()
        dialog.amount.show_text("2")
        dialog.accept()

    player.go("Gear", "rope")
    with answering(try_five_then_two):
        player.press("h")
    assert player.build("bo").carried[0].quantity == 2


def test_a_note_is_written_beside_its_heading(player):
    player.go("Notes")
    player.press("Debts", Key.Key_Return, "Owes Bo")
    assert [(note.name, note.notes) for note in player.build().notes] == [("Debts", "Owes Bo")]


def test_an_award_adds_to_the_points_left(player):
    player.go("Points")
    player.press(Key.Key_Insert, "5", Key.Key_Return)
    assert player.page.header.left.text() == "112 left"


def test_wounds_count_down_with_the_clock(player):
    wound = Wound(id="cut", at=0, injury=4, severity="serious", bleeding=Bleeding(next_at=600))
    player.change(
        state=ADA.state.but(spent={"hp": 4}, wounds=(wound,), conditions=(Condition(kind="Cursed", modifier=-1),))
    )
    tab = player.go("Wounds")
    player.desk.apply("Wait", lambda campaign: campaign.but(clock=9))
    assert player.cell(tab.view, "cut", "Bleeding").data() == "Roll in 9 min 51 s"
    assert tab.conditions.lines.index(0, 0).data() == "Cursed (-1 to rolls)"
    tab.view.choose(["cut"])
    player.press("b")
    assert player.cell(tab.view, "cut", "Bleeding").data() == ""


def test_reactions_are_listed(player):
    assert player.cell(player.go("Reactions").views["reaction"], "from everyone", "Modifier").data() == "+2"


def test_with_one_taker_the_amount_is_typed_at_once(player):
    def type_nothing_then_two(dialog):
        player.qtbot.waitUntil(dialog.isActiveWindow)
        player.qtbot.keyClick(dialog.focusWidget(), Key.Key_Backspace)
        dialog.accept()
        assert dialog.amount.refusal.text() == "Type a number."
        player.qtbot.keyClicks(dialog.focusWidget(), "2")
        player.qtbot.keyClick(dialog.focusWidget(), Key.Key_Return)

    player.go("Gear", "rope")
    with answering(type_nothing_then_two):
        player.press("h")
    assert [(item.name, item.quantity) for item in player.build("bo").carried] == [("Rope", 2)]


def test_one_enter_adds_a_condition_from_the_wounds_tab(player):
    def reply(dialog):
        player.qtbot.keyClicks(dialog.name.box, "stunned\r")

    player.go("Wounds").conditions.setFocus()
    with answering(reply):
        player.press(Key.Key_Insert)
    assert [each.kind for each in player.desk.campaign.character("ada").state.conditions] == ["stunned"]


def test_attacks_show_snap_shot_and_no_column_that_is_empty(player):
    bow = Item(name="Bow", weapons=(Weapon(ranged=True, snap_shot=13, accuracy="2"),))
    player.desk.apply("Add", lambda campaign: add_rows(campaign, "bo", "carried", [bow]))
    player.desk.show_character("bo")
    view = player.go("Attacks").view
    cells = {
        view.lines.headerData(column, Qt.Orientation.Horizontal): view.lines.index(0, column).data()
        for column in range(view.lines.columnCount())
        if not view.isColumnHidden(column)
    }
    assert (cells["SS"], cells["Acc"]) == ("13", "2")
    assert "Bulk" not in cells


def test_new_gear_is_carried_whatever_is_selected(player):
    player.go("Gear", "stored")
    add_by_name(player, "Gear", "broadsword")
    assert (player.build().carried[-1].name, player.build().stored) == ("Broadsword", ())


def test_an_attack_says_when_its_skill_is_missing(player):
    add_by_name(player, "Gear", "broadsword")
    view = player.go("Attacks").view
    notes = {line.item.name: player.cell(view, line.key, "Notes").data() for line in view.lines.lines()}
    assert (notes["Pike"], notes["Broadsword"]) == ("", "By default, with no Broadsword skill")


def test_enter_on_an_attack_opens_its_weapon_at_the_attacks(player):
    def read(editor):
        pages.append(editor.tabs.tabText(editor.tabs.currentIndex()))
        editor.reject()

    pages = []
    player.go("Attacks", "thrust")
    with answering(read):
        player.press(Key.Key_Return)
    assert pages == ["&Attacks (1)"]


@pytest.mark.parametrize("second_level", [2, 3])
def test_ending_a_condition_leaves_another_of_its_kind(player, second_level):
    first, second = Condition(kind="shock", level=3), Condition(kind="shock", level=second_level)
    player.change(state=ADA.state.but(conditions=(first, second)))
    listed = player.go("Wounds").conditions
    listed.setFocus()
    listed.choose(["0 shock"])
    player.press(Key.Key_Delete)
    assert player.desk.campaign.character("ada").state.conditions == (second,)
