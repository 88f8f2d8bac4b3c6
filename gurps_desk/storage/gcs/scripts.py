"""Translating the arithmetic in GCS's scripts into formulas. Nothing is ever run as JavaScript."""

import ast
import re
from collections.abc import Callable, Mapping
from fractions import Fraction

from gurps_desk.core.formula import FormulaError, Value, as_number, formula
from gurps_desk.core.formula_syntax import LONGEST_FORMULA
from gurps_desk.core.numbers import LARGEST, Number

_OLD_CALL = re.compile(r"\b(skill_level|trait_level|advantage_level|has_trait)\(([^\"'()]*)\)")
_TOKEN = re.compile(r"""\"[^"]*"|'[^']*'|\$\w+|[A-Za-z_][\w.]*|[=!]==?|&&|\|\||//|[!^]""")
_WORDS = {"===": "==", "!==": "!=", "&&": " and ", "||": " or ", "!": " not ", "^": "**", "//": "#"}
_WORDS |= {"true": "True", "false": "False", "if": "iff"}
_CALLS: dict[str, Callable[..., str]] = {
    "iff": lambda test, yes, no: f"({yes} if {test} else {no})",
    "hastrait": lambda name: f"has({name})",
    "traitlevel": lambda name: f"(trait_level({name}) if has({name}) else -1)",
    "skilllevel": lambda name, specialty="''": f"skill({name}, {specialty})",
    "enc": lambda _="", factor="": "(1 - encumbrance / 5)" if "True" in factor else "encumbrance",
    "pow": lambda base, exponent: f"({base} ** {exponent})",
    "sqrt": lambda number: f"({number} ** 0.5)",
}
_CALLS |= {"advantagelevel": _CALLS["traitlevel"], "currentencumbrance": _CALLS["enc"]}
MATH_FUNCTIONS = ("floor", "ceil", "round", "trunc", "abs", "min", "max")


class _Calls(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        name = ast.unparse(node.func).removeprefix("Math.").removeprefix("entity.").replace("_", "").lower()
        if name in MATH_FUNCTIONS:
            return ast.Call(ast.Name(name), node.args, [])
        text = _CALLS[name](*(f"({ast.unparse(argument)})" for argument in node.args))
        if len(text) > LONGEST_FORMULA:
            raise FormulaError("It is too long.")
        return ast.parse(text, mode="eval").body


def script_as_formula(script: str, stats: Mapping[str, str]) -> str | None:
    """The formula that means the same, or None. `stats` gives our id for each `$id` that it may use."""

    def quoted(call: re.Match[str]) -> str:
        return f"{call[1]}({', '.join(repr(part.strip()) for part in call[2].split(','))})"

    def ours(token: re.Match[str]) -> str:
        return stats[token[0][1:].lower()] if token[0].startswith("$") else _WORDS.get(token[0], token[0])

    # Python would warn about a backslash, or about a number that runs into a word.
    if len(script) > LONGEST_FORMULA or re.search(r"\\|\b\d+\.?[A-Za-z_]", script):
        return None
    try:
        text = _TOKEN.sub(ours, _OLD_CALL.sub(quoted, " ".join(script.split()).rstrip(";")))
        text = ast.unparse(_Calls().visit(ast.parse(text.strip() or "0", mode="eval")))
        return text if formula(text).names <= {*stats.values(), "encumbrance"} else None
    except (SyntaxError, ValueError, KeyError, TypeError, RecursionError, MemoryError):
        return None


class _NoCharacter:
    def read(self, name: str) -> Value:
        raise FormulaError("It depends on the character.")

    def call(self, name: str, arguments: tuple[Value, ...]) -> Value:
        return self.read(name)


def constant_value(script: str) -> Number | None:
    """The value of a script that is only arithmetic on numbers."""
    try:
        value = formula(script_as_formula(script, {}) or "''").evaluate(_NoCharacter())
    except FormulaError:
        return None
    return as_number(value) if isinstance(value, int | Fraction) and -LARGEST <= value <= LARGEST else None
