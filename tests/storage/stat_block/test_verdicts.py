import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gurps_desk.model.tree import leaves
from gurps_desk.storage.stat_block.block import StatBlock
from gurps_desk.storage.stat_block.building.npc import npc_sheet
from gurps_desk.storage.stat_block.building.trial_build import checked_by_building
from gurps_desk.storage.stat_block.corrections import Paste
from gurps_desk.storage.stat_block.reading.reader import read_stat_blocks
from gurps_desk.storage.stat_block.writing.writer import listed_attacks
from tests.support.stat_blocks import BESTIARY, GRID, PROSE, THIRD

HEAD = "Eel Catcher\nST 12; DX 11; IQ 10; HT 12.\n"
WORDS = [*(PROSE + GRID + THIRD + BESTIARY).replace("\n", " \n ").split(" "), "|", "\t", "**", "[b]", "½", "😀"]


def verdicts(source):
    return {piece.words_in(source): piece.verdict for each in read_stat_blocks(source) for piece in each.pieces}


@settings(max_examples=40)
@given(st.lists(st.sampled_from(WORDS), max_size=50).map(" ".join))
def test_every_word_of_the_source_is_in_a_piece(source):
    spans = [span for reading in read_stat_blocks(source) for piece in reading.pieces for span in piece.spans]
    covered = {place for span in spans for place in range(*span)}
    assert {found.start() for found in re.finditer(r"[^\W_]", source)} <= covered


def test_a_piece_points_to_its_own_words_through_markup_and_line_breaks():
    found = verdicts("**Imp**\r\n**ST** 7; DX 9\r\nTraits: Night\r\nVision 3; Eel Friend\r\nIt sulks all day long.")
    assert [found[words] for words in ("Imp", "ST** 7", "Night Vision 3")] == ["understood"] * 3
    assert [found[words] for words in ("Eel Friend", "It sulks all day long.")] == ["note"] * 2


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("HP 14; HP 16", "HP 16"),
        ("Move 8 air", "air"),
        ("DR 4,0,2", "0,2"),
        ("pace: 7", "pace: 7"),
        ("Traits: Brawling 13 or Wrestling 12", "Brawling 13 or Wrestling 12"),
        ("Knife (12): 1d imp, Reach C, Range 8/16", "Knife (12): 1d imp, Reach C, Range 8/16"),
        ("Speed 575", "Speed 575"),
        ("DR 4 (left side only)", "DR 4 (left side only)"),
        ("Skills: Stealth", "Stealth"),
        ("Skills: Climbing, Filch or Stealth-12; Hiking-11", "Climbing, Filch or Stealth-12"),
        ("Traits: Fit; Stealth-12", "Stealth-12"),
        ("Traits: Combat Reflexes High Pain Threshold", "Combat Reflexes High Pain Threshold"),
        ("Traits: Charisma 1-3 [5-15]", "Charisma 1-3 [5-15]"),
        ("Ooze (12): 2d.", "Ooze (12): 2d."),
        ("Claw (12): 1d cut, but 3d cut in water.", "Claw (12): 1d cut, but 3d cut in water."),
        ("It can also spit for 2d corrosion.", "It can also spit for 2d corrosion."),
        ("When enraged it has Dodge 11.", "When enraged it has Dodge 11."),
        ("Notes: Its skull has DR 1.", "Its skull has DR 1."),
        ("DR 4 (while awake)", "DR 4 (while awake)"),
        ("Skills: Fireball-14; Hiking-11", "Fireball-14"),
        ("Skills: Hiking-11; Hiking-13", "Hiking-13"),
        ("Skills: Stealth-31", "Stealth-31"),
        ("Traits: Fit; Broadsword", "Broadsword"),
        ("Traits: High Pain Tolerance", "High Pain Tolerance"),
        ("Traits: Fit; FP +2", "FP +2"),
        ("Dodge 18", "Dodge 18"),
        ("Zastava 15: 2d+2 pi, Range 150/1700", "Zastava 15: 2d+2 pi, Range 150/1700"),
        ("Attack: Grab (11), then bite (11) for 1d-1 cr", "Grab (11), then bite (11) for 1d-1 cr"),
        ("DR: 7 (3 on wings)", "DR: 7 (3 on wings)"),
        ("Skills: Main-Gauche-14; Rapier-16\nEquipment: Rapier; main-gauche", "main-gauche"),
        ("Dodge: N/A", "Dodge: N/A"),
        ("DR 40 front, 25 sides and rear.", "front, 25 sides and rear"),
        ("DR 3, but none against fire or acid", "but none against fire or acid"),
        ("DR 5 on head and right arm, 0 elsewhere", "and right arm, 0 elsewhere"),
        ("DR 12/5*\nPistol (13): 2d+2 pi. Range 150/1,850\nSkills: Guns (Pistol)-13", "DR 12/5*"),
        ("Club 12 (1d+3 cr), Brawling 12, if cornered.", "Club 12 (1d+3 cr), Brawling 12, if cornered."),
        ("DR 2 (Tough Skin) plus DR 4 (mail, torso).", "plus"),
        (
            "Bite (12): 1d cut.\nAcid Skin: Anyone near it takes 1d cor.",
            "Acid Skin: Anyone near it takes 1d cor.",
        ),
        ("HP 120", "HP 120"),
        ("Move 6 (4 in armor)", "Move 6 (4 in armor)"),
        ("Protection: 4", "Protection: 4"),
        ("Proboscis (12): 1d pi", "Proboscis (12): 1d pi"),
        ("Rifle 12", "Rifle 12"),
        ("Boulder (12): 2d cr", "Boulder (12): 2d cr"),
        ("Type: Undead, DR 4", "Type: Undead, DR 4"),
        ("Bite (12): 1d cut. It can also claw for 2d.", "Bite (12): 1d cut. It can also claw for 2d."),
        ("Bite (12): 1d cut\nNotes: It also spits for 2d corrosion.", "It also spits for 2d corrosion."),
        ("DR 3 (arms) DR 11", "DR 11"),
        ("Bite (12): 1d cut. Reach C. 26 Fen Beasts", "Bite (12): 1d cut. Reach C. 26 Fen Beasts"),
        ("DR 4 (mail)\nTraits: DR 1 (Tough Skin)", "DR 4 (mail)"),
        ("DR 1\nGear: Mail (DR 4)", "DR 1"),
        ("Axe (12): 12d cut", "Axe (12): 12d cut"),
        ("Arbalest (12): 1d+4 imp", "Arbalest (12): 1d+4 imp"),
    ],
)
def test_what_may_be_misread_is_doubtful(line, words):
    (reading,) = read_stat_blocks(HEAD + line)
    assert [piece.words_in(HEAD + line) for piece in checked_by_building(reading, "4e").doubts if piece.spans] == [
        words
    ]


@pytest.mark.parametrize(
    "lines",
    [
        "Move 5 (Air Move 12); Parry 10 (x2)",
        "Move 6 ground, 2 tunnel\nMaul (12): 1d+6",
        "Notes: Its chief will often trade the net\nfor a saber (1d cutting) to wave.\nBite (12): 1d cut",
        "Total: 50\nEel Lore [5]\nGuns: Rifle - 13 [4]\nBite (12): 1d cut, C",
        "Move 6/12\nFright Check: -2",
        "Dodge 8\nWhen enraged it has Dodge 11.",
        "DR 3\nNotes: Its slime gives it DR 3, and foes are at -2 to\nhold it for 10 seconds.",
        "Spit (12): Costs 1 FP per use. 1d cor. Acc 2, Range 5/10.",
        "Derringer (13): 1d+1 pi\nSkills: Guns (Pistol)-13",
        "Skills: Stealth-12 (14 in reeds); one of Spear-12, Knife-12, or Staff-11",
        "Traits: Reed Climb (Move 4); Striking ST 6 (Bite Only)",
    ],
)
def test_what_only_qualifies_a_figure_is_no_doubt(lines):
    assert checked_by_building(read_stat_blocks(HEAD + lines)[0], "4e").doubts == []


@pytest.mark.parametrize("source", [PROSE, GRID, THIRD], ids=["prose", "grid", "third"])
def test_a_clean_block_has_no_doubt(source):
    assert checked_by_building(read_stat_blocks(source)[0], "4e").doubts == []


def test_of_two_titles_the_first_is_the_name_and_is_doubtful():
    (reading,) = read_stat_blocks("Bog Hen\n\nFen Terror\n\nST 12; DX 11; IQ 3; HT 12.\nSkills: Brawling-12")
    assert [(each.text, each.reason) for each in reading.doubts] == [
        ("Bog Hen", "The name may be “Fen Terror” instead.")
    ]


def test_a_byline_is_no_title_and_a_skill_on_its_own_line_ends_the_traits():
    (reading,) = read_stat_blocks("Imp\nBy Anon\nST 9; DX 9; IQ 9; HT 9\nTraits: Fit; Greed\nKarate-12")
    assert (reading.block.traits, reading.block.skills, reading.doubts) == ("Fit; Greed", "Karate-12", [])


def sheet_from(lines):
    return npc_sheet(read_stat_blocks(HEAD + lines)[0].block, "4e")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("DR 9 (torso) 5 (limbs)", {"torso": 9, "groin": 9, "arm": 5}),
        ("Armor: Eel Vest (DR 9 torso, DR 4 groin, 18 lbs.)", {"torso": 9, "groin": 4, "arm": 0}),
        ("Traits: Damage Resistance DR 1 (Tough Skin); DR 3 vs. fire only", {"torso": 1, "groin": 1, "arm": 1}),
        ("Traits: DR 1 (Tough Skin).\nEel Mail: DR 4 (torso)", {"torso": 5, "arm": 1}),
        ("DR 1 (Tough Skin)\nGear: Eel Vest (DR 2)", {"torso": 3, "arm": 1}),
        ("DR 1\nTraits: DR 1\nGear: Eel Vest (DR 2)", {"torso": 3, "arm": 1}),
        ("DR 3\nTraits: DR 1\nGear: Eel Vest (DR 2)", {"torso": 3, "arm": 3}),
        ("DR 2\nGear: Eel Vest (DR 2); Eel Helm (DR 4, skull)", {"torso": 2, "skull": 6}),
        ("DR: 5 (including eyes)", {"torso": 5, "arm": 5}),
        ("DR: 3* on torso (1 vs crushing)", {"torso": 3, "arm": 0}),
    ],
)
def test_each_dr_goes_to_its_own_places(lines, expected):
    found = {place.kind: place.usual_dr.whole for place in sheet_from(lines).hit_locations}
    assert {kind: found[kind] for kind in expected} == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Nip (12): 1 HP. Reach C.", [("Nip", 12, "1 cr", "C")]),
        ("Nip (12): 1 HP cutting. Reach C.", [("Nip", 12, "1 cut", "C")]),
        ("Pike (12): 2d cut, Reach 2; or 1d imp, Reach 3.", [("Pike", 12, "2d cut", "2"), ("Pike", 12, "1d imp", "3")]),
        ("AK-47 12 5d+1 pi, Acc 4", [("AK-47", 12, "5d+1 pi", "")]),
        ("SM-1 Pike (11): 1d imp, Reach 1, 1.3 lbs.", [("Pike (SM-1)", 11, "1d imp", "1")]),
        ("Pistol 12", [("Auto Pistol, 9mm", 12, "2d+2 pi", "")]),
    ],
)
def test_an_attack_s_figures(lines, expected):
    sheet = npc_sheet(StatBlock(attacks=lines), "4e")
    printed = (each for each in sheet.attacks if each.weapon.fixed_level)
    assert [(each.owner.name, each.level.whole, each.damage_text, each.weapon.reach) for each in printed] == expected


def test_a_distance_after_the_damage_is_the_range():
    assert sheet_from("Fire Pot (12): 2d burn, 30 yards").attacks[0].weapon.range == "30"


def test_a_weight_after_an_attack_is_its_weapon_s():
    (pick,) = sheet_from("Eel Pick (12): 2d imp. Reach 1. 1,5 kg.").build.carried
    assert (pick.weight, pick.weapons[0].notes) == (3, "")


def test_an_attack_that_is_also_among_the_traits_is_listed_once():
    sheet = sheet_from("Breath (13): 3d burn. Range 5/10.\nTraits: Burning Attack 3.")
    assert [each.title for each in listed_attacks(sheet)] == ["Breath"]


def test_grenades_among_the_gear_are_those_of_the_attack():
    sheet = npc_sheet(StatBlock(attacks="Grenade 11", gear="2 grenades"), "4e")
    assert [(each.name, each.quantity) for each in sheet.build.carried] == [("Fragmentation Grenade", 2)]


@pytest.mark.parametrize(
    "lines", ["Dodge 8 + 2 DB; Block 9 + 2 DB", "Block 9\nNotes: It has a medium shield.", "Block 9 (Medium Shield)"]
)
def test_a_shield_that_is_only_mentioned_gives_its_bonus(lines):
    sheet = sheet_from(lines)
    assert (sheet.shield.whole, sheet.dodge().whole, sheet.best_defense("block").whole) == (2, 8, 9)


def test_a_shield_that_it_is_said_to_lack_gives_nothing():
    assert sheet_from("Block 9\nNotes: It has no large shield.").shield.whole == 0


def test_what_has_no_ground_move_plays_by_its_other_move():
    assert sheet_from("Move 0 (Water Move 7)").move().whole == 7


def test_a_bonus_that_holds_only_at_times_is_not_applied():
    assert sheet_from("Traits: Striking ST 6 (Bite Only)").score("striking_st") == 12


def test_an_unarmed_parry_is_not_made_with_the_teeth():
    sheet = sheet_from("Parry 10 (unarmed)\nBite (14): 1d cut. Reach C.\nClaw (14): 1d cut. Reach C.")
    assert [(each.title, each.parry.whole) for each in sheet.attacks if each.parry] == [("Claw", 10)]


def test_a_usual_weapon_is_told_of_with_no_doubt():
    (reading,) = read_stat_blocks(HEAD + "Skills: Spear (DX/A) 12 [4]")
    assert (reading.assumed, reading.doubts) == (["It lists no attack, so it is given: Spear"], [])


def test_a_template_s_trait_counts_once_though_its_modifiers_are_not_repeated():
    sheet = sheet_from("Advantages: Lifting ST 3 (Size Modifier, -10%) [9].\nTraits: Lifting ST 3.")
    assert sheet.work("basic_lift").value == 15 * 15 / 5


def test_an_attack_called_weapon_keeps_its_level():
    sheet = sheet_from("Weapon (14): Axe (1d+3 cutting), spear (1d+1 impaling). Reach 1.")
    assert {each.title: each.level.whole for each in sheet.attacks if each.weapon.fixed_level} == {
        "Axe": 14,
        "Spear": 14,
    }


def test_each_use_of_a_weapon_among_the_gear_is_an_attack():
    sheet = sheet_from("Skills: Knife-14.\nGear: Large Knife (Reach C, 1d imp / Range 8/16, 1d-1 imp).")
    found = {(each.damage_text, each.weapon.ranged) for each in sheet.attacks if each.owner.name == "Large Knife"}
    assert found == {("1d imp", False), ("1d-1 imp", True)}


def test_table_cells_pasted_with_nothing_between_them_are_parted():
    (reading,) = read_stat_blocks("ST: 13HP: 15\nDX: 12Parry: 10UDR: 2")
    assert reading.block.figures == {"st": "13", "dx": "12", "hp": "15", "parry": "10U", "dr": "2"}


def test_a_weapon_takes_its_level_from_another_line_and_is_doubtful_with_none():
    sheet = sheet_from("Mace damage 2d+2 cr\nDodge 8\nMace-13")
    assert [(each.level.whole, each.damage_text) for each in sheet.attacks if "Mace" in each.title] == [(13, "2d+2 cr")]
    (reading,) = read_stat_blocks(HEAD + "Mace damage 2d+2 cr")
    assert [each.field for each in checked_by_building(reading, "4e").doubts] == ["attacks"]


@pytest.mark.parametrize(
    ("source", "fields"),
    [
        ("ST 9; DX 9", ["name", "iq", "ht"]),
        (HEAD + "Skills: Brawling-12; Guns (Pistol)-12", ["attacks"]),
    ],
)
def test_what_is_missing_is_a_doubt(source, fields):
    assert [each.field for each in read_stat_blocks(source)[0].doubts] == fields


def test_supplying_what_is_missing_settles_its_doubt():
    (block,) = pasted("ST 9; DX 9; IQ 9\nBite (12): 1d-2 cut").blocks
    for field, text in (("name", "Imp"), ("ht", "12")):
        assert block.correct(block.reading.pieces.index(block.reading.doubts[0]), field, text) == ""
    assert (block.form.name, block.form.figures["ht"], block.reading.doubts) == ("Imp", "12", [])


def test_gear_has_its_stated_weight_and_cost_and_the_printed_figures_stand():
    sheet = sheet_from(
        "Move 4; Dodge 7\nSpear (12): 1d+1 imp\nSkills: Stealth-12\n"
        "Gear: Spear, $45, 5 lbs., 20 Eel Hooks ($10, 1 kg), Anvil (30 lbs.)"
    )
    found = [(each.name, each.value * each.quantity, each.weight * each.quantity) for each in sheet.build.carried]
    assert found == [("Spear", 45, 5), ("Eel Hooks", 10, 2), ("Anvil", 0, 30)]
    assert (sheet.score("basic_move"), sheet.move().value, sheet.dodge().value) == (5, 4, 7)
    assert int(sheet.skill_named("Stealth")) == 12


def pasted(source):
    paste = Paste("4e")
    paste.read(source)
    return paste


def test_a_corrected_piece_stays_corrected_when_the_source_changes():
    paste = pasted(HEAD + "Skills: Stealth")
    block = paste.blocks[0]
    place = block.reading.pieces.index(block.reading.doubts[0])
    assert "needs a level" in block.correct(place, "skills", "Stealth")
    assert block.correct(place, "skills", "Stealth-14") == ""
    paste.read("")
    paste.read(f"{GRID}\n{HEAD}Dodge 9\nBite (11): 1d-1 cr\nSkills: Hiking-11; Stealth")
    assert [each.form.skills for each in paste.blocks] == ["Brawling-14; Stealth-13", "Hiking-11; Stealth-14"]
    assert paste.blocks[1].reading.doubts == []


def test_a_meta_trait_has_the_traits_that_the_name_stands_for():
    names = {each.name for each in leaves(sheet_from("Traits: Automaton; Machine.").build.traits)}
    assert names >= {"Injury Tolerance (Machine: No Blood, Unliving)", "Hidebound", "Low Empathy"}


def test_a_figure_under_an_unknown_label_can_be_read_as_dr():
    paste = Paste("4e")
    paste.read("Troll\nST 19; DX 11; IQ 8; HT 12.\nProtection: 4")
    (block,) = paste.blocks
    place = block.reading.pieces.index(block.reading.doubts[0])
    assert (block.correct(place, "dr", "Protection: 4"), block.form.figures["dr"]) == ("", "4")
