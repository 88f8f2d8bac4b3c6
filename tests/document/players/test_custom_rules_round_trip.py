"""A GM's own rules, through a player's file and back."""

import pytest

from gurps_desk.document.players.review import Review, broken_rules, points_left
from gurps_desk.document.rulebook import adopt_rulebook, with_rules_switched
from gurps_desk.document.sheet_edits.point_edits import set_score
from gurps_desk.model.rule import Figure
from gurps_desk.play.commands.healing import set_pool
from gurps_desk.rules.derived.sheet import sheet_of
from gurps_desk.storage.campaign_file import read_campaign, write_campaign
from tests.support.custom_stat_rules import CAP, GRIT, SANITY, under
from tests.support.player_files import NEXT_DAY, ann, edited, imported, legion, preview, raising, sent

GM = set_pool(under(legion(), SANITY, GRIT, CAP), "Ann", "grit", 7)


def scoring(stat, score):
    return lambda campaign: set_score(campaign, "Ann", stat, score)


def scores(campaign):
    sheet = sheet_of(ann(campaign), campaign.rulebook)
    return sheet.score("sanity"), sheet.score("grit"), sheet.state.spent


@pytest.fixture
def posted(tmp_path):
    def post(file):
        write_campaign(file, tmp_path / "ann.gurps")
        return read_campaign(tmp_path / "ann.gurps")

    return post


def test_an_attribute_a_pool_and_a_limit_go_there_and_back(posted):
    file = posted(sent(GM))
    assert (scores(file), file.rulebook.rules) == ((10, 10, {"grit": 3}), (SANITY, GRIT, CAP))
    file = posted(edited(file, scoring("sanity", 13), scoring("grit", 11)))
    assert broken_rules(file, ann(file)) == ["Sanity over 12"]
    gm = set_pool(GM, "Ann", "grit", 5)
    assert (preview(gm, file), Review(gm, file).remarks) == (["Sanity 10 → 13, 6 points", "Grit 10 → 11, 3 points"], [])
    merged = imported(gm, file)
    assert (scores(merged), points_left(merged, ann(merged))) == ((13, 11, {"grit": 5}), 26 - 6 - 3)
    assert broken_rules(merged, ann(merged)) == ["Sanity over 12"]


def test_a_rule_written_after_the_file_left_loses_no_edit():
    old = legion()
    gm = adopt_rulebook(old, GM.rulebook, "scores", "Sanity")
    file = edited(sent(old), scoring("will", 11), raising("Spear"))
    assert preview(gm, file) == ["Will 10 → 11, 5 points", "Spear 13 → 14, 4 points"]
    review = Review(sent(gm, NEXT_DAY), file)
    newest = review.rebased(review.uncontested)
    assert ann(imported(gm, newest)).build == ann(imported(gm, file)).build
    assert scores(newest)[0] == 11


def test_a_purchase_under_a_rule_since_switched_off_is_told_and_costs_nothing():
    gm = adopt_rulebook(GM, with_rules_switched(GM.rulebook, [SANITY.id, CAP.id], on=False), "scores", "No Sanity")
    file = edited(sent(GM), scoring("sanity", 11))
    assert preview(gm, file) == ["Sanity, which the rules no longer have: 10 → 11"]
    assert points_left(gm, ann(imported(gm, file))) == 26


def test_a_changed_figure_is_a_change_of_rules():
    gm = under(legion(), SANITY.but(figures={"price": Figure(label="Price", formula="2")}))
    later = gm.but(rulebook=under(legion(), SANITY.but(figures={"price": Figure(label="Price", formula="3")})).rulebook)
    assert "rules have changed" in Review(later, sent(gm)).remarks[0]
