"""Formulas: bounded, exact expressions that can reach nothing but the scope they are given."""

import ast
import math
import operator
import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, Protocol

from gurps_desk.core.dice import Dice
from gurps_desk.core.errors import DeskError
from gurps_desk.core.formula_spelling import respelled
from gurps_desk.core.formula_syntax import FormulaError as FormulaError
from gurps_desk.core.formula_syntax import read
from gurps_desk.core.numbers import MOST_BITS, Number, number_text, round_half_up, too_large
from gurps_desk.core.text import normalize

Value = int | Fraction | str | Dice
"""A formula's value. Yes and no are `bool`, which counts as 0 or 1."""


class Scope(Protocol):
    def read(self, name: str) -> Value: ...
    def call(self, name: str, arguments: tuple[Value, ...]) -> Value: ...


def as_number(value: object) -> Number:
    if isinstance(value, int):
        return int(value)
    if not isinstance(value, Fraction):
        raise FormulaError(f"“{value}” is not a number.")
    return value


def value_text(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value) if isinstance(value, str | Dice) else number_text(value)


def _power(base: Number, exponent: Number) -> Number:
    if not -MOST_BITS <= exponent <= MOST_BITS:
        raise FormulaError("The exponent is too large.")
    if exponent.denominator == 1:
        return Fraction(base) ** exponent.numerator
    # A root has no exact value, so it is taken to nine places.
    return Fraction(round(math.pow(base, exponent) * 10**9), 10**9)


def _numeric(function: Callable[..., Number]) -> Callable[..., Number]:
    def checked(*values: object) -> Number:
        result = function(*map(as_number, values))
        if too_large(result):
            raise FormulaError("The result is too large.")
        return result.numerator if result.denominator == 1 else result

    return checked


def _plus(one: object, other: object) -> Number | Dice:
    if not (isinstance(one, Dice) or isinstance(other, Dice)):
        return _sum(one, other)
    first, second = (each if isinstance(each, Dice) else Dice(0, math.floor(as_number(each))) for each in (one, other))
    if (
        first.multiplier != 1
        or second.multiplier != 1
        or (first.count and second.count and first.sides != second.sides)
    ):
        raise FormulaError(f"{first or 0} and {second or 0} cannot be rolled as one.")
    return first + second


def _minus(one: object, other: object) -> Number | Dice:
    if not isinstance(one, Dice):
        return _difference(one, other)
    if not isinstance(other, Dice):
        return _plus(one, -as_number(other))
    rest = _plus(one, Dice(0, -other.adds, other.sides, other.multiplier))
    if not isinstance(rest, Dice) or (other.count and other.sides != rest.sides):
        raise FormulaError(f"{other} cannot be taken from {one}.")
    return replace(rest, count=max(0, rest.count - other.count))


def _times(one: object, other: object) -> Number | Dice:
    """`6d × 2` multiplies the total, as in the book."""
    if not isinstance(one, Dice):
        return _product(one, other)
    return replace(one, multiplier=_product(one.multiplier, other))


_sum, _difference, _product = map(_numeric, (operator.add, operator.sub, operator.mul))


def _same(one: object, other: object) -> bool:
    return normalize(one) == normalize(other) if isinstance(one, str) and isinstance(other, str) else one == other


def _among(item: Value, among: str | tuple[Value, ...]) -> bool:
    """The `in` operator: whether `item` is in a tuple, or is a substring of a text."""
    if isinstance(among, str):
        return normalize(str(item)) in normalize(among)
    return any(_same(item, each) for each in among)


_ARITHMETIC: dict[type[ast.AST], Callable[..., Number]] = {
    ast.Div: Fraction,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: _power,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_OPERATORS: dict[type[ast.AST], Callable[..., object]] = {
    **{node: _numeric(function) for node, function in _ARITHMETIC.items()},
    ast.Add: _plus,
    ast.Sub: _minus,
    ast.Mult: _times,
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

_Compiled = Callable[[Scope], Any]


def _compile(node: ast.expr) -> _Compiled:
    """Compile a node into a closure, built from its children's closures. Python never runs the text itself."""
    match node:
        case ast.Constant(value):
            return lambda _: value
        case ast.Name(name):
            return lambda scope: scope.read(name)
        case ast.UnaryOp(op, operand):
            return _compile_call(_OPERATORS[type(op)], _compile(operand))
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
            return _compile_call(_OPERATORS[type(op)], _compile(left), _compile(right))
        case ast.Compare(left, ops, others):
            return _compile_chain(
                _compile(left), [(_OPERATORS[type(op)], _compile(each)) for op, each in zip(ops, others, strict=True)]
            )
        case ast.BoolOp(op, values):
            return _compile_short_circuit(isinstance(op, ast.Or), [*map(_compile, values)])
        case ast.IfExp():
            test, body, otherwise = _compile(node.test), _compile(node.body), _compile(node.orelse)
            return lambda scope: body(scope) if test(scope) else otherwise(scope)
        case ast.Call(ast.Name(name), arguments):
            steps = [*map(_compile, arguments)]
            if name in MATHS:
                return _compile_call(MATHS[name], *steps)
            return lambda scope: scope.call(name, tuple(step(scope) for step in steps))
    raise AssertionError(f"The reader admitted {node}.")


def _compile_call(function: Callable[..., object], *steps: _Compiled) -> _Compiled:
    match steps:
        case [only]:
            return lambda scope: function(only(scope))
        case [left, right]:
            return lambda scope: function(left(scope), right(scope))
    return lambda scope: function(*[step(scope) for step in steps])


def _compile_chain(first: _Compiled, links: list[tuple[Callable[..., object], _Compiled]]) -> _Compiled:
    """Compile a chained comparison, such as `3 <= dx < 10`."""

    def holds(scope: Scope) -> bool:
        left = first(scope)
        for compare, step in links:
            right = step(scope)
            if not compare(left, right):
                return False
            left = right
        return True

    return holds


def _compile_short_circuit(truth: bool, steps: list[_Compiled]) -> _Compiled:
    """Compile `or` or `and`: return the first value whose truth is `truth`, or else the last value."""

    def first(scope: Scope) -> Any:
        for step in steps:
            if bool(value := step(scope)) is truth:
                break
        return value

    return first


class Formula:
    """A parsed expression. `names` has every name that it could read, including those in untaken branches."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._tree, self.names, self.functions = read(text)

    @cached_property
    def _run(self) -> _Compiled:
        return _compile(self._tree)

    @cached_property
    def conditions(self) -> list[str]:
        """The operands of a top-level `and`, as text, or else the whole formula as the only item."""
        joined = ast.parse(respelled(self.text), mode="eval").body
        is_and = isinstance(joined, ast.BoolOp) and isinstance(joined.op, ast.And)
        parts = list(ast.iter_child_nodes(joined))[1:] if is_and else [joined]
        # A bare word belongs to the comparison before it.
        return [self.text] if any(isinstance(each, ast.Constant) for each in parts) else list(map(ast.unparse, parts))

    def evaluate(self, scope: Scope) -> Value:
        return _evaluate(self._run, scope)


def evaluate_tree(tree: ast.expr, scope: Scope) -> Value:
    """Evaluate a node of a parsed formula."""
    return _evaluate(_compile(tree), scope)


def _evaluate(run: _Compiled, scope: Scope) -> Value:
    try:
        result: Value = run(scope)
    except FormulaError:
        raise
    except ZeroDivisionError as error:
        raise FormulaError("It divides by zero.") from error
    except DeskError as error:
        raise FormulaError(str(error)) from error
    except RecursionError:
        raise FormulaError("It reads too many formulas that read others.") from None
    except (TypeError, ValueError, OverflowError) as error:
        raise FormulaError("It gives a function or comparison the wrong kind of value.") from error
    return result


@lru_cache(maxsize=8192)
def formula(text: str) -> Formula:
    return Formula(text)


_BRACED = re.compile(r"\{([^{}]+)\}")


def formulas_in(template: str) -> list[str]:
    return _BRACED.findall(template)


def fill_template(template: str, scope: Scope) -> str:
    """`template` with each `{formula}` replaced by its value."""
    return _BRACED.sub(lambda found: value_text(formula(found[1]).evaluate(scope)), template)
