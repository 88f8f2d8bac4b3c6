"""The other party in a check or action: who it is, their half of a Quick Contest, and their roll to resist."""

from gurps_desk.core.text import normalize
from gurps_desk.core.working import Worked
from gurps_desk.model.action import Action
from gurps_desk.model.declaration import Declaration
from gurps_desk.model.effect import Check, Named
from gurps_desk.model.payload import Payload
from gurps_desk.model.task import TakeTurn
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.log_visibility import Secrets
from gurps_desk.play.base.prompt import Choice, Prompt, Steps
from gurps_desk.play.base.success import Result, contest_margin
from gurps_desk.play.procedures.rule_checks.rule_actions import CheckContext
from gurps_desk.play.procedures.success_rolls import fail_for_lack_of_skill, success_roll
from gurps_desk.play.state import turn_order
from gurps_desk.play.state.attacks.payload_exposure import Exposure, is_secretly_immune
from gurps_desk.play.state.roll_prompts import named_prompt
from gurps_desk.play.state.roll_targets import RollBasis, basis_or_default, roll_target
from gurps_desk.rules.damage_phrases import tags_in
from gurps_desk.rules.derived.hands import in_hand
from gurps_desk.rules.evaluation.scope import RuleScope, Situation


def with_opponent(draft: Draft, cause: str, context: CheckContext) -> Steps[CheckContext | None]:
    """The context with an opponent, asking for one if the moment has no other party. None if there is nobody."""
    who, campaign = context.character, draft.campaign
    if context.situation.foe:
        return context if campaign.find(context.situation.foe.character.id) else None
    others = turn_order.opponents(campaign, who) or [
        each.id for each in campaign.characters if each.id != who and each.status == "active"
    ]
    if len(others) > 1:
        last = campaign.character(who).state.declaration.target
        choices, title = tuple(Choice(each, draft.name(each)) for each in others), f"{cause}: against whom?"
        likely = last if last in others else others[0]
        answer = yield Prompt("choice", f"opponent:{who}", title, who, choices=choices, likely=likely)
        others = [] if answer.skipped else [answer.choice]
    return context.against(draft.sheet(others[0])) if others else None


def queue_free_attack(draft: Draft, source: Named, context: CheckContext) -> Steps[None]:
    """Queue a free attack at the other party or, if that one is down, at another enemy.

    A free attack leads to another only once its target is down, so that the chain must end.
    """
    who, foe = context.character, context.situation.foe
    enemies = turn_order.opponents(draft.campaign, who)
    standing = foe and foe.character.id in enemies
    if standing and context.situation.facts.get("attack.given_by"):
        draft.say(who, "gets no free attack from a free attack")
        return
    if not enemies:
        return
    context = context if standing else CheckContext(who, weapon=context.weapon)
    sheet = draft.sheet(who)
    weapon = sheet.attack(context.weapon) or in_hand(sheet)
    aimed = yield from with_opponent(draft, sheet.rules.name_of(source.id), context)
    if aimed and aimed.situation.foe:
        target = aimed.situation.foe.character.id
        card = Declaration(weapon=weapon.weapon.id if weapon else "", target=target, given_by=source.id)
        draft.then(TakeTurn(task="free_attack", character=who, declaration=card))


def oppose(draft: Draft, check: Check, context: CheckContext, own: Result) -> Steps[Result | None]:
    """Roll the other party's half of a contest. In the result, success means victory. None if the roll is skipped."""
    who, other = context.character, context.situation.foe
    if not (other and check.opposed_by and draft.sheet(who).rules.defines(check)):
        return None
    foe = other.character.id
    scope = draft.sheet(who).scope(check, context.situation)
    name, modifier = str(scope.evaluate(check.opposed_by)), scope.number(check.opposing_modifier)

    def target(basis: RollBasis) -> Worked:
        return (
            roll_target(draft.sheet(foe), basis, Situation(foe=draft.sheet(who))).plus(modifier, check.name).floored()
        )

    def build() -> Prompt:
        return named_prompt(draft.sheet(foe), f"resist:{foe}", f"Resisting {check.name}", name, target)

    if (basis := basis_or_default(draft.sheet(foe), name)) is None:
        fail_for_lack_of_skill(draft, foe, f"Resisting {check.name}", name)
        return own
    if (theirs := (yield from success_roll(draft, build, basis.skill))) is None:
        return None
    margin = contest_margin(own, theirs)
    with draft.secretly(bool(Secrets(draft.campaign).named_in(check.name, [who]))):
        say_who_won(draft, who, foe, margin)
    return Result(margin > 0, margin, own.critical and own.success == (margin > 0), own.total)


def say_who_won(draft: Draft, first: str, second: str, margin: int) -> None:
    """Log a Quick Contest's winner. A player's margin over an NPC is veiled, as it would reveal the NPC's skill."""
    winner, loser = (first, second) if margin > 0 else (second, first)
    with draft.secretly(not Secrets(draft.campaign).hidden.isdisjoint((first, second))):
        if not margin:
            draft.say("", "The Quick Contest is a tie", veiled="The Quick Contest is a tie")
        elif [draft.campaign.character(each).role for each in (winner, loser)] == ["player", "npc"]:
            text = f"{draft.name(winner)} wins the Quick Contest"
            draft.say("", f"{text} by {abs(margin)}", veiled=text)
        else:
            draft.say(winner, f"wins the Quick Contest by {abs(margin)}", veiled="wins the Quick Contest")


def resists_action(draft: Draft, cause: str, action: Action, subject: CheckContext, scope: RuleScope) -> Steps[bool]:
    """Whether the subject is immune to the action, or resists it, as it would a part of a special attack."""
    who, gives = subject.character, action.do == "condition"
    payload = Payload(
        part="linked",
        condition=action.name if gives else "",
        dice="1" if action.do == "damage" else "",
        damage_type=action.name if action.do == "damage" else "",
        tags=("follow-up", *tags_in(normalize(scope.words(action.text)))) if action.do != "say" else (),
        resisted_by=action.resisted_by,
        resist_modifier=scope.whole(action.modifier),
    )
    exposure = Exposure(who, Situation(foe=subject.situation.foe)).to(payload, draft.sheet(who))
    if (victim := draft.sheet(who)).flag("immune", exposure.situation):
        with draft.secretly(is_secretly_immune(victim, exposure.situation)):
            draft.say(who, f"is immune to {cause}", veiled="is not affected")
        return True
    result = yield from success_roll(
        draft, lambda: exposure.resist_prompt(payload, draft.sheet(who), f"resist:{who}", f"Resisting {cause}")
    )
    return result is None or result.success
