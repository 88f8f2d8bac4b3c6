"""The aspects of play state that are merged separately, and how each is compared, described and applied."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from gurps_desk.core.numbers import Number, number_text, points_text
from gurps_desk.core.text import counted
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.fight import Countdown
from gurps_desk.model.player_file import Tracked
from gurps_desk.model.state import Condition, Wound
from gurps_desk.play.state.character_points import with_ledger_line
from gurps_desk.play.state.conditions import DEAD, condition_name
from gurps_desk.play.state.used_up import with_fewer
from gurps_desk.rules.derived.sheet import Sheet

Timed = TypeVar("Timed", Condition, Countdown)


class Aspect(NamedTuple):
    value: Callable[[Tracked], object]
    """The value to compare. It omits ids and times, which differ between two records of the same event."""
    text: Callable[[Tracked], str]
    take: Callable[[Campaign, Tracked], Campaign]
    """Applies the player's version to the campaign. The version must first be shifted to the campaign's clock."""
    trace: Callable[[Tracked], object] = lambda tracked: None
    """A marker that differs once the value has changed, even if it has since changed back."""


def aspects_of(sheet: Sheet, *sides: Tracked) -> Iterator[Aspect]:
    """The aspects that any of the `sides` has a value for. The oldest side comes last, and `sheet` gives the names."""
    who, rows = sheet.character.id, {row.id: row for row in sheet.build.all_rows()}

    def keys(field: str) -> list[str]:
        return list(dict.fromkeys(key for side in sides for key in getattr(side.state, field)))

    def count(field: str, key: str, text: Callable[[int], str]) -> Aspect:
        def value(tracked: Tracked) -> int:
            return getattr(tracked.state, field).get(key, 0)  # type: ignore[no-any-return]

        return Aspect(value, lambda tracked: text(value(tracked)), partial(_take_count, who, field, key))

    def pool(key: str) -> Aspect:
        def text(spent: int) -> str:
            now = spent if sheet.rules.pools[key].counts_up else sheet.score(key) - spent
            return f"{sheet.rules.name_of(key)} {number_text(now)} of {number_text(sheet.score(key))}"

        return count("spent", key, text)._replace(trace=lambda tracked: tracked.pool_changes.get(key, 0))

    yield _health(who, pool("hp"))
    yield from (pool(key) for key in keys("spent") if key != "hp" and key in sheet.rules.pools)
    held = {each.kind: each for side in sides for each in side.state.conditions if each.kind != DEAD}
    yield from (_condition(sheet, each) for each in held.values())
    yield from map(partial(_countdown, who), dict.fromkeys(each.label for side in sides for each in side.countdowns))
    for key in keys("shots_fired"):
        if attack := sheet.attack(key):
            shots = count("shots_fired", key, partial(_shots_text, attack.name))
            yield shots._replace(trace=lambda tracked: tracked.state.used_up) if attack.magazine.capacity > 1 else shots
    for key in filter(rows.__contains__, keys("uses_spent")):
        yield count("uses_spent", key, partial(_uses_text, rows[key].name))
    for key in filter(rows.__contains__, keys("gear_damage")):
        yield count("gear_damage", key, partial(_damage_text, rows[key].name))
    for key in filter(rows.__contains__, keys("used_up")):
        before = min(side.state.used_up.get(key, 0) for side in sides)
        used = count("used_up", key, partial(_used_up_text, rows[key].name, before))
        yield used._replace(take=partial(_take_used_up, who, key))
    yield from (count("counters", key, partial(_counter_text, sheet.rules.name_of(key))) for key in keys("counters"))
    yield _lost_dr(who, set(rows))
    yield _points_spent(who, sides[-1].points_spent)


def on_clock(tracked: Tracked, clock: int) -> Tracked:
    """The state shifted to another game time, with the same time left on every condition, wound and countdown."""
    by = clock - tracked.clock

    def wound(old: Wound) -> Wound:
        bleeding = old.bleeding and old.bleeding.but(next_at=old.bleeding.next_at + by)
        return old.but(at=max(0, old.at + by), bleeding=bleeding)

    state = tracked.state.but(
        wounds=tuple(map(wound, tracked.state.wounds)),
        conditions=tuple(delayed(each, by) for each in tracked.state.conditions),
    )
    return tracked.but(clock=clock, state=state, countdowns=tuple(delayed(each, by) for each in tracked.countdowns))


def delayed(timed: Timed, seconds: int) -> Timed:
    times = {name: getattr(timed, name, None) for name in ("ends_at", "next_at")}
    return timed.but(**{name: time + seconds for name, time in times.items() if time is not None})


def _health(who: str, hp: Aspect) -> Aspect:
    """HP, wounds and death as one aspect, since each accounts for the others."""

    def value(tracked: Tracked) -> object:
        wounds = (
            (each.injury, each.healed, each.location, each.damage_type, bool(each.bleeding), each.first_aid_given)
            for each in tracked.state.wounds
        )
        return hp.value(tracked), sorted(wounds), tracked.status == "dead"

    def text(tracked: Tracked) -> str:
        wounds = ", ".join(map(_wound_text, tracked.state.wounds))
        return ("dead, " if tracked.status == "dead" else "") + hp.text(tracked) + (f" ({wounds})" if wounds else "")

    def take(campaign: Campaign, tracked: Tracked) -> Campaign:
        character = (campaign := hp.take(campaign, tracked)).character(who)
        # A wound's tags and qualities are the GM's secret, so keep the GM's values.
        causes = {each.id: {"tags": each.tags, "qualities": each.qualities} for each in character.state.wounds}
        wounds = tuple(each.but(**causes.get(each.id, {})) for each in tracked.state.wounds)
        status = tracked.status if "dead" in (tracked.status, character.status) else character.status
        changed = character.but(status=status).with_state(wounds=wounds)
        return _take_condition(who, DEAD, campaign.with_character(changed), tracked)

    return Aspect(value, text, take, hp.trace)


def _wound_text(wound: Wound) -> str:
    words = (str(wound.injury - wound.healed), wound.damage_type, wound.location.lower())
    return " ".join(filter(None, (*words, "bleeding" if wound.bleeding else "")))


def _condition(sheet: Sheet, like: Condition) -> Aspect:
    def own(tracked: Tracked) -> list[Condition]:
        return [each for each in tracked.state.conditions if each.kind == like.kind]

    def text(tracked: Tracked) -> str:
        names = ", ".join(condition_name(sheet, each) for each in own(tracked))
        return names or f"no {condition_name(sheet, like)}"

    return Aspect(
        lambda tracked: sorted((each.level, each.modifier) for each in own(tracked)),
        text,
        partial(_take_condition, sheet.character.id, like.kind),
    )


def _take_condition(who: str, kind: str, campaign: Campaign, tracked: Tracked) -> Campaign:
    others = (each for each in campaign.character(who).state.conditions if each.kind != kind)
    conditions = (*others, *(each for each in tracked.state.conditions if each.kind == kind))
    return campaign.changing(who, lambda character: character.with_state(conditions=conditions))


def _countdown(who: str, label: str) -> Aspect:
    def own(tracked: Tracked) -> list[Countdown]:
        return [each for each in tracked.countdowns if each.label == label]

    def take(campaign: Campaign, tracked: Tracked) -> Campaign:
        others = (each for each in campaign.countdowns if (each.character, each.label) != (who, label))
        return campaign.but(countdowns=(*others, *own(tracked)))

    return Aspect(
        lambda each: len(own(each)), lambda each: f"{label} {'running' if own(each) else 'not running'}", take
    )


def _lost_dr(who: str, rows: set[str]) -> Aspect:
    def take(campaign: Campaign, tracked: Tracked) -> Campaign:
        unknown = (each for each in campaign.character(who).state.lost_dr if each.row and each.row not in rows)
        lost = (*unknown, *(each for each in tracked.state.lost_dr if not each.row or each.row in rows))
        return campaign.changing(who, lambda character: character.with_state(lost_dr=lost))

    return Aspect(
        lambda tracked: sorted((each.row, each.location, each.points) for each in tracked.state.lost_dr),
        lambda tracked: f"{sum(each.points for each in tracked.state.lost_dr)} DR lost",
        take,
    )


def _points_spent(who: str, before: Number) -> Aspect:
    def text(tracked: Tracked) -> str:
        spent = tracked.points_spent - before
        return f"{points_text(max(spent, -spent))} {'gained' if spent < 0 else 'spent'}"

    def take(campaign: Campaign, tracked: Tracked) -> Campaign:
        back = campaign.character(who).points_spent_in_play - tracked.points_spent
        return with_ledger_line(campaign, who, back, "Tracked in play", in_play=True)

    return Aspect(lambda tracked: tracked.points_spent, text, take)


def _take_count(who: str, field: str, key: str, campaign: Campaign, tracked: Tracked) -> Campaign:
    counts = {name: count for name, count in getattr(campaign.character(who).state, field).items() if name != key}
    if count := getattr(tracked.state, field).get(key):
        counts[key] = count
    return campaign.changing(who, lambda character: character.with_state(**{field: counts}))


def _take_used_up(who: str, key: str, campaign: Campaign, tracked: Tracked) -> Campaign:
    character = campaign.character(who)
    more = tracked.state.used_up.get(key, 0) - character.state.used_up.get(key, 0)
    campaign = campaign.with_character(character.but(build=with_fewer(character.build, key, more)))
    return _take_count(who, "used_up", key, campaign, tracked)


def _shots_text(weapon: str, shots: int) -> str:
    return f"{weapon}: {counted(shots, 'shot')} since loading" if shots else f"{weapon} loaded"


def _uses_text(name: str, uses: int) -> str:
    return f"{name}: {counted(uses, 'use')} spent"


def _damage_text(name: str, points: int) -> str:
    return f"{name}: {points} damage"


def _used_up_text(name: str, before: Number, total: Number) -> str:
    return f"{name}: {number_text(total - before)} used up"


def _counter_text(name: str, count: Number) -> str:
    return f"{name.replace('_', ' ')} {number_text(count)}"
