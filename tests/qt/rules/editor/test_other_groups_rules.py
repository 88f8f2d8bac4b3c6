"""Eight rules that other groups play with. Each is made in the editor, and then played."""

from gurps_desk.core.units import DAY
from gurps_desk.document.authoring.rule_draft import copy_of_rule
from gurps_desk.document.rulebook import book_rules
from gurps_desk.model.rows import Spell
from gurps_desk.play.commands import cast_spell, game_clock, healing
from gurps_desk.rules.derived.build_limits import build_warnings
from tests.support.game import BOW, MACE, RIFLE, Game, ann, bo, weapon

HALVE = {"How": "Multiply by", "Formula": "1/2"}


def test_grazes_halve_damage_and_stack(write):
    hands = write(ann(MACE, skill=12, dx=6), bo(basic_speed=1, hp=10))
    hands.pick("basic damage").fill({**HALVE, "Only if": "attack.rolled and attack.margin = 0"})
    hands.pick("basic damage").fill({**HALVE, "Only if": "defense.margin = -1"})
    hands.example({"damage.basic": "8", "attack.rolled": "12", "defense.margin": "-1"}, {"damage.basic": "2"})
    game = hands.save("Grazes").start()
    assert (game.act().target(), game.roll(12).target()) == (12, 9)
    assert game.roll(10, 8).left() == 20 - 2
    assert game.next_turn(2).act().roll(11, 11, 8).left() == 18 - 8


def test_longer_aim(write):
    hands = write(ann(RIFLE, skill=12), bo()).pick("aiming")
    aim = "weapon.accuracy + min(3, attack.aim_turns)"
    hands.fill({"How": "Make it", "Formula": aim, "Only if": "attack.ranged and attack.aim_turns"})
    game = hands.save("Longer aim").start()
    skills = [game.act(maneuver="aim").next_turn(2).strike(distance=2).skill().value for _ in range(4)]
    assert skills == [16, 17, 18, 18]


def test_initiative_with_two_dice(write):
    hands = write(ann(dx=5), bo()).pick("dice initiative").fill({"Formula": "2D6"})
    hands.pick("initiative").fill({"How": "Make it", "Formula": "4 × Basic Speed + initiative.die"})
    hands.example({"basic_speed": "6,25", "initiative.die": "7"}, {"initiative.score": "32"})
    game = hands.save("Rolled initiative").start(7, 2)
    assert (game.sheet("Ann").score("basic_speed"), game.initiative("Ann")) == (6.25, 32)


def test_deceptive_throws(write):
    dart = weapon("dart", "Spear", ranged=True, shots="T(1)")
    hands = write(ann(dart, BOW, skill=16, dx=6), bo(basic_speed=1)).pick("attack option")
    hands.fill({"Name": "Deceptive throw", "Highest level": "5", "Only if": "weapon.thrown"})
    hands.tie("attack roll").fill({"Formula": "-3 * option.deceptive_throw"})
    hands.part("Option").tie("defense roll").fill({"Formula": "-option.deceptive_throw"})
    game = hands.save("Deceptive throws").start()
    assert "deceptive_throw" not in game.strike(weapon="bow").options
    assert game.sheet("Bo").dodge().value == 9
    assert (game.act(distance=2, options={"deceptive_throw": 2}).target(), game.roll(10).target()) == (10, 7)


def test_double_knockback(write):
    hands = write(ann(), bo(hp=30)).pick("knockback").fill({"How": "Multiply by", "Formula": "2"})
    hands.example({"st": "10", "hit.basic": "17", "damage.type": "cr"}, {"knockback.yards": "4"})
    assert "knocked back 4 yd" in hands.save("Double knockback").hurt(17).roll("success").log


def test_double_knockback_from_a_copy_of_the_book_rule(write):
    game = Game(ann(), bo(hp=30))
    rulebook = game.campaign.rulebook
    book = book_rules(rulebook)["knockback"]
    hands = write(game=game, rule=copy_of_rule(book, rulebook)).fill({"Formula": f"2 * ({book.effects[0].formula})"})
    assert "knocked back 4 yd" in hands.save().hurt(17).roll("success").log


def test_a_tally_of_magic(write):
    spell = Spell(name="Storm", points=4, fixed_level=12)
    hands = write(ann(fp=10).with_build(spells=(spell,))).pick("tally").fill({"Name": "Tally", "Threshold": "30"})
    hands.tie("rises").fill({"When": "After one casts a spell", "Points": "spell.cost"})
    hands.part("Tally").tie("threshold").fill({"Name": "Calamity", "Roll against a stat or skill": "Will"})
    hands.action("Give a condition", {"Condition": "Stunned"})
    hands.part("Tally").tie("falls").fill({"Points": "8"})
    hands.example({"current.tally": "35", "loss.pool": "tally"}, {"calamity.due": "yes"})
    game = hands.save("Magic tally").do(healing.set_pool, "Ann", "tally", 15)
    casting = cast_spell.usual_casting(game.campaign, "Ann", spell).but(energy=10)
    assert game.do(cast_spell.begin_casting, "Ann", casting).shrug_off() == [("Storm", 12)]
    assert game.do(healing.set_pool, "Ann", "fp", 20).left("tally", "Ann") == 25
    assert game.do(cast_spell.begin_casting, "Ann", casting).roll("success").left("tally", "Ann") == 35
    assert (game.prompt.title, game.target()) == ("Calamity", 10)
    assert game.roll(11).conditions("Ann") == {"stunned": 1}
    assert game.do(game_clock.advance, DAY).left("tally", "Ann") == 27


def test_hp_within_thirty_percent_of_st(write):
    hands = write(ann(st=3, hp=4), bo(st=3, hp=5)).pick("limit")
    hands.fill({"What the sheet says": "HP too far from ST", "Broken if": "abs(HP - ST) > round(ST * 30%)"})
    hands.example({"st": "13", "hp": "17"}, {"broken.hp_too_far_from_st": "no"})
    hands.example({"hp": "18", "st": "13"}, {"broken.hp_too_far_from_st": "yes"})
    game = hands.save("HP near ST")
    assert ["HP too far from ST" in build_warnings(game.sheet(who), game.campaign) for who in ("Ann", "Bo")] == [
        False,
        True,
    ]


def test_sanity_for_player_characters(write):
    hands = write(ann(will=2, sanity=1), bo(role="npc")).pick("attribute")
    hands.fill({"Name": "Sanity", "Starts at": "Will", "Cost in points": "2 * levels"})
    hands.example({"will": "12", "raised.sanity": "1", "levels": "1"}, {"sanity": "13", "sanity.cost": "2"})
    game = hands.fill({"Applies to": "Player characters"}).save("Sanity")
    assert (game.sheet("Ann").score("sanity"), game.sheet("Ann").stat_cost("sanity").value) == (13, 2)
    assert "sanity" not in game.sheet("Bo").rules.stats
