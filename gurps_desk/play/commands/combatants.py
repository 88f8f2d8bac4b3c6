"""Changing one combatant: its side, its dice, its tactics, its place in the order, and whether it is hidden."""

from gurps_desk.model.campaign import Campaign
from gurps_desk.play.base.lookups import combatant_in, with_combatant, with_fight
from gurps_desk.play.state import turn_order


def set_side(campaign: Campaign, character_id: str, side: str) -> Campaign:
    return with_combatant(
        campaign, character_id, side=side.strip() or campaign.character(character_id).side, leader=False
    )


def set_hidden(campaign: Campaign, character_id: str, hidden: bool) -> Campaign:
    return with_combatant(campaign, character_id, hidden=hidden)


def set_dice(campaign: Campaign, character_id: str, mode: str) -> Campaign:
    return campaign.changing(character_id, lambda character: character.but(dice=mode))


def set_tactics(campaign: Campaign, character_id: str, style: str) -> Campaign:
    return campaign.changing(character_id, lambda character: character.but(tactics=style))


def set_leader(campaign: Campaign, character_id: str, leader: bool) -> Campaign:
    """Set or clear a combatant as leader. A side has at most one, so any other leader is cleared."""
    if (chosen := combatant_in(campaign, character_id)) is None or campaign.fight is None:
        return campaign
    combatants = (
        c.but(leader=leader and c is chosen) if c.side == chosen.side else c for c in campaign.fight.combatants
    )
    return with_fight(campaign, combatants=tuple(combatants))


def move_to(campaign: Campaign, character_id: str, position: int | None) -> Campaign:
    """Set a combatant's position in the turn order. With None, the rules decide it again."""
    combatant = combatant_in(campaign, character_id)
    if combatant is None or position is None:
        return with_combatant(campaign, character_id, placed=None)
    return turn_order.with_turn_position(campaign, character_id, position).logged(
        f"The GM moves {campaign.character(character_id).name} in the order.", kind="ruling", secret=combatant.hidden
    )


def move_by(campaign: Campaign, character_id: str, places: int) -> Campaign:
    everyone = [each.character for each in turn_order.in_order(campaign)]
    place = everyone.index(character_id) + places
    return move_to(campaign, character_id, place) if 0 <= place < len(everyone) else campaign
