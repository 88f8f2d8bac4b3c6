"""Stand-ins have ST 10, HT 12, Dodge 9 and skill 12. The sword does 2d cut, the maul 3d cr; the bow has Acc 3."""

import pytest

from gurps_desk.play.trial.comparison import TrialFigure, compared
from gurps_desk.play.trial.find_difference import find_difference
from gurps_desk.play.trial.plan_choices import choices, options
from gurps_desk.play.trial.rehearsal import compare_rehearsals
from gurps_desk.play.trial.sample_fighters import FOE, GUARD, HERO
from gurps_desk.rules.packs import presets
from tests.support.game import SPEAR, ann, armor, bo
from tests.support.pausable_work import finished
from tests.support.rule_trials import DECEPTIVE_THROWS, DOUBLE_KNOCKBACK, GRAZES, LONGER_AIM, change, check, trial_of


def steps(trial, **plan):
    return {
        step.figure: (step.before, step.after)
        for step in finished(compare_rehearsals(trial.with_plan_changed(**plan))).steps
    }


def test_grazes_stack():
    found = steps(trial_of(*GRAZES), attack_roll=12, defense_roll=10, damage_roll=8)
    assert (found["Attack roll"], found["Defense roll"]) == (("12", "12"), ("9", "9"))
    assert (found["Damage"], found["Injury"]) == (("8 cut", "2 cut"), ("12 HP", "3 HP"))
    assert found["Stand-in foe: HP"] == ("-2 of 10", "7 of 10")
    assert found["Knockdown (Stand-in foe)"] == ("12", "")


def test_longer_aim():
    found = [steps(trial_of(*LONGER_AIM), weapon="bow", turns_aimed=turns)["Attack roll"] for turns in (1, 2, 3)]
    assert found == [("15", "16"), ("16", "17"), ("17", "18")]


def test_deceptive_throws():
    trial = trial_of(*DECEPTIVE_THROWS)
    found = steps(trial, weapon="javelin", skill=16, options=(("sly", 2),))
    assert (found["Attack roll"], found["Defense roll"]) == (("16", "10"), ("9", "7"))
    assert options(trial.with_plan_changed(weapon="javelin"))["sly"][1] == 5
    assert "sly" not in options(trial.with_plan_changed(weapon="bow"))


def test_double_knockback():
    assert steps(trial_of(*DOUBLE_KNOCKBACK), weapon="maul", damage_roll=17)["Knockback"] == ("2 yd", "4 yd")


def test_the_same_faces_are_rolled_when_a_rule_changes_the_adds():
    found = steps(trial_of(change("add", "damage.adds", "2")), target=GUARD.id, defense="none", damage_roll=99)
    assert (found["Damage roll"], found["DR"]) == (("12 on 2d", "14 on 2d+2"), ("4", "4"))


def test_a_check_is_played_with_all_that_comes_of_it():
    actions = ({"do": "spend", "name": "fp", "amount": "2", "whom": "foe"}, {"do": "say", "text": "howls for {hp} s"})
    found = steps(trial_of(check("injured", ("not success", *actions), roll="'will'")), damage_roll=2, other_rolls=11)
    assert (found["Nerve (Stand-in foe)"], found["Stand-in hero: FP"]) == (("", "10"), ("", "10 of 12"))
    assert found["Stand-in foe howls for 10 s"] == ("", "told")


def test_a_defense_and_its_options_are_chosen():
    found = steps(trial_of(), defense="parry:sword", options=(("retreat", 1),))
    assert (found["Defense"], found["Defense roll"]) == (("Parry (Sword)",) * 2, ("10", "10"))


def test_a_forbidden_attack_or_defense_gives_its_reason():
    ban = {"do": "forbid", "label": "Not here"}
    assert steps(trial_of({**ban, "slot": "attack.allowed"}))["Cannot attack"] == ("", "Not here")
    no_parry = trial_of({**ban, "slot": "defense.allowed", "when": "defense == 'parry'"})
    assert steps(no_parry, defense="parry:sword")["Defense"] == ("Parry (Sword)", "Not here")


def test_characters_of_the_campaign_fight_whole_and_rested():
    hurt = bo(armor(3)).with_state(spent={"hp": 9}, posture="lying")
    trial = trial_of(cast=(ann(SPEAR), hurt)).with_plan_changed(attacker="Ann", target="Bo", damage_roll=5)
    assert (steps(trial)["Attack roll"], steps(trial)["Bo: HP"]) == (("14", "14"), ("6 of 10", "6 of 10"))
    assert steps(trial, target_state="pool:hp:half")["Bo: HP"][1] == "1 of 10"
    assert steps(trial, target="Ann")["Ann 2: HP"][1] == "0 of 10"
    assert choices(trial)["weapon"].value == "spear"


def test_a_formula_that_fails_names_its_rule():
    (problem,) = finished(compare_rehearsals(trial_of(change("add", "damage.injury", "1 / (hit.basic - 8)")))).problems
    assert problem.startswith("Own: ")
    assert "zero" in problem


@pytest.mark.parametrize("preset", presets())
def test_an_empty_rule_changes_nothing_under_any_preset(preset):
    for plan in ({}, {"weapon": "bow", "turns_aimed": 2, "location": "random"}, {"weapon": "slam", "target": GUARD.id}):
        outcome = finished(compare_rehearsals(trial_of(preset=preset).with_plan_changed(**plan)))
        assert "Attack roll" in [step.figure for step in outcome.steps]
        assert not outcome.differs


@pytest.mark.parametrize(
    ("effects", "wanted"),
    [
        (GRAZES, {"attack_roll": 12, "defense_roll": 10}),
        (DOUBLE_KNOCKBACK, {"weapon": "maul"}),
        (DECEPTIVE_THROWS, {"weapon": "javelin", "options": (("sly", 1),), "attack_roll": 9}),
        (LONGER_AIM, {"weapon": "bow", "turns_aimed": 3}),
        ((change("add", "attack.skill", "-1", "current.fp < fp / 3"),), {"attacker_state": "pool:fp:a quarter"}),
    ],
)
def test_an_attack_is_found_that_shows_the_rule(effects, wanted):
    assert wanted.items() <= finished(find_difference(trial_of(*effects)))._asdict().items()


def test_the_search_puts_those_whom_the_rule_binds_on_either_side():
    players = finished(find_difference(trial_of(change("add", "damage.dr", "1"), audience={"kind": "players"})))
    assert (players.attacker, players.target) == (FOE.id, HERO.id)
    only_bo = trial_of(
        change("add", "damage.dr", "1"), cast=(ann(), bo()), audience={"kind": "character", "name": "Bo"}
    )
    assert finished(find_difference(only_bo)).target == "Bo"


def test_steps_that_only_one_side_has_keep_their_place():
    before, after = ({key: TrialFigure(key, "1") for key in keys} for keys in ("abde", "acdf"))
    assert [row.key for row in compared(before, after)] == list("abcdef")
