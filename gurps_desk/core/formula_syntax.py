"""Reading a formula into a tree that holds nothing but values, names, arithmetic, comparisons and named functions."""

import ast
import re
from typing import Any, NamedTuple

from gurps_desk.core.errors import DeskError
from gurps_desk.core.formula_spelling import respelled
from gurps_desk.core.numbers import exact

LONGEST_FORMULA = 2000
DEEPEST_FORMULA = 40

_PLAIN_NODES = (
    *(ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow),
    *(ast.UnaryOp, ast.USub, ast.UAdd, ast.Not, ast.BoolOp, ast.And, ast.Or, ast.IfExp),
    *(ast.Compare, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn),
)
_MATCHING = (ast.Eq, ast.NotEq, ast.In, ast.NotIn)


class FormulaError(DeskError):
    """A formula that cannot be read or evaluated."""


class ParsedFormula(NamedTuple):
    """A parsed formula. `names` has every name that it could read, including those in untaken branches."""

    tree: ast.expr
    names: frozenset[str]
    functions: frozenset[str]


def read(text: str) -> ParsedFormula:
    if len(text) > LONGEST_FORMULA:
        raise FormulaError(f"A formula may be at most {LONGEST_FORMULA:,} characters long.")
    reader, spelled = _Reader(), respelled(text)
    try:
        tree = reader.visit(ast.parse(spelled, mode="eval").body)
    except FormulaError:
        raise
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise FormulaError(f"“{text[:60]}” is not a formula. {_likely_cause(spelled)}".strip()) from error
    return ParsedFormula(tree, frozenset(reader.names), frozenset(reader.functions))


def _likely_cause(spelled: str) -> str:
    bare = re.sub(r"'[^']*'|\"[^\"]*\"", "0", spelled)
    parts = bare.split()
    causes = {
        "It is empty.": not parts,
        "A quotation mark is not closed.": "'" in bare or '"' in bare,
        "Its brackets do not pair up.": bare.count("(") != bare.count(")"),
        "Write a choice as: 2 if weapon.thrown else 1.": "then" in parts or parts.count("if") != parts.count("else"),
        "It stops too soon.": re.search(r"([-+*/%<>=,.]|\b(and|or|not|in|else))$", bare),
    }
    return next((cause for cause, fits in causes.items() if fits), "A sign such as + or * may be missing.")


class _Reader(ast.NodeTransformer):
    """Admits only the nodes we evaluate, and flattens `foe.dx` to one name so that no attribute is ever read."""

    def __init__(self) -> None:
        self.names: set[str] = set()
        self.functions: set[str] = set()
        self._depth = 0

    def visit(self, node: ast.AST) -> Any:
        self._depth += 1
        if self._depth > DEEPEST_FORMULA:
            raise FormulaError(f"A formula may nest at most {DEEPEST_FORMULA} deep.")
        result = super().visit(node)
        self._depth -= 1
        return result

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.Tuple):
            raise FormulaError("A comma is out of place. Write a thousand as 1000, and a fraction as 1.5.")
        if not isinstance(node, _PLAIN_NODES):
            raise FormulaError("A formula may hold only numbers, quoted words, names, arithmetic and comparisons.")
        return super().generic_visit(node)

    def visit_Constant(self, node: ast.Constant) -> ast.Constant:
        value: Any = node.value if isinstance(node.value, str | bool) else exact(node.value)
        return ast.Constant(value)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        match node:
            case ast.Compare(_, [sign], [ast.BoolOp(ast.Or(), any_of)]) if isinstance(sign, _MATCHING):
                # location = ('arm' or 'hand')
                if all(isinstance(each, ast.Constant) for each in any_of):
                    among = ast.In() if isinstance(sign, ast.Eq | ast.In) else ast.NotIn()
                    node = ast.Compare(node.left, [among], [ast.Tuple(any_of)])
        listed = node.comparators[-1]
        if not (isinstance(node.ops[-1], ast.In | ast.NotIn) and isinstance(listed, ast.Tuple)):
            return self.generic_visit(node)
        items = [self.visit(item) for item in listed.elts]
        if len(node.ops) > 1 or not all(isinstance(item, ast.Constant) for item in items):
            raise FormulaError("A list may hold only plain numbers and quoted words.")
        values: Any = tuple(item.value for item in items)
        return ast.Compare(self.visit(node.left), node.ops, [ast.Constant(values)])

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        """`location = 'arm' or 'hand'` means what it says in English, and so does `location != 'arm' or 'hand'`."""
        self.generic_visit(node)
        values = node.values[:1]
        for each in node.values[1:]:
            if not _joins_list(values[-1], node.op, each):
                values.append(each)
        return ast.BoolOp(node.op, values) if len(values) > 1 else values[0]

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
        self.functions.add(name)
        return ast.Call(ast.Name(name), arguments, [])


def _joins_list(before: ast.expr, joiner: ast.boolop, item: ast.expr) -> bool:
    """Add a bare word or number to the comparison that comes just before it, if there is one."""
    while isinstance(before, ast.BoolOp | ast.UnaryOp):
        before = before.values[-1] if isinstance(before, ast.BoolOp) else before.operand
    match before, item:
        case ast.Compare(_, [sign], [ast.Constant(last)]), ast.Constant(more) if not isinstance(more, bool):
            among = isinstance(sign, ast.Eq) or (isinstance(sign, ast.In) and isinstance(last, tuple))
            outside = isinstance(sign, ast.NotEq) or (isinstance(sign, ast.NotIn) and isinstance(last, tuple))
            listed: Any = (*(last if isinstance(last, tuple) else (last,)), more)
            alike = len({isinstance(each, str) for each in listed}) == 1
            if alike and isinstance(before, ast.Compare) and (outside or (among and isinstance(joiner, ast.Or))):
                before.ops, before.comparators = [ast.In() if among else ast.NotIn()], [ast.Constant(listed)]
                return True
    return False


def _dotted(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute):
        return f"{_dotted(node.value)}.{node.attr}"
    if not isinstance(node, ast.Name):
        raise FormulaError("Only a name can be followed by a dot or brackets.")
    return node.id


def quoted_word(node: ast.expr) -> str | None:
    """The node's text if it is a string literal, or else None."""
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None
