import pytest

from gurps_desk.core.errors import DeskError
from gurps_desk.document import rule_settings
from gurps_desk.document import rulebook as rules
from gurps_desk.document.rules.sheet_comparison import changes_between
from gurps_desk.model.build import Build
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.rule import Rule, Rulebook, Setting
from gurps_desk.rules.evaluation.conflicts import conflicts
from gurps_desk.rules.packs import presets

SAGE = Character(id="s", name="Sage", build=Build(bought={"iq": 3}))
CAMPAIGN = Campaign(name="Test", characters=(SAGE,))
LIMIT = Setting(id="most", label="Most", value=3, least=1, most=5)
OWN = Rulebook(rules=(Rule(id="own", name="Our rule", settings=(LIMIT,)),))


def from_ten(campaign, on, keep):
    return rules.adopt_rulebook(
        campaign, rules.with_rules_switched(campaign.rulebook, ["will-per-from-ten"], on), keep, "Switch"
    )


def moved(after):
    return {row.figure: (row.before, row.after) for each in changes_between(CAMPAIGN, after) for row in each.rows}


def test_keeping_scores_buys_back_will_and_perception():
    # Three levels each of Will and Perception, at 5 points a level.
    assert moved(from_ten(CAMPAIGN, True, "scores")) == {"Points spent": ("60", "90")}


def test_keeping_points_lets_will_fall_to_ten():
    changes = moved(from_ten(CAMPAIGN, True, "points"))
    assert changes["Will"] == ("13", "10")
    assert "Points spent" not in changes


@pytest.mark.parametrize("keep", ["scores", "points"])
def test_switching_back_restores_the_character_and_both_switches_are_logged(keep):
    back = from_ten(from_ten(CAMPAIGN, True, keep), False, keep)
    assert back.characters == (SAGE,)
    assert [entry.kind for entry in back.log] == ["ruling", "ruling"]


def test_a_setting_outlasts_its_rule_being_off():
    book = rules.with_rules_switched(rules.with_setting(OWN, "own", "most", 5), ["own"], on=False)
    assert rules.with_rules_switched(book, ["own"], on=True).rules[0].settings[0].value == 5


@pytest.mark.parametrize(("typed", "cause"), [("0", "at least 1"), ("5,5", "at most 5"), ("many", "not a number")])
def test_a_setting_out_of_bounds_is_refused(typed, cause):
    with pytest.raises(DeskError, match=cause):
        rule_settings.parse_setting(LIMIT, typed)


@pytest.mark.parametrize("preset", presets())
def test_a_preset_sets_the_switches_and_keeps_the_campaigns_own_rules(preset):
    book = rules.with_preset(rules.with_preset(OWN, "all"), preset)
    assert rules.matching_preset(book).id == preset
    assert OWN.rules[0] in book.rules
    assert all(conflict.settled for conflict in conflicts(book))


def test_the_gm_can_change_their_mind_about_a_conflict():
    book = rules.with_rules_switched(Rulebook(), ["three-second-round", "elastic-round"], on=True)
    book = rules.with_conflict_settled(
        rules.with_conflict_settled(book, "elastic-round", "three-second-round"), "three-second-round", "elastic-round"
    )
    assert [(each.winner.id, each.settled) for each in conflicts(book)] == [("three-second-round", True)]
