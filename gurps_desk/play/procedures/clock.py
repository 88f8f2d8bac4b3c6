"""The procedures of passing time: rest, days, bleeding, and countdowns running out."""

from gurps_desk.core.formula import Value
from gurps_desk.core.units import DAY, duration_text
from gurps_desk.model.declaration import Stance
from gurps_desk.model.fight import Countdown
from gurps_desk.model.task import Bleed, Moment, PassTime, RunOut
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.lookups import is_npc_outside_fight
from gurps_desk.play.base.prompt import Steps
from gurps_desk.play.procedures import regeneration, treatment
from gurps_desk.play.procedures.magic import spellcasting
from gurps_desk.play.procedures.readying import finish_readying
from gurps_desk.play.procedures.rule_checks import checks
from gurps_desk.play.procedures.rule_checks.rule_actions import CheckContext
from gurps_desk.play.state import conditions, postures, turn_order, wounds
from gurps_desk.play.state.clock_events import upcoming_events
from gurps_desk.play.state.magic import powerstones
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.scope import Situation

_DAY_OF_REST = "day"
"""The key in `PlayState.rested` of the seconds toward the next day of rest. The pools have keys there too."""


def pass_time(draft: Draft, task: PassTime) -> Steps[None]:
    """Advance to the next event, queue it, and queue the rest of the time behind it."""
    campaign = draft.campaign
    dead = sum(each.status == "dead" and each.role == "player" for each in campaign.characters)
    if task.dead is not None and dead > task.dead and not task.between_rounds:
        draft.say("", f"The clock stops for a death, with {duration_text(max(0, task.until - campaign.clock))} to go.")
        return
    if task.dead is None and not task.between_rounds and task.until > campaign.clock:
        _expire_turn_effects(draft, task.until - campaign.clock)
    if not campaign.fight:
        for character in campaign.characters:
            postures.get_up(draft, character.id)
    campaign = draft.campaign
    living = [each for each in campaign.characters if each.status == "active"]
    idle = (draft.sheet(each.id) for each in living if each.id in task.resting or each.state.conditions)
    resting = [sheet for sheet in idle if sheet.character.id in task.resting or sheet.out]
    midnight = campaign.clock + DAY - campaign.clock % DAY
    daily = checks.moments_due(draft, "day", (each.id for each in living), {}) if task.until >= midnight else []
    hurt = (each.id for each in living if each.state.spent.get("hp") or each.state.lost_dr)
    regenerating = [who for who in hurt if regeneration.missing(draft.sheet(who))]
    stops = [
        *(campaign.clock + wait for who in regenerating if (wait := regeneration.until_revival(draft.sheet(who)))),
        *(event.at for event in upcoming_events(campaign)[:1]),
        *(campaign.clock + DAY - sheet.state.rested.get(_DAY_OF_REST, 0) for sheet in resting if _heals_daily(sheet)),
        *([midnight] if daily else []),
    ]
    now = max(campaign.clock, min([task.until, *stops]))
    draft.campaign = draft.campaign.but(clock=now)
    if due := [event for event in upcoming_events(draft.campaign) if event.at <= now]:
        draft.then(due[0].task)
    if now > campaign.clock:
        powerstones.recharge(draft, campaign.clock)
        for who in regenerating:
            yield from regeneration.regenerate(draft, who, now - campaign.clock)
        for sheet in resting:
            yield from _rest(draft, sheet.character.id, now - campaign.clock)
    if now == midnight:
        draft.then(*daily)
    if due or now < task.until:
        draft.then(task.but(dead=dead))


def _expire_turn_effects(draft: Draft, seconds: int) -> None:
    """End the conditions and stances that last a turn or a round, before a jump in time."""
    may_stop = any(event.at < draft.campaign.clock + seconds for event in upcoming_events(draft.campaign))
    draft.say("", f"Time passes: {'up to ' if may_stop else ''}{duration_text(seconds)}", kind="turn")
    a_round = max(1, turn_order.round_seconds(draft.campaign))
    spans = ("until_next_turn", "through_next_turn", "round", *(() if draft.campaign.fight else ("fight",)))
    for character in draft.campaign.characters:
        if character.state.conditions:
            conditions.expire(draft, character.id, *spans)
        if seconds > a_round and (old := character.state.stance) != Stance():
            draft.set_state(character.id, stance=Stance(grappling=old.grappling, held_location=old.held_location))
    countdowns = (_after_time_jump(each, draft.campaign.clock, seconds, a_round) for each in draft.campaign.countdowns)
    draft.campaign = draft.campaign.but(countdowns=tuple(countdowns))


def _after_time_jump(countdown: Countdown, now: int, seconds: int, a_round: int) -> Countdown:
    """A countdown in turns loses the turns jumped over. If it ends among them, it moves to the clock."""
    if countdown.turns_left is None:
        return countdown
    if countdown.turns_left > seconds // a_round:
        return countdown.but(turns_left=countdown.turns_left - seconds // a_round)
    return countdown.on_the_clock(now, a_round)


def _heals_daily(sheet: Sheet) -> bool:
    return any(sheet.flag(f"{check.id}.due") for check in sheet.rules.checks_at("day_of_rest"))


def _rest(draft: Draft, who: str, seconds: int) -> Steps[None]:
    sheet = draft.sheet(who)
    rested = {key: count for key, count in sheet.state.rested.items() if key == regeneration.PROGRESS}
    for pool in sheet.rules.pools:
        if sheet.state.spent.get(pool, 0) > 0 and sheet.work(f"{pool}.rest").whole > 0:
            points, rested[pool] = _rested_points(sheet, pool, sheet.state.rested.get(pool, 0) + seconds)
            yield from checks.spend(draft, who, pool, -points, "rest")
    if _heals_daily(sheet):
        days, rested[_DAY_OF_REST] = divmod(sheet.state.rested.get(_DAY_OF_REST, 0) + seconds, DAY)
        draft.then(*[Moment(task="moment", character=who, moment="day_of_rest")] * days)
    if rested or sheet.state.rested:
        draft.set_state(who, rested=rested)


def _rested_points(sheet: Sheet, pool: str, seconds: int) -> tuple[int, int]:
    """The points regained, and the seconds left over. The time for each point may depend on how many are missing."""
    lost = sheet.state.spent[pool]
    for points in range(lost):
        each = sheet.work(f"{pool}.rest", Situation({f"lost.{pool}": lost - points})).whole
        if not 0 < each <= seconds:
            return points, seconds
        seconds -= each
    return lost, 0


def play_moment(draft: Draft, task: Moment) -> Steps[None]:
    draft.secret = is_npc_outside_fight(draft.campaign, task.character)
    context, sheet = CheckContext(task.character, Situation(task.facts)), draft.sheet(task.character)
    if task.moment == "expired":
        yield from _expire(draft, context, str(task.facts.get("ended")))
    elif task.moment == "interval":
        yield from _recur(draft, context, str(task.facts.get("recurring")))
    elif task.moment == "holding":
        if draft.campaign.find(held := sheet.state.stance.grappling) and not conditions.is_dead(draft.sheet(held)):
            holding = CheckContext(task.character, context.situation.against(draft.sheet(held)))
            yield from checks.play_checks(draft, task.moment, holding)
    elif task.check in sheet.rules.checks:
        yield from checks.play_check(draft, sheet.rules.checks[task.check], context)
    else:
        yield from checks.play_checks(draft, task.moment, context)


def _expire(draft: Draft, context: CheckContext, kind: str) -> Steps[None]:
    """End a timed condition. A check may renew it, so its end is logged only afterwards."""
    who, now = context.character, draft.campaign.clock
    before = draft.sheet(who)
    held = before.state.conditions
    ended = [each for each in held if each.kind == kind and each.ends_at is not None and each.ends_at <= now]
    conditions.end_conditions(draft, who, lambda each: each in ended, quietly=True)
    yield from checks.play_checks(draft, "expired", context)
    sheet = draft.sheet(who)
    if ended and not sheet.condition_level(kind) and not (sheet.out and _incapacitates(before, kind)):
        conditions.log_condition_end(draft, who, ended[0])
        yield from checks.felled_or_revived(draft, before)


def _recur(draft: Draft, context: CheckContext, kind: str) -> Steps[None]:
    sheet, now = draft.sheet(context.character), draft.campaign.clock
    held = sheet.state.conditions
    if due := [each for each in held if each.kind == kind and each.next_at is not None and each.next_at <= now]:
        later = conditions.next_interval(sheet, kind, now)
        draft.set_state(context.character, conditions=tuple(c.but(next_at=later) if c in due else c for c in held))
        facts: dict[str, Value] = {
            "fight.round": conditions.round_for(draft.campaign, context.character),
            "running_out": all(each.ends_at is not None and each.ends_at <= now for each in due),
        }
        yield from checks.play_checks(draft, "interval", context.given(facts))


def _incapacitates(sheet: Sheet, kind: str) -> bool:
    return kind in sheet.rules.conditions and sheet.rules.conditions[kind].out


def bleed(draft: Draft, task: Bleed) -> Steps[None]:
    draft.secret = is_npc_outside_fight(draft.campaign, task.character)
    who, sheet = task.character, draft.sheet(task.character)
    wound = wounds.find_wound(sheet, task.wound)
    if wound is None or wound.bleeding is None:
        return
    if not wound.bleeding.needs_rolls or not sheet.rules.checks_at("bleeding"):
        wounds.stop_bleeding(draft, who, wound.id)
        return
    situation = wounds.wound_situation(wound)
    facts = yield from checks.play_checks(draft, "bleeding", CheckContext(who, situation, wound=wound.id))
    if (wound := wounds.find_wound(draft.sheet(who), task.wound)) and (bleeding := wound.bleeding):
        passed = checks.any_passed(facts)
        bleeding = bleeding.but(
            next_at=draft.campaign.clock + max(1, sheet.work("bleeding.interval", situation).whole),
            rolls_made=bleeding.rolls_made + 1,
            successes_running=bleeding.successes_running + 1 if passed else 0,
        )
        wounds.put_wound(draft, who, wound.but(bleeding=bleeding))


def run_out(draft: Draft, task: RunOut) -> Steps[None]:
    countdown = next((each for each in draft.campaign.countdowns if each.id == task.countdown), None)
    if countdown is None:
        return
    draft.campaign = draft.campaign.without_countdown(countdown)
    who = countdown.character
    if (countdown.readies or countdown.casting or countdown.treatment) and draft.sheet(who).out:
        draft.say(who, f"cannot finish: {countdown.label}")
    elif countdown.readies:
        finish_readying(draft, who, countdown.readies)
    elif countdown.treatment:
        yield from treatment.treat(draft, who, countdown.treatment)
    elif countdown.casting:
        due = spellcasting.maintain if countdown.cast else spellcasting.finish_casting
        yield from due(draft, who, countdown.casting)
    else:
        draft.say(who, f": {countdown.label} runs out", kind="turn")
