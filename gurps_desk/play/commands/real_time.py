"""Conditions that last for a span of real time. Procedures are replayed, so they cannot read that clock themselves."""

from gurps_desk.model.campaign import Campaign
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.state import conditions


def update_real_time_conditions(campaign: Campaign, now: int) -> Campaign:
    """Start the timers of new real-time conditions, and end any that have expired. `now` is a Unix time."""
    draft = Draft(campaign)
    for who in (each.id for each in campaign.characters if each.state.conditions):
        sheet, timed = draft.sheet(who), []
        for condition in sheet.state.conditions:
            kind = sheet.rules.conditions.get(condition.kind)
            if kind and kind.real_time and kind.seconds and condition.real_end is None:
                timed.append(condition.but(real_end=now + sheet.scope(kind).whole(kind.seconds)))
            else:
                timed.append(condition)
        draft.set_state(who, conditions=tuple(timed))
        conditions.end_conditions(draft, who, lambda each: each.real_end is not None and each.real_end <= now)
    return draft.campaign
