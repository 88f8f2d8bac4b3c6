"""The content of the players' handout of the rules in force."""

from typing import NamedTuple

from gurps_desk.core.text import normalize, upper_first
from gurps_desk.document.rules.settings_text import audience_text, replaced_rule_names, setting_lines
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.effect import Adjustment, Effect, Table
from gurps_desk.model.gm_only import build_without_gm_only
from gurps_desk.model.rule import Rule, Rulebook
from gurps_desk.play.state.participants import player_characters
from gurps_desk.rules.evaluation.conflicts import conflicts
from gurps_desk.rules.evaluation.rule_effects import stated_effects
from gurps_desk.rules.evaluation.ruleset import rules_of_traits, rules_with
from gurps_desk.rules.rule_text import describe_rule_effect, describe_text


class HandoutRule(NamedTuple):
    """One rule as the handout shows it."""

    name: str
    summary: str
    facts: dict[str, list[str]]
    """Sentences under short headings."""
    tables: list[Table]


def binds_players(rule: Rule, campaign: Campaign) -> bool:
    players, audience = player_characters(campaign), rule.audience
    match audience.kind:
        case "side":
            return any(normalize(each.side) == normalize(audience.name) for each in players)
        case "character":
            return any(each.id == audience.name for each in players)
        case "trait":
            alone = campaign.rulebook.but(rules=(rule,))
            open_traits = (build_without_gm_only(each.build).traits for each in players)
            return any(bound.rule is rule for traits in open_traits for bound in rules_of_traits(traits, alone))
    return audience.kind != "npcs"


def handout_rules(campaign: Campaign, secrets: bool = False) -> list[HandoutRule]:
    """The handout's rules, sorted by name. Without `secrets`, only those that apply to a player character."""
    rules = [rule for rule in campaign.rulebook.rules if rule.on and (secrets or binds_players(rule, campaign))]
    rules = [rule for rule in rules if not any(_replaces_for_all(other, rule, secrets) for other in rules)]
    listed = campaign.rulebook.but(rules=tuple(rules))
    yields: dict[str, list[str]] = {}
    for conflict in conflicts(listed):
        yields.setdefault(conflict.loser.id, []).append(f"{conflict.winner.name}, on: {', '.join(conflict.over)}")
    rules.sort(key=lambda rule: normalize(rule.name))
    return [_handout_rule(rule, campaign, listed, yields.get(rule.id, [])) for rule in rules]


def _replaces_for_all(other: Rule, rule: Rule, secrets: bool) -> bool:
    """Whether `other` sets `rule` aside for everybody whom the handout is about."""
    all_of_them = ("everyone",) if secrets else ("everyone", "players")
    return rule.id in other.replaces and (other.audience.kind in all_of_them or other.audience == rule.audience)


def _handout_rule(rule: Rule, campaign: Campaign, listed: Rulebook, yields_to: list[str]) -> HandoutRule:
    effects = list(stated_effects(rule, listed.edition).values())
    audience = audience_text(rule.audience, campaign)
    steps: list[Effect] = [each for each in effects if isinstance(each, Adjustment) and each.in_place_of]
    facts = {
        "Applies to": [] if rule.audience.kind == "everyone" else [upper_first(audience)],
        "What it does": [] if rule.summary else _effect_lines(rule, effects, listed),
        "Steps of other rules": _effect_lines(rule, steps, listed) if rule.summary and steps else [],
        "Settings": setting_lines(rule),
        "Left to the GM": [describe_text(rule.left_to_gm, rules_with(listed, rule), rule)] if rule.left_to_gm else [],
        "Sets aside": [", ".join(names)] if (names := replaced_rule_names(rule, listed)) else [],
        "Yields to": yields_to,
        "Rulings": list(rule.rulings),
    }
    tables = [effect for effect in effects if isinstance(effect, Table)]
    return HandoutRule(rule.name, rule.summary, {heading: lines for heading, lines in facts.items() if lines}, tables)


def _effect_lines(rule: Rule, effects: list[Effect], rulebook: Rulebook) -> list[str]:
    rules = rules_with(rulebook, rule)
    return [describe_rule_effect(effect, rules, rule) for effect in effects if not isinstance(effect, Table)]
