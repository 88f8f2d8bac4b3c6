"""Formulas: bounded, exact expressions that can reach nothing but the scope they are given."""

import ast
import math
import operator
import re
from collections.abc import Callable
from contextvars import ContextVar
from fractions import Fraction
from functools import lru_cache
from typing import Any, Protocol

from simpleeval import InvalidExpression, SimpleEval

from gurps_desk.core.dice import Dice
from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number, exact, round_half_up, shown, tidy

Value = int | Fraction | str | Dice
"""Flags are `bool`, which counts as 0 or 1."""

LONGEST = 2000
DEEPEST = 40
_MOST_BITS = 256


class FormulaError(DeskError):
    """A formula that cannot be read or evaluated."""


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
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Not: operator.not_,
    ast.In: lambda item, among: item in among,
    ast.NotIn: lambda item, among: item not in among,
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
    "dice": lambda count, adds=0: Dice(math.floor(as_number(count)), math.floor(as_number(adds))),
}
_PLAIN_NODES = (ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.And, ast.Or, ast.Compare, ast.IfExp, *_OPERATORS)

# Formulas read slots that evaluate further formulas, so the one evaluator finds its scope here.
_scope: ContextVar[Scope] = ContextVar("scope")
_evaluator = SimpleEval(
    operators=_OPERATORS,
    functions={**MATHS, "ask": lambda name, *arguments: _scope.get().call(name, arguments)},
    names=lambda node: _scope.get().read(node.id),
)


class _Reader(ast.NodeTransformer):
    """Admits only the nodes we evaluate, and flattens `foe.dx` to one name so that no attribute is ever read."""

    def __init__(self) -> None:
        self.names: set[str] = set()
        self.calls: set[str] = set()
        self._depth = 0

    def visit(self, node: ast.AST) -> Any:
        self._depth += 1
        if self._depth > DEEPEST:
            raise FormulaError(f"A formula may nest at most {DEEPEST} deep.")
        result = super().visit(node)
        self._depth -= 1
        return result

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if not isinstance(node, _PLAIN_NODES):
            raise FormulaError("A formula may hold only numbers, quoted words, names, arithmetic and comparisons.")
        return super().generic_visit(node)

    def visit_Constant(self, node: ast.Constant) -> ast.Constant:
        value: Any = node.value if isinstance(node.value, str | bool) else exact(node.value)
        return ast.Constant(value)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        listed = node.comparators[-1]
        if not (isinstance(node.ops[-1], ast.In | ast.NotIn) and isinstance(listed, ast.Tuple)):
            return self.generic_visit(node)
        items = [self.visit(item) for item in listed.elts]
        if len(node.ops) > 1 or not all(isinstance(item, ast.Constant) for item in items):
            raise FormulaError("A list may hold only plain numbers and quoted words.")
        values: Any = tuple(item.value for item in items)
        return ast.Compare(self.visit(node.left), node.ops, [ast.Constant(values)])

    def visit_Name(self, node: ast.Name | ast.Attribute) -> ast.Name:
        name = _dotted(node)
        self.names.add(name)
        return ast.Name(name)

    def visit_Attribute(self, node: ast.Attribute) -> ast.Name:
        return self.visit_Name(node)

    def visit_Call(self, node: ast.Call) -> ast.Call:
        name, arguments = _dotted(node.func), [self.visit(argument) for argument in node.args]
        if node.keywords:
            raise FormulaError("A function takes its arguments in order, without names.")
        if name in MATHS:
            return ast.Call(ast.Name(name), arguments, [])
        self.calls.add(name)
        return ast.Call(ast.Name("ask"), [ast.Constant(name), *arguments], [])


def _dotted(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute):
        return f"{_dotted(node.value)}.{node.attr}"
    if not isinstance(node, ast.Name):
        raise FormulaError("Only a name can be followed by a dot or brackets.")
    return node.id.lower()


class Formula:
    """A parsed expression. `names` and `calls` list all it could use, untaken branches included."""

    def __init__(self, text: str) -> None:
        if len(text) > LONGEST:
            raise FormulaError(f"A formula may be at most {LONGEST:,} characters long.")
        reader = _Reader()
        try:
            self._tree = reader.visit(ast.parse(" ".join(text.split()), mode="eval").body)
        except FormulaError:
            raise
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            raise FormulaError(f"“{text[:60]}” is not a formula.") from error
        self.text = text
        self.names, self.calls = frozenset(reader.names), frozenset(reader.calls)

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
