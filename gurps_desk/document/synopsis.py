"""Enough about a campaign to tell one version of it from another."""

from gurps_desk.core.text import counted
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.task import TakeTurn

_LONGEST_QUOTE = 120


def synopsis(campaign: Campaign) -> str:
    facts = [counted(len(campaign.characters), "character")]
    if campaign.sessions:
        facts.append(f"session {len(campaign.sessions)}")
    if campaign.fight and campaign.fight.round:
        facts.append(f"round {campaign.fight.round} of a fight")
    if campaign.agenda:
        task = campaign.agenda[0].task
        what = f"{campaign.character(task.character).name}’s turn" if isinstance(task, TakeTurn) else "a roll"
        facts.append(f"in the middle of {what}")
    last = f"\nLast in the log: {campaign.log[-1].text[:_LONGEST_QUOTE]}" if campaign.log else ""
    return f"“{campaign.name[:_LONGEST_QUOTE]}”: {', '.join(facts)}.{last}"
