"""Fourth-edition damage, by the book."""

import pytest

from gurps_desk.core.errors import DeskError
from gurps_desk.model.build import Profile
from gurps_desk.play.commands import healing, rulings
from gurps_desk.play.views.combatant_status import conditions_of
from tests.support.game import SWORD, Game, ann, armor, bo, trait


@pytest.mark.parametrize(
    ("hp", "location", "damage", "lost", "crippled"),
    [
        (10, "arm", 5, 5, False),
        (10, "arm", 6, 6, True),
        (10, "arm", 9, 6, True),
        (12, "leg", 9, 7, True),
        (12, "hand", 4, 4, False),
        (12, "foot", 9, 5, True),
    ],
)
def test_injury_to_a_limb_stops_at_the_least_that_cripples(hp, location, damage, lost, crippled):
    game = Game(bo(hp=hp - 10)).hurt(damage, "burn", location)
    assert game.left() == hp - lost
    assert game.sheet().state.wounds[0].crippling == crippled


@pytest.mark.parametrize(
    ("traits", "damage", "type", "location", "injury"),
    [
        ((), 1, "pi-", "torso", 1),
        ((), 5, "cut", "torso", 7),
        ((), 5, "imp", "torso", 10),
        ((), 5, "imp", "arm", 5),
        ((), 5, "pi+", "vitals", 15),
        ((), 5, "cr", "vitals", 5),
        ((), 5, "tox", "skull", 3),
        ((), 5, "cr", "skull", 12),
        ((), 5, "imp", "eye", 20),
        ((), 4, "cor", "face", 6),
        ((), 4, "cr", "neck", 6),
        ((), 4, "cut", "neck", 8),
        (("Unliving",), 9, "pi", "torso", 3),
        (("Injury Tolerance (No Blood, Unliving)",), 9, "imp", "torso", 9),
        (("Unliving",), 3, "pi", "vitals", 9),
        (("Homogenous",), 10, "pi", "torso", 2),
        (("Homogenous",), 10, "imp", "vitals", 5),
        (("Diffuse",), 10, "imp", "torso", 1),
        (("Diffuse",), 10, "cut", "torso", 2),
    ],
)
def test_wounding(traits, damage, type, location, injury):
    assert Game(bo(*map(trait, traits), hp=90)).hurt(damage, type, location).left() == 100 - injury


@pytest.mark.parametrize(("dr", "divisor", "injury"), [(5, 1, 3), (5, 2, 6), (0, 0.5, 6), (3, 0.5, 2), (9, 1, 0)])
def test_armor_divisor(dr, divisor, injury):
    assert Game(bo(armor(dr), hp=90)).hurt(8, "burn", armor_divisor=divisor).left() == 100 - injury


@pytest.mark.parametrize(("type", "flexible", "injury"), [("cr", True, 2), ("pi", True, 1), ("cr", False, 0)])
def test_blunt_trauma(type, flexible, injury):
    assert Game(bo(armor(12, flexible=flexible), st=10)).hurt(11, type).left() == 20 - injury


def test_fatigue_damage_comes_off_fp_and_then_hp_too():
    game = Game(bo()).hurt(12, "fat")
    assert (game.left("fp"), game.left("hp")) == (-2, 8)


@pytest.mark.parametrize(("left", "move", "dodge"), [(4, 5, 8), (3, 3, 4)])
def test_reeling_begins_under_a_third(left, move, dodge):
    sheet = Game(bo(hp=2)).do(healing.set_pool, "Bo", "hp", left).sheet()
    assert (sheet.move().value, sheet.dodge().value) == (move, dodge)


@pytest.mark.parametrize(
    ("damage", "location", "traits", "target"),
    [
        (6, "torso", (), 10),
        (6, "torso", ("High Pain Threshold",), 13),
        (6, "torso", ("Low Pain Threshold",), 6),
        (2, "eye", (), 0),
        (6, "face", (), 5),
        (1, "face", (), 10),
        (6, "vitals", (), 5),
    ],
)
def test_one_knockdown_roll(damage, location, traits, target):
    assert Game(bo(*map(trait, traits))).hurt(damage, "burn", location).shrug_off() == [("Knockdown", target)]


def test_a_crushing_blow_to_a_mans_groin_doubles_shock():
    game = Game(bo().with_build(profile=Profile(gender="Male"))).hurt(3, "cr", "groin")
    assert game.conditions() == {"shock": 6}


@pytest.mark.parametrize(("roll", "condition"), [(11, "stunned"), (15, "unconscious")])
def test_failing_knockdown(roll, condition):
    game = Game(bo()).hurt(6, "burn").roll(roll)
    assert condition in game.conditions()
    assert game.sheet().state.posture == "lying"


def test_knockback_is_a_yard_per_st_less_two():
    game = Game(bo(armor(20))).hurt(17)
    assert game.shrug_off() == [("Keeping one's feet", 9)]
    assert "knocked back 2 yd" in game.log


def test_shock_lasts_for_the_next_turn_only_and_spares_defenses():
    game = Game(ann(), bo()).start().hurt(3, "tox").hurt(2, "tox")
    assert game.call_for("Bo", "dodge").shrug_off() == [("Dodge", 8)]
    assert game.next_turn().call_for("Bo", "stat", "dx").shrug_off() == [("DX", 6)]
    assert game.call_for("Bo", "stat", "ht").shrug_off() == [("HT", 10)]
    assert game.next_turn(2).call_for("Bo", "stat", "dx").shrug_off() == [("DX", 10)]


def test_shock_scales_with_hp():
    assert Game(bo(hp=20)).hurt(8, "tox").conditions() == {"shock": 2}


@pytest.mark.parametrize(("left", "target"), [(0, 10), (-9, 10), (-10, 9)])
def test_consciousness_is_asked_at_the_start_of_the_turn(left, target):
    game = Game(ann(), bo()).start().do(healing.set_pool, "Bo", "hp", left)
    game.shrug_off()
    assert game.next_turn().shrug_off() == [("Staying conscious", target)]


def test_death_checks_come_one_per_multiple():
    game = Game(bo(trait("Hard to Kill", levels=2))).do(healing.set_pool, "Bo", "hp", -31)
    assert game.shrug_off() == [("Staying alive", 12)] * 3


@pytest.mark.parametrize(("roll", "condition"), [(12, "mortal_wound"), (13, "dead")])
def test_failing_a_death_check(roll, condition):
    assert list(Game(bo()).do(healing.set_pool, "Bo", "hp", -10).roll(roll).conditions()) == [condition]


def test_death_is_certain_at_five_times_hp():
    game = Game(bo()).hurt(60, "burn")
    assert game.prompt is None
    assert game.sheet().character.status == "dead"


def test_stun_costs_the_turn_and_is_rolled_off():
    game = Game(ann(), bo()).start().hurt(6, "tox").roll(11).next_turn()
    assert game.shrug_off() == [("Recovering from stun", 10)]
    assert "Do Nothing" in game.strike("Bo", technique="shove").refusal()
    assert game.next_turn(2).conditions() == {}


def test_an_unknown_damage_type_is_refused():
    with pytest.raises(DeskError, match="not a type of damage"):
        Game(bo()).hurt(3, "sparkly")


@pytest.mark.parametrize(("damage", "injury"), [(8, 0), (9, 1), (14, 2)])
def test_only_what_gets_through_rigid_armor_bruises_through_flexible(damage, injury):
    assert Game(bo(armor(4), armor(12, flexible=True), st=10)).hurt(damage).left() == 20 - injury


def test_fatigue_damage_spares_one_who_has_no_fp():
    game = Game(bo(fp=-10)).hurt(5, "fat")
    assert (game.left("fp"), game.left()) == (0, 10)


def test_knockback_goes_by_hp_for_one_who_has_no_st():
    assert "knocked back 1 yd" in Game(bo(st=-10, hp=20)).hurt(18, location="arm").roll("success", "success").log


def test_failing_a_death_check_by_two_is_a_mortal_wound_even_on_an_18():
    game = Game(bo(ht=6)).hurt(20, "burn").roll(18)
    assert ("mortal_wound" in game.conditions(), game.prompt) == (True, None)


def test_no_head_means_no_brain():
    assert Game(bo(trait("Injury Tolerance (No Head)"))).hurt(3, location="eye").left() == 7


def test_nobody_stands_up_on_a_crippled_leg():
    game = Game(ann(), bo()).start().hurt(6, "cr", location="Right Leg", who="Ann").roll(3)
    assert game.strike(maneuver="change_posture", posture="kneeling").refusal() == ""
    assert "crippled leg" in game.strike(maneuver="change_posture", posture="standing").refusal()


def test_shock_lowers_per_with_iq_but_not_a_will_roll():
    """B421."""
    game = Game(ann(), bo()).start().hurt(3, "tox").next_turn()
    targets = [game.call_for("Bo", "stat", stat).shrug_off()[0][1] for stat in ("per", "vision", "will")]
    assert targets == [7, 7, 10]


def test_a_weapon_moved_to_the_off_hand_parries_at_two_less():
    game = Game(ann(), bo(SWORD, skills={"Broadsword": 14})).start().hurt(6, location="Right Arm").roll(10)
    game.campaign = game.campaign.changing("Bo", lambda each: each.with_state(unready=(), dropped=()))
    assert game.act().roll(10).target("parry:sword") == 14 // 2 + 3 - 2


def test_what_limits_a_turn_comes_before_shock_in_the_status():
    game = Game(bo()).hurt(3, "tox")
    for kind in ("partly_on_fire", "stunned"):
        game.do(rulings.add_condition, "Bo", kind)
    assert conditions_of(game.sheet()) == ["Stunned", "Partly on fire", "Shock 3"]
