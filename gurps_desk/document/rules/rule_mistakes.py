"""Mistakes in the GM's own rules as saved. An earlier release may have accepted a formula that this one refuses."""

from gurps_desk.model.campaign import Campaign
from gurps_desk.model.rule import Rule
from gurps_desk.rules.evaluation.ruleset import rules_with
from gurps_desk.rules.validation import mistakes
from gurps_desk.rules.validation.mistake import Mistake


def mistakes_in(rule: Rule, campaign: Campaign) -> list[Mistake]:
    bodies = [each.build.body for each in campaign.characters if each.build.body]
    return mistakes(rule, rules_with(campaign.rulebook, rule), bodies)


def mistakes_notice(campaign: Campaign, rules: list[Rule]) -> str:
    """A notice that names the first of `rules` with a mistake, and counts the rest. Empty if none has a mistake."""
    if not (faulty := [rule.name[:40] for rule in rules if mistakes_in(rule, campaign)]):
        return ""
    more = f" and {len(faulty) - 1} more of your rules have mistakes" if faulty[1:] else " has a mistake"
    return f"{faulty[0]}{more}, and may give wrong numbers. The Rules page says what to mend."
