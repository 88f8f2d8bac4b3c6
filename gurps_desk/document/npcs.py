"""Bringing a ready-made NPC into the campaign."""

from gurps_desk.document.roster import unused_name
from gurps_desk.model.build import Profile
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character


def add_npc(campaign: Campaign, npc: Character) -> Campaign:
    named = npc.but(name=unused_name(campaign, npc.name))
    return campaign.with_character(named.with_build(profile=Profile(tech_level=str(campaign.tech_level))))
