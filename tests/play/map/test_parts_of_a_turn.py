from gurps_desk.play.commands import declarations
from gurps_desk.play.commands.weapon_choice import card_for_weapon
from gurps_desk.play.views.map_plans import TurnPlans
from gurps_desk.play.views.movement_text import movement_text
from tests.support.battle import Battle, N, S, at, route
from tests.support.game import BOW, SWORD, ann, bo, weapon

PIKE = weapon("pike", "Spear", reach="1,2*")


def plans(game, **card):
    strike = game.strike(**card)
    return TurnPlans(strike, strike.movement.figure)


def test_move_and_attack_strikes_on_the_way_and_goes_on():
    game = Battle(ann(SWORD), bo()).on_map(Bo=(1, -3, S))
    plan = plans(game, maneuver="move_and_attack").at(at(0, -5))
    assert (len(plan.route.path), plan.route.attack_at, plan.strike.refusal()) == (5, 2, "")
    assert game.act(maneuver="move_and_attack", route=plan.route).where() == (0, -2, N)
    assert game.roll(15).where() == (0, -5, N)
    assert "moves 3 yd, facing north" in game.log


def test_a_run_goes_out_of_its_way_for_the_attack():
    game = Battle(ann(SWORD), bo()).on_map(Bo=(0, -3, S))
    plan = plans(game, maneuver="move_and_attack").at(at(2, -2))
    assert (plan.route.path[-1], plan.route.attack_at, plan.strike.refusal()) == (at(2, -2), 2, "")


def test_a_shot_is_taken_before_running_behind_a_wall():
    game = Battle(ann(BOW), bo()).on_map(Bo=(0, -9, S)).paint("wall", (2, -3), (3, -3), (3, -4))
    plan = plans(game, maneuver="move_and_attack").at(at(3, -2))
    assert plan.route.attack_at is not None
    assert not plan.strike.refusal()


def test_an_archer_who_would_run_up_with_a_sword_shoots_on_choosing_the_bow():
    game = Battle(ann(SWORD, BOW), bo()).on_map(Bo=(0, -9, S))
    proposed = game.strike(
        **dict(declarations.default_declaration(game.campaign, "Ann").but(weapon="sword", maneuver="move"))
    )
    card = card_for_weapon(proposed, "bow")
    assert (card.maneuver, card.weapon, game.strike(**dict(card)).movement.route) == ("attack", "bow", None)
    assert card_for_weapon(game.strike(**dict(card)), "sword").maneuver == "move"


def test_changing_weapon_keeps_a_chosen_route_only_while_it_suits():
    game = Battle(ann(BOW, SWORD), bo()).on_map(Bo=(0, -2, S))
    back, up = (plans(game).at(at(0, row), moving=True).route for row in (1, -1))
    assert [card_for_weapon(game.strike(route=each), "sword").route for each in (back, up)] == [None, up]


def test_on_the_third_edition_a_blow_on_the_move_is_a_wild_swing():
    for bo_at in ((0, -1, S), (0, 1, N)):
        game = Battle(ann(SWORD, skill=13), bo(), edition="3e").on_map(Bo=bo_at)
        strike = game.strike(maneuver="move_and_attack", route=plans(game).staying().route)
        assert (strike.skill().value, strike.must_roll_location) == (13 - 5, True)


def test_rising_from_a_knee_takes_the_place_of_the_step():
    game = Battle(ann(SWORD), bo()).on_map(Bo=(0, -1, S)).pose("Ann", "kneeling")
    rising = plans(game).with_posture_toggled().route
    assert [game.strike(route=each).skill().value for each in (None, rising)] == [12, 14]
    assert game.strike(maneuver="determined", route=rising).refusal()
    assert (game.act(route=rising).target(), game.sheet("Ann").state.posture) == (14, "standing")


def test_a_starred_reach_is_kept_until_a_ready():
    game = Battle(ann(PIKE), bo()).on_map(Bo=(0, -2, S)).act().roll(15).next_turn()
    game.act("Bo", maneuver="move", route=route((0, -1), facing=S)).next_turn()
    assert game.strike(route=route(facing=N)).refusal() == "Too close for a reach of 2"
    assert "Steps 1 yd, facing north. 2 yd to Bo. Held at reach 2" in movement_text(game.strike())
    game.act(maneuver="ready").next_turn(2)
    assert not game.strike(route=route(facing=N)).refusal()


def test_a_run_that_never_comes_in_reach_is_a_move():
    plan = plans(Battle(ann(SWORD), bo()).on_map(Bo=(0, -4, S)), maneuver="move_and_attack").at(at(3, 0))
    assert (plan.strike.declaration.maneuver, plan.strike.refusal()) == ("move", "")
