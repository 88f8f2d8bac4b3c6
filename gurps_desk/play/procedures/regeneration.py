"""HP that come back by themselves as the clock runs. Any span of time is settled in one step."""

from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.lookups import is_npc_outside_fight
from gurps_desk.play.base.prompt import Steps
from gurps_desk.play.procedures.rule_checks import checks
from gurps_desk.play.state import pools
from gurps_desk.rules.derived.sheet import Sheet

PROGRESS = "regeneration"
"""The key in `PlayState.rested` of the seconds toward the next regeneration."""


def missing(sheet: Sheet) -> int:
    """The points that will come back, given time."""
    if sheet.work("regeneration.seconds").whole <= 0 or sheet.work("regeneration.hp").whole <= 0:
        return 0
    hp = sheet.state.spent.get("hp", 0)
    spared = min(hp, sheet.work("regeneration.spared").whole)
    return hp - spared if spared else max(hp, _natural_dr_lost(sheet))


def _natural_dr_lost(sheet: Sheet) -> int:
    """The most natural DR that any layer has lost. It regenerates along with HP."""
    return max((each.points for each in sheet.state.lost_dr if each.natural), default=0)


def until_revival(sheet: Sheet) -> int:
    """Seconds until the clock must stop for a downed character to pass -HP or 0, or heal fully. 0 if not down."""
    if not sheet.out:
        return 0
    now, most = sheet.current("hp"), missing(sheet)
    points = min(each for each in (1 - sheet.stat("hp").whole - now, 1 - now, most) if each > 0)
    times = -(-points // sheet.work("regeneration.hp").whole)
    return max(1, times * sheet.work("regeneration.seconds").whole - sheet.state.rested.get(PROGRESS, 0))


def regenerate(draft: Draft, who: str, seconds: int) -> Steps[None]:
    sheet = draft.sheet(who)
    if not (most := missing(sheet)):
        return
    rested, rate = dict(sheet.state.rested), sheet.work("regeneration.hp")
    times, left = divmod(rested.pop(PROGRESS, 0) + seconds, sheet.work("regeneration.seconds").whole)
    points = min(most, times * rate.whole)
    draft.set_state(who, rested={**rested, PROGRESS: left} if left and points < most else rested)
    working = rate.floored().times(times, "times").becomes(points, "all that can regenerate")
    known = sheet.without_secrets or sheet
    with draft.secretly(is_npc_outside_fight(draft.campaign, who) or known.work("regeneration.hp").whole <= 0):
        yield from checks.play_pool_checks(draft, who, pools.take(draft, who, "hp", -points, "regeneration", working))
