"""Foes kept for a later fight. `fight.join_encounter` brings them in."""

from gurps_desk.core.errors import DeskError
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.fight import MOST_COPIES, Combatant, Encounter, Entrant
from gurps_desk.play.base.lookups import combatants_of
from gurps_desk.play.commands.maps import map_to_save
from gurps_desk.play.state.battle_map.map_figures import map_of


def save_encounter(campaign: Campaign, name: str) -> Campaign:
    """Keep the fight's foes for later, with its map and who stands where, replacing an encounter of the same name."""
    groups: dict[Entrant, list[Combatant]] = {}
    party, heights = {}, {}
    for combatant in combatants_of(campaign):
        character = campaign.character(combatant.character)
        original = campaign.find(character.copy_of)
        if character.role == "npc":
            who, copies = (original.id, 1) if original else (character.id, 0)
            entrant = Entrant(character=who, copies=copies, side=combatant.side, hidden=combatant.hidden)
            groups.setdefault(entrant, []).append(combatant)
        elif combatant.position:
            party[character.id] = combatant.position
            heights[character.id] = combatant.height
    if not groups or not (name := name.strip()):
        raise DeskError("An encounter needs a name and at least one NPC in the fight.")
    entrants = tuple(
        entrant.but(
            copies=min(entrant.copies * len(group), MOST_COPIES),
            positions=tuple(each.position for each in group if each.position),
            heights=tuple(each.height for each in group if each.position),
        )
        for entrant, group in groups.items()
    )
    battle_map = map_to_save(campaign) if map_of(campaign) else None
    saved = Encounter(name=name, entrants=entrants, map=battle_map, party_positions=party, party_heights=heights)
    return campaign.but(encounters=(*(each for each in campaign.encounters if each.name != name), saved))


def delete_encounter(campaign: Campaign, encounter_id: str) -> Campaign:
    return campaign.but(encounters=tuple(each for each in campaign.encounters if each.id != encounter_id))
