"""Formulas: bounded, exact expressions that can reach nothing but the scope they are given."""

import ast
import math
import operator
import re
from collections.abc import Callable
from contextvars import ContextVar
from fractions import Fraction
from functools import lru_cache
from typing import Protocol

from simpleeval import InvalidExpression, SimpleEval

from gurps_desk.core.dice import Dice
from gurps_desk.core.errors import DeskError
from gurps_desk.core.formula_syntax import FormulaError as FormulaError
from gurps_desk.core.formula_syntax import read
from gurps_desk.core.numbers import Number, round_half_up, shown, tidy
from gurps_desk.core.text import folded

Value = int | Fraction | str | Dice
"""Flags are `bool`, which counts as 0 or 1."""

_MOST_BITS = 256


class Scope(Protocol):
    def read(self, name: str) -> Value: ...
    def call(self, name: str, arguments: tuple[Value, ...]) -> Value: ...


def as_number(value: object) -> Number:
    if not isinstance(value, int | Fraction):
        raise FormulaError(f"“{value}” is not a number.")
    return int(value) if isinstance(value, bool) else value


def value_text(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return shown(value) if isinstance(value, int | Fraction) else str(value)


def _power(base: Number, exponent: Number) -> Number:
    if not -_MOST_BITS <= exponent <= _MOST_BITS:
        raise FormulaError("The exponent is too large.")
    if exponent.denominator == 1:
        return Fraction(base) ** exponent.numerator
    # A root has no exact value, so it is taken to nine places.
    return Fraction(round(math.pow(base, exponent) * 10**9), 10**9)


def _numeric(function: Callable[..., Number]) -> Callable[..., Number]:
    def checked(*values: object) -> Number:
        result = function(*map(as_number, values))
        if max(result.numerator.bit_length(), result.denominator.bit_length()) > _MOST_BITS:
            raise FormulaError("The result is too large.")
        return tidy(result)

    return checked


def _same(one: object, other: object) -> bool:
    return folded(one) == folded(other) if isinstance(one, str) and isinstance(other, str) else one == other


def _among(item: Value, among: str | tuple[Value, ...]) -> bool:
    """One of a list, or part of a word."""
    if isinstance(among, str):
        return folded(str(item)) in folded(among)
    return any(_same(item, each) for each in among)


_ARITHMETIC: dict[type[ast.AST], Callable[..., Number]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: Fraction,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: _power,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_OPERATORS: dict[type[ast.AST], Callable[..., object]] = {
    **{node: _numeric(function) for node, function in _ARITHMETIC.items()},
    ast.Eq: _same,
    ast.NotEq: lambda one, other: not _same(one, other),
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Not: operator.not_,
    ast.In: _among,
    ast.NotIn: lambda item, among: not _among(item, among),
}
MATHS: dict[str, Callable[..., Value]] = {
    "floor": _numeric(math.floor),
    "ceil": _numeric(math.ceil),
    "trunc": _numeric(math.trunc),
    "round": _numeric(round_half_up),
    "abs": _numeric(abs),
    "min": _numeric(lambda *values: min(values)),
    "max": _numeric(lambda *values: max(values)),
    "doublings": _numeric(lambda value: max(0, math.floor(value).bit_length() - 1)),
    "digits": _numeric(lambda value: len(str(abs(math.floor(value))))),
    "dice": lambda count, adds=0, sides=6: Dice(*(math.floor(as_number(each)) for each in (count, adds, sides))),
}

# Formulas read slots that evaluate further formulas, so the one evaluator finds its scope here.
_scope: ContextVar[Scope] = ContextVar("scope")
_evaluator = SimpleEval(
    operators=_OPERATORS,
    functions={**MATHS, "ask": lambda name, *arguments: _scope.get().call(name, arguments)},
    names=lambda node: _scope.get().read(node.id),
)


class Formula:
    """A parsed expression. `names` and `calls` list all it could use, untaken branches included."""

    def __init__(self, text: str) -> None:
        tree, self.names, calls = read(text)
        self.text, self.calls = text, calls - MATHS.keys()
        for node in list(ast.walk(tree)):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in self.calls:
                node.func, node.args = ast.Name("ask"), [ast.Constant(node.func.id), *node.args]
        self._tree = tree

    def evaluate(self, scope: Scope) -> Value:
        token = _scope.set(scope)
        try:
            result: Value = _evaluator.eval(self.text, previously_parsed=self._tree)
        except ZeroDivisionError as error:
            raise FormulaError("It divides by zero.") from error
        except DeskError as error:
            raise FormulaError(str(error)) from error
        except (InvalidExpression, TypeError, ValueError, OverflowError) as error:
            raise FormulaError("It gives a function or comparison the wrong kind of value.") from error
        finally:
            _scope.reset(token)
        return result


@lru_cache(maxsize=8192)
def formula(text: str) -> Formula:
    return Formula(text)


_BRACED = re.compile(r"\{([^{}]+)\}")


def formulas_in(template: str) -> list[str]:
    return _BRACED.findall(template)


def filled(template: str, scope: Scope) -> str:
    """`template` with each `{formula}` replaced by its value."""
    return _BRACED.sub(lambda found: value_text(formula(found[1]).evaluate(scope)), template)
