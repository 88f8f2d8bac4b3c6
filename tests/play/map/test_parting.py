"""What moving apart does to a hold and to a turn's further attacks, and what moving a token does to an open roll."""

import pytest

from gurps_desk.model.task import Answer
from gurps_desk.model.weapon import Damage
from gurps_desk.play import engine
from gurps_desk.play.commands import declarations, maps, turns
from gurps_desk.play.state.targets import yards_between
from tests.support.battle import NE, NW, SE, SW, Battle, S, at, route
from tests.support.game import FISTS, MACE, SWORD, ann, bo, fighter


def holding(*, on_map=True):
    """Ann holds Bo. Cy acts next, and then Bo."""
    game = Battle(ann(FISTS), bo(FISTS, hp=20), fighter("Cy", MACE, skills={"Axe/Mace": 14}, dx=1))
    game.on_map(Bo=(0, -1, S), Cy=(1, 0, NW)) if on_map else game.start()
    return game.act(target="Bo", technique="grapple", location="neck").roll("success").choose("none")


def is_held(game):
    held = game.sheet("Ann").state.stance.grappling == "Bo"
    assert held == ("grappled" in game.conditions())
    return held


def test_a_holder_who_walks_off_without_a_map_lets_go():
    game = holding(on_map=False).next_turn(3)
    assert is_held(game)
    assert not is_held(game.act(maneuver="move", closes=-5))


def test_a_holder_who_retreats_lets_go():
    game = holding().next_turn(2).act("Bo", target="Ann", weapon="punch").roll("success")
    assert not is_held(game.roll("success", choice="dodge", options=("retreat",)))


def test_knockback_breaks_a_hold():
    game = holding().next_turn().act("Cy", target="Bo", weapon="mace", route=route((1, -1), facing=SW))
    assert not is_held(game.roll("success").choose("none").roll(12))


def test_a_foe_who_has_been_put_far_away_cannot_be_choked():
    game = holding().next_turn(3).do(maps.place, "Bo", at(0, -6))
    assert game.strike(target="Bo", technique="choke").refusal() == "The grappled foe is 5 yd away"


def retreated(attacker, dodge):
    game = Battle(attacker, bo(hp=60)).on_map(Bo=(0, -1, S))
    return game.act(maneuver="double").roll(10).roll(dodge, choice="dodge", options=("retreat",))


def test_knockback_after_a_retreat_does_escape_the_second_blow():
    maul = MACE.but(weapons=(MACE.weapons[0].but(parry="0", damage=Damage(dice="5d", type="cr")),))
    game = retreated(ann(maul), "failure").roll(25)
    game.shrug_off()
    assert (yards_between(game.campaign, "Ann", "Bo"), declarations.further_attack(game.campaign, "Ann")) == (5, None)


@pytest.mark.parametrize(
    "change", [(maps.place, "Bo", at(0, -2), SE), (maps.place, "Bo", at(1, -2)), (maps.remove_map,)]
)
def test_adjusting_a_retreat_leaves_the_second_blow(change):
    assert retreated(ann(), "success").do(*change).again().prompt.title == "sword at Bo"


def test_removing_the_map_keeps_a_flyer_out_of_reach():
    game = Battle(ann(), bo()).on_map(Bo=(0, -1, S)).do(maps.set_height, "Bo", 20).do(maps.remove_map)
    assert yards_between(game.campaign, "Ann", "Bo") == 21


def test_an_open_defense_follows_a_turned_token_and_the_light():
    game = Battle(ann(), bo(SWORD)).on_map(Bo=(0, -1, NE)).act().roll(10)
    assert game.target("dodge") == 8 - 2
    assert game.do(maps.place, "Bo", at(0, -1), S).target("dodge") == 8
    assert game.do(turns.set_darkness, 10).target("dodge") == 8 - 4


def test_without_a_map_a_grapple_is_close_combat_for_both():
    game = Battle(ann(FISTS, SWORD), bo(SWORD, skills={"Broadsword": 14})).start()
    game.act(technique="grapple").roll("success").choose("none").next_turn(2)
    assert "only unarmed attacks and weapons with reach C" in game.strike(weapon="sword").refusal()
    assert "a Parry needs reach C" in game.act(weapon="punch").roll("success").refusal("parry:sword")


def test_removing_the_map_leaves_an_open_defense_as_it_was():
    game = Battle(ann(), bo(SWORD)).on_map(Bo=(0, -1, NE)).act().roll(10)
    assert game.do(maps.remove_map).target("dodge") == 8 - 2


def test_a_foe_who_is_caught_retreating_can_be_taken_down():
    game = Battle(ann(FISTS), bo()).start().act(technique="grapple").roll("success")
    game.roll("failure", choice="dodge", options=("retreat",)).next_turn(2)
    assert (yards_between(game.campaign, "Ann", "Bo"), game.strike(technique="takedown").refusal()) == (1, "")


def test_a_giant_holds_as_far_as_it_grapples():
    game = Battle(ann(FISTS, sm=5), bo()).start().act(technique="grapple", distance=4).roll("success").choose("none")
    assert game.next_turn(2).strike(technique="takedown").refusal() == ""


def test_a_holders_own_blow_does_not_knock_its_victim_free():
    game = holding(on_map=False).next_turn(3).act(target="Bo", weapon="punch").roll("success").choose("none")
    assert is_held(game.do(engine.answer, Answer(total=4, modifier=5)))
    assert game.left() == 30 - 9
