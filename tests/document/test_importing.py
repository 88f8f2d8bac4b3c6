import pytest

from gurps_desk.document.importing import import_character
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Award
from gurps_desk.model.rows import Note
from gurps_desk.rules.packs import rulebook_with
from gurps_desk.rules.sheet import sheet_of
from gurps_desk.storage.integrity import check_integrity
from tests.gcs_files import ferrywoman, imported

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
    assert (now.id, now.group, now.role, now.total_points, now.build.cash) == (old.id, "Crew", "npc", 113, 12)
    assert (sheet.current("hp"), [attack.shots_left for attack in sheet.attacks]) == (6, [0])
    assert [note.notes for note in now.build.notes] == ["Owes the miller.", "Is a selkie."]
    assert [trait.gm_only for trait in now.build.traits] == [True]
