"""What changes as a pool runs down, found by asking the rules in force at each level."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import chain, islice
from typing import NamedTuple

from gurps_desk.core.numbers import Number, number_text, signed
from gurps_desk.model.state import PlayState
from gurps_desk.rules.derived.sheet import Sheet, sheet_of
from gurps_desk.rules.derived.stat_sheet import ENCUMBRANCE_NAMES
from gurps_desk.rules.evaluation.scope import Situation

_DEEPEST = -5
"""The lowest level that is searched for thresholds, as a multiple of the pool's maximum."""
_MOST_THRESHOLDS = 24
_MOMENTS = {"loss": "", "turn_start": " each turn"}


class Threshold(NamedTuple):
    at: int
    """The threshold applies at this many points or fewer."""
    effects: tuple[str, ...]
    """The effects that begin at this threshold."""


class _Effects(NamedTuple):
    figures: tuple[str, ...]
    badges: tuple[str, ...]
    checks: tuple[tuple[str, str], ...]
    """The moment of each check that is due, and its words."""
    death_lines: Number
    end: str
    """The check that takes the character out of play with no roll, if one is due."""


def rested(sheet: Sheet) -> Sheet:
    return sheet_of(sheet.character.but(state=PlayState()), sheet.rulebook)


def thresholds(sheet: Sheet, pool: str) -> list[Threshold]:
    """The pool's thresholds, highest first, for a character who is otherwise unhurt."""
    fresh = rested(sheet)
    effects_at, most = cache(partial(_effects_at, fresh, pool)), fresh.stat(pool).whole

    def changes(high: int, low: int) -> Iterator[int]:
        # Bisect, so that a dragon's hundreds of HP are about as quick as a man's ten.
        if effects_at(high) != effects_at(low):
            middle = (high + low) // 2
            yield from (low,) if high - low == 1 else chain(changes(high, middle), changes(middle, low))

    if most <= 0:
        return []
    found = []
    for level in islice(changes(most, most * _DEEPEST), _MOST_THRESHOLDS):
        if effects := _changes(effects_at(level + 1), effects_at(level)):
            found.append(Threshold(level, effects))
        if effects_at(level).end:
            break
    return found


def _changes(above: _Effects, now: _Effects) -> tuple[str, ...]:
    if now.end:
        return (now.end,)
    crossed = now.death_lines > above.death_lines
    checks = [check[1] for check in now.checks if check not in above.checks or (crossed and check[0] == "loss")]
    states = (words for words in (*now.badges, *now.figures) if words not in (*above.badges, *above.figures))
    return (*states, *checks)


def _effects_at(fresh: Sheet, pool: str, level: int) -> _Effects:
    sheet = sheet_of(fresh.character.with_state(spent={pool: fresh.stat(pool).whole - level}), fresh.rulebook)
    lines = sheet.work("death.lines", Situation({"at_hp": level})).value if pool == "hp" else 0
    loss = Situation({"loss.pool": pool, "loss.amount": 1, "loss.death_lines": lines})
    checks, end = [], ""
    for check in sheet.rules.checks.values():
        if check.moment in _MOMENTS and sheet.flag(f"{check.id}.due", loss):
            stat = str(sheet.value(f"{check.id}.roll", loss))
            roll = f": roll {sheet.rules.name_of(stat)}{_MOMENTS[check.moment]}" if stat else ""
            checks.append((check.moment, check.name + roll))
            certain = () if stat else (act for each in check.outcomes if each.when == "True" for act in each.then)
            kinds = (sheet.rules.conditions.get(act.name) for act in certain if act.do == "condition")
            end = check.name if any(kind and kind.out for kind in kinds) else end
    figures = (
        f"{signed(sheet.roll_penalty.value)} to rolls",
        f"{ENCUMBRANCE_NAMES[sheet.encumbrance]} load" if sheet.encumbrance else "No load",
        f"Move {number_text(sheet.move().value)}",
        f"Dodge {number_text(sheet.dodge().value)}",
    )
    return _Effects(figures, tuple(sheet.badges), tuple(checks), lines, end)
