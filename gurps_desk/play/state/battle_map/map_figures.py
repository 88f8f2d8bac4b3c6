"""The figures on a fight's map: which hexes each fills, and who is in a hex."""

from collections.abc import Mapping
from typing import NamedTuple

from gurps_desk.core.errors import DeskError
from gurps_desk.core.hexes import Hex, distance, oval
from gurps_desk.core.memo import cache_by_identity, cache_by_owner
from gurps_desk.model.battle_map import BattleMap, Position, Terrain
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.fight import Combatant, LastMove
from gurps_desk.model.rule import Rulebook
from gurps_desk.play.base.lookups import combatant_in, combatants_of
from gurps_desk.play.state.battle_map.map_walls import connected
from gurps_desk.rules.derived.sheet import Sheet, sheet_of
from gurps_desk.rules.evaluation.sheet_cache import remembered

_LARGEST = 30
_HEADROOM = 2
"""Yards of height that figures may be apart and still be in each other's way."""


class Figure(NamedTuple):
    character: str
    side: str
    hidden: bool
    position: Position
    hexes: tuple[Hex, ...]
    """The hexes that the figure fills, head first."""
    sheet: Sheet
    map: BattleMap
    height: int = 0
    moved: LastMove | None = None

    @property
    def upright(self) -> bool:
        """Whether the figure would be in the way of a shot."""
        return self.sheet.flag("figure.obstructs")

    @property
    def squeezed(self) -> bool:
        """Whether walls leave a large body less room than it takes."""
        return len(whole := body_of(self.sheet, self.position)) > 2 and len(self.hexes) < len(whole)

    def footing_at(self, place: Hex) -> Terrain:
        """The terrain that affects the figure at `place`. A figure above the ground is not hindered by it."""
        return "open" if self.height > 0 else self.map.terrain_at(place)

    def level_with(self, *others: "Figure") -> bool:
        """Whether this figure is at about the height of the others, or between their heights."""
        heights = [each.height for each in others]
        return min(heights) - _HEADROOM <= self.height <= max(heights) + _HEADROOM

    def opposes(self, other: "Figure") -> bool:
        """Whether it would stop the other from passing."""
        return self.side != other.side and not self.sheet.out

    def at(self, position: Position) -> "Figure":
        return self._replace(position=position, hexes=hexes_filled(self.map, self.sheet, position))

    def nearest_to(self, place: Hex) -> Hex:
        return self.hexes[0] if len(self.hexes) == 1 else min(self.hexes, key=lambda each: distance(each, place))


def map_of(campaign: Campaign) -> BattleMap | None:
    return campaign.fight.map if campaign.fight else None


def map_in_use(campaign: Campaign) -> BattleMap:
    if (found := map_of(campaign)) is None:
        raise DeskError("The fight has no map.")
    return found


def nearest_hexes(one: Figure, other: Figure) -> tuple[Hex, Hex]:
    """The closest pair of hexes, one from each figure. Distance is measured between them."""
    if len(one.hexes) == 1:
        return one.hexes[0], other.nearest_to(one.hexes[0])
    return min(((own, other.nearest_to(own)) for own in one.hexes), key=lambda pair: distance(*pair))


def hexes_filled(battle_map: BattleMap, sheet: Sheet, position: Position) -> tuple[Hex, ...]:
    """The hexes that a body fills. It is cut off at a wall, so that it is never in a wall or on both sides of one."""
    if len(body := body_of(sheet, position)) == 1:
        return body
    return tuple(connected(battle_map, position.hex, within=frozenset(body)))


def body_of(sheet: Sheet, position: Position) -> tuple[Hex, ...]:
    return oval(position.hex, position.facing, *_length_and_width(sheet))


@remembered
def _length_and_width(sheet: Sheet) -> tuple[int, int]:
    length, width = (max(1, min(_LARGEST, sheet.work(slot).whole)) for slot in ("figure.length", "figure.width"))
    return length, width


def figure_of(campaign: Campaign, character_id: str) -> Figure | None:
    """The character's figure, or None if the character is not on a map."""
    if not (battle_map := map_of(campaign)) or not (combatant := combatant_in(campaign, character_id)):
        return None
    character = campaign.character(character_id)
    return _figure(character_id, battle_map, combatant, character, campaign.rulebook) if combatant.position else None


def figures(campaign: Campaign) -> list[Figure]:
    if not (battle_map := map_of(campaign)):
        return []
    placed = ((each, campaign.character(each.character)) for each in combatants_of(campaign) if each.position)
    return [_figure(own.id, battle_map, each, own, campaign.rulebook) for each, own in placed]


def figures_by_hex(campaign: Campaign) -> Mapping[Hex, list[Figure]]:
    battle_map = map_of(campaign)
    return _by_hex(battle_map, combatants_of(campaign), campaign.characters, campaign.rulebook) if battle_map else {}


def others_in(campaign: Campaign, place: Hex, *but: str) -> list[Figure]:
    """The figures in a hex. Hidden ones are left out, since a penalty or a detour would give them away."""
    return [each for each in figures_by_hex(campaign).get(place, ()) if not each.hidden and each.character not in but]


def in_the_way_of(campaign: Campaign, mover: Figure, place: Hex) -> list[Figure]:
    """The other figures in a hex at the mover's height. Only an NPC of their own side knows of hidden ones."""
    known = mover.side if mover.sheet.character.role == "npc" else None
    there = (each for each in figures_by_hex(campaign).get(place, ()) if each.character != mover.character)
    return [each for each in there if (not each.hidden or each.side == known) and each.level_with(mover)]


def is_free_for(campaign: Campaign, figure: Figure, place: Hex) -> bool:
    """Whether the figure may retreat or dive to `place`. Figures who are out of the fight do not block it."""
    return all(each.sheet.out for each in in_the_way_of(campaign, figure, place))


@cache_by_identity(16)
def _by_hex(
    battle_map: BattleMap, combatants: tuple[Combatant, ...], characters: tuple[Character, ...], rulebook: Rulebook
) -> dict[Hex, list[Figure]]:
    by_id, found = {each.id: each for each in characters}, dict[Hex, list[Figure]]()
    for each in combatants:
        if each.position:
            figure = _figure(each.character, battle_map, each, by_id[each.character], rulebook)
            for place in figure.hexes:
                found.setdefault(place, []).append(figure)
    return found


@cache_by_owner
def _figure(battle_map: BattleMap, who: Combatant, character: Character, rulebook: Rulebook) -> Figure:
    sheet, position = sheet_of(character, rulebook), who.position
    assert position
    hexes = hexes_filled(battle_map, sheet, position)
    return Figure(character.id, who.side, who.hidden, position, hexes, sheet, battle_map, who.height, who.moved)
