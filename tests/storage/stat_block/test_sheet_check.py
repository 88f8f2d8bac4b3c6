import unicodedata
from dataclasses import replace

import pytest

from gurps_desk.play.views.stat_card import stat_card
from gurps_desk.rules.derived.armor_layers import layers_of
from gurps_desk.rules.weapon_notation import ranges
from gurps_desk.storage.stat_block.building.npc import npc_sheet
from gurps_desk.storage.stat_block.building.sheet_check import SheetCheck
from gurps_desk.storage.stat_block.building.trial_build import checked_by_building
from gurps_desk.storage.stat_block.reading.reader import read_stat_blocks
from gurps_desk.storage.stat_block.unstated_figures import unstated_figures

HEAD = "Eel Catcher\nST 12; DX 11; IQ 10; HT 12.\n"
FULL = (
    HEAD + "HP 14; Move 4; Dodge 7; Parry 9; DR 3\nPike (13): 2d imp. Reach 2.\n"
    "Dart (12): 1d imp. Acc 1, Range 15/25.\nSkills: Stealth-10.\nGear: Shield (DB 2)"
)


def read(source):
    return checked_by_building(read_stat_blocks(source)[0], "4e")


def sheet_from(lines):
    return npc_sheet(read(HEAD + lines).block, "4e")


@pytest.mark.parametrize(
    ("stated", "misread"),
    [
        ("HP 14", "HP 15"),
        ("Move 4", "Move 5"),
        ("Dodge 7", "Dodge 6"),
        ("Parry 9", "Parry 6"),
        ("DR 3", "DR 2"),
        ("Pike (13)", "Pike (14)"),
        ("2d imp", "2d+1 imp"),
        ("Reach 2", "Reach 1"),
        ("Acc 1", "Acc 2"),
        ("15/25", "15/30"),
        ("Stealth-10", "Stealth-11"),
        ("DB 2", "DB 1"),
    ],
)
def test_a_sheet_that_differs_in_any_figure_is_caught_whatever_the_cause(stated, misread):
    reading = read(FULL)
    check = SheetCheck(reading.block, npc_sheet(read(FULL.replace(stated, misread)).block, "4e"))
    (doubted,) = (piece for piece in reading.pieces if check.doubt(piece))
    assert (reading.doubts, stated in doubted.words_in(FULL)) == ([], True)


@pytest.mark.parametrize(
    "lines",
    [
        "HP 12 (18)",
        "Dodge 8 (10 with shield)",
        "Dodge 8\nNotes: With its shield it has Dodge 10.",
        "Notes: It has 25 HP.",
        "Notes: It wears mail, which stops 4 points of damage.",
        "Notes: It lands a blow on a 14 or less for 2d damage.",
        "Bite (12): 1d cut\nNotes: It may spit for 2d corrosion.",
        "Bow (12): 1d imp, Range 100/150. It has bodkin arrows, divisor 2.",
        "Skills: Broadsword-12 (14 with Weapon Bond)",
        "Skills: Knive-14\nGear: Large Knife",
        "Traits: Improved Dodge",
        "Dart (12): 1d-3 pi-, plus sleep poison (HT-2 or unconscious). Range 40.",
        "Fire Bolt (12): Up to 6d burning. Range 25/50.",
        "Traits: Eel Hide (DR 2)",
    ],
)
def test_a_figure_that_the_sheet_lacks_is_doubtful(lines):
    assert len(read(HEAD + lines).doubts) == 1


@pytest.mark.parametrize(
    "lines",
    [
        "Notes: It has Dodge 8, and carries 10 arrows.",
        "FP 14; Move 4\nTraits: FP +2; Move -1",
        "DR 4\nNotes: It wears eelskin (DR 2) over its hide.",
        "DR 2\nNotes: Leaders wear mail with DR 4.",
        "HP 12-16",
        "Spit (11): 3d tox. Acc 3, Range -/20.",
        "Rifle (12) 2d+1 pi range 50/100 acc 3",
        "Traits: Combat Reflexes [15, B43]\nGear: Eel Vest (PD/DR 1/2)",
    ],
)
def test_a_figure_that_the_sheet_has_or_that_is_not_its_own_is_no_doubt(lines):
    assert read(HEAD + lines).doubts == []


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Pike (13): 2d imp. Reach 2.\nGear: Shield (DB 2); Eel Helm (DR 4, skull)", []),
        ("Rifle (12): 5d pi", ["Rifle: no limit to its range"]),
        ("Bite (12): 1d+5 cr. Reach C.\nGear: Mace", ["Mace: level 6 by default, 1d+5 cr"]),
        ("Gear: Shield; Eel Vest (DR 2)", ["Medium Shield: bonus +2", "Eel Vest: covers torso, vitals, groin"]),
    ],
)
def test_a_figure_that_the_block_does_not_state_is_told_of(lines, expected):
    assert unstated_figures(read(HEAD + lines).block, sheet_from(lines)) == expected


@pytest.mark.parametrize(
    "lines", ["DR 15 (not vs. silver)", "Traits: DR 15 (not vs. silver)", "DR 15 (except vs. silver)\nTraits: DR 15"]
)
def test_dr_that_one_harm_passes_has_that_bane(lines):
    layers = [(layer.points[0].amount, layer.bane) for layer in layers_of(sheet_from(lines))]
    assert (layers, read(HEAD + lines).doubts) == ([(15, "silver")], [])


def test_an_attack_s_note_has_only_what_its_figures_do_not():
    (bite,) = sheet_from("Bite (12): 1d cut + follow-up 2d tox. Reach C. It clings.").attacks
    assert (bite.weapon.notes, bite.special.payloads[0].dice) == ("follow-up 2d tox. It clings", "2d")


def test_attacks_may_stand_under_damage_and_their_levels_under_weapon_skill():
    sheet = sheet_from("Damage: Mace 2d+1 cr, Knife 1d imp\nWeapon skill: Axe/Mace 13, Knife 12")
    assert {(each.name, each.level.whole, each.damage_text) for each in sheet.attacks} >= {
        ("Mace", 13, "2d+1 cr"),
        ("Knife", 12, "1d imp"),
    }


def test_a_range_in_yards_beside_its_multiples_of_st_is_the_one_taken():
    assert sheet_from("Dart (12): 1d imp, Acc 1, x1/x2 (10/17)").attacks[0].ranges == (10, 17)


def test_decomposed_accents_read_as_composed_ones():
    def result(source):
        pieces = read(source).pieces
        return [(replace(piece, spans=()), piece.words_in(source)) for piece in pieces]

    source = "Zoé\nST 12; DX 11; IQ 10; HT 12 ténébré\nÉpée (12): 1d imp. Reach 1.\nTraits: Café; Naïveté."
    assert result(unicodedata.normalize("NFD", source)) == result(source)


@pytest.mark.parametrize("between", ["; or ", ", "])
def test_two_uses_of_a_weapon_that_swap_reaches_are_caught(between):
    line = "Bill (12): 2d cut, Reach {}" + between + "1d imp, Reach {}."
    reading = read(HEAD + line.format("C,1", "1"))
    sheet = npc_sheet(reading.block, "4e")
    assert reading.doubts == []
    assert [(each.damage_text, each.weapon.reach) for each in sheet.attacks[:2]] == [("2d cut", "C,1"), ("1d imp", "1")]
    swapped = SheetCheck(reading.block, sheet_from(line.format("1", "C,1")))
    assert list(filter(None, map(swapped.doubt, reading.pieces))) == [
        "The sheet does not show Reach C,1 for 2d cut.",
        "The sheet does not show Reach 1 for 1d imp.",
    ]


def test_a_level_that_several_weapons_share_raises_one_doubt():
    reading = read(HEAD + "Weapon (11 or 14): Spear (1d+1 impaling), mace (1d+3 crushing), axe (1d+2 cutting).")
    assert [each.text for each in reading.doubts] == ["Weapon (11 or 14)"]
    assert [each.level.whole for each in npc_sheet(reading.block, "4e").attacks[:3]] == [11, 11, 11]


@pytest.mark.parametrize(
    ("above", "name", "doubted"),
    [
        ("Eel Catcher\nFor Any Game\n", "Eel Catcher", False),
        ("GURPS Stats\nEel Catcher\n", "Eel Catcher", False),
        ("## 3. Eel Catcher\nGURPS source: ", "Eel Catcher", False),
        ("Eel Catcher\n\nPosted by Ann\n", "Eel Catcher", False),
        ("Fen Folk: Eel Catchers\nEel catchers are wary of the tide.\n", "Eel Catchers", False),
        ("The eel catcher lives in a hut on the fen.\nEel Catcher\n", "Eel Catcher", False),
        ("It lives in a hut on the fen, and is wary of all who come by the causeway.\nFor Any Game\n", "", True),
        ("It lives in a hut on the fen.\nThe Crunchy Bits\n", "The Crunchy Bits", True),
        ("For Any Game\n", "", True),
    ],
)
def test_a_heading_does_not_silently_become_the_name(above, name, doubted):
    reading = read(above + "ST 12; DX 11; IQ 10; HT 12.")
    assert (reading.block.name, [each.field for each in reading.doubts]) == (name, ["name"] * doubted)


@pytest.mark.parametrize(
    "lines",
    [
        "Bite (12): 1d cut. Reach C. Lunges at the weakest.",
        "Axe (12): 1d cut\nLunges at the weakest",
        "Skills: Brawling-12 (lunges at the weakest)",
        "Skills: Brawling-12. Lunges at the weakest",
        "Gear: Axe (lunges at the weakest), Rope",
        "Traits: Greed; Bloodlust. It lunges at the weakest.",
    ],
)
def test_a_statement_without_a_figure_reaches_the_stat_cards_notes(lines):
    (note,) = stat_card(sheet_from(lines)).notes
    assert ("lunges at the weakest" in note.text.lower(), read(HEAD + lines).doubts) == (True, [])


def test_more_attacks_than_one_are_left_to_the_gm():
    card = stat_card(sheet_from("Bite (12): 1d cut + follow-up 1d tox, attacks twice"))
    assert "attacks twice" in card.left_to_gm[0].text


@pytest.mark.parametrize(
    ("lines", "levels", "doubts"),
    [
        ("Damage: Claws 1d cutting, Club 1d+2 crushing Weapon skill: 14", {"Claws": 14, "Club": 14}, 0),
        ("Bite (12): 1d cut\nClaws: 1d cut\nWeapon skill: 14", {"Bite": 12, "Claws": 14}, 0),
        ("Bite (12): 1d cut\nWeapon skill: 14", {"Bite": 12}, 1),
        ("Claws: 1d cut\nWeapon skill: 14\nBite: 1d cut\nWeapon skill: 9", {"Claws": 11, "Bite": 11}, 2),
        ("Skills: Shortsword 14 spear 13, stealth 12", {"Shortsword": 14}, 0),
        ("Gear: Shortsword\nSkills: Shortsword 14 parry 10", {"Shortsword": 6}, 1),
    ],
)
def test_levels_that_stand_apart_or_run_together(lines, levels, doubts):
    found = {each.owner.name: each.level.whole for each in sheet_from(lines).attacks}
    assert ({name: found[name] for name in levels}, len(read(HEAD + lines).doubts)) == (levels, doubts)


@pytest.mark.parametrize(("trait", "dodge", "doubts"), [("Combat Reflexs", 9, 0), ("No Combat Reflexes", 8, 1)])
def test_only_a_slip_of_one_letter_is_put_right(trait, dodge, doubts):
    lines = f"Traits: {trait}"
    assert (sheet_from(lines).dodge().whole, len(read(HEAD + lines).doubts)) == (dodge, doubts)


@pytest.mark.parametrize("line", ["Weight: 2½ tons", "Range: Fenland Discovered: 1902", "Status: wet and cold"])
def test_a_description_raises_no_doubt(line):
    assert read(HEAD + line).doubts == []


def test_a_follow_up_named_after_its_dice_is_no_other_use_of_the_weapon():
    attacks = sheet_from("Axe (12): 2d cut, Reach 1, 1d tox follow-up").attacks
    assert [each.damage_text for each in attacks if each.owner.name == "Axe"] == ["2d cut"]


@pytest.mark.parametrize(
    ("written", "yards"),
    [
        ("Range 150/1.850 m", (150, 1850)),
        ("Range 450/3.200", (450, 3200)),
        ("Range 450 m/3.2 km", (450, 3200)),
        ("Range 450/3,2 km", (450, 3200)),
        ("Range 1/4 km", (1000, 4000)),
        ("Range 1/2 mile", (0, 880)),
        ("Range 2 miles", (0, 3520)),
        ("Range 30/120 feet", (10, 40)),
        ("Range 100 / 150", (100, 150)),
        ("1/2D 600 ft, Max 1 mile", (200, 1760)),
    ],
)
def test_a_range_is_read_in_its_own_unit(written, yards):
    line = f"Rifle (13): 5d pi, Acc 4, {written}, RoF 3"
    (rifle,) = (each for each in sheet_from(line).attacks if each.name == "Rifle")
    assert (rifle.ranges, read(HEAD + line).doubts) == (yards, [])


@pytest.mark.parametrize(("written", "yards"), [("9 ft", (3, 3)), ("3-6 feet", (1, 2)), ("2 m", (2, 2))])
def test_a_reach_is_read_in_its_own_unit(written, yards):
    line = f"Tail (14): 1d+2 cr. Reach {written}"
    assert ([each.reach for each in sheet_from(line).attacks], read(HEAD + line).doubts) == ([yards], [])


def test_an_armor_divisor_may_follow_the_type():
    (sting,) = sheet_from("Stinger (13): 2d-1 imp (2), Reach 1,2").attacks
    assert sting.damage_text == "2d-1(2) imp"


@pytest.mark.parametrize("other", ["Pistol (14): 2d+2 pi, Acc 2", "Claw (12): 1d cut", "Spear (12): 1d+1 imp"])
def test_a_parry_goes_to_the_weapon_that_it_names(other):
    sheet = sheet_from(f"Parry 11 (Knife)\nSkills: Knife-16\n{other}")
    assert {each.name for each in sheet.attacks if each.parry and each.parry.whole == 11} == {"Large Knife"}


@pytest.mark.parametrize(
    ("line", "torso", "skull"),
    [
        ("Gear: Mail DR 4", 4, 2),
        ("Armor: Mail DR 4 (torso), helmet DR 5 (skull)", 4, 7),
        ("Armor: Tactical vest DR 12/5* (torso), helmet DR 10 (skull)", 12, 12),
    ],
)
def test_armor_needs_no_brackets_round_its_dr(line, torso, skull):
    drs = {place.kind: place.dr("pi").whole for place in sheet_from(line).hit_locations}
    assert (drs["torso"], drs["skull"], drs["leg"], read(HEAD + line).doubts) == (torso, skull, 0, [])


def test_the_doubt_about_unknown_armor_is_on_that_armor():
    (doubt,) = read(HEAD + "Gear: Rope, Eelskin Vest").doubts
    assert (doubt.field, doubt.text) == ("gear", "Eelskin Vest")


def test_gear_weighs_what_it_says_in_any_unit():
    gear = sheet_from("Gear: Rope (500 g), bed (12 kilos), pot (2 kilograms), chalk (8 oz), slugs (12 g)").build.carried
    assert [item.weight for item in gear] == [1, 24, 4, 0.5, 0]


@pytest.mark.parametrize("gear", ["Rope (supports 300 lbs)", "Backpack (holds 40 pounds)", "Wallet (50 pounds)"])
def test_a_capacity_or_a_sum_is_no_weight(gear):
    assert sheet_from(f"Gear: {gear}").carried_weight.value == 0


@pytest.mark.parametrize(
    "line", ["Gear: Car DR 5", "Gear: Leather DR 2 and Shield DB 2", "Claw (12): 1d cut (2) attacks per turn"]
)
def test_a_figure_that_may_be_of_something_else_is_a_doubt(line):
    assert read(HEAD + line).doubts


@pytest.mark.parametrize("words", ["tail club", "unarmed, vs. sword", "no sword"])
def test_a_remark_on_a_parry_adds_no_weapon(words):
    assert sheet_from(f"Parry 10 ({words})\nTail (14): 2d cr. Reach 1").build.carried == ()


@pytest.mark.parametrize("typed", ["0.100.000", "100/0.500.000", "1.500.000 km"])
def test_a_range_with_two_points_is_still_a_figure(typed):
    assert ranges(typed, 10)[1] > 0
