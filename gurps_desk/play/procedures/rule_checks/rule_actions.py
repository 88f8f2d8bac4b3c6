"""The targets of a rule's action, and the actions that lead to no check, such as adding a condition."""

from typing import NamedTuple

from gurps_desk.core.formula import Value, as_number
from gurps_desk.core.text import normalize
from gurps_desk.model.action import COUNTING, ON_GEAR, ON_THE_ROLL, Action
from gurps_desk.model.state import Condition
from gurps_desk.model.task import TakeDamage
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.lookups import combatant_in, combatants_of, side_members
from gurps_desk.play.base.prompt import Choice, Prompt, Steps
from gurps_desk.play.procedures.rule_checks.gear_actions import act_on_gear
from gurps_desk.play.procedures.rule_checks.roll_changes import OpenRoll
from gurps_desk.play.state import conditions, postures, wounds
from gurps_desk.play.state.magic import missile_spells
from gurps_desk.rules.derived.character_facts import counter_name
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.scope import NO_SITUATION, RuleScope, Situation


class CheckContext(NamedTuple):
    """Whom a check is for, and what it is about."""

    character: str
    situation: Situation = NO_SITUATION
    weapon: str = ""
    wound: str = ""
    roll: OpenRoll | None = None
    table_results: list[int] | None = None
    """After a roll on a table: its result, and then those of any rolls that take its place."""

    def given(self, facts: dict[str, Value]) -> "CheckContext":
        return self._in(self.situation.given(facts)) if facts else self

    def against(self, foe: Sheet) -> "CheckContext":
        return self if foe is self.situation.foe else self._in(self.situation.against(foe))

    def _in(self, situation: Situation) -> "CheckContext":
        return CheckContext(self.character, situation, *self[2:])


def action_targets(draft: Draft, action: Action, context: CheckContext) -> list[CheckContext]:
    """A context for each character that the action applies to. In another's, the foe is the check's owner."""
    who, foe = context.character, context.situation.foe
    if action.whom == "self" or action.do in ON_THE_ROLL or (action.whom == "side" and action.do in COUNTING):
        return [context]
    if action.whom == "side":
        return [context, *action_targets(draft, action.but(whom="allies"), context)]
    if action.whom == "foe":
        others = [foe.character.id] if foe and draft.campaign.find(foe.character.id) else []
    else:
        own = combatant_in(draft.campaign, who)
        others = [
            each.character
            for each in combatants_of(draft.campaign)
            if own and each is not own and (each.side == own.side) == (action.whom == "allies")
            if not draft.sheet(each.character).out
        ]
    return [CheckContext(other, context.situation.against(draft.sheet(who))) for other in others]


def apply_action(
    draft: Draft, cause: str, action: Action, amount: int, seconds: int | None, subject: CheckContext, scope: RuleScope
) -> None:
    """Apply an action that needs no prompt. `scope` belongs to the character whose check it is."""
    who = subject.character
    other = _other_party(draft.sheet(who), action, subject)
    match action.do:
        case "condition":
            conditions.add_condition(draft, who, Condition(kind=action.name, level=amount, other=other), seconds)
        case "end":
            conditions.end_conditions(draft, who, lambda each: each.kind == action.name and other in ("", each.other))
        case "posture":
            postures.force_posture(draft, who, action.name)
        case "count" | "set":
            _count(draft, who, action, amount, scope)
        case "damage" if amount > 0:
            draft.then(_damage(subject, cause, action, amount, scope))
        case "say":
            draft.say(who, scope.words(action.text))
        case "maim":
            wounds.maim(draft, who, str(subject.situation.facts.get("location.name", "")))
        case "stop_bleeding":
            wounds.stop_bleeding(draft, who, subject.wound)
        case do if do in (*ON_GEAR, "unready"):
            limit = scope.whole(action.limit) if action.limit else None
            act_on_gear(draft, who, action, amount, limit, subject.weapon, subject.situation)
        case "lose_aim" if draft.state(who).stance.focus:
            draft.set_stance(who, focus=None)
            draft.say(who, "loses the aim")
        case "lose_concentration":
            _break_off_spells(draft, who)


def choose_posture(draft: Draft, who: str, cause: str) -> Steps[None]:
    sheet = draft.sheet(who)
    others = {key: name for key, name in sheet.rules.choices("postures").items() if key != sheet.state.posture}
    choices = tuple(Choice(key, name) for key, name in others.items())
    likely = next(iter(others), "")
    answer = yield Prompt("choice", f"posture:{who}", f"{cause}: which posture?", who, choices=choices, likely=likely)
    if not answer.skipped and answer.choice in others:
        postures.set_posture(draft, who, answer.choice)


def _break_off_spells(draft: Draft, who: str) -> None:
    missile_spells.detonate_held_missile(draft, who)
    for countdown in draft.campaign.countdowns:
        if countdown.character == who and countdown.being_cast:
            draft.campaign = draft.campaign.without_countdown(countdown)
            draft.say(who, f"breaks off: {countdown.label}")


def _damage(subject: CheckContext, cause: str, action: Action, amount: int, scope: RuleScope) -> TakeDamage:
    blast = action.whom == "nearby" and "explosion" in normalize(action.text)
    return TakeDamage(
        task="damage",
        character=subject.character,
        distance=as_number(subject.situation.facts["hit.distance"]) if blast else 0,
        amount=str(amount),
        damage_type=action.name,
        location=str(scope.evaluate(action.key)) if action.key else "",
        tags=tuple(filter(None, map(normalize, scope.words(action.text).split(",")))),
        cause=cause,
    )


def _other_party(sheet: Sheet, action: Action, subject: CheckContext) -> str:
    """The foe's id, if the action's condition is toward someone or lasts until their turn. Otherwise empty."""
    kind, foe = sheet.rules.conditions.get(action.name), subject.situation.foe
    return foe.character.id if foe and kind and (kind.pair or kind.lasts == "until_foes_turn") else ""


def _count(draft: Draft, who: str, action: Action, amount: int, scope: RuleScope) -> None:
    """Add to a counter, or set it. Setting `wear` also clears its keyed counters, such as `wear torso`.

    Everyone on a side holds a copy of its counter. The first member's copy is the one read, so latecomers catch up.
    """
    name = counter_name(action.name, scope.evaluate(action.key) if action.key else "")
    side = side_members(draft.campaign, who) if action.whom == "side" else []
    holders = side or [who]
    total = amount + (0 if action.do == "set" else draft.sheet(holders[0]).state.counters.get(name, 0))
    start = draft.campaign
    for holder in holders:
        before = draft.state(holder).counters
        kept = {each: n for each, n in before.items() if not (action.do == "set" and f"{each} ".startswith(f"{name} "))}
        draft.set_state(holder, counters={each: n for each, n in {**kept, name: total}.items() if n})
    # The book's rules set a counter only for their own bookkeeping.
    quiet = action.do == "set" and draft.sheet(who).rules.is_from_the_book(scope.rule)
    if draft.campaign is not start and not quiet:
        draft.say(who, f": {name.replace('_', ' ')} is now {total}{' for the whole side' if side else ''}")
