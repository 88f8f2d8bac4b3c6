import pytest

from gurps_desk.core.errors import DeskError
from gurps_desk.model.fight import pair_key
from gurps_desk.play.base.lookups import with_combatant, with_fight
from gurps_desk.play.commands import declarations, fight
from gurps_desk.play.commands.weapon_choice import card_for_weapon
from gurps_desk.play.state.targets import yards_between
from tests.support.game import BOW, FISTS, MACE, RIFLE, SPEAR, SWORD, Game, ann, bo, fighter


def apart(game):
    return yards_between(game.campaign, "Ann", "Bo")


def shot_at(yards):
    return Game(ann(RIFLE), bo(SWORD, skills={"Broadsword": 12})).start().act(distance=yards).roll(16).next_turn()


def test_a_swordsman_must_close_on_a_gunner():
    game = shot_at(14)
    with pytest.raises(DeskError, match="Ann is 14 yd away, and the sword has reach 1: close first"):
        game.act("Bo")
    assert game.strike("Bo", maneuver="feint").refusal().endswith("close first")
    assert apart(game.again("Bo")) == 9
    assert "Bo moves 5 yd, to 9 yd from Ann" in game.log
    assert apart(game.next_turn(2).again("Bo")) == 3
    assert (game.next_turn(2).again("Bo").target(), apart(game)) == (8, 1)


def test_a_move_may_be_shorter_or_away():
    game = shot_at(14).act("Bo", maneuver="move", closes=2).next_turn()
    assert apart(game.act(maneuver="move", closes=-5)) == 17
    with pytest.raises(DeskError, match="allows a move of 5 yd"):
        game.next_turn().act("Bo", maneuver="move", closes=9)


def test_the_distance_of_a_first_shot_is_kept():
    assert apart(shot_at(None)) == 10


def test_a_change_of_weapon_keeps_the_distance():
    game = Game(ann(SWORD, BOW), bo()).start()
    assert game.strike(**dict(declarations.with_weapon(game.strike(), "bow"))).distance == 1
    assert game.act().roll(15).next_turn(2).strike(weapon="bow").distance == 1


def test_a_retreat_opens_a_yard_which_a_step_closes():
    game = Game(ann(), bo()).start().act().roll(10).roll(8, choice="dodge", options=("retreat",))
    assert apart(game) == 2
    assert (game.next_turn(2).again().target(), apart(game)) == (14, 1)


def test_knockback_opens_the_distance():
    game = Game(ann(MACE), bo(hp=20)).start().act().roll(10, 15, 8)
    assert apart(game) == 2


def test_a_punch_does_not_leave_a_swordsman_in_close_combat():
    game = Game(ann(FISTS), bo(SWORD, skills={"Broadsword": 12}), rules=["close-combat-reach"]).start()
    game.act().roll(15).next_turn()
    assert not game.strike("Bo").refusal()
    assert not game.next_turn().strike().refusal()


def test_foes_spread_their_attacks():
    party = [fighter(name, SWORD).but(group="Party") for name in ("Ann", "Bo", "Cy")]
    game = Game(*party, fighter("Orc", SWORD, role="npc")).do(fight.join_party).do(fight.join, "Orc", 3).do(fight.start)
    orcs = [each.id for each in game.campaign.characters if each.copy_of]
    assert {declarations.default_declaration(game.campaign, orc).target for orc in orcs} == {"Ann", "Bo", "Cy"}


def test_under_merged_maneuvers_a_move_attacks_only_once_in_reach():
    game = Game(ann(RIFLE), bo(SWORD), rules=["merged-maneuvers"]).start().act(distance=9).roll(16).next_turn()
    assert (game.again("Bo").prompt, apart(game)) == (None, 4)


def test_a_new_pair_shoots_at_the_range_that_the_fight_has_shown():
    game = Game(ann(BOW, SWORD), bo(BOW), fighter("Cy", BOW), fighter("Di", BOW)).start()
    game.do(with_fight, distances={"Bo Cy": 30, "Ann Di": 20, "Cy Di": 1})
    pairs = [("Ann", "Bo"), ("Bo", "Ann"), ("Ann", "Cy"), ("Bo", "Di")]
    assert [game.strike(who, target=target).distance for who, target in pairs] == [30, 20, 30, 20]
    assert game.strike(weapon="sword").distance == 1


def test_a_hidden_snipers_range_is_not_assumed_for_others():
    game = Game(ann(RIFLE), bo(role="npc"), fighter("Cy", role="npc")).start()
    game.campaign = with_fight(game.campaign, distances={pair_key("Ann", "Cy"): 100})
    game.campaign = with_combatant(game.campaign, "Cy", hidden=True)
    assert game.strike(target="Bo").distance == 10


def test_a_location_that_the_new_weapon_cannot_aim_at_is_let_go():
    game = Game(ann(SPEAR, SWORD), bo()).start()
    assert card_for_weapon(game.strike(weapon="spear", location="Vitals"), "sword").location == ""
