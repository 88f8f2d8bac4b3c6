"""Commands given at an unusual moment: on another's turn, at a prompt, from a Wait, or as a fight ends."""

import pytest

from gurps_desk.core.errors import DeskError
from gurps_desk.model.rows import Item, TraitModifier
from gurps_desk.model.task import Answer
from gurps_desk.model.weapon import Damage
from gurps_desk.play import engine
from gurps_desk.play.base.lookups import combatant_in
from gurps_desk.play.commands import cast_spell, fight, healing, rulings, turns
from gurps_desk.play.simulation import headcount, scenario
from tests.support.game import FISTS, RIFLE, SWORD, Game, ann, bo, fighter, trait
from tests.support.wizard import cast, wizard

POTION = Item(id="potion", name="Minor Healing Potion")


def duel(*rows):
    """It is the wizard's turn."""
    return Game(wizard(POTION, *rows), bo(SWORD)).start()


def drink(game):
    return game.do(cast_spell.use_item, "Ann", "potion", "Ann")


def light(game):
    return cast(game, "Light")


def warnings(game):
    return cast_spell.turn_warnings(game.campaign, "Ann", "concentrate")


def has_acted(game):
    return turns.has_acted(game.campaign, "Ann")


def maneuver(game):
    return game.sheet("Ann").state.stance.maneuver


@pytest.mark.parametrize("use", [light, drink])
class TestSpellsAndPotions:
    def test_cannot_take_the_place_of_an_all_out_attacks_second_blow(self, use):
        game = duel().act(maneuver="double").roll(16)
        assert not cast_spell.may_cast_instead(game.strike(maneuver="double"))
        with pytest.raises(DeskError, match="already chosen"):
            use(game)

    @pytest.mark.parametrize("condition", ["stunned", "paralysed"])
    def test_are_refused_to_the_helpless_on_anyones_turn(self, use, condition):
        with pytest.raises(DeskError, match="must Do Nothing"):
            use(duel().next_turn().do(rulings.add_condition, "Ann", condition))

    def test_wait_for_the_roll_to_stay_conscious(self, use):
        game = duel().next_turn().do(healing.set_pool, "Ann", "hp", 0).next_turn()
        assert game.prompt.title == "Staying conscious"
        with pytest.raises(DeskError, match="open prompt"):
            use(game)

    def test_use_up_a_wait(self, use):
        game = duel().act(maneuver="wait").next_turn()
        assert warnings(game) == ["This ends Ann’s Wait."]
        assert not combatant_in(use(game).roll(3).campaign, "Ann").waiting
        assert game.next_turn().turn == "Bo"


def test_the_gm_is_told_when_a_casting_would_be_an_extra_action():
    game = duel()
    assert (warnings(game), cast_spell.may_cast_instead(game.strike())) == ([], True)
    assert warnings(game.act().roll(16)) == ["Ann has already acted, so this is a second action in one turn."]
    assert warnings(game.next_turn()) == ["It is not Ann’s turn, so this is an extra action."]


def test_calling_off_a_spell_leaves_the_turn_as_it_was():
    assert not has_acted(light(duel()).do(engine.cancel))
    assert maneuver(light(duel().act(maneuver="determined").roll("failure")).do(engine.cancel)) == "determined"


def test_each_spell_is_one_of_altered_time_rates_maneuvers():
    game = duel(trait("Altered Time Rate", 1))
    assert not has_acted(light(game).roll(10))
    assert has_acted(light(game).roll(10))


def test_a_long_casting_begun_out_of_turn_takes_all_its_turns_as_concentrate():
    game = cast(duel().act(maneuver="determined").roll("failure").next_turn(), "Haste", "Ann").next_turn()
    assert (maneuver(game), game.prompt) == ("concentrate", None)
    assert game.next_turn(2).prompt.title == "Haste on Ann"


def test_a_bystanders_casting_goes_by_the_fights_clock():
    game = Game(wizard(), bo(), fighter("Cy", dx=1)).do(fight.join, "Bo").do(fight.join, "Cy").do(fight.start)
    assert cast(game, "Haste", "Bo").next_turn(3).prompt is None
    assert (game.next_turn().prompt.title, game.campaign.clock) == ("Haste on Bo", 2)


def test_a_missile_that_is_given_up_for_another_is_logged():
    game = cast(duel(), "Fireball").roll(10).next_turn(2)
    assert "Ann lets the held Fireball go" in cast(game, "Fireball").roll(10).log


def test_shock_from_a_wait_lasts_through_the_victims_next_turn():
    game = (
        Game(ann(), bo(SWORD, hp=9, skills={"Broadsword": 12}))
        .start()
        .act(maneuver="wait")
        .next_turn()
        .act("Bo")
        .roll("failure")
    )
    game.do(turns.interrupt, "Ann").act().roll(10).choose("none").roll(2).next_turn(3)
    assert (game.campaign.fight.round, game.turn, game.conditions()) == (2, "Bo", {"shock": 3})
    assert game.next_turn().conditions() == {}


def both_waiting():
    game = Game(ann(), bo(SWORD, dx=1), fighter("Cy")).start()
    return game.act(maneuver="wait").next_turn().act("Bo", maneuver="wait").next_turn().do(turns.interrupt, "Ann")


def test_one_who_has_not_yet_acted_keeps_her_wait_when_another_breaks_in():
    game = both_waiting().do(turns.interrupt, "Bo").next_turn()
    assert (game.turn, combatant_in(game.campaign, "Ann").waiting) == ("Cy", True)


def test_nobody_breaks_in_between_the_blows_of_one_who_has_broken_in():
    with pytest.raises(DeskError, match="Ann is still acting"):
        both_waiting().act(maneuver="double").roll("failure").do(turns.interrupt, "Bo")


def grapples(game, who):
    return game.act(who, target="Bo", technique="grapple").roll("success").choose("none")


def test_ending_a_grapple_by_ruling_ends_the_hold():
    game = grapples(Game(ann(FISTS), bo()).start(), "Ann").do(rulings.end_condition, "Bo", "grappled")
    assert game.sheet("Ann").state.stance.grappling == ""


def test_each_of_two_holders_must_be_broken_from():
    game = grapples(Game(ann(FISTS), bo(FISTS), fighter("Cy", FISTS, dx=1)).start(), "Ann")
    grapples(game.next_turn(), "Cy").next_turn()
    game.act("Bo", technique="break_free", target="Ann").roll("made it by 3").roll("failure")
    assert (game.conditions(), game.campaign.log[-1].text) == (
        {"grappled": 1},
        "Bo is free of Ann, but still held by Cy",
    )
    game.act("Bo", technique="break_free", target="Cy").roll("made it by 3").roll("failure")
    assert game.conditions() == {}


def reloading(*rows):
    """Ann has emptied her rifle, and spent the first of three turns on it."""
    emptied = ann(RIFLE, *rows).with_state(shots_fired={"rifle": 8})
    return Game(emptied, bo(SWORD, skills={"Broadsword": 18})).start().act(maneuver="ready")


def test_a_gun_that_is_knocked_away_must_be_picked_up_and_is_still_empty():
    game = reloading().next_turn().act("Bo", options={"disarm": 1}).roll("success").choose("none")
    assert game.roll("made it by 2").roll("failure").campaign.countdowns == ()
    rifle = game.next_turn().act(maneuver="ready").sheet("Ann").attack("rifle")
    assert (rifle.sheet.state.dropped, rifle.shots_left, game.campaign.countdowns) == ((), 0, ())


def test_a_reload_by_ruling_frees_the_next_turn():
    game = reloading().do(rulings.make_all_ready, "Ann").next_turn(2)
    assert (game.sheet("Ann").attack("rifle").shots_left, has_acted(game)) == (8, False)


def test_a_reload_by_ruling_says_when_nothing_was_left_to_load():
    game = Game(ann(RIFLE, Item(name="Magazine", quantity=0)).with_state(shots_fired={"rifle": 8}))
    assert game.do(rulings.make_all_ready, "Ann").log.endswith("reloads the rifle, though no Magazine is left")


def test_a_countdown_in_turns_outlasts_the_fight_and_a_casting_is_broken_off():
    game = cast(duel(), "Detect Magic").do(rulings.add_countdown, "Fuse", "Bo", book_turns=10).do(fight.end)
    assert [(each.label, each.ends_at) for each in game.campaign.countdowns] == [("Fuse", 10)]
    assert "Ann breaks off: Casting Detect Magic" in game.log


def struck():
    return Game(ann(), bo(role="npc")).start().act().roll(10).choose("none").roll(6)


@pytest.mark.parametrize("stop", [(fight.end,), (fight.leave, "Ann"), (fight.remove_character, "Ann")])
def test_the_rolls_for_a_blow_cannot_be_lost_with_its_attackers_turn(stop):
    with pytest.raises(DeskError, match="A blow has landed"):
        struck().do(*stop)


def test_but_they_can_when_the_victim_is_about_to_be_made_whole():
    game = struck().do(fight.end, renew=["Bo"])
    assert (game.left(), game.prompt, game.campaign.fight) == (10, None, None)


def blast(*others):
    """Ann's grenade has hurt a copy of Orc, whose roll to stay alive is open, and has yet to hurt the others."""
    mode = RIFLE.weapons[0].but(damage=Damage(dice="4d", type="cr ex"), shots="T(1)", rate_of_fire="")
    game = Game(ann(RIFLE.but(name="Grenade", quantity=3, weapons=(mode,))), fighter("Orc", role="npc"), *others)
    game.do(fight.join, "Ann").do(fight.join, "Orc", 1).do(fight.join_as_usual, [each.id for each in others])
    orc = game.campaign.characters[-1].id
    game.do(fight.start).act(target=orc, distance=10).roll(10).choose("none")
    game.do(engine.answer, Answer(rows=(Answer(), *[Answer(total=1)] * len(others))))
    return (game.choose("none").grid(24, 24) if others else game.roll(24)), orc


def test_removing_a_blasts_only_victim_still_uses_up_the_grenade():
    game, orc = blast()
    assert game.do(fight.leave, orc).sheet("Ann").build.carried[0].quantity == 2


def test_removing_one_victim_cannot_spare_the_next():
    game, orc = blast(fighter("Cy", dx=1))
    for stop in ((fight.leave, orc), (fight.end,)):
        with pytest.raises(DeskError, match="A blow has landed"):
            game.do(*stop)


def test_fewer_foes_can_be_simulated_in_the_middle_of_a_blow():
    orc = fighter("Orc", SWORD, role="npc", dx=4, skills={"Broadsword": 12})
    game = Game(ann(), orc).do(fight.join, "Ann").do(fight.join, "Orc", 2).do(fight.start).next_turn()
    game.act(game.turn, target="Ann").roll(10).choose("none").roll(4)
    assert len(headcount.with_count(scenario.of_fight(game.campaign), "Orc", 1).members) == 2


def test_a_late_arrival_makes_the_checks_of_a_fights_start():
    raging = fighter("Cy", trait("Berserk").but(modifiers=(TraitModifier(name="Battle Rage"),)))
    game = Game(ann(), bo(), raging).do(fight.join, "Ann").do(fight.join, "Bo").do(fight.start)
    assert game.do(fight.join, "Cy").prompt.title == "Not going berserk"


def test_a_bystander_who_joins_must_go_on_concentrating():
    game = Game(wizard(), bo(), fighter("Cy", dx=1)).do(fight.join, "Bo").do(fight.join, "Cy").do(fight.start)
    cast(game, "Sleep", "Bo").do(fight.join, "Ann").next_turn()
    assert (game.turn, maneuver(game)) == ("Ann", "concentrate")
    assert game.act(target="Bo").campaign.countdowns == ()


@pytest.mark.parametrize(
    ("chosen", "goes_on"), [("do_nothing", True), ("concentrate", True), ("attack", False), ("defense_double", False)]
)
def test_a_healer_who_fights_stops_bandaging(chosen, goes_on):
    game = Game(ann(), bo()).start().hurt(3)
    game.do(healing.treat, "Ann", "Bo", game.sheet().state.wounds[0].id, wait=False).act(maneuver=chosen)
    assert bool(game.campaign.countdowns) == goes_on


def test_outside_a_fight_two_spells_can_wait_behind_an_open_roll():
    game = light(cast(Game(wizard(), bo()).call_for("Bo", "stat", "ht"), "Armor", "Bo"))
    assert [title for title, _ in game.shrug_off()][:3] == ["HT", "Armor on Bo", "Light"]


def test_someone_with_no_part_in_a_blow_can_leave_or_be_deleted():
    game = Game(ann(), bo(), fighter("Cy", dx=1), fighter("Di"))
    for who in ("Ann", "Bo", "Cy"):
        game.do(fight.join, who)
    game.do(fight.start).act().roll(10).choose("none").roll(6)
    assert game.do(fight.leave, "Cy").do(fight.remove_character, "Di").prompt.title == "Knockdown"


def test_breaking_free_of_the_one_who_has_the_neck_frees_the_neck():
    game = Game(ann(FISTS), bo(FISTS), fighter("Cy", FISTS, dx=1)).start()
    game.act(target="Bo", technique="grapple", location="neck").roll("success").choose("none")
    grapples(game.next_turn(), "Cy").next_turn()
    game.act("Bo", technique="break_free", target="Ann").roll("made it by 3").roll("failure")
    assert game.conditions() == {"grappled": 1}
