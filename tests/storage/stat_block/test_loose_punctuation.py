"""Marks that people use in their own ways give the same NPC as the usual ones."""

import pytest

from gurps_desk.storage.stat_block.building.trial_build import checked_by_building
from gurps_desk.storage.stat_block.reading.reader import read_stat_block, read_stat_blocks
from gurps_desk.storage.stat_block.writing.writer import stat_block_text
from gurps_desk.storage.stat_block.writing.written_armor import dr_text
from tests.support.stat_blocks import attacks, dr, printed

HEAD = "Eel Warden\nST 12; DX 12; IQ 10; HT 12.\n"


def written(text):
    sheet = printed(text)
    return stat_block_text(sheet.character, sheet.rulebook)


def doubted(text):
    return [each.field for each in checked_by_building(read_stat_blocks(text)[0], "4e").doubts]


@pytest.mark.parametrize(
    ("loose", "usual"),
    [
        ("Eel Warden\nST [13] DX [12] IQ [9] HT [11]", "Eel Warden\nST 13; DX 12; IQ 9; HT 11."),
        ("Eel Warden\n(30) ST 13\n(20) DX 12\n(-10) IQ 9\n(0) HT 10", "Eel Warden\nST 13; DX 12; IQ 9; HT 10."),
        (HEAD + "B. Speed 7, B. Move 4, Dodge- 11", HEAD + "Basic Speed 7; Basic Move 4; Dodge 11."),
        (HEAD + "Skills: Axe/Mace-12 (2), Stealth-11 (0.5).", HEAD + "Skills: Axe/Mace-12; Stealth-11."),
        (HEAD + "Skills: Brawling (DX+1/E) - 13 [2]", HEAD + "Skills: Brawling-13."),
        (HEAD + "Skills: Spear - 16 (DX+4) Knife - 14 (DX+2)", HEAD + "Skills: Spear-16; Knife-14."),
        (HEAD + "Skills: Tracking-12* (A) IQ [2]. * Includes +2 from Outdoorsman", HEAD + "Skills: Tracking-12."),
        (
            HEAD + "Traits Amphibious; Catfall\nSkills Stealth-12",
            HEAD + "Traits: Amphibious; Catfall.\nSkills: Stealth-12.",
        ),
        (
            HEAD + "Skills: Staff-12\nSpells (2 spells, 1 point each)\nEel Call-12",
            HEAD + "Skills: Staff-12\nSpells: Eel Call-12",
        ),
        (HEAD + "Gear: Leather Armor [$100; 10 lb]; Rope [$5; 2 lb]", HEAD + "Gear: Leather Armor, 10 lb; Rope, 2 lb"),
        (HEAD + "Gear: Boots (DR 2 feet) [* flexible]", HEAD + "Gear: Boots (DR 2 feet)"),
        (HEAD + "Size: -2", HEAD + "SM -2"),
        (HEAD + "Thrust Damage: 1d\nSwing Damage: 2d", HEAD + "Damage 1d/2d"),
        (
            HEAD + "Skills: [6]\n13 Guns (Pistol) [2], 11 Soldier [4]\nGear: 1 or 2 ropes\nPistol (13): 2d pi",
            HEAD + "Skills: Guns (Pistol)-13; Soldier-11\nGear: ropes\nPistol (13): 2d pi",
        ),
        (
            HEAD + "Advantages\nCombat Reflexes [15]: +1 to defend.\nCatfall [10]: lands well.",
            HEAD + "Traits: Combat Reflexes; Catfall",
        ),
        (HEAD + "Broadsword (14): Sw 1d+3 cut / Thr 1d cr", HEAD + "Broadsword (14): swing 1d+3 cut or thrust 1d cr"),
        (
            HEAD + "Breath (14): 2d burn in a 2-yard-wide × 10-yard-long cone",
            HEAD + "Breath (14): 2d burn. Range 10. Cone 2 yards",
        ),
        (HEAD + "Traits: Toughness +2", HEAD + "Traits: Toughness (DR 2)"),
        (HEAD + "Parry: 0 Block: 0\nBite (13): 1d cut", HEAD + "Parry N/A\nBite (13): 1d cut"),
    ],
)
def test_it_reads_as_the_usual_wording(loose, usual):
    assert (written(loose), doubted(loose)) == (written(usual), [])


def test_toughness_gives_its_dr_in_either_edition():
    assert dr(printed(HEAD + "Per 12\nTraits: Toughness +2"), "torso") == 2


@pytest.mark.parametrize(("modifier", "parry"), [("0", "10"), ("-1", "9"), ("+2", "12"), ("0U", "10U")])
def test_a_parry_from_a_table_of_weapons_is_a_modifier(modifier, parry):
    block = HEAD + f"Gaff (14): 1d+3 cut; Reach: 1; Parry: {modifier}"
    assert (attacks(printed(block))["Gaff"][2], doubted(block)) == (parry, [])


def test_the_parry_of_a_weapon_that_is_not_there_does_not_go_to_a_fist():
    block = HEAD + "Parry 14 (Bo), 10 (Judo, Karate).\nSkills: Karate-14."
    assert (attacks(printed(block))["Punch"][2], doubted(block)) == ("10", ["parry"])


def test_flexible_armor_in_one_place_leaves_the_rest_rigid():
    assert dr_text(printed(HEAD + "DR 5 (torso), 4/2* (elsewhere)")) == "4/2*, 5 (torso, vitals, groin)"


def test_a_load_in_brackets_is_not_its_own_weight():
    assert "weight" not in read_stat_block(HEAD + "Dodge 9; Encumbrance: 0 (14 lbs.)").figures


def test_dice_that_cannot_be_thrust_and_swing_are_doubted():
    assert doubted(HEAD + "Damage: 2d, 2d") == ["damage"]


def test_an_affliction_takes_no_damage_from_a_weapon_of_like_name():
    grenade = next(
        each for each in printed(HEAD + "Stun Grenade (12): HT-5 aff. Range 35.").attacks if each.weapon.ranged
    )
    assert (grenade.name, grenade.damage_text) == ("Stun Grenade", "special")


@pytest.mark.parametrize("roll", ["9-", "CR: 9 (Fairly Often).", "Self Control: 9", "at foes, 9 or less"])
def test_a_self_control_roll_is_found_however_it_is_put(roll):
    assert printed(HEAD + f"Traits: Bad Temper ({roll})").build.traits[0].self_control == 9


@pytest.mark.parametrize(("dodge", "hp"), [(5, 11), (8, 14)])
def test_a_dodge_that_is_only_its_move_tells_the_third_edition(dodge, hp):
    assert printed(f"Andy\nST 14; DX 11; IQ 11; HT 11. Speed 5.5; Move 5; Dodge {dodge}.").score("hp") == hp


def test_an_edition_that_decides_its_hp_is_listed_as_assumed():
    assert any("edition" in each for each in read_stat_blocks("Andy\nST 14; DX 11; IQ 11; HT 11.")[0].assumed)


def test_a_bare_weapon_and_level_is_a_skill_too():
    assert printed(HEAD + "Knife 13; Holdout 12").skill_named("Knife", trained=True) == 13


def test_a_hold_with_no_damage_is_not_carried_and_takes_away_no_punch():
    sheet = printed(HEAD + "Parry 9\nThrottle (13): No damage, but it can squeeze.")
    assert (sheet.build.carried, attacks(sheet)["Throttle"][2], attacks(sheet)["Punch"][2]) == ((), "", "9")


def test_a_net_that_does_no_damage_is_still_carried():
    assert [bool(each.weapons) for each in printed(HEAD + "Net (13): Entangles. Range 10.").build.carried] == [True]


def test_a_penalty_to_the_foes_parry_is_not_the_weapons_own():
    assert attacks(printed(HEAD + "Gaff (14): 2d cr. Reach 1. Enemies parry -2."))["Gaff"][2] == "10"


@pytest.mark.parametrize(("parry", "attack"), [("Claws", "Claw"), ("Fists", "Punch")])
def test_a_parry_may_name_its_attack_in_the_plural(parry, attack):
    sheet = printed(HEAD + f"Parry 12 ({parry}), 9 (Tail)\n{attack} (14): 1d cr. Reach C.\nTail (12): 1d cr. Reach 1.")
    assert attacks(sheet)[attack][2] == "12"
