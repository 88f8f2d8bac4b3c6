"""Running a rule's worked examples."""

from typing import NamedTuple

from gurps_desk.core.formula import value_text
from gurps_desk.model.bonus import StatBonus
from gurps_desk.model.build import Build
from gurps_desk.model.character import Character
from gurps_desk.model.rows import Skill, Trait
from gurps_desk.model.rule import Example, Rule, Rulebook
from gurps_desk.model.state import Condition
from gurps_desk.rules.packs import house_packs, house_rules, rulebook_with
from gurps_desk.rules.scope import RuleScope, Situation
from gurps_desk.rules.sheet import sheet_of


class Trial(NamedTuple):
    example: Example
    faults: tuple[str, ...]
    """Empty if it passed."""


def try_examples(rule: Rule) -> list[Trial]:
    """Examples are written for a rule's original settings, so they are tried with those and not the GM's."""
    original = house_rules().get(rule.id, rule)
    return [Trial(example, _faults(rule.but(settings=original.settings), example)) for example in rule.examples]


def _faults(rule: Rule, example: Example) -> tuple[str, ...]:
    settings = tuple(each.but(value=example.settings.get(each.id, each.value)) for each in rule.settings)
    rule = rule.but(on=True, audience=Rule(id="", name="").audience, settings=settings)
    pack = house_packs().get(rule.origin)
    rulebook = rulebook_with(*example.with_rules, edition_id=example.edition or (pack and pack.edition) or "4e")
    rulebook = rulebook.but(rules=(*rulebook.rules, rule))
    sheet = sheet_of(_subject(example, rulebook), rulebook)
    scope = RuleScope(sheet, rule, Situation(example.facts))
    faults = []
    for text, expected in example.expect.items():
        if value_text(found := scope.evaluate(text)) != value_text(expected):
            faults.append(f"expected {value_text(expected)}, got {value_text(found)}")
    return (*faults, *sheet.problems)


def _subject(example: Example, rulebook: Rulebook) -> Character:
    traits = tuple(
        Trait(name=name, bonuses=tuple(StatBonus(to="stat", stat=stat, amount=n) for stat, n in bonuses.items()))
        for name, bonuses in example.traits.items()
    )
    skills = tuple(Skill(name=name, points=1, fixed_level=level) for name, level in example.skills.items())
    character = Character(name="Example", build=Build(bought=example.bought, traits=traits, skills=skills))
    whole = sheet_of(character, rulebook)
    return character.with_state(
        spent={pool: whole.current(pool) - left for pool, left in example.current.items()},
        conditions=tuple(Condition(kind=kind) for kind in example.conditions),
    )
