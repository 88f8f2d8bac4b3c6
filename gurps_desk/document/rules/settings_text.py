"""A rule's audience, its settings and the rules that it replaces, as text."""

from gurps_desk.core.text import lower_first, upper_first
from gurps_desk.document.rule_settings import setting_text
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.rule import Audience, Rule, Rulebook, Setting
from gurps_desk.rules.evaluation.ruleset import RuleSet
from gurps_desk.rules.packs import edition
from gurps_desk.rules.rule_text import describe_text

READING_SOURCES = {
    "level": "Its level",
    "self_control": "Its self-control number",
    "phrase": "A phrase in its name, modifiers or notes",
    "modifier": "What one of its modifiers says",
    "modifier_level": "The level of one of its modifiers",
    "details": "Whatever else its name and modifiers say",
    "notes": "Its notes",
}


def audience_text(audience: Audience, campaign: Campaign) -> str:
    match audience.kind:
        case "trait":
            return f"those with {audience.name or 'a trait…'}"
        case "side":
            return f"the group {audience.name}"
        case "character":
            character = campaign.find(audience.name)
            return f"only {character.name}" if character else "a character who is not here"
    return {"everyone": "everyone", "players": "player characters", "npcs": "NPCs"}[audience.kind]


def audience_choices(campaign: Campaign, present: Audience, *, any_trait: bool = False) -> dict[Audience, str]:
    """Every audience that a rule could be given, with its label. `any_trait` offers a trait that is yet to be named."""
    sides = sorted({character.side for character in campaign.characters})
    choices = (
        Audience(),
        Audience(kind="players"),
        Audience(kind="npcs"),
        *(Audience(kind="side", name=side) for side in sides),
        *(Audience(kind="character", name=each.id) for each in campaign.characters if not each.copy_of),
        *([Audience(kind="trait")] if any_trait and present.kind != "trait" else []),
        present,
    )
    return {audience: upper_first(audience_text(audience, campaign)) for audience in choices}


def setting_lines(rule: Rule) -> list[str]:
    return [f"{each.label}: {_source_text(each) or setting_value_text(each)}" for each in rule.settings]


def trait_lines(rule: Rule, rules: RuleSet) -> list[str]:
    """Lines that describe the fields that only a trait's rule has."""
    spellings, known = "; ".join(rule.audience.spellings), "; ".join(rule.known_modifiers)
    return [
        *([f"Also written: {spellings}"] if spellings else []),
        *(f"{each.label}: {_source_text(each)}" for each in rule.settings if each.reading),
        *(["Also for: armor, and DR under another name"] if rule.audience.any_armor else []),
        *(f"Asks the GM: {describe_text(each.text, rules, rule)}" for each in rule.questions),
        *([f"Modifiers that need no reminder: {known}"] if known else []),
        *([f"Left to the GM: {describe_text(rule.left_to_gm, rules, rule)}"] if rule.left_to_gm else []),
    ]


def _source_text(setting: Setting) -> str:
    if not (reading := setting.reading):
        return ""
    words = ", ".join(reading.phrases or (reading.names if reading.source.startswith("modifier") else ()))
    return f"read from {lower_first(READING_SOURCES[reading.source])}" + (f" ({words})" if words else "")


def setting_value_text(setting: Setting) -> str:
    if isinstance(setting.value, bool):
        return "yes" if setting.value else "no"
    return setting_text(setting, setting.value)


def replaced_rule_names(rule: Rule, rulebook: Rulebook) -> list[str]:
    ids = {*rule.replaces, rule.in_place_of}
    return [each.name for each in (*edition(rulebook.edition).rules, *rulebook.rules) if each.id in ids]
