"""Playing the checks that rules attach to moments, and the actions they lead to."""

from collections.abc import Iterable

from gurps_desk.core.dice import THREE_DICE, Dice
from gurps_desk.core.formula import Value
from gurps_desk.core.working import Worked
from gurps_desk.model.effect import Action, Check, Named, Outcome, Plain
from gurps_desk.model.state import Condition
from gurps_desk.model.task import Moment
from gurps_desk.play import conditions, deeds, pools
from gurps_desk.play.deeds import Occasion
from gurps_desk.play.draft import Draft
from gurps_desk.play.prompt import Prompt, Steps
from gurps_desk.play.rolls import Basis, dice_prompt, named_basis, named_prompt, roll_target, success_roll, total_of
from gurps_desk.play.success import Result
from gurps_desk.rules.scope import Situation
from gurps_desk.rules.sheet import Sheet

MOST_REPEATS = 50
_DEEPEST_CHAIN = 12
_MOST_ACTIONS = 1000


def moment(draft: Draft, name: str, occasion: Occasion) -> Steps[dict[str, Value]]:
    """Play every check that is due. Returns `passed.<id>` and `failed.<id>` for later steps to see."""
    facts: dict[str, Value] = {}
    for check in in_order(draft.sheet(occasion.character), name):
        if (result := (yield from play_check(draft, check, occasion.given(facts)))) is not None:
            facts[f"{'passed' if result.success else 'failed'}.{check.id}"] = True
    return facts


def any_passed(facts: dict[str, Value]) -> bool:
    return any(name.startswith("passed.") for name in facts)


def any_failed(facts: dict[str, Value]) -> bool:
    return any(name.startswith("failed.") for name in facts)


def in_order(sheet: Sheet, name: str) -> list[Check]:
    """What simply happens comes before what is rolled for, since it may make the roll needless."""
    return sorted(
        (each for each in sheet.rules.checks.values() if each.moment == name), key=lambda c: c.roll is not None
    )


def check_prompt(sheet: Sheet, check: Check, situation: Situation, modifier: int = 0) -> Prompt:
    def target(basis: Basis) -> Worked:
        start = roll_target(sheet, basis, situation).plus(modifier, "modifier")
        own = sheet.scope(check, situation).number(check.modifier)
        start = start.plus(own, check.name, sheet.credit(sheet.rules.rule_of(check)))
        return sheet.work(f"{check.id}.target", situation, start).floored()

    name = str(sheet.value(f"{check.id}.roll", situation))
    hint = "This roll may be skipped." if check.optional else ""
    return named_prompt(sheet, f"{check.id}:{sheet.character.id}", check.name, name, target, hint)


def moments_due(draft: Draft, name: str, characters: Iterable[str], facts: dict[str, Plain]) -> list[Moment]:
    """A task for each of the characters whose rules have a check at this moment."""
    concerned = (who for who in characters if in_order(draft.sheet(who), name))
    return [Moment(task="moment", character=who, moment=name, facts=facts) for who in concerned]


def play_check(draft: Draft, check: Check, occasion: Occasion) -> Steps[Result | None]:
    sheet, situation, result = draft.sheet(occasion.character), occasion.situation, None
    if not sheet.flag(f"{check.id}.due", situation):
        return None
    for _ in range(min(MOST_REPEATS, (yield from _number(draft, check, check.times, occasion)) or 0)):
        sheet = draft.sheet(occasion.character)
        if conditions.is_dead(sheet) and check.moment != "felled":
            break
        facts: dict[str, Value] = {}
        if name := str(sheet.value(f"{check.id}.roll", situation)):
            basis = named_basis(sheet, name)
            result = yield from success_roll(
                draft, check_prompt(sheet, check, situation), basis.skill if basis else None
            )
            if result is None:
                continue
            facts = result.facts
        elif check.dice:
            if (total := (yield from _number(draft, check, check.dice, occasion))) is None:
                continue
            facts = {"rolled": total}
        yield from conclude(draft, check, occasion.given(facts))
    return result


def first_outcome(sheet: Sheet, check: Check, situation: Situation) -> Outcome | None:
    scope = sheet.scope(check, situation)
    return next((each for each in check.outcomes if scope.evaluate(each.when)), None)


def conclude(draft: Draft, check: Check, occasion: Occasion) -> Steps[None]:
    """Carry out the first outcome that fits."""
    if outcome := first_outcome(draft.sheet(occasion.character), check, occasion.situation):
        yield from carry_out(draft, check, outcome.then, occasion)


def carry_out(draft: Draft, source: Named, actions: tuple[Action, ...], occasion: Occasion) -> Steps[None]:
    for action in actions:
        draft.actions += 1
        if draft.depth >= _DEEPEST_CHAIN or draft.actions > _MOST_ACTIONS:
            rule = draft.sheet(occasion.character).rules.rule_of(source)
            if (words := f"{rule.name} keeps setting itself off.") not in (e.text for e in draft.campaign.log[-1:]):
                draft.say("", words, kind="ruling")
            return
        draft.depth += 1
        yield from _act(draft, source, action, occasion)
        draft.depth -= 1


def use_option(draft: Draft, character_id: str, option_id: str) -> Steps[None]:
    if option := draft.sheet(character_id).rules.options.get(option_id):
        yield from carry_out(draft, option, option.then, Occasion(character_id).given({f"option.{option_id}": 1}))


def _number(draft: Draft, source: Named, text: str, occasion: Occasion) -> Steps[int | None]:
    """A formula's value, or the total if it gives dice. None if the GM skips them."""
    who, sheet = occasion.character, draft.sheet(occasion.character)
    value = sheet.scope(source, occasion.situation).number_or_dice(text)
    if not isinstance(value, Dice):
        return int(value)
    if not value.count:
        return value.lowest
    title = sheet.rules.name_of(source.id)
    answer = yield dice_prompt(f"{source.id} dice:{who}", title, who, value)
    if (total := total_of(answer)) is not None:
        draft.say(who, f": {title}, {value}: {total}", " ".join(map(str, answer.faces)))
    return total


def _act(draft: Draft, source: Named, action: Action, occasion: Occasion) -> Steps[None]:
    for subject in deeds.befallen(draft, action, occasion):
        amount = yield from _number(draft, source, action.amount, occasion)
        seconds = (yield from _number(draft, source, action.seconds, occasion)) if action.seconds else None
        if amount is None or (action.seconds and seconds is None):
            continue
        who, sheet = subject.character, draft.sheet(subject.character)
        scope = draft.sheet(occasion.character).scope(source, occasion.situation)
        match action.do:
            case "condition":
                conditions.impose(draft, who, Condition(kind=action.name, level=amount), seconds)
                if draft.sheet(who).out and not sheet.out:
                    yield from moment(draft, "felled", Occasion(who))
            case "spend" | "restore":
                reason = draft.sheet(occasion.character).rules.name_of(source.id)
                yield from spend(draft, who, action.name, amount if action.do == "spend" else -amount, reason)
            case "check" if action.name in sheet.rules.checks:
                yield from play_check(draft, sheet.rules.checks[action.name], subject)
            case "consult":
                yield from consult(draft, who, action.name, amount)
            case _:
                deeds.simply_do(draft, action, amount, subject, scope)


def spend(draft: Draft, character_id: str, pool: str, amount: int, reason: str) -> Steps[None]:
    """Take from a pool, or give back if `amount` is negative, and play what follows."""
    change = pools.take(draft, character_id, pool, amount, reason, hurts=pool == "hp")
    yield from after_change(draft, character_id, pool, change)


def after_change(draft: Draft, character_id: str, pool: str, amount: int) -> Steps[None]:
    if amount:
        facts = pools.loss_facts(draft.sheet(character_id), pool, amount)
        yield from moment(draft, "loss" if amount > 0 else "recovery", Occasion(character_id, Situation(facts)))


def consult(draft: Draft, character_id: str, table: str, adds: int = 0) -> Steps[int]:
    """Roll on one of the book's tables, and log the page and any words the GM has put in for that result."""
    rules = draft.sheet(character_id).rules
    name, page = (str(rules.look_up("exact", "book_tables", table, column) or table) for column in ("name", "page"))
    answer = yield dice_prompt(f"{table}:{character_id}", f"{name} table", character_id, THREE_DICE, f"See {page}.")
    if (total := total_of(answer)) is None:
        return 0
    words = draft.campaign.table_results.get(table, {}).get(total + adds, f"see {page}")
    draft.say(
        character_id, f": {name} table, result {total + adds}: {words}", f"{total} rolled, +{adds}" if adds else ""
    )
    return total + adds
