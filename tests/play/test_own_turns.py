"""Playing from a player's own sheet, with no foe."""

import pytest

from gurps_desk.core.errors import DeskError
from gurps_desk.document.players.export import standalone_player_file
from gurps_desk.model.rows import Item
from gurps_desk.model.task import Answer
from gurps_desk.model.weapon import Default, Weapon
from gurps_desk.play import engine
from gurps_desk.play.commands import player_turns, rulings, turns
from gurps_desk.play.commands.entry_line import RollWanted, read_entry
from gurps_desk.play.views.sheet_rolls import matching, sheet_rolls
from tests.support.game import BOW, RIFLE, SWORD, Game, ann, armor
from tests.support.wizard import cast, wizard


def alone(character, **rules):
    game = Game(character, **rules)
    return game.do(standalone_player_file, character)


def enter(game, line):
    return game.do(read_entry(game.campaign, "Ann", line).operation)


def attack(game, weapon, **card):
    game.do(player_turns.ready_to_act, "Ann")
    return game.do(turns.take, "Ann", player_turns.plain_attack(game.campaign, "Ann", weapon).but(**card))


def figure(game, typed):
    return matching(sheet_rolls(game.campaign, "Ann"), typed)[0].target.whole


def test_an_attack_aims_at_a_usual_location_and_goes_on_to_damage_with_no_foe():
    game = attack(alone(ann()), "sword", location="Neck")
    assert game.target() == 14 - 5
    game.roll(8, 7)
    assert (game.campaign.log[-1].text, game.prompt) == ("Ann does 7 cutting to the neck, before DR", None)


def test_a_miss_rolls_no_damage_but_spends_the_arrow():
    game = attack(alone(ann(BOW, Item(id="arrows", name="Arrows", quantity=10))), "bow", distance=2).roll(16)
    assert (game.prompt, game.sheet("Ann").build.carried[1].quantity) == (None, 9)
    assert player_turns.plain_attack(game.campaign, "Ann", "bow").maneuver == "ready"


def test_a_burst_rolls_damage_for_each_hit():
    game = attack(alone(ann(RIFLE)), "rifle", distance=10, shots=3)
    assert game.target() == 14 - 4
    assert (len(game.roll(8).prompt.rows), game.sheet("Ann").attack("rifle").shots_left) == (2, 5)


@pytest.mark.parametrize("acted", [False, True])
def test_shock_hinders_the_next_turn_and_no_other(acted):
    game = alone(ann(SWORD, armor(2)))
    enter(attack(game, "sword").roll(16) if acted else game, "4 cut arm")
    assert game.left(who="Ann") == 10 - 3
    assert attack(game, "sword").target() == 14 - 3
    assert attack(game.roll(16), "sword").target() == 14


def test_stun_is_shaken_off_as_a_turn_begins():
    game = enter(alone(ann()), "6 cr").roll(12)
    assert "stunned" in game.conditions("Ann")
    assert "stunned" in game.do(player_turns.next_turn, "Ann").roll(11).conditions("Ann")
    assert "stunned" not in game.do(player_turns.next_turn, "Ann").roll(10).conditions("Ann")


def test_a_posture_taken_before_the_fight_is_kept():
    game = alone(ann(RIFLE)).do(rulings.set_posture, "Ann", "kneeling")
    assert attack(game, "rifle").sheet("Ann").state.posture == "kneeling"


def test_a_second_parry_is_harder_until_the_next_turn_and_a_retreat_counts_once():
    game = alone(ann()).do(player_turns.defend, "Ann")
    assert game.target("parry:sword", "retreat") == 10 + 1
    game.roll(9, choice="parry:sword", options=("retreat",))
    assert game.do(player_turns.defend, "Ann").target("parry:sword") == 10 - 4
    assert figure(game.roll(9, choice="dodge").do(player_turns.next_turn, "Ann"), "parry") == 10


def test_a_spell_lapses_as_time_passes_and_rest_gives_its_cost_back():
    game = cast(alone(wizard()), "Light").roll(10)
    assert game.left("fp", "Ann") == 19
    enter(game, "rest 11 min").do(engine.answer, Answer(choice="end"))
    assert (game.left("fp", "Ann"), game.campaign.countdowns) == (20, ())


def test_a_missile_spells_name_means_casting_it_and_then_throwing_it():
    def meant():
        return matching(sheet_rolls(game.campaign, "Ann"), "fireb")[0].group

    game = alone(wizard())
    assert meant() == "spell"
    cast(game, "Fireball").roll(10)
    assert meant() == "attack"


@pytest.mark.parametrize(("line", "fp"), [("-2 fp", 5), ("FP-2", 5), ("2fp", 5), ("+1 FP", 8), ("fp + 1", 8)])
def test_points_are_spent_and_regained(line, fp):
    assert enter(enter(alone(ann()), "3 fp"), line).left("fp", "Ann") == fp


def test_a_line_names_a_roll_or_is_refused_in_words():
    campaign = alone(ann()).campaign
    assert read_entry(campaign, "Ann", " Fast-Dr -2 +1") == RollWanted("fast-dr", -1)
    assert [each.name for each in matching(sheet_rolls(campaign, "Ann"), "sw")] == ["sword", "Parry (sword)"]
    with pytest.raises(DeskError, match="“elbow” is not a hit location"):
        read_entry(campaign, "Ann", "7 cut elbow")


def test_the_listed_figure_for_a_blow_counts_posture_and_that_for_a_shot_does_not():
    standing, lying = (alone(ann(SWORD, RIFLE).with_state(posture=each)) for each in ("standing", "lying"))
    assert (figure(standing, "sword"), figure(lying, "sword")) == (14, 14 - 4)
    assert figure(standing, "rifle") == figure(lying, "rifle") == 14


def test_a_bare_number_is_not_taken_for_a_hit():
    with pytest.raises(DeskError, match="9 cr"):
        enter(alone(ann()), "9")


def test_a_crippled_weapon_arm_does_not_hinder_a_shield_bash():
    shield = Item(name="Shield", weapons=(Weapon(usage="Bash", defaults=(Default(name="Shield"),)),))
    game = alone(ann(SWORD, shield))
    enter(game, "6 cut arm").roll(8)
    assert (figure(game, "shield bash"), figure(game, "sword")) == (14 - 4, 14 - 4 - 4)
