from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gurps_desk.core.errors import DeskError
from gurps_desk.rules.conversion import convert_character
from gurps_desk.rules.derived.sheet import sheet_of
from gurps_desk.rules.derived.traits_in_play import traits_in_play
from gurps_desk.rules.packs import preset_rulebook
from gurps_desk.storage.stat_block.attack_lines import split_attacks
from gurps_desk.storage.stat_block.attacks import parse_attack
from gurps_desk.storage.stat_block.block import FieldError, StatBlock
from gurps_desk.storage.stat_block.computed_stats import figures_of
from gurps_desk.storage.stat_block.npc import AS_GIVEN, npc_sheet
from gurps_desk.storage.stat_block.reader import read_stat_block
from tests.support.rulebooks import rulebook_with
from tests.support.stat_blocks import BESTIARY, GRID, PROSE, THIRD


def printed(text):
    return npc_sheet(read_stat_block(text), "4e")


def under(text, rulebook):
    sheet = printed(text)
    return sheet_of(convert_character(sheet.character, sheet.rulebook, rulebook), rulebook)


def scores(sheet, stats):
    return [sheet.score(stat) for stat in stats.split()]


def attacks(sheet):
    return {attack.title: (attack.level.value, attack.damage_text, attack.parry_text) for attack in sheet.attacks}


def dr(sheet, kind, against=""):
    return next(place for place in sheet.hit_locations if place.kind == kind).dr(against).value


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


@pytest.mark.parametrize(("dodge", "block"), [(8, 9), (10, 11)])
def test_a_shield_counts_once_whether_or_not_the_figures_include_it(dodge, block):
    sheet = printed(f"ST 10; DX 10; Dodge {dodge}; Block {block}. Skills: Shield-12. Equipment: Medium Shield.")
    assert (sheet.dodge().value, sheet.best_defense("block").value, sheet.shield.value) == (8, 9, 2)


def test_each_parry_goes_to_the_weapon_it_names():
    sheet = printed("ST 10; DX 10; Parry 11U (Axe), 7 (Brawling).\nAxe (12): 1d+2 cut.\nPunch (14): 1d cr.")
    assert attacks(sheet) == {"Axe": (12, "1d+2 cut", "11U"), "Punch": (14, "1d cr", "7")}


@pytest.mark.parametrize("edition", ["4e", "3e"])
def test_brawling_adds_nothing_to_printed_dice(edition):
    sheet = npc_sheet(StatBlock(attacks="Punch: 1d cr", skills="Brawling-16"), edition)
    assert attacks(sheet)["Punch"][:2] == (16, "1d cr")


def test_armor_by_location_replaces_that_of_the_gear():
    sheet = printed("ST 10; DX 10; DR 4/2* (torso), 1 (limbs). Equipment: Mail Shirt; 20 Arrows.")
    assert [dr(sheet, kind) for kind in ("torso", "vitals", "arm", "face")] == [4, 4, 1, 0]
    assert dr(sheet, "torso", "cr") == 2
    assert [(item.name, item.quantity) for item in sheet.build.carried[:2]] == [("Mail Shirt", 1), ("Arrow", 20)]
    assert sheet.carried_weight.value == 0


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


def test_damage_and_lift_that_st_does_not_explain_are_still_shown():
    sheet = printed("ST 10; DX 10; Damage 1d/2d-1; BL 45 lbs.")
    assert [str(sheet.basic_damage(muscle)) for muscle in ("thrust", "swing")] == ["1d", "2d-1"]
    assert (sheet.score("st"), sheet.work("basic_lift").value) == (10, 45)


def test_a_starter_weapon_needs_only_a_level():
    sheet = npc_sheet(StatBlock(figures={"st": "12"}, attacks="broadsword 14\nRusty Bow 11 1d imp"), "4e")
    assert attacks(sheet)["Broadsword (swing)"] == (14, "1d+3 cut", "10")
    bow = next(attack for attack in sheet.attacks if attack.name == "Rusty Bow")
    assert (bow.weapon.ranged, bow.situation.facts["weapon.missile"], bow.parry) == (True, "arrow", None)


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
    with pytest.raises(FieldError, match=words) as refusal:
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
    assert figures_of(sheet)["dodge"].isdecimal()
    assert (bool(sheet.character.name), sheet.problems) == (True, {})


def test_a_block_with_no_shield_skill_implies_one():
    assert under("ST 10; DX 10; Block 12", rulebook_with("two-thirds-block")).best_defense("block").value == 12


def test_an_animal_with_no_printed_attack_bites_with_its_teeth_and_skill():
    sheet = printed("ST 10; DX 12; IQ 4; HT 12. Traits: Sharp Teeth. Skills: Brawling-14.")
    assert [(a.level.value, a.damage_text) for a in sheet.attacks if a.weapon.usage == "Bite"] == [(14, "1d-2 cut")]


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
@pytest.mark.parametrize("between", ["; ", ", ", ". ", "\n", "; and "])
def test_weapons_are_told_apart_however_they_are_listed(between, case):
    weapons = case(f"Broadsword 1d+3 cut, 1d imp{between}Crossbow 1d+3 imp, SS 12, Acc 4, 1/2D 240, Max 300.")
    for sheet in (printed(f"ST 12; DX 11\nWeapons: {weapons}"), npc_sheet(StatBlock(attacks=weapons), "3e")):
        assert [(attack.title, attack.damage_text, attack.weapon.notes) for attack in sheet.attacks[:3]] == [
            ("Broadsword (swing)", "1d+3 cut", ""),
            ("Broadsword (thrust)", "1d imp", ""),
            ("Crossbow", "1d+3 imp", ""),
        ]


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("Mace 13; Zweihammer 2d cr; Knife-12, Sling 11", ["Mace", "Zweihammer", "Knife", "Sling"]),
        ("Bite (14): 1d cut; follow-up 2d tox; victim takes 1d fat; Reach 1", ["Bite"]),
        ("Bite (14): 1d cut. Tail 2 yards long, fangs 10 inches", ["Bite"]),
        ("Spear (12): 1d+2 imp; Thrown 1d+3 imp, Acc 2; Damage 2d if set", ["Spear"]),
    ],
)
def test_only_a_name_begins_another_attack(line, names):
    assert [parse_attack(each).name for each in split_attacks(line)] == names


def test_a_weapon_among_both_attacks_and_gear_attacks_once_and_keeps_its_number():
    sheet = printed(
        "ST 12; DX 11\nThrown Spear (12): 1d+2 imp; Acc 2; Range 12/18\nDagger (11): 1d imp\nGear: 2 spears, 3 daggers"
    )
    assert [attack.title for attack in sheet.attacks if attack.weapon.ranged] == ["Thrown Spear"]
    assert {item.name: item.quantity for item in sheet.build.carried} == {"Thrown Spear": 1, "Dagger": 3, "Spear": 2}


@pytest.mark.parametrize("between", ["; ", ". ", ", "])
def test_a_comma_may_part_a_weapon_from_its_damage(between):
    sheet = printed(f"ST 13; DX 12\nWeapons: Thrusting broadsword, 2d cut, 1d+2 imp{between}crossbow, 1d+4 imp.")
    assert [(attack.name, attack.damage_text, attack.weapon.notes) for attack in sheet.attacks[:3]] == [
        ("Thrusting Broadsword", "2d cut", ""),
        ("Thrusting Broadsword", "1d+2 imp", ""),
        ("Crossbow", "1d+4 imp", ""),
    ]


@pytest.mark.parametrize("edition", ["4e", "3e"])
def test_everyday_names_take_the_usual_weapon(edition):
    sheet = npc_sheet(StatBlock(attacks="bow 11, rusty sword 12\nthrown spear 13"), edition)
    # ST 10 thrusts for 1d-2 and swings for 1d. The bow and the sword add 1, and a thrown spear 3.
    assert [(a.name, a.level.value, a.damage_text, a.weapon.ranged) for a in sheet.attacks[:4]] == [
        ("Bow", 11, "1d-1 imp", True),
        ("Rusty Sword", 12, "1d+1 cut", False),
        ("Rusty Sword", 12, "1d-1 cr", False),
        ("Thrown Spear", 13, "1d+1 imp", True),
    ]


@pytest.mark.parametrize(("edition", "shield"), [("4e", 2), ("3e", 3)])
@pytest.mark.parametrize(("armor", "torso"), [("leather armour", 2), ("chain mail", 4), ("mail", 4), ("plate", 6)])
def test_everyday_names_take_the_usual_armor(edition, shield, armor, torso):
    sheet = npc_sheet(StatBlock(gear=f"{armor}, helmet, wooden shield"), edition)
    assert (dr(sheet, "torso", "cut"), dr(sheet, "skull"), sheet.shield.value) == (torso, 4 + 2, shield)


def test_a_figure_in_brackets_is_that_of_the_piece_of_gear():
    sheet = npc_sheet(StatBlock(gear="hides (DR 1); boots (DR 3); small shield (DB 2, DR 6)"), "4e")
    assert ([dr(sheet, kind) for kind in ("torso", "foot", "arm")], sheet.shield.value) == ([1, 3, 0], 2)


def test_a_shield_named_beside_the_armor_keeps_its_own_passive_defense():
    sheet = printed("ST 13, DX 12. Block 6.\nSmall shield (PD 2), plate (PD 4, DR 6); heavy encumbrance.")
    assert (sheet.shield.value, sheet.hit_locations[0].pd.value, sheet.best_defense("block").value) == (2, 4, 6)
    assert sheet.build.notes[0].notes == "plate\nheavy encumbrance"
    assert printed("ST 13, DX 12, no shield").shield.value == 0


def test_a_span_of_damage_is_one_attack():
    sheet = printed("ST 9; DX 11\nFireball (13): 1d-3d burn, Range 25/50")
    assert [attack.damage_text for attack in sheet.attacks if attack.weapon.ranged] == ["1d burn"]
    assert "1d-3d" in sheet.attacks[0].weapon.notes


@pytest.mark.parametrize("line", ["Skills: Innate Attack-13", "Fireball (13): 2d burn, Range 25/50"])
def test_a_missile_spell_is_thrown_at_the_level_given(line):
    sheet = printed(f"ST 9; DX 11\n{line}\nSpells: Fireball-15")
    assert attacks(sheet)["Fireball (per point of energy)"][0] == 13


@pytest.mark.parametrize(
    ("line", "thrown"), [("pilum 12", True), ("Throwing Axe 12", True), ("Javelin (12): 1d imp. Reach 1", False)]
)
def test_a_weapon_made_for_throwing_is_thrown_unless_it_has_a_reach(line, thrown):
    assert npc_sheet(StatBlock(attacks=line), "4e").attacks[0].weapon.ranged == thrown


@pytest.mark.parametrize(
    ("text", "torso", "eye"),
    [
        ("DR 4", 4, 0),
        ("DR 4 (including eyes)", 4, 4),
        ("\nTraits: Damage Resistance 4", 4, 0),
        ("\nTraits: Damage Resistance 4 (Includes Eyes)", 4, 4),
    ],
)
def test_dr_leaves_the_eyes_bare_unless_they_are_named(text, torso, eye):
    dr = {place.kind: place.dr("imp").whole for place in printed(f"ST 12; DX 10; {text}").hit_locations}
    assert (dr["torso"], dr["eye"]) == (torso, eye)


@pytest.mark.parametrize("text", ["DR 3 (8 vs. fire)", "DR 3\nTraits: Damage Resistance 5 (Limited (Fire))"])
def test_dr_against_one_harm_is_applied(text):
    torso = next(place for place in printed(f"ST 12; DX 10; {text}").hit_locations if place.kind == "torso")
    assert (torso.dr("cut").whole, torso.dr("burn").whole) == (3, 8)


def test_a_follow_up_among_the_traits_rides_on_the_attack_that_it_names():
    sheet = printed(
        "ST 12; DX 10\nBite (12): 1d cut. Reach C.\nTraits: Toxic Attack 2d (Follow-Up, Bite); Infravision."
    )
    bite = next(each for each in sheet.attacks if each.name == "Bite")
    assert [(each.part, each.dice, each.damage_type) for each in bite.further_payloads] == [("follow_up", "2d", "tox")]


@pytest.mark.parametrize(
    ("text", "behind"), [("5F (torso)", 0), ("5 (torso, front only)", 0), ("5 (torso; 2 from behind)", 2)]
)
def test_dr_may_be_for_the_front_only(text, behind):
    torso = next(place for place in printed(f"ST 12; DX 10; DR {text}").hit_locations if place.kind == "torso")
    assert (torso.usual_dr.whole, torso.special_dr, torso.flexible) == (5, {"attacks from behind": behind}, False)


def dr_of(text, kind="torso"):
    return next(place for place in printed(f"ST 12; DX 11.\n{text}").hit_locations if place.kind == kind)


@pytest.mark.parametrize("text", ["Gear: Kevlar Vest (DR 8/2*).", "DR 8/2* (ballistic vest, torso)"])
def test_ballistic_armor_has_its_higher_figure_against_piercing_and_cutting(text):
    assert [dr_of(text).dr(each).whole for each in ("pi", "cut", "imp", "cr")] == [8, 8, 2, 2]


def test_armor_among_the_gear_may_be_for_the_front_or_the_limbs():
    assert dr_of("Gear: Breastplate (DR 5F).").special_dr == {"attacks from behind": 0}
    sleeves = "Gear: leather sleeves and leggings (DR 2)."
    assert [dr_of(sleeves, kind).usual_dr.whole for kind in ("arm", "leg", "torso")] == [2, 2, 0]


@pytest.mark.parametrize("text", ["DR: Body 6, Limbs 4", "DR 6 torso/4 limbs", "Hit Locations: Torso DR 6; Arms DR 4"])
def test_dr_may_be_listed_by_place(text):
    assert [dr_of(text, kind).usual_dr.whole for kind in ("torso", "arm", "face")] == [6, 4, 0]


@pytest.mark.parametrize(
    ("trait", "damage"),
    [
        ("Impaling Striker (Horns)", "2d+2 imp"),
        ("Striker (Tusks; Cutting)", "2d+2 cut"),
        ("Claws (Talons)", "2d-1 imp"),
        ("Long Talons", "2d+1 cut"),
        ("Hooves", "2d+2 cr"),
        ("Blunt Claws", "2d+1 cr"),
        ("Sharp Beak", "2d-1 pi+"),
    ],
)
def test_a_natural_weapon_among_the_traits_is_an_attack(trait, damage):
    """Thrust is 2d at ST 21."""
    assert damage in [each.damage_text for each in printed(f"ST 21; DX 10.\nTraits: {trait}; Infravision.").attacks]


def test_a_quadruped_has_no_punch():
    assert [each.title for each in printed("ST 21; DX 10.\nTraits: Quadruped.").attacks] == ["Kick", "Bite"]


def test_a_kicking_technique_keeps_the_damage_bonus_of_its_skill():
    sheet = printed("ST 12; DX 11.\nSkills: Karate-16.\nTechniques: Kicking-16.")
    assert attacks(sheet)["Kick"][:2] == (16, "1d+1 cr")


def test_a_specialty_may_be_abbreviated():
    sheet = printed("ST 12; DX 11.\nSkills: Guns (SMG)-15.\nWeapons: SMG (3d-1 pi, Range 170/1,900, RoF 13).")
    assert [each.level.whole for each in sheet.attacks if each.weapon.ranged] == [15]


def test_one_column_may_hold_reach_and_range():
    table = "| Attack | Skill | Damage | Reach/Range |\n| Axe | 13 | 2d+1 cut | 1 |\n| Bow | 12 | 1d imp | 150/200 |"
    weapons = [each.weapon for each in printed(f"ST 12; DX 11.\n{table}").attacks if each.name in ("Axe", "Bow")]
    assert [(each.reach, each.range) for each in weapons] == [("1", ""), ("", "150/200")]


def test_two_damages_may_be_parted_by_a_slash():
    knife = [each for each in printed("ST 12; DX 11.\nKnife 11 (1d-2 cut/1d-2 imp).").attacks if each.name == "Knife"]
    assert [each.damage_text for each in knife] == ["1d-2 cut", "1d-2 imp"]


@pytest.mark.parametrize(
    "line",
    [
        "Claws: skill 14, 2d6+1 cutting, reach C",
        "Attack 1: Claws, skill 14, 2d+1 cutting",
        "1) Claws, skill 14: 2d+1 cut",
    ],
)
def test_an_attacks_level_may_follow_the_word_skill(line):
    assert attacks(printed(f"ST 20; DX 11.\n{line}"))["Claws"][:2] == (14, "2d+1 cut")


def test_traits_and_skills_may_run_on_from_an_attack():
    sheet = printed("ST 12; DX 11; HT 11.\nBroadsword-15 (2d cut), Combat Reflexes, Brawling 15.")
    assert (sheet.dodge().whole, attacks(sheet)["Broadsword"], attacks(sheet)["Punch"][0]) == (
        9,
        (15, "2d cut", "11"),
        15,
    )


@pytest.mark.parametrize("places", ["torso/limbs", "torso/other locations", "torso and skull/other"])
def test_a_split_may_be_by_place(places):
    found = [dr_of(f"DR 100/70 ({places})", kind) for kind in ("torso", "arm")]
    assert [(each.dr("cr").whole, each.dr("cut").whole) for each in found] == [(100, 100), (70, 70)]


def test_a_printed_basic_move_is_lowered_by_the_load():
    """35 lb is a light load at ST 12."""
    sheet = printed("ST 12; DX 12; HT 12.\nBasic Speed 6.00; Basic Move 6.\nEquipment: Anvil, $420, 35 lbs.")
    assert (sheet.score("basic_move"), sheet.move().whole) == (6, 4)


@pytest.mark.parametrize(
    ("line", "ranges"),
    [("Bow 14 (1d imp, 165/220)", (165, 220)), ("Rifle (14): 7d pi; Acc 5; 1,000/4,200", (1000, 4200))],
)
def test_a_range_needs_no_label(line, ranges):
    assert [each.ranges for each in printed(f"ST 12; DX 11.\n{line}").attacks if each.weapon.ranged] == [ranges]


def test_the_text_that_character_programs_export_is_read():
    sheet = printed(
        "ST 12; DX 11.\nSkills: Stealth DX/A - DX+2 13 [8]\nAxe: Level 14, Parry 10, Damage 2d cut, Reach 1"
    )
    assert ([sheet.level_of(each) for each in sheet.build.skills], attacks(sheet)["Axe"]) == (
        [13],
        (14, "2d cut", "10"),
    )


@pytest.mark.parametrize(
    "lines",
    [
        "Frag Grenade (11): 4d [2d] cr ex, Range 27.\nEquipment: 2 Frag Grenades; Rope.",
        "Frag Grenade (11): 4d [2d] cr ex, Range 27.\nEquipment: Frag Grenade x2; Rope.",
        "Skills: Throwing-11.\nEquipment: 2 Frag Grenades (4d [2d] cr ex); Rope.",
    ],
)
def test_grenades_are_counted_once_and_used_up(lines):
    sheet = printed(f"ST 11; DX 11.\n{lines}")
    (grenade,) = (each for each in sheet.attacks if each.weapon.ranged)
    assert (grenade.level.whole, grenade.damage_text, grenade.magazine.thrown) == (11, "4d cr ex [2d]", True)
    assert [(item.name, item.quantity) for item in sheet.build.carried] == [("Frag Grenade", 2), ("Rope", 1)]


@pytest.mark.parametrize(("line", "damage"), [("", "2d-5 cr"), ("Bite (12): 2d cr", "2d cr")])
def test_a_weak_bite_is_weakened_unless_it_is_printed(line, damage):
    assert attacks(printed(f"ST 21; DX 10.\nTraits: Weak Bite; Infravision.\n{line}"))["Bite"][1] == damage


@pytest.mark.parametrize(
    "line", ["Gear: Medium Shield (DB 2, included in defenses).", "Notes: Defenses include +2 for a medium shield."]
)
def test_a_shield_that_is_said_to_be_included_counts_once(line):
    sheet = printed(f"ST 12; DX 12; HT 12.\nSpeed 6; Move 4; Dodge 10; Parry 12; Block 12.\nAxe (14): 2d cut.\n{line}")
    assert (sheet.dodge().whole, sheet.best_defense("parry").whole, sheet.shield.whole) == (8, 10, 2)


def test_all_but_a_place_is_everywhere_else():
    assert [dr_of("DR 6 (all but face)", kind).usual_dr.whole for kind in ("torso", "face", "eye")] == [6, 0, 0]


def test_several_skills_may_share_a_level():
    sheet = printed("Strength (ST): 11; Dexterity (DX): 12.\nSkills: Climbing, Jumping, and Stealth at 15; Hiking-11.")
    levels = {each.name: sheet.level_of(each) for each in sheet.build.skills}
    assert (sheet.score("dx"), levels) == (12, {"Climbing": 15, "Jumping": 15, "Stealth": 15, "Hiking": 11})


@pytest.mark.parametrize(("harm", "status"), [("Fire", "partly"), ("Poison", "applied")])
def test_an_immunity_that_stops_no_damage_says_so(harm, status):
    found = traits_in_play(printed(f"ST 12; DX 12.\nTraits: Immunity to {harm}; Fit."))
    assert [each.status for each in found.values() if each.row.name.startswith("Immunity")] == [status]


@pytest.mark.parametrize("line", ["Gaze (14): Resisted by HT, Blindness.", "Shriek (14): 1d fat, Range 10, Deafness."])
def test_what_an_attack_inflicts_is_not_the_attackers_trait(line):
    assert not {"Blindness", "Deafness"} & {each.name for each in printed(f"ST 12; DX 11.\n{line}").build.traits}


@pytest.mark.parametrize(
    "text", ["DR 4 (torso, but flexible)", "Gear: Mail and helmet (DR 4)", "Gear: Mail Vest (DR 4/2*)"]
)
def test_body_armor_keeps_the_torso(text):
    assert (dr_of(text).dr("imp").whole, dr_of(text, "leg").dr("imp").whole) == (4, 0)


@pytest.mark.parametrize(
    "note", ["Defenses include Combat Reflexes but not the shield", "Defenses never include the shield"]
)
def test_a_shield_that_is_said_to_be_left_out_is(note):
    assert printed(f"ST 12; DX 11; HT 11; Dodge 8.\nGear: Small Shield (DB 1).\nNotes: {note}.").dodge().whole == 8


@pytest.mark.parametrize("line", ["Antler Club (12): 1d+3 cr. Reach 1.", "Broadsword (12): 1d+3 cut, 9/10."])
def test_a_hand_weapon_stays_one(line):
    assert [each.parry.whole for each in printed(f"ST 12; DX 11.\n{line}").attacks if each.name in line] == [9]


def test_magnification_is_no_quantity():
    assert [each.quantity for each in printed("ST 12; DX 11.\nGear: Scope x4; Torch x3.").build.carried] == [1, 3]


def test_a_traits_detail_may_be_longer_than_a_formula():
    assert printed(f"ST 12; DX 11; HT 11.\nTraits: Dread ({'garlic and ' * 300}salt); Fit.").dodge().whole == 8
