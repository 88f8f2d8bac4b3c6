"""Spending a turn on casting or readying, and breaking off what takes several: a casting, a reload or a treatment."""

from gurps_desk.model.campaign import Campaign
from gurps_desk.model.effect import Maneuver
from gurps_desk.model.fight import Countdown
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.attacks.turn_choices import maneuvers_taken
from gurps_desk.play.state.participants import fight_is_on, is_fighting, whose_turn
from gurps_desk.rules.derived.sheet import Sheet


def maneuver_for(sheet: Sheet, action: str) -> Maneuver | None:
    return next((each for each in sheet.rules.maneuvers.values() if each.action == action), None)


def long_action_of(campaign: Campaign, who: str) -> Countdown | None:
    """The casting or reload that takes up the character's turns."""
    own = (each for each in campaign.countdowns if each.character == who)
    return next((each for each in own if each.readies or each.being_cast), None)


def spend_turn(draft: Draft, who: str, action: str) -> None:
    """Take the maneuver for `action`. Out of turn, it only breaks off any long action."""
    if not fight_is_on(draft.campaign):
        return
    abandon_long_action(draft, who)
    abandon_treatments(draft, who)
    if whose_turn(draft.campaign) == who:
        sheet = draft.sheet(who)
        maneuver, taken = maneuver_for(sheet, action), maneuvers_taken(sheet) + 1
        draft.set_stance(who, maneuver=maneuver.id if maneuver else "", maneuvers_taken=taken, attacks=0)


def abandon_long_action(draft: Draft, who: str) -> None:
    while countdown := long_action_of(draft.campaign, who):
        _break_off(draft, countdown)


def treatments_in_fight(campaign: Campaign, who: str) -> list[Countdown]:
    """The treatments that a combatant is giving, or will give next."""
    giving = [each for each in campaign.countdowns if each.character == who and each.treatment]
    return giving if giving and is_fighting(campaign, who) else []


def stops_treating(strike: Strike) -> bool:
    """Whether the declared maneuver takes a healer from the patient. Concentrating or kneeling does not."""
    if (maneuver := strike.maneuver) is None:
        return False
    stays_at_work = maneuver.action in ("none", "concentrate", "posture") and not maneuver.family
    return not stays_at_work or strike.movement.goes_somewhere


def abandon_treatments(draft: Draft, who: str) -> None:
    for countdown in treatments_in_fight(draft.campaign, who):
        _break_off(draft, countdown)


def abandon_reload_if_dropped(draft: Draft, who: str) -> None:
    """Break off a reload whose weapon has been dropped or broken."""
    if (countdown := long_action_of(draft.campaign, who)) and countdown.readies:
        weapon = draft.sheet(who).attack(countdown.readies)
        if weapon is None or weapon.owner.id in draft.state(who).dropped:
            abandon_long_action(draft, who)


def _break_off(draft: Draft, countdown: Countdown) -> None:
    draft.campaign = draft.campaign.without_countdown(countdown)
    draft.say(countdown.character, f"breaks off: {countdown.label}")
