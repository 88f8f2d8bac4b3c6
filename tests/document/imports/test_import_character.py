import pytest

from gurps_desk.document.imports.batch import find_sheet_files
from gurps_desk.document.imports.import_character import import_character
from gurps_desk.document.imports.third_edition_stats import suggested_pd_and_ss, with_suggested_pd_and_ss
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Award
from gurps_desk.model.rows import Note, TraitModifier
from gurps_desk.model.rule import Rulebook
from gurps_desk.rules.derived.build_limits import broken_limits
from gurps_desk.rules.derived.sheet import sheet_of
from gurps_desk.storage.integrity import check_integrity
from gurps_desk.storage.stat_block.building.npc import npc_sheet
from gurps_desk.storage.stat_block.reading.reader import read_stat_block
from tests.support.gcs_files import ferrywoman, gear, imported
from tests.support.rulebooks import rulebook_with

EMPTY = Campaign(name="River")


def test_a_match_needs_both_id_and_name(tmp_path):
    campaign = EMPTY
    for changes in ({}, {"id": "AOther"}, {"profile": {"name": "Her twin"}}, {}):
        campaign = import_character(campaign, imported(tmp_path, **changes).character)
    assert len(campaign.characters) == 3


@pytest.mark.parametrize(("keep", "will"), [("scores", 13), ("points", 10)])
def test_conversion_happens_once_however_often_it_is_imported(tmp_path, keep, will):
    campaign = EMPTY.but(rulebook=rulebook_with("will-per-from-ten"))
    for _ in range(2):
        clever = imported(tmp_path, attributes=[{"attr_id": "iq", "adj": 3}]).character
        campaign = import_character(campaign, clever, keep)
        assert sheet_of(campaign.characters[0], campaign.rulebook).score("will") == will


def test_importing_again_keeps_what_happened_here(tmp_path):
    old = imported(tmp_path).character
    sling, secret = old.build.carried[1].weapons[0], Note(notes="Is a selkie.", gm_only=True)
    old = old.with_state(spent={"hp": 7}, shots_fired={sling.id: 1}).but(group="Crew", role="npc")
    old = old.with_build(notes=(secret,), traits=(old.build.traits[0].but(gm_only=True),), cash=12)
    old = old.but(ledger=(*old.ledger, Award(points=3)))
    # The sling has been moved into a bag since.
    bag = {"id": "EBag", "quantity": 1, "equipped": True, "children": ferrywoman()["equipment"][1:2]}
    newer = imported(tmp_path, total_points=110, attributes=[{"attr_id": "st", "adj": 3}], equipment=[bag]).character

    campaign = import_character(EMPTY.with_character(old), newer)

    check_integrity(campaign)
    (now,) = campaign.characters
    sheet = sheet_of(now, campaign.rulebook)
    assert (now.id, now.group, now.role, now.total_points, now.build.cash) == (old.id, "Crew", "npc", 110, 12)
    assert (sheet.current("hp"), [attack.shots_left for attack in sheet.attacks]) == (6, [0])
    assert [note.notes for note in now.build.notes] == ["Owes the miller.", "Is a selkie."]
    assert [trait.gm_only for trait in now.build.traits] == [True]


@pytest.mark.parametrize(
    ("awards", "in_the_file", "total"),
    [
        ([3], 100, 103),
        ([3], 103, 103),
        ([3, 2], 103, 105),
        ([3], 110, 110),
        ([3], 95, 98),
        ([3, -2], 103, 101),
        ([-2], 98, 98),
        ([3, -2], 101, 101),
    ],
)
def test_an_award_entered_in_both_programs_counts_once(tmp_path, awards, in_the_file, total):
    old = imported(tmp_path, total_points=100).character
    campaign = EMPTY.with_character(old.but(ledger=(*old.ledger, *(Award(points=each) for each in awards))))
    for _ in range(2):
        campaign = import_character(campaign, imported(tmp_path, total_points=in_the_file).character)
        assert campaign.characters[0].total_points == total


def test_usual_third_edition_figures_are_named_entered_and_kept_on_importing_again(tmp_path):
    def armor(name, dr):
        return gear(f"e{name}", name, features=[{"type": "dr_bonus", "locations": ["torso"], "amount": dr}])

    bow = {"id": "W1", "damage": {"base": "1d", "type": "imp"}, "defaults": [{"type": "skill", "name": "Crossbow"}]}
    equipment = [armor("Quilt", 1), armor("Rings", 4), armor("Shell", 7), gear("e1", "Arbalest", weapons=[bow])]
    guard = imported(tmp_path, equipment=equipment).character
    assert suggested_pd_and_ss(import_character(EMPTY, guard), guard.id) == []
    campaign = import_character(EMPTY.but(rulebook=Rulebook(edition="3e")), guard)
    assert suggested_pd_and_ss(campaign, guard.id) == ["Quilt PD 1", "Rings PD 3", "Shell PD 4", "Arbalest SS 12"]
    campaign = import_character(with_suggested_pd_and_ss(campaign, [guard.id]), guard)
    assert broken_limits(sheet_of(campaign.characters[0], campaign.rulebook)) == []
    assert suggested_pd_and_ss(campaign, guard.id) == []


def test_importing_again_keeps_the_gms_modifiers_and_keeps_them_secret(tmp_path):
    old = imported(tmp_path).character
    (knack,) = old.build.traits
    secrets = (knack.modifiers[0].but(gm_only=True), TraitModifier(name="Pact", amount=-10, gm_only=True))
    campaign = EMPTY.with_character(old.with_build(traits=(knack.but(modifiers=secrets),)))
    for _ in range(2):
        campaign = import_character(campaign, imported(tmp_path).character)
        assert campaign.characters[0].build.traits[0].modifiers == secrets


def test_weapons_with_no_id_and_one_usage_each_keep_their_own_figures(tmp_path):
    swings = [{"type": "melee_weapon", "usage": "Swung", "damage": {"type": each}} for each in ("cut", "imp")]
    equipment = [gear("e1", "Halberd", weapons=swings)]
    old = imported(tmp_path, equipment=equipment).character
    (halberd,) = old.build.carried
    measured = tuple(weapon.but(length=feet) for weapon, feet in zip(halberd.weapons, (7, 8), strict=True))
    campaign = EMPTY.with_character(old.with_build(carried=(halberd.but(weapons=measured),)))
    campaign = import_character(campaign, imported(tmp_path, equipment=equipment).character)
    assert campaign.characters[0].build.carried[0].weapons == measured


def test_a_folder_gives_its_sheets_and_not_what_a_mac_leaves_beside_them(tmp_path):
    (party := tmp_path / "party").mkdir()
    for name in ("Ysolde.GCS", "._Ysolde.GCS", "notes.txt"):
        (party / name).touch()
    assert list(find_sheet_files([tmp_path])) == [party / "Ysolde.GCS"]


def test_a_stat_block_keeps_its_scores_whatever_is_chosen():
    npc = npc_sheet(read_stat_block("Eel\nST 9; DX 9; IQ 13; HT 9; Will 13"), "4e").character
    campaign = import_character(EMPTY.but(rulebook=rulebook_with("will-per-from-ten")), npc, "points")
    assert sheet_of(campaign.characters[0], campaign.rulebook).score("will") == 13
