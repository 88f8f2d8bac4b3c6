"""Advancing and stopping the game's clock, as the GM orders it."""

from collections.abc import Collection

from gurps_desk.core.errors import DeskError
from gurps_desk.core.units import DAY
from gurps_desk.model.agenda import Procedure
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.task import PassTime
from gurps_desk.play import engine
from gurps_desk.play.state.clock_events import upcoming_events

LONGEST_ADVANCE = 3650 * DAY


def advance(campaign: Campaign, seconds: int, resting: Collection[str] = ()) -> Campaign:
    if not 0 < seconds <= LONGEST_ADVANCE:
        raise DeskError("Time can be advanced by anything from a second to ten years.")
    return engine.queue(campaign, PassTime(task="time", until=campaign.clock + seconds, resting=tuple(resting)))


def advance_to_next_event(campaign: Campaign, resting: Collection[str] = ()) -> Campaign:
    if not (events := upcoming_events(campaign)):
        raise DeskError("Nothing is counting down.")
    return engine.queue(campaign, PassTime(task="time", until=events[0].at, resting=tuple(resting)))


def clock_is_running(campaign: Campaign) -> bool:
    """Whether an advance of time that the GM ordered is still unfinished."""
    return any(isinstance(each.task, PassTime) and not each.task.between_rounds for each in campaign.agenda)


def stop_clock(campaign: Campaign) -> Campaign:
    """Cancel the rest of an advance of time. Events due at this instant are still played."""
    kept = [each for each in campaign.agenda if not isinstance(each.task, PassTime) or each.task.between_rounds]
    if not any(isinstance(each.task, PassTime) for each in kept):
        due = (event.task for event in upcoming_events(campaign) if event.at <= campaign.clock)
        kept += [Procedure(task=task) for task in due if all(each.task != task for each in kept)]
    return engine.settle(campaign.but(agenda=tuple(kept)))
