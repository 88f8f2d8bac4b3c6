"""The movement in a declared turn, and how far from the target it leaves the attacker, with a map or without."""

from collections.abc import Hashable

from gurps_desk.core.hexes import FACING_NAMES, Hex, angle_off
from gurps_desk.core.memo import cache_by_identity, cached_property
from gurps_desk.core.numbers import Number, number_text
from gurps_desk.core.record import record
from gurps_desk.core.text import counted
from gurps_desk.model.battle_map import Route
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.declaration import Declaration
from gurps_desk.model.fight import LastMove, pair_key
from gurps_desk.play.base.lookups import combatant_in
from gurps_desk.play.state.battle_map.line_of_attack import LineOfAttack, line_between, line_to_hex
from gurps_desk.play.state.battle_map.map_approach import approach, turn_toward
from gurps_desk.play.state.battle_map.map_figures import Figure, figure_of
from gurps_desk.play.state.battle_map.map_routes import Reachable, Way, price_route
from gurps_desk.play.state.battle_map.movement_costs import Allowance, Costs, allowance_of
from gurps_desk.play.state.postures import UPRIGHT
from gurps_desk.rules.derived.sheet import Sheet


@cache_by_identity(4)
def _approaches_found(campaign: Campaign) -> dict[Hashable, Route | None]:
    """A cache of approach routes. A card is recomputed at each key press, usually with the same route."""
    return {}


@record
class TurnMovement:
    """A turn's movement. Unless declared, the route to the target and the turn to face it are worked out."""

    campaign: Campaign
    sheet: Sheet
    """The mover's sheet, with the declared maneuver in its stance."""
    declaration: Declaration
    reach: tuple[int, int] | None
    """The yards at which the attack can be made. None for a ranged one."""
    usual_distance: Number
    """The default distance to the target, used if none is known."""
    done: bool = False
    """Whether the moving is over, and the attack has begun."""
    further: bool = False
    """Whether this is the movement for a later attack of the same maneuver."""

    @cached_property
    def line(self) -> LineOfAttack:
        """How far the target is when the attack is made, and from which side it comes."""
        if (figure := self.figure and self._figure_at_attack) and self.declaration.at_hex:
            return line_to_hex(figure, self.declaration.at_hex)
        if figure and self.target:
            return line_between(self.campaign, figure, self.target, ranged=self.reach is None)
        return LineOfAttack(self.distance_before - self.closes, self.declaration.facing)

    @cached_property
    def allowance(self) -> Allowance:
        """The movement still allowed. An unused step may be taken between two attacks."""
        last = self._last_move(self.sheet.character.id)
        running = bool(last and last.ran and last.round == self._round - 1)
        allowance = allowance_of(self.sheet, on_map=bool(self.figure), running=running)
        used = self.further and (allowance.kind != "step" or (self._move_this_turn and self._move_this_turn.yards))
        return Allowance() if self.done or used else allowance

    @property
    def approaches(self) -> bool:
        """Whether the maneuver goes toward its target even if it cannot get there, as Move does."""
        return self.sheet.flag("movement.closes")

    @property
    def goes_somewhere(self) -> bool:
        return bool(self.route.path if self.route else self.closes)

    @property
    def text(self) -> str:
        """`moves 4 yd`, for the card and the log. Empty for staying put."""
        if self.route:
            return self.text_of(self.route)
        if not self.closes:
            return ""
        name, left = self.campaign.character(self.declaration.target).name, self.line.distance
        where = f"to {number_text(left)} yd from {name}" if left else f"into close combat with {name}"
        return f"{self._verb} {number_text(self.yards_moved)} yd, {where}"

    def text_of(self, route: Route) -> str:
        facing = FACING_NAMES[route.facing]
        if route.posture:
            return f"{'rises' if route.posture == UPRIGHT else 'kneels'} in place of a step, facing {facing}"
        return f"{self._verb} {len(route.path)} yd, facing {facing}" if route.path else f"turns to face {facing}"

    @property
    def _verb(self) -> str:
        return "steps" if self.allowance.kind == "step" else "moves"

    @property
    def refusal(self) -> str:
        too_much = not self.way if self.route else self.closes and self.yards_moved > self.allowance.points.value
        if not too_much:
            return ""
        kind, points = self.allowance.kind, number_text(self.allowance.points.value)
        if self.route and self.route.posture:
            return "This maneuver has no step to give up for a change of posture"
        if kind == "none" or not self.allowance.points.value:
            return "No movement is allowed now"
        if kind == "step" or self.closes:
            return f"This maneuver allows {'a step of' if kind == 'step' else 'a move of'} {points} yd"
        return f"That route cannot be taken with {counted(self.allowance.points.whole, 'movement point')}" + (
            ", forward only" if kind == "forward" else ""
        )

    @property
    def moved(self) -> LastMove | None:
        """This turn's movement up to the blow."""
        return self._figure_at_attack.moved if self._figure_at_attack else None

    @property
    def facing(self) -> int:
        """The attacker's facing when the attack is made."""
        return self._figure_at_attack.position.facing if self._figure_at_attack else 0

    # On a map

    @cached_property
    def figure(self) -> Figure | None:
        figure = figure_of(self.campaign, self.sheet.character.id)
        return figure and figure._replace(sheet=self.sheet, moved=self._move_this_turn)

    @cached_property
    def target(self) -> Figure | None:
        """The target's figure. One that retreated from this maneuver counts as still in its old hex (B377)."""
        target = figure_of(self.campaign, self.declaration.target) if self.figure else None
        if target and (retreat := self._retreat) and retreat.start:
            return target.at(retreat.start)
        stale = target and target.moved and target.moved.round < self._round - 1
        return target._replace(moved=None) if target and stale else target

    @cached_property
    def costs(self) -> Costs | None:
        return self.figure and Costs(self.campaign, self.figure, self.allowance)

    @cached_property
    def reachable(self) -> Reachable | None:
        return Reachable(self.costs) if self.costs else None

    @cached_property
    def route(self) -> Route | None:
        """The route as declared, or else as worked out. None for staying put."""
        if self.done or not self.figure:
            return None
        if declared := self.declaration.route:
            stays = not (declared.path or declared.posture) and declared.facing == self.figure.position.facing
            return None if stays else declared
        if not (self.costs and self.allowance.kind != "none" and (self._action != "none" or self.approaches)):
            return None
        if self.declaration.at_hex:
            return turn_toward(self.costs, self.declaration.at_hex)
        if not self.target:
            return None
        if self._wanted_reach is None:
            return turn_toward(self.costs, self.target.nearest_to(self.figure.position.hex))
        card, found = self.declaration, _approaches_found(self.campaign)
        if (key := (self.figure.character, card.maneuver, card.target, self._wanted_reach, self.further)) not in found:
            found[key] = approach(self.costs, self.target, self._wanted_reach, or_nearer=self.approaches)
        return found[key]

    @cached_property
    def way(self) -> Way | None:
        """The route with its cost, if it is allowed."""
        return price_route(self.costs, self.route) if self.costs and self.route else None

    def record(self, path: tuple[Hex, ...]) -> LastMove:
        """The `LastMove` for `path`, which is the route or its first part."""
        assert self.figure
        start, yards = self.figure.position, len(path)
        whole = self.way and self.way.cost >= self.allowance.points.value
        ran = bool(whole and self.approaches and path and abs(angle_off(start.hex, start.facing, path[-1])) <= 60)
        return LastMove(
            round=self._round,
            yards=yards,
            start=start,
            last_left=(start.hex, *path)[-2] if path else None,
            ran=ran,
            sprinted=ran and self.allowance.sprints,
        )

    @cached_property
    def _figure_at_attack(self) -> Figure | None:
        if not (self.figure and self.route) or self.route.attack_at == 0:
            return self.figure
        route = self.route.before_attack(self.figure.position)
        return self.figure.at(route.end(self.figure.position))._replace(moved=self.record(route.path))

    # Without a map

    @property
    def uses_the_map(self) -> bool:
        return bool(self.figure and (self.target or self.declaration.at_hex))

    @cached_property
    def known_distance(self) -> Number | None:
        """The declared distance, else the one recorded for the pair, else the assumed one, if any."""
        declaration, fight = self.declaration, self.campaign.fight
        if declaration.distance is not None:
            return declaration.distance
        known = fight.distances.get(pair_key(self.sheet.character.id, declaration.target)) if fight else None
        if known is None:
            return declaration.assumed_distance
        return max(0, known - self._retreat.yards) if self._retreat else known

    @property
    def distance_before(self) -> Number:
        return self.usual_distance if self.known_distance is None else self.known_distance

    @cached_property
    def closes(self) -> Number:
        """Yards moved toward the target; negative for away. A typed distance is taken to include any step."""
        declaration, yards = self.declaration, self.distance_before
        if self.done or self.figure or not self.campaign.find(declaration.target):
            return 0
        if declaration.closes is not None and self.approaches:
            return min(yards, declaration.closes)
        if self.known_distance is None or (reach := self._wanted_reach) is None:
            return 0
        wanted = max(0, yards - reach[1]) or (min(0, yards - reach[0]) if yards >= 1 else 0)
        if not wanted or (self._action == "none" and not self.approaches):
            return 0
        if declaration.distance is not None and (self.allowance.kind == "step" or wanted < 0):
            return 0
        most = self.allowance.points.value
        return max(-most, min(most, wanted)) if self.approaches or -most <= wanted <= most else 0

    @property
    def yards_moved(self) -> Number:
        return max(self.closes, -self.closes)

    # Both

    @property
    def _action(self) -> str:
        """The maneuver's action if it has a target, and otherwise `none`."""
        maneuver = self.sheet.rules.maneuvers.get(self.declaration.maneuver)
        return maneuver.action if maneuver and maneuver.has_target else "none"

    @property
    def _wanted_reach(self) -> tuple[int, int] | None:
        """The distance to end the move at. Someone who only moves stops short of close combat."""
        if self._action == "none":
            return 1, max(1, self.reach[1] if self.reach else 1)
        return None if self._action == "aim" else self.reach

    @property
    def _round(self) -> int:
        return self.campaign.fight.round if self.campaign.fight else 0

    def _last_move(self, who: str) -> LastMove | None:
        return combatant.moved if (combatant := combatant_in(self.campaign, who)) else None

    @cached_property
    def _move_this_turn(self) -> LastMove | None:
        last = self._last_move(self.sheet.character.id) if self.done or self.further else None
        return last if last and last.round == self._round and not last.away_from else None

    @cached_property
    def _retreat(self) -> LastMove | None:
        """The target's retreat from an earlier attack of this maneuver."""
        last = self._last_move(self.declaration.target) if self.done or self.further else None
        return last if last and last.away_from == self.sheet.character.id else None
