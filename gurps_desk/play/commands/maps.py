"""Giving a fight a map, drawing on it, placing people on it, and keeping it for later."""

from collections.abc import Iterable, Mapping
from itertools import combinations

from gurps_desk.core.errors import DeskError
from gurps_desk.core.hexes import Hex, distance
from gurps_desk.core.text import normalize
from gurps_desk.model.battle_map import (
    MOST_HEIGHT,
    MOST_HEXES_ACROSS,
    USUAL_YARDS_APART,
    BattleMap,
    Ground,
    Position,
    Terrain,
)
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.fight import Combatant, Fight, LastMove, pair_key
from gurps_desk.play.base.lookups import combatant_in, combatants_of, with_combatants, with_fight
from gurps_desk.play.state.battle_map.map_figures import figures, map_in_use, map_of, nearest_hexes
from gurps_desk.play.state.battle_map.map_placement import with_everyone_placed

_MARGIN = 10
MOST_YARDS_APART = MOST_HEXES_ACROSS - 2 * _MARGIN


def blank_field(campaign: Campaign, yards_apart: int = USUAL_YARDS_APART) -> Campaign:
    """Give the fight a blank map, with the sides lined up `yards_apart`."""
    if not 1 <= yards_apart <= MOST_YARDS_APART:
        raise DeskError(f"On a map, the sides start from 1 to {MOST_YARDS_APART} yards apart.")
    across = max(30, yards_apart + 2 * _MARGIN)
    wide = min(MOST_HEXES_ACROSS, 2 * across) if len({each.side for each in combatants_of(campaign)}) > 2 else 36
    return use_map(campaign, BattleMap(columns=wide, rows=across), yards_apart)


def use_map(campaign: Campaign, battle_map: BattleMap, yards_apart: int = USUAL_YARDS_APART) -> Campaign:
    """Give the fight this map, and place everyone on it anew. This sets a fight up if there is none."""
    emptied = with_empty_map(campaign, battle_map)
    return with_everyone_placed(with_fight(emptied, yards_apart=min(yards_apart, MOST_HEXES_ACROSS)))


def with_empty_map(campaign: Campaign, battle_map: BattleMap) -> Campaign:
    fight = campaign.fight or Fight()
    return _nobody_placed(campaign.but(fight=fight.but(map=battle_map, darkness=battle_map.darkness or fight.darkness)))


def use_saved_map(campaign: Campaign, map_id: str, yards_apart: int = USUAL_YARDS_APART) -> Campaign:
    if (saved := next((each for each in campaign.maps if each.id == map_id), None)) is None:
        raise DeskError("That map is no longer in the campaign.")
    return use_map(campaign, saved, yards_apart)


def remove_map(campaign: Campaign) -> Campaign:
    """Remove the fight's map, keeping the distances between foes that it showed, with any height added."""
    if not map_of(campaign):
        return campaign
    distances = {
        pair_key(one.character, other.character): distance(*nearest_hexes(one, other)) + abs(one.height - other.height)
        for one, other in combinations(figures(campaign), 2)
        if one.side != other.side
    }
    moves = ((each.character, each.moved) for each in combatants_of(campaign))
    retreats = {who: {"moved": moved.but(start=None)} for who, moved in moves if moved and moved.away_from}
    return with_combatants(_nobody_placed(with_fight(campaign, map=None, distances=distances)), retreats)


def save_map(campaign: Campaign, name: str) -> Campaign:
    """Save the fight's map in the campaign, replacing any map of the same name."""
    if not (name := name.strip()):
        raise DeskError("A map needs a name.")
    saved = map_to_save(campaign).but(name=name)
    others = tuple(each for each in campaign.maps if normalize(each.name) != normalize(name))
    if any(each.id == saved.id for each in others):
        saved = saved.but(id=BattleMap().id)
    return with_fight(campaign.but(maps=(*others, saved)), map=saved)


def map_to_save(campaign: Campaign) -> BattleMap:
    """The fight's map, with the fight's darkness."""
    return map_in_use(campaign).but(darkness=campaign.fight.darkness if campaign.fight else 0)


def delete_saved_map(campaign: Campaign, map_id: str) -> Campaign:
    return campaign.but(maps=tuple(each for each in campaign.maps if each.id != map_id))


def place(campaign: Campaign, character_id: str, where: Hex, facing: int | None = None) -> Campaign:
    """Put someone anywhere, whatever the rules say."""
    old = combatant.position if (combatant := combatant_in(campaign, character_id)) else None
    facing = (old.facing if old else 0) if facing is None else facing % 6
    return place_all(campaign, {character_id: Position(hex=where, facing=facing)})


def place_all(campaign: Campaign, positions: Mapping[str, Position]) -> Campaign:
    if not all(map_in_use(campaign).holds(each.hex) for each in positions.values()):
        raise DeskError("That is off the map.")
    if absent := next((who for who in positions if not combatant_in(campaign, who)), None):
        raise DeskError(f"{campaign.character(absent).name} is not in the fight.")
    placed = {
        who: {"position": to, "moved": _move_kept(combatant_in(campaign, who), to)} for who, to in positions.items()
    }
    return with_combatants(campaign, placed)


def _move_kept(combatant: Combatant | None, to: Position) -> LastMove | None:
    """The last move, if putting the combatant there only turns it, or chooses another hex for its retreat."""
    if not (combatant and combatant.position and (moved := combatant.moved)):
        return None
    same_retreat = moved.away_from and moved.start and distance(moved.start.hex, to.hex) == moved.yards
    return moved if same_retreat or to.hex == combatant.position.hex else None


def set_height(campaign: Campaign, character_id: str, yards: int) -> Campaign:
    """Set a combatant's height in yards. Below 0 is under the ground."""
    if abs(yards) > MOST_HEIGHT:
        raise DeskError(f"A height is at most {MOST_HEIGHT:,} yards.")
    return with_combatants(campaign, {character_id: {"height": yards}})


def paint(campaign: Campaign, places: Iterable[Hex], terrain: Terrain) -> Campaign:
    return _with_map(campaign, map_in_use(campaign).painted(places, terrain))


def set_covered(campaign: Campaign, places: Iterable[Hex], covered: bool) -> Campaign:
    """Hide hexes from the players, or show them."""
    return _with_map(campaign, map_in_use(campaign).with_covered(places, covered))


def set_door(campaign: Campaign, index: int, is_open: bool) -> Campaign:
    doors = map_in_use(campaign).doors
    if not 0 <= index < len(doors):
        raise DeskError("That door is no longer on the map.")
    changed = (*doors[:index], doors[index].but(open=is_open), *doors[index + 1 :])
    return _with_map(campaign, map_in_use(campaign).but(doors=changed))


def set_ground(campaign: Campaign, ground: Ground | None) -> Campaign:
    return _with_map(campaign, map_in_use(campaign).but(ground=ground))


def resize(campaign: Campaign, columns: int, rows: int) -> Campaign:
    """Resize the map. Anyone who would be off it is placed again."""
    if not (1 <= columns <= MOST_HEXES_ACROSS and 1 <= rows <= MOST_HEXES_ACROSS):
        raise DeskError(f"A map is from 1 to {MOST_HEXES_ACROSS} hexes each way.")
    resized = map_in_use(campaign).but(columns=columns, rows=rows)
    off = {each.character: {"position": None} for each in figures(campaign) if not resized.holds(each.position.hex)}
    return with_everyone_placed(with_combatants(_with_map(campaign, resized), off))


def _with_map(campaign: Campaign, changed: BattleMap) -> Campaign:
    return campaign if changed is map_of(campaign) else with_fight(campaign, map=changed)


def _nobody_placed(campaign: Campaign) -> Campaign:
    cleared = {"position": None, "moved": None, "height": 0}
    return with_combatants(campaign, {each.character: cleared for each in combatants_of(campaign)})
