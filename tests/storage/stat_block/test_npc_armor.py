import pytest

from gurps_desk.storage.stat_block.block import StatBlock
from gurps_desk.storage.stat_block.building.npc import npc_sheet
from tests.support.stat_blocks import dr, printed


@pytest.mark.parametrize(("dodge", "block"), [(8, 9), (10, 11)])
def test_a_shield_counts_once_whether_or_not_the_figures_include_it(dodge, block):
    sheet = printed(f"ST 10; DX 10; Dodge {dodge}; Block {block}. Skills: Shield-12. Equipment: Medium Shield.")
    assert (sheet.dodge().value, sheet.best_defense("block").value, sheet.shield.value) == (8, 9, 2)


def test_armor_by_location_replaces_that_of_the_gear():
    sheet = printed("ST 10; DX 10; DR 4/2* (torso), 1 (limbs). Equipment: Mail Shirt; 20 Arrows.")
    assert [dr(sheet, kind) for kind in ("torso", "vitals", "arm", "face")] == [4, 4, 1, 0]
    assert dr(sheet, "torso", "cr") == 2
    assert [(item.name, item.quantity) for item in sheet.build.carried[:2]] == [("Mail Shirt", 1), ("Arrow", 20)]
    assert sheet.carried_weight.value == 0


@pytest.mark.parametrize(("edition", "shield"), [("4e", 2), ("3e", 3)])
@pytest.mark.parametrize(("armor", "torso"), [("leather armour", 2), ("chain mail", 4), ("mail", 4), ("plate", 6)])
def test_everyday_names_take_the_usual_armor(edition, shield, armor, torso):
    sheet = npc_sheet(StatBlock(gear=f"{armor}, helmet, wooden shield"), edition)
    assert (dr(sheet, "torso", "cut"), dr(sheet, "skull"), sheet.shield.value) == (torso, 4 + 2, shield)


def test_a_shield_named_beside_the_armor_keeps_its_own_passive_defense():
    sheet = printed("ST 13, DX 12. Block 6.\nSmall shield (PD 2), plate (PD 4, DR 6); heavy encumbrance.")
    assert (sheet.shield.value, sheet.hit_locations[0].pd.value, sheet.best_defense("block").value) == (2, 4, 6)
    assert sheet.build.notes[0].notes == "plate\nheavy encumbrance"
    assert printed("ST 13, DX 12, no shield").shield.value == 0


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


@pytest.mark.parametrize("places", ["torso/limbs", "torso/other locations", "torso and skull/other"])
def test_a_split_may_be_by_place(places):
    found = [dr_of(f"DR 100/70 ({places})", kind) for kind in ("torso", "arm")]
    assert [(each.dr("cr").whole, each.dr("cut").whole) for each in found] == [(100, 100), (70, 70)]


@pytest.mark.parametrize(
    "line", ["Gear: Medium Shield (DB 2, included in defenses).", "Notes: Defenses include +2 for a medium shield."]
)
def test_a_shield_that_is_said_to_be_included_counts_once(line):
    sheet = printed(f"ST 12; DX 12; HT 12.\nSpeed 6; Move 4; Dodge 10; Parry 12; Block 12.\nAxe (14): 2d cut.\n{line}")
    assert (sheet.dodge().whole, sheet.best_defense("parry").whole, sheet.shield.whole) == (8, 10, 2)


def test_all_but_a_place_is_everywhere_else():
    assert [dr_of("DR 6 (all but face)", kind).usual_dr.whole for kind in ("torso", "face", "eye")] == [6, 0, 0]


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
