"""Adding and ending conditions, grapples and death."""

from collections.abc import Callable

from gurps_desk.core.units import duration_text
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.effect import ConditionKind, Plain
from gurps_desk.model.state import Condition
from gurps_desk.model.task import Moment
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.lookups import combatant_in, combatants_of
from gurps_desk.play.state.spent_spells import drop_ended_spells
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.scope import Situation
from gurps_desk.rules.secret_names import is_from_a_trait

DEAD = "dead"
GRAPPLED = "grappled"
"""The two conditions that the engine itself acts on. Every edition declares them."""


def condition_name(sheet: Sheet, condition: Condition) -> str:
    kind = sheet.rules.conditions.get(condition.kind)
    name = kind.name if kind else condition.kind
    level = f" {condition.level}" if kind and kind.has_levels else ""
    return name + level + (" (next round)" if condition.next_round else "")


def duration_kind(sheet: Sheet, condition: Condition) -> str:
    """How long the condition lasts. One that lasts until a foe's turn counts as lasting for the fight."""
    kind = sheet.rules.conditions.get(condition.kind)
    return "until_removed" if kind is None else "fight" if kind.lasts == "until_foes_turn" else kind.lasts


def ends_in_a_roll(sheet: Sheet, kind: str) -> bool:
    """Whether a roll is made when this condition's time runs out, which may renew it."""
    checks = (each for each in sheet.rules.checks.values() if each.moment == "expired" and each.roll)
    return any(sheet.flag(f"{each.id}.due", Situation({"ended": kind})) for each in checks)


def is_dead(sheet: Sheet) -> bool:
    return sheet.character.status == "dead" or bool(sheet.condition_level(DEAD))


def fall_or_revival(before: Sheet, after: Sheet) -> str:
    """The moment that a change of conditions triggers: `felled`, `revived`, or empty for none."""
    return "" if before.out == after.out else "felled" if after.out else "revived"


def too_late_this_round(campaign: Campaign, character_id: str, kind: ConditionKind) -> bool:
    """Whether a condition that lasts a round must wait for the next one."""
    combatant, fight = combatant_in(campaign, character_id), campaign.fight
    if not (fight and combatant and kind.lasts == "round"):
        return False
    in_turn = character_id in (fight.turn, fight.interrupted) and not kind.sets_order
    return not fight.round or (combatant.acted and not in_turn)


def _with_times(campaign: Campaign, sheet: Sheet, condition: Condition, seconds: int | None) -> Condition:
    """The condition, with when it starts, recurs and ends."""
    who, kind = sheet.character.id, sheet.rules.conditions.get(condition.kind)
    if kind and seconds is None and kind.seconds and not kind.real_time:
        seconds = sheet.whole(kind, kind.seconds)
    if seconds:
        condition = condition.but(ends_at=campaign.clock + max(1, seconds))
    if kind is None:
        return condition
    if kind.every:
        running = (each.next_at for each in sheet.state.conditions if each.kind == kind.id)
        condition = condition.but(next_at=next(running, None) or next_interval(sheet, kind.id, campaign.clock))
    if kind.lasts == "through_next_turn":
        in_turn = campaign.fight and who in (campaign.fight.turn, campaign.fight.interrupted)
        condition = condition.but(turn_ends_left=2 if in_turn else 1)
    return condition.but(next_round=too_late_this_round(campaign, who, kind))


def add_condition(draft: Draft, character_id: str, condition: Condition, seconds: int | None = None) -> None:
    sheet = draft.sheet(character_id)
    kind, timed = sheet.rules.conditions.get(condition.kind), bool(seconds)
    condition = _with_times(draft.campaign, sheet, condition, seconds)
    held = sheet.state.conditions
    same = [each for each in held if (each.kind, each.next_round) == (condition.kind, condition.next_round)]
    same = [each for each in same if each.other == condition.other]
    if same and kind and not kind.has_levels:
        # A condition with no levels restarts if it is given again with a duration.
        held, condition = tuple(each for each in held if each not in same), condition.but(level=int(timed))
    if condition.level <= 0:
        return
    draft.set_state(character_id, conditions=(*held, condition))
    seconds = condition.ends_at and condition.ends_at - draft.campaign.clock
    until = ", with a roll in" if seconds and ends_in_a_roll(sheet, condition.kind) else " for"
    span = f"{until} {duration_text(seconds)}" if seconds else ""
    total = f", making {sum(each.level for each in (*same, condition))}" if same and kind and kind.has_levels else ""
    toward = f", toward {draft.name(condition.other)}" if condition.other and kind and kind.pair else ""
    text = f": {condition_name(sheet, condition)}{toward}{span}{total}"
    # Anyone can see a foe fall, though not for how long.
    seen = f": {condition_name(sheet, condition)}" if kind and kind.out and not kind.has_levels else ""
    draft.say(character_id, text, kind="injury" if kind and kind.out else "note", veiled=seen)
    if condition.kind == DEAD:
        _die(draft, character_id)
    if kind and kind.out:
        release_grapple(draft, character_id)
    if not same:
        queue_moment(draft, character_id, "began", {"began": condition.kind})
    if kind and kind.out and not sheet.out and (own := combatant_in(draft.campaign, character_id)):
        for enemy in (each for each in combatants_of(draft.campaign) if each.side != own.side):
            queue_moment(draft, enemy.character, "foe_felled", {})


def round_for(campaign: Campaign, character_id: str) -> int:
    """The number of the round, or 0 if the character is not in the fight."""
    return campaign.fight.round if campaign.fight and combatant_in(campaign, character_id) else 0


def next_interval(sheet: Sheet, kind_id: str, now: int) -> int | None:
    """The game time of the condition's next `interval` moment, if it has one."""
    kind = sheet.rules.conditions.get(kind_id)
    seconds = sheet.whole(kind, kind.every) if kind and kind.every else 0
    return now + seconds if seconds > 0 else None


def queue_moment(draft: Draft, character_id: str, moment: str, facts: dict[str, Plain]) -> None:
    """Queue the moment to be played after the current procedure, if any check is due at it."""
    if draft.sheet(character_id).any_due(moment, Situation(facts)):
        draft.then(Moment(task="moment", character=character_id, moment=moment, facts=facts))


def end_conditions(draft: Draft, character_id: str, ending: Callable[[Condition], bool], quietly: bool = False) -> None:
    held = draft.state(character_id).conditions
    if not (ended := [each for each in held if ending(each)]):
        return
    kinds, gone = draft.sheet(character_id).rules.conditions, {each.kind for each in ended}
    ended += [c for c in held if c not in ended and c.kind in kinds and kinds[c.kind].ends_with in gone]
    # By identity, since two conditions may be equal and only one of them end.
    kept = (each for each in held if not any(each is other for other in ended))
    draft.set_state(character_id, conditions=tuple(kept))
    drop_ended_spells(draft)
    if GRAPPLED in gone:
        for holder in holders_of(draft.campaign, character_id):
            draft.set_stance(holder, grappling="")
    for condition in ended:
        if condition.kind == DEAD:
            draft.change(character_id, lambda character: character.but(status="active"))
        if not quietly:
            log_condition_end(draft, character_id, condition)
    for kind in dict.fromkeys(each.kind for each in ended):
        if not draft.sheet(character_id).condition_level(kind):
            queue_moment(
                draft, character_id, "lifted", {"ended": kind, "fight.round": round_for(draft.campaign, character_id)}
            )


def log_condition_end(draft: Draft, character_id: str, condition: Condition) -> None:
    sheet = draft.sheet(character_id)
    kind, name = sheet.rules.conditions.get(condition.kind), condition_name(sheet, condition)
    # With its trait gone, there is no telling whether the players knew of it.
    with draft.secretly(kind is None and is_from_a_trait(condition.kind, sheet.rulebook)):
        draft.say(character_id, f": no longer {name.lower()}" if kind and not kind.has_levels else f": {name} ends")


def expire(draft: Draft, character_id: str, *spans: str, quietly: bool = False) -> None:
    """Lift the conditions that last for one of these spans."""
    end_conditions(draft, character_id, lambda each: duration_kind(draft.sheet(character_id), each) in spans, quietly)


def expire_at_turn_of(draft: Draft, who: str) -> None:
    """End the conditions that last until the turn of `who`. One with no other party uses its holder's turn."""
    characters = draft.campaign.characters
    concerned = {each.id for each in characters for held in each.state.conditions if (held.other or each.id) == who}
    for holder in (each.character for each in combatants_of(draft.campaign) if each.character in concerned):
        sheet = draft.sheet(holder)
        kinds, given = sheet.rules.conditions, (c for c in sheet.state.conditions if (c.other or holder) == who)
        due = [c for c in given if c.kind in kinds and kinds[c.kind].lasts == "until_foes_turn"]
        end_conditions(draft, holder, due.__contains__)


def holders_of(campaign: Campaign, character_id: str) -> list[str]:
    """The ids of those who are grappling the character."""
    return [each.id for each in campaign.characters if each.state.stance.grappling == character_id]


def release_grapple(draft: Draft, character_id: str) -> None:
    """Let go of whoever the character is grappling."""
    held = draft.campaign.character(character_id).state.stance.grappling
    if not held:
        return
    draft.set_stance(character_id, grappling="")
    if draft.campaign.find(held) and not holders_of(draft.campaign, held):
        end_conditions(draft, held, lambda condition: condition.kind == GRAPPLED)


def _die(draft: Draft, character_id: str) -> None:
    end_conditions(draft, character_id, lambda condition: condition.kind != DEAD, quietly=True)
    wounds = draft.campaign.character(character_id).state.wounds
    draft.set_state(character_id, wounds=tuple(wound.but(bleeding=None) for wound in wounds))
    draft.change(character_id, lambda character: character.but(status="dead"))
    others = tuple(each for each in draft.campaign.countdowns if each.character != character_id)
    draft.campaign = draft.campaign.but(countdowns=others)
