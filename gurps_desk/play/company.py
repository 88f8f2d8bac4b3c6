"""Who is there to be picked."""

from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.play.advancement.party import living_party
from gurps_desk.play.draft import combatants_of

FIGHT_BEGINS = "The fight begins."
"""The line of the log that opens a fight."""


def at_hand(campaign: Campaign) -> list[Character]:
    """The living: the party, then the rest of the fight, then everyone else."""
    fighting = set(fighters(campaign))
    living = (each for each in campaign.characters if each.status == "active")
    return sorted(living, key=lambda each: (each.role != "player", each.id not in fighting))


def party(campaign: Campaign) -> list[str]:
    return [each.id for each in living_party(campaign)]


def bands(campaign: Campaign) -> dict[str, list[str]]:
    """The living NPCs, by their group in the roster."""
    found: dict[str, list[str]] = {}
    for each in campaign.characters:
        if each.role == "npc" and each.status == "active" and not each.copy_of:
            found.setdefault(each.side, []).append(each.id)
    return found


def fighters(campaign: Campaign) -> list[str]:
    return [each.character for each in combatants_of(campaign)]


def whose_turn(campaign: Campaign) -> str:
    return campaign.fight.turn if campaign.fight else ""


def fight_is_on(campaign: Campaign) -> bool:
    return bool(campaign.fight and campaign.fight.round)
