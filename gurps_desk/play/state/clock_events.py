"""The events due on the game clock: countdowns, bleeding rolls and conditions that recur or run out."""

from typing import NamedTuple

from gurps_desk.core.units import HOUR, duration_text
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.task import Bleed, Moment, RunOut, Task
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.state.conditions import condition_name


class Event(NamedTuple):
    at: int
    character: str
    label: str
    task: Task


def clock_reading(campaign: Campaign) -> str:
    """The game clock as text, to the second however old the campaign is: `175 days 5 h 10 s`."""
    past_the_hour = campaign.clock % HOUR
    parts = [each for each in (campaign.clock - past_the_hour, past_the_hour) if each]
    return " ".join(map(duration_text, parts or [0]))


def upcoming_events(campaign: Campaign) -> list[Event]:
    """Every event, soonest first. Countdowns win ties, so a bandage is finished before a simultaneous bleeding roll."""
    events = [
        Event(each.ends_at, each.character, each.label, RunOut(task="run_out", countdown=each.id))
        for each in campaign.countdowns
        if each.ends_at is not None
    ]
    for character in campaign.characters:
        if character.state.wounds or character.state.conditions:
            events += _events_of(campaign, character)
    return sorted(events, key=lambda event: event.at)


def _events_of(campaign: Campaign, character: Character) -> list[Event]:
    who, events = character.id, []
    for wound in character.state.wounds:
        if wound.bleeding:
            label = "Bleeding roll" if wound.bleeding.needs_rolls else "Bleeding stops"
            events.append(Event(wound.bleeding.next_at, who, label, Bleed(task="bleed", character=who, wound=wound.id)))
    for condition in character.state.conditions:
        if condition.next_at is not None:
            task = Moment(task="moment", character=who, moment="interval", facts={"recurring": condition.kind})
            events.append(Event(condition.next_at, who, condition_name(sheet_in(campaign, who), condition), task))
        if condition.ends_at is not None:
            task = Moment(task="moment", character=who, moment="expired", facts={"ended": condition.kind})
            events.append(Event(condition.ends_at, who, condition_name(sheet_in(campaign, who), condition), task))
    return events
