"""Spending a turn on casting or readying, and breaking off a casting or a reload that takes several."""

from gurps_desk.model.effect import Maneuver
from gurps_desk.model.fight import Countdown
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.state.attacks.turn_choices import maneuvers_taken
from gurps_desk.play.state.participants import is_fighting, whose_turn
from gurps_desk.rules.derived.sheet import Sheet


def maneuver_for(sheet: Sheet, action: str) -> Maneuver | None:
    return next((each for each in sheet.rules.maneuvers.values() if each.action == action), None)


def long_action_of(draft: Draft, who: str) -> Countdown | None:
    """The casting or reload that takes up the character's turns."""
    own = (each for each in draft.campaign.countdowns if each.character == who and each.turns_left is not None)
    return next((each for each in own if each.readies or each.casting), None)


def spend_turn(draft: Draft, who: str, action: str) -> None:
    """Take the maneuver for `action`. Out of turn, it only breaks off any long action."""
    if not is_fighting(draft.campaign, who):
        return
    abandon_long_action(draft, who)
    if whose_turn(draft.campaign) == who:
        sheet = draft.sheet(who)
        maneuver, taken = maneuver_for(sheet, action), maneuvers_taken(sheet) + 1
        draft.set_stance(who, maneuver=maneuver.id if maneuver else "", maneuvers_taken=taken, attacks=0)


def abandon_long_action(draft: Draft, who: str) -> None:
    while countdown := long_action_of(draft, who):
        draft.campaign = draft.campaign.without_countdown(countdown)
        draft.say(who, f"breaks off: {countdown.label}")


def abandon_reload_if_dropped(draft: Draft, who: str) -> None:
    """Break off a reload whose weapon has been dropped or broken."""
    if (countdown := long_action_of(draft, who)) and countdown.readies:
        weapon = draft.sheet(who).attack(countdown.readies)
        if weapon is None or weapon.owner.id in draft.state(who).dropped:
            abandon_long_action(draft, who)
