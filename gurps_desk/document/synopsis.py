"""Enough about a campaign to tell one version of it from another."""

from gurps_desk.core.text import counted
from gurps_desk.model.campaign import Campaign

_LONGEST_QUOTE = 120


def synopsis(campaign: Campaign) -> str:
    facts = [counted(len(campaign.characters), "character")]
    if campaign.sessions:
        facts.append(f"session {len(campaign.sessions)}")
    if campaign.fight and campaign.fight.round:
        facts.append(f"round {campaign.fight.round} of a fight")
    if campaign.agenda:
        facts.append("an attack in progress" if campaign.agenda[0].task.task == "attack" else "a roll in progress")
    last = f"\nLast in the log: {campaign.log[-1].text[:_LONGEST_QUOTE]}" if campaign.log else ""
    return f"“{campaign.name[:_LONGEST_QUOTE]}”: {', '.join(facts)}.{last}"
