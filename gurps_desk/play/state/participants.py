"""Lists of characters: the living, the party, and those in the fight."""

from collections.abc import Iterable

from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.play.base.lookups import combatant_in, combatants_of

FIGHT_BEGINS = "The fight begins."
"""The line of the log that opens a fight."""


def living_characters(campaign: Campaign) -> list[Character]:
    """The living: the party, then the rest of the fight, then all others except NPCs whose copies are fighting."""
    fighting, absent = set(fighters(campaign)), fighting_copies(campaign)
    living = (each for each in campaign.characters if each.status == "active" and each.id not in absent)
    return sorted(living, key=lambda each: (each.role != "player", each.id not in fighting))


def fighting_copies(campaign: Campaign) -> dict[str, list[Character]]:
    """For each NPC that is in the fight only as copies, its living copies."""
    fighting = fighters(campaign)
    found: dict[str, list[Character]] = {}
    for copy in map(campaign.character, fighting):
        if (original := campaign.find(copy.copy_of)) and original.role == "npc" and original.id not in fighting:
            found.setdefault(original.id, []).extend([copy] if copy.status == "active" else [])
    return found


def with_copies_substituted(campaign: Campaign, character_ids: Iterable[str]) -> list[str]:
    """The ids, with an NPC replaced by its one copy in the fight. An NPC with several is ambiguous, and left out."""
    copies = fighting_copies(campaign)
    meant = ([each.id for each in copies[who]] if who in copies else [who] for who in character_ids)
    return list(dict.fromkeys(ids[0] for ids in meant if len(ids) == 1))


def party(campaign: Campaign) -> list[str]:
    return [each.id for each in living_party(campaign)]


def npc_groups(campaign: Campaign) -> dict[str, list[str]]:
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


def is_fighting(campaign: Campaign, character_id: str) -> bool:
    return fight_is_on(campaign) and character_id in fighters(campaign)


def is_waiting(campaign: Campaign, character_id: str) -> bool:
    return bool((combatant := combatant_in(campaign, character_id)) and combatant.waiting)


def player_characters(campaign: Campaign) -> list[Character]:
    """Every player character, including the dead and the retired."""
    return [character for character in campaign.characters if character.role == "player"]


def living_party(campaign: Campaign) -> list[Character]:
    return [character for character in player_characters(campaign) if character.status == "active"]
