"""The game clock: rest, healing, countdowns and spells."""

import pytest

from gurps_desk.core.errors import DeskError
from gurps_desk.core.units import DAY
from gurps_desk.model.magic import Casting
from gurps_desk.model.rows import Spell
from gurps_desk.model.state import Bleeding, Wound
from gurps_desk.model.weapon import Damage, Default, Weapon
from gurps_desk.play.advancement import game_sessions
from gurps_desk.play.commands import cast_spell, declarations, fight, game_clock, healing, rulings, turns
from gurps_desk.play.state import idle_skills
from gurps_desk.play.views import combatant_status
from tests.support.game import Game, ann, bo, fighter
from tests.support.small_campaigns import EVENING

SLEEP = Spell(
    name="Sleep",
    fixed_level=15,
    casting_cost="4",
    maintenance_cost="Half",
    casting_time="3 sec",
    duration="1 min",
    resisted_by="HT",
)


def wounded(amount, type="tox", **rules):
    game = Game(ann(skills={"First Aid": 12}), bo(), **rules).hurt(amount, type)
    game.shrug_off()
    return game


def test_rest_restores_a_point_of_fatigue_in_ten_minutes_however_they_are_split():
    game = Game(bo()).do(healing.set_pool, "Bo", "fp", 5).do(game_clock.advance, 3600)
    assert game.left("fp") == 5
    assert game.do(game_clock.advance, 900, ["Bo"]).do(game_clock.advance, 300, ["Bo"]).left("fp") == 7


def test_each_day_of_rest_brings_a_healing_roll_until_the_wound_is_gone():
    game = wounded(2).do(game_clock.advance, 30 * DAY, ["Bo"]).roll(10, 11, 10)
    assert (game.prompt, game.left(), game.sheet().state.wounds, game.campaign.clock) == (None, 10, (), 30 * DAY)


def test_first_aid_heals_at_least_one_and_only_once():
    game = wounded(4).do(healing.treat, "Ann", "Bo").roll(12)
    assert (str(game.prompt.dice), game.campaign.clock) == ("1d-3", 1800)
    assert game.roll(-2).left() == 7
    assert str(game.campaign.log[-1].working) == "-2 on 1d-3"
    with pytest.raises(DeskError, match="First Aid"):
        game.do(healing.treat, "Ann", "Bo")


def test_book_bleeding_ends_after_three_successes_running():
    game = wounded(4, "cut", rules=["book-bleeding"]).hurt(1, "cut").do(game_clock.advance, 600)
    assert game.target() == 9
    assert game.roll(9, 18).prompt.title == "Staying conscious"
    game.roll(7, 7, 7, 7)
    assert (game.prompt, game.left()) == (None, 0)


def test_the_clock_stops_for_a_death():
    game = wounded(19, "cr", rules=["bleeding-wounds"]).do(game_clock.advance, 3600).roll(13, 16)
    assert (game.prompt, game.campaign.clock, game.sheet().character.status) == (None, 300, "dead")


def test_the_knocked_out_wake_in_a_quarter_of_an_hour():
    game = Game(bo()).hurt(6, "tox").roll(16)
    assert game.do(game_clock.advance, 899).sheet().out
    assert not game.do(game_clock.advance, 1).sheet().out


def test_a_timed_condition_modifies_rolls_until_it_ends():
    game = Game(ann(), bo()).start().do(rulings.add_condition, "Ann", "Sand in the eyes", seconds=2, modifier=-3)
    assert [game.next_turn(2).strike().skill().value for _ in range(2)] == [11, 14]


def test_a_long_action_counts_its_owners_turns():
    game = (
        Game(ann(), bo(), rules=["three-second-round"])
        .start()
        .do(rulings.add_countdown, "Picking the lock", "Ann", book_turns=4)
    )
    assert "runs out" not in game.next_turn(3).log
    assert game.next_turn().log.endswith("Ann: Picking the lock runs out")


def casting():
    game = Game(ann().with_build(spells=(SLEEP,)), bo()).start()
    return game.do(
        cast_spell.begin_casting, "Ann", cast_spell.usual_casting(game.campaign, "Ann", SLEEP).but(subject="Bo")
    )


def test_a_spell_counts_down_costs_energy_is_resisted_and_can_be_kept_up():
    game = casting().next_turn(2)
    assert (game.prompt, turns.has_acted(game.campaign, "Ann")) == (None, True)
    game.next_turn(2).roll(10, 6)
    assert ("Bo succumbs to Sleep" in game.log, game.left("fp", "Ann")) == (True, 7)
    game.do(game_clock.advance_to_next_event).choose("keep")
    assert (game.campaign.clock, game.left("fp", "Ann"), game.campaign.countdowns[0].ends_at) == (62, 6, 122)


@pytest.mark.parametrize(("rolls", "left"), [((16,), 9), ((10, 5), 7), ((18, 10), 7)])
def test_a_spell_that_fails_or_is_resisted_does_not_run(rolls, left):
    game = casting().next_turn(4).roll(*rolls)
    assert (game.left("fp", "Ann"), game.campaign.countdowns) == (left, ())


def test_another_maneuver_breaks_off_a_casting():
    assert casting().next_turn(2).act(maneuver="move").campaign.countdowns == ()


def test_first_aid_begins_by_bandaging():
    game = wounded(6, "cr", rules=["bleeding-wounds"]).do(healing.treat, "Ann", "Bo")
    assert (game.prompt.title, game.campaign.clock) == ("Bandaging Bo", 60)
    assert (game.roll(12).prompt.title, game.campaign.clock) == ("First Aid for Bo", 1860)


def test_a_bandage_goes_ahead_of_first_aid_and_puts_it_back():
    game = Game(ann(skills={"First Aid": 12}), bo(), fighter("Cy"), rules=["bleeding-wounds"])
    game.hurt(2, "burn").hurt(6, "cr", who="Cy").shrug_off()
    game.do(healing.treat, "Ann", "Bo", wait=False)
    assert "Cy is still bleeding, with a roll in 10 min" in game.log
    game.do(healing.treat, "Ann", "Cy", game.sheet("Cy").state.wounds[0].id, wait=False)
    ends = {each.label: each.ends_at for each in game.campaign.countdowns}
    assert ends == {"Bandaging Cy": 60, "First Aid for Bo": 1860}


def test_someone_who_fails_to_wake_is_not_said_to_have_woken():
    game = Game(bo()).hurt(12, "tox").roll(16).do(game_clock.advance, 3600).roll(11)
    assert "no longer unconscious" not in game.log
    assert "no longer unconscious" in game.do(game_clock.advance, 3600).roll(10).log


def test_a_skill_rolled_in_a_session_counts_as_used_after_days_of_rest():
    game = (
        Game(ann(), bo())
        .do(game_sessions.start_session, EVENING)
        .start()
        .act()
        .roll(15)
        .do(game_clock.advance, 2 * DAY)
    )
    used = [idle_skills.used_this_session(game.campaign, game.sheet("Ann").character, s) for s in ("Broadsword", "Bow")]
    assert used == [True, False]


@pytest.mark.parametrize(
    ("listed", "skill", "dice"),
    [("burn/point", 12, "4d-4"), ("burn ex/2 points", 12, "2d-2"), ("burn/point", 15, "5d-5"), ("burn", 12, "1d-1")],
)
def test_a_missile_spell_does_the_dice_for_its_energy_with_what_high_skill_saved(listed, skill, dice):
    bolt = Weapon(id="bolt", ranged=True, damage=Damage(dice="1d-1", type=listed), defaults=(Default(base="dx"),))
    spell = Spell(id="s", name="Bolt", points=1, fixed_level=skill, weapons=(bolt,))
    game = Game(ann().with_build(spells=(spell,)), bo()).start()
    game.do(cast_spell.begin_casting, "Ann", Casting(spell="s", energy=4)).roll(10)
    assert (game.left("fp", "Ann"), str(game.strike(weapon="bolt").dice)) == (6, dice)


def test_a_missile_spell_is_offered_from_its_casting_until_it_is_thrown():
    bolt = Weapon(id="bolt", ranged=True, damage=Damage(dice="1d", type="burn/point"), defaults=(Default(base="dx"),))
    spell = Spell(id="s", name="Bolt", spell_class="Missile", points=1, fixed_level=12, weapons=(bolt,))
    game = Game(ann().with_build(spells=(spell,)), bo(hp=20)).start()
    game.do(cast_spell.begin_casting, "Ann", Casting(spell="s", energy=2)).roll(10).next_turn(2)
    assert declarations.default_declaration(game.campaign, "Ann").weapon == "bolt"
    assert combatant_status.weapon_note(game.sheet("Ann")) == "Holds 2d Bolt"
    assert game.act(weapon="bolt", distance=2).roll(10, 15, 11).left() == 30 - 11
    assert declarations.default_declaration(game.next_turn(2).campaign, "Ann").weapon == "sword"


def test_a_spell_that_is_applied_is_offered_at_first_and_then_the_one_cast_last():
    known = tuple(Spell(id=name, name=name, points=1, fixed_level=12) for name in ("Light", "Ward", "Sleep"))
    game = Game(ann().with_build(spells=known))
    assert cast_spell.likely_spell(game.sheet("Ann")) == "Sleep"
    for name in ("Light", "Ward", "Light"):
        game.do(cast_spell.begin_casting, "Ann", Casting(spell=name, energy=1, seconds=1)).roll(10)
        assert cast_spell.likely_spell(game.sheet("Ann")) == name


def test_a_missile_spell_that_was_never_thrown_is_gone_by_the_next_fight():
    bolt = Weapon(id="bolt", ranged=True, damage=Damage(dice="1d", type="burn/point"), defaults=(Default(base="dx"),))
    spell = Spell(id="s", name="Bolt", spell_class="Missile", points=1, fixed_level=12, weapons=(bolt,))
    game = Game(ann().with_build(spells=(spell,)), bo()).start()
    game.do(cast_spell.begin_casting, "Ann", Casting(spell="s", energy=2)).roll(10).do(fight.end)
    assert declarations.default_declaration(game.start().campaign, "Ann").weapon == "sword"


@pytest.mark.parametrize(("roll", "heals", "left"), [(10, 3, 8), (10, 8, 10), (14, 3, 5)])
def test_a_spell_heals_only_if_it_works_and_no_more_than_was_lost(roll, heals, left):
    spell = Spell(id="s", name="Mend", points=1, fixed_level=12)
    game = Game(ann().with_build(spells=(spell,)), bo().with_state(spent={"hp": 5}))
    game.do(cast_spell.begin_casting, "Ann", Casting(spell="s", subject="Bo", energy=3, heals=heals)).roll(roll)
    assert game.left() == left


def test_a_bleeding_wound_comes_before_a_worse_one_that_has_been_treated():
    old = Wound(id="old", at=0, injury=6, first_aid_given=True)
    fresh = Wound(id="new", at=0, injury=2, bleeding=Bleeding(next_at=60, needs_rolls=False))
    game = Game(ann().with_state(wounds=(old,)), bo().with_state(wounds=(fresh,)))
    assert [case.wound for case in healing.triage(game.campaign)] == [fresh, old]
