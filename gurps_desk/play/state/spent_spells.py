"""A spell is over once every condition that it left is gone."""

from gurps_desk.model.campaign import Campaign
from gurps_desk.model.magic import Casting
from gurps_desk.model.state import Condition
from gurps_desk.play.base.draft import Draft


def still_holds(campaign: Campaign, casting: Casting, ends_at: int) -> bool:
    """Whether the spell is still on. It is not once its conditions have ended, as when a dazed subject is shaken."""
    subjects = filter(None, map(campaign.find, casting.subjects))
    held = (condition for subject in subjects for condition in subject.state.conditions)
    return not casting.leaves or any(left_by(each, casting, ends_at) for each in held)


def drop_ended_spells(draft: Draft) -> None:
    """Drop the countdowns of spells that no longer hold."""
    for each in draft.campaign.countdowns:
        if each.cast and each.casting and not still_holds(draft.campaign, each.casting, each.ends_at or 0):
            draft.campaign = draft.campaign.without_countdown(each)


def left_by(condition: Condition, casting: Casting, ends_at: int) -> bool:
    return condition.kind in casting.leaves and condition.ends_at == ends_at
