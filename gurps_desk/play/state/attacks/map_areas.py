"""The hexes that a cone, an area or an explosion covers on the map, and who is in them (B413-415)."""

import math
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from gurps_desk.core.dice import Dice
from gurps_desk.core.hexes import Hex, area, distance, facing_toward, in_cone, straight_distance
from gurps_desk.core.working import Worked
from gurps_desk.model.battle_map import BattleMap
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.magic import Casting
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.battle_map.map_figures import Figure, figure_of, figures, is_free_for, map_in_use
from gurps_desk.play.state.battle_map.map_walls import can_step, open_neighbors, wall_between
from gurps_desk.play.state.targets import spell_distance_for
from gurps_desk.rules.evaluation.scope import Situation

_MOST_DRAWN = 40
"""The largest radius that is drawn, in yards. Who is caught is worked out at any distance."""


@dataclass(frozen=True)
class MapArea:
    """The area that an attack or spell covers on the map. Walls shelter whatever is behind them."""

    map: BattleMap = field(hash=False)
    centre: Hex
    """For a cone, this is the attacker's hex."""
    yards: int
    """How far the area reaches from `centre`."""
    toward: Hex | None = None
    """The hex that a cone points at. None for other areas."""
    width: float = 0
    height: int = 0
    """The height of the centre or, for a cone, of its target."""

    def covers(self, place: Hex) -> bool:
        if self.toward and not in_cone(self.centre, self.toward, self.yards, self.width, place):
            return False
        return distance(self.centre, place) <= self.yards and not wall_between(self.map, self.centre, place)

    def hexes(self) -> tuple[Hex, ...]:
        """The covered hexes, nearest to the centre first."""
        return _hexes(self)

    def yards_to(self, figure: Figure) -> int | None:
        """The figure's distance from the centre, or None if it is not caught."""
        yards = min((distance(self.centre, each) for each in figure.hexes if self.covers(each)), default=None)
        apart = abs(figure.height - self.height)
        if yards is None or apart > (max(1, self.width / 2) if self.toward else self.yards):
            return None
        return yards if self.toward else max(yards, apart)

    def reaching(self, yards: int) -> "MapArea":
        """The same area, extended to at least `yards`, as for fragments."""
        return replace(self, yards=max(self.yards, yards))

    def scattered(self, direction: int, yards: int) -> "MapArea":
        """The area after scattering. A cone changes its aim; anything else moves, and stops at a wall."""
        if self.toward:
            return replace(self, toward=self.toward.step(direction, yards))
        place = self.centre
        for _ in range(yards):
            if self.map.holds(ahead := place.step(direction)) and not can_step(self.map, place, ahead):
                break
            place = ahead
        return replace(self, centre=place)

    def ways_out(self, campaign: Campaign, figure: Figure) -> dict[Hex, int | None]:
        """Each hex the figure can step to or stay in, safest first, with its yards from the centre (None if clear)."""
        head = figure.position.hex
        back = head.step(figure.position.facing + 3 if head == self.centre else facing_toward(self.centre, head))
        free = (place for place in open_neighbors(self.map, head) if is_free_for(campaign, figure, place))
        steps = sorted((head, *free), key=lambda place: straight_distance(place, back))
        ends = {place: self.yards_to(figure.at(figure.position.but(hex=place))) for place in steps}
        return dict(sorted(ends.items(), key=lambda end: -math.inf if end[1] is None else -end[1]))


@lru_cache(maxsize=8)
def _hexes(covered: MapArea) -> tuple[Hex, ...]:
    """Cached, since a procedure is replayed at each answer."""
    near = filter(covered.map.holds, area(covered.centre, min(covered.yards, _MOST_DRAWN) + 1))
    return tuple(each for each in near if covered.map.terrain_at(each) != "wall" and covered.covers(each))


def blast_reach(strike: Strike, slot: str, dice: Dice, situation: Situation) -> int:
    """Yards that an explosion or its fragments carry."""
    return strike.attacker.work(slot, situation, Worked.of(max(1, dice.count) * dice.multiplier, "dice")).whole


def area_of(strike: Strike) -> MapArea | None:
    """The area that the attack covers on a hit. None unless it is on the map and the sheet gives its size."""
    weapon = strike.attack
    if not (weapon and weapon.special.affects_area and strike.attacks and (ends := strike.movement.line.ends)):
        return None
    battle_map, size, delivery = map_in_use(strike.campaign), weapon.special.size, weapon.special.delivery
    aimed_at = None if strike.declaration.at_hex else strike.movement.target
    height = aimed_at.height if aimed_at else 0
    if delivery == "cone":
        length = weapon.ranges[1] or (0 if strike.ranged else weapon.reach[1])
        toward = ends[1] if ends[1] != ends[0] else ends[0].step(strike.movement.facing)
        return MapArea(battle_map, ends[0], length, toward, float(size or length), height) if length else None
    if delivery == "explosion":
        yards = blast_reach(strike, "explosion.reach", strike.damage(strike.situation), strike.situation)
        return MapArea(battle_map, ends[1], yards, height=height)
    return MapArea(battle_map, ends[1 if strike.ranged else 0], math.ceil(size) - 1, height=height) if size else None


class SpellArea(NamedTuple):
    hexes: tuple[Hex, ...]
    caught: list[str]
    yards_away: int
    """The distance from the caster to the area's edge."""


def spell_area(campaign: Campaign, caster: Figure, centre: Hex, radius: int) -> SpellArea:
    covered = MapArea(caster.map, centre, radius - 1)
    caught = [each.character for each in figures(campaign) if any(map(covered.covers, each.hexes))]
    return SpellArea(
        covered.hexes(), caught, spell_distance_for(distance(caster.nearest_to(centre), centre) - covered.yards)
    )


def area_of_casting(campaign: Campaign, caster: str, casting: Casting) -> SpellArea | None:
    """The casting's area. None unless it has a centre and the caster is on the map."""
    figure = figure_of(campaign, caster)
    return spell_area(campaign, figure, casting.centre, casting.radius) if figure and casting.centre else None


def hexes_being_cast_on(campaign: Campaign) -> list[Hex]:
    """The hexes of every area spell that is still being cast."""
    castings = ((each.character, each.casting) for each in campaign.countdowns if each.being_cast)
    areas = (area_of_casting(campaign, caster, casting) for caster, casting in castings if casting)
    return [place for area in areas if area for place in area.hexes]
