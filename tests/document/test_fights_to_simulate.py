from gurps_desk.document import fights_to_simulate as offered
from gurps_desk.document.rulebook import book_rules, offered_rules
from gurps_desk.model.campaign import Campaign
from gurps_desk.play.commands import fight
from gurps_desk.play.simulation.scenario import of_fight
from gurps_desk.play.state.targets import yards_between
from gurps_desk.rules.evaluation.ruleset import ruleset_for
from gurps_desk.rules.packs import preset_rulebook
from tests.support.game import RIFLE, SWORD, Game, ann, bo, fighter
from tests.support.party_and_bandits import ambushed, wayfarers


def sides(campaign, key):
    scenario = offered.fight_choices(campaign)[key].scenario(None)
    return [sorted(each.name for each in scenario.members if each.side == side) for side in range(len(scenario.sides))]


def test_an_empty_campaign_still_has_a_fight():
    campaign = Campaign(name="Empty", rulebook=preset_rulebook("4e"))
    assert list(offered.fight_choices(campaign)) == [offered.STAND_INS]
    assert [len(side) for side in sides(campaign, offered.STAND_INS)] == [2, 2]


def test_foes_who_are_set_up_alone_meet_the_party():
    campaign = fight.join(wayfarers(), "Bandit", copies=2)
    assert sides(campaign, offered.CURRENT) == [["Livia", "Zoë"], ["Bandit 1", "Bandit 2"]]


def test_another_fight_leaves_out_the_one_in_progress():
    assert [len(side) for side in sides(fight.start(ambushed(wayfarers())), "Bandit")] == [2, 1]


def test_with_no_encounter_a_rule_is_tried_on_the_party_and_its_doubles():
    campaign = wayfarers()
    key = offered.fight_for_rule(campaign, offered_rules(campaign.rulebook)["piercing-locations"])
    assert sides(campaign, key) == [["Livia", "Zoë"], ["Livia’s double", "Zoë’s double"]]


def test_a_book_rule_can_be_left_out():
    campaign = wayfarers()
    rule = book_rules(campaign.rulebook)["shock"]
    asked = offered.rule_to_compare(campaign.rulebook, rule)
    held = ({each.id for each in ruleset_for(book, campaign.characters[0]).in_force} for book in asked[1:])
    assert [rule.id in each for each in held] == [False, True]


def test_a_shooter_with_no_distance_starts_where_the_attack_card_would_assume():
    game = Game(ann(RIFLE), fighter("Cy", SWORD, dx=-1), bo(SWORD)).start()
    scenario = offered.fight_choices(game.campaign)[offered.CURRENT].scenario(None)
    assert game.strike().distance == 10
    assert [yards_between(scenario.campaign, who, "Bo") for who in ("Ann", "Cy")] == [10, 1]
    assert "shooters start 10 yd from their foes, and other foes within reach" in scenario.assumed[-1]
    assert yards_between(of_fight(game.campaign).campaign, "Ann", "Bo") == 1
