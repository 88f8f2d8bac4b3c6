"""Expected values are counted here from the faces of the dice."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from gurps_desk.play.trial.odds_curves import LEVELS, curves
from gurps_desk.play.views.attack_odds import AttackOdds
from tests.support.pausable_work import finished
from tests.support.rule_trials import DECEPTIVE_THROWS, GRAZES, change, check, trial_of


def totals(count):
    ways = Counter(map(sum, product(range(1, 7), repeat=count)))
    return {total: Fraction(each, 6**count) for total, each in ways.items()}


def up_to(target):
    return sum(share for total, share in totals(3).items() if total <= target)


def plotted(trial, attack=True):
    return {curve.key: curve for curve in finished(curves(trial, attack)).curves}


def at(curve, level):
    return tuple(side[LEVELS.index(level)] if side else None for side in (curve.before, curve.after))


def mean_sword_injury(basic):
    """Skill 12 against Dodge 9 with 2d cut. `basic` takes the three rolls; a critical hit allows no defense."""
    mean = 0
    for (attack, a), (dodge, b), (damage, c) in product(totals(3).items(), totals(3).items(), totals(2).items()):
        if attack <= 4 or (attack <= 12 and dodge > 9):
            mean += a * b * c * (max(1, basic(attack, dodge if attack > 4 else 0, damage)) * 3 // 2)
    return mean


def test_grazes_lower_the_mean_injury_and_nothing_else():
    found = plotted(trial_of(*GRAZES))
    grazed = mean_sword_injury(lambda attack, dodge, damage: damage // 2 ** ((attack == 12) + (dodge == 10)))
    assert at(found["injury"], 12) == (mean_sword_injury(lambda attack, dodge, damage: damage), grazed)
    assert [key for key, curve in found.items() if curve.differs] == ["injury"] == list(found)[:1]


@pytest.mark.parametrize(
    ("effect", "figures"),
    [
        (change("add", "damage.basic", "attack.margin"), {}),
        (change("define", "damage.basic", "value + attack.margin"), {}),
        (change("add", "damage.adds", "edge"), {"edge": {"label": "edge", "formula": "attack.margin"}}),
    ],
)
def test_damage_sees_the_margin_however_it_is_written(effect, figures):
    injury = plotted(trial_of(effect, figures=figures))["injury"]
    assert at(injury, 12)[1] == mean_sword_injury(lambda attack, dodge, damage: damage + 12 - attack)


def test_deceptive_throws_trade_hits_for_defenses():
    found = plotted(trial_of(*DECEPTIVE_THROWS).with_plan_changed(weapon="javelin", options=(("sly", 2),)))
    assert at(found["hit"], 16) == (up_to(16), up_to(10))
    assert at(found["hit"], 8) == (up_to(8), 0)
    assert at(found["past"], 16)[1] == up_to(4) + (up_to(10) - up_to(4)) * (1 - up_to(7))
    assert at(found["dodge"], 9) == (up_to(9), up_to(7))


def test_a_defense_that_depends_on_the_margin():
    past = plotted(trial_of(change("add", "defense.skill", "-1", "attack.margin >= 4")))["past"]
    sure, close = up_to(8) - up_to(4), up_to(12) - up_to(8)
    assert at(past, 12)[1] == up_to(4) + sure * (1 - up_to(8)) + close * (1 - up_to(9))


def test_a_parry_is_plotted_against_weapon_skill():
    parry = plotted(trial_of(change("define", "parry.share", "2/3")))["parry"]
    assert (at(parry, 12), at(parry, 18)) == ((up_to(9), up_to(11)), (up_to(12), up_to(15)))


def test_only_the_success_rolls_that_change_are_added():
    found = plotted(trial_of(change("add", "roll.target", "2", "roll.stat == 'ht'")), attack=False)
    assert list(found) == ["stat ht", "skill dx", "spell"]
    assert at(found["stat ht"], 10) == (Fraction(1, 2), up_to(12))
    assert found["stat ht"].reading(10) == "HT 10: 50.0% without the rule, 74.1% with it"


def test_casting():
    spell = plotted(trial_of(change("at_most", "spell.skill", "14")), attack=False)["spell"]
    assert (at(spell, 13), at(spell, 16)) == ((up_to(13), up_to(13)), (up_to(16), up_to(14)))


def test_a_new_check_and_its_outcomes():
    nerve = check("called", ("margin <= -5", {"do": "condition", "name": "stunned"}), ("not success",), roll="'will'")
    found = plotted(trial_of(nerve, change("add", "nerve.target", "-1")), attack=False)
    assert at(found["check nerve"], 11) == (None, Fraction(1, 2))
    assert (at(found["check nerve 0"], 11)[1], at(found["check nerve 1"], 11)[1]) == (
        1 - up_to(14),
        up_to(14) - up_to(10),
    )
    assert "Stunned" in found["check nerve 0"].title


def test_a_changed_check_of_the_book():
    found = plotted(trial_of(change("add", "knockdown.target", "3")), attack=False)
    assert at(found["check knockdown"], 10) == (up_to(10), up_to(13))


def test_figures_with_millions_of_ways_through_them_are_each_read_once():
    """Eighteen layers of three, each the greatest of the next layer's. The last are the margin of the hit."""
    figures = {
        f"{letter}{n}": {"label": "F", "formula": f"max(a{n + 1}, b{n + 1}, c{n + 1})" if n < 17 else "attack.margin"}
        for n in range(18)
        for letter in "abc"
    }
    trial = trial_of(change("add", "damage.basic", "1", "a0 > 5"), figures=figures)
    strike = trial.strike(trial.arena(trial.after))
    # Skill 12 has a margin over 5 on a roll of 6 or less.
    expected = mean_sword_injury(lambda attack, dodge, damage: damage + (attack <= 6))
    assert finished(AttackOdds(strike, strike.foe).at(12)).injury == expected
