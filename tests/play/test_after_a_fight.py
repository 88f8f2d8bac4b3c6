"""Tending the wounded while beaten foes lie about."""

import random

import pytest

from gurps_desk.core.errors import DeskError
from gurps_desk.core.units import HOUR
from gurps_desk.play import engine
from gurps_desk.play.commands import fight, game_clock, healing, rulings
from gurps_desk.play.state.wounds import bleeds_with_another
from gurps_desk.play.views.player_display import display_state
from tests.support.game import Game, ann, bo, fighter


def test_the_healer_is_rated_with_their_wounds():
    game = Game(ann(skills={"First Aid": 11}), bo(skills={"First Aid": 10}))
    game.do(rulings.add_condition, "Ann", "Shaky", modifier=-2, applies_to=("skills",))
    assert [(who.name, skill) for who, skill in healing.healers(game.campaign)] == [("Bo", 10), ("Ann", 9)]


def test_the_party_comes_first_and_a_patients_wounds_are_together():
    game = Game(ann(), bo(), fighter("Orc", role="npc"), rules=["book-bleeding"])
    game.hurt(1, "imp", who="Orc").do(game_clock.advance, 5).hurt(1, "imp", who="Ann").do(game_clock.advance, 5)
    game.hurt(1, "imp").hurt(2, "imp", who="Ann").hurt(1, who="Ann")
    cases = healing.triage(game.campaign)
    assert [(each.patient.name, each.wound.injury) for each in cases] == [
        ("Ann", 2),
        ("Ann", 4),
        ("Ann", 1),
        ("Bo", 2),
        ("Orc", 2),
    ]
    assert [bleeds_with_another(game.sheet("Ann"), each.wound) for each in cases[:3]] == [False, True, False]


def test_a_foes_death_off_stage_is_secret_and_does_not_stop_the_clock():
    game = Game(ann(), bo(role="npc"), rules=["book-bleeding"]).hurt(1, "imp").do(healing.set_pool, "Bo", "hp", -9)
    game.do(game_clock.advance, HOUR).roll(16, 16)
    assert (game.campaign.character("Bo").status, game.campaign.clock) == ("dead", HOUR)
    assert not [line for line in display_state(game.campaign, "numbers").lines if "Bo" in line.text]


def test_rolling_the_rest_stops_before_a_player_character_may_die():
    game = Game(ann(), bo()).do(rulings.add_condition, "Bo", "Mortally wounded")
    assert "Mortally wounded, with a roll in 30 min" in game.log
    game.do(game_clock.advance, HOUR).do(engine.roll_the_rest, random.Random(1))
    assert (game.prompt.title, game.campaign.clock) == ("Surviving a mortal wound", HOUR // 2)


def test_someone_who_wakes_after_the_fight_gets_up():
    game = Game(ann(), bo()).start().do(rulings.set_posture, "Bo", "lying")
    game.do(rulings.add_condition, "Bo", "Unconscious").do(fight.end).do(game_clock.advance, 60)
    assert game.sheet().state.posture == "lying"
    assert game.do(game_clock.advance, HOUR).sheet().state.posture == "standing"


def test_the_display_of_a_new_fight_has_no_rolls_from_before_it():
    game = Game(ann(), bo()).call_for("Ann", "stat", "iq").roll(9)
    assert display_state(game.campaign, "words").lines
    assert not display_state(game.start().campaign, "words").lines


def test_bandaging_gives_one_hp_once_and_first_aid_includes_it():
    game = Game(ann(), bo()).hurt(3).hurt(2)
    first, second = (each.id for each in game.sheet().state.wounds)
    assert game.do(healing.treat, "Ann", "Bo", first).left() == 6
    with pytest.raises(DeskError, match="needs no bandage"):
        game.do(healing.treat, "Ann", "Bo", second)
    assert game.do(healing.treat, "Ann", "Bo").roll("success", 3).left() == 8


def test_nobody_stands_on_a_crippled_leg_until_it_has_healed():
    game = Game(ann(), bo(), rules=["no-knockdown"]).start().hurt(6, location="Left Leg").do(fight.end)
    assert game.do(game_clock.advance, 60).sheet().state.posture == "lying"
    assert game.do(healing.set_pool, "Bo", "hp", 10).do(game_clock.advance, 60).sheet().state.posture == "standing"
