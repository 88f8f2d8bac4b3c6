"""What the dock shows whole, and what a stray key cannot do."""

from PySide6.QtWidgets import QApplication, QLabel

from gurps_desk.core.bundled import RESOURCES
from gurps_desk.model.fight import Countdown
from gurps_desk.model.magic import Casting
from gurps_desk.play.commands import combatants, fight
from gurps_desk.qt.combat.tools.advance_time import AdvanceTimeTool
from gurps_desk.storage.campaign_file import read_campaign
from tests.support.combat_driver import BOW, Gm, duel


def settle():
    """Each layout settles the one inside it."""
    for _ in range(3):
        QApplication.processEvents()


def test_with_no_fight_enter_does_nothing_and_the_party_has_its_key(qtbot):
    gm = Gm(qtbot, duel().but(fight=None))
    gm.press("Return", "Return")
    assert gm.desk.campaign.fight is None
    gm.press("Alt+P")
    assert gm.order == ["Ann"]


def test_one_roll_the_rest_too_many_goes_to_the_next_turn(qtbot):
    gm = Gm(qtbot, fight.start(duel()))
    gm.press("Return")
    gm.enter("failure")
    gm.press("Ctrl+Return")
    assert (gm.turn, gm.asked) == ("Bob", None)
    assert "passes" not in gm.latest_action


def test_a_passed_turn_is_logged(qtbot):
    gm = Gm(qtbot, fight.start(duel()))
    gm.press("F8")
    assert gm.latest_action == "Ann passes the turn"


def test_no_option_is_cut_short_at_any_width(qtbot):
    gm = Gm(qtbot, fight.start(duel("three-second")))
    for width in range(700, 1100, 37):
        gm.dock.resize(width, 670)
        settle()
        options = gm.dock.card.fields.options.values()
        assert "Try to knock down" in [each.accessibleName() for each in options]
        assert all(each.width() >= each.sizeHint().width() for each in options), width


def test_a_defense_has_room_for_its_weapons_name(qtbot):
    campaign = duel(weapons="Ceremonial Thrusting Broadsword (14): 1d+2 cut, Reach 1.")
    gm = Gm(qtbot, fight.start(campaign))
    gm.press("F8", "Return")
    gm.enter("10")
    parry = next(each for each in gm.dock.prompt.choices.values() if "Ceremonial" in each.accessibleName())
    assert parry.width() > parry.fontMetrics().horizontalAdvance(parry.accessibleName()) + 24


def test_the_card_gives_the_dr_where_the_blow_is_aimed(qtbot):
    gm = Gm(qtbot, fight.start(duel()))
    outlook = gm.dock.card.figures.odds
    assert outlook.text().startswith("1d+2 cut against DR 0 ·")
    gm.press("Alt+L", "R")
    assert gm.dock.card.fields.location.currentText() == "Random"
    assert outlook.text().startswith("1d+2 cut against DR 0–2 ·"), "a skull has DR 2"


def test_the_order_gives_both_drs_of_mail(qtbot):
    gm = Gm(qtbot, campaign := read_campaign(RESOURCES / "samples" / "universal-turn.gurps"))
    knight = next(each for each in campaign.characters if each.name == "Dame Ysolt Harrowgate")
    assert gm.cell(knight.id, "DR") == "4/2"


def test_a_move_by_hand_leaves_the_initiative_readable(qtbot):
    gm = Gm(qtbot, combatants.move_to(fight.start(duel()), "Bob", 0))
    assert gm.order == ["Bob", "Ann"]
    assert (gm.cell("Bob", "Init"), gm.cell("Ann", "Init")) == ("5*", "7")


def test_a_list_closed_with_escape_keeps_no_reasons(qtbot):
    gm = Gm(qtbot, fight.start(duel(weapons=BOW)))
    picker = gm.dock.card.fields.maneuver
    feint = picker.findText("Feint")
    picker.showPopup()
    assert picker.itemText(feint).startswith("Feint — does not go with")
    gm.press("Esc")
    assert picker.itemText(feint) == "Feint"


def test_a_late_arrival_is_logged_and_does_not_hide_the_next(qtbot):
    gm = Gm(qtbot, fight.start(duel()))
    gm.press("Ctrl+Shift+J")
    gm.dock.setup.hidden.setChecked(True)
    gm.press("Return", "Esc")
    arrival = next(each for each in gm.desk.campaign.log if each.text.endswith("joins the fight"))
    assert arrival.secret
    assert not gm.dock.setup.hidden.isChecked()


def test_saving_an_encounter_says_so(qtbot):
    gm = Gm(qtbot, duel())
    gm.dock.setup.encounter.setEditText("Ambush")
    with qtbot.waitSignal(gm.desk.announced) as said:
        gm.dock.setup.save.click()
    assert said.args == ["Saved the foes as “Ambush”"]


def test_enter_in_the_round_length_sets_it_and_returns_to_the_card(qtbot):
    gm = Gm(qtbot, fight.start(duel("universal-turn")))
    gm.roll(6, 1)
    gm.dock.header.length.setFocus()
    gm.dock.header.length.selectAll()
    gm.enter("20")
    assert gm.focus is gm.dock.card.fields.target
    gm.press("F8", "F8")
    assert gm.desk.campaign.clock == 20


def test_days_with_nobody_resting_are_pointed_out(qtbot):
    gm = Gm(qtbot, duel())
    tool = AdvanceTimeTool(gm.dock, gm.desk)
    assert "no wounds heal" not in tool.describe_effect()
    tool.time.edit.setText("3 days")
    assert "no wounds heal" in tool.describe_effect()


def test_a_grid_of_rolls_shows_long_names_whole(qtbot):
    campaign = duel("civis-romanus").changing("Bob", lambda bob: bob.but(name="Hrodgar Crowcloak"))
    gm = Gm(qtbot, fight.start(campaign))
    name = next(each for each in gm.dock.prompt.findChildren(QLabel) if each.text() == "Hrodgar Crowcloak")
    for width in range(760, 1100, 23):
        gm.dock.resize(width, 670)
        settle()
        assert name.width() >= name.sizeHint().width(), width


def test_roll_the_rest_also_accepts_the_declarations(qtbot):
    gm = Gm(qtbot, fight.start(duel("civis-romanus")))
    gm.roll(6, 1)
    gm.press("Ctrl+Return")
    assert (gm.turn, gm.asked) == ("Ann", None)


def test_a_target_is_picked_by_typing_a_name_with_a_space(qtbot):
    gm = Gm(qtbot, fight.start(fight.join(duel(), "Bob", 3)))
    gm.write("bob 2")
    assert not QApplication.activePopupWidget()
    assert gm.dock.card.strike.foe.character.name == "Bob 2"


def test_a_roll_says_when_it_waits_for_own_dice(qtbot):
    gm = Gm(qtbot, fight.start(duel(dice="own")))
    gm.press("Return")
    assert gm.dock.prompt.dice.placeholderText().startswith("Own dice")


def test_a_running_spell_shows_on_its_subject(qtbot):
    casting = Casting(spell="daze", subject="Bob")
    daze = Countdown(id="1", label="Daze on Bob", character="Ann", ends_at=60, casting=casting, cast=True)
    gm = Gm(qtbot, fight.start(duel()).but(countdowns=(daze,)))
    assert (gm.cell("Bob", "Status"), gm.cell("Ann", "Status")) == ("Daze", "")


def test_a_running_spell_says_when_it_ends(qtbot):
    daze = Countdown(id="1", label="Daze", character="Ann", ends_at=58, casting=Casting(spell="daze"), cast=True)
    gm = Gm(qtbot, fight.start(duel()).but(countdowns=(daze,)))
    assert gm.cell("Ann", "Countdown") == "Daze ends in 58 s"


def test_an_evaluation_goes_by_its_own_name(qtbot):
    gm = Gm(qtbot, fight.start(duel()))
    gm.press("Alt+M", "E", "Return")
    assert gm.cell("Ann", "Status") == "Evaluate 1"


def test_a_takedown_offers_no_options_and_shows_the_contests_own_number(qtbot):
    gm = Gm(qtbot, fight.start(duel()))
    gm.press("Alt+1", "1", "Alt+W", "T")
    card = gm.dock.card
    assert (card.fields.options, card.figures.number.text()) == ({}, "12")
    assert card.figures.odds.text() == "74.1% to make the roll, before the foe’s"


def test_a_blow_from_beyond_reach_asks_to_close_first(qtbot):
    gm = Gm(qtbot, fight.start(duel()))
    card = gm.dock.card
    assert not any(each.isVisible() for each in (card.refusal, card.movement, card.fields.closes))
    gm.press("Alt+D")
    gm.write("3")
    assert card.refusal.text() == "Bob is 3 yd away, and the Broadsword has reach 1: close first."
    card.fields.edited.emit(card.strike.declaration.but(maneuver="move_and_attack"))
    assert (card.refusal.isVisible(), card.movement.text()) == (False, "Moves 2 yd, to 1 yd from Bob.")
    gm.press("Return")
    assert gm.asked.key == "attack:Ann"


def test_the_clock_moves_with_each_round_in_an_old_campaign(qtbot):
    gm = Gm(qtbot, fight.start(duel().but(clock=175 * 86400 + 5 * 3600)))
    gm.press("F8", "F8")
    assert gm.dock.header.clock.text() == "175 days 5 h 1 s"


def test_a_combatants_menu_has_the_tools_that_act_on_someone(qtbot):
    sections = Gm(qtbot, fight.start(duel())).dock.combatant_menu_sections
    offered = {each.iconText().rstrip("…") for section in sections for each in section}
    assert {"Damage", "Cast Spell", "Use Potion"} <= offered
    assert "Advance Time" not in offered
