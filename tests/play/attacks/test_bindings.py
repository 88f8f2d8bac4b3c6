"""Bindings that constrict, suffocate or have no DR (B40, P43)."""

import pytest

from gurps_desk.play.commands import game_clock, rulings
from tests.support.game import Game, ann, bo, power, trait


def bound(*modifiers, victim=None):
    """By ST 12, with Bo's turn yet to come."""
    return Game(ann(power("Binding", *modifiers, levels=12)), victim or bo()).start().act().roll(10, 17)


@pytest.mark.parametrize(("own", "binding", "left"), [(10, 9, 10 - 2), (10, 11, 10), (14, 13, 10 - 2)])
def test_a_constricting_binding_crushes_by_its_margin_of_victory(own, binding, left):
    game = bound("Constricting", victim=bo(ht=1)).next_turn()
    assert game.target() == 11
    assert game.roll(own, binding).left() == left


def test_only_a_smaller_target_is_constricted_if_the_binding_says_so():
    assert bound("Constricting, Only on smaller targets").conditions() == {"entangled": 12}


@pytest.mark.parametrize(("rows", "fp"), [((), 10 - 3), ((trait("Doesn't Breathe"),), 10)])
def test_a_suffocating_binding_costs_an_fp_a_second(rows, fp):
    game = Game(bo(*rows)).do(rulings.add_condition, "Bo", "entangled").do(rulings.add_condition, "Bo", "smothered")
    assert game.do(game_clock.advance, 3).left("fp") == fp


def test_breaking_free_ends_all_that_the_binding_did():
    game = bound("Suffocating", "No DR").next_turn().act("Bo", maneuver="break_binding").next_turn()
    assert game.roll(3, 18).conditions() == {}


def test_a_binding_with_no_dr_takes_the_whole_blow():
    assert bound("No DR").hurt(12, "cut", options={"cut_binding": 1}).conditions() == {}


def test_a_second_one_shot_binding_adds_nothing_and_says_so():
    game = bound("One Shot").next_turn(2).act().roll(10, 17)
    assert game.conditions() == {"entangled": 12}
    assert "Bo is entangled already, and this adds nothing" in game.log
