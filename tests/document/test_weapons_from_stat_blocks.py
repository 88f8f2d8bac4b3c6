import pytest

from gurps_desk.document.loot import Loot, take_loot
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.rule import Rulebook
from gurps_desk.rules.derived.sheet import sheet_of
from gurps_desk.storage.stat_block.building.npc import npc_sheet
from gurps_desk.storage.stat_block.reading.reader import read_stat_block
from tests.support.game import fighter


@pytest.mark.parametrize(
    ("line", "figures"),
    [
        ("Axe (14): 3d+3 cutting. Reach 1.", (5, "1d+4 cut")),
        ("Keen Axe (14): 3d+4(2) cutting. Reach 1.", (5, "1d+6(2) cut")),
        ("Force Sword (14): 8d(5) burn. Reach 1.", (5, "8d(5) burn")),
        ("Pistol (15): 3d pi+. Range 150/1,600.", (6, "3d pi+")),
        ("Gutter (16): 2d+1 cut. Reach 1.", (6, "2d+1 cut")),
    ],
)
def test_a_looted_weapon_goes_by_its_takers_skill_and_strength(line, figures):
    """Ann has DX 10 and ST 12. An axe defaults to DX-5 and deals swing+2."""
    foe = npc_sheet(read_stat_block(f"Ogre\nST 18; DX 12.\n{line}"), "4e").character
    campaign = Campaign(name="Raid", characters=(fighter("Ann", st=2), foe), rulebook=Rulebook(edition="4e"))
    taker = take_loot(campaign, "Ann", [Loot(foe.build.carried[0], (foe.id,))]).character("Ann")
    armed = sheet_of(taker.with_build(carried=taker.build.stored[-1].children), campaign.rulebook)
    assert [(each.level.whole, each.damage_text) for each in armed.attacks if each.name in line] == [figures]
