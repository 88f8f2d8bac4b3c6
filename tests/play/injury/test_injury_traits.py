"""The traits and tags that change what a hit does."""

import pytest

from gurps_desk.core.errors import DeskError
from gurps_desk.model.body import Body, Location
from gurps_desk.model.state import Condition
from gurps_desk.model.task import Answer
from gurps_desk.play import engine
from gurps_desk.play.commands import armor_and_weapons
from gurps_desk.rules.derived.injury_facts import INJURY_FUNCTIONS
from gurps_desk.rules.evaluation.scope import Situation
from tests.support.game import SWORD, Game, ann, armor, bo, power
from tests.support.hits import blow, hide, row

DIFFUSE = row("Injury Tolerance", "Diffuse")
REDUCTION = row("Injury Tolerance (Damage Reduction)", levels=3)
GHOST = row("Insubstantiality", "Always On")
SILVER = row("Vulnerability", "Silver", "Wounding x3")


@pytest.mark.parametrize(
    ("line", "rows", "injury"),
    [
        ("5 cut silver", [SILVER, armor(2)], 13),
        ("5 cut", [SILVER], 7),
        ("3 burn", [row("Vulnerability (Fire x4)")], 12),
        ("3 burn cold", [row("Vulnerability", "Cold Iron")], 3),
        ("5 cr", [row("Vulnerability", "Crushing attacks"), armor(9, flexible=True)], 1),
        ("3 burn", [row("Vulnerability", "Fire", "Fatigue Only")], 3),
        ("9 tox", [row("Resistant", notes="Immune to metabolic hazards")], 0),
        ("9 tox disease", [row("Immunity", "Poison")], 9),
        ("9 burn", [row("Resistant", "Noxious Fire Effects", "Immunity")], 9),
        ("9 tox", [row("Resistant to Poison", levels=3)], 9),
        ("16 cut", [DIFFUSE], 2),
        ("16 burn cone to the arm", [DIFFUSE], 16),
        ("9 pi to the vitals", [row("Unliving")], 27),
        ("9 pi to the vitals", [row("Unliving"), row("No Vitals")], 3),
        ("10 imp to the skull", [row("Homogeneous")], 4),
        ("8 imp", [REDUCTION], 5),
        ("1 cr", [REDUCTION], 1),
        ("9 cr nw", [REDUCTION], 0),
        ("5 cr nbt", [armor(9, flexible=True)], 0),
        ("32 cr ex at 2 yards", [], 5),
        ("5 burn ex at 2 yards", [], 0),
        ("9 cut magic", [GHOST], 0),
        ("9 tox malediction", [GHOST], 9),
        ("9 cut", [row("Insubstantiality")], 13),
    ],
)
def test_the_injury(line, rows, injury):
    assert blow(line, *rows).injury.value == injury


@pytest.mark.parametrize(("line", "yards"), [("15 cr", 1), ("15 cr dkb", 2), ("15 cr nkb", 0), ("16 cr nw", 2)])
def test_knockback(line, yards):
    assert blow(line).knockback.value == yards


def test_the_best_resistance_that_fits_counts():
    sheet = Game(
        bo(row("Resistant", "Metabolic Hazards", "+3 to resist"), row("Resistant to Poison", levels=8))
    ).sheet()
    bonuses = [sheet.value("resist.bonus", Situation({"attack.tags": tag})) for tag in ("poison", "disease", "fire")]
    assert bonuses == [8, 3, 0]


def test_the_insubstantial_deal_no_damage_once_the_gm_switches_it_on():
    ghost = ann(SWORD, row("Insubstantiality")).with_state(conditions=(Condition(kind="insubstantial"),))
    game = Game(ghost, bo()).start().act().roll(10, "failure", 6)
    assert (game.left(), game.prompt) == (10, None)


def test_a_place_that_is_not_there_cannot_be_aimed_at_or_rolled():
    game = Game(ann(), bo(row("Injury Tolerance (No Neck)"))).start()
    strike = game.strike(location="Neck")
    assert game.sheet("Ann").refusal("attack.allowed", strike.situation) == "The target has no neck"
    assert game.hurt(1, "cr", "random").roll(17).sheet().state.wounds[0].location == "Torso"


def test_a_body_with_no_torso_is_wounded_as_one():
    eye = bo().with_build(body=Body(locations=(Location(kind="eye", name="Eye", slots=16),)))
    assert Game(eye).hurt(3).left() == 7


def test_a_body_with_no_torso_has_its_dr_against_flames():
    blob = bo(hide(2)).with_build(body=Body(locations=(Location(kind="mass", name="Mass", slots=16),)))
    game = Game(blob).hurt(3, "burn")
    assert "partly_on_fire" in game.conditions()
    assert [each.next_at for each in game.sheet().state.conditions if each.kind == "partly_on_fire"] == [None]


def test_a_wound_remembers_what_made_it():
    sheet = Game(bo(SILVER, hp=20)).hurt(2, "burn").hurt(1, "cr", tags=("silver",)).sheet()
    injury_from = INJURY_FUNCTIONS["injury_from"].read
    assert [injury_from(sheet, phrase) for phrase in ("Acid, Fire", "vulnerability", "cold")] == [2, 3, 0]


def swing(game, damage=2):
    return game.act().roll(10, "failure", damage)


def test_the_gm_is_asked_once_about_a_weapon_and_can_change_the_answer():
    game = swing(Game(ann(), bo(SILVER, hp=40)).start())
    assert game.prompt.title == "Does Ann’s sword count as silver?"
    assert game.choose("silver").left() == 50 - 9
    assert swing(game.next_turn(2)).left() == 50 - 18
    game.do(armor_and_weapons.toggle_weapon_quality, "Ann", "sword", "silver")
    assert swing(game.next_turn(2)).left() == 50 - 21


def test_a_linked_condition_goes_by_its_attacks_answer():
    web = power("Binding", "Engulfing", levels=12, reach="1")
    game = Game(ann(web), bo(row("Resistant", "Magic", "Immunity"))).start().act().roll(10, "failure")
    assert game.prompt.title == "Does Ann’s binding count as magic?"
    assert (game.choose("-").prompt, game.conditions().keys()) == (None, {"entangled", "engulfed"})


def test_a_skipped_question_is_asked_again():
    game = swing(Game(ann(), bo(SILVER, hp=40)).start()).do(engine.answer, Answer(skipped=True))
    assert game.left() == 50 - 3
    assert swing(game.next_turn(2)).prompt.kind == "choice"


def test_a_misspelt_immunity_is_put_to_the_gm_before_the_roll_to_resist():
    fangs = SWORD.but(weapons=(SWORD.weapons[0].but(notes="Follow-Up: 2d tox (HT-4 to resist)"),))
    game = swing(Game(ann(fangs), bo(row("Resistant", "Poisson", "Immunity"), hp=40)).start())
    assert game.prompt.title == "Does Ann’s sword (follow up) count as poisson?"
    assert (game.choose("poisson").left(), game.prompt) == (50 - 3, None)


def test_the_insubstantial_cast_at_a_penalty_unless_always_so():
    on = (Condition(kind="insubstantial"),)
    sheets = [Game(bo(trait).with_state(conditions=on)).sheet() for trait in (row("Insubstantiality"), GHOST)]
    assert sheets[0].value("spell.skill") - sheets[1].value("spell.skill") == -3


@pytest.mark.parametrize("rows", [[SILVER, armor(5)], [row("Vulnerability", "Fire")], [row("Immunity", "Chloroform")]])
def test_nothing_is_asked_that_would_not_change_the_result(rows):
    assert swing(Game(ann(), bo(*rows)).start()).prompt is None


@pytest.mark.parametrize("line", ["9 cut to the amr", "9 silver", "9 cold"])
def test_a_line_that_is_unclear_is_refused(line):
    with pytest.raises(DeskError, match="is not a hit location"):
        blow(line, SILVER)
