"""Adding a line to the point ledger, and spending character points in play."""

from gurps_desk.core.numbers import Number, number_text, points_text
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Award
from gurps_desk.play.base.dates import date_text
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.rules.derived.points import points_of
from gurps_desk.rules.derived.wealth import with_wealth_settled


def with_ledger_line(
    campaign: Campaign, character_id: str, points: Number, reason: str, *, in_play: bool = False
) -> Campaign:
    """Add a line to the character's point ledger, with the current game date."""
    line = Award(points=points, reason=reason, date=date_text(campaign.calendar, campaign.clock), in_play=in_play)
    if points > 0:
        campaign = campaign.with_character(with_wealth_settled(sheet_in(campaign, character_id)))
    return campaign.changing(character_id, lambda character: character.but(ledger=(*character.ledger, line)))


def spend_character_points(draft: Draft, who: str, points: int, reason: str) -> None:
    """Spend points, or award them if negative. The lock on spending applies only to building, and is ignored."""
    if not points:
        return
    verb = "spends" if points > 0 else "gains"
    change = f"{verb} {points_text(abs(points))} ({reason})"
    draft.campaign = with_ledger_line(draft.campaign, who, -points, reason, in_play=True)
    left = number_text(points_of(draft.sheet(who)).unspent.value)
    draft.say(who, f"{change}: {left} unspent", veiled=f"{verb} points")
