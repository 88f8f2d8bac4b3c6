"""Finding hexes for combatants who have none."""

from collections.abc import Iterator
from itertools import chain, islice, product

from gurps_desk.core.hexes import Hex, distance, facing_toward, ring, straight_distance
from gurps_desk.model.battle_map import BattleMap, Position
from gurps_desk.model.campaign import Campaign
from gurps_desk.play.base.lookups import combatants_of, sheet_in, with_combatants
from gurps_desk.play.state.battle_map.map_figures import body_of, figures, hexes_filled
from gurps_desk.play.state.battle_map.map_walls import can_stand, connected, wall_between
from gurps_desk.rules.derived.sheet import Sheet

_DIRECTIONS = (0, 1, 5, 2, 4, 3)
"""Turns from a facing, the least first."""
_RANK = 7
"""Hexes to either side of a rank's middle."""
_MOST_TRIED = 100
_SMALLEST_ROOM, _MOST_EXPLORED = 20, 3000


def with_everyone_placed(campaign: Campaign) -> Campaign:
    """Give each unplaced combatant a hex beside its side. A new side lines up apart from the first, facing it."""
    waiting = [each for each in combatants_of(campaign) if not each.position]
    if not (waiting and (fight := campaign.fight) and (battle_map := fight.map)):
        return campaign
    standing = figures(campaign)
    taken = {place for figure in standing for place in figure.hexes}
    middles = {figure.side: figure.position for figure in reversed(standing)}
    changes = {}
    for combatant in sorted(waiting, key=lambda each: campaign.character(each.character).role != "player"):
        if combatant.side not in middles:
            middles[combatant.side] = _middle_of_new_side(battle_map, list(middles.values()), fight.yards_apart)
        middle, sheet = middles[combatant.side], sheet_in(campaign, combatant.character)
        foes = [each.hex for side, each in middles.items() if side != combatant.side]
        if position := _position_for(battle_map, sheet, middle, taken, foes):
            changes[combatant.character] = {"position": position}
            taken.update(hexes_filled(battle_map, sheet, position))
    return with_combatants(campaign, changes)


def _position_for(
    battle_map: BattleMap, sheet: Sheet, middle: Position, taken: set[Hex], foes: list[Hex]
) -> Position | None:
    """A free position near `middle`.

    A large body keeps to its side's half and faces the foe. If it fits nowhere there, it is squeezed the least.
    """

    def free() -> Iterator[Hex]:
        return (place for place in _candidate_hexes(battle_map, middle) if place not in taken)

    best, most, size = next((middle.but(hex=place) for place in free()), None), 0, len(body_of(sheet, middle))
    near = islice(free(), _MOST_TRIED if size > 1 else 0)
    own_half = [place for place in near if all(distance(place, middle.hex) <= distance(place, foe) for foe in foes)]
    for turn, place in product(_DIRECTIONS[:3], own_half):
        position = Position(hex=place, facing=(middle.facing + turn) % 6)
        filled = hexes_filled(battle_map, sheet, position)
        if len(filled) > most and taken.isdisjoint(filled):
            best, most = position, len(filled)
        if most == size:
            break
    return best


def _middle_of_new_side(battle_map: BattleMap, others: list[Position], yards_apart: int) -> Position:
    if not others:
        row = min(battle_map.rows - 1, (battle_map.rows + yards_apart) // 2)
        middle = Position(hex=Hex.in_grid(battle_map.columns // 2, row))
    else:
        first = others[0]
        turns = (_DIRECTIONS * 2)[(len(others) - 1) % 6 :]
        places = [first.hex.step(first.facing + turn, yards_apart) for turn in turns]
        place = next((each for each in places if can_stand(battle_map, each)), places[0])
        column, row = min(max(0, place.q), battle_map.columns - 1), min(max(0, place.row), battle_map.rows - 1)
        middle = Position(hex=Hex.in_grid(column, row), facing=facing_toward(place, first.hex))
    if inside := _nearest_room(battle_map, others[0].hex if others else middle.hex):
        return middle.but(hex=min(inside, key=lambda each: straight_distance(each, middle.hex)))
    return middle.but(hex=next(_open_hexes_around(battle_map, middle.hex), middle.hex))


def _nearest_room(battle_map: BattleMap, near: Hex) -> list[Hex]:
    """The nearest room that walls and shut doors close off from the edge of the map. Empty on open ground."""
    if not battle_map.walls:
        return []
    explored = set[Hex]()
    for start in islice(_open_hexes_around(battle_map, near), _MOST_EXPLORED):
        if start not in explored and len(explored) < _MOST_EXPLORED:
            room = list(islice(connected(battle_map, start), _MOST_EXPLORED))
            if len(room) >= _SMALLEST_ROOM and all(all(map(battle_map.holds, each.neighbors)) for each in room):
                return room
            explored.update(room)
    return []


def _candidate_hexes(battle_map: BattleMap, middle: Position) -> Iterator[Hex]:
    """Hexes to try, in order: ranks from `middle` back with no wall between, the rest of its room, any open hex."""
    ranks = (
        Hex.in_grid(centre.q + column, centre.row)
        for centre in (middle.hex.step(middle.facing + 3, back) for back in range(4))
        for column in sorted(range(-_RANK, _RANK + 1), key=abs)
    )
    seen = (each for each in ranks if can_stand(battle_map, each) and not wall_between(battle_map, middle.hex, each))
    return chain(seen, connected(battle_map, middle.hex), _open_hexes_around(battle_map, middle.hex))


def _open_hexes_around(battle_map: BattleMap, centre: Hex) -> Iterator[Hex]:
    rings = (ring(centre, yards) for yards in range(battle_map.columns + battle_map.rows))
    return (each for each in chain.from_iterable(rings) if can_stand(battle_map, each))
