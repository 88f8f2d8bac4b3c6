"""How far a maneuver lets someone move, and what each hex costs (B385-387)."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from gurps_desk.core.hexes import FACINGS, Hex, edges_between
from gurps_desk.core.memo import cached_property
from gurps_desk.core.numbers import Number, simplify
from gurps_desk.core.working import Worked
from gurps_desk.model.campaign import Campaign
from gurps_desk.play.state.battle_map.map_figures import Figure, figures_by_hex, in_the_way_of
from gurps_desk.play.state.battle_map.map_walls import open_neighbors
from gurps_desk.play.state.postures import UPRIGHT
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.scope import Situation
from gurps_desk.rules.evaluation.sheet_cache import remembered

_AS_IF_UPRIGHT = Situation({"posture": UPRIGHT})
"""On a map, posture raises the cost of a hex, and does not lower Move."""


class Allowance(NamedTuple):
    kind: str = "none"
    """The value of the slot `movement.kind`."""
    points: Worked = Worked()
    """Movement points, or the yards of a step."""
    sprints: bool = False


@remembered
def step_of(sheet: Sheet) -> Worked:
    return sheet.work("movement.step", start=sheet.work("move", _AS_IF_UPRIGHT).summary("Move"))


def allowance_of(sheet: Sheet, *, on_map: bool, running: bool = False) -> Allowance:
    """The movement that the maneuver in the sheet's stance allows. `running` is for the turn after a run forward."""
    kind = str(sheet.value("movement.kind"))
    if kind not in ("forward", "free"):
        return Allowance(kind, step_of(sheet)) if kind == "step" else Allowance()
    move = (sheet.work("move", _AS_IF_UPRIGHT) if on_map else sheet.move()).summary("Move")
    points = sheet.work("movement.points", start=move)
    sprint = sheet.work("movement.points", Situation({"movement.running": True}), move) if running else points
    return Allowance(kind, sprint, sprint.value > points.value)


class Costs:
    """One figure's costs for one maneuver. They are floats, which a search adds far faster than fractions."""

    def __init__(self, campaign: Campaign, figure: Figure, allowance: Allowance) -> None:
        self.campaign, self.figure, self.allowance, self.map = campaign, figure, allowance, figure.map
        self.points = float(allowance.points.value)
        self._exits: dict[Hex, list[tuple[int, Hex, float]]] = {}
        self._extras: dict[str, float] = {}
        self._extras_at: dict[Hex, float] = {}
        self._free_turns: dict[float, int] = {}

    @cached_property
    def _filled(self) -> Mapping[Hex, list[Figure]]:
        return figures_by_hex(self.campaign)

    @cached_property
    def _rates(self) -> tuple[float, ...]:
        names = ("forward", "sideways", "turn", "obstruction")
        return tuple(max(0.0, float(self.figure.sheet.work(f"movement.{name}").value)) for name in names)

    def moves(self, place: Hex, facing: int, spent: float, only: Hex | None = None) -> Iterator[tuple[Hex, int, float]]:
        """Each hex and facing that one turn or move leads to, with the points spent by then."""
        kind, (forward, sideways, turn, _) = self.allowance.kind, self._rates
        if spent >= self.points:
            return
        if kind == "free" and spent + turn <= self.points:
            yield place, (facing + 1) % 6, spent + turn
            yield place, (facing - 1) % 6, spent + turn
        # Whoever can move at all gets one hex.
        most = self.points if place == self.figure.position.hex else float("inf")
        for direction, neighbor, extra in self._exit_to(place, only) if only else self.exits(place):
            if kind == "step":
                yield neighbor, facing, spent + 1
                continue
            if (direction - facing) % 6 in (0, 1, 5) and (total := min(most, spent + forward + extra)) <= self.points:
                yield neighbor, direction, total
            if kind == "free" and (total := min(most, spent + sideways + extra)) <= self.points:
                yield neighbor, facing, total

    def exits(self, place: Hex) -> list[tuple[int, Hex, float]]:
        """The direction of each hex that can be entered, the hex, and its extra cost."""
        if place not in self._exits:
            around = open_neighbors(self.map, place).items()
            self._exits[place] = [(direction, to, self._extra(to)) for to, direction in around]
        return self._exits[place]

    def _exit_to(self, place: Hex, to: Hex) -> list[tuple[int, Hex, float]]:
        """Like `exits`, but only the exit to `to`, if any. Pricing a route need not price the hexes beside it."""
        direction = open_neighbors(self.map, place).get(to)
        return [] if direction is None else [(direction, to, self._extra(to))]

    def final_facings(self, facing: int, spent: float) -> list[int]:
        if spent not in self._free_turns:
            facts = {"movement.allowed": self.allowance.points.value, "movement.spent": exact_points(spent)}
            self._free_turns[spent] = self.figure.sheet.work("movement.free_turn", Situation(facts)).whole
        return [each for each in FACINGS if edges_between(facing, each) <= self._free_turns[spent]]

    def is_occupied(self, place: Hex) -> bool:
        return any(not each.sheet.out for each in self._others_in(place))

    def has_large_body(self, place: Hex) -> bool:
        """Whether a large ally fills the hex. A turn's move may be too short to get across one."""
        there = self._others_in(place) if place in self._filled else ()
        return any(len(each.hexes) > 2 and not each.opposes(self.figure) for each in there)

    def foes_in(self, place: Hex) -> list[Figure]:
        return [each for each in self._others_in(place) if each.opposes(self.figure)]

    def evaded(self, place: Hex, neighbor: Hex) -> list[Figure]:
        """The foes who must be evaded to make this move. Backing out of close combat needs no evading (B392)."""
        if place not in self._filled:
            return []
        foes, start = self.foes_in(place), self.figure.position
        if foes and place == start.hex and edges_between(place.neighbors.index(neighbor), start.facing) > 1:
            return []
        return foes

    def _others_in(self, place: Hex) -> list[Figure]:
        return in_the_way_of(self.campaign, self.figure, place) if place in self._filled else []

    def _extra(self, place: Hex) -> float:
        if place not in self._extras_at:
            self._extras_at[place] = self._new_extra(place)
        return self._extras_at[place]

    def _new_extra(self, place: Hex) -> float:
        if (terrain := self.figure.footing_at(place)) not in self._extras:
            situation = Situation({"movement.terrain": terrain, "movement.allowed": self.allowance.points.value})
            self._extras[terrain] = max(0.0, float(self.figure.sheet.work("movement.extra", situation).value))
        if not (others := self._others_in(place)):
            return self._extras[terrain]
        return self._extras[terrain] + self._rates[3] * sum(not each.opposes(self.figure) for each in others)


@lru_cache(maxsize=256)
def exact_points(spent: float) -> Number:
    return simplify(Fraction(spent).limit_denominator(100))
