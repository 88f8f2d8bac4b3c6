"""Spells that are on. Each is a countdown on its caster, which ends at the same instant as its subjects' conditions."""

from gurps_desk.model.campaign import Campaign
from gurps_desk.model.fight import Countdown
from gurps_desk.model.magic import Casting
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.state import conditions
from gurps_desk.play.state.spent_spells import left_by, still_holds
from gurps_desk.play.state.weapon_state import without_spell_held


def spells_on(campaign: Campaign, caster_id: str) -> list[Countdown]:
    own = (each for each in campaign.countdowns if each.cast and each.character == caster_id)
    return [each for each in own if each.casting and still_holds(campaign, each.casting, each.ends_at or 0)]


def extend(draft: Draft, casting: Casting, ended_at: int, ends_at: int) -> None:
    for subject in filter(None, map(draft.campaign.find, casting.subjects)):
        held = subject.state.conditions
        kept = tuple(each.but(ends_at=ends_at) if left_by(each, casting, ended_at) else each for each in held)
        draft.set_state(subject.id, conditions=kept)


def put_out_jet(draft: Draft, who: str, casting: Casting) -> None:
    """Take away the attack of a jet spell that has ended."""
    if any(each.owner.id == casting.spell and each.is_jet_spell for each in draft.sheet(who).attacks):
        draft.change(who, lambda caster: without_spell_held(caster, casting.spell))


def drop_jets(draft: Draft, who: str, only: str = "") -> None:
    """Drop the countdowns of the caster's jets, or of `only` that spell, so that no upkeep is asked for them."""
    jets = {each.owner.id for each in draft.sheet(who).attacks if each.is_jet_spell and only in ("", each.owner.id)}
    for each in spells_on(draft.campaign, who):
        if each.casting and each.casting.spell in jets:
            draft.campaign = draft.campaign.without_countdown(each)


def lift(draft: Draft, countdown: Countdown) -> None:
    """End the conditions that a spell has left, when it is cancelled early."""
    if countdown.cast and (casting := countdown.casting):
        put_out_jet(draft, countdown.character, casting)
        for subject in filter(None, map(draft.campaign.find, casting.subjects)):
            conditions.end_conditions(draft, subject.id, lambda each: left_by(each, casting, countdown.ends_at or 0))
