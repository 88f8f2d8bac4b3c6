"""Costs, and entries that run together, in the lists of a block."""

import pytest

from gurps_desk.storage.stat_block.building.npc import npc_sheet
from gurps_desk.storage.stat_block.building.trial_build import checked_by_building
from gurps_desk.storage.stat_block.reading.reader import read_stat_blocks

HEAD = "Reed Witch\nST 12; DX 12; IQ 10; HT 12; Per 10.\n"
ROUND_COSTS = "Reed Witch\nST 12 (20); DX 12 (40); IQ 10 (0); HT 12 (20); Per 10 (0).\n"


def built(text):
    reading = checked_by_building(read_stat_blocks(text)[0], "4e")
    return npc_sheet(reading.block, "4e").build, [piece.reason for piece in reading.doubts]


@pytest.mark.parametrize(
    ("entry", "levels"),
    [
        ("Magery [35]", 3),
        ("Magery [5]", 0),
        ("Hard to Kill [6]", 3),
        ("Damage Resistance [20]", 4),
        ("Status [-5]", -1),
    ],
)
def test_a_level_that_is_left_out_follows_from_the_cost(entry, levels):
    build, doubts = built(f"{HEAD}Traits: {entry}")
    assert (build.traits[0].levels, doubts) == (levels, [])


@pytest.mark.parametrize("entry", ["Hard to Kill [7]", "Damage Resistance (Tough Skin, -40%) [15]"])
def test_a_cost_that_gives_no_level_is_a_doubt(entry):
    assert built(f"{HEAD}Traits: {entry}")[1] == ["It has no level, and none follows from its cost."]


def test_costs_are_in_round_brackets_where_those_of_the_attributes_are():
    build, doubts = built(f"{ROUND_COSTS}Traits: Hard to Kill (6); Luck (15); Bad Temper (9).\nSkills: Stealth-13 (4)")
    read = [(each.name, each.levels, each.self_control) for each in build.traits[:3]]
    assert read == [("Hard to Kill", 3, None), ("Luck", None, None), ("Bad Temper", None, 9)]
    assert (build.skills[0].fixed_level, build.skills[0].notes, doubts) == (13, "", [])


@pytest.mark.parametrize(
    "traits",
    ["Magery 2 [25] and Luck [15]; Fit", "Magery 2, Luck; Fit", "Magery 2 & Luck; Fit", "Magery 2, and Luck; Fit"],
)
def test_traits_that_run_together_are_parted(traits):
    build, doubts = built(f"{HEAD}Traits: {traits}")
    assert ([each.name for each in build.traits[:3]], doubts) == (["Magery", "Luck", "Fit"], [])


@pytest.mark.parametrize(
    "entry",
    [
        "Magery 2 (35) and Eel Sense (5)",
        "Luck or Combat Reflexes",
        "Eel Blood with Combat Reflexes",
        "Eel Blood (gills) and Magery 3 (dance) and more",
    ],
)
def test_a_trait_that_is_lost_in_another_entry_is_a_doubt(entry):
    assert built(f"{HEAD}Traits: {entry}; Fit")[1]


@pytest.mark.parametrize("entry", ["Likes good luck charms", "Code of Honor (Pirate's) (Secret)", "Eel Sense (Water)"])
def test_other_entries_are_no_doubt(entry):
    assert not built(f"{HEAD}Traits: {entry}; Fit")[1]


@pytest.mark.parametrize(
    "line", ["Skills: Brawling-13 and Wrestling-12; Stealth-11", "Brawling 13 or Wrestling 12; Stealth 11"]
)
def test_skills_that_a_word_joins_are_both_taken(line):
    build, doubts = built(HEAD + line)
    assert ([each.fixed_level for each in build.skills], doubts) == ([13, 12, 11], [])


def test_a_numbered_list_of_spells():
    assert [each.name for each in built(f"{HEAD}Spell list #1: Light-13; Haste-12")[0].spells] == ["Light", "Haste"]


def test_a_weapon_with_a_cost_is_a_skill_and_a_missing_gun_is_doubted():
    build, doubts = built(f"{HEAD}Guns: Pistol - 15 [8]\nMelee Weapons: Shortsword - 14 [8]")
    assert [(each.name, each.fixed_level) for each in build.skills] == [("Guns", 15), ("Shortsword", 14)]
    assert doubts == ["No attack was found for Guns."]


@pytest.mark.parametrize(("attack", "remarked"), [("Knife (12): 1d imp", True), ("Pistol (13): 2d pi", False)])
def test_a_missing_gun_is_remarked_beside_other_attacks(attack, remarked):
    reading = read_stat_blocks(f"{HEAD}{attack}\nSkills: Guns (Pistol)-13.")[0]
    assert ("No attack was found for Guns." in reading.assumed, reading.doubts) == (remarked, [])


@pytest.mark.parametrize("entry", ["Enhanced Defenses: Dodge +1", "Enhanced Defense (Dodge) 1", "Enhanced Dodge 1"])
def test_enhanced_dodge_is_known_by_its_heading_too(entry):
    assert npc_sheet(read_stat_blocks(f"{HEAD}Traits: {entry}")[0].block, "4e").dodge().whole == 6 + 3 + 1


def test_a_skill_for_any_specialty_throws_a_missile_spell():
    block = read_stat_blocks(f"{HEAD}Skills: Innate Attack (any)-15.\nSpells: Fireball-13.")[0].block
    assert [each.level.whole for each in npc_sheet(block, "4e").attacks if each.name == "Fireball"] == [15]


def test_a_heading_that_runs_on_from_the_name_is_no_part_of_it():
    assert read_stat_blocks("Reed Bear 77 Points Attributes: ST 20; DX 10; IQ 5; HT 12.")[0].block.name == "Reed Bear"


@pytest.mark.parametrize("label", ["All of these:", "Combat:", "Skills :"])
def test_a_label_within_the_skills_is_no_skill(label):
    build, doubts = built(f"{HEAD}Skills: {label} Brawling-14; Guns: Pistol-13.\nPistol (13): 2d pi")
    assert ([(each.name, each.specialty) for each in build.skills], doubts) == (
        [("Brawling", ""), ("Guns", "Pistol")],
        [],
    )
