import pytest

from gurps_desk.core.errors import DeskError
from gurps_desk.document import roster
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character, Origin
from gurps_desk.model.fight import Combatant, Fight
from gurps_desk.model.rule import Audience, Rule, Rulebook
from gurps_desk.storage.integrity import check_integrity

ANN = Character(id="a", name="Ann", origin=Origin(id="x", name="Ann")).with_state(spent={"hp": 4})
WOLF = Character(id="w", name="Wolf", role="npc", group="Pack")
CAMPAIGN = Campaign(name="Test", starting_points=75, tech_level=2, characters=(ANN, WOLF))


def test_a_new_character_has_the_starting_points_tech_level_and_fists():
    made = roster.new_character(CAMPAIGN)
    assert (made.total_points, made.build.profile.tech_level) == (75, "2")
    assert [trait.name for trait in made.build.traits] == ["Natural Attacks"]


def test_a_duplicate_is_unhurt_and_tied_to_no_imported_sheet():
    twin = roster.duplicate_of(CAMPAIGN, "a")
    assert (twin.name, twin.state.spent, twin.origin, twin.build) == ("Ann 2", {}, None, ANN.build)
    assert roster.duplicate_of(CAMPAIGN.with_character(twin), "a").name == "Ann 3"


def test_a_name_is_tidied_and_may_not_be_blank():
    assert roster.rename(CAMPAIGN, "a", "  Ann   Lee ").character("a").name == "Ann Lee"
    with pytest.raises(DeskError, match="needs a name"):
        roster.rename(CAMPAIGN, "a", " ")


def test_a_group_typed_in_another_case_is_the_same_group():
    assert roster.regroup(CAMPAIGN, ["a"], " pack").character("a").group == "Pack"


def test_a_rule_for_a_group_follows_its_new_name():
    rule = Rule(id="r", name="Howl", audience=Audience(kind="side", name="Pack"))
    renamed = roster.rename_group(CAMPAIGN.but(rulebook=Rulebook(rules=(rule,))), "Pack", "Wolves")
    assert (renamed.character("w").side, renamed.rulebook.rules[0].audience.name) == ("Wolves", "Wolves")


def test_deleting_whoever_has_the_turn_leaves_a_campaign_that_can_be_saved():
    fight = Fight(combatants=tuple(Combatant(character=each, side=each) for each in "aw"), round=1, turn="w")
    left = roster.delete(CAMPAIGN.but(fight=fight), ["w"])
    check_integrity(left)
    assert [character.name for character in left.characters] == ["Ann"]
