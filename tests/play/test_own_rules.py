"""Rules that do not ship, written in the rule format alone and played through the real procedures."""

import pytest

from gurps_desk.core.formula_syntax import LONGEST_FORMULA
from gurps_desk.core.units import DAY
from gurps_desk.model.task import Answer
from gurps_desk.play import engine
from gurps_desk.play.commands import game_clock, rulings, turns
from gurps_desk.play.procedures.rule_checks.check_rolls import check_prompt
from gurps_desk.play.state import turn_order
from gurps_desk.rules.evaluation.scope import NO_SITUATION
from tests.support.game import ann, bo, fighter
from tests.support.own_rules import event, under
from tests.support.rule_trials import change


def test_an_attack_option_costs_what_it_says_once_a_turn():
    effort = {
        "do": "option",
        "id": "effort",
        "name": "Effort",
        "moment": "attack",
        "then": [{"do": "spend", "name": "fp"}],
    }
    game = under(effort).start().act(maneuver="double", options={"effort": 1}).roll("failure").again().roll("failure")
    assert game.left("fp", "Ann") == 9


def paid_option(**fields):
    then = [{"do": "spend", "name": "luck", "amount": "option.lucky"}]
    luck = {"do": "stat", "id": "luck", "name": "Luck", "kind": "pool", "base": "2"}
    option = {"do": "option", "id": "lucky", "name": "Lucky", "moment": "attack", "then": then, **fields}
    return under(luck, option, change("add", "attack.skill", "option.lucky")).start()


def test_an_option_bought_with_the_last_points_of_a_pool_holds_for_the_whole_turn():
    game = paid_option(when="current.luck > 0", most="current.luck").act(maneuver="double", options={"lucky": 5})
    assert (game.target(), game.roll("failure").again().target(), game.left("luck", "Ann")) == (16, 16, 0)


def test_an_option_that_is_not_on_offer_is_neither_paid_for_nor_had():
    game = paid_option(when="attack.ranged").act(options={"lucky": 1})
    assert (game.target(), game.left("luck", "Ann")) == (14, 2)


def heroes_only(*effects):
    option = {"do": "option", "id": "mighty", "name": "Mighty", "moment": "attack"}
    return under(option, *effects, cast=(ann(), bo(role="npc")), audience={"kind": "players"}).start()


@pytest.mark.parametrize(("options", "dodge", "left"), [({"mighty": 1}, 6, 10 - 3 - 3), ({}, 8, 10 - 3)])
def test_an_option_for_player_characters_tells_on_the_npc_they_attack(options, dodge, left):
    game = heroes_only(
        change("add", "defense.skill", "-1 - option.mighty"),
        change("add", "damage.injury", "3", when="option.mighty"),
        change("multiply", "damage.injury", "10"),
    )
    assert game.strike("Bo").options.keys().isdisjoint({"mighty"})
    game.act(weapon="sword", options=options).roll(10)
    assert game.target() == dodge
    assert game.roll(15, 2).left() == left


def test_a_formula_at_the_limit_of_size_still_reaches_the_npc():
    longest = "option.mighty".ljust(LONGEST_FORMULA - len("> 0")) + "> 0"
    game = heroes_only(change("add", "defense.skill", "-2", when=longest))
    assert game.act(options={"mighty": 1}).roll(10).target() == 6


def test_a_condition_that_a_player_characters_rule_gives_to_an_npc_has_its_effect():
    winded = {"do": "condition", "id": "winded", "name": "Winded"}
    gasp = {
        "do": "check",
        "id": "gasp",
        "name": "Gasping",
        "moment": "injured",
        "when": "option.mighty",
        "roll": "'ht'",
    }
    gasp["outcomes"] = [{"when": "not success", "then": [{"do": "condition", "name": "winded"}]}]
    game = heroes_only(
        winded, gasp, change("add", "gasp.target", "-3"), change("add", "dodge", "-2", when="condition.winded")
    )
    game.act(options={"mighty": 1}).roll(10, 15, 2)
    assert (game.prompt.title, game.target()) == ("Gasping", 7)
    assert game.roll(8).sheet().dodge().value == 6


def test_the_length_of_a_round_holds_for_all_whomever_its_rule_binds():
    game = under(change("define", "round.seconds", "4"), audience={"kind": "players"})
    assert turn_order.round_seconds(game.campaign) == 4


def test_a_fight_has_a_moment_at_its_start_and_at_each_turns_end():
    count = {"do": "count", "name": "steps"}
    game = under(
        event("a", "fight_start", count | {"amount": "100"}), event("b", "turn_end", count | {"amount": "fight.round"})
    )
    game.start().next_turn(3)
    assert [game.sheet(who).state.counters["steps"] for who in ("Ann", "Bo")] == [100 + 1 + 2, 100 + 1]


def test_a_war_cry_reaches_each_enemy_who_is_still_standing():
    cry = {"do": "spend", "name": "fp", "amount": "dx - 10", "whom": "enemies"}
    cast = (ann(), bo(), fighter("Cy", dx=-1).but(group="Ann"), fighter("Di", dx=-2))
    game = under({"do": "option", "id": "cry", "name": "Cry", "moment": "any_time", "then": [cry]}, cast=cast).start()
    game.do(rulings.add_condition, "Di", "Unconscious").do(turns.use_option, "Ann", "cry")
    assert [game.left("fp", who) for who in ("Ann", "Bo", "Cy", "Di")] == [10, 8, 10, 10]


def test_a_check_with_no_success_roll_can_be_called_for():
    luck = event("luck", "called", {"do": "spend", "name": "fp", "amount": "rolled"}, dice="1d")
    assert under(luck).call_for("Bo", "check", "luck").roll(4).left("fp") == 6


def test_skipping_an_actions_dice_skips_the_action():
    game = under(event("a", "injured", {"do": "spend", "name": "fp", "amount": "1d"})).hurt(1)
    assert game.do(engine.answer, Answer(skipped=True)).left("fp") == 10


def test_a_rule_that_feeds_itself_is_stopped_and_named():
    again = {"do": "check", "name": "echo"}
    game = under(event("echo", "injured", again, again, again, times="50")).hurt(1)
    assert (game.prompt, game.left(), game.log.count("Own keeps setting itself off")) == (None, 9, 1)


def test_a_condition_that_renews_itself_every_second_stops_the_clock(monkeypatch):
    monkeypatch.setattr(engine, "_MOST_AT_ONCE", 100)
    tick = {"do": "condition", "id": "tick", "name": "Tick", "seconds": "1", "lasts": "until_removed"}
    game = under(tick, event("again", "expired", {"do": "condition", "name": "tick"}))
    game.do(rulings.add_condition, "Bo", "Tick").do(game_clock.advance, 365 * DAY)
    assert 0 < game.campaign.clock <= 100
    assert "The clock stops" in game.log


@pytest.mark.parametrize(("formula", "when"), [("1 / attack.margin", "True"), ("1", "1 / attack.margin")])
def test_a_formula_that_fails_in_a_blow_is_named_in_its_working_and_the_blow_lands(formula, when):
    game = under(change("add", "damage.basic", formula, when)).start().act().roll(14, 15)
    game.campaign = engine.answer(game.campaign, Answer(total=2))
    assert game.left() == 10 - 3
    assert any("Own: its formula failed" in entry.working for entry in game.campaign.log)


@pytest.mark.parametrize("value", ["'much'", "dice(1)"])
def test_a_checks_modifier_that_is_no_number_is_reported_and_left_out(value):
    """Where the branches of a figure differ in kind, only play can tell which it gives."""
    figures = {"dread": {"label": "Dread", "formula": f"{value} if st > 0 else 0"}}
    game = under(event("nerve", "fight_start", roll="'ht'", modifier="dread"), figures=figures)
    sheet = game.sheet("Ann")
    assert check_prompt(sheet, sheet.rules.checks["nerve"], NO_SITUATION).target().value == sheet.score("ht")
    assert [problem.endswith("is not a number.") for problem in sheet.problems] == [True]
