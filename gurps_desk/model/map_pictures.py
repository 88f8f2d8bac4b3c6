"""The pictures that a campaign keeps for its maps."""

from gurps_desk.model.battle_map import BattleMap
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.picture import Picture


def picture_on(campaign: Campaign, battle_map: BattleMap | None) -> Picture | None:
    wanted = battle_map.ground.picture if battle_map and battle_map.ground else None
    return next((each for each in campaign.pictures if each.id == wanted), None)


def with_picture(campaign: Campaign, picture: Picture) -> Campaign:
    known = any(each.id == picture.id for each in campaign.pictures)
    return campaign if known else campaign.but(pictures=(*campaign.pictures, picture))


def without_unused_pictures(campaign: Campaign) -> Campaign:
    """Drop the pictures that no map uses, before saving. A snapshot's map counts, since Cancel goes back to it."""
    snapshots = (each for steps in campaign.agenda for each in (steps.start, *steps.edits.values()) if each)
    holders = (campaign.fight, *(each.fight for each in snapshots), *campaign.encounters)
    maps = (*campaign.maps, *(each.map for each in holders if each))
    used = {each.ground.picture for each in maps if each and each.ground}
    return campaign.but(pictures=tuple(each for each in campaign.pictures if each.id in used))
