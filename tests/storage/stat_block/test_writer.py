import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gurps_desk.document.imports.import_character import import_character
from gurps_desk.model.body import Body, Location
from gurps_desk.model.bonus import ArmorBonus, StatBonus
from gurps_desk.model.build import Build
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.rows import Item, Skill, Spell, Trait, TraitModifier
from gurps_desk.rules.conversion import convert_character
from gurps_desk.rules.derived.sheet import sheet_of
from gurps_desk.rules.derived.special_text import special_text
from gurps_desk.rules.packs import preset_rulebook
from gurps_desk.storage.character_files import read_characters
from gurps_desk.storage.importing.plain_rules import plain_rules
from gurps_desk.storage.libraries.starter import natural_attacks
from gurps_desk.storage.stat_block.building.computed_stats import stat_block_figures
from gurps_desk.storage.stat_block.building.npc import npc_sheet
from gurps_desk.storage.stat_block.parsing.trait_parameters import parameters_of
from gurps_desk.storage.stat_block.parsing.traits_and_skills import starter_row, starter_rows
from gurps_desk.storage.stat_block.reading.reader import read_stat_blocks
from gurps_desk.storage.stat_block.writing.round_trip import lost_in_stat_block
from gurps_desk.storage.stat_block.writing.writer import listed_attacks, stat_block_text
from tests.support.game import SWORD, ann, power


@st.composite
def characters(draw, edition):
    def some(kind, wanted):
        names = sorted(row.name for row in starter_rows(edition).values() if isinstance(row, kind) and wanted(row))
        return [starter_row(kind, name, edition) for name in draw(st.sets(st.sampled_from(names), max_size=4))]

    build = Build(
        bought={stat: draw(st.integers(-2, 6)) for stat in ("st", "dx", "iq", "ht", "hp")},
        traits=(natural_attacks(edition), *some(Trait, lambda row: row.bonuses)),
        skills=tuple(row.but(points=draw(st.integers(1, 16))) for row in some(Skill, lambda row: not row.technique)),
        carried=tuple(some(Item, lambda row: row.weapons or row.bonuses)),
    )
    return Character(name=draw(st.sampled_from(["Ann", "Bo, the Bold*", "Zoë [2]x", "R2_D4"])), build=build)


def figures(sheet):
    places = [place for place in sheet.hit_locations if place.kind != "eye"]
    return (
        sheet.character.name,
        stat_block_figures(sheet) | {"dr": {place.kind: place.dr("cr").value for place in places}},
        sheet.shield.value,
        sorted((row.name, str(sheet.skills.level(row))) for row in sheet.build.skills if sheet.skills.level(row)),
        {(each.level.value, str(each.damage), each.parry_text, each.ranges) for each in listed_attacks(sheet)},
    )


@pytest.mark.parametrize("edition", ["4e", "3e"])
@settings(max_examples=6)
@given(data=st.data(), markdown=st.booleans())
def test_a_written_block_reads_back_to_the_same_figures(edition, data, markdown):
    character, rules = data.draw(characters(edition)), plain_rules(edition)
    (reading,) = read_stat_blocks(stat_block_text(character, rules, markdown=markdown))
    assert figures(npc_sheet(reading.block, "4e")) == figures(sheet_of(character, rules))


def test_a_gm_only_row_and_its_bonus_stay_out_unless_asked_for():
    curse = Trait(name="Wolf's Blood", gm_only=True, bonuses=(StatBonus(to="stat", stat="st", amount=3),))
    character, rules = Character(name="Ann", build=Build(traits=(curse,))), plain_rules("4e")
    public, secret = (stat_block_text(character, rules, secrets=asked) for asked in (False, True))
    assert ("Wolf" in public, "ST 10;" in public) == (False, True)
    assert ("Traits: Wolf's Blood;" in secret, "ST 13;" in secret) == (True, True)


def test_a_character_with_no_natural_attacks_gains_none():
    text = stat_block_text(Character(name="Orb", build=Build()), plain_rules("4e"))
    sheet = npc_sheet(read_stat_blocks(text)[0].block, "4e")
    assert (list(sheet.attacks), sheet.build.traits) == ([], ())


def test_a_skull_with_no_dr_of_its_own_gains_none():
    body = Body(
        locations=(Location(kind="skull", name="Skull", slots=8), Location(kind="torso", name="Torso", slots=8))
    )
    hide = Trait(name="Hide", bonuses=(ArmorBonus(to="dr", locations=("all",), amount=4),))
    text = stat_block_text(Character(name="Husk", build=Build(body=body, traits=(hide,))), plain_rules("4e"))
    places = npc_sheet(read_stat_blocks(text)[0].block, "4e").hit_locations
    assert {place.usual_dr.whole for place in places if place.kind in ("skull", "torso")} == {4}


def pasted_back(character):
    """The sheet, and what the copy is said to lose."""
    text = stat_block_text(character, rules := plain_rules("4e"))
    return npc_sheet(read_stat_blocks(text)[0].block, "4e"), lost_in_stat_block(sheet_of(character, rules), text)


@pytest.mark.parametrize(
    ("notes", "effects"),
    [
        ("follow-up 2d toxic (HT-4 to resist)", "follow-up 2d tox (HT-4 resists)"),
        ("follow-up 4d toxic, reduced to 2d with a HT-3 roll", "follow-up 4d tox (HT-3 for 2d)"),
        (
            "follow-up 1d toxic after 1 minute, every 10 seconds for 1 minute",
            "follow-up 1d tox after 1 min 6 cycles of 10 s",
        ),
        ("Cone 5 yards. Costs 2 FP. Once per day. Recharge 5 seconds", "cone 5 yd, 2 FP, 1 a day, 5 s recharge"),
        ("A hit counts as a grapple. Side effect: stun", "grapples, side effect: stunned (HT resists)"),
    ],
)
def test_an_attacks_effects_come_back(notes, effects):
    sheet, lost = pasted_back(ann(power("Sting", dice="1d", type="imp", reach="C", fixed_level=12, notes=notes)))
    assert ([special_text(each) for each in sheet.attacks if each.name == "Sting"], lost) == ([effects], [])


@pytest.mark.parametrize(("name", "energy"), [("Fireball", 1), ("Explosive Fireball", 2)])
def test_a_spells_dice_still_go_by_energy(name, energy):
    sheet, lost = pasted_back(ann().with_build(spells=(starter_row(Spell, name, "4e"),)))
    assert ([each.energy_for_dice for each in sheet.attacks if each.name == name], lost) == ([energy], [])


def hide(amount, *modifiers):
    bonuses = (ArmorBonus(to="dr", locations=("all",), amount=1, per_level=True),)
    return Trait(name="Damage Resistance", levels=amount, bonuses=bonuses, modifiers=modifiers)


def test_limited_dr_comes_back_once_and_only_against_its_harm():
    sheet, _ = pasted_back(ann(hide(2), hide(20, TraitModifier(name="Limited", notes="Crushing"))))
    torso = next(place for place in sheet.hit_locations if place.kind == "torso")
    assert (torso.dr("cr").whole, torso.dr("cut").whole) == (22, 2)


def test_dr_on_the_eyes_comes_back():
    sheet, lost = pasted_back(ann(SWORD, hide(4)))
    assert ({place.dr("imp").whole for place in sheet.hit_locations if place.kind == "eye"}, lost) == ({4}, [])
    assert "Armor" not in [item.name for item in sheet.build.carried]


def test_a_binding_comes_back_as_part_of_the_body():
    web = power("Binding", type="", ranged=True, range="100", fixed_level=12)
    sheet, lost = pasted_back(ann(web.but(levels=10, modifiers=(TraitModifier(name="Unbreakable"),))))
    (copy,) = (each for each in listed_attacks(sheet) if "Binding" in each.name)
    assert [(each.condition, each.level) for each in copy.special.payloads] == [
        ("entangled", 10),
        ("unbreakable_binding", 1),
    ]
    assert (type(copy.owner), lost) == (Trait, [])


def test_an_afflictions_level_is_written_as_its_roll():
    gaze = power("Affliction", type="", ranged=True, range="10", fixed_level=12).but(levels=3)
    assert "All effects: stunned (HT-2 resists)." in stat_block_text(ann(gaze), plain_rules("4e"))


@pytest.mark.parametrize(("costs", "lines"), [((), 0), ((TraitModifier(name="Costs 1 FP"),), 1)])
def test_a_follow_up_comes_back_once_and_is_no_attack_by_itself(costs, lines):
    modifiers = (TraitModifier(name="Follow-Up, Sting"), *costs)
    venom = Trait(name="Toxic Attack 2d", modifiers=modifiers)
    sheet, lost = pasted_back(ann(power("Sting", dice="1d", type="imp", reach="C", fixed_level=12), venom))
    sting = next(each for each in sheet.attacks if each.name == "Sting")
    assert [(each.dice, each.optional) for each in sting.further_payloads] == [("2d", bool(costs))]
    assert (sum("Toxic" in each.name for each in listed_attacks(sheet)), lost) == (lines, [])


@pytest.mark.parametrize(
    ("notes", "kind", "dr"), [("-1 DR vs. impaling", "imp", 1), ("+6 DR vs. piercing and cutting", "pi+", 8)]
)
def test_dr_against_one_harm_comes_back(notes, kind, dr):
    soles = ArmorBonus(to="dr", locations=("foot",), amount=2)
    sheet, lost = pasted_back(ann(Item(name="Waders", notes=notes, bonuses=(soles,))))
    foot = next(place for place in sheet.hit_locations if place.kind == "foot")
    assert (foot.dr(kind).whole, foot.dr("cr").whole, lost) == (dr, 2, [])


def test_a_weapon_that_is_not_in_use_stays_so():
    sheet, lost = pasted_back(ann(starter_row(Item, "Shortsword", "4e").but(equipped=False)))
    assert ([(item.name, item.equipped) for item in sheet.build.carried], lost) == ([("Shortsword", False)], [])


def test_what_a_block_cannot_say_is_named():
    front = ArmorBonus(to="dr", locations=("torso",), amount=5, against="acid and fire from the left")
    leech = power("Leech", dice="1", type="HP", reach="C", fixed_level=12)
    assert pasted_back(ann(leech, Item(name="Apron", bonuses=(front,))))[1] == ["DR", "Leech"]


def test_a_weapon_with_a_detail_in_its_name_attacks_only_as_printed():
    crossbow = starter_row(Item, "Pistol Crossbow", "4e").but(name="Pistol Crossbow (ST 10)")
    assert sum("Crossbow" in each.name for each in pasted_back(ann(crossbow))[0].attacks) == 1


def test_a_modifiers_notes_stay_out():
    patron = Trait(name="Patron", modifiers=(TraitModifier(name="Secret", notes="The lich king"),))
    assert "lich" not in stat_block_text(ann(patron), plain_rules("4e"))


def test_what_a_traits_notes_tell_its_rule_is_written_out():
    rows = (
        Trait(name="Injury Tolerance", notes="Unliving, No Blood"),
        Trait(name="Supernatural Durability", notes="Can be killed by silver"),
    )
    corrected = rows[1].but(parameters={"supernatural-durability.bane": "silver"})
    sheet, lost = pasted_back(ann(rows[0], corrected))
    values = {
        key: value for row in sheet.build.traits for key, (_, value) in parameters_of(row, sheet.rulebook).items()
    }
    wanted = {
        "injury-tolerance.body": "unliving",
        "injury-tolerance.no_blood": True,
        "supernatural-durability.bane": "silver",
    }
    assert ({key: values[key] for key in wanted}, lost) == (wanted, [])
    assert [row.name for row in sheet.build.traits if row.parameters] == ["Injury Tolerance", "Supernatural Durability"]


def test_a_trait_that_is_an_attack_comes_back_as_one_row_with_its_modifiers():
    web = power("Binding", "One Shot", type="", levels=10, ranged=True, range="100", fixed_level=12)
    sheet, lost = pasted_back(ann(web))
    (row,) = (each for each in sheet.build.traits if "Binding" in each.name)
    assert ([each.name for each in row.modifiers], lost) == (["One Shot"], [])
    assert [each.special.reminder for each in sheet.attacks if each.owner is row] == [""]


def test_a_pasted_attack_is_not_written_again_as_a_trait_and_keeps_its_name():
    block = read_stat_blocks("Eel\nST 10; DX 10.\nBite (12): 1d cut. Reach C.\n.45 Revolver (12): 2d pi+")[0].block
    text = stat_block_text(npc_sheet(block, "4e").character, plain_rules("4e"))
    assert ("Traits:" in text, "\n.45 Revolver (12):" in text) == (False, True)


def shield_bearer():
    block = "Warden\nST 12; DX 12; Per 10.\nSkills: Broadsword-15; Shield-18.\nGear: Broadsword; Small Shield."
    return npc_sheet(read_stat_blocks(block)[0].block, "4e").character


@pytest.mark.parametrize("preset", ["universal-turn", "all"])
def test_house_rules_do_not_move_a_copys_figures_twice(preset, tmp_path):
    rules = preset_rulebook(preset)
    original = sheet_of(convert_character(shield_bearer(), plain_rules("4e"), rules), rules)
    (path := tmp_path / "warden.txt").write_text(stat_block_text(original.character, rules), "utf-8")
    (imported,) = read_characters(path, rules)
    (copy,) = import_character(Campaign(name="", rulebook=rules), imported.character).characters
    assert stat_block_figures(sheet_of(copy, rules)) == stat_block_figures(original)
    assert lost_in_stat_block(original, path.read_text("utf-8")) == []


def test_a_sense_that_the_block_cannot_give_is_named():
    keen = Trait(name="Marsh Eyes", bonuses=(StatBonus(to="stat", stat="vision", amount=3),))
    assert pasted_back(ann(keen))[1] == ["Vision"]
