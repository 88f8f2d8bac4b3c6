"""What a GM is told about the rules on opening a campaign. It runs at every start, so it imports little."""

from hashlib import sha256

from gurps_desk.document.rules.builtin_updates import outdated_rules
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.rule import Rule
from gurps_desk.qt.widgets.settings import settings
from gurps_desk.rules.packs import house_rules


def update_notice(campaign: Campaign) -> str:
    return "" if campaign.player_file else " ".join(filter(None, (_mistakes(campaign), _revisions(campaign))))


def _mistakes(campaign: Campaign) -> str:
    """The notice of mistakes in the GM's own rules. It is repeated until they are fixed or switched off."""
    if not (own := [rule for rule in campaign.rulebook.rules if rule.on and not rule.origin]):
        return ""
    from gurps_desk.document.rules.rule_mistakes import mistakes_notice

    return mistakes_notice(campaign, own)


def _revisions(campaign: Campaign) -> str:
    """The notice of revised built-in rules. Each revision is announced only once."""
    if not (rules := outdated_rules(campaign.rulebook)):
        return ""
    # Stored in the user's settings, because declining an update must not change the campaign.
    key = f"updates_told/{sha256(campaign.id.encode()).hexdigest()[:16]}"
    told = set(str(settings().value(key, "")).split())
    revisions = {f"{rule.id}@{house_rules()[rule.id].revision}" for rule in rules}
    if revisions <= told:
        return ""
    settings().setValue(key, " ".join(sorted(revisions | told)))
    return f"{update_headline(rules)} Your campaign plays as before until you take the change, on the Rules page."


def update_headline(rules: list[Rule]) -> str:
    what = f"the rule {rules[0].name}" if len(rules) == 1 else f"{len(rules)} of your built-in rules"
    return f"This version of GURPS Desk has revised {what}."
