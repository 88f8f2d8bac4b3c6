import re

import pytest

from gurps_desk.model.state import Condition
from gurps_desk.model.task import Attempt, MakeRolls, RollDice
from gurps_desk.play import engine
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.lookups import with_combatant
from gurps_desk.play.commands import combatants, fight
from gurps_desk.play.state import turn_order
from gurps_desk.play.state.conditions import add_condition
from gurps_desk.play.views.for_players import entries_for_players
from gurps_desk.play.views.player_display import display_state
from tests.support.game import SWORD, Game, ann, bo, fighter, weapon


def duel(*others, **rules):
    """Bo is a foe with 13 HP."""
    return Game(ann(), bo(SWORD, role="npc", st=3, ht=3, dx=-2), *others, **rules)


def lines(game, health="numbers"):
    return [line.text for line in display_state(game.campaign, health).lines]


@pytest.mark.parametrize(
    ("injury", "words"), [(0, "Unhurt"), (4, "Scratched"), (5, "Hurt"), (9, "Badly hurt"), (13, "At death’s door")]
)
def test_a_foes_health_is_told_as_the_gm_chooses(injury, words):
    game = duel().start()
    game.hurt(injury).shrug_off()
    told = [
        [each.health for each in display_state(game.campaign, how).fighters] for how in ("numbers", "words", "nothing")
    ]
    assert [sorted(each, key="10 / 10".__ne__) for each in told] == [
        ["10 / 10", f"{13 - injury} / 13"],
        ["10 / 10", words],
        ["10 / 10", ""],
    ]


@pytest.mark.parametrize("health", ["words", "nothing"])
@pytest.mark.parametrize("rules", [{}, {"edition": "3e"}], ids=str)
def test_blows_of_different_weight_look_the_same_without_numbers(health, rules):
    def seen(injury):
        game = duel(**rules).start()
        game.hurt(injury, "tox").shrug_off()
        return display_state(game.campaign, health)

    assert seen(2) == seen(3)
    assert "Bo loses HP" in [line.text for line in seen(2).lines]


def test_no_line_about_a_foe_has_a_figure_but_its_dice():
    game = duel(preset="all").start(6, 1)
    game.hurt(8, "cut", "Torso").shrug_off()
    game.call_for("Bo", "stat", "ht").roll(7)
    assert any("bleeds" in text for text in lines(game))
    assert re.findall(r"\d+", " ".join(text for text in lines(game, "words") if text.startswith("Bo"))) == ["7"]


def test_a_roll_shows_while_the_attack_is_still_being_played():
    game = duel().start().act().roll(9)
    assert game.prompt
    assert "rolled 9 against 14" in lines(game, "nothing")[0]
    assert [each.name for each in display_state(game.campaign, "nothing").fighters if each.has_turn] == ["Ann"]


def test_a_hidden_combatant_never_appears_even_after_the_fight():
    game = duel().start().do(combatants.set_hidden, "Bo", True)
    game.act().roll(9).roll(17).roll(4).shrug_off()
    game.next_turn()
    assert (game.turn, "at Bo" in game.log) == ("Bo", True)
    assert "Bo" not in str(display_state(game.campaign, "numbers")).replace("Broadsword", "")
    assert not any(each.has_turn for each in display_state(game.campaign, "numbers").fighters)
    assert not any(re.search(r"\bBo\b", text) for text in lines(game.do(fight.end)))


def test_hiding_someone_withdraws_what_was_said_but_not_of_a_namesake():
    game = duel(fighter("Bo 2", role="npc", dx=-3)).start()
    game.act().roll(16)
    game.call_for("Bo 2", "stat", "iq").roll(8)
    assert len(lines(game)) == 2
    assert lines(game.do(combatants.set_hidden, "Bo", True)) == ["Bo 2: IQ, rolled 8 against 10: success by 2"]


def test_secret_rolls_and_the_gms_own_entries_never_appear():
    game = duel()
    game.do(
        engine.queue, MakeRolls(task="rolls", attempts=(Attempt(character="Ann", kind="stat", name="iq"),), secret=True)
    )
    game.roll(9).do(engine.queue, RollDice(task="dice", dice="1d", label="Patrol", secret=True)).roll(2)
    game.do(engine.queue, RollDice(task="dice", dice="2d", label="Loot")).roll(7)
    game.do(lambda campaign: campaign.logged("The duke is the traitor")).hurt(2)
    assert lines(game) == ["Loot, 2d: 7"]


def test_nobody_is_shown_while_a_fight_is_being_set_up():
    assert display_state(duel().do(fight.join, "Bo").campaign, "numbers").fighters == ()


def test_a_round_length_set_by_the_gm_is_not_given_away():
    def seen(seconds):
        game = duel(preset="universal-turn").start().do(fight.set_round_seconds, seconds).next_turn(2)
        assert game.campaign.clock == seconds
        return display_state(game.campaign, "numbers")

    shortest, longest = turn_order.round_limits(duel(preset="universal-turn").campaign)
    assert shortest < longest
    assert seen(shortest) == seen(longest)
    assert display_state(duel().start().next_turn(2).campaign, "words").clock == "1 s"


@pytest.mark.parametrize(("role", "told"), [("npc", False), ("player", True)])
def test_an_npcs_damage_dice_stay_out_of_the_players_log(role, told):
    game = Game(ann(), bo(SWORD, role=role, dx=4, skills={"Broadsword": 12})).start().act("Bo").roll(7, 15, 4)
    entries = entries_for_players(game.campaign, game.campaign.log)
    injury = next(each for each in entries if each.kind == "injury")
    assert ("rolled on 2d" in injury.working) == told


def test_the_display_lists_first_what_stops_someone_acting():
    game = duel().start()
    conditions = (Condition(kind="nauseated"), Condition(kind="stunned"))
    game.campaign = game.campaign.with_character(game.sheet().character.with_state(conditions=conditions))
    foe = next(each for each in display_state(game.campaign, "words").fighters if each.name == "Bo")
    assert foe.status == "Stunned, Nauseated"


def test_a_caliber_is_no_figure_of_an_npcs():
    gun = weapon("SMG, 9mm", "Guns", "2d", "pi", ranged=True, shots="30(1)")
    game = Game(ann(), bo(gun, role="npc")).start()
    draft = Draft(game.campaign)
    draft.say("Bo", "reloads the SMG, 9mm")
    draft.say("Bo", "has 3 shots left in the SMG, 9mm")
    told = [each.text for each in entries_for_players(draft.campaign, draft.campaign.log[-2:])]
    assert told == ["Bo reloads the SMG, 9mm"]


def test_the_display_shows_a_crippled_limb():
    game = duel().start().hurt(8, location="left leg")
    game.shrug_off()
    assert (
        "Left Leg crippled" in next(e for e in display_state(game.campaign, "words").fighters if e.name == "Bo").status
    )


def test_the_players_are_told_that_a_foe_fell_but_not_for_how_long():
    draft = Draft(duel().start().campaign)
    add_condition(draft, "Bo", Condition(kind="unconscious"), 900)
    assert [each.text for each in entries_for_players(draft.campaign, draft.campaign.log[-1:])] == ["Bo: Unconscious"]


def test_a_tie_with_a_hidden_foe_is_broken_in_secret():
    game = Game(fighter("Ann"), fighter("Bo", role="npc")).do(fight.join, "Ann").do(fight.join, "Bo")
    game.campaign = with_combatant(game.campaign, "Bo", hidden=True)
    game.do(fight.start).grid(3, 4)
    assert "to break a tie" in game.log
    assert not [each for each in entries_for_players(game.campaign, game.campaign.log) if "tie" in each.text]


@pytest.mark.parametrize(("injury", "words"), [(4, "Scratched"), (5, "Hurt"), (8, "Hurt"), (9, "Badly hurt")])
def test_a_foe_is_badly_hurt_when_it_starts_to_reel(injury, words):
    game = Game(ann(), bo(role="npc", st=2)).start()
    game.hurt(injury).shrug_off()
    assert {each.name: each.health for each in display_state(game.campaign, "words").fighters}["Bo"] == words
