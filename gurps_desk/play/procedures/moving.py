"""Carrying out a turn's movement, and evading foes on the way."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate

from gurps_desk.core.hexes import FACING_NAMES, Hex, distance, facing_toward
from gurps_desk.model.battle_map import Position, Route
from gurps_desk.model.fight import LastMove
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.lookups import combatants_of, with_combatant
from gurps_desk.play.base.prompt import Choice, Prompt, Steps
from gurps_desk.play.base.success import contest_margin
from gurps_desk.play.procedures.success_rolls import success_roll
from gurps_desk.play.state import conditions, postures
from gurps_desk.play.state.attacks.map_areas import MapArea
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.attacks.turn_movement import TurnMovement
from gurps_desk.play.state.battle_map.forced_moves import set_distance, slide
from gurps_desk.play.state.battle_map.line_of_attack import line_between
from gurps_desk.play.state.battle_map.map_figures import Figure, figure_of, nearest_hexes
from gurps_desk.play.state.battle_map.map_routes import foes_evaded
from gurps_desk.play.state.roll_prompts import fixed_prompt
from gurps_desk.play.state.roll_targets import roll_target, stat_basis
from gurps_desk.play.state.targets import yards_between
from gurps_desk.rules.evaluation.scope import Situation

_OVERRUN = 2


def forget_retreats(draft: Draft, who: str) -> None:
    """Clear the record of retreats from `who`, so that its new maneuver finds those foes where they went."""
    for each in combatants_of(draft.campaign):
        if each.moved and each.moved.away_from == who:
            draft.campaign = with_combatant(draft.campaign, each.character, moved=None)


def move_before(draft: Draft, strike: Strike) -> Steps[bool]:
    """Make the move that comes before the attack. Returns whether the character got where it meant to."""
    movement = strike.movement
    if not movement.figure:
        _move_without_map(draft, strike)
    elif (route := movement.route) and route.posture:
        postures.set_posture(draft, strike.character, route.posture)
        yield from _walk(draft, movement, route)
    elif route:
        first = route.before_attack(movement.figure.position) if strike.attacks else route
        return (first is not route and not first.path) or (yield from _walk(draft, movement, first))
    return True


def move_after(draft: Draft, strike: Strike) -> Steps[None]:
    """Walk the rest of the route after an attack, unless the attack has moved, felled or disabled the character."""
    route, figure = strike.movement.route, strike.movement.figure
    if not (route and figure and route.attack_at is not None and strike.attacks):
        return
    now = figure_of(draft.campaign, strike.character)
    fell = now and now.sheet.state.posture != figure.sheet.state.posture
    if now and now.position == _position_after(figure, route, route.attack_at) and not (now.sheet.out or fell):
        yield from _walk(draft, strike.movement, route, route.attack_at)


def overrun(draft: Draft, strike: Strike) -> None:
    """A slam that meets nothing carries on, if any movement is left (B371)."""
    way, figure = strike.movement.way, figure_of(draft.campaign, strike.character)
    if way and way.route.path and way.route.attack_at is None and figure and figure.upright:
        left = min(_OVERRUN, int(strike.movement.allowance.points.value - way.cost))
        if yards := slide(draft, figure, figure.position.facing, left).yards:
            start, facing = figure.position.hex, figure.position.facing
            passed = accumulate([facing] * yards, Hex.step, initial=start)
            _say_moved(draft, figure, f"runs on {yards} yd", list(passed))


def dive(draft: Draft, area: MapArea, figure: Figure) -> Steps[int | None]:
    """Step away after a dodge (B377). Returns the new yards from the centre, or None if the figure gets clear."""
    who, head, ends = figure.character, figure.position.hex, area.ways_out(draft.campaign, figure)
    ways = {FACING_NAMES[facing_toward(head, place)] if place != head else "stay": place for place in ends}
    way = next(iter(ways))
    # The GM is not asked for each of a crowd of foes.
    if len(ways) > 1 and figure.sheet.character.role == "player":
        choices = tuple(
            Choice(key, f"{key.title()}: {_dive_outcome_text(area, ends[place])}") for key, place in ways.items()
        )
        asked = Prompt("choice", f"dive:{who}", "Where to dive", who, choices=choices, likely=way)
        way = (yield replace(asked, hexes=tuple(ends), area=area.hexes())).choice or way
    yards = ends[ways[way]]
    draft.campaign = with_combatant(draft.campaign, who, position=figure.position.but(hex=ways[way]))
    caught = "cannot get clear in one step" if area.toward else f"dives to {yards} yd from the centre"
    _say_moved(draft, figure, "gets out of the way" if yards is None else caught, (head, ways[way]))
    return yards


def _dive_outcome_text(area: MapArea, yards: int | None) -> str:
    return "clear" if yards is None else "still caught" if area.toward else f"{yards} yd"


def _move_without_map(draft: Draft, strike: Strike) -> None:
    """Move without a map. The distance is recorded for the pair once it is typed, closed or used."""
    movement, who = strike.movement, strike.character
    typed = strike.declaration.distance is not None
    aims = strike.attacks or bool(strike.maneuver and strike.maneuver.action == "aim" and strike.ranged)
    first_used = aims and yards_between(draft.campaign, who, strike.declaration.target) is None
    if not (strike.foe and (typed or movement.closes or first_used)):
        return
    # Only the GM puts a pair in close combat to stay, since that takes away most weapons.
    left = strike.distance if typed and not movement.closes else max(1, strike.distance)
    set_distance(draft, who, strike.declaration.target, left)
    if movement.closes and left != movement.distance_before:
        draft.say(who, movement.text, veiled=movement.text)
        round_number = draft.campaign.fight.round if draft.campaign.fight else 0
        ran = movement.approaches and movement.yards_moved >= movement.allowance.points.value
        moved = LastMove(round=round_number, yards=movement.yards_moved, ran=ran)
        draft.campaign = with_combatant(draft.campaign, who, moved=moved)
        if movement.closes < 0 or draft.state(who).stance.grappling != strike.declaration.target:
            conditions.release_grapple(draft, who)


def _walk(draft: Draft, movement: TurnMovement, route: Route, behind: int = 0) -> Steps[bool]:
    """Walk a route, evading foes, and return whether it was completed. `behind` hexes were walked before an attack."""
    figure, costs = movement.figure, movement.costs
    assert figure
    assert costs
    who, path = figure.character, route.path
    for foe, walked in foes_evaded(costs, path).values():
        still_there = walked >= behind and not draft.sheet(foe.character).out
        if still_there and not (
            yield from _evade(draft, figure.at(_position_after(figure, route, max(0, walked - 1))), foe)
        ):
            if walked:
                end = _position_after(figure, route, walked)
                draft.campaign = with_combatant(draft.campaign, who, position=end, moved=movement.record(path[:walked]))
            draft.say(who, f"is stopped by {foe.sheet.character.name}")
            return False
    end = route.end(figure.position)
    draft.campaign = with_combatant(draft.campaign, who, position=end, moved=movement.record(path))
    if path[behind:]:
        text = movement.text_of(route.but(path=path[behind:]))
        _say_moved(draft, figure, text, (figure.position.hex, *path)[behind:])
        held = figure_of(draft.campaign, figure.sheet.state.stance.grappling)
        if held and distance(*nearest_hexes(figure.at(end), held)) > distance(*nearest_hexes(figure, held)):
            conditions.release_grapple(draft, who)
    return True


def _say_moved(draft: Draft, figure: Figure, text: str, hexes: Sequence[Hex]) -> None:
    """Log a move along `hexes`. Players are not told how far an NPC came from a covered hex, which would reveal it."""
    covered = [figure.sheet.character.role != "player" and figure.map.is_covered(each) for each in hexes]
    with draft.secretly(covered[-1]):
        draft.say(figure.character, text, veiled="comes into view" if any(covered) else text)


def _position_after(figure: Figure, route: Route, yards: int) -> Position:
    return route.as_far_as(yards, figure.position).end(figure.position)


def _evade(draft: Draft, mover: Figure, foe: Figure) -> Steps[bool]:
    """A Quick Contest of DX, which a tie loses (B368). Skipping either roll lets the mover by."""
    side = line_between(draft.campaign, mover._replace(moved=None), foe, ranged=False).side

    def prompt(who: str, other: str, title: str) -> Prompt:
        sheet = draft.sheet(who)
        situation = Situation({"attack.facing": side, "grapple.resisting": who == foe.character}, draft.sheet(other))
        level = sheet.work("evade.roll", situation, roll_target(sheet, stat_basis(sheet, "dx"))).floored()
        return fixed_prompt(f"evade:{who}:{other}", f"{title} {draft.name(other)}", who, level)

    if (own := (yield from success_roll(draft, partial(prompt, mover.character, foe.character, "Evading")))) is None:
        return True
    theirs = yield from success_roll(draft, partial(prompt, foe.character, mover.character, "Stopping"))
    return theirs is None or contest_margin(own, theirs) > 0
