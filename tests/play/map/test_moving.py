import pytest

from gurps_desk.core.errors import DeskError
from gurps_desk.model.battle_map import Door, Segment
from gurps_desk.model.rule import Rule
from gurps_desk.model.task import Answer
from gurps_desk.play import engine
from gurps_desk.play.base.lookups import with_fight
from gurps_desk.play.commands import combatants, declarations, maps, turns
from gurps_desk.play.state.battle_map.map_figures import figure_of
from gurps_desk.play.state.battle_map.map_routes import price_route
from gurps_desk.play.views.movement_text import movement_text
from tests.support.battle import NE, NW, SE, SW, Battle, N, S, at, offsets, route
from tests.support.game import SWORD, ann, bo, fighter, trait


def field(*others, edition="4e", rules=(), **places):
    return Battle(ann(), bo(SWORD), *others, edition=edition, rules=rules).on_map(**{"Bo": (0, -15, S), **places})


def test_going_forward_turns_one_and_over_half_the_points_leave_one_edge():
    costs, path = field().reachable().costs, ((0, -1), (1, -2), (2, -2))
    ways = {facing: price_route(costs, route(*path, facing=facing)) for facing in range(6)}
    assert {facing for facing, way in ways.items() if way and way.cost == 3} == {NE, SE, S}


def test_going_round_is_cheaper_than_backing():
    reachable = field().reachable()
    assert reachable.way_to(at(0, 3)).cost == 5
    assert price_route(reachable.costs, route((1, 0), (1, 1), (1, 2), (0, 3), facing=SW)).cost == 5


def test_backing_three_hexes_takes_six_points():
    backing = route((0, 1), (0, 2), (0, 3), facing=N)
    fast = Battle(ann(basic_move=1), bo()).on_map(Bo=(0, -15, S))
    assert price_route(field().reachable().costs, backing) is None
    assert price_route(fast.reachable().costs, backing).cost == 6


def test_the_turn_that_ends_a_runaround_is_paid_for_where_it_is_not_free():
    rule = Rule(id="paid", name="Paid turns", effects=[{"do": "at_most", "slot": "movement.free_turn", "formula": "0"}])
    game, path = field(Bo=(0, -1, S)), ((1, -1), (1, 0), (0, 1))
    game.campaign = game.campaign.but(rulebook=game.campaign.rulebook.but(rules=(rule,)))
    costs = game.reachable(who="Bo").costs
    assert [price_route(costs, route(*path, facing=facing)).cost for facing in (SW, NW)] == [3, 4]


@pytest.mark.parametrize(
    ("maneuver", "posture", "count"),
    [
        ("move", "standing", 78),
        ("move", "crouching", 29),
        ("move", "kneeling", 6),
        ("determined", "standing", 23),
        ("move", "lying", 6),
        ("move", "sitting", 0),
        ("attack", "standing", 6),
        ("wait", "standing", 0),
    ],
)
def test_the_hexes_that_a_maneuver_reaches(maneuver, posture, count):
    assert len(field().pose("Ann", posture).reachable(maneuver).hexes) - 1 == count


def test_final_facings():
    game = field()
    assert len(game.reachable().facings(at(0, -2))) == len(game.reachable("attack").facings(at(0, 1))) == 6
    assert game.reachable().facings(at(0, -5)) == [N, NE, NW]
    assert game.reachable("determined").facings(at(0, -3)) == [N]


def test_terrain_and_allies_cost_more():
    game = field(fighter("Cy").but(group="Ann"), Cy=(1, -1, N)).paint("bad_footing", (0, -1))
    reachable = game.paint("deep_water", (-1, 0)).paint("barricade", (0, 1)).reachable()
    assert [reachable.way_to(at(*each)).cost for each in ((0, -1), (1, -1), (-1, 0))] == [2, 2, 5]
    assert reachable.way_to(at(0, 1)) is None


def test_a_shut_door_stops_movement_even_through_the_centres_of_hexes():
    game, (x, y) = field(), at(0, -1).centre
    door = Door(segment=Segment(x - 30, y, x + 30, y))
    game.campaign = with_fight(game.campaign, map=game.campaign.fight.map.but(doors=(door,)))
    assert at(0, -2) not in game.reachable().hexes
    assert game.do(maps.set_door, 0, True).reachable().way_to(at(0, -2)).cost == 2


def test_a_route_past_the_maneuver_is_refused_unless_the_gm_allows_it():
    game, far = field(), route((0, -1), (0, -2), facing=N)
    with pytest.raises(DeskError, match="a step of 1 yd"):
        game.act(maneuver="ready", route=far)
    assert game.do(turns.take, "Ann", game.card(maneuver="ready", route=far), True).where() == (0, -2, N)


def test_an_attack_steps_and_turns_as_it_needs_to():
    game = field(Bo=(0, 2, N))
    assert movement_text(game.strike()) == "Steps 1 yd, facing south. 1 yd to Bo."
    assert game.act().where() == (0, 1, S)
    assert game.target() == 14


def test_a_step_may_come_after_the_blow():
    game = field(Bo=(0, -1, S)).act(route=route((0, 1), facing=N, attack_at=0))
    assert game.where() == (0, 0, N)
    assert game.roll(15).where() == (0, 1, N)


def test_the_card_closes_on_a_distant_foe_and_sprints_on_the_second_turn():
    game = field(Bo=(0, -13, S))
    assert game.again().where() == (0, -5, N)
    assert game.next_turn(2).again().where() == (0, -11, N)
    assert game.strike("Bo", weapon="sword").movement.line.facts["target_sprinted"]
    assert declarations.default_declaration(game.next_turn(2).campaign, "Ann").maneuver == "attack"


def test_move_and_attack_is_proposed_for_one_turn_only():
    game = field(Bo=(0, -5, S)).again()
    assert (game.where(), game.target()) == ((0, -4, N), 9)
    assert declarations.default_declaration(game.roll(15).next_turn(2).campaign, "Ann").maneuver == "attack"


def test_the_way_to_a_foe_goes_round_a_wall():
    game = field(Bo=(0, -6, S)).paint("wall", *((q, -2 - q // 2) for q in range(-8, 3)))
    assert game.again().where()[0] in (2, 3)
    assert game.where()[1] <= -3


def test_with_no_way_to_the_foe_the_card_waits():
    game = field(Bo=(0, -3, S)).paint("wall", *offsets(at(0, 0).neighbors))
    card = declarations.default_declaration(game.campaign, "Ann")
    assert (card.maneuver, declarations.card_for_target(game.campaign, "Ann", card, "Bo").maneuver) == (
        "wait",
        "attack",
    )


def test_choosing_a_foe_picks_the_maneuver_that_gets_there():
    game = field(fighter("Cy"), fighter("Di"), Bo=(0, -4, S), Cy=(0, 2, N), Di=(12, 0, N))
    card = game.card()
    assert [declarations.card_for_target(game.campaign, "Ann", card, who).maneuver for who in ("Cy", "Bo", "Di")] == [
        "attack",
        "move_and_attack",
        "move",
    ]


def test_a_second_attack_with_nobody_in_reach_is_lost():
    game = field(Bo=(0, -1, S)).act(maneuver="double").roll(15)
    assert not turns.has_acted(game.campaign, "Ann")
    assert turns.has_acted(game.do(maps.place, "Bo", at(0, -5)).campaign, "Ann")


def test_extra_effort_adds_movement_points():
    game = field(rules=["effort-move"]).do(turns.use_option, "Ann", "sprint")
    assert game.reachable().way_to(at(0, -7)).cost == 7


def test_a_step_is_a_tenth_of_move_but_one_hex_in_the_third_edition():
    runner = ann(SWORD, trait("Fleet", basic_move=8))
    games = (Battle(runner, bo(), edition=each).on_map() for each in ("4e", "3e"))
    steps = [game.strike().movement.allowance.points.value for game in games]
    assert steps == [2, 1]


@pytest.mark.parametrize(("theirs", "end"), [(14, (0, -2, N)), (13, (0, -1, N))])
def test_evading_takes_a_win_at_minus_5(theirs, end):
    game = field(Bo=(0, -1, S)).act(maneuver="move", route=route((0, -1), (0, -2), facing=N))
    assert (game.prompt.title, game.target()) == ("Evading Bo", 7)
    assert game.roll(10, theirs).where() == end


def test_a_foe_is_evaded_only_where_there_is_no_way_round():
    reachable = field(Bo=(0, -1, S)).reachable()
    assert (reachable.way_to(at(0, -2)).evades, reachable.way_to(at(0, -5)).evades) == ((), ("Bo",))


def test_calling_a_turn_off_takes_the_move_back():
    game = field(Bo=(0, -2, S)).act()
    assert game.do(engine.cancel).where() == (0, 0, N)


@pytest.mark.parametrize(("foe", "hexes"), [((0, -1, S), {(1, 0), (0, 1), (-1, 1)}), ((1, -2, S), {(0, 1), (-1, 1)})])
def test_the_hexes_of_a_retreat(foe, hexes):
    long = SWORD.but(weapons=(SWORD.weapons[0].but(reach="1,2"),))
    game = Battle(ann(), bo(long, skills={"Broadsword": 14})).on_map(Bo=foe).act("Bo").roll(10)
    assert offsets(game.prompt.hexes) == hexes


def test_a_retreat_goes_straight_back_unless_a_hex_is_chosen():
    game = field(Bo=(0, -1, S)).act().roll(10)
    asked = game.campaign
    assert game.roll(8, choice="dodge", options=("retreat",)).where("Bo") == (0, -2, S)
    game.campaign = engine.answer(asked, Answer(choice="dodge", options=("retreat",), total=8, hex=at(1, -2)))
    assert game.where("Bo") == (1, -2, SW)
    with pytest.raises(DeskError, match="hexes on offer"):
        engine.answer(asked, Answer(choice="dodge", options=("retreat",), total=8, hex=at(5, 5)))


def test_a_retreat_does_not_escape_the_second_attack():
    game = field(Bo=(0, -1, S)).act(maneuver="double").roll(10).roll(8, choice="dodge", options=("retreat",))
    assert game.again().target() == 14


def test_with_no_free_hex_there_is_no_retreat():
    game = field(Bo=(0, -1, S)).paint("wall", (0, -2), (1, -2), (-1, -1)).act().roll(10)
    assert "retreat" not in [each.key for each in game.prompt.options]


def test_the_hexes_that_figures_fill():
    horse, giant = fighter("Horse", trait("Horizontal"), sm=1), fighter("Giant", sm=3)
    game = field(horse, giant, Horse=(5, 0, N), Giant=(-5, 0, N)).pose("Ann", "lying")
    filled = {who: offsets(figure_of(game.campaign, who).hexes) for who in ("Ann", "Horse", "Giant")}
    assert (filled["Ann"], filled["Horse"]) == ({(0, 0), (0, 1)}, {(5, 0), (5, 1), (5, 2)})
    assert len(filled["Giant"]) == 7


def test_only_its_own_side_keeps_out_of_a_hidden_combatants_hex():
    foes = (fighter(name, role="npc").but(group="Orcs") for name in ("Cy", "Di"))
    game = field(*foes, Cy=(0, -2, S), Di=(0, -4, S)).do(combatants.set_hidden, "Cy", True)
    assert [game.reachable(who=who).costs.is_occupied(at(0, -2)) for who in ("Ann", "Di")] == [False, True]
