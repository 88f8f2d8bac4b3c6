"""Tests that come out the same whatever happens in play."""

import ast
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from gurps_desk.core.formula import FormulaError, Value, evaluate_tree
from gurps_desk.rules.catalogue.variables import VARIABLES

_ALWAYS_A_WORD = ("location", "defense", "posture", "damage.type", "attack.facing", "attack.technique")
_MOST_VALUES = 60


def why_constant(test: ast.expr) -> str:
    """Why the test, or a part of it, is always true or never true. Empty if it may go either way."""
    match test:
        case ast.Name(id=name) if name in _ALWAYS_A_WORD:
            return f"“{name}” alone is always true. Compare it with a word."
        case ast.UnaryOp(ast.Not(), operand):
            return why_constant(operand)
        case ast.BoolOp(joiner, values):
            if bare := [each for each in values if isinstance(each, ast.Constant) and not isinstance(each.value, bool)]:
                word = "and" if isinstance(joiner, ast.And) else "or"
                return f"{ast.unparse(bare[0])} stands alone. Write a comparison on each side of “{word}”."
            reasons = (*map(why_constant, values), *(_why_one_outcome(group) for group in _by_name(test)))
            return next(filter(None, reasons), "")
        case ast.Compare():
            return _why_one_outcome(test)
    return ""


def _by_name(test: ast.BoolOp) -> Iterator[ast.BoolOp]:
    """Group the operands by the names that they read, and join each group of two or more with the same operator."""
    groups: dict[frozenset[str], list[ast.expr]] = {}
    for each in test.values:
        groups.setdefault(_names(each), []).append(each)
    return (ast.BoolOp(test.op, parts) for parts in groups.values() if len(parts) > 1)


def _names(node: ast.expr) -> frozenset[str]:
    return frozenset(each.id for each in ast.walk(node) if isinstance(each, ast.Name))


def _why_one_outcome(test: ast.expr) -> str:
    """Why a comparison of one name with constants is always or never true. Empty if it can go either way.

    The test is tried with values at, between and beyond the constants.
    """
    names, nodes = _names(test), list(ast.walk(test))
    if len(names) > 1 or any(isinstance(each, ast.Call | ast.BinOp | ast.IfExp) for each in nodes):
        return ""
    name = next(iter(names), "")
    if (values := _sample_values(name, nodes)) is None:
        return ""
    try:
        results = {bool(evaluate_tree(test, _ConstantScope(value))) for value in values}
    except FormulaError:
        return ""
    if len(results) > 1:
        return ""
    verdict = "always true" if results.pop() else "never true"
    if not name:
        return f"This is {verdict}, since it compares no name. A name takes no quotation marks."
    if isinstance(test, ast.BoolOp):
        used, other = ("and", "or") if isinstance(test.op, ast.And) else ("or", "and")
        return f"What it asks of “{name}” is {verdict}. Should “{used}” be “{other}”?"
    return f"What it asks of “{name}” is {verdict}."


def _sample_values(name: str, nodes: list[ast.AST]) -> list[Value] | None:
    """Values of `name` that cover every outcome of the test. None if trying a few would prove nothing."""
    if name in VARIABLES and isinstance(VARIABLES[name].default, bool):
        return [False, True]
    found = [each.value for each in nodes if isinstance(each, ast.Constant)]
    constants = [item for each in found for item in (each if isinstance(each, tuple) else (each,))]
    comparisons = (each for each in nodes if isinstance(each, ast.Compare))
    in_text = any(
        isinstance(sign, ast.In | ast.NotIn) and not isinstance(getattr(right, "value", None), tuple)
        for each in comparisons
        for sign, right in zip(each.ops, each.comparators, strict=True)
    )
    if (in_text and name) or len(constants) > _MOST_VALUES:
        return None
    if words := [each for each in constants if isinstance(each, str)]:
        return [*words, "", "\0"]
    numbers = sorted({0, *(sign * each for each in constants if isinstance(each, int | Fraction) for sign in (1, -1))})
    return [numbers[0] - 1, *numbers, *(Fraction(low + high, 2) for low, high in pairwise(numbers)), numbers[-1] + 1]


class _ConstantScope:
    """A scope in which every name has one value."""

    def __init__(self, value: Value) -> None:
        self._value = value

    def read(self, name: str) -> Value:
        return self._value

    def call(self, name: str, arguments: tuple[Value, ...]) -> Value:
        raise FormulaError("A function's value cannot be supposed.")
