import pytest

from gurps_desk.rules.derived.traits_in_play import traits_in_play
from gurps_desk.storage.stat_block.block import StatBlock
from gurps_desk.storage.stat_block.building.npc import npc_sheet
from gurps_desk.storage.stat_block.parsing.attack_lines import split_attacks
from gurps_desk.storage.stat_block.parsing.attacks import parse_attack
from tests.support.stat_blocks import attacks, printed


def test_each_parry_goes_to_the_weapon_it_names():
    sheet = printed("ST 10; DX 10; Parry 11U (Axe), 7 (Brawling).\nAxe (12): 1d+2 cut.\nPunch (14): 1d cr.")
    assert attacks(sheet) == {"Axe": (12, "1d+2 cut", "11U"), "Punch": (14, "1d cr", "7")}


def test_damage_and_lift_that_st_does_not_explain_are_still_shown():
    sheet = printed("ST 10; DX 10; Damage 1d/2d-1; BL 45 lbs.")
    assert [str(sheet.basic_damage(muscle)) for muscle in ("thrust", "swing")] == ["1d", "2d-1"]
    assert (sheet.score("st"), sheet.work("basic_lift").value) == (10, 45)


def test_a_starter_weapon_needs_only_a_level():
    sheet = npc_sheet(StatBlock(figures={"st": "12"}, attacks="broadsword 14\nRusty Bow 11 1d imp"), "4e")
    assert attacks(sheet)["Broadsword (swing)"] == (14, "1d+3 cut", "10")
    bow = next(attack for attack in sheet.attacks if attack.name == "Rusty Bow")
    assert (bow.weapon.ranged, bow.situation.facts["weapon.missile"], bow.parry) == (True, "arrow", None)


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


def test_a_follow_up_among_the_traits_rides_on_the_attack_that_it_names():
    sheet = printed(
        "ST 12; DX 10\nBite (12): 1d cut. Reach C.\nTraits: Toxic Attack 2d (Follow-Up, Bite); Infravision."
    )
    bite = next(each for each in sheet.attacks if each.name == "Bite")
    assert [(each.part, each.dice, each.damage_type) for each in bite.further_payloads] == [("follow_up", "2d", "tox")]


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


@pytest.mark.parametrize(
    ("line", "ranges"),
    [("Bow 14 (1d imp, 165/220)", (165, 220)), ("Rifle (14): 7d pi; Acc 5; 1,000/4,200", (1000, 4200))],
)
def test_a_range_needs_no_label(line, ranges):
    assert [each.ranges for each in printed(f"ST 12; DX 11.\n{line}").attacks if each.weapon.ranged] == [ranges]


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


@pytest.mark.parametrize(("harm", "status"), [("Fire", "partly"), ("Poison", "applied")])
def test_an_immunity_that_stops_no_damage_says_so(harm, status):
    found = traits_in_play(printed(f"ST 12; DX 12.\nTraits: Immunity to {harm}; Fit."))
    assert [each.status for each in found.values() if each.row.name.startswith("Immunity")] == [status]


@pytest.mark.parametrize("line", ["Gaze (14): Resisted by HT, Blindness.", "Shriek (14): 1d fat, Range 10, Deafness."])
def test_what_an_attack_inflicts_is_not_the_attackers_trait(line):
    assert not {"Blindness", "Deafness"} & {each.name for each in printed(f"ST 12; DX 11.\n{line}").build.traits}


@pytest.mark.parametrize("line", ["Antler Club (12): 1d+3 cr. Reach 1.", "Broadsword (12): 1d+3 cut, 9/10."])
def test_a_hand_weapon_stays_one(line):
    assert [each.parry.whole for each in printed(f"ST 12; DX 11.\n{line}").attacks if each.name in line] == [9]


@pytest.mark.parametrize(("dice", "damage"), [("1d burn per FP spent", "1d burn/point"), ("2d burn", "2d burn")])
def test_an_attack_named_for_a_missile_spell_is_thrown(dice, damage):
    sheet = printed(f"ST 10; DX 10; Per 10.\nFireball (15): {dice}.\nSpells: Fireball-18")
    thrown = next(each for each in sheet.attacks if each.name == "Fireball")
    assert (thrown.level.whole, thrown.damage_text, thrown.range_text, thrown.parry) == (15, damage, "25/50", None)
    assert not sheet.build.carried


def test_dice_with_no_type_share_that_of_the_next():
    found = attacks(printed("ST 10; DX 10.\nSpark (12): 1d or 2d burning. Reach 1."))
    assert (found["Spark (1d)"][1], found["Spark (2d)"][1]) == ("1d burn", "2d burn")


def test_a_fist_parries_as_a_punch():
    assert attacks(printed("ST 11; DX 12; Per 10.\nFist (14): 1d-2 cr."))["Fist"] == (14, "1d-2 cr", "10")


def test_an_animal_holds_no_weapon():
    assert not printed("ST 11; DX 12; IQ 4.\nLunge (14): 1d-2 cut. Reach C.").build.carried


def test_attacks_with_no_level_may_run_on_from_the_figures():
    found = attacks(printed("Eel: ST 13, DX 12, HT 12; DR 2. Bite 1d-1 imp. Tail 1d+1 cr."))
    assert (found["Bite"][:2], found["Tail"][:2]) == ((12, "1d-1 imp"), (12, "1d+1 cr"))


def test_a_cone_ends_at_its_length_whatever_its_half_damage_range():
    line = "Breath (12): 5d burning in a 5-yard-wide x 20-yard-long cone (1/2D 10 yards)."
    assert parse_attack(line).statistics["range"] == "10/20"


def test_a_line_may_wrap_in_the_name_of_a_weapon():
    sheet = printed("ST 13; DX 12.\nWeapons: Greatsword: 2d+2 cut; Large\nKnife: 2d-3 cut.")
    assert [each.name for each in sheet.build.carried] == ["Greatsword", "Large Knife"]


@pytest.mark.parametrize("level", [" (14)", ""])
def test_a_printed_punch_keeps_its_skill_and_gains_no_damage_from_it(level):
    sheet = printed(f"ST 11; DX 12; Per 10.\nPunch{level}: 1d cr.\nSkills: Karate-14.")
    assert attacks(sheet)["Punch"] == (14, "1d cr", "10")
    assert sheet.attacks[0].skill_name == "Karate"


def test_a_third_edition_brawler_parries_at_two_thirds():
    sheet = printed("ST 11; DX 12; HT 11/11; PD 0.\nFist: 1d-2 cr.\nSkills: Brawling-15.")
    assert attacks(sheet)["Fist"] == (15, "1d-2 cr", "10")


def test_unheaded_gear_gives_an_attack_for_each_use():
    gear = "Boots; Small Knife (Reach C, 1d-2 imp / Reach C,1, 1d-2 cut / Range 5/10, 1d-2 imp)."
    sheet = printed(f"ST 11; DX 11; Per 10.\nKnife 13; Stealth 12.\n{gear}")
    assert {f"Small Knife ({use})" for use in ("thrust", "swing", "thrown")} <= attacks(sheet).keys()


def test_a_repeated_attack_begins_its_own_line():
    assert attacks(printed("ST 20; DX 12; Per 10.\nClaw (13): 2d cut\nBite (x2) 3d cut"))["Bite (x2)"][1] == "3d cut"


@pytest.mark.parametrize(("parry", "block", "shown"), [(10, 10, (9, 9)), (9, 9, (9, 9)), (10, 9, (10, 9))])
def test_a_shield_that_shows_in_parry_and_block_alone_counts_once(parry, block, shown):
    figures = f"ST 11; DX 10; HT 10; Per 10; Dodge 8; Parry {parry}; Block {block}."
    sheet = printed(f"{figures}\nSkills: Broadsword-12; Shield-12.\nGear: Broadsword; Small Shield.")
    assert (sheet.best_defense("parry").whole, sheet.best_defense("block").whole) == shown


@pytest.mark.parametrize(("parry", "bare_handed"), [("9 (Knife)", "11"), ("9", "9")])
def test_a_parry_for_one_weapon_does_not_cap_that_of_another_skill(parry, bare_handed):
    sheet = printed(f"ST 11; DX 12; Per 10; Parry {parry}.\nSkills: Brawling-16; Knife-14.")
    assert attacks(sheet)["Punch"][2] == bare_handed


@pytest.mark.parametrize("knife", ["Large Knife", "Long Knife"])
def test_each_weapon_that_only_a_parry_names_is_added(knife):
    found = attacks(printed(f"ST 14; DX 12; Per 10; Parry 11 (Greatsword), 9 ({knife})."))
    assert (found["Greatsword (swing)"][2], found[f"{knife} (swing)"][2]) == ("11", "9")


def test_a_weight_in_brackets_ends_an_attack_and_leaves_no_remark():
    attack = parse_attack("Cutlass: 1d+2 cut/1d imp; Reach: 1; Parry: 0, ST: 8 (2 lbs.)")
    assert (attack.statistics["weight"], attack.remark) == ("2lbs", "")


@pytest.mark.parametrize(("other", "parry"), [("Club (12): 3d+3 cr. Reach 1.", "9"), ("Fiery Aura: 1d-1 burn.", "No")])
def test_an_unnamed_parry_goes_to_the_claw_whose_level_gives_it(other, parry):
    sheet = printed(f"ST 20; DX 13; Per 10; Parry 11.\nBite (16): 2d cut.\nClaw (16): 2d cut.\n{other}")
    found = {each.name: str(each.parry or "No") for each in sheet.attacks}
    assert (found.pop("Claw"), found.pop("Bite"), *found.values()) == ("11", "No", parry)


@pytest.mark.parametrize(
    ("size", "trait", "reach"),
    [
        (0, "Sharp Teeth", (0, 0)),
        (1, "Sharp Teeth", (0, 1)),
        (3, "Sharp Teeth", (0, 2)),
        (3, "Impaling Striker (Tail; Long, +1 SM)", (0, 3)),
    ],
)
def test_an_unprinted_attack_reaches_further_with_size(size, trait, reach):
    assert printed(f"ST 20; DX 12; SM +{size}.\nTraits: {trait}.").attacks[0].reach == reach


def test_the_body_limits_unprinted_attacks():
    """ST 15 thrusts for 1d+1."""
    assert attacks(printed("ST 15; DX 12; Per 10.\nTraits: Quadruped."))["Kick"][1] == "1d cr"
    assert attacks(printed("ST 15; DX 12; Per 10.\nTraits: No Manipulators.")).keys() == {"Bite"}


@pytest.mark.parametrize("line", ["Maul: 15, 2d+4 cr, reach 1-2", "Attacks:\n1. Maul, skill 15, sw+4 cr, reach 1-2"])
def test_a_level_may_stand_before_the_damage(line):
    assert attacks(printed(f"ST 14; DX 12; Per 10.\n{line}"))["Maul"][:2] == (15, "2d+4 cr")


def test_a_breath_goes_by_innate_attack():
    sheet = printed("ST 15; DX 12; Per 10.\nIce Breath: 2d burn\nSkills: Brawling-16; Innate Attack (Breath)-13.")
    assert attacks(sheet)["Ice Breath"][0] == 13


@pytest.mark.parametrize(("figures", "parry"), [("IQ 8", "9"), ("IQ 4", "No"), ("IQ 8; Parry N/A", "No")])
def test_claws_parry_unless_they_are_a_beasts_or_the_block_denies_it(figures, parry):
    assert str(printed(f"ST 19; DX 11; Per 10; {figures}.\nClaw (13): 2d cut.").best_defense("parry") or "No") == parry
