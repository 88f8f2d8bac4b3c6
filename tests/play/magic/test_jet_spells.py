"""Jet spells, as imported sheets have them."""

import pytest

from gurps_desk.model.rows import Spell
from gurps_desk.model.weapon import Damage, Weapon
from gurps_desk.play.commands import declarations, fight, rulings
from gurps_desk.play.state.magic.casting_figures import CastingFigures
from tests.support.game import SWORD, Game, ann, bo, trait
from tests.support.wizard import cast, usual

FLAME_JET = Spell(
    id="jet spell",
    name="Flame Jet",
    points=1,
    fixed_level=14,
    spell_class="Regular",
    casting_cost="1-3",
    maintenance_cost="Same",
    casting_time="1 sec",
    duration="1 sec.",
    weapons=(Weapon(id="jet", damage=Damage(dice="1d", type="burn/point"), reach="1", fixed_level=14),),
)


def duel():
    caster = ann(SWORD, trait("Magery", 2)).with_build(spells=(FLAME_JET,))
    return Game(caster, bo(SWORD, skills={"Broadsword": 14})).start()


def lit():
    """It is the turn after a casting for 3 energy."""
    return cast(duel(), "Flame Jet", level=3).roll(10).next_turn(2)


def test_a_jet_must_be_cast_first():
    assert duel().strike(weapon="jet").refusal() == "The spell must be cast first"


def test_it_lasts_into_the_next_turn_for_nothing_more_and_is_on_the_card():
    game = lit()
    assert (game.prompt, game.left("fp", "Ann")) == (None, 10 - 3)
    assert declarations.default_declaration(game.campaign, "Ann").weapon == "jet"


def test_it_reaches_a_yard_and_does_a_die_for_each_point_and_cannot_be_parried():
    game = lit()
    assert game.strike(weapon="jet").reach == (1, 3)
    assert game.act(weapon="jet", distance=3).roll(10).refusal("parry:sword") == "No parry against a jet or bolt"
    assert str(game.choose("none").prompt.dice) == "3d"


@pytest.mark.parametrize(("choice", "refusal", "fp"), [("keep", "", 4), ("end", "The spell must be cast first", 7)])
def test_it_goes_out_unless_it_is_kept_up(choice, refusal, fp):
    game = lit().next_turn(2).choose(choice)
    assert (game.strike(weapon="jet").refusal(), game.left("fp", "Ann")) == (refusal, fp)


def test_it_goes_out_when_it_is_called_off():
    game = lit()
    assert game.do(rulings.cancel_countdown, game.campaign.countdowns[0].id).sheet("Ann").state.charged == {}


@pytest.mark.parametrize(("cost", "magery", "most"), [("1-3", 2, 3), ("1 to 3", 0, 3), ("1-3", 5, 5)])
def test_its_highest_level_is_the_listed_one_or_else_magery(cost, magery, most):
    spell = FLAME_JET.but(casting_cost=cost)
    game = Game(ann(trait("Magery", magery)).with_build(spells=(spell,)))
    assert CastingFigures(game.campaign, game.sheet("Ann"), spell, usual(game, "Flame Jet")).most_levels == most


def test_casting_it_again_leaves_one_jet_to_keep_up():
    assert len(cast(lit(), "Flame Jet").roll(10).campaign.countdowns) == 1


def test_it_ends_with_the_fight():
    assert lit().do(fight.end).campaign.countdowns == ()
