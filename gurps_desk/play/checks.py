"""Playing the checks that rules attach to moments, and the actions they lead to."""

from dataclasses import dataclass

from gurps_desk.core.dice import THREE_DICE
from gurps_desk.core.formula import Value, as_number
from gurps_desk.core.working import Worked
from gurps_desk.model.effect import Action, Check, Named, Plain
from gurps_desk.model.rows import Item
from gurps_desk.model.state import Condition
from gurps_desk.model.task import Moment
from gurps_desk.play import conditions, wounds
from gurps_desk.play.draft import Draft
from gurps_desk.play.prompt import Prompt, Steps
from gurps_desk.play.rolls import Basis, dice_prompt, named_basis, named_prompt, roll_target, success_roll, total_of
from gurps_desk.play.success import Result
from gurps_desk.play.weapons import in_hand, unreadied
from gurps_desk.rules.scope import CALM, Situation
from gurps_desk.rules.sheet import Sheet

MOST_REPEATS = 50
_DEEPEST_CHAIN = 12


@dataclass(frozen=True)
class Occasion:
    """Whom a check is for, and what it is about."""

    character: str
    situation: Situation = CALM
    weapon: str = ""
    wound: str = ""

    def given(self, facts: dict[str, Value]) -> "Occasion":
        return Occasion(self.character, self.situation.given(facts), self.weapon, self.wound)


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
        return sheet.work(f"{check.id}.target", situation, start).floored()

    name, hint = str(sheet.value(f"{check.id}.roll", situation)), "Skip it if nothing is attempted." * check.optional
    return named_prompt(sheet, f"{check.id}:{sheet.character.id}", check.name, name, target, hint)


def play_check(draft: Draft, check: Check, occasion: Occasion) -> Steps[Result | None]:
    sheet, situation, result = draft.sheet(occasion.character), occasion.situation, None
    if not sheet.flag(f"{check.id}.due", situation):
        return None
    for _ in range(min(MOST_REPEATS, int(as_number(sheet.scope(check, situation).evaluate(check.times))))):
        sheet = draft.sheet(occasion.character)
        if conditions.is_dead(sheet):
            break
        if name := str(sheet.value(f"{check.id}.roll", situation)):
            basis = named_basis(sheet, name)
            result = yield from success_roll(
                draft, check_prompt(sheet, check, situation), basis.skill if basis else None
            )
            if result is None:
                continue
        yield from conclude(draft, check, occasion.given(result.facts) if result else occasion)
    return result


def conclude(draft: Draft, check: Check, occasion: Occasion) -> Steps[None]:
    """Carry out the first outcome that fits."""
    scope = draft.sheet(occasion.character).scope(check, occasion.situation)
    if outcome := next((each for each in check.outcomes if scope.evaluate(each.when)), None):
        yield from carry_out(draft, check, outcome.then, occasion)


def carry_out(draft: Draft, source: Named, actions: tuple[Action, ...], occasion: Occasion) -> Steps[None]:
    if draft.depth >= _DEEPEST_CHAIN:
        draft.say(
            "", f"{draft.sheet(occasion.character).rules.rule_of(source).name} keeps setting itself off.", kind="ruling"
        )
        return
    draft.depth += 1
    for action in actions:
        yield from _act(draft, source, action, occasion)
    draft.depth -= 1


def use_option(draft: Draft, character_id: str, option_id: str) -> Steps[None]:
    if option := draft.sheet(character_id).rules.options.get(option_id):
        yield from carry_out(draft, option, option.then, Occasion(character_id))


def _act(draft: Draft, source: Named, action: Action, occasion: Occasion) -> Steps[None]:
    who, sheet = occasion.character, draft.sheet(occasion.character)
    scope = sheet.scope(source, occasion.situation)
    amount = int(as_number(scope.evaluate(action.amount)))
    match action.do:
        case "condition":
            seconds = int(as_number(scope.evaluate(action.seconds))) if action.seconds else None
            conditions.impose(draft, who, Condition(kind=action.name, level=amount), seconds)
        case "end":
            conditions.lift(draft, who, lambda condition: condition.kind == action.name)
        case "posture":
            conditions.set_posture(draft, who, action.name)
        case "spend":
            yield from spend(draft, who, action.name, amount, sheet.rules.name_of(source.id))
        case "count":
            counters = sheet.state.counters
            draft.set_state(who, counters={**counters, action.name: counters.get(action.name, 0) + amount})
        case "check" if action.name in sheet.rules.checks:
            yield from play_check(draft, sheet.rules.checks[action.name], occasion)
        case "consult":
            yield from consult(draft, who, action.name, amount)
        case "say":
            draft.say(who, scope.words(action.text))
        case "stop_bleeding":
            wounds.stop_bleeding(draft, who, occasion.wound)
        case "drop":
            _drop(draft, occasion)


def spend(draft: Draft, character_id: str, pool: str, amount: int, reason: str) -> Steps[None]:
    """Take from a pool, or give back if `amount` is negative, and play what follows."""
    change = take(draft, character_id, pool, amount, reason)
    yield from after_change(draft, character_id, pool, change)


def take(draft: Draft, character_id: str, pool: str, amount: int, reason: str, working: str = "") -> int:
    """Change a pool and log it, with no consequences yet. Returns the points really lost."""
    sheet = draft.sheet(character_id)
    spent = sheet.state.spent.get(pool, 0)
    amount = max(amount, -spent)
    if not amount or pool not in sheet.rules.pools or (amount > 0 and sheet.score(pool) <= 0):
        return 0
    totals = {**sheet.state.spent, pool: spent + amount}
    draft.set_state(character_id, spent={name: lost for name, lost in totals.items() if lost})
    verb, left = "loses" if amount > 0 else "regains", f"{sheet.current(pool) - amount} of {sheet.stat(pool)} left"
    text = f"{verb} {abs(amount)} {sheet.rules.name_of(pool)} ({reason}): {left}"
    veiled = f"{verb} {sheet.rules.name_of(pool)}"
    draft.say(character_id, text, working, "injury" if amount > 0 else "note", veiled)
    if pool == "hp" and amount < 0:
        wounds.heal(draft, character_id)
    return amount


def take_by_hand(draft: Draft, character_id: str, pool: str, amount: int, reason: str) -> None:
    """For a change outside any procedure: what it calls for is queued."""
    if lost := take(draft, character_id, pool, amount, reason):
        facts = loss_facts(draft.sheet(character_id), pool, lost)
        draft.then(
            Moment(task="moment", character=character_id, moment="loss" if lost > 0 else "recovery", facts=facts)
        )


def loss_facts(sheet: Sheet, pool: str, amount: int) -> dict[str, Plain]:
    now, before = (sheet.work("death.lines", Situation({"at_hp": sheet.current("hp") + n})).whole for n in (0, amount))
    return {"loss.pool": pool, "loss.amount": amount, "loss.death_lines": now - before if pool == "hp" else 0}


def after_change(draft: Draft, character_id: str, pool: str, amount: int) -> Steps[None]:
    if amount:
        facts = loss_facts(draft.sheet(character_id), pool, amount)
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


def _drop(draft: Draft, occasion: Occasion) -> None:
    sheet = draft.sheet(occasion.character)
    attack = sheet.attack(occasion.weapon) or in_hand(sheet)
    if attack and isinstance(attack.owner, Item):
        draft.change(occasion.character, lambda character: unreadied(character, attack))
        draft.say(occasion.character, f"drops the {attack.name}")
