import json
from datetime import UTC, datetime

from gurps_desk.document.gcs_export import GcsExport
from gurps_desk.document.imports.import_character import import_character
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Origin
from gurps_desk.model.rows import Item, Trait
from gurps_desk.storage.gcs import read_sheet
from gurps_desk.storage.stat_block.building.npc import npc_sheet
from gurps_desk.storage.stat_block.reading.reader import read_stat_block

BLOCK = "Eel Catcher\nST 12; DX 11; IQ 10; HT 12; Dodge 10.\nSpear (13): 1d+3 imp.\nSkills: Stealth-14."


def exported(path):
    npc = npc_sheet(read_stat_block(BLOCK), "4e").character
    npc = npc.with_build(traits=(*npc.build.traits, Trait(name="Cursed", gm_only=True)))
    campaign = Campaign(name="River", characters=(npc,))
    GcsExport(campaign, npc).write(path, datetime(2026, 1, 1, tzinfo=UTC))
    return campaign


def test_an_untouched_export_changes_nothing(tmp_path):
    campaign = exported(path := tmp_path / "eel.gcs")
    assert import_character(campaign, read_sheet(path).character) == campaign


def test_changes_on_both_sides_count_once(tmp_path):
    campaign = exported(path := tmp_path / "eel.gcs")
    (npc,) = campaign.characters
    campaign = campaign.with_character(npc.with_build(carried=(*npc.build.carried, Item(name="Ruby"))))
    file = json.loads(path.read_text("utf-8"))
    next(each for each in file["attributes"] if each["attr_id"] == "st")["adj"] = 3
    file["equipment"].append({"id": "eNet", "description": "Eel trap", "quantity": 1})
    path.write_text(json.dumps(file | {"total_points": 10}), "utf-8")
    for _ in range(2):
        campaign = import_character(campaign, read_sheet(path).character)
    (npc,) = campaign.characters
    assert (npc.build.bought["st"], npc.total_points) == (3, 10)
    assert sorted(each.name for each in npc.build.carried) == ["Eel trap", "Ruby", "Spear"]
    assert [each.name for each in npc.build.traits if each.gm_only] == ["Cursed"]


def test_a_player_s_export_updates_the_gm_s_character(tmp_path):
    campaign = exported(path := tmp_path / "eel.gcs")
    campaign = campaign.with_character(campaign.characters[0].but(origin=Origin(id="gca", name="Eel Catcher")))
    assert import_character(campaign, read_sheet(path).character) == campaign


def edited(path, **changes):
    file = json.loads(path.read_text("utf-8"))
    next(each for each in file["attributes"] if each["attr_id"] == "st")["adj"] = 1
    file["equipment"][0]["quantity"] = 3
    path.write_text(json.dumps(file | changes), "utf-8")
    return read_sheet(path).character


def test_a_lowered_score_and_a_quantity_are_taken_and_the_gm_s_edits_stay(tmp_path):
    campaign = exported(path := tmp_path / "eel.gcs")
    (npc,) = campaign.characters
    campaign = campaign.with_character(npc.with_build(bought={**npc.build.bought, "ht": 1}, skills=()))
    (npc,) = import_character(campaign, edited(path)).characters
    assert (npc.build.bought["st"], npc.build.carried[0].quantity) == (1, 3)
    assert (npc.build.bought["ht"], npc.build.skills) == (1, ())


def test_an_export_whose_copy_is_broken_is_merged_cautiously(tmp_path):
    campaign = exported(path := tmp_path / "eel.gcs")
    (npc,) = import_character(campaign, edited(path, third_party={"gurps_desk_as_exported": "?"})).characters
    assert npc.build.bought["st"] == 2


def test_points_spent_on_a_stat_block_s_skill_raise_its_level(tmp_path):
    campaign = exported(path := tmp_path / "eel.gcs")
    (stealth,) = json.loads(path.read_text("utf-8"))["skills"]
    # Stealth is Average, so 20 points buy DX+5.
    (npc,) = import_character(campaign, edited(path, skills=[stealth | {"points": 20}])).characters
    assert [each.fixed_level for each in npc.build.skills] == [16]
