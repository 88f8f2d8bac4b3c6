"""Rules that change rolls, dice, sides, pairs and gear. Each is made in the editor, and then played."""

from datetime import UTC, datetime

from gurps_desk.model.character import Award
from gurps_desk.model.rows import Item
from gurps_desk.play.advancement import game_sessions
from gurps_desk.play.commands import fight, game_clock
from gurps_desk.rules.derived.points import points_of
from tests.support.game import SHIELD, SWORD, ann, armor, bo, fighter, trait, weapon

EVENING = datetime(2026, 1, 9, 19, tzinfo=UTC)


def test_a_character_point_buys_a_success(write):
    poor = ann(skill=12)
    hero = poor.but(ledger=(Award(points=47, reason="Start"),))  # DX 12 and six skills come to 46.
    game = write(hero, bo()).pick("option after a roll").fill({"Name": "Grit"}).save("Grit")
    assert game.call_for("Ann", "skill", "Broadsword").roll(12).prompt is None
    assert game.call_for("Ann", "skill", "Broadsword").roll(15).prompt.title == "Use Grit?"
    assert "failure by 3 becomes success" in game.choose("grit").log
    assert [(each.points, each.reason) for each in game.sheet("Ann").character.ledger[1:]] == [(-1, "Grit")]
    assert points_of(game.sheet("Ann")).unspent.value == 0
    assert game.call_for("Ann", "skill", "Broadsword").roll(15).prompt is None


def test_three_rerolls_a_game_session(write):
    hands = write(ann(skill=12), bo()).pick("a pool").fill({"Name": "Fate", "Starts at": "3"})
    hands.tie("reroll").tick("An attack roll against one")
    hands.part("Pool").tie("comes back").fill({"When": "When a game session starts", "Points": "3"})
    game = hands.save("Fate").start()
    assert game.act().roll(9).prompt.character == "Bo"
    assert game.choose("reroll").roll(15).prompt.character == "Ann"
    assert game.choose().prompt is None
    assert "rolled 15 against 12: failure by 3" in game.log
    assert (game.left("fate"), game.left("fate", "Ann"), game.left()) == (2, 3, 10)
    for _ in range(2):
        game.call_for("Bo", "stat", "dx").roll(16).choose("reroll").roll(17)
    assert game.call_for("Bo", "stat", "dx").roll(16).prompt is None
    assert game.do(game_sessions.start_session, EVENING).left("fate") == 3


def test_armor_as_dice(write):
    gun = weapon("gun", "Guns", "3d", "pi", divisor=5, ranged=True)
    hands = write(ann(gun, SWORD), bo(armor(35), hp=10))
    hands.pick("dice stopped").fill({"Formula": "hit.armor / 3.5"})
    hands.pick("DR against the blow").fill({"How": "Multiply by", "Formula": "0", "Only if": "hit.dice_stopped"})
    game = hands.save("Armor as dice").start()
    assert game.act(distance=2).roll(10, 15).prompt.title == "Damage: 1d piercing to the torso"
    assert game.roll(4).left() == 20 - 4
    assert "3d less 2d for Armor as dice" in next(
        each.working for each in game.campaign.log if "loses 4 HP" in each.text
    )
    game = game.hurt("9d", "cut")
    assert (game.prompt, game.left()) == (None, 16)


def test_armor_doubled_against_cuts(write):
    hands = write(ann(), bo(armor(4), hp=20))
    hands.pick("type that arrives")
    hands.fill({"Formula": "'cr'", "Only if": "damage.type = 'cut' and hit.basic <= 2 * hit.armor"})
    hands.pick("DR against the blow").fill({"How": "Multiply by", "Formula": "2", "Only if": "damage.type = 'cut'"})
    game = hands.save("Edge protection").start()
    assert game.act().roll(10, 15, 6).left() == 30 - 2
    assert game.next_turn(2).act().roll(10, 15, 12).left() == 28 - 6
    assert [each.damage_type for each in game.sheet("Bo").state.wounds] == ["cr", "cut"]


def test_the_flat_of_the_blade(write):
    hands = write().pick("attack option").fill({"Name": "Flat"})
    hands.tie("damage type of the attack").fill({"Formula": "'cr'"})
    hands.part("Option").tie("number of damage dice").fill({"Formula": "-1"})
    game = hands.save("Flat of the blade").start().act(options={"flat": 1}).roll(10, 15)
    assert (game.prompt.title, game.roll(4).left()) == ("Damage: 1d crushing to the torso", 6)


def test_side_initiative(write):
    party = (fighter(name, dx=dx).but(group="Party") for name, dx in (("Ann", 4), ("Cy", 0)))
    foes = (fighter(name, role="npc", dx=dx).but(group="Foes") for name, dx in (("Bo", 6), ("Di", 2)))
    hands = write(*party, *foes).pick("roll for each side")
    hands.pick("initiative").fill({"How": "Make it", "Formula": "counter.side_roll"})
    game = hands.save("Side initiative").start().roll(4, 2)
    assert game.order == ["Ann", "Cy", "Bo", "Di"]
    assert game.next_turn(4).roll(1, 6).order == ["Bo", "Di", "Ann", "Cy"]


def test_the_bind(write):
    blade = {"Broadsword": 12}
    hands = write(ann(), bo(SWORD, skills=blade), fighter("Cy", SWORD, skills=blade, dx=-2))
    hands.pick("a condition").fill({"Name": "Bound", "Lasts until": "The other party's next turn begins"})
    hands.tick("Holds only toward the other party")
    hands.tie("defense roll").fill({"Formula": "-2", "Only if": "with_foe.bound and defense = 'parry'"})
    hands.pick("quick contest").fill({"Name": "Bind"})
    game = hands.action("Give a condition", {"Whom": "The other party"}).save("The bind").start()

    def parry_against(attacker):
        target = game.act(attacker, target="Bo").roll(10).target("parry:sword")
        game.roll("success", choice="dodge")
        return target

    game.call_for("Ann", "check", "bind").choose("Bo")
    assert (game.target(), game.roll(11).target()) == (14, 12)
    assert "Ann wins the Quick Contest by 2" in game.roll(11).log
    assert (parry_against("Ann"), parry_against("Cy")) == (9 - 2, 9)
    while game.next_turn().turn != "Ann":
        assert game.conditions() == {"bound": 1}
    assert game.conditions() == {}


def test_shields_splinter_and_armor_wears(write):
    hands = write(ann(), bo(SHIELD, armor(4), skills={"Shield": 14}, hp=10)).pick("an event")
    hands.fill({"When": "After one's defense roll", "Only if": "success and defense = 'block'"})
    hands.action("Damage gear", {"Which": "The shield", "Damage": "1d", "Breaks at": "8"})
    hands.pick("an event").fill({"Name": "Wear", "Only if": "hit.penetrating"})
    game = hands.action("Damage gear", {"Which": "The armor that was hit"}).save("Wear").start()
    for shield_left in (2, 0):
        game.act().roll(10).roll(9, choice="block:shield").roll(4).next_turn(2)
        assert game.sheet("Bo").shield.value == shield_left
    assert [game.hurt(amount).left() for amount in (4, 5, 5)] == [20, 19, 17]


def test_an_option_uses_up_an_item(write):
    hands = write(ann(SWORD, Item(name="Whetstone", quantity=1)), bo()).pick("attack option")
    hands.fill({"Name": "Honed", "Only if": "carried('whetstone')"}).action("Use up gear", {"Item": "whetstone"})
    game = hands.save("Honed").start().act(options={"honed": 1}).roll(16).next_turn(2)
    assert "uses up 1 of the Whetstone: 0 left" in game.log
    assert "honed" not in game.strike().options


def test_a_trait_whose_blows_carry_a_follow_up_and_an_affliction(write):
    hands = write(ann(SWORD, trait("Venomous", 2)), bo(armor(2), hp=20)).pick("a follow-up")
    hands.fill({"Damage": "dice(setting.level, 0)", "Applies to": "Those with a trait…"})
    hands.fill({"Name of the trait": "Venomous"}).pick("trait's level")
    game = hands.pick("an affliction").fill({"Modifier to resist": "-setting.level"}).save("Venom").start()
    assert str(game.act().roll(10, 15, 4).prompt.dice) == "2d"
    assert game.roll(7).target() == 10 - 2
    assert (game.roll(9).left(), "stunned" in game.conditions()) == (30 - 3 - 7, True)


def test_a_condition_that_deals_damage_on_the_clock(write):
    hands = (
        write(ann(), bo(armor(5), role="npc")).pick("a condition").fill({"Name": "Rot", "Lasts until": "It is removed"})
    )
    hands.fill({"Or this many seconds, or a time": "3 min", "Seconds between its intervals": "1 min"})
    hands.tie("deals damage").pick("an event").fill({"Name": "Curse", "When": "When the GM calls for it"})
    hands.action("Give a condition", {"Whom": "Each enemy"})
    game = hands.fill({"Applies to": "Player characters"}).save("Rot").start().call_for("Ann", "check", "curse")
    assert game.do(fight.end).do(game_clock.advance, 600).left() == 10 - 3
