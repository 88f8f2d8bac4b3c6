"""Exact probabilities of dice, success rolls and short procedures."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from operator import sub
from typing import TypeVar

from gurps_desk.core.dice import THREE_DICE, Dice
from gurps_desk.model.task import Answer
from gurps_desk.play.base.answers import complete_answer
from gurps_desk.play.base.prompt import Steps
from gurps_desk.play.base.success import Result, judge

T = TypeVar("T")

_MOST_ROLLS = 3
"""The most success rolls that `outcomes` branches on. Each one multiplies the work by up to four."""


@lru_cache(maxsize=256)
def distribution(dice: Dice) -> dict[int, Fraction]:
    """The chance of each total. A dice library would take longer to import than the first attack takes to show."""
    ways = [1]
    for _ in range(dice.count):
        # With one more die, a total is reached from each of the `sides` totals below it.
        up_to = list(accumulate([0] * dice.sides + ways + [0] * (dice.sides - 1)))
        ways = list(map(sub, up_to[dice.sides :], up_to))
    chances: dict[int, Fraction] = defaultdict(Fraction)
    for pips, count in enumerate(ways, dice.count):
        chances[dice.total(pips)] += Fraction(count, dice.sides**dice.count)
    return dict(chances)


@lru_cache(maxsize=256)
def success_roll_results(target: int) -> tuple[tuple[Result, Fraction], ...]:
    return tuple((judge(target, total), chance) for total, chance in distribution(THREE_DICE).items())


@lru_cache(maxsize=256)
def chance(target: int) -> Fraction:
    return sum((share for result, share in success_roll_results(target) if result.success), Fraction())


def outcomes(procedure: Callable[[], Steps[T]], given: tuple[Answer, ...] = ()) -> Iterator[tuple[T, Fraction]]:
    """What a procedure returns for each way that its success rolls can go, with the chance. Other dice are skipped."""
    steps, waiting = procedure(), list(given)
    try:
        prompt = next(steps)
        while True:
            target = prompt.target() if prompt.kind == "success" else None
            if target and not waiting and len(given) < _MOST_ROLLS:
                break
            answer = waiting.pop(0) if target and waiting else Answer(skipped=True)
            prompt = steps.send(complete_answer(prompt, answer))
    except StopIteration as end:
        yield end.value, Fraction(1)
        return
    totals: dict[tuple[bool, bool], int] = {}
    shares: dict[int, Fraction] = defaultdict(Fraction)
    for result, share in success_roll_results(target.whole):
        shares[totals.setdefault((result.success, result.critical), result.total)] += share
    for total, share in shares.items():
        yield from ((value, share * odds) for value, odds in outcomes(procedure, (*given, Answer(total=total))))


def percent(share: Fraction) -> str:
    return f"{float(share):.1%}"
