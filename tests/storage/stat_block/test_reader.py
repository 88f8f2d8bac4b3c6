import textwrap
from dataclasses import replace

import pytest

from gurps_desk.core.errors import DeskError
from gurps_desk.storage.stat_block.parsing.attacks import parse_attack
from gurps_desk.storage.stat_block.parsing.list_splitting import list_entries
from gurps_desk.storage.stat_block.parsing.traits_and_skills import parse_level
from gurps_desk.storage.stat_block.reading.reader import read_stat_block, read_stat_blocks
from tests.support.stat_blocks import BESTIARY, GRID, PROSE, THIRD


def figures(text):
    return dict(pair.split("=") for pair in text.split(";"))


def test_the_prose_style():
    block = read_stat_block(PROSE)
    assert (block.name, block.edition) == ("Ferry Guard", "4e")
    assert block.figures == figures(
        "st=12;dx=11;iq=10;ht=11;damage=1d-1/1d+2;basic_lift=29 lbs;hp=13;will=11;per=12;fp=11;"
        "basic_speed=5.50;move=5;dodge=9;parry=10 (Spear);height=5'10\";weight=160 lbs"
    )
    assert list_entries(block.traits)[3:] == ["Bad Temper (9) [-15]", "Duty (Ferry Guild; 12 or less) [-10]"]
    assert len(list_entries(block.skills)) == 4
    assert block.notes == "62 points\nHe takes bribes in smoked fish."


def test_the_grid_style():
    block = read_stat_block(GRID)
    assert block.figures == figures(
        "st=17;hp=20;basic_speed=6.00;dx=12;will=11;move=7;iq=4;per=13;ht=12;fp=14;sm=+1;"
        "dodge=10;parry=No;dr=3 (Tough Skin)"
    )
    assert [line[:4] for line in block.attacks.splitlines()] == ["Bite", "Spit"]
    assert block.notes == "Class: Dire Animal.\nThe old ones have ST 22 and sulk."


def test_third_edition_figures():
    block = read_stat_block(THIRD)
    assert (block.edition, block.figures["ht"], block.figures["hp"], block.figures["pd"]) == ("3e", "12", "15", "2")
    assert block.traits == "Alertness +2; Strong Will +1; High Pain Threshold"
    sword, crossbow = map(parse_attack, block.attacks.splitlines())
    assert [(damage.dice, damage.type) for _, damage in sword.damages] == [("2d+1", "cut"), ("1d+1", "cr")]
    assert (crossbow.level, crossbow.statistics) == (12, {"snap_shot": 12, "accuracy": "4", "range": "280/350"})


def test_a_bestiary_entry_takes_the_low_end_of_a_span_and_keeps_the_span():
    block = read_stat_block(BESTIARY)
    assert block.figures == figures("st=9;basic_speed=9;dodge=6;dx=13;pd=1;dr=1;iq=5;ht=12;hp=9;weight=80 lbs")
    assert block.attacks == "Attack: 1d-2 cut. Reach C"
    assert block.notes == "ST: 9-11\nSize: 1"


@pytest.mark.parametrize("text", [PROSE, GRID, THIRD])
@pytest.mark.parametrize(
    "mangle",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("-", "\N{EN DASH}"),
        lambda text: text.replace("-", "\N{MINUS SIGN}").replace(" ", "\N{NO-BREAK SPACE}"),
        lambda text: text.replace("\n", "  \n\n\t").replace("fl", "\N{LATIN SMALL LIGATURE FL}"),
        lambda text: text.replace("Skills:", "**Skills:**").replace("Advantages: ", "ADVANTAGES\n"),
        lambda text: text.replace("Reflexes", "Re-\nflexes").replace("Threshold", "Thresh\N{SOFT HYPHEN}\nold"),
    ],
)
def test_typography_changes_nothing(text, mangle):
    assert read_stat_block(mangle(text)) == read_stat_block(text)


@pytest.mark.parametrize("text", [PROSE, GRID, THIRD])
def test_wrapping_at_any_width_changes_nothing_but_the_notes(text):
    clean = read_stat_block(text)
    for width in range(24, 80):
        wrapped = "\n".join(textwrap.fill(line, width) for line in text.splitlines())
        assert replace(read_stat_block(wrapped), notes="") == replace(clean, notes=""), width


@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_letter_case_changes_no_figure(case):
    assert read_stat_block(case(GRID)).figures | {"dr": ""} == read_stat_block(GRID).figures | {"dr": ""}


def test_a_block_on_one_line():
    block = read_stat_block("Imp: ST 7; DX 13; IQ 9; HT 10. Claw (13): 1d-3 cut. Traits: Flight. Skills: Stealth-14.")
    assert (block.name, block.attacks) == ("Imp", "Claw (13): 1d-3 cut.")
    assert (block.traits, block.skills, block.notes) == ("Flight", "Stealth-14", "")


def test_lists_written_one_entry_a_line():
    block = read_stat_block("ST 10, DX 10\nAdvantages\n• Fit\n• DR 2\nSkills\nKnife 12\nStealth 11\nSwimming")
    assert (block.traits, block.skills, block.notes) == ("Fit; DR 2", "Knife 12; Stealth 11", "Swimming")


@pytest.mark.parametrize("between", ["", "\n", "\n---\n\n## "])
def test_each_block_of_a_paste_is_read_as_it_would_be_alone(between):
    texts = [GRID, PROSE, THIRD, BESTIARY, GRID]
    assert [each.block for each in read_stat_blocks(between.join(texts))] == list(map(read_stat_block, texts))


def test_a_move_under_load_outranks_basic_move():
    block = read_stat_block("ST 10; DX 10; Basic Move 6; Move 4 (Air 12)")
    assert (block.figures["move"], block.notes) == ("4", "Basic Move 6\nMove 4 (Air 12)")


def test_too_much_text_is_refused():
    with pytest.raises(DeskError, match="20,000 characters"):
        read_stat_block("ST 10 " * 4000)


@pytest.mark.parametrize(
    ("entry", "name"),
    [
        ("Spear-13", "Spear"),
        ("Spear 13", "Spear"),
        ("Spear: 13", "Spear"),
        ("Spear (13)", "Spear"),
        ("Spear - 13*", "Spear"),
        ("Spear (A) DX+2 [8]-13", "Spear"),
        ("Spear (A) DX [2]-13", "Spear"),
        ("Spear-13 (DX+2) [8]", "Spear"),
        ("Spear-13 [1/2]", "Spear"),
        ("Guns/TL7 (Pistol)-13", "Guns/TL7 (Pistol)"),
        ("Two-Handed Axe/Mace-13 (12 in the dark)", "Two-Handed Axe/Mace"),
    ],
)
def test_ways_of_writing_a_skill(entry, name):
    assert parse_level(entry)[:2] == (name, 13)


@pytest.mark.parametrize(
    "line", ["Axe (13): 2d+1 cut", "Axe-13, 2d+1 cutting.", "Axe 13 2D6 + 1 CUT", "Axe (skill 13) 2d+1 cut damage"]
)
def test_ways_of_writing_an_attack(line):
    attack = parse_attack(line)
    ((_, damage),) = attack.damages
    assert (attack.name, attack.level, damage.dice, damage.type, attack.remark) == ("Axe", 13, "2d+1", "cut", "")


def test_a_follow_up_is_not_a_second_way_to_attack():
    attack = parse_attack("Sting (12): 1d(2) large piercing + follow-up 2d toxic. Reach C, 1.")
    ((_, damage),) = attack.damages
    assert (damage.armor_divisor, damage.type, attack.statistics) == (2, "pi+", {"reach": "C,1"})
    assert "follow-up 2d toxic" in attack.remark


def test_a_row_of_labels_above_a_row_of_values():
    assert read_stat_block("ST\tDX\tIQ\tHT\n12\t11\t10\t9").figures == figures("st=12;dx=11;iq=10;ht=9")


@pytest.mark.parametrize("line", ["Chainmail: PD 3, DR 4.", "Chainmail (PD 3, DR 4)"])
def test_armor_named_before_its_figures_is_not_the_name(line):
    block = read_stat_block(f"ST 13, DX 12.\n{line}")
    assert (block.name, block.figures, block.notes) == ("", figures("st=13;dx=12;pd=3;dr=4"), "Chainmail")


@pytest.mark.parametrize(
    "text",
    [
        "Weapons: Sword (2d cutting, 1d+2 impaling); large knife (1d impaling).",
        "Bite (12): 1d cutting.\nChill (Resisted by HT): 1d fatigue.",
    ],
)
def test_attacks_without_a_level_are_told_apart(text):
    assert len(read_stat_block(text).attacks.splitlines()) == 2


@pytest.mark.parametrize(
    ("passage", "field", "kept"),
    [
        ("Bite (13): 2d-1 cut", "attacks", "Bite (13): 2d-1 cut"),
        ("Weapons: Axe 1d+2 cut.", "attacks", "Axe 1d+2 cut."),
        ("Traits: Fit, Unfazeable", "traits", "Fit; Unfazeable"),
    ],
)
def test_a_sentence_after_a_list_is_a_note(passage, field, kept):
    block = read_stat_block(f"ST 19, DX 11\n{passage}\nSlow and stupid, but it never stops")
    assert (getattr(block, field), block.notes) == (kept, "Slow and stupid, but it never stops")


def test_a_quirk_on_a_line_of_its_own_is_no_note():
    assert read_stat_block("ST 9, DX 9\nQuirks\nProud\nHums while he works").traits == "Proud; Hums while he works"


@pytest.mark.parametrize("between", ["\n", ". "])
def test_known_names_need_no_heading(between):
    block = read_stat_block(between.join(("Thug: ST 12, DX 11", "Club 12, 1d+3 cr", "Bow 11, Shield-12, Greed")))
    assert [line.rstrip(".") for line in block.attacks.splitlines()] == ["Club 12, 1d+3 cr", "Bow 11"]
    assert (block.name, block.skills, block.traits, block.notes) == ("Thug", "Shield-12", "Greed", "")


@pytest.mark.parametrize(
    ("line", "gear", "dr"), [("Armor: mail, helmet", "mail; helmet", None), ("Armor: DR 2", "", "2")]
)
def test_armor_is_given_by_name_or_by_figure(line, gear, dr):
    block = read_stat_block(f"ST 12, DX 11\n{line}")
    assert (block.gear, block.figures.get("dr"), block.notes) == (gear, dr, "")
