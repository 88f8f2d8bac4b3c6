import json
from datetime import UTC, datetime

import pytest

from gurps_desk.cli import main
from gurps_desk.cli.sheet_json import sheet_json
from gurps_desk.document.gcs_export import GcsExport
from gurps_desk.document.imports.import_character import import_character
from gurps_desk.document.players.export import player_file_for
from gurps_desk.model.bonus import ArmorBonus
from gurps_desk.model.build import Build
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Award, Character
from gurps_desk.model.rows import Item, Skill, Trait
from gurps_desk.model.rule import Rulebook
from gurps_desk.model.tree import mapped
from gurps_desk.model.weapon import Weapon
from gurps_desk.rules.derived.sheet import sheet_of
from gurps_desk.rules.packs import preset_rulebook
from gurps_desk.storage.character_files import read_characters
from gurps_desk.storage.gcs import read_sheet
from tests.support import gca_files
from tests.support.gcs_files import ferrywoman, gear, imported, written

NOW = datetime(2030, 1, 2, tzinfo=UTC)
ENEMY = {
    "id": "t" + "E" * 16,
    "name": "Enemy (@Who@)",
    "base_points": -10,
    "replacements": {"Who": "the Duke"},
    "userdesc": "He burned the ferry",
    "source": {"library": "river"},
    "third_party": {"ours": 1},
}


def exported(folder, character, rulebook=None, **options):
    export = GcsExport(Campaign(name="River", rulebook=rulebook or Rulebook()), character, **options)
    export.write(folder / "out.gcs", NOW)
    return json.loads((folder / "out.gcs").read_text("utf-8"))


def figures(character):
    def without_ids(value):
        if isinstance(value, dict):
            return {key: without_ids(each) for key, each in value.items() if key != "source_id"}
        return list(map(without_ids, value)) if isinstance(value, list) else value

    return without_ids(sheet_json(sheet_of(character, Rulebook())))


@pytest.mark.parametrize("origin", ["gcs", "old gcs", "gca"])
def test_a_sheet_read_again_gives_the_same_numbers(tmp_path, origin):
    jump = {"id": "jump", "attribute_base": "if($st > 11 && !has_trait(Lame), 2 ^ 3, -$dx)"}
    settings = {"attributes": [jump], "damage_progression": "knowing_your_own_strength"}
    path = written(tmp_path, ferrywoman(**({"version": 4, "settings": settings} if origin == "old gcs" else {})))
    ((character, _),) = read_characters(gca_files.written(tmp_path, gca_files.smith()) if origin == "gca" else path)
    first = exported(tmp_path, character)
    assert figures(read_sheet(tmp_path / "out.gcs").character) == figures(character)
    assert exported(tmp_path, character) == first, "ids stay the same"


def test_the_game_aid_gets_its_computed_values(tmp_path):
    guard = {"type": "conditional_modifier", "situation": "to Dodge, Parry & Block against attacks from the front"}
    lid = gear("eLid", "Lid", base_weight="1,900 lb", quantity=2, features=[{**guard, "amount": 2}])
    sheet = exported(tmp_path, imported(tmp_path, other_equipment=[lid]).character)
    assert (sheet["calc"]["basic_lift"], sheet["calc"]["dodge"]) == ("29 lb", [8, 7, 6, 5, 4])
    hp = next(each for each in sheet["attributes"] if each["attr_id"] == "hp")
    assert hp["calc"] == {"value": 12, "points": 0, "current": 9}
    assert sheet["equipment"][0]["weapons"][0]["calc"] == {
        "level": 13,
        "damage": "1d+4 cr",
        "parry": "11",
        "block": "No",
    }
    lid = sheet["other_equipment"][0]
    assert (lid["weight"], lid["calc"]["extended_weight"], lid["vtt_notes"]) == ("1900 lb", "3800 lb", "[+2 DB]")
    torso = next(each for each in sheet["settings"]["body_type"]["locations"] if each["id"] == "torso")
    assert torso["calc"] == {"roll_range": "9-10", "dr": {"all": 1}}


def test_what_is_not_used_here_comes_back(tmp_path):
    settings = {"page": {"paper_size": "a5"}, "attributes": None, "body_type": {"name": "Unfinished"}}
    character = imported(tmp_path, traits=[ENEMY], settings=settings).character
    sheet = exported(tmp_path, character)
    assert {key: sheet["traits"][0][key] for key in ENEMY} == ENEMY
    assert sheet["settings"]["page"] == {"paper_size": "a5"}


@pytest.mark.parametrize("change", [{"gm_only": True}, {"name": "Enemy (unknown)", "notes": ""}])
def test_what_was_hidden_or_removed_here_does_not_come_back(tmp_path, change):
    campaign = import_character(Campaign(name="River"), imported(tmp_path, traits=[ENEMY]).character)
    character = campaign.characters[0]
    character = character.with_build(traits=mapped(character.build.traits, lambda row: row.but(**change)))
    text = json.dumps(exported(tmp_path, character))
    assert ("Duke" in text, "burned" in text) == (False, False)
    assert ("Duke" in json.dumps(exported(tmp_path, character, with_secrets=True))) == ("gm_only" in change)
    assert player_file_for(campaign.with_character(character), character.id, NOW).characters[0].origin is None


def test_the_ledger_does_not_name_a_row_that_is_left_out(tmp_path):
    ledger = (Award(points=100, reason="Start"), Award(points=-10, reason="Took Cursed Blood"))
    ann = Character(name="Ann", ledger=ledger, build=Build(traits=(Trait(name="Cursed Blood", gm_only=True),)))
    for with_secrets, reason in ((False, "From the GM"), (True, "Took Cursed Blood")):
        record = exported(tmp_path, ann, with_secrets=with_secrets)["points_record"]
        assert [(each["points"], each["reason"]) for each in record] == [(-10, reason), (100, "Start")]


def test_levels_given_outright_become_points_and_bonuses(tmp_path):
    axe = Item(name="Axe", weapons=(Weapon(fixed_level=15, strength="13", parry="0"),))
    skills = (Skill(name="Stealth", fixed_level=13), Skill(name="Riding", fixed_level=7))
    exported(tmp_path, Character(name="Orc", build=Build(skills=skills, carried=(axe,), counts_points=False)))
    sheet = figures(read_sheet(tmp_path / "out.gcs").character)
    assert [(each["level"], each["points"]) for each in sheet["skills"]] == [(13, 12), (7, 1)]
    assert (sheet["attacks"][0]["level"], sheet["attacks"][0]["parry"]) == (15, 10)


def test_a_house_ruled_character_is_told_what_it_loses(tmp_path):
    campaign = Campaign(name="River", rulebook=preset_rulebook("all"))
    campaign = import_character(campaign, imported(tmp_path).character)
    losses = " ".join(GcsExport(campaign, campaign.characters[0].with_build(cash=40)).losses())
    for words in ("House rules that GCS will not apply", "Figures that GCS does not have", "$40 in cash"):
        assert words in losses
    exported(tmp_path, campaign.characters[0], campaign.rulebook)
    assert figures(read_sheet(tmp_path / "out.gcs").character) == figures(imported(tmp_path).character)


def test_the_command_numbers_namesakes_and_spares_its_input(tmp_path, capsys):
    file = written(tmp_path, ferrywoman(), "Ysolde Brünn.gcs")
    before = file.read_bytes()
    assert main(["export", str(file), str(file), "--to", "gcs", "--into", str(tmp_path / "new")]) == 0
    assert sorted(each.name for each in (tmp_path / "new").iterdir()) == ["Ysolde Brünn (2).gcs", "Ysolde Brünn.gcs"]
    assert main(["export", str(file), "--into", str(tmp_path)]) == 1
    assert (file.read_bytes(), "files being read" in capsys.readouterr().err) == (before, True)


@pytest.mark.parametrize("flexible", [True, False])
@pytest.mark.parametrize("notes", ["", "Worn under inflexible plate", "Not flexible", "Non-flexible"])
def test_armor_stays_flexible_or_rigid_whatever_its_notes_deny(tmp_path, notes, flexible):
    coat = Item(name="Coat", notes=notes, bonuses=(ArmorBonus(to="dr", amount=2, flexible=flexible),))
    exported(tmp_path, Character(name="Ann").with_build(carried=(coat,)))
    (read,) = read_sheet(tmp_path / "out.gcs").character.build.carried
    assert {each.flexible for each in read.bonuses} == {flexible}


def test_armor_noted_as_partly_flexible_is_read_as_flexible(tmp_path):
    coat = Item(name="Coat", notes="Semiflexible", bonuses=(ArmorBonus(to="dr", amount=2),))
    exported(tmp_path, Character(name="Ann").with_build(carried=(coat,)))
    assert read_sheet(tmp_path / "out.gcs").character.build.carried[0].bonuses[0].flexible
