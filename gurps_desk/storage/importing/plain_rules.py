"""An edition with no house rules, under which other programs' files are read and written."""

from functools import cache

from gurps_desk.model.character import Character
from gurps_desk.model.rule import Rulebook
from gurps_desk.rules.evaluation.ruleset import RuleSet, ruleset_for


@cache
def plain_rules(edition: str) -> Rulebook:
    """A rulebook with no house rules. It is cached, so that its rules are compiled once."""
    return Rulebook(edition=edition)


def plain_ruleset(edition: str) -> RuleSet:
    """An edition's compiled stats and tables, for no character in particular."""
    return ruleset_for(plain_rules(edition), Character(name=""))


PLAIN_FOURTH = plain_rules("4e")
