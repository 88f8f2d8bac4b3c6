"""Play that does not run straight through: skipped prompts, rulings, the fallen, departures and jumps in time."""

import pytest

from gurps_desk.model.rule import Rule, Rulebook
from gurps_desk.model.task import Answer, Attempt, MakeRolls
from gurps_desk.play import engine
from gurps_desk.play.commands import fight, game_clock, rulings
from tests.support.game import FISTS, RIFLE, Game, ann, armor, bo, fighter


def test_skipped_damage_is_logged():
    game = Game(ann(), bo()).start().act().roll(10).choose("none").do(engine.answer, Answer(skipped=True))
    assert (game.left(), game.campaign.log[-1].text) == (10, "Ann: Damage: 2d cutting to the torso skipped")


def test_the_gms_modifier_shows_in_the_working_of_a_defense_and_of_damage():
    game = Game(ann(), bo()).start().act().roll(10).do(engine.answer, Answer(total=8, modifier=-1))
    assert game.campaign.log[-1].text == "Bo: Dodge, rolled 8 against 7: failure by 1"
    game.do(engine.answer, Answer(total=4, modifier=-2))
    assert game.left() == 7
    assert "4 rolled on 2d, -2 GM's modifier" in next(e.working for e in game.campaign.log if e.kind == "injury")


def test_a_modifier_cannot_take_a_location_roll_off_the_table():
    game = Game(bo()).hurt(1, location="random").do(engine.answer, Answer(total=18, modifier=2))
    assert game.sheet().state.wounds[0].location == "Neck"


def test_a_conditions_modifier_goes_by_its_name():
    game = Game(bo()).do(rulings.add_condition, "Bo", "Mentally stunned", modifier=-1).call_for("Bo", "sense", "vision")
    assert game.prompt.target().inline() == "10 Vision, -1 Mentally stunned"


def test_removing_a_wound_plays_what_recovery_calls_for():
    check = {"do": "check", "id": "relief", "name": "Relief", "moment": "recovery", "roll": "'ht'"}
    game = Game(bo()).hurt(2)
    game.campaign = game.campaign.but(rulebook=Rulebook(rules=(Rule(id="own", name="Own", effects=(check,)),)))
    assert game.do(rulings.remove_wound, "Bo", game.sheet().state.wounds[0].id).shrug_off() == [("Relief", 10)]


def test_reclassing_a_bandaged_wound_does_not_open_it():
    game = Game(bo(), rules=["bleeding-wounds", "no-knockdown"]).hurt(6).do(rulings.stop_bleeding, "Bo")
    (wound,) = game.do(rulings.reclass_wound, "Bo", game.sheet().state.wounds[0].id, "Critical").sheet().state.wounds
    assert (wound.severity, wound.bleeding) == ("Critical", None)


def test_turns_run_out_for_the_fallen_too():
    game = Game(ann(), bo()).start().hurt(2).do(rulings.add_countdown, "Poison", "Bo", book_turns=2)
    game.do(rulings.add_condition, "Bo", "Unconscious").next_turn()
    assert (game.conditions(), game.campaign.countdowns[0].turns_left) == ({"unconscious": 1}, 1)
    assert "Bo: Poison runs out" in game.next_turn().log


def test_one_who_passes_out_makes_no_further_rolls_that_turn():
    game = Game(ann(), bo().with_state(spent={"hp": 10, "fp": 10})).start().next_turn()
    assert game.roll("failure").prompt is None


@pytest.mark.parametrize(("seconds", "left"), [(2, [3]), (600, [])])
def test_a_jump_in_time_counts_down_turns(seconds, left):
    game = (
        Game(ann(), bo()).start().do(rulings.add_countdown, "Lock", "Ann", book_turns=5).do(game_clock.advance, seconds)
    )
    assert [each.turns_left for each in game.campaign.countdowns] == left
    assert [entry.at for entry in game.campaign.log if "runs out" in entry.text] == ([] if left else [5])


def test_aim_does_not_outlast_a_jump_in_time():
    game = Game(ann(RIFLE), bo()).start().act(maneuver="aim").next_turn().do(game_clock.advance, 600).next_turn()
    assert game.strike(distance=2).skill().value == 14


def test_ending_a_fight_keeps_a_roll_that_is_no_part_of_a_turn():
    game = Game(ann(), bo()).start().hurt(20, "burn").do(fight.end)
    assert (game.prompt.title, game.left()) == ("Staying alive", -10)


def test_a_group_still_rolls_when_one_of_it_is_deleted():
    task = MakeRolls(
        task="rolls", attempts=tuple(Attempt(character=who, kind="stat", name="dx") for who in ("Ann", "Bo"))
    )
    assert Game(ann(), bo()).do(engine.queue, task).do(fight.remove_character, "Bo").shrug_off() == [("DX", 12)]


def test_a_grapple_ends_when_its_victim_leaves():
    game = Game(ann(FISTS), bo()).start().act(technique="grapple").roll(10).choose("none").do(fight.leave, "Bo")
    assert game.sheet("Ann").state.stance.grappling == ""


def test_copies_share_weapon_ids_but_not_ammunition():
    game = Game(fighter("Cy", RIFLE, skills={"Guns": 12}, role="npc"), bo(armor(20), dx=-2)).do(
        fight.join, "Cy", copies=2
    )
    first, second = (each.id for each in game.campaign.characters[2:])
    game.do(fight.join, "Bo").do(fight.start).act(first, target="Bo", shots=3).roll("failure")
    assert [game.sheet(who).attack("rifle").shots_left for who in ("Cy", first, second)] == [8, 5, 8]
