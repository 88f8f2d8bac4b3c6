"""Whom a rule binds, how it is set and what it replaces, in plain words."""

from gurps_desk.document.rulebook import setting_text
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.rule import Audience, Rule, Rulebook, Setting
from gurps_desk.rules.packs import edition
from gurps_desk.rules.ruleset import RuleSet


def rules_with(rulebook: Rulebook, rule: Rule) -> RuleSet:
    """The rules that are on, and `rule`, so that everything it speaks of has a name."""
    others = (each for each in rulebook.rules if each.on and each.id != rule.id)
    return RuleSet(rulebook, (*others, rule), None, frozenset())


def audience_text(audience: Audience, campaign: Campaign) -> str:
    match audience.kind:
        case "side":
            return f"the group {audience.name}"
        case "character":
            character = campaign.find(audience.name)
            return f"only {character.name}" if character else "a character who is not here"
    return {"everyone": "everyone", "players": "player characters", "npcs": "NPCs"}[audience.kind]


def chosen_text(setting: Setting) -> str:
    if isinstance(setting.value, bool):
        return "yes" if setting.value else "no"
    return setting_text(setting, setting.value)


def set_aside(rule: Rule, rulebook: Rulebook) -> list[str]:
    """The names of the rules that it replaces."""
    ids = {*rule.replaces, rule.in_place_of}
    return [each.name for each in (*edition(rulebook.edition).rules, *rulebook.rules) if each.id in ids]
