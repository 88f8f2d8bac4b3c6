"""What the GM is asked about a trait or a weapon, and the traits that have a cost or a circumstance."""

import pytest

from gurps_desk.model.rows import TraitModifier
from gurps_desk.play.commands import game_clock, rulings
from gurps_desk.play.procedures.trait_questions import unanswered_trait_questions
from gurps_desk.play.views.player_display import display_state
from gurps_desk.rules.derived.traits_in_play import traits_in_play
from tests.support.game import FISTS, SWORD, Game, ann, bo, trait, weapon
from tests.support.hits import blow, row

ARMS = row("Supernatural Durability", notes="Can be killed only after its arms are lost")


def at(hp, *rows, **figures):
    return bo(*rows, **figures).with_state(spent={"hp": 10 - hp})


def swing(victim, blade=SWORD):
    """For 3 injury, past a failed dodge."""
    return Game(ann(blade), victim).start().act().roll(10, 17, 2)


@pytest.mark.parametrize(("reply", "left"), [("0", 8), ("2", 10)])
def test_resistant_with_no_grade_is_asked_about_once_for_identical_foes(reply, left):
    one = bo(row("Resistant", "Poison"))
    game = Game(one, one.but(id="Twin", name="Twin", copy_of="Bo"))
    assert game.hurt(1, "cr", who="Twin").prompt is None
    assert unanswered_trait_questions(blow("2 tox", *one.build.traits)) == ["how well does it resist poison?"]
    assert game.hurt(2, "tox").prompt.title == "Bo: how well does it resist poison?"
    assert game.choose(reply).left() == left
    assert game.hurt(1, "tox", who="Twin").prompt is None


@pytest.mark.parametrize(("hp", "asks"), [(10, False), (-8, True)])
def test_a_bane_is_asked_about_only_if_the_hit_could_kill(hp, asks):
    game = swing(at(hp, row("Supernatural Durability", notes="Silver")))
    assert (game.prompt and game.prompt.title) == ("Does Ann’s sword count as silver?" if asks else None)


@pytest.mark.parametrize(("name", "left"), [("Jade Knife", 10 - 6), ("Jade-hilted Knife", 10)])
def test_a_weapon_named_for_the_thing_needs_no_question(name, left):
    assert swing(bo(row("Vulnerability", "Jade")), weapon(name, "Broadsword")).left() == left


def test_a_living_fist_is_plainly_not_silver():
    game = Game(ann(FISTS), bo(row("Vulnerability", "Silver"))).start().act().roll(10, 17, 2)
    assert (game.prompt, game.left()) == (None, 8)


def test_a_circumstance_is_asked_about_at_each_hit_that_could_kill():
    game = Game(at(0, ARMS))
    assert game.hurt(5).prompt is None
    assert game.hurt(5).prompt.title == f"Bo: does “{ARMS.notes}” hold for this hit?"
    assert game.choose("no").prompt is None
    assert game.hurt(10).choose("yes").prompt.title == "Staying alive"


def test_an_unstated_bane_is_asked_for_and_kept():
    game = Game(at(-9, row("Supernatural Durability"))).hurt(1).choose("1")
    assert game.prompt is None
    assert game.hurt(10, "burn").prompt.title == "Staying alive"


@pytest.mark.parametrize(("reply", "dead"), [("0", False), ("1", True)])
def test_a_mitigator_spares_the_unnatural(reply, dead):
    game = Game(at(-9, row("Fragile (Unnatural)", "Mitigated by potion"))).hurt(1).choose(reply)
    game.shrug_off()
    assert ("dead" in game.conditions()) == dead


@pytest.mark.parametrize(("reply", "left"), [("0", 10), ("1", 7)])
def test_regeneration_that_works_only_at_times(reply, left):
    game = Game(bo(row("Regeneration", "Very Fast", notes="Only on a surface"))).hurt(3).choose(reply)
    assert game.do(game_clock.advance, 5).left() == left


def test_a_swarm_is_not_knocked_down_and_disperses_at_no_hp():
    game = Game(bo(row("Injury Tolerance", "Diffuse"), iq=-8))
    assert game.hurt(6, "tox", tags=("area",)).choose("0").prompt is None
    assert (game.hurt(4, "tox", tags=("area",)).prompt, game.conditions()) == (None, {"dead": 1})


@pytest.mark.parametrize(("reply", "asked_for"), [("0", "dice"), ("1", "success")])
def test_a_swarm_hits_with_no_roll_and_no_defense(reply, asked_for):
    game = Game(ann(FISTS, row("Injury Tolerance", "Diffuse"), iq=-8), bo()).start()
    assert game.act().choose(reply).prompt.kind == asked_for


@pytest.mark.parametrize(
    ("body", "posture"),
    [
        (row("Injury Tolerance", "Diffuse", notes="Disperses at 0 HP"), "standing"),
        (row("No Legs (Aerial)"), "standing"),
        (row("No Legs (Slithers)"), "standing"),
        (row("No Legs (Wheeled)"), "lying"),
    ],
)
def test_what_is_not_on_its_feet_does_not_fall_on_a_botched_dodge(body, posture):
    game = Game(ann(), bo(body, hp=10)).start().act().roll(10, 18, 2)
    assert (game.prompt, game.sheet().state.posture) == (None, posture)


def test_insubstantiality_costs_its_fatigue_each_minute_until_it_cannot_pay():
    ghost = row("Insubstantiality").but(modifiers=(TraitModifier(name="Costs Fatigue", levels=4),))
    game = Game(bo(ghost)).do(rulings.add_condition, "Bo", "insubstantial")
    assert game.left("fp") == 6
    assert (game.do(game_clock.advance, 120).left("fp"), game.conditions()) == (2, {})


def test_a_weakness_with_no_rate_harms_once_for_each_exposure():
    game = Game(bo(row("Weakness", "Water", notes="1d-2 injury from drenching")))
    game.do(rulings.add_condition, "Bo", "Exposed to water")
    assert str(game.prompt.dice) == "1d-2"
    assert (game.roll(3).left(), set(game.conditions()) - {"shock"}) == (7, set())


@pytest.mark.parametrize(("vision", "penalty"), [((6,), -4), ((7, 8), -6)])
def test_a_fringe_that_is_spotted_tells_where_the_foe_is(vision, penalty):
    game = Game(ann(), bo(row("Invisibility", "Fringe"))).start().act()
    assert game.roll(*vision).target() == 14 + penalty


@pytest.mark.parametrize("modifier", [TraitModifier(name="Only at night"), TraitModifier(name="Fickle", amount=-20)])
def test_a_limitation_is_not_taken_for_what_a_trait_is_about(modifier):
    weak = row("Vulnerability", "Fire")
    sheet = Game(bo(weak.but(modifiers=(*weak.modifiers, modifier)))).sheet()
    assert [each.text for each in traits_in_play(sheet)[weak.id].reminders] == [f"Not applied: {modifier.name}."]


def test_the_players_take_a_foe_who_seems_dead_for_dead():
    game = Game(ann(), at(-9, trait("Hard to Kill", 2), role="npc")).start().hurt(1).roll(11)
    shown = display_state(game.campaign, "words")
    assert [each.status for each in shown.fighters if each.name == "Bo"] == ["Dead"]
    assert [each.text[:13] for each in display_state(game.campaign, "numbers").lines] == ["Bo loses 1 HP"]


@pytest.mark.parametrize(
    ("rows", "hp", "penalty", "move"),
    [((), 0, -2, 3), ((row("Berserk"),), -5, 0, 5), ((ARMS,), 0, 0, 5), ((ARMS,), -5, 0, 2)],
)
def test_house_wound_penalties_spare_the_berserk_and_the_durable(rows, hp, penalty, move):
    game = Game(at(hp, *rows), rules=["wound-penalties"])
    if rows and rows[0].name == "Berserk":
        game.do(rulings.add_condition, "Bo", "berserk")
    assert (game.call_for("Bo", "stat", "dx").target(), game.sheet().work("move").value) == (10 + penalty, move)


def test_an_explosive_creature_harms_those_near_it_by_their_distance():
    game = Game(ann(), at(-9, row("Fragile (Explosive)"))).start().hurt(1).roll(15, 24).grid(2)
    assert (game.left(who="Ann"), game.left()) == (10 - 24 // (3 * 2), -100)
