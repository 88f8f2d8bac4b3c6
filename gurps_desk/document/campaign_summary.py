"""A short summary of a campaign, and of how two versions of it differ."""

from gurps_desk.core.text import counted
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.task import TakeTurn

_LONGEST_QUOTE = 120
_MOST_NAMED = 6
_LONGEST_NAME = 40
_PARTS = {
    "name": "the campaign’s name",
    "rulebook": "the rules",
    "fight": "the fight",
    "agenda": "the roll in progress",
    "notes": "the GM’s notes",
    "starting_points": "the starting points",
    "disadvantage_limit": "the disadvantage limit",
    "tech_level": "the tech level",
    "clock": "the game’s date or time",
    "mana": "the mana level",
    "calendar": "the game’s date or time",
    "players": "the players",
    "sessions": "the game sessions",
    "awards": "the list of awards",
    "countdowns": "the countdowns",
    "encounters": "the prepared encounters",
    "maps": "the saved maps",
    "pictures": "the maps’ pictures",
    "table_results": "the notes on table results",
    "library": "the library",
    "log": "the log",
}


def campaign_summary(campaign: Campaign) -> str:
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


def campaign_differences(ours: Campaign, theirs: Campaign, there_called: str) -> str:
    found = []
    for character in {each.id: each for each in (*theirs.characters, *ours.characters)}.values():
        here, there, name = ours.find(character.id), theirs.find(character.id), character.name[:_LONGEST_NAME]
        if not (here and there):
            found.append(f"{name} (only in {'this window' if here else there_called})")
        elif here != there:
            found.append(f"{name}’s sheet")
    parts = (words for field, words in _PARTS.items() if getattr(ours, field) != getattr(theirs, field))
    found += dict.fromkeys(parts)
    more = f", and {len(found) - _MOST_NAMED} more" if len(found) > _MOST_NAMED else ""
    return ", ".join(found[:_MOST_NAMED]) + more
