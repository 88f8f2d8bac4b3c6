"""What the players may see of the map: no hidden combatant, and nothing under the hexes that the GM has covered."""

from typing import NamedTuple

from gurps_desk.core.hexes import Hex
from gurps_desk.core.memo import cache_by_identity
from gurps_desk.model.battle_map import BattleMap, Position, Segment
from gurps_desk.model.campaign import Campaign
from gurps_desk.play.base.log_visibility import Secrets
from gurps_desk.play.state.battle_map.map_figures import figures, hexes_filled, map_of
from gurps_desk.play.state.battle_map.map_walls import split_segment
from gurps_desk.play.views.for_players import open_sheet

_PIECE = 0.5
"""The length, in yards, of the pieces in which a wall is shown or withheld."""


class SeenFigure(NamedTuple):
    character: str
    side: str
    position: Position
    hexes: tuple[Hex, ...]


class PlayersMap(NamedTuple):
    map: BattleMap
    """Whoever draws its picture must blank out the covered hexes."""
    figures: tuple[SeenFigure, ...]


def map_for_players(campaign: Campaign) -> PlayersMap | None:
    """The map that players may see. None until the fight begins, since the GM may still be covering and hiding."""
    if not (campaign.fight and campaign.fight.round and (battle_map := map_of(campaign))):
        return None
    secrets, seen = Secrets(campaign), []
    for figure in figures(campaign):
        if secrets.in_sight(figure.sheet.character) and not battle_map.is_covered(figure.position.hex):
            filled = hexes_filled(battle_map, open_sheet(figure.sheet), figure.position)
            shown = tuple(each for each in filled if not battle_map.is_covered(each))
            seen.append(SeenFigure(figure.character, figure.side, figure.position, shown))
    return PlayersMap(_uncovered(battle_map), tuple(seen))


@cache_by_identity(2)
def _uncovered(battle_map: BattleMap) -> BattleMap:
    def shows(piece: Segment) -> bool:
        place = Hex.containing(((piece.x1 + piece.x2) / 2, (piece.y1 + piece.y2) / 2))
        return battle_map.holds(place) and not battle_map.is_covered(place)

    walls: list[Segment] = []
    for wall in battle_map.walls if battle_map.covered else ():
        parts = list(split_segment(wall, _PIECE))
        shown = list(filter(shows, parts))
        walls += [wall] if len(shown) == len(parts) else shown
    # `but` would validate, and walls split into pieces may exceed a map's limit.
    return battle_map.painted(battle_map.covered_hexes(), "open").model_copy(
        update={
            "name": "",
            "walls": tuple(walls) if battle_map.covered else battle_map.walls,
            "doors": tuple(door for door in battle_map.doors if any(map(shows, split_segment(door.segment, _PIECE)))),
        }
    )
