"""Groups' own rules about what follows from being hit, stunned or felled."""

import pytest

from gurps_desk.play import engine
from gurps_desk.play.commands import declarations, healing, rulings, turns
from tests.support.game import SHIELD, SWORD, ann, bo, fighter
from tests.support.own_rules import event, under
from tests.support.rule_trials import change


def test_shock_spares_a_roll_to_stay_upright_under_the_blow():
    upright = event("upright", "injured", when="hit.basic >= st / 2", roll="'dx'")
    game = under(upright, cast=(ann(), bo(hp=9))).start()
    assert game.hurt(5).shrug_off() == [("upright", 10)]
    assert game.hurt(8).shrug_off() == [("Keeping one's feet", 10), ("upright", 10)]
    assert game.call_for("Bo", "stat", "dx").target() == 10 - 4


def test_each_deeper_death_check_is_2_harder():
    game = under(change("add", "death.target", "-2 * (death.lines - loss.death_lines + check.repeats)"))
    for injury, targets in ((30, [10, 8]), (10, [6])):
        assert [n for title, n in game.hurt(injury, "pi").shrug_off() if title == "Staying alive"] == targets


def test_a_stunned_fighter_must_ready_the_shield_before_blocking():
    game = under(
        {"do": "condition", "id": "loose", "name": "Loose"},
        change("define", "defense.allowed", "no", "condition.loose and defense = 'block'"),
        event("jolt", "began", {"do": "condition", "name": "loose"}, when="began = 'stunned'"),
        event("grip", "readied", {"do": "end", "name": "loose"}, when="weapon.skill = 'shield'"),
        cast=(ann(), bo(SWORD, SHIELD, skills={"Shield": 14})),
    )
    game.start().do(rulings.add_condition, "Bo", "Stunned").act().roll(10)
    assert (bool(game.refusal("block:shield")), game.target("dodge")) == (True, 8 + 2 - 4)
    assert "loose" in game.roll("success", choice="dodge").do(rulings.make_ready, "Bo", "sword").conditions()
    assert "loose" not in game.do(rulings.make_ready, "Bo", "shield").conditions()


def test_stun_halves_a_defense_before_the_shield_and_modifiers():
    halved = change("add", "defense.skill", "4 - defense.base // 2", "condition.stunned")
    game = under(halved, cast=(ann(), bo(SWORD, SHIELD, skills={"Broadsword": 20}))).start()
    game.do(rulings.add_condition, "Bo", "Stunned").act(options={"deceptive": 1}).roll(10)
    assert (game.target("dodge"), game.target("parry:sword")) == (4 + 2 - 1, 7 + 2 - 1)


@pytest.mark.parametrize(("kind", "target"), [("parry", 10), ("block", 9)])
def test_a_check_may_roll_against_parry_or_block(kind, target):
    game = under(event("brace", "injured", roll=repr(kind)), cast=(ann(SWORD, SHIELD, skills={"Shield": 12}), bo()))
    assert game.hurt(1, who="Ann").target() == target


def test_felling_a_foe_cleaves_into_the_next():
    foes = (each.but(role="npc", group="Foes") for each in (bo(hp=-8), fighter("Cy", dx=-2)))
    game = under(event("cleave", "after_attack", {"do": "attack"}, when="foe.out"), cast=(ann(), *foes)).start()
    assert game.act(target="Bo").roll(10, 15, 12).prompt.title == "sword at Cy"


def test_calling_off_a_free_attack_leaves_the_turn_its_own_attacks():
    game = under(event("jab", "after_attack", {"do": "attack"}, when="attack.rolled = 9")).start()
    game.act(maneuver="double").roll(9, 5, 10).do(engine.cancel)
    while game.prompt:
        game.do(engine.cancel)
    assert declarations.further_attack(game.campaign, "Ann").maneuver == "double"


def test_one_option_changes_to_any_posture():
    asked = [{"do": "posture", "name": "chosen"}]
    game = under({"do": "option", "id": "shift", "name": "Shift", "moment": "any_time", "then": asked}).start()
    assert game.do(turns.use_option, "Ann", "shift").choose("kneeling").act().target() == 14 - 2


def test_a_severed_arm_stays_crippled_when_the_hp_have_healed():
    game = under(event("sever", "injured", {"do": "maim"}, when="hit.crippled and hit.blow > hp"))
    game.hurt(8, "cut", "right arm").shrug_off()
    (wound,) = game.do(healing.set_pool, "Bo", "hp", 10).sheet().state.wounds
    assert (wound.crippling_text, healing.triage(game.campaign)) == ("crippled for good", [])
    assert game.sheet().facts["weapon_arm_crippled"].read(game.sheet())
    assert game.do(rulings.remove_wound, "Bo", wound.id).sheet().state.wounds == ()
