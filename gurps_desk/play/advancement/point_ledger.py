"""The point ledger: awarding points, and converting them to money or anything else."""

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number, number_text, points_text, signed, simplify
from gurps_desk.core.units import money_text
from gurps_desk.model.campaign import Campaign
from gurps_desk.play.advancement.spending_lock import refuse_if_locked
from gurps_desk.play.base.log_visibility import announce
from gurps_desk.play.state.character_points import with_ledger_line
from gurps_desk.rules.derived.points import points_of
from gurps_desk.rules.derived.sheet import sheet_of


def award(campaign: Campaign, character_id: str, points: Number, reason: str) -> Campaign:
    """Award points outside a session's close. A negative number deducts them."""
    if not points:
        raise DeskError("An award needs a number of points other than 0.")
    name, reason = campaign.character(character_id).name, reason.strip() or "Award"
    campaign = with_ledger_line(campaign, character_id, points, reason)
    return announce(campaign, [character_id], f"{name}: {signed(points)} to points ({reason})")


def convert(campaign: Campaign, character_id: str, points: Number, rate: Number, into: str = "") -> Campaign:
    """Trade unspent points for `rate` units of `into` each. An empty `into` means money, which is added to cash."""
    character = campaign.character(character_id)
    refuse_if_locked(campaign, character)
    if points <= 0 or rate <= 0:
        raise DeskError("The points and the rate must both be above 0.")
    if points > (unspent := points_of(sheet_of(character, campaign.rulebook)).unspent.value):
        raise DeskError(f"{character.name} has only {points_text(max(0, unspent))} unspent.")
    gain, into = simplify(points * rate), into.strip()
    if into:
        deal = f"{number_text(gain)} {into}, at {number_text(rate)} a point"
    else:
        deal = f"{money_text(gain)}, at {money_text(rate)} a point"
        campaign = campaign.with_character(character.with_build(cash=character.build.cash + gain))
    campaign = with_ledger_line(campaign, character_id, -points, f"Converted to {deal}")
    return announce(campaign, [character_id], f"{character.name} converts {points_text(points)} to {deal}")
