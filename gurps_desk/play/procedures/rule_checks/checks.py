"""Playing the checks that rules attach to moments, and the actions they lead to."""

from collections.abc import Iterable

from gurps_desk.core.dice import THREE_DICE
from gurps_desk.core.formula import Value
from gurps_desk.model.action import CHARACTER_POINTS, CHOSEN, ON_THE_ROLL, Action
from gurps_desk.model.effect import Check, Named, Plain, actions_of
from gurps_desk.model.state import PART_OF_AN_FP
from gurps_desk.model.task import Moment
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.prompt import Steps
from gurps_desk.play.base.success import Result
from gurps_desk.play.procedures.rule_checks import contests, rule_actions
from gurps_desk.play.procedures.rule_checks.check_rolls import ask_if_wanted, first_outcome, number_for, roll_for
from gurps_desk.play.procedures.rule_checks.nearby import ask_who_is_nearby
from gurps_desk.play.procedures.rule_checks.roll_changes import change_roll
from gurps_desk.play.procedures.rule_checks.rule_actions import CheckContext
from gurps_desk.play.state import conditions, pools
from gurps_desk.play.state.character_points import spend_character_points
from gurps_desk.play.state.participants import is_fighting
from gurps_desk.play.state.roll_prompts import dice_prompt, total_of
from gurps_desk.play.state.weapon_state import table_situation
from gurps_desk.rules.catalogue.attack_order import role_at
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.scope import NO_SITUATION, Situation

MOST_REPEATS = 50
_DEEPEST_CHAIN = 12
_MOST_ACTIONS = 1000


def play_checks(draft: Draft, name: str, context: CheckContext) -> Steps[dict[str, Value]]:
    """Play every check that is due. Returns `passed.<id>` and `failed.<id>` for later steps to see."""
    facts: dict[str, Value] = {}
    if not (due := draft.sheet(context.character).rules.checks_at(name)):
        return facts
    foe = context.situation.foe
    if (role := role_at(name)) == "defender":
        context = context.given({"roll.reaction": True})
    elif role and foe and draft.campaign.find(foe.character.id):
        # The target as the attack has left them.
        context = context.against(draft.sheet(foe.character.id))
    waiting = iter(due)
    while found := _first_due(draft, waiting, context.given(facts)):
        if (result := (yield from _play_due_check(draft, *found))) is not None:
            facts[f"{'passed' if result.success else 'failed'}.{found[0].id}"] = True
    return facts


def any_passed(facts: dict[str, Value]) -> bool:
    return any(name.startswith("passed.") for name in facts)


def any_failed(facts: dict[str, Value]) -> bool:
    return any(name.startswith("failed.") for name in facts)


def moments_due(draft: Draft, name: str, characters: Iterable[str], facts: dict[str, Plain]) -> list[Moment]:
    """A task for each of the characters whose rules have a check at this moment."""
    concerned = (who for who in characters if draft.sheet(who).rules.checks_at(name))
    return [Moment(task="moment", character=who, moment=name, facts=facts) for who in concerned]


def play_check(draft: Draft, check: Check, context: CheckContext) -> Steps[Result | None]:
    due = _first_due(draft, [check], context)
    return (yield from _play_due_check(draft, *due)) if due else None


def _first_due(draft: Draft, checks: Iterable[Check], context: CheckContext) -> tuple[Check, CheckContext] | None:
    for each in draft.campaign.countdowns:
        if each.character == context.character and each.being_cast:
            context = context.given({"casting_spell": True})
    check = draft.sheet(context.character).first_due(checks, context.situation)
    return (check, context) if check else None


def _play_due_check(draft: Draft, check: Check, context: CheckContext) -> Steps[Result | None]:
    who, result = context.character, None
    if check.roll and check.opposed_by:
        if (opposed := (yield from contests.with_opponent(draft, check.name, context))) is None:
            return None
        context = opposed
    for done in range(min(MOST_REPEATS, (yield from number_for(draft, check, check.times, context)) or 0)):
        sheet, context = draft.sheet(who), context.given({"check.repeats": done} if done else {})
        if not sheet.rules.defines(check) or (conditions.is_dead(sheet) and check.moment != "felled"):
            break
        facts: dict[str, Value] = {}
        if name := str(sheet.value(f"{check.id}.roll", context.situation)):
            if (result := (yield from roll_for(draft, check, context, name))) is None:
                continue
            facts = result.facts
        elif check.dice:
            if (total := (yield from number_for(draft, check, check.dice, context))) is None:
                continue
            facts = {"rolled": total}
        elif check.optional and not (yield from ask_if_wanted(draft, check, who)):
            continue
        yield from apply_outcome(draft, check, context.given(facts))
    return result


def apply_outcome(draft: Draft, check: Check, context: CheckContext) -> Steps[None]:
    """Carry out the first outcome that fits, unless the roll has already led to death."""
    sheet = draft.sheet(context.character)
    if check.roll and check.moment != "rolled":
        yield from play_checks(draft, "rolled", context.given({"checked": check.id}))
        alive, sheet = not conditions.is_dead(sheet), draft.sheet(context.character)
        if alive and conditions.is_dead(sheet):
            return
    if sheet.rules.defines(check) and (outcome := first_outcome(sheet, check, context.situation)):
        yield from apply_actions(draft, check, outcome.then, context)


def apply_actions(draft: Draft, source: Named, actions: tuple[Action, ...], context: CheckContext) -> Steps[None]:
    for action in actions:
        if not draft.sheet(context.character).rules.defines(source):
            return
        draft.actions += 1
        if draft.depth >= _DEEPEST_CHAIN or draft.actions > _MOST_ACTIONS:
            rule = draft.sheet(context.character).rules.rule_of(source)
            if (words := f"{rule.name} keeps setting itself off.") not in (e.text for e in draft.campaign.log[-1:]):
                draft.say("", words, kind="ruling")
            return
        draft.depth += 1
        yield from _act(draft, source, action, context)
        draft.depth -= 1


def use_option(draft: Draft, character_id: str, option_id: str) -> Steps[None]:
    if option := draft.sheet(character_id).rules.options.get(option_id):
        yield from apply_actions(
            draft, option, option.then, CheckContext(character_id).given({f"option.{option_id}": 1})
        )


def _act(draft: Draft, source: Named, action: Action, context: CheckContext) -> Steps[None]:
    if action.whom == "nearby":
        subjects = yield from ask_who_is_nearby(draft, draft.sheet(context.character).rules.name_of(source.id), context)
    else:
        subjects = rule_actions.action_targets(draft, action, context)
    for subject in subjects:
        if not (own := draft.sheet(context.character)).rules.defines(source):
            return
        cause, scope = own.rules.name_of(source.id), own.scope(source, context.situation)
        if action.resisted_by and (yield from contests.resists_action(draft, cause, action, subject, scope)):
            continue
        amount = yield from number_for(draft, source, action.amount, context)
        seconds = (yield from number_for(draft, source, action.seconds, context)) if action.seconds else None
        own = draft.sheet(context.character)
        if amount is None or (action.seconds and seconds is None) or not own.rules.defines(source):
            continue
        who, sheet, scope = subject.character, draft.sheet(subject.character), own.scope(source, context.situation)
        match action.do:
            case "spend" | "restore":
                tires = action.do == "spend" and action.name == "fp" and amount > 0 and _is_exertion(source, context)
                amount = _exertion_cost(draft, who, amount) if tires else amount
                yield from spend(draft, who, action.name, amount if action.do == "spend" else -amount, cause)
            case "check" if action.name in sheet.rules.checks:
                yield from play_check(draft, sheet.rules.checks[action.name], subject)
            case "attack":
                yield from contests.queue_free_attack(draft, source, subject)
            case "posture" if action.name == CHOSEN:
                yield from rule_actions.choose_posture(draft, who, cause)
            case "consult":
                yield from roll_on_table(draft, who, action.name, amount, subject)
            case do if do in ON_THE_ROLL and subject.roll:
                hinders = subject.situation.facts.get("roll.by") == "foe"
                yield from change_roll(draft, who, cause, action, amount, subject.roll, hinders=hinders)
            case _:
                rule_actions.apply_action(draft, cause, action, amount, seconds, subject, scope)
                yield from felled_or_revived(draft, sheet)


def _is_exertion(source: Named, context: CheckContext) -> bool:
    """Whether FP lost to `source` are exertion, and not the price of a spell or an option."""
    return isinstance(source, Check) and not any(name.startswith("spell.") for name in context.situation.facts)


def _exertion_cost(draft: Draft, who: str, amount: int) -> int:
    """The FP that exertion costs this character. A fraction of a point is carried over to the next time."""
    sheet = draft.sheet(who)
    if (rate := sheet.work("fatigue.rate").value) == 1:
        return amount
    counters = dict(sheet.state.counters)
    points, part = divmod(counters.pop(PART_OF_AN_FP, 0) + amount * max(0, rate), 1)
    draft.set_state(who, counters={**counters, PART_OF_AN_FP: part} if part else counters)
    return int(points)


def felled_or_revived(draft: Draft, before: Sheet) -> Steps[None]:
    """Play the `felled` or `revived` checks, if the character has left the fight or rejoined it since `before`."""
    if name := conditions.fall_or_revival(before, draft.sheet(before.character.id)):
        yield from play_checks(draft, name, CheckContext(before.character.id))


def spend(draft: Draft, character_id: str, pool: str, amount: int, reason: str) -> Steps[None]:
    """Take from a pool, or give back if `amount` is negative, and play what follows."""
    if pool == CHARACTER_POINTS:
        spend_character_points(draft, character_id, amount, reason)
        return
    loss = pools.take(draft, character_id, pool, amount, reason, hurts=pool == "hp")
    yield from play_pool_checks(draft, character_id, loss)


def play_pool_checks(draft: Draft, character_id: str, loss: pools.Loss, hit: Situation = NO_SITUATION) -> Steps[None]:
    """Play the checks that follow a pool's loss or recovery. `hit` is the situation of the hit that caused it."""
    if task := pools.moment_after(draft, character_id, loss):
        if loss.pool == "hp" and loss.amount > 0 and not is_fighting(draft.campaign, character_id):
            # No turn will come to ask what the injury calls for.
            draft.then(*moments_due(draft, "carrying_on", [character_id], {}))
        yield from play_checks(draft, task.moment, CheckContext(character_id, hit.given(task.facts)))


def roll_on_table(
    draft: Draft, character_id: str, table: str, adds: int = 0, cause: CheckContext | None = None
) -> Steps[int]:
    """Roll on one of the book's tables, and log the page and any words the GM has put in for that result.

    If a rule then rolls on the same table, the later result counts instead.
    """
    rules = draft.sheet(character_id).rules
    if "book_tables" not in rules.tables:
        return 0
    name, page = (str(rules.look_up("exact", "book_tables", table, column) or table) for column in ("name", "page"))
    answer = yield dice_prompt(f"{table}:{character_id}", f"{name} table", character_id, THREE_DICE, f"See {page}.")
    if (total := total_of(answer)) is None:
        return 0
    words = draft.campaign.table_results.get(table, {}).get(total + adds, f"see {page}")
    draft.say(
        character_id, f": {name} table, result {total + adds}: {words}", f"{total} rolled, +{adds}" if adds else ""
    )
    cause = cause or CheckContext(character_id)
    earlier = cause.situation.facts.get("table")
    results = cause.table_results if cause.table_results and earlier == table else []
    results.append(total + adds)
    if rules.checks_at("table_rolled"):
        weapon, own = table_situation(draft.sheet(character_id), cause.weapon)
        facts: dict[str, Value] = {"table": table, "table.result": total + adds, "table.rerolled": bool(earlier)}
        context = CheckContext(
            character_id, cause.situation.given({**own.facts, **facts}), weapon, table_results=results
        )
        yield from _play_table_checks(draft, context, results)
    return results[-1]


def _play_table_checks(draft: Draft, context: CheckContext, results: list[int]) -> Steps[None]:
    """Play the `table_rolled` checks. House rules that may reroll go first, so a discarded result has no effect."""
    rules, standing = draft.sheet(context.character).rules, len(results)

    def may_roll_again(check: Check) -> bool:
        return rules.rule_of(check) in rules.house and any(each.do == "consult" for each in actions_of(check))

    for check in sorted(rules.checks_at("table_rolled"), key=may_roll_again, reverse=True):
        if len(results) == standing:
            yield from play_check(draft, check, context)
