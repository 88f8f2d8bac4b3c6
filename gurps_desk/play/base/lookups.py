"""Finding a character's sheet or combatant in a campaign, and changing a combatant or the fight."""

from collections.abc import Mapping

from gurps_desk.model.campaign import Campaign
from gurps_desk.model.fight import Combatant
from gurps_desk.rules.derived.sheet import NOBODY, Sheet, sheet_of


def sheet_in(campaign: Campaign, character_id: str) -> Sheet:
    return sheet_of(campaign.character(character_id), campaign.rulebook)


def table_sheet(campaign: Campaign) -> Sheet:
    """A sheet of no character, for the slots that concern everyone at once, such as the length of a round."""
    return sheet_of(NOBODY, campaign.rulebook)


def combatants_of(campaign: Campaign) -> tuple[Combatant, ...]:
    return campaign.fight.combatants if campaign.fight else ()


def combatant_in(campaign: Campaign, character_id: str) -> Combatant | None:
    for each in combatants_of(campaign):
        if each.character == character_id:
            return each
    return None


def side_members(campaign: Campaign, character_id: str) -> list[str]:
    """The ids of everyone on the character's side, itself included. Empty if it is not in the fight."""
    own = combatant_in(campaign, character_id)
    return [each.character for each in combatants_of(campaign) if each.side == own.side] if own else []


def with_combatant(campaign: Campaign, character_id: str, **changes: object) -> Campaign:
    if (combatant := combatant_in(campaign, character_id)) and combatant.already_has(**changes):
        return campaign
    return with_combatants(campaign, {character_id: changes})


def with_combatants(campaign: Campaign, changes: Mapping[str, Mapping[str, object]], **fight: object) -> Campaign:
    """Update several combatants. `changes` maps character ids to new fields; `fight` sets fields of the fight."""
    combatants = [
        each.but(**changes[each.character]) if each.character in changes else each for each in combatants_of(campaign)
    ]
    return with_fight(campaign, combatants=tuple(combatants), **fight)


def with_fight(campaign: Campaign, **changes: object) -> Campaign:
    return campaign.but(fight=campaign.fight.but(**changes)) if campaign.fight else campaign


def is_npc_outside_fight(campaign: Campaign, who: str) -> bool:
    """Whether the character is an NPC who is not in the fight. What happens to such an NPC is logged as a secret."""
    return campaign.character(who).role == "npc" and not combatant_in(campaign, who)


def seems_dead(sheet: Sheet) -> bool:
    """Whether the players should believe that the character is dead. Never true of a player character."""
    return sheet.character.role != "player" and sheet.flag("body.seems_dead")
