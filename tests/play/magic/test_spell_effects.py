"""What spells and potions leave on their subjects, and for how long."""

import pytest

from gurps_desk.core.errors import DeskError
from gurps_desk.model.magic import MagicEffect
from gurps_desk.model.rows import Item
from gurps_desk.model.state import Condition
from gurps_desk.model.task import PassTime
from gurps_desk.play import engine
from gurps_desk.play.commands import cast_spell, game_clock, rulings
from gurps_desk.play.state.attacks.defense_choices import baseline_defense
from gurps_desk.storage.campaign_file import read_campaign, write_campaign
from tests.support.game import SWORD, Game, bo, trait
from tests.support.wizard import cast, spell, usual, wizard


def lapse(game, choice="end"):
    return game.do(game_clock.advance_to_next_event).choose(choice).do(game_clock.advance, 1)


@pytest.mark.parametrize("edition", ["4e", "3e"])
def test_armor_stops_damage_until_it_lapses(edition):
    game = cast(Game(wizard(), bo(), edition=edition), "Armor", "Bo", level=3).roll(10)
    assert (game.left("fp", "Ann"), game.hurt(4).left()) == (14, 9)
    assert lapse(game).hurt(2).left() == 7


def test_a_spell_stops_running_when_its_subject_dies_or_loses_it():
    for change in (lambda game: game.hurt(99), lambda game: game.do(rulings.end_condition, "Bo", "armor_spell")):
        game = cast(Game(wizard(), bo()), "Armor", "Bo", level=3).roll(10)
        assert len(game.campaign.countdowns) == 1
        assert change(game).campaign.countdowns == ()


def test_upkeep_keeps_the_effect_for_another_span():
    game = lapse(cast(Game(wizard(), bo()), "Armor", "Bo", level=3).roll(10), "keep")
    assert (game.left("fp", "Ann"), game.conditions()) == (20 - 6 - 3, {"armor_spell": 3})
    assert (lapse(game).conditions(), game.campaign.clock) == ({}, 122)


def test_calling_a_spell_off_ends_its_effect():
    game = cast(Game(wizard(), bo()), "Armor", "Bo").roll(10)
    assert game.do(rulings.cancel_countdown, game.campaign.countdowns[0].id).conditions() == {}


@pytest.mark.parametrize(("second", "kept"), [(1, 2), (2, 2), (3, 3)])
def test_of_two_castings_only_the_stronger_counts(second, kept):
    game = cast(cast(Game(wizard(), bo()), "Armor", "Bo", level=2).roll(10), "Armor", "Bo", level=second).roll(10)
    assert (game.conditions(), len(game.campaign.countdowns)) == ({"armor_spell": kept}, 1)


@pytest.mark.parametrize(("magery", "level"), [(2, 5), (6, 6)])
def test_only_talent_lifts_a_spells_limit(magery, level):
    game = cast(Game(wizard(magery=magery), bo()), "Armor", "Bo", level=7).roll(10)
    assert game.conditions()["armor_spell"] == level


def test_shield_and_haste_help_a_dodge():
    game = cast(cast(Game(wizard(), bo()), "Shield", "Bo", level=2).roll(10), "Haste", "Bo", level=3).roll(10)
    defender = baseline_defense(game.sheet())
    assert (game.sheet().move().value, defender.target(defender.defenses["dodge"]).value) == (5 + 3, 8 + 2 + 3)


@pytest.mark.parametrize("edition", ["4e", "3e"])
def test_might_raises_st_and_damage_but_no_pool(edition):
    sheet = cast(Game(wizard(), bo(), edition=edition), "Might", "Bo", level=4).roll(10).sheet()
    assert [sheet.score(each) for each in ("st", "hp", "fp")] == [14, 10, 10]
    assert str(sheet.basic_damage("swing")) == "2d"


@pytest.mark.parametrize(("armor", "injury"), [(False, 4 * 1.5 + 2), (True, 0)])
def test_a_flaming_weapon_adds_two_after_wounding_if_it_gets_through(armor, injury):
    game = cast(Game(wizard(), bo(hp=20)), "Flaming Weapon", "Ann").roll(10)
    if armor:
        cast(game, "Armor", "Bo", level=4).roll(10)
    assert game.start().act(weapon="sword", location="Torso").roll(10, 15, 4).left() == 30 - injury


@pytest.mark.parametrize(
    ("name", "nature", "more"),
    [
        ("Flaming Weapon", "Vulnerability (Fire x3)", 6),
        ("Flaming Weapon", "Vulnerability (Cold x2)", 2),
        ("Icy Weapon", "Vulnerability (Fire x3)", 2),
        ("Icy Weapon", "Vulnerability (Cold x2)", 4),
    ],
)
def test_only_the_spells_part_of_the_blow_is_fire_or_cold(name, nature, more):
    game = Game(wizard(), bo(trait(nature), hp=20)).do(rulings.add_condition, "Ann", name.lower().replace(" ", "_"))
    assert game.start().act(weapon="sword", location="Torso").roll(10, 15, 4).left() == 30 - 6 - more


def test_resist_fire_stops_a_flaming_weapons_fire_but_not_its_edge():
    game = cast(cast(Game(wizard(), bo(hp=20)), "Flaming Weapon", "Ann").roll(10), "Resist Fire", "Bo").roll(10)
    assert game.start().act(weapon="sword", location="Torso").roll(10, 15, 4).left() == 30 - 6


def test_fit_does_not_speed_the_return_of_upkeep():
    caster = wizard()
    caster = caster.with_build(traits=(*caster.build.traits, trait("Fit")))
    game = lapse(lapse(cast(Game(caster, bo()), "Armor", "Bo", level=3).roll(10), "keep"))
    game.do(engine.queue, PassTime(task="time", until=game.campaign.clock + 30 * 60, resting=("Ann",)))
    assert game.left("fp", "Ann") == 20 - 6 - 3 + 3


def test_resist_fire_stops_fire_and_nothing_else():
    game = cast(Game(wizard(), bo()), "Resist Fire", "Bo").roll(10)
    assert (game.hurt(2, "burn").left(), game.hurt(2).left()) == (10, 8)


def test_each_spell_on_is_minus_one_until_nothing_is_left_of_it():
    game = cast(cast(Game(wizard(), bo()), "Light").roll(10), "Daze", "Bo").roll(8, 12)
    assert (game.conditions(), cast(game, "Detect Magic").target()) == ({"dazed": 1}, 12)
    game.roll(10).do(rulings.end_condition, "Bo", "dazed")
    assert cast(game, "Detect Magic").target() == 13


def test_a_spell_does_not_shorten_a_condition_that_is_already_there():
    game = cast(Game(wizard(), bo().with_state(conditions=(Condition(kind="dazed"),))), "Daze", "Bo").roll(8, 12)
    assert game.do(game_clock.advance, 120).conditions() == {"dazed": 1}


@pytest.mark.parametrize("edition", ["4e", "3e"])
def test_sleep_lasts_until_its_subject_is_woken_and_is_not_a_spell_on(edition):
    game = cast(Game(wizard(), bo(), edition=edition), "Sleep", "Bo").roll(8, 12).do(game_clock.advance, 600)
    assert ("sleeping" in game.conditions(), game.campaign.countdowns) == (True, ())


def test_a_spell_with_no_known_effect_says_so():
    assert "Light takes effect. What it does is left to the GM" in cast(Game(wizard()), "Light").roll(10).log


def test_the_gm_gives_a_spell_effects_of_its_own():
    effects = (
        MagicEffect(do="modifier", name="Cursed", amount="-1", energy=1),
        MagicEffect(do="damage", name="tox", amount="1d"),
    )
    game = Game(wizard().with_build(spells=(spell("Light").but(effects=effects),)), bo())
    assert cast(game, "Light", "Bo", level=2).roll(10, 3).left() == 7
    assert game.call_for("Bo", "stat", "ht").target() == 8
    assert "Cursed" not in lapse(game.roll(10)).conditions()


@pytest.mark.parametrize(("name", "skill", "healed"), [("Minor Healing", 12, 3), ("Major Healing", 15, 6)])
def test_a_healing_spell_restores_by_its_level(name, skill, healed):
    game = cast(Game(wizard(skill=skill), bo().with_state(spent={"hp": 9})), name, "Bo", level=3).roll(10)
    assert (game.left(), game.left("fp", "Ann")) == (1 + healed, 20 - 3 + (skill >= 15))


def test_a_potion_heals_and_is_used_up():
    game = Game(wizard(Item(id="p", name="Potion of Minor Healing")), bo().with_state(spent={"hp": 6}))
    assert game.do(cast_spell.use_item, "Ann", "p", "Bo").roll(4).left() == 8
    with pytest.raises(DeskError, match="none of that left"):
        game.do(cast_spell.use_item, "Ann", "p", "Bo")


def test_a_stored_potion_can_be_used_outside_a_fight_only():
    owner = wizard().with_build(stored=(Item(id="p", name="Potion of Minor Healing"),))
    game = Game(owner, bo().with_state(spent={"hp": 6})).do(cast_spell.use_item, "Ann", "p", "Bo").roll(4)
    assert (game.left(), game.sheet("Ann").build.stored[0].quantity) == (8, 0)
    with pytest.raises(DeskError, match="none of that left"):
        Game(owner, bo()).start().do(cast_spell.use_item, "Ann", "p", "Bo")


def test_flasks_of_several_doses_give_every_dose():
    effects = (MagicEffect(name="haste", amount="2", seconds=30),)
    game = Game(wizard(Item(id="p", name="Tonic", quantity=2, max_uses=2, effects=effects)))
    for left in (3, 2, 1, 0):
        assert f"uses Tonic: {left} left" in game.do(cast_spell.use_item, "Ann", "p", "Ann").log
    assert (game.conditions("Ann"), game.do(game_clock.advance, 30).conditions("Ann")) == ({"haste": 2}, {})


def test_magic_resistance_may_spoil_a_potion():
    game = Game(wizard(Item(id="p", name="Paut")), bo(SWORD, trait("Magic Resistance", 2)).with_state(spent={"fp": 5}))
    assert game.do(cast_spell.use_item, "Ann", "p", "Bo").target() == 12
    assert game.roll(12).left("fp") == 5


@pytest.mark.parametrize(("choice", "held"), [("keep", {"haste": 1}), ("end", {})])
@pytest.mark.parametrize("rules", [(), ("three-second-round",)])
def test_a_spell_that_runs_out_in_a_saved_fight_is_kept_up_or_ends_at_once(tmp_path, rules, choice, held):
    game = cast(Game(wizard(), bo(), rules=rules).start(), "Haste", "Bo", seconds=1, lasts=4).roll(10)
    while not game.prompt:
        game.next_turn()
    write_campaign(game.campaign, tmp_path / "fight.gurps")
    game.campaign = read_campaign(tmp_path / "fight.gurps")
    assert game.choose(choice).conditions() == held


def test_a_spell_that_needs_concentration_is_three_against_the_next():
    caster = wizard()
    reading = caster.build.spells[0].but(id="reading", name="Mind-Reading", casting_cost="4")
    game = Game(caster.with_build(spells=(*caster.build.spells, reading)), bo())
    cast(cast(game, "Mind-Reading", "Bo").roll(10), "Light").roll(10)
    assert cast(game, "Light").target() == 14 - 3 - 1


def test_an_area_spell_costs_at_least_what_its_line_says():
    caster = wizard()
    spells = tuple(each.but(casting_cost="1/2 (min 2)") for each in caster.build.spells if each.name == "Fog")
    game = Game(caster.with_build(spells=spells), bo())
    assert [usual(game, "Fog", radius=yards).energy for yards in (1, 6)] == [2, 3]
