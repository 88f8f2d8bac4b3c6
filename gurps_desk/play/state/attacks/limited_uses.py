"""Attacks that must recharge, or can be made only so often in a day. Each wait is a countdown that the GM can end."""

from gurps_desk.core.units import DAY, duration_text
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.fight import Countdown
from gurps_desk.play.base.draft import Draft
from gurps_desk.rules.derived.attacks import Attack


def recharge_refusal(campaign: Campaign, attack: Attack) -> str:
    """Why the attack cannot be made yet; empty if it can."""
    for key, (allowed, _, _) in _limits(attack).items():
        owner = attack.sheet.character.id
        waits = [each.ends_at or 0 for each in campaign.countdowns if (each.character, each.limits) == (owner, key)]
        if len(waits) >= allowed:
            return f"{attack.name} can be used again in {duration_text(max(1, min(waits) - campaign.clock))}"
    return ""


def note_use(draft: Draft, attack: Attack) -> None:
    who = attack.sheet.character.id
    for key, (_, seconds, what) in _limits(attack).items():
        label, ends_at = f"{attack.name}: {what}", draft.campaign.clock + seconds
        wait = Countdown(id=draft.new_id(), label=label, character=who, ends_at=ends_at, limits=key)
        draft.campaign = draft.campaign.with_countdown(wait)
        draft.say(who, f": {label}, {duration_text(seconds)}")


def _limits(attack: Attack) -> dict[str, tuple[int, int, str]]:
    """By limit: how many countdowns may run at once, their seconds, and their label. A row's attacks share them."""
    special, row = attack.special, attack.owner.id
    limits = {
        f"{row} recharge": (1, special.recharge, "recharge"),
        f"{row} day": (special.uses_a_day, DAY, "wait for a spent use"),
    }
    return {key: limit for key, limit in limits.items() if limit[0] and limit[1]}
