"""What an option costs from pools such as FP, and whether it can be paid."""

import sys
from bisect import bisect_left
from collections import Counter

from gurps_desk.core.dice import Dice
from gurps_desk.core.numbers import Number, number_text
from gurps_desk.model.action import CHARACTER_POINTS
from gurps_desk.model.effect import Option
from gurps_desk.rules.derived.points import points_of
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.scope import NO_SITUATION, Situation

_GO_BELOW_ZERO = ("hp", "fp")


def _prices(sheet: Sheet, option: Option, situation: Situation, level: int = 1) -> Counter[str]:
    """By pool, the least that the option's user must spend. A tally rises instead, and is no price."""
    prices: Counter[str] = Counter()
    for action in option.then:
        if action.do == "spend" and action.whom == "self" and not sheet.rules.is_tally(action.name):
            amount = sheet.number_or_dice(option, action.amount, situation.given({f"option.{option.id}": level}))
            prices[action.name] += amount.lowest if isinstance(amount, Dice) else int(amount)
    return +prices


def _left(sheet: Sheet, pool: str) -> Number:
    if pool == CHARACTER_POINTS:
        return points_of(sheet).unspent.value
    return sheet.current(pool) if pool in sheet.rules.pools else 0


def _can_pay(sheet: Sheet, option: Option, situation: Situation, level: int = 1) -> bool:
    prices = _prices(sheet, option, situation, level).items() if option.then else ()
    return all(pool in _GO_BELOW_ZERO or _left(sheet, pool) >= price for pool, price in prices)


def is_on_offer(sheet: Sheet, option: Option, situation: Situation = NO_SITUATION) -> bool:
    return sheet.holds(option, option.when, situation) and _can_pay(sheet, option, situation)


def highest_level(sheet: Sheet, option: Option, situation: Situation) -> int:
    """The highest level of the option that can be paid for. A higher level is assumed never to cost less."""
    most = min(sheet.whole(option, option.most, situation), sys.maxsize)
    if _can_pay(sheet, option, situation, most):
        return most
    return bisect_left(range(1, most), True, key=lambda level: not _can_pay(sheet, option, situation, level))


def price_text(sheet: Sheet, option: Option, situation: Situation) -> str:
    """Text such as `Reroll costs 1 of 3 Fate.` Empty if the option is free."""
    prices = [
        f"{price} of {number_text(_left(sheet, pool))} {sheet.rules.name_of(pool)}"
        for pool, price in _prices(sheet, option, situation).items()
    ]
    return f"{option.name} costs {' and '.join(prices)}." if prices else ""
