"""DR as layers. Bo has 30 HP, so that nothing here calls for a roll unless it says so."""

import pytest

from gurps_desk.model.bonus import ArmorBonus
from gurps_desk.model.rows import Item, ItemModifier
from gurps_desk.model.rule import Rulebook
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.commands import armor_and_weapons
from gurps_desk.play.state import pools
from gurps_desk.play.state.hit_location import find_location
from gurps_desk.rules.derived.trait_parameters import parameters_of
from gurps_desk.rules.packs import edition
from tests.support.game import Game, ann, armor, bo, weapon
from tests.support.hits import blow, hide, row

BREASTPLATE = Item(name="Plate", bonuses=(ArmorBonus(to="dr", amount=5, locations=("torso",), against="frontal"),))
ALL_BUT_THE_FACE = ("torso", "groin", "arm", "leg", "hand", "foot", "neck", "skull")
STEEL = ItemModifier(name="Hardened", bonuses=(ArmorBonus(to="dr", amount=1),))


@pytest.mark.parametrize(
    ("line", "rows", "dr"),
    [
        ("9 cut", [hide(10, "Limited|Heat/Fire"), hide(1)], 1),
        ("9 burn", [hide(10, "Limited|Heat/Fire"), hide(1)], 11),
        ("9 burn magic", [hide(10, "Limited|Heat/Fire")], 10),
        ("9 burn ice", [hide(10, "Limited|Heat/Fire"), hide(3, "Limited, Cold, Acid")], 3),
        ("9 cut", [hide(10, "Limited|Fire", parameters={"damage-resistance.only": "cutting"})], 10),
        ("9 cor", [row("Damage Resistance", "Limited|Acid", levels=5)], 5),
        ("9 pi+", [hide(4, "Limited (Piercing)")], 4),
        ("9 cut silver", [hide(10, "Bane|Silver"), armor(2)], 2),
        ("9 cut", [BREASTPLATE], 5),
        ("9 cut from the side", [BREASTPLATE], 0),
        ("9 cut from behind", [hide(4, "Directional|Back"), hide(2, "Directional|Front")], 4),
        ("9 cr", [armor(4).but(notes="Flexible; 2 DR versus crushing")], 2),
        ("9 imp", [armor(2).but(notes="Holdout: -2; -1 DR vs. impaling.")], 1),
        ("9 cut", [armor(4).but(notes="DR+8 vs. piercing and cutting, DR 1 vs. crushing")], 12),
        ("9(2) cut", [hide(20, "Hardened"), armor(20)], 30),
        ("9(10) cut", [armor(12).but(notes="Hardened 2")], 4),
        ("9(2) cut", [armor(5).but(notes="Hardened leather", modifiers=(STEEL,))], 3),
        ("9 burn touch", [hide(3, "Tough Skin"), armor(1)], 1),
        ("9 burn follow-up", [hide(300, "Hardened")], 0),
        ("9 burn cone", [armor(5, "torso")], 3),
        ("9 imp to the eye", [row("Nictitating Membrane", levels=3)], 3),
        ("9 imp", [row("Nictitating Membrane", levels=3)], 0),
        ("9 burn cone", [armor(6, *ALL_BUT_THE_FACE, "face"), row("Nictitating Membrane", levels=4)], 5),
        ("90(5) cr ex at 3 yd", [armor(6)], 6),
    ],
)
def test_the_dr_that_counts(line, rows, dr):
    assert blow(line, *rows).dr.value == dr


def test_only_hardened_dr_and_force_fields_can_stop_what_ignores_dr():
    assert blow("9 burn", hide(300, "Hardened"), armor(50), tags=("ignores dr",)).dr.value == 3
    assert blow("9 tox", hide(4, "Force Field"), armor(50), tags=("ignores dr", "contact")).dr.value == 4


def test_a_scratch_need_not_pierce_tough_skin():
    assert [blow(f"{n} imp", hide(5, "Tough Skin"), armor(2)).scratches for n in (2, 3)] == [False, True]


def test_the_sheet_shows_the_exceptions_and_keeps_the_total_that_gcs_gives():
    torso = find_location(Game(bo(hide(10, "Limited|Fire"), hide(1), BREASTPLATE)).sheet(), "")
    assert (torso.dr().value, torso.usual_dr.value) == (11, 6)
    assert torso.special_dr == {"fire": 16, "attacks from behind": 1}


def dr_at(game, location):
    return find_location(game.sheet(), location).usual_dr.value


def test_ablative_dr_is_lost_all_over_and_heals_with_hp():
    game = Game(bo(hide(10, "Ablative", name="Bark"), hp=20)).hurt(7, "imp")
    assert (game.left(), dr_at(game, "arm")) == (30, 3)
    game.hurt(5, "pi").shrug_off()
    assert (game.left(), dr_at(game, "arm")) == (28, 0)
    draft = Draft(game.campaign)
    pools.take(draft, "Bo", "hp", -2, "healed")
    game.campaign = draft.campaign
    assert dr_at(game, "torso") == 2


def test_semi_ablative_dr_loses_a_point_for_each_full_ten():
    assert dr_at(Game(bo(hide(40, "Semi-Ablative"))).hurt(29, "imp"), "torso") == 38


def test_corrosion_eats_the_outer_layer_first_at_one_place_and_can_be_repaired():
    game = Game(bo(hide(20), armor(2))).hurt(15, "cor")
    assert [(each.points, each.natural) for each in game.sheet().state.lost_dr] == [(2, False), (1, True)]
    assert [dr_at(game, place) for place in ("torso", "vitals", "arm")] == [19, 19, 22]
    assert dr_at(game.do(armor_and_weapons.repair, "Bo", game.sheet().state.lost_dr[0]), "torso") == 21


def test_turning_away_hides_the_face_from_a_cone_but_not_from_an_area():
    suit = armor(6, *ALL_BUT_THE_FACE)
    lines = ("9 burn cone", "9 burn cone from behind", "9 burn area from behind")
    assert [blow(line, suit).dr.value for line in lines] == [3, 6, 3]


def test_the_working_says_when_dr_is_an_average():
    assert "-3 large-area DR" in blow("9 burn cone", armor(5, "torso")).injury.inline()


@pytest.mark.parametrize(("eyes_count", "injury"), [(True, 9 - 3), (False, 9 - 6)])
def test_a_gm_can_leave_the_eyes_out_of_large_area_dr(eyes_count, injury):
    book = next(rule for rule in edition("4e").rules if rule.id == "tagged-damage")
    ours = book.but(id="ours", replaces=(book.id,), settings=(book.settings[0].but(value=eyes_count),))
    game = Game(bo(armor(6, *ALL_BUT_THE_FACE, "face"), hp=20))
    game.campaign = game.campaign.but(rulebook=game.campaign.rulebook.but(rules=(ours,)))
    assert game.hurt(9, "tox", tags=("cone",)).left() == 30 - injury


@pytest.mark.parametrize(("correction", "injury"), [({}, 10 - 3), ({"hardened": 1}, 10 - 6), ({"only": "fire"}, 10)])
def test_the_parameters_of_worn_armor_can_be_corrected(correction, injury):
    plate = armor(6).but(parameters={f"damage-resistance.{name}": value for name, value in correction.items()})
    assert blow("10 pi (2)", plate).injury.value == injury


def test_armor_shows_the_parameters_that_its_notes_give():
    shown = parameters_of(armor(6).but(notes="Hardened 2, Ablative"), Rulebook())
    given = {each.setting.id: each.as_written for each in shown if each.as_written}
    assert given == {"hardened": 2, "wear": "ablative"}


@pytest.mark.parametrize(("modifiers", "dr"), [((), 0), (("Force Field",), 4), (("Includes Eyes",), 4)])
def test_dr_given_by_its_level_leaves_the_eyes_bare(modifiers, dr):
    assert blow("9 imp to the eye", row("Damage Resistance", *modifiers, levels=4)).dr.value == dr


def test_dr_that_a_divisor_brings_to_nothing_is_still_in_the_working():
    game = Game(ann(weapon("awl", "Broadsword", "1d", "imp", divisor=5)), bo(armor(4, "torso"))).start()
    game.act().roll(10, 15, 2)
    assert game.left() == 6
    assert any("DR after the armor divisor" in each.working for each in game.campaign.log)
