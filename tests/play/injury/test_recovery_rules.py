"""The book's rules for falling, waking, exhaustion and treatment."""

import pytest

from gurps_desk.core.errors import DeskError
from gurps_desk.core.units import DAY, HOUR
from gurps_desk.model.bonus import ArmorBonus
from gurps_desk.model.rows import Trait, TraitModifier
from gurps_desk.play.commands import declarations, fight, game_clock, healing, rulings
from tests.support.game import BOW, SHIELD, SWORD, Game, ann, bo

SKILLS = {"Broadsword": 12, "Shield": 12}


def unconscious_at(hp, *others):
    return Game(bo().with_state(spent={"hp": 10 - hp}), *others).do(rulings.add_condition, "Bo", "Unconscious")


def test_bleeding_below_zero_outside_a_fight_calls_for_a_roll_to_stay_conscious():
    game = Game(bo(), rules=["book-bleeding"]).hurt(1, "imp")
    game.do(healing.set_pool, "Bo", "hp", -10).shrug_off()
    game.do(game_clock.advance, 60).roll(12)
    assert (game.left(), game.prompt.title, game.target()) == (-11, "Staying conscious", 9)
    with pytest.raises(DeskError, match="no state to help"):
        game.roll(10).do(healing.treat, "Bo", "Bo")


def test_a_healer_at_zero_hp_must_stay_conscious_to_finish():
    game = Game(bo()).hurt(2).do(healing.set_pool, "Bo", "hp", 0)
    game.do(healing.treat, "Bo", "Bo", game.sheet().state.wounds[0].id)
    assert (game.prompt.title, game.roll(11).left()) == ("Staying conscious", 0)


class TestAKnockdown:
    def wounded(self):
        return Game(ann(), bo(SWORD, SHIELD, skills=SKILLS)).start().act().roll(10).choose("none").roll(4)

    def test_drops_the_weapon_but_not_a_strapped_shield(self):
        game = self.wounded().roll(11)
        assert (game.sheet().state.unready, game.sheet().shield.value) == (("sword",), 2)
        game.next_turn().roll(10).next_turn(2)
        assert declarations.default_declaration(game.campaign, "Bo").maneuver == "ready"

    def test_that_is_resisted_drops_nothing(self):
        assert self.wounded().roll(10).sheet().state.unready == ()

    def test_outside_a_fight_is_forgotten_by_the_next(self):
        game = Game(bo(SWORD)).hurt(6).roll(11).do(fight.join, "Bo")
        assert game.sheet().state.unready == ()


def test_a_crippled_arm_holds_nothing():
    def crippled(arm):
        game = Game(ann(), bo(SWORD, SHIELD, BOW, skills=SKILLS)).start().hurt(6, location=arm)
        return game.roll(10).act().roll(10)

    assert (crippled("Right Arm").sheet().state.unready, crippled("Left Arm").sheet().state.unready) == (("sword",), ())
    assert [crippled(arm).refusal("block:shield") for arm in ("Right Arm", "Left Arm")] == [
        "",
        "The shield arm is crippled",
    ]


class TestWaking:
    def test_at_zero_hp_or_less_ends_the_rolls_until_the_next_injury(self):
        game = unconscious_at(-3, ann()).do(game_clock.advance, HOUR).roll(10).start().next_turn()
        assert (game.turn, game.prompt) == ("Bo", None)
        assert game.hurt(1).next_turn(2).prompt.title == "Staying conscious"

    def test_by_the_gms_word_does_too(self):
        game = unconscious_at(-3, ann()).do(rulings.end_condition, "Bo", "unconscious").start().next_turn()
        assert (game.turn, game.prompt) == ("Bo", None)

    def test_above_minus_hp_is_tried_every_hour(self):
        game = unconscious_at(-9).do(game_clock.advance, DAY).roll(11)
        assert (game.prompt.title, game.campaign.clock) == ("Waking up", 2 * HOUR)

    def test_at_minus_hp_is_tried_once_and_then_death_is_rolled_against(self):
        game = unconscious_at(-15).do(game_clock.advance, 2 * DAY)
        assert (game.prompt.title, game.campaign.clock) == ("Waking up", 12 * HOUR)
        assert (game.roll(11).prompt.title, game.campaign.clock) == ("Surviving until treated", DAY)
        assert game.roll(11).sheet().character.status == "dead"

    def test_is_put_back_by_a_wound_that_passes_minus_hp(self):
        game = unconscious_at(-9).hurt(2).roll(10).do(game_clock.advance, DAY)
        assert game.campaign.clock == 12 * HOUR


@pytest.mark.parametrize("condition", ["Unconscious until treated", "Mortally wounded"])
def test_surgery_stabilizes_and_is_harder_for_each_try(condition):
    game = Game(ann(skills={"Surgery": 14}), bo(ht=6).with_state(spent={"hp": 40}))
    game.do(rulings.add_condition, "Bo", condition, seconds=DAY).do(healing.operate, "Ann", "Bo")
    assert (game.campaign.clock, game.target()) == (HOUR, 14 - 2)
    assert game.roll(13).do(healing.operate, "Ann", "Bo").target() == 14 - 2 - 2
    assert game.roll(10).conditions() == {"unconscious": 1}


@pytest.mark.parametrize(("hp", "healed"), [(19, 3), (20, 6), (35, 9)])
def test_first_aid_heals_in_proportion_to_hp(hp, healed):
    game = Game(ann(skills={"First Aid": 12}), bo(hp=hp - 10)).hurt(5, "tox").hurt(5, "tox")
    assert game.do(healing.treat, "Ann", "Bo").roll(10, 3).left() == hp - 10 + healed


def test_fatigue_stops_at_minus_fp_and_the_rest_comes_off_hp():
    game = Game(bo(hp=30)).hurt(25, "fat")
    assert (game.left("fp"), game.left()) == (-10, 40 - 15)
    assert (game.hurt(3, "fat").left("fp"), game.left()) == (-10, 40 - 18)


@pytest.mark.parametrize(
    ("name", "modifier", "injury"),
    [("Damage Resistance", "Tough Skin", 1), ("DR (Tough Skin)", "", 1), ("Damage Resistance", "Hardened", 0)],
)
def test_blunt_trauma_passes_through_tough_skin(name, modifier, injury):
    bonus = ArmorBonus(to="dr", amount=6, locations=("all",))
    hide = Trait(name=name, bonuses=(bonus,), modifiers=(TraitModifier(name=modifier),))
    assert Game(bo(hide)).hurt(6).left() == 10 - injury
