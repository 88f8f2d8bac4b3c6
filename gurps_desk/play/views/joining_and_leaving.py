"""Who may join a fight, and what becomes of its NPCs when it ends."""

from collections.abc import Collection
from typing import NamedTuple

from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.play.state import participants


class NpcFates(NamedTuple):
    kept: list[Character]
    """Left as they are, wounds and all."""
    renewed: list[Character]
    """Back in the roster, alive and unhurt."""
    removed: list[Character]


def able_to_join(campaign: Campaign) -> list[Character]:
    """Active characters, and any NPC, since a copy can fight in place of a dead one. Copies are left out."""
    return [
        each for each in campaign.characters if not each.copy_of and (each.status == "active" or each.role == "npc")
    ]


def keepable_npcs(campaign: Campaign) -> list[Character]:
    """The NPCs in the fight whom the GM may keep afterwards: all but dead copies."""
    fighters = map(campaign.character, participants.fighters(campaign))
    return [each for each in fighters if each.role == "npc" and (each.status == "active" or not each.copy_of)]


def npc_fates(campaign: Campaign, keep: Collection[str]) -> NpcFates:
    """What becomes of each NPC when the fight ends. Unless in `keep`, a copy is removed and an original is renewed."""
    fates = NpcFates([], [], [])
    for npc in keepable_npcs(campaign):
        (fates.kept if npc.id in keep else fates.removed if npc.copy_of else fates.renewed).append(npc)
    return fates
