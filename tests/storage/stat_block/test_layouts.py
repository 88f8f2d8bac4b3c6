"""Invented blocks in the layouts that people publish."""

import pytest

from gurps_desk.rules.derived.highlights import torso_of
from gurps_desk.rules.derived.traits_in_play import traits_in_play
from gurps_desk.storage.stat_block.building.npc import npc_sheet
from gurps_desk.storage.stat_block.reading.reader import read_stat_block, read_stat_blocks
from tests.support.game import Game, bo

HEAD = "Eel Catcher\nST 12; DX 11; IQ 10; HT 12.\n"


def printed(text):
    return npc_sheet(read_stat_block(HEAD + text), "4e")


@pytest.mark.parametrize(
    "text",
    [
        "[b]Eel Catcher[/b]\n[b]ST:[/b] 12 [b]DX:[/b] 11\n[b]IQ:[/b] 10 [b]HT:[/b] 12\n[b]Spear (13):[/b] 1d+1 imp",
        "## Eel Catcher\n|ST|DX|IQ|HT|\n|-|-|-|-|\n|12|11|10|12|\n\n|Weapon|Skill|Damage|\n|Spear|13|1d+1 imp|",
        "| Who | ST | DX | IQ | HT |\n| Eel Catcher | 12 | 11 | 10 | 12 |\n- *Spear* (13): one die plus 1 impaling",
        "Eel Catcher\nST\t12\tDX\t11\nIQ\t10\tHT\t12\nAttack\tSkill\tDamage\tReach\nSpear\t13\t1d+1 imp\t",
        "Eel Catcher\nST:\n\n12\n\nDX:\n\n11\n\nIQ:\n\n10\n\nHT:\n\n12\n\nSpear (13): 1d+\n1 impal-\ning.",
        "# Eel Catcher\n|Stat|Value|\n|-|-|\n|ST|12|\n|DX|11|\n|IQ|10|\n|HT|12|\n|HP|12/12|\n\nSpear (13): 1d+1 imp",
        "Eel Catcher (ST 12 DX 11 IQ 10 HT 12 Spear-13 1d+1 impaling)",
        "Eel Catcher ST: 12 DX: 11 IQ: 10 HT: 12 Spear (13): 1d+1 imp",
        "Eel Catcher\nPrimary Attributes: ST-12 {20}; DX-11 {20}; IQ-10; HT-12.\nWeapons:\nSpear-13: Imp 1d+1.",
    ],
)
def test_every_layout_gives_the_same_character_with_no_doubts(text):
    (reading,) = read_stat_blocks(text)
    sheet = npc_sheet(reading.block, "4e")
    assert (sheet.character.name, reading.doubts) == ("Eel Catcher", [])
    assert [sheet.score(stat) for stat in ("st", "dx", "iq", "ht")] == [12, 11, 10, 12]
    assert [(each.name, each.level.value, each.damage_text) for each in sheet.attacks[:1]] == [
        ("Spear", 13, "1d+1 imp")
    ]


@pytest.mark.parametrize(
    ("text", "torso_arm_leg"),
    [
        ("DR: 3 on torso, 1 on legs", [3, 0, 1]),
        ("DR 5 (2 on limbs)", [5, 2, 2]),
        ("Armor:\nTorso: DR 6 (plate)\nArms: DR 4 (scale)", [6, 4, 0]),
        ("Jerkin, DR 2 (torso); waders, DR 1 (legs).", [2, 0, 1]),
        ("Traits: Damage Resistance 1; Damage Resistance 3 (Torso Only, -10%)", [4, 1, 1]),
        ("DR 3\nTraits: DR 2 (Tough Skin)", [3, 3, 3]),
        ("DR 4 (torso), 1\nTraits: Damage Resistance 1", [4, 1, 1]),
        ("DR 1\nTraits: Damage Resistance 2", [1, 1, 1]),
        ("DR 2\nTraits: DR 10 (against fire)", [2, 2, 2]),
        ("Gear: chainmail (PD/DR 3/4)", [4, 0, 0]),
    ],
)
def test_the_dr_that_stops_a_blow_is_the_printed_one(text, torso_arm_leg):
    dr = {place.kind: place.dr("cut").value for place in printed(text).hit_locations}
    assert [dr[kind] for kind in ("torso", "arm", "leg")] == torso_arm_leg


def test_dr_against_one_harm_is_extra_to_the_printed_total():
    assert torso_of(printed("DR 2\nTraits: DR 10 (against burning)")).dr("burn").value == 12


@pytest.mark.parametrize(
    ("text", "attacks"),
    [
        ("Saber (14): 1d cut/imp.", [("Saber", 14, "1d cut"), ("Saber", 14, "1d imp")]),
        ("Axe or Spear (13): Axe does 2d cut; spear does 1d imp.", [("Axe", 13, "2d cut"), ("Spear", 13, "1d imp")]),
        ("Bite (15, or 17 from ambush): 2 dice cutting.", [("Bite", 15, "2d cut")]),
        ("Skills: Axe/Mace-14\nGear: old axe (2d+1 cut), lantern", [("Old Axe", 14, "2d+1 cut")]),
        ("Pike (9): 1d imp (one-handed) or 2d imp (two-handed)", [("Pike", 9, "1d imp"), ("Pike", 9, "2d imp")]),
        (".45 Pistol (13): 2d pi+", [(".45 Pistol", 13, "2d pi+")]),
        ("Bomb (12): 3d cr ex. Range 20 m", [("Bomb", 12, "3d cr ex")]),
    ],
)
def test_ways_of_printing_attacks(text, attacks):
    found = [(each.name, each.level.value, each.damage_text) for each in printed(text).attacks]
    assert found[: len(attacks)] == attacks


def test_parries_named_first_and_shared_with_block():
    sheet = printed("Rapier Parry 13; Knife Parry 9.\nRapier (16): 1d imp.\nLarge Knife (13): 1d cut.")
    assert [each.parry.value for each in sheet.attacks[:2]] == [13, 9]
    assert read_stat_block(HEAD + "Parry/Block: 11").figures.items() >= {("parry", "11"), ("block", "11")}


def test_metric_figures():
    sheet = printed("180 cm, 80 kg\nBL 25 kg; Speed 5,75; Move 4 m/s")
    assert (sheet.build.profile.height, sheet.build.profile.weight, sheet.work("basic_lift").value) == (72, 160, 50)
    # ST 12 lifts 29 lb, which is 13.2 kg.
    assert printed("BL 13,2 kg").work("basic_lift").value == 29


def test_damage_that_no_st_deals_is_still_shown():
    assert [str(printed("Damage 1d/1d+1").basic_damage(muscle)) for muscle in ("thrust", "swing")] == ["1d", "1d+1"]


def test_prose_and_a_template_give_no_figures_and_no_second_copy_of_a_trait():
    block = read_stat_block(
        "Imp\nOne per 20 yards.\nAttribute Modifiers: ST-3 [-30]; DX+3 [60].\nAdvantages: Night Vision 3 [3].\n"
        "Typical Stats\nST 7; DX 13; Per 11\nTraits: Night Vision 3."
    )
    assert (block.name, block.figures, block.traits) == ("Imp", {"st": "7", "dx": "13", "per": "11"}, "Night Vision 3")


def test_a_weapons_own_st_begins_no_block():
    readings = read_stat_blocks(f"{HEAD}Maul (12): 2d cr, Reach 1, ST 13.\n{HEAD}")
    assert [each.block.figures["st"] for each in readings] == ["12", "12"]


def test_a_line_about_a_vulnerability_brings_its_rule():
    sheet = printed("Vulnerable: Fire (x2 injury).")
    assert traits_in_play(sheet)[sheet.build.traits[0].id].status == "applied"


def test_a_level_for_the_whole_list():
    assert read_stat_block(HEAD + "Spells: Light; Ignite Fire, all at 13.").spells == "Light-13; Ignite Fire-13"


def test_a_creature_with_no_fatigue_acts_without_a_roll_against_exhaustion():
    def first_prompt(text, spent):
        catcher = printed(f"{text}\nPunch (12): 1d cr").character.but(id="Ann", dice="ask")
        game = Game(catcher.but(state=catcher.state.but(spent=spent)), bo()).start()
        return (game.prompt or game.act().prompt).title

    assert "0 FP" in first_prompt("FP 3", {"fp": 3})
    assert "0 FP" not in first_prompt("FP N/A", {})


@pytest.mark.parametrize(
    ("text", "edition"),
    [
        ("ST 11 [10]; DX 12 [20]; IQ 14 [45]; HT 11 [10].", "3e"),
        ("ST 11 [10]; DX 12 [40]; IQ 10 [0]; HT 11 [10].", ""),
        ("ST 11 [10]; DX 10 [0]; IQ 10 [0]; HT 11 [10].", ""),
        ("ST 11; DX 12; IQ 10; HT 11. Speed 5.75; Move 5; Dodge 6.\nAdvantages: Combat Reflexes.", "3e"),
        ("ST 11; DX 12; IQ 10; HT 11. Speed 5.75; Move 5; Dodge 6.", ""),
    ],
)
def test_costs_and_dodge_tell_the_third_edition(text, edition):
    assert read_stat_block(f"Clerk\n{text}").edition == edition


@pytest.mark.parametrize(
    ("text", "key", "figure"),
    [
        ("Per :\n14", "per", "14"),
        ("Thrust: 1d-1\n\nSwing: 1d+2", "damage", "1d-1, Swing: 1d+2"),
        ("Encumbrance: 0 (9.25 lbs.)", "weight", None),
    ],
)
def test_stray_spaces_and_points_do_not_move_a_figure(text, key, figure):
    assert read_stat_block(f"Clerk\nST 12; DX 12; IQ 10; HT 11.\n{text}").figures.get(key) == figure


@pytest.mark.parametrize("entry", ["Regen (Fast)", "HPT (Racial)"])
def test_an_abbreviated_trait_with_details_is_applied(entry):
    first, *_ = traits_in_play(npc_sheet(read_stat_block(f"{HEAD}Traits: {entry}"), "4e")).values()
    assert first.applies
