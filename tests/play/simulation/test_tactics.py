from dataclasses import replace

import pytest

from gurps_desk.core.pausable import run_to_end
from gurps_desk.model.declaration import Declaration
from gurps_desk.model.fight import pair_key
from gurps_desk.model.rule import Rule
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.lookups import with_fight
from gurps_desk.play.commands import cast_spell, declarations, maps, rulings, turns
from gurps_desk.play.procedures.rule_checks.nearby import ask_who_is_nearby
from gurps_desk.play.procedures.rule_checks.rule_actions import CheckContext
from gurps_desk.play.simulation import scenario as scenarios
from gurps_desk.play.simulation.playthrough import play
from gurps_desk.play.simulation.tactics.magic import chance_to_concentrate
from gurps_desk.play.simulation.tactics.planning import plan_turn
from gurps_desk.play.simulation.tactics.replies import Replies
from gurps_desk.play.simulation.tactics.suggestion import suggest
from tests.support.game import (
    BOW,
    FISTS,
    MACE,
    RIFLE,
    SPEAR,
    SWORD,
    Game,
    ann,
    armor,
    bo,
    fighter,
    power,
    trait,
    weapon,
)
from tests.support.wizard import spell


def facing(first, second=None, yards=1, style="steady"):
    game = Game(first.but(tactics=style), second or bo(SWORD)).start()
    return game.do(with_fight, distances={"Ann Bo": yards})


def plan(game, who="Ann"):
    return run_to_end(plan_turn(game.campaign, who))


def losing(game, hp, who="Ann"):
    return game.do(lambda campaign: campaign.changing(who, lambda each: each.with_state(spent={"hp": hp})))


def test_plain_is_the_weapon_that_wounds_most_at_the_torso():
    card = plan(facing(ann(MACE, SPEAR, SWORD, skill=20), style="plain")).card
    assert (card.maneuver, card.weapon, card.location, card.options) == ("attack", "spear", "", {})


def test_it_aims_past_armor_that_it_cannot_pierce():
    assert plan(facing(ann(), bo(armor(20, "torso")))).card.location


def test_spare_skill_is_traded_for_something():
    assert plan(facing(ann(skill=24))).card.options


@pytest.mark.parametrize(("yards", "weapon"), [(1, "sword"), (10, "bow")])
def test_it_shoots_from_afar_and_fences_close_in(yards, weapon):
    assert plan(facing(ann(SWORD, BOW, skill=16), yards=yards)).card.weapon == weapon


def test_it_reloads_and_aims_a_long_shot():
    game = facing(ann(BOW), yards=50)
    assert plan(game).card.maneuver == "aim"
    assert plan(game.act().roll(12).next_turn(2)).card.maneuver == "ready"


@pytest.mark.parametrize("on_map", [False, True])
@pytest.mark.parametrize(("yards", "maneuver"), [(2, "attack"), (5, "move_and_attack"), (15, "move")])
def test_it_closes_as_fast_as_it_must(yards, maneuver, on_map):
    game = facing(ann(), yards=yards)
    assert plan(game.do(maps.blank_field, yards) if on_map else game).card.maneuver == maneuver


def test_a_step_follows_a_foe_who_retreats_from_close_combat():
    assert plan(facing(ann(FISTS), yards=2)).card.maneuver == "attack"


def test_it_gets_up_and_sits_out_a_stun():
    game = facing(ann()).do(rulings.set_posture, "Ann", "lying")
    assert plan(game).card.maneuver == "change_posture"
    assert plan(game.hurt(6, who="Ann").roll(14)).card.maneuver == "do_nothing"


def test_nobody_stands_on_a_crippled_leg():
    game = facing(ann()).hurt(6, location="Left Leg", who="Ann")
    game.shrug_off()
    assert game.sheet("Ann").state.posture == "lying"
    assert plan(game).card.maneuver != "change_posture"


def test_a_wizard_casts_a_missile_and_then_throws_it():
    wizard = ann(trait("Magery", 3), skills={"Innate Attack": 16}).with_build(spells=(spell("Fireball", 18),))
    game = facing(wizard, yards=8)
    casting = plan(game).casting
    assert casting.spell == "Fireball"
    game.do(cast_spell.begin_casting, "Ann", casting.but(seconds=1)).roll(10).next_turn(2)
    assert game.strike(weapon=plan(game).card.weapon).attack.name == "Fireball"


def test_the_reckless_give_up_their_defense():
    game = facing(ann(), style="reckless")
    assert game.sheet("Ann").rules.maneuvers[plan(game).card.maneuver].family == "all_out_attack"


def test_the_cautious_flee_at_a_third_of_their_hp():
    assert not plan(losing(facing(ann(), style="cautious"), 6)).flees
    outcome = play(scenarios.of_fight(losing(facing(ann(), yards=30, style="cautious"), 7).campaign), 1, 1)
    assert (outcome.winner, outcome.rounds, outcome.fates[0].fled, outcome.fates[0].knocked_out) == (1, 2, True, False)


def test_a_wizard_heals_the_badly_hurt():
    wizard = ann().with_build(spells=(spell("Major Healing", skill=20),))
    assert not plan(facing(wizard)).casting
    assert plan(losing(facing(wizard), 7)).casting.subject == "Ann"


def test_a_blast_is_not_set_off_at_arms_length():
    bomber = ann(SWORD, power("Bomb", dice="6d", type="cr ex", ranged=True, range="100"))
    assert [plan(facing(bomber, yards=yards)).card.weapon for yards in (1, 5)] == ["sword", "Bomb"]


@pytest.mark.parametrize(("style", "options"), [("steady", ("retreat",)), ("plain", ())])
def test_the_best_defense_is_taken(style, options):
    game = facing(ann(), bo(SWORD, skills={"Broadsword": 14}).but(tactics=style)).act().roll(10)
    answer = Replies("1", ["Ann", "Bo"])(game.campaign, game.prompt)
    assert (answer.choice, answer.options) == ("parry:sword", options)


def test_only_an_npc_gets_a_suggestion_and_it_never_displaces_a_declaration():
    game = facing(ann(), bo(SWORD, skills={"Broadsword": 12}, role="npc"))
    assert run_to_end(suggest(game.campaign, "Ann")) is None
    assert (run_to_end(suggest(game.campaign, "Bo")).card.target, turns.is_undeclared(game.campaign, "Bo")) == (
        "Ann",
        True,
    )
    assert not turns.is_undeclared(turns.predeclare(game.campaign, "Bo", Declaration()), "Bo")


STUNNER = power("Stunner", type="HT-8 aff", ranged=True, range="100", fixed_level=20)


def test_it_does_not_afflict_one_who_has_the_condition_or_is_immune_to_it():
    game = facing(ann(FISTS, STUNNER), bo(hp=40))
    assert plan(game).card.weapon == "Stunner"
    assert plan(game.do(rulings.add_condition, "Bo", "stunned")).card.weapon != "Stunner"
    gaze = power("Affliction", "Paralysis", levels=9, ranged=True, range="100", fixed_level=20)
    foes = bo(hp=40), bo(trait("Immunity to Paralysis"), hp=40)
    assert [plan(facing(ann(FISTS, gaze), foe)).card.weapon == "Affliction" for foe in foes] == [True, False]


def test_an_extra_attack_is_with_the_best_weapon_that_is_left():
    feeble = power("Spray", "Costs Fatigue 2", dice="3d", type="burn", reach="1", fixed_level=3)
    claw = power("Claw", dice="2d", type="cut", reach="1")
    game = facing(ann(SWORD, feeble, claw, trait("Extra Attack", 1)), bo())
    assert plan(game.act(weapon="sword").roll(16)).card.weapon == "Claw"


@pytest.mark.parametrize("on_map", [False, True])
def test_it_closes_in_even_if_it_could_not_strike_on_the_run(on_map):
    game = Game(ann(skill=6), bo(), preset="three-second").start().do(with_fight, distances={"Ann Bo": 5})
    assert plan(game.do(maps.blank_field, 5) if on_map else game).reason == "Closes in"


@pytest.mark.parametrize(("yards", "maneuver"), [(5, "attack"), (1, "change_posture")])
def test_one_who_is_down_with_a_loaded_gun_shoots_unless_a_foe_is_near(yards, maneuver):
    game = facing(ann(RIFLE, skill=18), yards=yards)
    game.campaign = game.campaign.changing("Ann", lambda each: each.with_state(posture="lying"))
    assert plan(game).card.maneuver == maneuver


@pytest.mark.parametrize(("skill", "reason"), [(11, "Closes in and attacks"), (10, "Closes in")])
def test_it_attacks_on_the_run_only_with_a_fair_chance(skill, reason):
    assert plan(facing(ann(skill=skill), yards=5)).reason == reason


def test_it_backs_away_without_a_shot_that_the_rules_would_refuse():
    skirmisher = ann(RIFLE, skill=6, basic_move=4).but(tactics="skirmisher")
    game = Game(skirmisher, bo(), preset="three-second").start().do(with_fight, distances={"Ann Bo": 1})
    card = plan(game).card
    assert (card.closes, turns.strike_for(game.campaign, "Ann", card).refusal()) == (-9, "")


@pytest.mark.parametrize(("slower_by", "options"), [(4, ("retreat",)), (5, ())])
def test_nobody_retreats_with_a_move_of_0(slower_by, options):
    game = facing(ann(), bo(basic_move=-slower_by)).act().roll(10)
    assert Replies("1", ["Ann", "Bo"])(game.campaign, game.prompt).options == options


@pytest.mark.parametrize(("yards", "backs_away"), [("5", False), ("50", True)])
def test_a_skirmisher_does_not_back_out_of_its_own_range(yards, backs_away):
    spitter = ann(power("Spit", dice="2d", type="cor", ranged=True, range=yards), basic_move=4)
    assert (plan(facing(spitter, style="skirmisher")).reason == "Backs away to shoot") == backs_away


def caster(*spells, skill=12):
    rows = (weapon("club", "Axe/Mace", "1d+2", "cr"), trait("Magery", 2))
    return ann(*rows, skill=skill, skills={"Innate Attack": 13}).with_build(spells=tuple(spell(s, 15) for s in spells))


def beside_a_knight(first, *others, yards=5, knight_at=1, foe=None):
    """Ann and the others are on the side of Cy, who is good with a sword, against Bo."""
    friends = (first, fighter("Cy", SWORD, skills={"Broadsword": 14}), *others)
    game = Game(*(each.but(group="Ann") for each in friends), foe or bo(SWORD, hp=5, role="npc")).start()
    distances = {pair_key(each.id, "Bo"): knight_at if each.id == "Cy" else yards for each in friends}
    return game.do(with_fight, distances=distances)


MAUL = power("Maul", dice="2d+1", type="cr", reach="1", fixed_level=9)
STAYS_BACK = "Leaves the melee to its friends"


@pytest.mark.parametrize("name", ["Fireball", "Daze"])
def test_a_wizard_casts_from_where_it_stands_rather_than_charge(name):
    assert plan(beside_a_knight(caster(name), yards=4)).reason == f"Casts {name}"


def test_even_alone_a_wizard_throws_a_missile_at_a_foe_who_is_not_yet_near():
    assert plan(facing(caster("Fireball"), yards=4)).reason == "Casts Fireball"


@pytest.mark.parametrize(("name", "yards"), [("Daze", 6), ("Fireball", 20)])
def test_no_energy_is_spent_on_a_long_chance(name, yards):
    assert not plan(beside_a_knight(caster(name), yards=yards)).casting


def test_no_spell_is_cast_on_a_foe_who_is_immune_or_already_under_it():
    immune = bo(trait("Immunity to Magic"), role="npc")
    assert not plan(beside_a_knight(caster("Daze"), yards=4, foe=immune)).casting
    assert not plan(beside_a_knight(caster("Daze"), yards=4).do(rulings.add_condition, "Bo", "dazed")).casting


@pytest.mark.parametrize(("will", "casts"), [(0, False), (8, True)])
def test_a_long_casting_beside_a_foe_takes_a_strong_will(will, casts):
    """Sleep takes 3 turns, so two rolls at Will-3: 3% for Will 10, and 91% for Will 18."""
    wizard = caster("Sleep", skill=8)
    wizard = wizard.with_build(bought=wizard.build.bought | {"will": will})
    assert bool(plan(facing(wizard, yards=1)).casting) == casts


def test_a_missile_in_the_hand_is_thrown_before_any_healing():
    holding = caster("Fireball", "Major Healing").with_state(charged={"Fireball": 2})
    assert plan(losing(facing(holding, yards=3), 7)).card.weapon == "ball"


@pytest.mark.parametrize(
    ("first", "stays"),
    [
        (caster("Light"), True),
        (caster("Light", skill=14), False),
        (ann(skill=9, dx=-1), True),
        (ann(MAUL, skill=9, dx=-1), False),
        (ann(skill=10, dx=-1), False),
        (caster("Light").but(tactics="reckless"), False),
    ],
)
def test_a_caster_or_a_poor_fighter_leaves_the_melee_to_its_friends(first, stays):
    assert (plan(beside_a_knight(first)).reason == STAYS_BACK) == stays


def test_a_caster_fights_a_foe_who_is_upon_it():
    assert plan(beside_a_knight(caster("Light"), yards=1)).card.maneuver == "attack"


@pytest.mark.parametrize(("knight_at", "reason"), [(1, "Closes in"), (20, STAYS_BACK)])
def test_a_caster_follows_its_friends_and_does_not_lead_them(knight_at, reason):
    assert plan(beside_a_knight(caster("Light"), yards=20, knight_at=knight_at)).reason == reason


def test_a_caster_joins_in_when_its_friends_have_fallen_or_get_nowhere():
    game = beside_a_knight(caster("Light"))
    assert plan(game.do(rulings.add_condition, "Cy", "unconscious")).reason != STAYS_BACK
    game = beside_a_knight(caster("Light")).do(with_fight, round=11)
    assert plan(game).reason != STAYS_BACK
    assert plan(game.hurt(1, who="Bo")).reason == STAYS_BACK


def test_a_mob_does_not_leave_the_fight_to_its_leader():
    mob = (fighter(name, SWORD, dx=-1) for name in ("Di", "Ed"))
    assert plan(beside_a_knight(ann(skill=9, dx=-1), *mob)).reason != STAYS_BACK


@pytest.mark.parametrize("has_shot", [False, True])
def test_an_archer_with_a_crippled_arm_turns_to_a_sword(has_shot):
    game = facing(ann(BOW, SWORD, hp=10), yards=10).do(turns.hold, "Ann", "bow")
    if has_shot:
        game.act(weapon="bow").roll(16).next_turn(2)
    game.hurt(11, location="Left Arm", who="Ann").shrug_off()
    game.campaign = game.campaign.changing("Ann", lambda each: each.with_state(conditions=()))
    for card in (plan(game).card, declarations.default_declaration(game.campaign, "Ann")):
        assert (card.maneuver, card.weapon) == ("ready", "sword")


def test_a_skirmisher_who_has_aimed_shoots_before_it_backs_away():
    game = facing(ann(RIFLE, basic_move=4), yards=2, style="skirmisher")
    assert plan(game).reason == "Backs away to shoot"
    assert plan(game.act(maneuver="aim").next_turn(2)).card.maneuver == "attack"


@pytest.mark.parametrize(("rounds", "winner"), [(9, None), (10, 0)])
def test_a_side_that_has_long_been_helpless_loses_when_time_runs_out(rounds, winner):
    game = facing(fighter("Ann", dx=2), bo(SWORD)).do(rulings.add_condition, "Bo", "paralysed")
    scenario = replace(scenarios.of_fight(game.campaign), round_limit=rounds)
    assert play(scenario, 1, 1).winner == winner


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ({}, 35 / 216),
        ({"effects": [{"do": "add", "slot": "keep_casting.target", "formula": "3"}]}, 108 / 216),
        ({"replaces": ["distraction"]}, 1),
    ],
)
def test_the_risk_of_a_long_casting_follows_the_groups_rules(rule, expected):
    game = Game(ann())
    rules = (Rule.model_validate({"id": "ours", "name": "Ours", "on": True, **rule}),)
    game.do(lambda campaign: campaign.but(rulebook=campaign.rulebook.but(rules=rules)))
    assert chance_to_concentrate(game.sheet("Ann")) == pytest.approx(expected)


def test_those_near_are_measured_from_the_source_whoever_else_has_its_name():
    game = Game(fighter("Cy").but(name="Ann"), ann(), bo(role="npc")).start()
    game.do(with_fight, distances={pair_key("Ann", "Bo"): 2, pair_key("Cy", "Bo"): 9})
    grid = next(ask_who_is_nearby(Draft(game.campaign), "Stench", CheckContext("Ann")))
    answers = Replies("seed", ["Cy", "Ann", "Bo"])(game.campaign, grid).rows
    assert {row.character: each.total for row, each in zip(grid.rows, answers, strict=True)} == {"Cy": None, "Bo": 2}
