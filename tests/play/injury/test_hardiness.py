"""Traits that change how a creature dies, heals, tires and fears."""

import pytest

from gurps_desk.core.dice import Dice
from gurps_desk.core.units import DAY, HOUR
from gurps_desk.model.rows import Trait, TraitModifier
from gurps_desk.play.commands import game_clock, healing, rulings, turns
from gurps_desk.play.commands.real_time import update_real_time_conditions
from tests.support.game import FISTS, SWORD, Game, ann, bo


def row(name, *modifiers, **fields):
    written = (each.partition("|") for each in modifiers)
    return Trait(name=name, modifiers=tuple(TraitModifier(name=n, notes=notes) for n, _, notes in written), **fields)


def at(left, *rows, pool="hp", **figures):
    """Bo, already that low."""
    return Game(ann(), bo(*rows, **figures).with_state(spent={pool: 10 + figures.get(pool, 0) - left}))


def asked(game):
    return [title for title, _ in game.shrug_off()]


def test_the_unnatural_die_at_minus_hp_with_no_roll():
    game = at(-8, row("Fragile (Unnatural)")).start()
    assert "dead" not in game.hurt(1).conditions()
    assert (game.hurt(1).conditions(), game.prompt) == ({"dead": 1}, None)


@pytest.mark.parametrize(
    ("kind", "rolls", "left"), [("Brittle", [11], -100), ("Explosive", [12], -10), ("Explosive", [13, 21], -100)]
)
def test_a_failed_death_roll_may_destroy_the_fragile(kind, rolls, left):
    game = at(-9, row("Fragile", kind)).hurt(1).roll(*rolls)
    assert (game.left(), "dead" in game.conditions()) == (left, left == -100)


def test_the_combustible_catch_fire_on_a_major_wound_and_the_flammable_more_easily():
    assert "ablaze" in at(30, row("Combustible"), hp=20).hurt(10, "burn").conditions()
    assert at(10, row("Fragile (Combustible)")).hurt(6, "burn").roll(10, 11).conditions().keys() == {"ablaze", "shock"}
    assert at(10, row("Fragile (Flammable)")).hurt(6, "burn").shrug_off()[-1] == ("Not catching fire", 7)


def test_the_unkillable_die_only_of_their_heel_or_at_ten_times_hp():
    troll = row("Unkillable", "Achilles' Heel|Fire")
    game = at(-9, troll).start().hurt(60, "tox")
    assert "Staying alive" not in asked(game)
    assert "dead" in game.hurt(31, "tox").conditions()
    assert "Staying alive" in asked(at(-9, troll).hurt(1, "burn"))
    assert "dead" in at(-60, troll).hurt(1, "burn").conditions()


@pytest.mark.parametrize(("level", "seconds"), [(2, 101), (3, 110)])
def test_higher_levels_of_unkillable_come_back(level, seconds):
    game = at(-99, row("Unkillable", levels=level), row("Regeneration (Very Fast)")).hurt(50, "tox")
    game.shrug_off()
    assert (game.left(), "dormant" in game.do(game_clock.advance, seconds - 1).conditions()) == (-100, True)
    assert game.do(game_clock.advance, 1).conditions() == {}


def test_supernatural_durability():
    ghoul = row("Supernatural Durability", notes="Vulnerable to silver")
    game = at(10, ghoul).start().hurt(6, location="leg")
    assert not game.sheet().state.wounds[0].crippling
    assert (game.hurt(4, "tox").sheet().move().value, game.hurt(70, "tox").sheet().move().value) == (5, 3)
    assert (game.next_turn().prompt, game.conditions()) == (None, {})
    assert "dead" in game.hurt(1, tags=("silver",)).conditions()
    assert "dead" in at(10, ghoul).hurt(100, "tox").conditions()


def test_one_who_cannot_burn_to_death_stops_burning_at_ten_times_hp():
    game = (
        at(-99, row("Supernatural Durability", notes="Silver"))
        .do(rulings.add_condition, "Bo", "on_fire")
        .do(game_clock.advance, DAY)
    )
    assert (game.roll(1).prompt, game.conditions()) == (None, {})


def test_one_who_cannot_bleed_to_death_stops_bleeding():
    durable = row("Supernatural Durability", notes="Silver")
    game = Game(bo(durable).with_state(spent={"hp": 50}), rules=["book-bleeding"]).hurt(6, "cut")
    assert game.do(game_clock.advance, DAY).roll("failure").prompt is None
    assert game.left() == -50


@pytest.mark.parametrize(
    ("rate", "hp", "seconds", "regained"),
    [
        ("Slow", 0, DAY, 2),
        ("Regular", 0, 3 * HOUR - 1, 2),
        ("Fast", 15, 120, 4),
        ("Very Fast", 0, 3, 3),
        ("Very Fast|You recover 3 HP per second", 15, 2, 6),
        ("1 HP/second", 15, 2, 2),
        ("Extreme", 5, 1, 10),
        ("Very Fast", 0, 365 * DAY, 9),
    ],
)
def test_regeneration(rate, hp, seconds, regained):
    assert at(1, row("Regeneration", rate), hp=hp).do(game_clock.advance, seconds).left() == 1 + regained


def test_regeneration_adds_up_short_spans_and_spares_its_bane():
    game = at(10, row("Regeneration", "Fast", "Bane|Acid, Fire")).hurt(2, "burn").hurt(3)
    assert game.do(game_clock.advance, 30).do(game_clock.advance, 30).left() == 6
    assert game.do(game_clock.advance, DAY).left() == 8
    assert game.do(game_clock.advance, DAY, ["Bo"]).target() == 15


def test_regeneration_goes_on_in_a_fight():
    assert at(5, row("Regeneration (Very Fast)")).start().next_turn(4).left() == 7


@pytest.mark.parametrize(("roll", "seems_dead"), [(10, False), (11, True), (12, True)])
def test_hard_to_kill_seems_dead_if_it_made_the_difference(roll, seems_dead):
    game = at(-9, row("Hard to Kill", levels=2)).hurt(1).roll(roll)
    assert ("seeming_dead" in game.conditions(), "dead" in game.conditions()) == (seems_dead, False)


def test_the_unhealing_get_nothing_from_rest_or_first_aid():
    game = at(10, row("Unhealing (Total)")).hurt(4).do(healing.treat, "Ann", "Bo").roll("success")
    assert (game.do(game_clock.advance, DAY, ["Bo"]).prompt, game.left()) == (None, 6)
    partial = at(5, row("Unhealing (Partial)")).do(rulings.add_condition, "Bo", "Able to heal")
    assert partial.do(game_clock.advance, DAY, ["Bo"]).roll(10).left() == 6


@pytest.mark.parametrize(("name", "left"), [("Rapid Healing", 6), ("Rapid Healing, Very", 7)])
def test_rapid_healing(name, left):
    assert at(5, row(name)).do(game_clock.advance, DAY, ["Bo"]).roll(15).left() == left


def test_recovery_wakes_sixty_times_as_soon():
    game = at(5, row("Recovery")).do(rulings.add_condition, "Bo", "unconscious")
    assert (bool(game.do(game_clock.advance, 14).conditions()), game.do(game_clock.advance, 1).conditions()) == (
        True,
        {},
    )


@pytest.mark.parametrize(
    ("name", "ht", "rested", "lost"),
    [("Fit", 11, 4, 4), ("Fit, Very", 12, 4, 2), ("Unfit", 9, 2, 8), ("Very Unfit", 8, 1, 8)],
)
def test_fitness(name, ht, rested, lost):
    assert at(10, row(name)).call_for("Bo", "stat", "ht").target() == ht
    assert at(1, row(name), pool="fp").do(game_clock.advance, 1200, ["Bo"]).left("fp") == 1 + rested
    game = at(10, row(name)).do(rulings.add_condition, "Bo", "choking", 4).do(game_clock.advance, 4)
    assert game.left("fp") == 10 - lost


def test_fitness_does_not_speed_the_return_of_fp_spent_on_spells():
    mage = bo(row("Fit")).with_state(spent={"fp": 4}, counters={"fp_spent_on_spells": 2})
    assert Game(mage).do(game_clock.advance, 1799, ["Bo"]).left("fp") == 9


def test_berserk():
    game = at(10, row("Berserk", self_control=9), FISTS).start().hurt(2)
    assert (game.prompt, game.hurt(1).target()) == (None, 9)
    assert game.roll(10).conditions() == {"berserk": 1}
    assert (bool(game.strike("Bo").refusal()), game.strike("Bo", maneuver="strong").refusal()) == (True, "")
    assert game.hurt(17, "tox").shrug_off() == [("Staying alive", 14), ("Knockdown", 10)]
    assert (game.sheet().move().value, game.conditions()) == (5, {"berserk": 1})
    game.do(rulings.add_condition, "Ann", "unconscious")
    assert [target for _, target in game.shrug_off()] == [9, 10, 9]


def test_each_weakness_has_its_own_exposure():
    rows = row("Weakness", "1d damage per minute", "Sunlight"), row("Weakness (Salt; 1d/second)")
    game = at(10, *rows).do(rulings.add_condition, "Bo", "Exposed to sunlight", 120).do(game_clock.advance, HOUR)
    assert (game.campaign.clock, game.roll(3, 2).left(), game.prompt) == (60, 5, None)
    game.do(rulings.add_condition, "Bo", "Exposed to salt").do(game_clock.advance, 1)
    assert game.roll(1).left() == 4


def test_dread_allows_only_moving_away():
    game = at(10, row("Dread", "Occasional|Garlic", levels=3), SWORD).start()
    assert "3 yd from garlic" in game.do(rulings.add_condition, "Bo", "Too near garlic").strike("Bo").refusal()


def test_terror_calls_for_fright_checks_until_one_succeeds():
    game = at(10, row("Terror", levels=2)).start().do(turns.use_option, "Bo", "terrify")
    assert (game.prompt.character, game.target()) == ("Ann", 8)
    assert game.roll(9, 10).do(turns.use_option, "Bo", "terrify").target() == 9
    assert game.roll(9).do(turns.use_option, "Bo", "terrify").prompt is None
    calm = Game(ann(row("Unfazeable")), bo(row("Terror"))).start()
    assert calm.do(turns.use_option, "Bo", "terrify").prompt is None


@pytest.mark.parametrize(("name", "minutes"), [("Luck", 60), ("Extraordinary Luck", 30), ("Ridiculous Luck", 10)])
def test_luck_takes_the_best_of_three_and_returns_in_real_time(name, minutes):
    game = at(10, row(name)).call_for("Bo", "stat", "dx").roll(14).choose("use_luck").grid(9, 17)
    assert "rolled 9 against 10" in game.log
    game.do(update_real_time_conditions, 1000).do(update_real_time_conditions, 999 + 60 * minutes)
    assert game.call_for("Bo", "stat", "dx").roll(14).prompt is None
    assert (
        game.do(update_real_time_conditions, 1000 + 60 * minutes).call_for("Bo", "stat", "dx").roll(14).prompt.kind
        == "choice"
    )


def test_luck_at_the_ready_is_offered_for_any_roll_of_an_attack():
    game = at(10, row("Luck")).start().do(turns.use_option, "Bo", "ready_luck").act().roll(10).choose()
    assert game.roll(15).choose().roll(12).choose("use_luck").grid(2, 7).left() == 10 - 3


def test_defensive_luck_is_only_for_defenses_and_critical_hits():
    game = at(10, row("Luck", "Defensive")).start()
    assert game.call_for("Bo", "stat", "dx").roll(14).prompt is None
    assert game.act().roll(10, 15).prompt.title == "Use Luck?"
    game = at(10, row("Luck", "Defensive")).start().act().roll(3).choose("use_luck").grid(10, 16)
    assert (game.prompt, game.left()) == (None, 10)


@pytest.mark.parametrize(("hp", "left"), [(0, 5), (10, 9)])
def test_healing_by_dice(hp, left):
    assert at(1, hp=hp).do(healing.restore_by_dice, ["Bo"], "hp", Dice(1)).roll(4).left() == left
