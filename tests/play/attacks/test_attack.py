"""Attacks by the book, from declaration to wound."""

from fractions import Fraction

import pytest

from gurps_desk.core.errors import DeskError
from gurps_desk.model.rows import Skill, Trait
from gurps_desk.model.weapon import Default, Weapon
from gurps_desk.play.commands import declarations, healing, rulings, turns
from gurps_desk.play.state.attacks.strike import strike_of
from gurps_desk.play.views.attack_odds import AttackOdds
from gurps_desk.rules.evaluation.scope import Situation
from tests.support.game import (
    BOW,
    COMBAT_REFLEXES,
    MACE,
    RIFLE,
    SHIELD,
    SPEAR,
    SWORD,
    Game,
    ann,
    armor,
    bo,
    trait,
    weapon,
)
from tests.support.pausable_work import finished

SWORDSMAN = {"Broadsword": 12, "Shield": 12, "Axe/Mace": 12, "Rapier": 12}


@pytest.mark.parametrize(("edition", "dodge", "parry", "block", "hp"), [("4e", 10, 11, 11, 10), ("3e", 9, 10, 10, 12)])
def test_the_same_attack_on_both_editions(edition, dodge, parry, block, hp):
    """Third edition: Move 5, half skill, PD 2 + 2, hit points from HT. Fourth: +3 and DB 2, hit points from ST."""
    game = Game(ann(dx=4), bo(SWORD, SHIELD, armor(2, pd=2), skills=SWORDSMAN, ht=2), edition=edition).start().act()
    assert game.target() == 14
    game.roll(10)
    assert [game.target(key) for key in ("dodge", "parry:sword", "block:shield")] == [dodge, parry, block]
    game.roll(13, 5)
    assert (game.prompt, game.left()) == (None, hp - 4)


def test_passive_defense_alone_gives_a_roll():
    game = Game(ann(), bo(armor(0, pd=3)), edition="3e").start().act(facing="behind").roll(10)
    assert (game.prompt.likely, game.target()) == ("passive", 3)


@pytest.mark.parametrize(("points", "level"), [(Fraction(1, 2), 10), (1, 11), (4, 13), (16, 15), (24, 16)])
def test_third_edition_prices_reach_the_attack_roll(points, level):
    character = ann().with_build(skills=(Skill(name="Broadsword", points=points),))
    assert Game(character, bo(), edition="3e").strike().skill().value == level


@pytest.mark.parametrize(("aimed", "distance", "target"), [(0, 2, 14), (0, 10, 6), (1, 10, 13), (4, 10, 16)])
def test_third_edition_snap_shots_and_aim(aimed, distance, target):
    gun = RIFLE.but(weapons=(RIFLE.weapons[0].but(snap_shot=12),))
    game = Game(ann(gun), bo(), edition="3e").start()
    for _ in range(aimed):
        game.act(maneuver="aim").next_turn(2)
    assert game.strike(distance=distance).skill().value == target


@pytest.mark.parametrize(
    ("damage", "type", "location", "lost"),
    [(8, "imp", "torso", 10), (3, "imp", "vitals", 9), (3, "cr", "brain", 4), (4, "imp", "far leg", 4)],
)
def test_third_edition_wounding(damage, type, location, lost):
    assert Game(bo(), edition="3e").hurt(damage, type, location).left() == 10 - lost


def test_third_edition_stuns_even_when_the_knockdown_roll_is_made():
    game = Game(bo(), edition="3e").hurt(6, "burn").roll(8)
    assert (game.conditions(), game.sheet().state.posture) == ({"shock": 6, "stunned": 1}, "standing")


def test_third_edition_death_checks_come_every_five_points():
    assert len(Game(bo(), edition="3e").do(healing.set_pool, "Bo", "hp", -21).shrug_off()) == 3


@pytest.mark.parametrize(
    ("fields", "target"),
    [
        ({"maneuver": "determined"}, 18),
        ({"maneuver": "move_and_attack"}, 9),
        ({"location": "Vitals"}, 11),
        ({"location": "random"}, 14),
        ({"options": {"deceptive": 2}}, 10),
        ({"options": {"rapid_strike": 1}}, 8),
        ({"modifier": -3}, 11),
    ],
)
def test_melee_modifiers(fields, target):
    assert Game(ann(), bo()).strike(**fields).skill().value == target


def test_a_deceptive_attack_stops_at_skill_ten():
    game = Game(ann(), bo()).start()
    with pytest.raises(DeskError, match="below 10"):
        game.act(options={"deceptive": 3})
    assert game.act(options={"deceptive": 2}).roll(9).target() == 6


@pytest.mark.parametrize(
    ("yards", "modifier"), [(1, 0), (2, 0), (3, -1), (4, -2), (10, -4), (11, -5), (100, -10), (101, -11), (1000, -16)]
)
def test_range(yards, modifier):
    assert Game(ann(RIFLE), bo()).strike(distance=yards).skill().value == 14 + modifier


@pytest.mark.parametrize(("inches", "modifier"), [(72, 0), (36, -2), (12, -4), (108, 1), (1, -11)])
def test_size_of_an_object(inches, modifier):
    assert Game(ann(RIFLE)).strike(distance=2, size=inches).skill().value == 14 + modifier


@pytest.mark.parametrize(("shots", "bonus"), [(4, 0), (5, 1), (12, 2), (49, 5), (99, 6), (100, 7), (200, 8)])
def test_rapid_fire_bonus(shots, bonus):
    gun = weapon("gun", "Guns", ranged=True, rate_of_fire="300")
    assert Game(ann(gun), bo()).strike(distance=2, shots=shots).skill().value == 14 + bonus


def test_two_shells_of_nine_at_margin_seven_score_eight_hits_and_a_dodge_avoids_some():
    shotgun = weapon("shotgun", "Guns", "1d", "pi", ranged=True, rate_of_fire="2x9", recoil="1", shots="2(3i)")
    game = Game(ann(shotgun), bo(hp=90)).start().act(distance=2, shots=2).roll("made it by 7").roll("made it by 2")
    game.grid(1, 2, 3, 4, 5)
    assert "scores 8 hits" in game.log
    assert game.left() == 85
    assert game.sheet("Ann").attacks[0].shots_left == 0


def test_reloading_counts_down_in_turns():
    game = Game(ann(BOW), bo()).start().act(distance=2).roll(15).next_turn(2)
    assert declarations.default_declaration(game.campaign, "Ann").maneuver == "ready"
    game.act(maneuver="ready")
    assert game.sheet("Ann").attacks[0].shots_left == 0
    assert turns.has_acted(game.next_turn(2).campaign, "Ann")
    assert declarations.default_declaration(game.next_turn(2).campaign, "Ann").maneuver == "attack"


def test_half_damage_at_long_range():
    assert Game(ann(BOW, skill=25), bo(hp=90)).start().act(distance=150).roll(10, 15, 5).left() == 96


@pytest.mark.parametrize(
    ("gear", "maneuver", "bonuses"), [(RIFLE, "aim", [3, 4, 5, 5]), (SWORD, "evaluate", [1, 2, 3, 3])]
)
def test_aim_and_evaluate_carry_across_turns(gear, maneuver, bonuses):
    game = Game(ann(gear), bo()).start()
    assert [game.act(maneuver=maneuver).next_turn(2).strike(distance=1).skill().value - 14 for _ in bonuses] == bonuses
    assert game.act(maneuver="move").next_turn(2).strike(distance=1).skill().value == 14


def test_a_feint_lowers_the_next_turns_defense_only():
    game = Game(ann(), bo()).start().act(maneuver="feint").roll(9, 8).next_turn(2)
    assert game.act().roll(10).target() == 8 - 3
    assert game.roll("success").next_turn(2).act().roll(10).target() == 8


def test_all_out_attack_gives_two_blows_and_no_defense():
    game = Game(ann(), bo(SWORD, skills=SWORDSMAN)).start().act(maneuver="double").roll(15).again().roll(15)
    assert (game.prompt, turns.has_acted(game.campaign, "Ann")) == (None, True)
    assert game.next_turn().act("Bo").roll(10).prompt.kind == "dice"


def test_a_strong_attack_adds_two_or_one_a_die():
    game = Game(ann(weapon("axe", "Axe/Mace", "3d")), bo()).start().act(maneuver="strong").roll(10, 15)
    assert str(game.prompt.dice) == "3d+3"


@pytest.mark.parametrize(
    ("gear", "traits", "second"),
    [
        (SWORD, (), 5),
        (weapon("sword", "Rapier", parry="0F"), (), 7),
        (SWORD, (trait("Weapon Master (Swords)"),), 7),
        (weapon("sword", "Rapier", parry="0F"), (trait("Trained by a Master"),), 8),
    ],
)
def test_further_parries(gear, traits, second):
    game = Game(ann(), bo(gear, *traits, skills=SWORDSMAN)).start().act(maneuver="double").roll(10)
    assert game.roll("success", choice="parry:sword").again().roll(10).target("parry:sword") == second


def test_a_retreat_covers_one_foe_and_a_shield_blocks_once():
    game = Game(ann(), bo(SWORD, SHIELD, COMBAT_REFLEXES, skills=SWORDSMAN)).start().act(maneuver="double").roll(10)
    assert [game.target(key, "retreat") for key in ("dodge", "parry:sword", "block:shield")] == [14, 13, 13]
    game.roll("success", choice="block:shield", options=("retreat",)).again().roll(10)
    assert (game.target("dodge"), [each.key for each in game.prompt.options]) == (14, ["feverish"])
    assert game.refusal("block:shield")


def test_a_shield_does_nothing_against_bullets_but_dropping_does():
    game = Game(ann(RIFLE), bo(SHIELD, skills=SWORDSMAN)).start().act(distance=2).roll(10)
    assert (game.target("dodge"), game.target("dodge", "drop")) == (8, 11)
    assert game.roll(9, options=("drop",)).sheet().state.posture == "lying"


def test_an_unbalanced_weapon_cannot_parry_after_attacking():
    game = Game(ann(MACE), bo(SWORD, skills=SWORDSMAN)).start().act().roll(15).next_turn().act("Bo").roll(10)
    assert game.refusal("parry:mace") == "Unbalanced after attack"


def test_posture_stun_and_facing_lower_a_defense():
    game = (
        Game(ann(), bo()).start().do(rulings.set_posture, "Bo", "kneeling").do(rulings.add_condition, "Bo", "Stunned")
    )
    assert game.act(facing="side").roll(10).target() == 8 - 2 - 4 - 2


def test_all_out_defense_gives_a_second_different_defense():
    game = Game(ann(), bo(SWORD, skills=SWORDSMAN)).start().next_turn().act("Bo", maneuver="defense_double").next_turn()
    game.act().roll(10).roll(12, choice="parry:sword")
    assert (game.prompt.likely, game.target()) == ("dodge", 8)


@pytest.mark.parametrize(
    ("table", "rolls", "injury"), [(3, [5], 11), (5, [5], 6), (4, [5], 3), (6, [], 8), (10, [5], 1)]
)
def test_a_critical_hit_allows_no_defense(table, rolls, injury):
    assert Game(ann(MACE), bo(armor(4), st=90)).start().act().roll(4, table, *rolls).left() == 100 - injury


def test_a_critical_miss_gives_the_page_or_the_gms_words():
    game = Game(ann(), bo()).start().act().roll(18, 7)
    assert "Critical miss table, result 7: see B556" in game.log
    assert "butterfingers" in game.do(rulings.fill_table, "critical_miss", {9: "butterfingers"}).act().roll(18, 9).log


def test_a_miss_by_one_at_the_vitals_hits_the_torso():
    assert Game(ann(SPEAR), bo(hp=90)).start().act(location="Vitals").roll(12, 15, 4).left() == 92


def test_shove_slam_and_grapple():
    game = Game(ann(st=4), bo()).start().act(technique="shove").roll(10, 15, 4)
    assert (game.shrug_off(), game.left()) == ([("Keeping one's feet", 10)], 10)
    game = Game(ann(), bo()).start().act(technique="slam", speed=5).roll(10, 15)
    assert str(game.prompt.dice) == "1d-2"
    game.roll(4, 1)
    assert (game.left(), game.left(who="Ann"), game.sheet().state.posture) == (6, 9, "lying")
    game = Game(ann(), bo()).start().act(technique="grapple").roll(10, 15).next_turn()
    assert game.call_for("Bo", "stat", "dx").shrug_off() == [("DX", 6)]
    assert game.act("Bo", technique="break_free").roll(5, 14).conditions() == {}


def test_an_edit_in_mid_attack_changes_only_later_prompts():
    game = Game(ann(), bo()).start().act().roll(14)
    game.do(lambda campaign: campaign.with_character(ann(skill=8)).with_character(bo(dx=4)))
    assert (game.prompt.character, game.target()) == ("Bo", 9)


@pytest.mark.parametrize("entry", ["19", "2", "made it by 14", "7 7 1", "soon"])
def test_an_impossible_roll_is_refused(entry):
    with pytest.raises(DeskError):
        Game(ann(), bo()).start().act().roll(entry)


@pytest.mark.parametrize("entry", [" 11 ", "3 4 4", "3+4+4", "Made it by 3", "+3", "success by 3"])
def test_ways_to_type_a_roll(entry):
    assert Game(ann(), bo()).start().act().roll(entry).campaign.agenda[0].answers[0].total == 11


def test_forecast():
    """Skill 10 hits on 108 of 216, 4 of them critical; Dodge 8 fails on 160; 2d crushing averages 7."""
    strike = Game(ann(MACE, skill=10), bo(hp=90)).strike()
    forecast = finished(AttackOdds(strike, strike.foe).at(10))
    past = Fraction(4, 216) + Fraction(104, 216) * Fraction(160, 216)
    assert forecast == (Fraction(1, 2), past, 7 * past)


@pytest.mark.parametrize(("skill", "entry", "asked"), [(14, "miss", None), (20, "18", "Critical miss table")])
def test_a_plain_or_critical_miss_at_the_vitals_is_no_near_miss(skill, entry, asked):
    game = Game(ann(SPEAR, skill=skill), bo()).start().act(location="Vitals").roll(entry)
    assert (game.prompt and game.prompt.title) == asked


def test_a_retreat_is_no_help_against_the_same_foes_shot():
    game = Game(ann(SWORD, BOW), bo()).start().act().roll(10).roll(5, options=("retreat",))
    assert game.do(turns.hold, "Ann", "bow").act(weapon="bow", distance=2).roll(10).target("dodge") == 8


def test_book_rules_that_refine_each_other_leave_no_replaced_term():
    sheet = Game(bo(), edition="3e").sheet()
    multiplier = sheet.work("damage.multiplier", Situation({"damage.type": "imp", "location": "vitals"}))
    assert [(term.step, term.amount) for term in multiplier.terms] == [("start", 3)]


def test_a_strike_keeps_its_figures_through_a_log_line_but_not_through_a_change_in_play():
    campaign = Game(ann(SWORD), bo()).start().campaign
    who = campaign.characters[0].id
    card = declarations.default_declaration(campaign, who)
    skill = strike_of(campaign, who, card).skill()
    assert strike_of(campaign.logged("A note"), who, card).skill() is skill
    dark = campaign.but(fight=campaign.fight.but(darkness=3))
    assert strike_of(dark, who, card).skill().value == skill.value - 3


def test_karate_at_the_level_of_dx_is_still_karate():
    """A retreat gives a Karate parry +3, and not +1 (B377)."""
    defaults = (Default(base="dx"), Default(name="Karate"))
    punch = Weapon(id="punch", usage="Punch", reach="C", parry="0", defaults=defaults)
    game = Game(ann(SPEAR), bo(Trait(name="Natural Attacks", weapons=(punch,)), skills={"Karate": 10})).start()
    game.act().roll(10)
    (key,) = (each.key for each in game.prompt.choices if each.key.startswith("parry"))
    assert game.target(key, "retreat") - game.target(key) == 3
