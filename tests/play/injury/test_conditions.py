"""The figures, durations and ways out of conditions (B428, B434, B40)."""

import pytest

from gurps_desk.model.rows import Trait
from gurps_desk.play.commands import game_clock, rulings
from gurps_desk.play.views.combatant_status import countdowns_by_character
from tests.support.game import SWORD, Game, ann, armor, bo, trait


def given(name, *rows, seconds=None, level=1, **figures):
    return Game(ann(), bo(*rows, **figures)).do(rulings.add_condition, "Bo", name, seconds, level=level)


def target(game, kind, name=""):
    found = game.call_for("Bo", kind, name).target()
    game.roll("success")
    return found


@pytest.mark.parametrize(
    ("name", "rows", "dx_iq_ht_dodge"),
    [
        ("nauseated", (), (8, 8, 8, 7)),
        ("coughing", (), (7, 9, 10, 8)),
        ("moderate_pain", (), (8, 8, 10, 8)),
        ("severe_pain", (trait("High Pain Threshold"),), (8, 8, 10, 8)),
        ("terrible_pain", (trait("Low Pain Threshold"),), (-2, -2, 10, 8)),
        ("agony", (), (10, 10, 10, 8 - 4 - 3)),
        ("agony", (trait("High Pain Threshold"),), (7, 7, 10, 8)),
        ("retching", (), (5, 5, 10, 4)),
        ("dazed", (), (10, 10, 10, 4)),
        ("entangled", (), (6, 10, 10, 7)),
        ("partly_on_fire", (), (8, 10, 10, 8)),
        ("partly_on_fire", (armor(2),), (10, 10, 10, 8)),
        ("on_fire", (), (7, 10, 10, 8)),
        ("on_fire", (armor(5),), (10, 10, 10, 8)),
        ("on_fire", (armor(5, "torso"),), (7, 10, 10, 8)),
        ("on_fire", (trait("Damage Resistance", 5),), (7, 10, 10, 8)),  # The eyes are bare (B46).
    ],
)
def test_figures(name, rows, dx_iq_ht_dodge):
    game = given(name, *rows)
    assert (*(target(game, "stat", each) for each in ("dx", "iq", "ht")), target(game, "dodge")) == dx_iq_ht_dodge


def test_pain_weakens_self_control():
    assert target(given("severe_pain", Trait(id="t", name="Greed", self_control=12)), "self_control", "t") == 8


@pytest.mark.parametrize("name", ["agony", "choking", "dazed", "paralysed", "retching"])
def test_the_incapacitated_must_do_nothing(name):
    assert "must Do Nothing" in given(name, SWORD).start().strike("Bo").refusal()


@pytest.mark.parametrize(("seconds", "cost"), [(1, 1), (120, 2), (121, 3)])
def test_agony_costs_an_fp_for_each_minute_or_part(seconds, cost):
    game = given("agony", seconds=seconds).do(game_clock.advance, 300)
    assert (game.left("fp"), game.conditions()) == (10 - cost, {})


def test_choking_drains_fp_then_consciousness_and_kills_in_four_minutes():
    game = given("choking").do(game_clock.advance, 239)
    assert (game.campaign.clock, game.left("fp"), game.left(), game.target()) == (11, 0, 10, 10)
    assert "dead" not in game.roll("failure").conditions()
    assert game.do(game_clock.advance, 1).conditions() == {"dead": 1}


def test_air_in_time_saves_one_who_chokes():
    game = given("choking", seconds=5).do(game_clock.advance, 300)
    assert (game.left("fp"), game.conditions()) == (5, {})


def test_a_stun_may_make_the_nauseated_retch_which_costs_an_fp():
    game = given("nauseated", ht=2).do(rulings.add_condition, "Bo", "stunned").roll("failure")
    assert "retching" in game.do(game_clock.advance, 12).conditions()
    assert (game.do(game_clock.advance, 1).conditions(), game.left("fp")) == ({"nauseated": 1}, 11)


def test_a_blow_ends_a_daze_by_the_next_turn_and_wakes_a_sleeper_stunned():
    assert given("dazed").start().hurt(1).next_turn().conditions() == {"shock": 1}
    assert given("sleeping").start().hurt(1).conditions() == {"shock": 1, "mentally_stunned": 1}


@pytest.mark.parametrize(
    ("damage", "tags", "fire"),
    [
        (2, (), {}),
        (3, (), {"partly_on_fire": 1}),
        (10, (), {"on_fire": 1}),
        (20, ("tight-beam",), {}),
        (10, ("cold",), {}),
    ],
)
def test_catching_fire_goes_by_the_damage_rolled(damage, tags, fire):
    assert Game(bo(armor(20))).hurt(damage, "burn", tags=tags).conditions() == fire


@pytest.mark.parametrize(("rules", "seconds"), [((), 1), (("three-second-round",), 3)])
def test_fire_burns_each_second_of_a_round(rules, seconds):
    game = Game(ann(), bo(), rules=rules).start().do(rulings.add_condition, "Bo", "partly_on_fire").next_turn(2)
    assert str(game.prompt.dice) == "1d-4"
    assert (game.roll(*[2] * seconds).left(), game.prompt) == (10 - 2 * seconds, None)


@pytest.mark.parametrize(("dr", "penalty", "asks"), [(8, -3, True), (9, 0, False)])
def test_flames_that_cannot_hurt_neither_hinder_nor_ask_for_dice(dr, penalty, asks):
    game = Game(ann(SWORD, armor(dr, "torso")), bo()).start().do(rulings.add_condition, "Ann", "on_fire")
    assert game.strike().skill().value == 14 + penalty
    assert bool(game.next_turn(2).prompt) == asks


def test_the_log_gives_the_total_of_a_condition_that_is_added_to():
    assert Game(ann(), bo(hp=5)).start().hurt(3).hurt(2).log.endswith("Bo: Shock 1, making 4")


def test_the_status_says_when_a_fire_next_burns():
    assert countdowns_by_character(given("on_fire").campaign) == {"Bo": ("On fire: next in 1 s",)}


def test_flames_are_beaten_out_with_a_turn_and_a_dx_roll():
    game = given("partly_on_fire").start().next_turn().act("Bo", maneuver="beat_flames").next_turn()
    assert game.target() == 8
    assert (game.roll(8).conditions(), game.prompt, game.left()) == ({}, None, 10)


def test_out_of_a_fight_one_on_fire_may_put_it_out_every_third_second():
    game = given("on_fire").do(game_clock.advance, 3600).roll(1, 0, 0, "failure", 0, 0, 2, "success")
    # A roll of 0 still burns for 1 (B378).
    assert (game.left(), game.campaign.clock, "on_fire" in game.conditions()) == (10 - 5 * 1 - 2, 3600, False)


@pytest.mark.parametrize(("binding_rolls", "free", "fp"), [(13, True, 10), (12, False, 9)])
def test_breaking_a_binding_is_a_quick_contest(binding_rolls, free, fp):
    game = given("entangled", level=14).start().next_turn().act("Bo", maneuver="break_binding").next_turn()
    assert (not game.roll(8, binding_rolls).conditions(), game.left("fp")) == (free, fp)


def test_a_binding_is_cut_through_a_third_of_its_level():
    game = given("entangled", level=9).start().act(options={"cut_binding": 1}).roll(10, 11)
    assert (game.conditions(), game.left()) == ({"entangled": 9}, 10)
    assert game.hurt(4, "cut", options={"cut_binding": 1}).conditions() == {}
