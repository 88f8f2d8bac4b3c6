"""A sheet's attributes, body and own rule as GCS's settings."""

import ast
import json
import re
from collections.abc import Collection

from gurps_desk.core.numbers import parse_number
from gurps_desk.model.body import Body
from gurps_desk.model.build import Build
from gurps_desk.model.effect import Adjustment, Stat
from gurps_desk.storage.gcs.damage_tables import PROGRESSIONS
from gurps_desk.storage.gcs.scripts import MATH_FUNCTIONS
from gurps_desk.storage.gcs.sheet_settings import SWITCHES
from gurps_desk.storage.gcs.standard_attributes import standard_body, standard_stats
from gurps_desk.storage.gcs.writing.values import Json, decimal, gcs_stat, without_blanks

_TYPES = {"decimal": "decimal", "pool": "pool"}
_PRICE = re.compile(r"(-?[\d./]+) \* levels")
_CALLS = {"has": "entity.hasTrait", "trait_level": "entity.traitLevel", "skill": "entity.skillLevel"}
_CALLS |= {name: f"Math.{name}" for name in MATH_FUNCTIONS}
_OPERATORS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.Mod: "%",
    ast.And: "&&",
    ast.Or: "||",
}
_OPERATORS |= {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_OPERATORS |= {ast.USub: "-", ast.UAdd: "+", ast.Not: "!"}
_ONLY_COMPUTED = {"basic_lift": "Basic Lift", "thrust": "thrust", "swing": "swing"}
_SLOWED = ["halve_move", "halve_dodge"]
_THRESHOLDS = {
    "hp": (
        ("Dead", "-5 * $hp", _SLOWED),
        ("Dying", "-$hp", _SLOWED),
        ("Collapsing", "0", _SLOWED),
        ("Reeling", "Math.ceil($hp / 3) - 1", _SLOWED),
        ("Wounded", "$hp - 1", []),
        ("Unhurt", "$hp", []),
    ),
    "fp": (
        ("Unconscious", "-$fp", [*_SLOWED, "halve_st"]),
        ("Collapsing", "0", [*_SLOWED, "halve_st"]),
        ("Very tired", "Math.ceil($fp / 3) - 1", [*_SLOWED, "halve_st"]),
        ("Tiring", "$fp - 1", []),
        ("Rested", "$fp", []),
    ),
}
"""B419 and B426: each state, the score at which it begins, and what GCS then halves."""


def settings(build: Build) -> Json:
    effects = build.own_rule.effects if build.own_rule else ()
    defined = {(each.slot, each.formula) for each in effects if isinstance(each, Adjustment)}
    tables = (name for name, slots in PROGRESSIONS.items() if slots and defined >= set(slots.items()))
    stats = {name: stat for name, stat in standard_stats().items() if stat.cost is not None and name != "sm"}
    stats |= {each.id: each for each in effects if isinstance(each, Stat)}
    return without_blanks(
        attributes=[_attribute(stat, stats) for stat in stats.values() if (stat.id, stat.base) != ("fp", "0")],
        body_type=_body(build.body or standard_body()),
        damage_progression=next(tables, "basic_set"),
        default_length_units="ft_in",
        default_weight_units="lb",
        **{key: switch in defined for key, switch in SWITCHES.items()},
    )


def figures_left_out(build: Build) -> list[str]:
    """The names of figures that the sheet fixes, as a stat block may, but that GCS always computes for itself."""
    tables = {each for slots in PROGRESSIONS.values() for each in slots.items()}
    effects = (each for each in (build.own_rule.effects if build.own_rule else ()) if isinstance(each, Adjustment))
    stated = {each.slot for each in effects if (each.slot, each.formula) not in tables}
    return [name for slot, name in _ONLY_COMPUTED.items() if slot in stated]


def _attribute(stat: Stat, stats: Collection[str]) -> Json:
    price = _PRICE.fullmatch(stat.cost or "")
    thresholds = _THRESHOLDS.get(stat.id, ())
    return without_blanks(
        id=gcs_stat(stat.id),
        type=_TYPES.get(stat.kind, "integer") + "_ref" * (stat.cost is None),
        name=stat.name,
        base=_script(stat.base, stats),
        cost_per_point=price and decimal(parse_number(price[1])),
        cost_adj_percent_per_sm=decimal(stat.size_discount),
        thresholds=[without_blanks(state=state, value=value, ops=ops) for state, value, ops in thresholds],
    )


def _script(formula: str, stats: Collection[str]) -> str:
    """Translate a formula into a GCS script, or `0` if that is impossible. The export then adds the difference."""

    def inner(node: ast.expr) -> str:
        return text(node) if isinstance(node, ast.Name | ast.Constant | ast.Call | ast.IfExp) else f"({text(node)})"

    def text(node: ast.expr) -> str:
        match node:
            case ast.Constant(value):
                return json.dumps(value)
            case ast.Name(name) if name in stats or name == "encumbrance":
                return f"${gcs_stat(name)}" if name in stats else "entity.currentEncumbrance(false, false)"
            case ast.Call(ast.Name(name), arguments):
                return f"{_CALLS[name]}({', '.join(map(text, arguments))})"
            case ast.IfExp(test, yes, no):
                return f"iff({text(test)}, {text(yes)}, {text(no)})"
            case ast.BinOp(left, ast.Pow(), right):
                return f"Math.pow({text(left)}, {text(right)})"
            case ast.BinOp(left, operator, right) | ast.Compare(left, [operator], [right]):
                return f"{inner(left)} {_OPERATORS[type(operator)]} {inner(right)}"
            case ast.BoolOp(joiner, values):
                return f" {_OPERATORS[type(joiner)]} ".join(map(inner, values))
            case ast.UnaryOp(sign, operand):
                return _OPERATORS[type(sign)] + inner(operand)
        raise KeyError(node)

    try:
        return text(ast.parse(formula, mode="eval").body)
    except (SyntaxError, ValueError, KeyError, TypeError):
        return "0"


def _body(body: Body) -> Json:
    locations = [
        without_blanks(
            id=each.kind,
            choice_name=each.name,
            table_name=each.name,
            slots=each.slots,
            hit_penalty=each.to_hit,
            dr_bonus=each.dr,
            sub_table=each.parts and _body(each.parts),
        )
        for each in body.locations
    ]
    return {"name": body.name, "roll": body.roll, "locations": locations}
