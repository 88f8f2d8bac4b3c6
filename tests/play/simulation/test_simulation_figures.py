import pytest

from gurps_desk.play.simulation import sentences
from gurps_desk.play.simulation.comparison import RulesComparison
from gurps_desk.play.simulation.estimates import Tally, proportion_with_interval
from gurps_desk.play.simulation.headcount import Headcount
from gurps_desk.play.simulation.outcome import Fate, FightOutcome
from gurps_desk.play.simulation.summary import Summary
from tests.support.duels import duel

UNHURT = Fate(False, False, False, False, False, 0, 0, ())
SCENARIO = duel(12, 12, 5)


def outcome(number, winner, rounds=3, **first):
    return FightOutcome(
        number, winner, rounds, 0, (UNHURT._replace(**first), UNHURT), frozenset(), frozenset(), frozenset()
    )


def test_intervals_match_the_textbook():
    assert proportion_with_interval(81, 263) == pytest.approx((0.308, 0.2553, 0.3662), abs=1e-4)
    assert proportion_with_interval(0, 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)
    assert Tally(count=100, total=500, squares=2896).mean == pytest.approx((5, 4.608, 5.392), abs=1e-3)


@pytest.mark.parametrize(
    ("count", "words"),
    [
        (0, "none of 1000 fights"),
        (1, "1 in 1000"),
        (83, "1 in 12"),
        (490, "1 in 2"),
        (810, "4 in 5"),
        (1000, "all 1000 fights"),
    ],
)
def test_odds_are_put_simply(count, words):
    assert sentences.odds_text(count, 1000) == words


def test_what_is_seldom_used_is_not_shown_as_nothing():
    assert sentences.used_up_text({"FP": 0.004, "Bow shots": 3.44}) == "FP <0.1, Bow shots 3.4"


def test_one_fight_is_not_put_as_odds():
    assert sentences.odds_text(0, 1) == "0 of 1 fight"


@pytest.mark.parametrize("order", [1, -1])
def test_a_summary_picks_the_same_fights_in_any_order(order):
    summary = Summary(SCENARIO)
    fights = [outcome(1, 0, 9), outcome(2, 0), outcome(3, 1, killed=True), outcome(4, 0), outcome(5, 0, 1)]
    for each in fights[::order]:
        summary.add(each)
    assert (summary.typical_fight, summary.worst_fight) == (2, 3)
    assert sentences.summary_sentence(summary) == "Ann wins 4 in 5; Ann dies in 1 of 5."


@pytest.mark.parametrize(
    ("fights", "turned", "words"),
    [
        (3, 3, "After 3 fights each way, every difference is within the noise."),
        (100, 2, "After 100 fights each way, every difference is within the noise."),
        (100, 20, "For Ann, the chance to win falls from 100% to 80%. The rest is within the noise."),
    ],
)
def test_a_difference_is_told_from_noise(fights, turned, words):
    comparison = RulesComparison(SCENARIO, SCENARIO)
    for number in range(fights):
        comparison.add(outcome(number, 0), outcome(number, int(number < turned)))
    assert sentences.comparison_sentence(comparison) == words


def test_the_headcount_tells_numbers_of_foes_from_numbers_of_fights():
    headcount = Headcount(SCENARIO, SCENARIO.members[1].kind, (1, 2))
    for number in range(2):
        lost = outcome(number, 1)
        headcount.add(outcome(number, 0), lost._replace(fates=(UNHURT,) * 3))
    assert sentences.headcount_sentence(headcount) == (
        "Ann can take 1 × Bo, and wins all 2 fights. Against 2 of them it wins none of 2 fights."
    )
