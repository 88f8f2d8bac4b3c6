from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gurps_desk.core.errors import DeskError
from gurps_desk.rules.conversion import convert_character
from gurps_desk.rules.derived.sheet import sheet_of
from gurps_desk.rules.packs import preset_rulebook
from gurps_desk.storage.stat_block.block import BlockFieldError, StatBlock
from gurps_desk.storage.stat_block.building.computed_stats import stat_block_figures
from gurps_desk.storage.stat_block.building.npc import AS_GIVEN, npc_sheet
from tests.support.rulebooks import rulebook_with
from tests.support.stat_blocks import BESTIARY, GRID, PROSE, THIRD, attacks, dr, printed


def under(text, rulebook):
    sheet = printed(text)
    return sheet_of(convert_character(sheet.character, sheet.rulebook, rulebook), rulebook)


def scores(sheet, stats):
    return [sheet.score(stat) for stat in stats.split()]


def test_the_prose_style_shows_its_figures():
    sheet = printed(PROSE)
    assert scores(sheet, "st dx iq ht hp will per fp basic_speed") == [12, 11, 10, 11, 13, 11, 12, 11, Fraction(11, 2)]
    assert (sheet.move().value, sheet.dodge().value, sheet.best_defense("parry").value) == (5, 9, 10)
    assert [sheet.skill_named(name) for name in ("Spear", "Brawling", "Fast-Talk")] == [13, 12, 9]
    assert attacks(sheet)["Spear (thrust)"] == (13, "1d+1 imp", "10")
    assert (sheet.character.role, sheet.build.counts_points) == ("npc", False)
    assert "smoked fish" in sheet.build.notes[0].notes


def test_known_traits_work_and_are_not_counted_twice():
    sheet = printed(PROSE)
    assert sheet.score("vision") == 14
    assert not sheet.has_trait(AS_GIVEN)
    traits = {trait.name: trait for trait in sheet.build.traits}
    assert (traits["Bad Temper"].self_control, traits["Friend of Eels"].points) == (9, 3)


def test_the_grid_style_shows_its_figures():
    sheet = printed(GRID)
    assert scores(sheet, "st hp will per fp sm basic_speed") == [17, 20, 11, 13, 14, 1, 6]
    assert (sheet.move().value, sheet.dodge().value, sheet.best_defense("parry")) == (7, 10, None)
    assert attacks(sheet) == {"Bite": (14, "1d+2 cut", ""), "Spit": (12, "1d-1(2) cor", "")}
    assert (sheet.attacks[0].reach, sheet.attacks[1].ranges) == ((0, 1), (5, 10))
    assert (dr(sheet, "torso"), dr(sheet, "skull")) == (3, 5)
    assert sheet.has_trait("No Blood")


def test_third_edition_blocks_show_their_figures():
    sheet = printed(THIRD)
    assert scores(sheet, "ht hp fp will per") == [12, 15, 14, 9, 10]
    defenses = (sheet.dodge(), sheet.best_defense("parry"), sheet.best_defense("block"))
    assert [each.value for each in (sheet.move(), *defenses)] == [4, 5, 7, 6]
    assert attacks(sheet)["Broadsword (swing)"] == (13, "2d+1 cut", "7")
    crossbow = next(attack for attack in sheet.attacks if attack.weapon.ranged)
    assert (crossbow.weapon.snap_shot, crossbow.ranges) == (12, (280, 350))
    assert {place.pd.value for place in sheet.hit_locations} == {2}

    hound = printed(BESTIARY)
    assert (hound.score("hp"), hound.move().value, hound.dodge().value) == (9, 9, 6)
    assert attacks(hound) == {"Attack": (13, "1d-2 cut", "")}


def test_house_rules_keep_its_scores():
    assert scores(under(GRID, preset_rulebook("all")), "iq will per") == [4, 11, 13]


def test_house_rules_move_its_defenses():
    text = "ST 11; DX 12; IQ 10; HT 12; Block 9. Skills: Shield-12."
    assert printed(text).best_defense("block").value == 9
    assert under(text, rulebook_with("two-thirds-block")).best_defense("block").value == 8


@pytest.mark.parametrize("edition", ["4e", "3e"])
def test_brawling_adds_nothing_to_printed_dice(edition):
    sheet = npc_sheet(StatBlock(attacks="Punch: 1d cr", skills="Brawling-16"), edition)
    assert attacks(sheet)["Punch"][:2] == (16, "1d cr")


@pytest.mark.parametrize(
    ("remark", "torso_vitals_arm"),
    [
        ("torso; not vs. fire", [4, 4, 0]),
        ("torso, no helmet", [4, 4, 0]),
        ("torso except vitals", [4, 0, 0]),
        ("torso and arms, but not vitals", [4, 0, 4]),
        ("except arms", [4, 4, 0]),
        ("arms not covered", [4, 4, 0]),
    ],
)
def test_an_exception_takes_away_only_the_locations_that_it_names(remark, torso_vitals_arm):
    sheet = printed(f"ST 10; DX 10; DR 4 ({remark}).")
    assert [dr(sheet, kind) for kind in ("torso", "vitals", "arm")] == torso_vitals_arm


@pytest.mark.parametrize(
    ("block", "key", "words"),
    [
        (StatBlock(figures={"st": "big"}), "st", "ST: “big” is not a number"),
        (StatBlock(figures={"hp": "-3"}), "hp", "from 0 to"),
        (StatBlock(figures={"dr": "thick"}), "dr", "not a figure"),
        (StatBlock(figures={"parry": "good"}), "parry", "not a figure"),
        (StatBlock(figures={"damage": "9d"}), "damage", "leave it empty"),
        (StatBlock(skills="Stealth"), "skills", "needs a level"),
        (StatBlock(attacks="Zweihammer 13"), "attacks", "needs its damage"),
    ],
)
def test_a_refusal_names_its_field(block, key, words):
    with pytest.raises(BlockFieldError, match=words) as refusal:
        npc_sheet(block, "4e")
    assert refusal.value.key == key


@given(st.sampled_from(["4e", "3e"]), st.lists(st.integers(1, 30), min_size=14, max_size=14), st.booleans())
def test_any_figures_are_shown_exactly(edition, numbers, reflexes):
    stats = "st dx iq ht hp will per fp basic_speed"
    keys = [*stats.split(), "move", "dodge", "parry", "block"]
    block = StatBlock(
        figures=dict(zip(keys, map(str, numbers), strict=False)),
        attacks=f"Quarterstaff ({numbers[-1]}): 2d cr",
        traits="Combat Reflexes" * reflexes,
        skills="Running-16",
    )
    sheet = npc_sheet(block, edition)
    rest = (sheet.move(), sheet.dodge(), sheet.best_defense("parry"), sheet.best_defense("block"))
    assert [*scores(sheet, stats), *(each.value for each in rest), sheet.attacks[0].level.value] == numbers


@given(st.lists(st.sampled_from((PROSE + GRID + THIRD + BESTIARY).replace("\n", " \n ").split(" ")), max_size=60))
def test_any_jumble_gives_a_character_or_a_plain_refusal(words):
    try:
        sheet = printed(" ".join(words))
    except DeskError:
        return
    assert stat_block_figures(sheet)["dodge"].isdecimal()
    assert (bool(sheet.character.name), sheet.problems) == (True, {})


def test_a_block_with_no_shield_skill_implies_one():
    assert under("ST 10; DX 10; Block 12", rulebook_with("two-thirds-block")).best_defense("block").value == 12


def test_a_figure_in_brackets_is_that_of_the_piece_of_gear():
    sheet = npc_sheet(StatBlock(gear="hides (DR 1); boots (DR 3); small shield (DB 2, DR 6)"), "4e")
    assert ([dr(sheet, kind) for kind in ("torso", "foot", "arm")], sheet.shield.value) == ([1, 3, 0], 2)


def test_a_specialty_may_be_abbreviated():
    sheet = printed("ST 12; DX 11.\nSkills: Guns (SMG)-15.\nWeapons: SMG (3d-1 pi, Range 170/1,900, RoF 13).")
    assert [each.level.whole for each in sheet.attacks if each.weapon.ranged] == [15]


def test_a_printed_basic_move_is_lowered_by_the_load():
    """35 lb is a light load at ST 12."""
    sheet = printed("ST 12; DX 12; HT 12.\nBasic Speed 6.00; Basic Move 6.\nEquipment: Anvil, $420, 35 lbs.")
    assert (sheet.score("basic_move"), sheet.move().whole) == (6, 4)


def test_the_text_that_character_programs_export_is_read():
    sheet = printed(
        "ST 12; DX 11.\nSkills: Stealth DX/A - DX+2 13 [8]\nAxe: Level 14, Parry 10, Damage 2d cut, Reach 1"
    )
    assert ([sheet.level_of(each) for each in sheet.build.skills], attacks(sheet)["Axe"]) == (
        [13],
        (14, "2d cut", "10"),
    )


def test_several_skills_may_share_a_level():
    sheet = printed("Strength (ST): 11; Dexterity (DX): 12.\nSkills: Climbing, Jumping, and Stealth at 15; Hiking-11.")
    levels = {each.name: sheet.level_of(each) for each in sheet.build.skills}
    assert (sheet.score("dx"), levels) == (12, {"Climbing": 15, "Jumping": 15, "Stealth": 15, "Hiking": 11})


def test_magnification_is_no_quantity():
    assert [each.quantity for each in printed("ST 12; DX 11.\nGear: Scope x4; Torch x3.").build.carried] == [1, 3]


def test_a_traits_detail_may_be_longer_than_a_formula():
    assert printed(f"ST 12; DX 11; HT 11.\nTraits: Dread ({'garlic and ' * 300}salt); Fit.").dodge().whole == 8


def test_a_move_under_load_rests_on_basic_move_alone():
    """30 lb is a light load for ST 10, which leaves 80% of Basic Move, rounded down."""
    sheet = printed("ST 10; DX 10; IQ 10; HT 10; Per 10. Speed 5; Move 5.\nGear: Sack (30 lb).")
    assert (sheet.move().value, sheet.score("basic_move"), sheet.move(0).value) == (5, 7, 7)
