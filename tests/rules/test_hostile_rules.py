"""Rules that would take for ever, or all memory, if worked out naively. Each must simply finish."""

import pytest

from gurps_desk.model.build import Build
from gurps_desk.model.character import Character
from gurps_desk.model.effect import Adjustment, Stat, Table
from gurps_desk.model.rows import Skill
from gurps_desk.model.rule import Figure, Rule, Rulebook
from gurps_desk.model.weapon import Default
from gurps_desk.rules.derived.sheet import formula_failures, sheet_of
from gurps_desk.rules.evaluation.scope import Situation


def sheet_under(*effects, figures=None):
    rule = Rule(id="hostile", name="Hostile", effects=effects, figures=figures or {})
    return sheet_of(Character(name="Victim"), Rulebook(rules=(rule,)))


def stat(name, base):
    return Stat(do="stat", id=name, name=name, base=base)


def links(length, template):
    """s0 reads s1 as `template` says, and so on. The last is 1."""
    return {f"s{n}": template.format(f"s{n + 1}") for n in range(length)} | {f"s{length}": "1"}


def stats_chain(length, template):
    return sheet_under(*(stat(name, text) for name, text in links(length, template).items()))


def figures_chain(length, template):
    figures = {name: Figure(label=name, formula=text) for name, text in links(length, template).items()}
    return sheet_under(stat("top", "s0"), figures=figures)


@pytest.mark.parametrize("name", ["{0}", "base.{0}", "foe.{0}"])
def test_stats_that_each_read_the_next_four_times(name):
    sheet = stats_chain(20, " + ".join([name] * 4))
    assert (sheet.score("s0"), sheet.problems) == (4**20, {})


@pytest.mark.parametrize("name", ["{0}", "foe.{0}"])
def test_figures_that_each_read_the_next_four_times(name):
    sheet = figures_chain(20, " + ".join([name] * 4))
    assert (sheet.score("top"), sheet.problems) == (4**20, {})


def test_slots_that_read_more_others_than_a_sheet_remembers():
    def level(n):
        return [f"s{n}_{each}" for each in range(60)]

    effects = [stat(name, "0") for n in range(12) for name in level(n)]
    for n in range(12):
        reading = f"max({', '.join(f'{name}.cost' for name in level(n + 1))}) + 1" if n < 11 else "levels"
        effects += [Adjustment(do="define", slot=f"{name}.cost", formula=reading) for name in level(n)]
    assert sheet_under(*effects).work("s0_0.cost", Situation({"levels": 5})).value == 16


def test_a_long_chain_is_cut_and_reported():
    for sheet, top in ((stats_chain(500, "{0} + 1"), "s0"), (figures_chain(500, "{0} + 1"), "top")):
        assert sheet.score(top) < 30
        assert list(sheet.problems) == ["Hostile: It is part of a chain of more than 25 figures that read each other."]


def test_a_chain_of_deep_formulas_cannot_overflow_the_stack():
    sheet = stats_chain(25, "max(0, 0, " * 38 + "{0}" + ")" * 38)
    assert sheet.score("s0") == 0
    assert list(sheet.problems) == ["Hostile: It reads too many formulas that read others."]


@pytest.mark.parametrize("name", ["{0}", "base.{0}", "raised.{0}", "current.{0}", "foe.{0}"])
def test_a_cycle_is_reported(name):
    twice = f"{name} + {name}"
    sheet = sheet_under(stat("a", twice.format("b")), stat("b", twice.format("a")))
    assert sheet.score("a") == 0
    assert "Hostile: It depends on itself." in formula_failures(sheet.rulebook)


def test_a_stat_may_not_rest_on_a_skill_that_rests_on_it():
    rule = Rule(id="loop", name="Loop", effects=(Adjustment(do="add", slot="dx", formula="skill('Knife')"),))
    sheet = sheet_of(Character(name="A", build=Build(skills=(Skill(name="Knife", points=2),))), Rulebook(rules=(rule,)))
    assert (sheet.score("dx"), list(sheet.problems)) == (10, ["Loop: It depends on itself."])


def test_multiplying_cannot_build_a_huge_number():
    powers = [Adjustment(do="multiply", slot=f"s{n}", formula=f"s{n + 1}") for n in range(20) for _ in range(8)]
    sheet = sheet_under(*(stat(f"s{n}", "9") for n in range(21)), *powers)
    assert sheet.score("s0") < 2**256
    assert list(sheet.problems) == ["Hostile: The result is too large."]


def test_a_long_chain_of_defaults_ends():
    skills = [Skill(name=f"S{n}", points=2, defaults=(Default(name=f"S{n + 1}", modifier=-4),)) for n in range(400)]
    sheet = sheet_of(Character(name="Scholar", build=Build(skills=tuple(skills))), Rulebook())
    assert {sheet.skills.level(skill).value for skill in skills} == {10}


def test_a_word_where_a_whole_number_is_needed_is_reported():
    sheet = sheet_under(effect := stat("a", "0"))
    assert [sheet.scope(effect).whole(text) for text in ("7 / 2", "'many'")] == [3, 0]
    assert list(sheet.problems) == ["Hostile: “many” is not a number."]


def test_blank_and_short_rows_of_a_table_do_no_harm():
    table = Table(do="table", id="ours", name="Ours", columns=("key", "name"), rows=((), (1,), (5, "Five"), ()))
    rules = sheet_of(Character(name="Ann"), Rulebook(rules=(Rule(id="ours", name="Ours", effects=(table,)),))).rules
    assert rules.choices("ours") == {"1": "1", "5": "Five"}
    assert [rules.look_up(reading, "ours", 9) for reading in ("exact", "up_to", "over")] == [0, "Five", "Five"]
