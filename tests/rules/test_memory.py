"""Sheets of one build share what they can, and nothing that play or the character's role could change."""

import gc
import weakref
from functools import cache

import pytest

from gurps_desk.core.working import Secret, Worked
from gurps_desk.model.effect import Adjustment, Stat
from gurps_desk.model.fight import Combatant
from gurps_desk.model.rule import Audience, Figure, Rule, Rulebook
from gurps_desk.model.state import Condition, LostDR
from gurps_desk.play.state.hit_location import find_location
from gurps_desk.play.state.turn_order import fresh_rank
from gurps_desk.rules.derived.sheet import new_sheet, sheet_of
from gurps_desk.rules.evaluation.scope import Situation
from gurps_desk.rules.evaluation.sheet_cache import NeedsPlayState, remembered
from tests.support.sheet_driver import ADA

SPEAR = ADA.build.skills[0]


def rules_adding(slot, formula):
    return Rulebook(rules=(Rule(id="ours", name="Ours", effects=(Adjustment(do="add", slot=slot, formula=formula),)),))


def figures(sheet):
    attack = sheet.attack("thrust")
    return sheet.score("dx"), sheet.skills.level(SPEAR).value, attack.level.value, attack.parry.value


def test_a_wound_leaves_levels_as_they_were_worked_out():
    rules = Rulebook()
    whole, hurt = sheet_of(ADA, rules), sheet_of(ADA.with_state(spent={"hp": 3}), rules)
    assert hurt.skills.level(SPEAR) is whole.skills.level(SPEAR)
    assert hurt.attack("thrust").level is whole.attack("thrust").level
    assert hurt.attack("thrust").sheet is hurt


@pytest.mark.parametrize(
    ("formula", "changed"),
    [
        ("-lost.hp", ADA.with_state(spent={"hp": 2})),
        ("-2 * (posture == 'kneeling')", ADA.with_state(posture="kneeling")),
        ("0 if player_character else -2", ADA.but(role="npc")),
    ],
)
def test_whatever_rests_on_more_than_the_build_is_worked_out_again(formula, changed):
    rules = rules_adding("dx", formula)
    assert figures(sheet_of(ADA, rules)) == (10, 10, 10, 8)
    assert figures(sheet_of(changed, rules)) == (8, 8, 8, 7)


def test_a_slot_remembered_for_a_situation_passes_on_that_it_read_play_state():
    rules = rules_adding("encumbrance.limit", "-lost.hp * 3")
    whole = sheet_of(ADA, rules)
    assert (whole.weight_limit(0).value, whole.encumbrance) == (20, 0)
    assert sheet_of(ADA.with_state(spent={"hp": 4}), rules).encumbrance == 1


def test_a_shared_value_that_holds_a_sheet_cannot_reach_anyones_play_state():
    careless = remembered(lambda sheet: sheet)
    held = careless(sheet_of(ADA.with_state(spent={"hp": 3}), Rulebook()))
    with pytest.raises(NeedsPlayState):
        held.current("hp")


def test_a_cache_in_between_cannot_hide_that_play_state_was_read():
    rules, hp_left = Rulebook(), cache(lambda sheet: sheet.current("hp"))
    through_the_cache = remembered(lambda sheet: hp_left(sheet))
    sheets = [sheet_of(ADA.with_state(spent={"hp": lost}), rules) for lost in (1, 4)]
    assert [(hp_left(each), through_the_cache(each)) for each in sheets] == [(9, 9), (6, 6)]


def test_each_sheet_reports_a_failing_formula_for_itself():
    rules = rules_adding("dx", "1 / 0")
    for sheet in (sheet_of(ADA, rules), sheet_of(ADA.but(name="Twin"), rules)):
        assert (sheet.score("dx"), list(sheet.problems)) == (10, ["Ours: It divides by zero."])


def test_a_sheet_does_not_keep_its_foes_alive():
    rules = rules_adding("attack.skill", "foe.lost.hp")
    sheet, foe = sheet_of(ADA, rules), new_sheet(ADA.with_state(spent={"hp": 2}), rules)
    bare = sheet.work("attack.skill", Situation(foe=sheet)).value
    assert sheet.work("attack.skill", Situation(foe=foe)).value == bare + 2
    foe = weakref.ref(foe)
    gc.collect()
    assert foe() is None


def test_situations_that_differ_in_nothing_that_a_slot_reads_share_its_result():
    sheet = sheet_of(ADA, rules_adding("damage.adds", "attack.margin"))
    near, far = (sheet.work("damage.adds", Situation({"attack.margin": 2, "distance": n})) for n in (1, 50))
    assert near is far
    assert near.value == 2


@pytest.mark.parametrize("formula", ["attack.margin", "through_a_figure", "attack.skill"])
def test_a_fact_counts_however_the_slot_comes_to_read_it(formula):
    effects = (
        Adjustment(do="add", slot="damage.adds", formula=formula),
        Adjustment(do="define", slot="attack.skill", formula="attack.margin"),
    )
    figures = {"through_a_figure": Figure(label="Margin", formula="attack.margin")}
    rule = Rule(id="ours", name="Ours", effects=effects, figures=figures)
    sheet = sheet_of(ADA, Rulebook(rules=(rule,)))
    by_two, by_five = (sheet.value("damage.adds", Situation({"attack.margin": margin})) for margin in (2, 5))
    assert by_five - by_two == 3


def test_a_fact_that_only_the_working_names_counts_too():
    effect = Adjustment(do="add", slot="damage.adds", formula="1", label="hit by {attack.margin}")
    sheet = sheet_of(ADA, Rulebook(rules=(Rule(id="ours", name="Ours", effects=(effect,)),)))
    workings = [sheet.work("damage.adds", Situation({"attack.margin": margin})).inline() for margin in (2, 5)]
    assert workings == ["+1 hit by 2", "+1 hit by 5"]


@pytest.mark.parametrize("formula", ["foe.dx", "Foe.skill('Spear')"])
def test_the_foe_counts_whether_a_figure_or_a_function_reads_it(formula):
    rules = rules_adding("damage.adds", formula)
    foes = [sheet_of(ADA.with_build(bought={"dx": levels}), rules) for levels in (0, 3)]
    assert [sheet_of(ADA, rules).value("damage.adds", Situation({}, foe)) for foe in foes] == [10, 13]


def test_a_slot_keeps_its_result_while_what_it_reads_of_play_stays_the_same():
    rules = rules_adding("damage.adds", "attack.margin + lost.fp")
    states = ({"fp": 1}, {"fp": 1, "hp": 1}, {"fp": 2})
    sheets = [sheet_of(ADA.with_state(spent=spent), rules) for spent in states]
    tired, hurt_too, more_tired = (each.work("damage.adds", Situation({"attack.margin": 2})) for each in sheets)
    assert hurt_too is tired
    assert (tired.value, more_tired.value) == (3, 4)


def test_a_fact_counts_though_only_a_later_play_state_leads_to_it():
    rules = rules_adding("damage.adds", "attack.margin if lost.fp else 1")
    asked = [(0, 2), (0, 5), (1, 2), (1, 5), (0, 2), (1, 2)]
    adds = [
        sheet_of(ADA.with_state(spent={"fp": lost}), rules).value("damage.adds", Situation({"attack.margin": margin}))
        for lost, margin in asked
    ]
    assert adds == [1, 1, 2, 5, 1, 2]


def test_a_secret_start_stays_secret_after_the_same_words_were_said_openly():
    sheet = sheet_of(ADA, Rulebook())
    starts = (Worked.of(2, "Curse"), Worked.of(2, Secret("Curse")))
    assert [type(sheet.work("damage.adds", start=each).inline()) for each in starts] == [str, Secret]


def test_a_slot_follows_the_slot_that_it_reads_through_play_states_and_situations():
    effects = (
        Adjustment(do="add", slot="damage.adds", formula="attack.hits"),
        Adjustment(do="add", slot="attack.hits", formula="lost.fp * distance + foe.lost.hp"),
    )
    rules = Rulebook(rules=(Rule(id="ours", name="Ours", effects=effects),))

    def adds(lost, yards, foes_injury):
        sheet, foe = (sheet_of(ADA.with_state(spent=each), rules) for each in ({"fp": lost}, {"hp": foes_injury}))
        return sheet.value("damage.adds", Situation({"distance": yards}, foe))

    asked = [(0, 2, 0), (1, 2, 0), (1, 3, 0), (1, 3, 4)]
    assert [adds(*each) for each in asked * 2] == [1, 3, 4, 8] * 2


def test_a_parry_that_rests_on_play_is_not_shared():
    rules = rules_adding("parry.adds", "-weapon.parries - lost.fp")
    parried = ADA.with_stance(parried_with=(sheet_of(ADA, rules).attack("thrust").owner.id,))
    characters = (ADA, parried, parried.with_state(spent={"fp": 2}), ADA)
    first, *others = (sheet_of(each, rules).attack("thrust").parry.value for each in characters)
    assert others == [first - 1, first - 3, first]


def test_a_slot_keeps_its_result_through_conditions_that_it_does_not_read():
    rules = rules_adding("damage.adds", "attack.margin + condition.shock")
    held = ([], [("reeling", 1)], [("shock", 2)], [("shock", 2), ("reeling", 1)], [("shock", 3)])
    states = (tuple(Condition(kind=kind, level=level) for kind, level in each) for each in held)
    sheets = [sheet_of(ADA.with_state(conditions=each), rules) for each in states]
    adds = [each.work("damage.adds", Situation({"attack.margin": 1})) for each in sheets]
    assert [each.value for each in adds] == [1, 1, 3, 3, 4]
    assert adds[2] is adds[3]


def test_a_result_for_someone_with_no_conditions_is_not_taken_for_one_that_needs_no_play_state():
    rules, situation = rules_adding("damage.adds", "condition.shock"), Situation({"attack.margin": 1})
    shared = remembered(lambda sheet: sheet.value("damage.adds", situation))
    fresh, shocked = sheet_of(ADA, rules), sheet_of(ADA.with_state(conditions=(Condition(kind="shock"),)), rules)
    assert (fresh.value("damage.adds", situation), shared(fresh), shared(shocked)) == (0, 0, 1)


def rules_with_hits_in_damage(hits):
    effects = (
        Adjustment(do="add", slot="damage.adds", formula="attack.hits"),
        Adjustment(do="add", slot="attack.hits", formula=hits),
    )
    return Rulebook(rules=(Rule(id="ours", name="Ours", effects=effects),))


def test_a_slot_follows_a_condition_that_only_the_slot_behind_it_reads():
    rules, shocked = rules_with_hits_in_damage("condition.shock"), ADA.with_state(conditions=(Condition(kind="shock"),))
    assert [sheet_of(each, rules).value("damage.adds") for each in (ADA, shocked) * 2] == [1, 2] * 2


def test_a_slot_follows_what_the_slot_behind_it_starts_from():
    sheet = sheet_of(ADA, rules_adding("damage.adds", "initiative.boost"))
    situations = [Situation(facts) for facts in ({}, {"initiative.boost": 3}, {"initiative.boost": 5})]
    assert [sheet.value("damage.adds", each) for each in situations * 2] == [0, 3, 5] * 2


def test_each_sheet_reports_a_failure_in_the_slot_behind_the_one_asked_for():
    rules = rules_with_hits_in_damage("1 / lost.fp")
    sheets = [sheet_of(ADA.with_state(spent={"fp": lost}), rules) for lost in (1, 0, 0, 1)]
    assert [(each.value("damage.adds"), len(each.problems)) for each in sheets] == [(2, 0), (1, 1), (1, 1), (2, 0)]


def test_a_slot_that_reads_nothing_still_goes_by_its_start():
    sheet = sheet_of(ADA, Rulebook())
    starts = (None, Worked.of(2, "given"), None)
    assert [sheet.work("initiative.boost", start=each).value for each in starts] == [0, 2, 0]


def test_a_characters_next_sheet_has_other_rules_when_it_should():
    bonus = Adjustment(do="add", slot="dx", formula="1")
    rules = Rulebook(rules=(Rule(id="ours", name="Ours", audience=Audience(kind="npcs"), effects=(bonus,)),))
    graceful = ADA.with_state(conditions=(Condition(kind="grace", level=2),))
    changed = (ADA.but(role="npc"), graceful, ADA.with_build(bought={"dx": 3}))
    assert [sheet_of(each, rules).score("dx") for other in changed for each in (ADA, other)] == [10, 11, 10, 12, 10, 13]
    assert [sheet_of(changed[0], each).score("dx") for each in (rules, Rulebook())] == [11, 10]


def test_a_rule_lapses_with_a_pool_that_play_takes_away():
    pool = Rule(
        id="pool", name="Pool", effects=(Stat(do="stat", id="luck", name="Luck", kind="pool", base="1 - lost.fp"),)
    )
    bonus = Rule(id="ours", name="Ours", needs=("luck",), effects=(Adjustment(do="add", slot="dx", formula="1"),))
    rules = Rulebook(rules=(pool, bonus))
    assert [sheet_of(ADA.with_state(spent={"fp": lost}), rules).score("dx") for lost in (0, 1, 0)] == [11, 10, 11]


def test_armor_is_shared_but_not_what_it_has_lost():
    rules, worn = Rulebook(), ADA.with_state(lost_dr=(LostDR(row="mail", points=3),))
    torsos = (find_location(sheet_of(each, rules), "torso") for each in (ADA, worn, ADA))
    assert [each.dr("cut").value for each in torsos] == [4, 1, 4]


def test_initiative_follows_play_state_and_the_weapon_in_hand():
    rules, combatant = (
        rules_adding("initiative.score", "-lost.fp - weapon.parries"),
        Combatant(character="ada", side=""),
    )
    characters = (ADA, ADA.with_state(spent={"fp": 1}), ADA.with_stance(parried_with=("pike", "pike")), ADA)
    assert [fresh_rank(sheet_of(each, rules), combatant)[0] for each in characters] == [5, 4, 3, 5]


def test_a_survey_follows_all_that_its_slots_read():
    def both(reader, extra):
        return reader.slot_value("damage.adds") + reader.slot_value("attack.hits") + extra

    def total(lost, yards, extra):
        return sheet_of(ADA.with_state(spent={"fp": lost}), rules).survey(both, Situation({"distance": yards}), extra)

    rules, asked = rules_with_hits_in_damage("lost.fp * distance"), [(0, 2, 0), (1, 2, 0), (1, 3, 0), (1, 3, 1)]
    assert [total(*each) for each in asked * 2] == [2, 6, 8, 9] * 2


def test_whether_any_check_is_due_follows_the_conditions():
    rules, stunned = Rulebook(), ADA.with_state(conditions=(Condition(kind="stunned"),))
    sheets = [sheet_of(each, rules) for each in (ADA, stunned) * 2]
    moment = sheets[0].rules.checks["stun_recovery"].moment
    assert [each.any_due(moment, Situation()) for each in sheets] == [False, True] * 2
