"""What a player types at the table: a hit, a change to a pool, time, dice, or the name of a roll."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from gurps_desk.core.dice import parse_dice
from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import normalize
from gurps_desk.core.units import duration_text, parse_duration
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.task import RollDice
from gurps_desk.play import engine
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.commands import healing, player_turns
from gurps_desk.play.commands.damage_shorthand import read_damage
from gurps_desk.play.commands.direct_damage import preview_injury

_POOL = re.compile(r"(?P<sign>[+-]?) ?(?P<points>\d{1,6}) ?(?P<pool>\D+)")
_POOL_FIRST = re.compile(r"(?P<pool>\D+?) ?(?P<sign>[+-]) ?(?P<points>\d{1,6})")
_TIME = re.compile(r"(rest|wait) (\d.*)")
_DICE = re.compile(r"roll (\d.*|d\d.*)")
_MODIFIER = re.compile(r"([+-]) ?(\d{1,2})(?![\d.])")


class TypedCommand(NamedTuple):
    label: str
    forecast: str
    operation: Callable[[Campaign], Campaign]


class RollWanted(NamedTuple):
    words: str
    modifier: int = 0


def read_entry(campaign: Campaign, who: str, line: str) -> TypedCommand | RollWanted:
    words = normalize(line).replace("−", "-")
    if command := _pool_change(campaign, who, words):
        return command
    if time := _TIME.fullmatch(words):
        seconds, resting = parse_duration(time[2], "min"), time[1] == "rest"
        label = f"{time[1].title()} for {duration_text(seconds)}"
        forecast = f"End the fight, and {label.lower()}" if campaign.fight else label
        return TypedCommand(label, forecast, partial(player_turns.pass_time, who=who, seconds=seconds, resting=resting))
    if dice := _DICE.fullmatch(words):
        task = RollDice(task="dice", dice=str(parse_dice(dice[1])), characters=(who,))
        return TypedCommand(f"Roll {task.dice}", f"Roll {task.dice}", lambda now: engine.queue(now, task))
    if words.isdecimal():
        # A bare number could be damage, or a dice total typed before its prompt.
        raise DeskError(f"For a hit, add its type, as in “{words[:6]} cr”. For a roll, name it first.")
    if words[:1].isdigit():
        harm = read_damage(campaign, words, [who]).harm
        injury = preview_injury(campaign, who, harm)
        forecast = injury.text if injury else f"Take {harm.amount} {harm.damage_type}"
        return TypedCommand("Take a hit", forecast, partial(player_turns.take_hit, who=who, harm=harm))
    modifier = sum(int(sign + size) for sign, size in _MODIFIER.findall(words))
    return RollWanted(_MODIFIER.sub(" ", words).strip(" +-"), modifier)


def _pool_change(campaign: Campaign, who: str, words: str) -> TypedCommand | None:
    """Parse a change to a pool: `-2 fp`, `fp -2` and `2 fp` spend points, and `+3 hp` restores them."""
    sheet = sheet_in(campaign, who)
    pools = {name: key for key, pool in sheet.rules.pools.items() for name in (key, normalize(pool.name))}
    found = _POOL.fullmatch(words) or _POOL_FIRST.fullmatch(words)
    if not (found and (pool := pools.get(found["pool"]))):
        return None
    if not (points := int(found["points"])):
        raise DeskError("Give a number above 0.")
    rises, name = found["sign"] == "+", sheet.rules.name_of(pool)
    restores = rises != sheet.rules.pools[pool].counts_up if found["sign"] else False
    label = f"{'Recover' if restores else 'Take' if sheet.rules.pools[pool].counts_up else 'Lose'} {points} {name}"
    change = points if restores else -points
    return TypedCommand(label, label, lambda now: healing.restore(now, who, pool, change, "by hand"))
