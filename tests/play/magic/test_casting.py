"""The cost, time and roll of a casting, and the classes of spell."""

import pytest

from gurps_desk.core.errors import DeskError
from gurps_desk.core.units import DAY
from gurps_desk.model.rows import Item
from gurps_desk.play.commands import cast_spell, game_clock
from tests.support.game import SWORD, Game, bo, fighter, trait
from tests.support.wizard import cast, spell, usual, wizard


@pytest.mark.parametrize(
    ("name", "skill", "level", "radius", "figures"),
    [
        ("Armor", 14, 3, 1, (6, 3, 1)),
        ("Armor", 20, 3, 1, (4, 1, 1)),
        ("Haste", 14, 2, 1, (4, 2, 2)),
        ("Detect Magic", 9, 1, 1, (2, None, 10)),
        ("Detect Magic", 20, 1, 1, (0, None, 3)),
        ("Detect Magic", 25, 1, 1, (0, None, 2)),
        ("Fog", 14, 1, 5, (3, 2, 1)),
        ("Mass Sleep", 15, 1, 2, (5, None, 6)),
        ("Fireball", 20, 5, 1, (3, None, 3)),
        ("Iron Arm", 20, 1, 1, (1, None, 1)),
    ],
)
def test_energy_upkeep_and_time(name, skill, level, radius, figures):
    casting = usual(Game(wizard(skill=skill)), name, "", level, radius)
    assert (casting.energy, casting.upkeep, casting.seconds) == figures


def test_a_large_subject_costs_more_for_the_same_effect():
    game = cast(Game(wizard(), bo(sm=2)), "Armor", "Bo", level=2).roll(10)
    assert (game.left("fp", "Ann"), game.conditions()) == (20 - 12, {"armor_spell": 2})


def test_distance_and_magic_resistance_hinder_a_spell_which_is_then_harder_to_win():
    game = cast(Game(wizard(), bo(trait("Magic Resistance", 3))), "Daze", "Bo", distance=2)
    assert (game.target(), game.roll(5).target()) == (14 - 2 - 3, 10 + 3)
    assert game.roll(9).conditions() == {}


def test_all_in_an_area_resist_in_one_grid():
    game = Game(wizard(), bo(trait("Magic Resistance", 2)), fighter("Cy"))
    assert cast(game, "Mass Sleep", "Bo", radius=2, others=("Cy",)).target() == 14
    assert [row.target().value for row in game.roll(11).prompt.rows] == [14, 10]
    game.grid(10, 10)
    assert (game.conditions(), "sleeping" in game.conditions("Cy"), game.left("fp", "Ann")) == ({}, True, 14)


def test_healing_one_subject_again_is_minus_three_each_time_that_day():
    game, targets = Game(wizard(), bo(), fighter("Cy")), []
    for name, who in [("Minor", "Bo"), ("Minor", "Bo"), ("Minor", "Bo"), ("Major", "Bo"), ("Minor", "Cy")]:
        targets.append(cast(game, f"{name} Healing", who).target())
        game.roll(7)
    assert targets == [14, 11, 8, 14, 14]
    assert cast(game.do(game_clock.advance, DAY), "Minor Healing", "Bo").target() == 14


def test_healing_oneself_is_at_minus_the_injury():
    assert cast(Game(wizard().with_state(spent={"hp": 4})), "Minor Healing", "Ann").target() == 10


@pytest.mark.parametrize(("skill", "regained"), [(14, 1), (15, 2), (20, 5)])
def test_recover_energy(skill, regained):
    game = Game(wizard(skill=skill).with_state(spent={"fp": 8}))
    assert game.do(game_clock.advance, 600, ["Ann"]).left("fp", "Ann") == 12 + regained


def test_a_powerstone_pays_first_and_regains_a_point_a_day():
    game = cast(
        Game(wizard(Item(id="s", name="3 pt Powerstone", max_uses=3))), "Armor", "Ann", 2, stone="s", upkeep=None
    )
    assert (game.roll(10).left("fp", "Ann"), game.sheet("Ann").state.uses_spent) == (19, {"s": 3})
    assert game.do(game_clock.advance, 2 * DAY).sheet("Ann").state.uses_spent == {"s": 1}


def test_low_mana_is_minus_five_for_all_purposes_and_none_bars_casting():
    game = Game(wizard(skill=15)).do(cast_spell.set_mana, "low")
    assert (usual(game, "Detect Magic").energy, cast(game, "Detect Magic").target()) == (2, 10)
    with pytest.raises(DeskError, match="no mana"):
        cast(game.roll(10).do(cast_spell.set_mana, "none"), "Light")


def test_very_high_mana_gives_energy_back_and_makes_any_failure_backfire():
    game = cast(Game(wizard()).do(cast_spell.set_mana, "very_high"), "Detect Magic").roll(10)
    assert (game.left("fp", "Ann"), game.do(game_clock.advance, 1).left("fp", "Ann")) == (18, 20)
    assert cast(game, "Detect Magic").roll(15).prompt.key.startswith("spell_failure")


def test_a_missile_must_be_cast_before_it_is_thrown():
    game = Game(wizard(), bo()).start()
    assert game.strike(weapon="ball").refusal() == "The spell must be cast first"
    assert cast(game, "Fireball", level=2).roll(10).next_turn(2).strike(weapon="ball").refusal() == ""


def test_a_missile_spell_cannot_be_parried():
    game = cast(Game(wizard(), bo(SWORD, skills={"Broadsword": 14})).start(), "Fireball").roll(10).next_turn(2)
    game.act(weapon="ball", distance=2).roll(8)
    assert {each.refusal for each in game.prompt.choices} == {"", "A missile spell cannot be parried"}


@pytest.mark.parametrize(("rolls", "left", "held"), [((10,), 9, {"Fireball": 2}), ((11, 4), 5, {})])
def test_a_hurt_holder_rolls_will_or_is_struck_by_the_missile(rolls, left, held):
    game = cast(Game(wizard(), bo()).start(), "Fireball", level=2).roll(10).hurt(1, who="Ann")
    assert game.target() == 10
    assert (game.roll(*rolls).left("hp", "Ann"), game.sheet("Ann").state.charged) == (left, held)


def attacked():
    return (
        Game(wizard(), bo(SWORD, skills={"Broadsword": 14})).start().next_turn().act("Bo", maneuver="double").roll(10)
    )


def test_a_blocking_spell_is_a_defense_once_a_turn():
    game = attacked()
    assert (game.target("spell:Iron Arm"), game.refusal("spell:Deflect Missile")) == (14, "It stops only a missile")
    game.roll(14, choice="spell:Iron Arm")
    assert (game.prompt, game.left("hp", "Ann"), game.left("fp", "Ann")) == (None, 10, 19)
    assert game.again("Bo").roll(10).refusal("spell:Iron Arm") == "Only one blocking spell a turn"


def test_a_failed_blocking_spell_lets_the_blow_through():
    assert attacked().roll(15, choice="spell:Iron Arm").prompt.kind == "dice"


def test_a_blocking_spell_may_be_declared_before_the_attack_is_rolled():
    game = Game(wizard(), bo(SWORD, skills={"Broadsword": 14}), rules=["declare-defense-first"]).start().next_turn()
    assert game.act("Bo").choose("spell:Iron Arm").roll(10).target() == 14
    assert (game.roll(12).prompt, game.left("hp", "Ann"), game.left("fp", "Ann")) == (None, 10, 19)


def test_one_who_is_immune_to_a_spells_college_makes_no_roll():
    mind = wizard().with_build(spells=(spell("Daze").but(colleges=("Mind Control",)),))
    game = cast(Game(mind, bo(trait("Immunity to Mind Control"))), "Daze", "Bo").roll(10)
    assert (game.prompt, game.conditions()) == (None, {})


def test_the_odds_of_resisting_allow_for_the_casters_margin():
    game = cast(Game(wizard(), bo()), "Daze", "Bo").roll(9)
    assert (game.target(), game.prompt.number_to_roll(game.prompt.target())) == (10, 5)


def test_using_a_potion_again_gives_the_same_build():
    """Or each simulated fight would leave another build's figures in the caches."""
    game = Game(wizard(Item(id="p", name="Potion of Minor Healing")))
    first, second = (cast_spell.use_item(game.campaign, "Ann", "p", "Ann").character("Ann").build for _ in range(2))
    assert first is second
    assert first.carried[-1].quantity == 0
