"""An attack on the map that misses, or is dodged, and may hit someone else (B389-390)."""

from collections.abc import Callable
from functools import partial

from gurps_desk.core.formula import Value
from gurps_desk.core.hexes import distance, line
from gurps_desk.model.declaration import RANDOM_LOCATION
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.prompt import Prompt, Steps
from gurps_desk.play.base.success import Result
from gurps_desk.play.procedures.success_rolls import success_roll
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.battle_map.line_of_attack import in_close_combat_with
from gurps_desk.play.state.battle_map.map_figures import figures_by_hex
from gurps_desk.play.state.battle_map.map_walls import wall_between
from gurps_desk.play.state.roll_prompts import fixed_prompt

MISSED = "miss"

ResolveHit = Callable[[Draft, Strike, dict[str, Value], Result, None], Steps[str]]
"""Plays a hit, and returns the kind of defense that stopped it, or empty."""


def roll_for_wrong_targets(draft: Draft, strike: Strike, resolve_hit: ResolveHit, stopped_by: str) -> Steps[None]:
    """Roll to hit each bystander in the way, nearest first, until one is hit, blocks or parries."""
    for who in _at_risk(strike, stopped_by == "dodge") if stopped_by in (MISSED, "dodge") else ():
        card = strike.declaration.but(target=who, location=RANDOM_LOCATION, at_hex=None)
        stray = Strike(draft.campaign, strike.character, card, strike.number)
        if not stray.foe or stray.attacker.work("attack.stray_skill", stray.situation, stray.skill()).value < 3:
            continue
        with draft.secretly(bool(stray.movement.target and stray.movement.target.hidden)):
            result = yield from success_roll(draft, partial(_prompt, draft, stray))
            hit = result and result.success
            if hit and (yield from resolve_hit(draft, stray, {}, Result(True, 0), None)) != "dodge":
                return


def _prompt(draft: Draft, stray: Strike) -> Prompt | None:
    if not (now := stray.now(draft.campaign)).foe:
        return None
    level = now.attacker.work("attack.stray_skill", now.situation, now.skill()).floored()
    victim = now.foe.character
    return fixed_prompt(f"stray:{victim.id}", f"Hitting {victim.name} by mistake", now.character, level)


def _at_risk(strike: Strike, dodged: bool) -> list[str]:
    """Who may be hit by mistake, nearest first: anyone upright along the line, or in close combat with the target."""
    campaign, movement, weapon = strike.campaign, strike.movement, strike.attack
    if not (weapon and movement.line.ends and movement.figure and movement.target) or strike.seizes:
        return []
    (start, end), battle_map, pair = movement.line.ends, movement.figure.map, (movement.figure, movement.target)
    if start == end or weapon.special.delivery == "malediction":
        return []
    found = [] if dodged else [(distance(start, end), each) for each in in_close_combat_with(campaign, movement.target)]
    farthest = min(weapon.ranges[1] or float("inf"), battle_map.columns + battle_map.rows) if strike.ranged else 0
    filled, to_target = figures_by_hex(campaign), distance(start, end)
    for yards, places in enumerate(line(start, end, int(farthest)), 1):
        if not any(map(battle_map.holds, places)):
            break
        for place in places if yards > to_target or not dodged else ():
            upright = [each for each in filled.get(place, ()) if each.upright and each.level_with(*pair)]
            found += [(yards, each) for each in upright if not wall_between(battle_map, start, place)]
    nearest_first = (each.character for _, each in sorted(found, key=lambda pair: pair[0]))
    return [who for who in dict.fromkeys(nearest_first) if who not in (strike.character, strike.declaration.target)]
