import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gurps_desk.model.task import Attempt, MakeRolls
from gurps_desk.play.commands import fight, game_clock, rulings
from gurps_desk.storage.campaign_file import read_campaign, write_campaign
from tests.support.combat_driver import BOW, Gm, duel, fighter
from tests.support.game import Game, ann, bo, power
from tests.support.rulebooks import rulebook_with


@pytest.fixture
def gm(qtbot):
    return Gm(qtbot, fight.start(duel()))


def ask_for_rolls(gm, *names):
    attempts = tuple(Attempt(character=name, kind="stat", name="dx") for name in names)
    gm.desk.task_wanted.emit("Roll DX", MakeRolls(task="rolls", attempts=attempts))


def test_a_prompt_shows_its_target_terms_and_odds(gm):
    gm.press("Alt+L", "G", "Return")
    figures = gm.dock.prompt.figures
    assert (figures.number.text(), figures.odds.text()) == ("11", "62.5% to succeed")
    assert "-3" in figures.terms.text()
    gm.press("Alt+M", "Down")
    assert (figures.number.text(), figures.odds.text()) == ("10", "50.0% to succeed")


def test_a_bad_roll_is_refused_beside_the_field_and_the_attack_is_kept(gm):
    gm.press("Return")
    before = gm.desk.campaign
    gm.enter("19")
    assert "3 to 18" in gm.dock.prompt.refusal.text()
    assert gm.desk.campaign is before
    gm.enter("made it by 3")
    assert gm.asked.character == "Bob"
    assert not gm.dock.prompt.refusal.isVisible()


def test_enter_never_rolls_for_someone_with_their_own_dice(qtbot):
    gm = Gm(qtbot, fight.start(duel(dice="own")))
    gm.press("Return", "Return", "Ctrl+Return")
    assert "own dice" in gm.dock.prompt.refusal.text()
    assert gm.desk.campaign.agenda[0].answers == ()


def test_an_automatic_character_rolls_in_the_same_undo_step(qtbot):
    gm = Gm(qtbot, start := fight.start(duel(dice="automatic")))
    gm.roll(3, 3, 4)
    assert gm.asked.character == "Bob"
    gm.desk.document.undo()
    assert gm.desk.campaign is start
    assert gm.focus is gm.dock.card.fields.target


def test_undo_steps_back_one_answer_and_the_result_stays_in_view(gm):
    gm.press("Return")
    gm.enter("10", "failure", "4")
    gm.desk.document.undo()
    assert gm.asked.kind == "dice"
    assert gm.focus is gm.dock.prompt.dice
    gm.enter("3")
    gm.press("Return")
    assert gm.turn == "Bob"
    assert "Bob loses 4 HP" in gm.latest_action


def test_arrows_choose_a_defense_and_no_defense_needs_no_dice(gm):
    gm.press("Return")
    gm.enter("10")
    gm.press("Alt+D", "Up")
    gm.roll()
    assert "Bob does not defend" in gm.latest_action


def test_escape_clears_the_field_and_then_calls_the_attack_off(gm):
    before = gm.desk.campaign
    gm.press("Alt+L", "G", "Return", "9", "Esc")
    assert gm.asked
    gm.press("Esc")
    assert gm.desk.campaign == before
    assert gm.dock.card.figures.number.text() == "11", "the card is as it was left"


def test_roll_the_rest_finishes_the_attack(gm):
    gm.press("Return")
    gm.desk.dice.faces += [3, 3, 4, 5, 5, 5, 1]
    gm.press("Ctrl+Return")
    assert (gm.asked, gm.left("Bob")) == (None, 8)


def test_a_grid_takes_some_rolls_typed_and_rolls_the_others_even_with_no_fight(qtbot):
    gm = Gm(qtbot, duel(dice="own").but(fight=None))
    ask_for_rolls(gm, "Bob", "Ann")
    gm.press("Return")
    assert "Ann rolls their own dice" in gm.dock.prompt.refusal.text()
    gm.write("7")
    gm.roll(6, 6, 1)
    assert [entry.kind for entry in gm.desk.campaign.log[-2:]] == ["failure", "success"]


def test_the_same_roll_twice_starts_blank(gm):
    ask_for_rolls(gm, "Ann")
    ask_for_rolls(gm, "Ann")
    gm.enter("9")
    assert gm.asked
    assert gm.dock.prompt.dice.text() == ""


def test_the_clock_can_be_stopped_at_a_roll(qtbot):
    gm = Gm(qtbot, fight.start(duel().but(rulebook=rulebook_with("bleeding-wounds"))))
    gm.press("Return")
    gm.enter("10", "failure", "6", "success")
    assert gm.cell("Bob", "Countdown") == "bleeding roll in 10 min", "a Serious wound first rolls after HT minutes"
    gm.desk.apply("Wait", lambda campaign: game_clock.advance(fight.end(campaign), 86400))
    gm.press("Alt+K")
    gm.enter("success")
    assert not gm.asked
    assert gm.desk.campaign.clock == 600


def test_a_scratch_does_not_hide_the_countdown_of_a_serious_wound(qtbot):
    gm = Gm(qtbot, fight.start(duel().but(rulebook=rulebook_with("bleeding-wounds"))))
    gm.press("Return")
    gm.enter("10", "failure", "3")
    assert gm.cell("Bob", "Countdown") == "clots in 3 min"
    gm.press("Alt+A", "Return")
    gm.enter("10", "failure", "5", "success")
    assert gm.cell("Bob", "Countdown") == "bleeding roll in 10 min; clots in 3 min"


def test_the_card_shows_only_the_fields_that_apply(gm):
    fields = gm.dock.card.fields
    assert fields.location.isVisible()
    assert not any(field.isVisible() for field in (fields.shots, fields.speed, fields.posture, fields.target_size))
    gm.press("End")
    assert fields.target_size.isVisible()
    assert not fields.location.isVisible()
    gm.press("Alt+M", "C")
    assert fields.visible_fields() == [fields.maneuver, fields.posture]


def test_the_forecast_follows_the_card(gm, qtbot):
    gm.press("Alt+O", "B")
    qtbot.waitUntil(lambda: "90.7% to hit · 90.7% past the defense" in gm.dock.card.figures.odds.text())


@pytest.mark.parametrize(("typed", "yards"), [("20", 20), ("20 m", 20), ("15 ft", 5), ("c", 0)])
def test_distance_is_read_as_it_is_typed(qtbot, typed, yards):
    gm = Gm(qtbot, fight.start(duel(weapons=BOW)))
    assert gm.dock.card.strike.declaration.distance is None
    gm.press("Alt+D")
    gm.write(typed)
    assert gm.dock.card.strike.distance == yards


def test_a_distance_is_kept_for_its_target_while_another_is_looked_at(qtbot):
    campaign = duel(weapons=BOW)
    gm = Gm(qtbot, fight.join(campaign.with_character(fighter("Cy", speed=4)), "Cy"))
    gm.press("F9")
    card = gm.dock.card
    card.aim_at("Bob")
    gm.press("Alt+D")
    gm.write("25")
    card.aim_at("Cy")
    assert card.strike.declaration.distance is None
    card.aim_at("Bob")
    assert card.strike.distance == 25


def test_an_unreadable_distance_stops_the_attack(gm):
    gm.press("Alt+D")
    gm.enter("far")
    assert "far" in gm.dock.card.fields.distance.refusal.text()
    assert not gm.asked


def test_a_refusal_is_shown_and_can_be_overruled(qtbot):
    gm = Gm(qtbot, fight.start(duel(weapons=BOW)))
    gm.press("Alt+D")
    gm.enter("300")
    assert "range of 200 yards" in gm.dock.card.refusal.text()
    assert not gm.asked
    gm.press("Ctrl+Return")
    assert "GM allows" in gm.latest_action
    assert gm.asked.character == "Ann"


def test_another_attack_stays_possible_after_the_first(gm):
    gm.press("Return")
    gm.enter("failure")
    gm.press("Alt+A", "Return")
    assert gm.asked.character == "Ann"


def test_a_refused_maneuver_is_listed_with_its_reason(gm):
    gm.desk.apply("Stun", lambda campaign: rulings.add_condition(campaign, "Ann", "Stunned"))
    picker = gm.dock.card.fields.maneuver
    assert picker.currentText() == "Do Nothing"
    picker.showPopup()
    assert "stunned" in picker.itemText(picker.findText("Attack —", Qt.MatchFlag.MatchStartsWith)).lower()
    picker.hidePopup()


def test_a_campaign_saved_at_a_prompt_carries_on_from_it(gm, qtbot, tmp_path):
    gm.press("Return")
    gm.enter("10")
    write_campaign(gm.desk.campaign, path := tmp_path / "saved.gurps")
    gm.dock.close()
    later = Gm(qtbot, read_campaign(path))
    assert later.focus is later.dock.prompt.dice
    later.enter("failure", "4")
    assert later.left("Bob") == 12 - 6


def test_a_key_that_is_not_on_offer_is_not_typed_into_the_dice(gm):
    gm.press("Return", "Alt+R")
    assert gm.dock.prompt.dice.text() == ""


def test_each_who_is_caught_in_a_cone_picks_a_dodge_in_one_grid(qtbot):
    gale = power("Gale", "Cone", dice="1d", type="tox", ranged=True, range="20")
    game = Game(ann(gale), bo(), bo(dx=-1).but(id="Cy", name="Cy")).start()
    gm = Gm(qtbot, game.act(distance=2).roll(10).grid("2", "3").campaign)
    first, second = gm.dock.prompt.rows
    QTest.keyClicks(first.choice, "Dodge a")
    first.dice.setText("11")
    second.dice.setText("11")
    gm.enter("", "4")
    after = {each.name: (each.state.posture, each.state.spent.get("hp", 0)) for each in gm.desk.campaign.characters}
    assert (after["Bo"], after["Cy"]) == (("lying", 0), ("standing", 4))
