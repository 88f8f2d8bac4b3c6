"""Going through all the formulas of an effect, to learn what they call or to rename what they read."""

import ast
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from typing import TypeVar, get_type_hints

from gurps_desk.core.base import Frozen
from gurps_desk.core.formula import FormulaError, formulas_in
from gurps_desk.core.formula_spelling import respelled
from gurps_desk.core.formula_syntax import read
from gurps_desk.model.formula_text import FormulaText

T = TypeVar("T", bound=Frozen)

_TEMPLATES = ("label", "text", "shown_as")
"""The fields that may hold `{formulas}`."""
_IDS = ("id", "slot", "ends_with")


@cache
def _formula_fields(kind: type) -> frozenset[str]:
    hints = get_type_hints(kind, include_extras=True)
    return frozenset(name for name, hint in hints.items() if hint in (FormulaText, FormulaText | None))


def formulas_of(part: Frozen) -> Iterator[str]:
    """Every formula in an effect or figure, including those in its outcomes, actions and labels."""
    for name, value in vars(part).items():
        if isinstance(value, tuple):
            yield from (text for each in value if isinstance(each, Frozen) for text in formulas_of(each))
        elif value and name in _formula_fields(type(part)):
            yield value
        elif name in _TEMPLATES:
            yield from formulas_in(value)


def _nodes(text: str, wanted: Collection[str]) -> Iterator[ast.AST]:
    """The formula's AST nodes.

    Empty if it is invalid, as a label's can be, or (to save parsing) has no `wanted` word.
    """
    try:
        return ast.walk(read(text).tree) if any(word in text for word in wanted) else iter(())
    except FormulaError:
        return iter(())


def first_arguments(text: str, functions: Collection[str]) -> Iterator[ast.expr]:
    """The first argument of each call to one of `functions`, with or without the prefix `foe.`."""
    for node in _nodes(text, functions):
        match node:
            case ast.Call(ast.Name(name), [first, *_]) if name.removeprefix("foe.") in functions:
                yield first


def reads_any(text: str, names: Collection[str]) -> bool:
    return any(isinstance(node, ast.Name) and node.id in names for node in _nodes(text, names))


def with_renamed_ids(part: T, ids: Mapping[str, str]) -> T:
    """An effect with new ids in place of old ones, wherever it declares, reads or acts on them."""
    changes: dict[str, object] = {}
    for name, value in vars(part).items():
        if isinstance(value, tuple):
            changes[name] = tuple(with_renamed_ids(each, ids) if isinstance(each, Frozen) else each for each in value)
        elif value and name in _formula_fields(type(part)):
            changes[name] = _renamed_in(value, ids)
        elif name in _TEMPLATES:
            for text in formulas_in(value):
                changes[name] = value = value.replace(f"{{{text}}}", f"{{{_renamed_in(text, ids)}}}")
        elif name in _IDS or (name == "name" and not hasattr(part, "id")):
            changes[name] = ".".join(ids.get(each, each) for each in value.split("."))
    return part.but(**changes)


def _renamed_in(text: str, ids: Mapping[str, str]) -> str:
    if not any(_nodes(text, ids)):
        return text
    tree = ast.parse(respelled(text), mode="eval")
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(ast.Name("setting")):
                pass
            case ast.Attribute(owner, name):
                node.attr = ids.get(name, name)
                if isinstance(owner, ast.Name):
                    owner.id = ids.get(owner.id, owner.id)
            case ast.Constant(str(word)):
                node.value = ids.get(word, word)
    return ast.unparse(tree)
