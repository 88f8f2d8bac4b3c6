"""Rules that reach other characters, other moments, dice of their own and tables. Each is made in the editor."""

from datetime import UTC, datetime

from PySide6.QtWidgets import QApplication

from gurps_desk.play.advancement.game_sessions import start_session
from gurps_desk.play.commands import fight, game_clock, rulings
from gurps_desk.qt.rules.editor.table_grid import TableGrid
from tests.support.game import MACE, ann, armor, bo, fighter, trait, weapon


def test_morale_shakes_the_allies_of_one_who_falls(write):
    hands = write(ann(), bo(), fighter("Cy", dx=-1).but(group="Bo")).pick("condition")
    hands.fill({"Name": "Shaken", "Or this many seconds, or a time": "1 min"})
    hands.tie("any success roll").fill({"Formula": "-2"})
    hands.pick("check").fill({"Name": "Morale", "When": "When another check or an option calls for it"})
    hands.fill({"Roll against a stat or skill": "Will", "Modifier": "-1"}).action("Give a condition")
    hands.pick("event").fill({"Name": "A comrade falls", "When": "When one is put out of the fight"})
    game = hands.action("Call for a check", {"Check": "Morale", "Whom": "Each ally"}).save("Morale").start()
    game.do(rulings.add_condition, "Bo", "Unconscious")
    assert (game.prompt.character, game.prompt.title, game.target()) == ("Cy", "Morale", 9)
    assert (game.roll(10).prompt, game.conditions("Cy"), game.conditions("Ann")) == (None, {"shaken": 1}, {})
    assert game.call_for("Cy", "stat", "dx").shrug_off() == [("DX", 7)]
    assert game.do(game_clock.advance, 60).conditions("Cy") == {}


def test_a_vampire_regains_half_the_injury_it_deals(write):
    hands = write(ann(MACE, trait("Vampire")).with_state(spent={"hp": 5}), bo(hp=10)).pick("event")
    hands.fill({"Name": "Drain", "Only if": "foe.has('Vampire')"})
    hands.action("Restore", {"Pool": "HP", "Points": "hit.injury / 2", "Whom": "The other party"})
    game = hands.save("Life drain").start().act().roll(10, 15, 7)
    assert (game.left(), game.left(who="Ann")) == (20 - 7, 5 + 3)


def test_a_long_fight_costs_dice_of_fatigue(write):
    hands = write().pick("event").fill({"Name": "Winded", "When": "When a fight ends", "Only if": "fight.round >= 3"})
    game = hands.action("Spend", {"Pool": "FP", "Points": "1d-2"}).save("Winded")
    assert game.start().next_turn(2).do(fight.end).prompt is None
    game.start().next_turn(4).do(fight.end).roll(3, 1)
    assert (game.left("fp", "Ann"), game.left("fp", "Bo")) == (7, 9)


def test_fate_points_soften_a_blow_and_come_back_each_session(write):
    hands = write(ann(MACE), bo()).pick("pool").fill({"Name": "Fate", "Starts at": "2"})
    hands.pick("defense option").fill({"Name": "Twist away", "Only if": "current.fate > 0"}).action("Spend")
    hands.tie("injury").fill({"How": "Keep it at most", "Formula": "1"})
    hands.pick("event").fill({"Name": "A new night", "When": "When a game session starts"})
    game = hands.action("Restore", {"Points": "lost.fate"}).save("Fate points").start()
    game.act().roll(10).roll(15, options=("twist_away",)).roll(6)
    assert (game.left(), game.left("fate")) == (9, 1)
    assert game.do(start_session, datetime(2024, 1, 1, tzinfo=UTC)).left("fate") == 2


def test_a_fumble_table_of_our_own(write):
    hands = write().pick("roll on a table")
    hands.fill({"Name": "Fumble", "When": "After one attacks, hit or miss", "Only if": "attack.fumble"})
    hands.fill({"Or roll these dice": "1d", "If": "rolled <= 3"}).action("Drop gear")
    hands.outcome("").action("Give a condition", {"Condition": "Stunned", "Seconds": "1d"})
    game = hands.save("Fumbles").start()
    assert "Ann drops the sword" in game.act().roll(18, 10, 3).log
    game.do(rulings.make_ready, "Ann", "sword").next_turn(2).act().roll(18, 10, 4, 5)
    (stun,) = game.sheet("Ann").state.conditions
    assert (stun.kind, stun.ends_at - game.campaign.clock) == ("stunned", 5)


def test_a_damage_table_pasted_from_a_spreadsheet(write):
    hands = write(ann(weapon("club", "Axe/Mace"), st=1), bo(st=5)).pick("a table").fill({"Name": "Brawn"})
    QApplication.clipboard().setText("ST\tThrust\tSwing\r\n10\t1d-2\t1D6\r\n12\t1d\t1D6 + 2\r\n16\t2d\t3d−1\r\n")
    next(each for each in hands.shown(TableGrid)[0].actions() if each.text() == "Paste a Whole Table").trigger()
    game = hands.pick("swing damage").fill({"Formula": "up_to('brawn', strength, 'Swing')"}).save("Brawn")
    assert [str(game.sheet(who).basic_damage("swing")) for who in ("Ann", "Bo")] == ["1d+2", "3d-1"]


def test_each_further_dodge_in_a_turn_is_harder(write):
    hands = write(ann(MACE), bo()).pick("counter")
    hands.fill({"When": "After one's defense roll", "Only if": "defense = 'dodge'", "Counter": "Dodges"})
    hands.pick("event").fill({"When": "At the start of one's turn"}).action("Set a counter")
    hands.pick("defense roll").fill({"Formula": "-counter.dodges", "Only if": "defense = 'dodge'"})
    game = hands.save("Repeated dodges").start().act(maneuver="double")
    assert [game.roll(10).target(), game.roll(5).again().roll(10).target()] == [8, 7]
    assert game.roll(5).next_turn(2).act().roll(10).target() == 8


def test_armor_wears_out_where_it_is_pierced_until_it_is_mended(write):
    hands = write(ann(), bo(armor(4), hp=30)).pick("counter")
    hands.fill({"Only if": "hit.penetrating", "Counter": "wear", "Kept apart for each": "location"})
    hands.pick("DR against").fill({"Formula": "-count_for('wear', location)"})
    hands.pick("event").fill({"Name": "Mend", "When": "When the GM calls for it"}).action("Set a counter")
    game = hands.save("Armor wears out")
    assert [game.hurt(6, location=where).left() for where in ("torso", "torso", "leg")] == [38, 35, 33]
    assert ("Bo: wear torso is now 2" in game.log, game.strike().target_dr_values()) == (True, [2])
    assert game.call_for("Bo", "check", "mend").hurt(6).left() == 31
