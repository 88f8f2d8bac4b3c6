"""Characters moving between sets of rules, and the limits on building them."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gurps_desk.core.errors import DeskError
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Award
from gurps_desk.model.rows import Skill
from gurps_desk.rules.conversion import convert_character
from gurps_desk.rules.derived.build_limits import build_warnings, refuse_past_limits
from gurps_desk.rules.derived.points import points_of
from gurps_desk.rules.derived.sheet import sheet_of
from gurps_desk.rules.packs import preset_rulebook, presets
from tests.support.game import bo, trait
from tests.support.rulebooks import rulebook_with

BOOK, FROM_TEN = preset_rulebook("4e"), rulebook_with("will-per-from-ten")
SKILLS = (
    Skill(name="Spear", points=3),
    Skill(name="Survival", stat="per", points=4),
    Skill(name="Meditation", stat="will", difficulty="hard", points=12),
)


def levels(character, rulebook):
    return [sheet_of(character, rulebook).skills.level(row).value for row in character.build.skills]


@pytest.mark.parametrize(("keep", "will", "cost"), [("scores", 13, 15), ("points", 10, 0)])
def test_keeping_scores_or_points(keep, will, cost):
    sheet = sheet_of(convert_character(bo(iq=3), BOOK, FROM_TEN, keep), FROM_TEN)
    assert (sheet.score("will"), sheet.stat_cost("will").value) == (will, cost)


@pytest.mark.parametrize("preset", presets())
def test_a_wolf_keeps_its_will(preset):
    rulebook = preset_rulebook(preset)
    sheet = sheet_of(convert_character(bo(iq=-6, will=7), BOOK, rulebook), rulebook)
    assert {sheet.score(stat.id) for stat in sheet.panels["Will"] if stat.id != "will_physical"} == {11}


def test_the_third_edition_reprices_levels_and_hit_points():
    third = preset_rulebook("3e")
    character = convert_character(bo(st=2).with_build(skills=SKILLS), BOOK, third)
    assert levels(character, third) == [10, 11, 12]
    assert [row.points for row in character.build.skills] == [2, 4, 8]
    assert (sheet_of(character, third).score("hp"), sheet_of(character, third).stat_cost("hp").value) == (12, 10)


@given(st.lists(st.tuples(st.sampled_from(sorted(presets())), st.sampled_from(["scores", "points"])), max_size=4))
def test_switching_back_restores_the_character_exactly(journey):
    original = character = bo(iq=3, st=1, will=-1, basic_speed=Fraction(1, 4)).with_build(skills=SKILLS)
    rulebook = BOOK
    for preset, keep in [*journey, ("4e", "scores")]:
        character, rulebook = (
            convert_character(character, rulebook, preset_rulebook(preset), keep),
            preset_rulebook(preset),
        )
    assert character.build == original.build


def test_what_was_bought_in_between_survives_switching_back():
    character = convert_character(bo(iq=3), BOOK, FROM_TEN)
    raised = character.with_build(bought={**character.build.bought, "will": 4})
    assert sheet_of(convert_character(raised, FROM_TEN, BOOK), BOOK).score("will") == 14


def knowing(count, role="player"):
    character = bo(iq=2, will=-2, per=-1).but(role=role, ledger=(Award(points=100),))
    return sheet_of(
        character.with_build(skills=tuple(Skill(name=f"Lore {n}", points=1) for n in range(count))),
        rulebook_with("skill-limit"),
    )


def test_the_skill_limit_is_shown_refused_and_flagged_for_players_only():
    assert knowing(31).stat_text("skill_limit") == "31 of 33"
    refuse_past_limits(knowing(32), knowing(33))
    refuse_past_limits(knowing(35), knowing(34))
    refuse_past_limits(knowing(33, "npc"), knowing(34, "npc"))
    with pytest.raises(DeskError, match="allows 33"):
        refuse_past_limits(knowing(33), knowing(34))
    assert build_warnings(knowing(35), Campaign(name="")) == ["35 skills, but IQ + Will + Per allows 33"]


def test_overspending_and_the_disadvantage_limit_are_flagged():
    sheet = sheet_of(bo(trait("Greed").but(points=-15), st=-1, dx=2), BOOK)
    assert points_of(sheet).spent.value == 15
    assert build_warnings(sheet, Campaign(name="", disadvantage_limit=20)) == [
        "Overspent by 15 points",
        "25 points of disadvantages; the limit is 20",
    ]
