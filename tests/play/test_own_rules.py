"""Rules that do not ship, written in the rule format alone and played through the real procedures."""

from gurps_desk.core.units import DAY
from gurps_desk.model.rows import Spell
from gurps_desk.model.rule import Rule
from gurps_desk.play import order, recovery, spells
from gurps_desk.rules.points import flags
from gurps_desk.rules.validation import mistakes
from tests.play.game import BOW, MACE, RIFLE, Game, ann, bo, weapon


def under(*effects, cast=None, **fields):
    game = Game(*(cast or (ann(), bo())))
    rule = Rule.model_validate({"id": "own", "name": "Own", "effects": effects, **fields})
    game.campaign = game.campaign.but(rulebook=game.campaign.rulebook.but(rules=(rule,)))
    assert mistakes(rule, game.sheet("Ann").rules) == []
    return game


def change(do, slot, formula, when="True"):
    return {"do": do, "slot": slot, "formula": formula, "when": when}


def test_grazes_stack():
    game = under(
        change("multiply", "damage.basic", "1/2", "attack.rolled and attack.margin == 0"),
        change("multiply", "damage.basic", "1/2", "defense.rolled and defense.margin == -1"),
        cast=(ann(MACE, skill=12), bo()),
    )
    assert game.start().act().roll(12, 9, 8).left() == 8


def test_longer_aim():
    aim = change("define", "attack.aim", "weapon.accuracy + min(3, attack.aim_turns)", "attack.aim_turns")
    game = under(aim, cast=(ann(RIFLE, skill=12), bo())).start()
    assert [game.act(maneuver="aim").next_turn(2).strike(distance=2).skill().value for _ in range(3)] == [16, 17, 18]


def test_initiative_with_two_dice():
    game = under(
        change("define", "initiative.dice", "dice(2)"),
        change("define", "initiative.score", "4 * initiative.speed + initiative.die"),
        cast=(ann(dx=5), bo()),
    )
    assert game.start(7, 2).initiative("Ann") == 32


def test_deceptive_throws():
    dart = weapon("dart", "Spear", ranged=True, shots="T(1)")
    game = under(
        {"do": "option", "id": "sly", "name": "Sly", "moment": "attack", "when": "weapon.thrown", "most": "5"},
        change("add", "attack.skill", "-3 * option.sly"),
        change("add", "defense.skill", "-option.sly"),
        cast=(ann(dart, BOW, skill=16), bo(basic_speed=1, dx=-4, ht=4)),
    ).start()
    assert "sly" not in game.strike(weapon="bow").options
    assert (game.act(distance=2, options={"sly": 2}).target(), game.roll(10).target()) == (10, 7)


def test_double_knockback():
    assert (
        "knocked back 4 yd"
        in under(change("multiply", "knockback.yards", "2"), cast=(ann(), bo(hp=30))).hurt(17).roll("success").log
    )


def test_a_tally_of_magic():
    spell = Spell(name="Storm", points=4, fixed_level=12)
    rises = [{"do": "count", "name": "tally", "amount": "spell.cost"}, {"do": "check", "name": "calamity"}]
    falls = [{"do": "count", "name": "tally", "amount": "-min(8, counter.tally)"}]
    game = under(
        {"do": "check", "id": "rise", "name": "Tally", "moment": "spell_cast", "outcomes": [{"then": rises}]},
        {"do": "check", "id": "fall", "name": "Tally", "moment": "day", "outcomes": [{"then": falls}]},
        {
            "do": "check",
            "id": "calamity",
            "name": "Calamity",
            "moment": "follow_up",
            "when": "counter.tally > 30",
            "roll": "'will'",
        },
        change("multiply", "spell.energy", "0"),
        cast=(ann().with_build(spells=(spell,)).with_state(counters={"tally": 25}),),
    )
    game.do(spells.begin_casting, "Ann", spells.usual_casting(game.campaign, "Ann", spell).but(energy=10))
    assert [title for title, _ in game.shrug_off()] == ["Storm", "Calamity"]
    assert game.do(recovery.advance, DAY).sheet("Ann").state.counters == {"tally": 27}


def test_a_limit_on_hp():
    limit = {"do": "limit", "id": "hp", "excess": "abs(hp - st) - round(st * 0.3)", "label": "Too far from ST"}
    game = under(limit, cast=(ann(st=3, hp=4), bo(st=3, hp=5)))
    assert ["Too far from ST" in flags(game.sheet(who), game.campaign) for who in ("Ann", "Bo")] == [False, True]


def test_a_stat_for_players_only():
    sanity = {"do": "stat", "id": "sanity", "name": "Sanity", "base": "will", "cost": "2 * levels"}
    game = under(sanity, audience={"kind": "players"}, cast=(ann(will=2, sanity=1), bo(role="npc")))
    assert (game.sheet("Ann").score("sanity"), game.sheet("Ann").stat_cost("sanity").value) == (13, 2)
    assert "sanity" not in game.sheet("Bo").rules.stats


def test_an_attack_option_costs_what_it_says_once_a_turn():
    effort = {
        "do": "option",
        "id": "effort",
        "name": "Effort",
        "moment": "attack",
        "then": [{"do": "spend", "name": "fp"}],
    }
    game = under(effort).start().act(maneuver="double", options={"effort": 1}).roll("failure", "failure")
    assert game.left("fp", "Ann") == 9


def test_the_length_of_a_round_holds_for_all_whomever_its_rule_binds():
    game = under(change("define", "round.seconds", "4"), audience={"kind": "players"})
    assert order.round_seconds(game.campaign) == 4


def test_an_action_that_names_nothing_is_a_mistake():
    option = {
        "do": "option",
        "id": "o",
        "name": "O",
        "moment": "attack",
        "then": [{"do": "condition", "name": "stuned"}],
    }
    rule = Rule.model_validate({"id": "own", "name": "Own", "effects": [option]})
    (mistake,) = mistakes(rule, Game(bo()).sheet().rules)
    assert str(mistake) == "Nothing here is called “stuned”. Did you mean “stunned”?"
