"""Who is in a fight, and whose turn it is."""

import random

from hypothesis import given
from hypothesis import strategies as st

from gurps_desk.model.fight import Encounter, Entrant
from gurps_desk.model.task import Attempt, MakeRolls, RollDice
from gurps_desk.play import engine
from gurps_desk.play.commands import combatants, declarations, encounters, fight, healing, rulings, turns
from tests.support.game import BOW, COMBAT_REFLEXES, SWORD, Game, ann, bo, fighter, trait


def names(game, ids=None):
    return [game.campaign.character(each).name for each in ids or game.order]


def ambush(**rules):
    game = Game(ann(), fighter("Bandit", SWORD, role="npc", skills={"Broadsword": 11}), **rules)
    return game.do(fight.join_party).do(fight.join, "Bandit", copies=3).do(fight.start)


def test_order_is_speed_then_dx_then_a_die():
    game = Game(fighter("Hale", ht=4), fighter("Deft", dx=4), fighter("Twin", dx=4), fighter("Fast", dx=5)).start(2, 5)
    assert game.order == ["Fast", "Twin", "Deft", "Hale"]
    assert (game.next_turn(4).campaign.clock, game.campaign.fight.round, game.turn) == (1, 2, "Fast")


def test_copies_are_tracked_apart_and_the_fallen_are_skipped():
    game = ambush(rules=["minor-foes-drop"])
    first, second, _ = game.order[1:]
    game.hurt(10, "burn", who=first)
    assert (game.prompt, game.left(who=second), game.next_turn().turn) == (None, 10, second)
    assert names(game) == ["Ann", "Bandit 1", "Bandit 2", "Bandit 3"]


def test_ending_keeps_wounds_and_drops_combat_conditions_and_unkept_copies():
    game = ambush(rules=["bleeding-wounds"]).hurt(6, who="Ann").roll(11)
    kept, dropped = game.order[1:3]
    game.do(rulings.add_countdown, "Smouldering", dropped, seconds=90).do(fight.end, keep=[kept])
    assert [each.name for each in game.campaign.characters] == ["Ann", "Bandit", "Bandit 1"]
    assert (game.conditions("Ann"), game.campaign.countdowns, game.left(who="Ann")) == ({}, (), 4)
    assert [case.patient.name for case in healing.triage(game.campaign)] == ["Ann"]


def test_a_saved_encounter_brings_the_same_foes_again():
    game = ambush().do(encounters.save_encounter, "Toll bridge").do(fight.end)
    assert names(game.do(fight.join_encounter, game.campaign.encounters[0].id)) == ["Bandit 1", "Bandit 2", "Bandit 3"]


def test_a_late_arrival_rolls_initiative_and_acts_this_round():
    game = Game(ann(), bo(), rules=["rolled-initiative"]).start(6, 3)
    game.do(lambda campaign: campaign.with_character(fighter("Cy"))).do(fight.join, "Cy").roll(5)
    assert game.next_turn().turn == "Cy"


def test_one_who_waits_breaks_into_a_turn_which_then_resumes():
    game = Game(ann(), bo()).start().act(maneuver="wait").next_turn().do(turns.interrupt, "Ann")
    assert (game.turn, turns.has_acted(game.campaign, "Ann")) == ("Ann", False)
    assert (game.act().roll(15).next_turn().turn, game.campaign.fight.round) == ("Bo", 1)


def test_the_card_remembers_and_finds_a_new_target():
    game = ambush(rules=["minor-foes-drop"])
    first, second, _ = game.order[1:]
    game.act(target=first, maneuver="determined").roll(10, 15, 12)
    card = declarations.default_declaration(game.next_turn(3).campaign, "Ann")
    assert (card.maneuver, card.weapon, card.target) == ("determined", "sword", second)


def test_removing_the_target_in_mid_attack_leaves_play_going():
    game = Game(ann(), bo()).start().act().roll(10).do(fight.remove_character, "Bo")
    assert (game.prompt, game.next_turn().turn) == (None, "Ann")


def test_automatic_characters_roll_for_themselves_and_nobody_else():
    game = Game(ann().but(dice="automatic"), bo().but(dice="own")).start().act(modifier=1)
    game.do(engine.roll_the_rest, random.Random(1))
    assert game.prompt.character == "Bo"


def test_a_hidden_combatants_doings_are_secret():
    game = Game(ann(), bo()).start().do(combatants.set_hidden, "Ann", True).act().roll(15)
    assert game.campaign.log[-1].secret


def test_a_quick_contest():
    attempts = (Attempt(character="Ann", kind="stat", name="dx"), Attempt(character="Bo", kind="stat", name="st"))
    game = Game(ann(), bo()).do(engine.queue, MakeRolls(task="contest", attempts=attempts)).grid(13, 14)
    assert game.log.endswith("Ann wins the Quick Contest by 3")


def test_a_fright_check_is_capped_and_a_failure_gives_the_page():
    game = Game(bo(COMBAT_REFLEXES, will=3)).call_for("Bo", "stat", "fright_check")
    assert game.target() == 13
    assert game.roll(16, 10).log.endswith("result 13: see B360")


def test_self_control_and_free_dice():
    greedy = trait("Greed").but(id="greed", self_control=9)
    assert Game(bo(greedy)).call_for("Bo", "self_control", "greed").target() == 9
    assert Game().do(engine.queue, RollDice(task="dice", dice="2D6 + 1", label="Loot")).roll(9).log == "Loot, 2d+1: 9"


def test_the_unfazeable_make_no_fright_check():
    game = Game(bo(trait("Unfazeable"))).call_for("Bo", "check", "fright")
    assert (game.prompt, game.log) == (None, "Bo makes no Fright Check. Unfazeable")


def test_a_leader_leads_the_next_fight_too():
    game = Game(ann(), bo()).start().do(combatants.set_leader, "Ann", True).do(fight.end).start()
    assert [each.leader for each in game.campaign.fight.combatants] == [True, False]


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), max_size=6))
def test_moves_by_hand_shift_and_pin_only_those_moved(moves):
    game = ambush()
    start, moved = game.order, set()
    expected = list(start)
    for old, new in moves:
        expected.insert(new, who := expected.pop(old))
        moved.add(who)
        assert game.do(combatants.move_to, who, new).order == expected
    assert {each.character for each in game.campaign.fight.combatants if each.placed is not None} == moved
    for who in moved:
        game.do(combatants.move_to, who, None)
    assert game.order == start


def test_an_encounter_can_arrive_hidden():
    ambush = Encounter(id="e", name="Ambush", entrants=(Entrant(character="Bo", copies=2),))
    campaign = fight.join_encounter(Game(bo()).campaign.but(encounters=(ambush,)), "e", hidden=True)
    assert [each.hidden for each in campaign.fight.combatants] == [True, True]


def test_an_archer_who_has_just_been_struck_shoots_back_from_a_yard():
    game = Game(ann(), bo(BOW, skills={"Bow": 12})).start()
    assert game.strike("Bo").distance == 10
    assert game.act().roll("failure").next_turn().strike("Bo").distance == 1
