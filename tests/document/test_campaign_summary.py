from gurps_desk.document.campaign_summary import campaign_differences
from gurps_desk.model.battle_map import BattleMap
from gurps_desk.model.campaign import Campaign


def test_versions_that_differ_only_in_a_saved_map_say_so():
    ours = Campaign(name="River")
    assert campaign_differences(ours, ours.but(maps=(BattleMap(),)), "the file") == "the saved maps"
