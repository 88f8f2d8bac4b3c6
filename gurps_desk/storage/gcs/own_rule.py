"""What a sheet's settings define differently from the stock fourth edition."""

import graphlib
from collections.abc import Iterator
from functools import cache
from typing import Any

from gurps_desk.core.dice import parse_dice
from gurps_desk.core.formula import formula
from gurps_desk.core.numbers import shown
from gurps_desk.model.body import Body, Location
from gurps_desk.model.effect import Adjustment, BodyPlan, Effect, Stat
from gurps_desk.model.rows import Unevaluated
from gurps_desk.model.rule import Figure, Rule
from gurps_desk.rules.catalogue.character import FACTS
from gurps_desk.rules.catalogue.slots import SLOTS
from gurps_desk.rules.catalogue.variables import VARIABLES
from gurps_desk.rules.packs import edition
from gurps_desk.storage.gcs.criteria import stat_id
from gurps_desk.storage.gcs.scripts import translated
from gurps_desk.storage.gcs.source import Node

_OWN_STRENGTH = "knowing_your_own_strength"
_KINDS: dict[str, Any] = {"decimal": "decimal", "pool": "pool"}
_STARTING_FIGURES = {"own_move": "move.unencumbered", "own_dodge": "dodge"}
_SWITCHES = {
    "use_modifying_dice_plus_adds": ("damage.trade_adds", "True"),
    "use_multiplicative_modifiers": ("trait.multiplicative", "True"),
    "use_half_stat_defaults": ("default.stat", "value // 2 + 5"),
}
_GROGNARD = "dice(1, -((14 - {s}) // 2)) if {s} < 11 else dice(({s} - 11) // 8 + 1, ({s} - 11) % 8 // 2 - 1)"
_KNOWING = "dice(1, {s} - 12) if {s} < 12 else dice(({s} - 7) // 4, ({s} + 1) % 4 - 1)"
_THRUST_PLUS_2 = (
    "dice(1, (max(1, strength) - 1) // 2 - 4) if strength < 19"
    " else dice(high_thrust // 8 + 1, high_thrust % 8 // 2 + 1)"
)
_SWING_MINUS_2 = (
    "dice(1, (max(1, strength) - 1) // 2 - 7) if strength < 10"
    " else dice((strength - 9) // 4 + 1, (strength - 9) % 4 - 3) if strength < 28"
    " else dice(high_swing // 8 + 1, high_swing % 8 // 2 - 3)"
)
_PROGRESSIONS = {
    "basic_set": {},
    "no_school_grognard_damage": {
        "thrust": _GROGNARD.format(s="strength"),
        "swing": _GROGNARD.format(s="(strength + 3)"),
    },
    _OWN_STRENGTH: {
        "thrust": _KNOWING.format(s="strength"),
        "swing": _KNOWING.format(s="(strength + 2)"),
        "basic_lift": "0 if lifting_st < 1 else round(lift * 10) / 10 if lifting_st <= 6 else round(lift) * 10 ** tens",
    },
    "swing_equals_thrust_plus_2": {"swing": _THRUST_PLUS_2},
    "thrust_equals_swing_minus_2": {"thrust": _SWING_MINUS_2},
}
_FIGURES = {
    "tens": Figure(label="tens of ST above 10", formula="max(0, lifting_st // 10 - 1)"),
    "lift": Figure(label="2 × 10^(ST / 10)", formula="2 * 10 ** (lifting_st / 10 - tens)"),
    "high_thrust": Figure(
        label="steps of thrust",
        formula="strength - 11 - (strength > 50) - (strength > 79) * (1 + (strength - 80) // 5)",
    ),
    "high_swing": Figure(
        label="steps of swing", formula="strength + 9 - max(0, (strength - 40) // 5) + (strength > 59)"
    ),
}
_FIGURES_USED = {
    _OWN_STRENGTH: ("tens", "lift"),
    "swing_equals_thrust_plus_2": ("high_thrust",),
    "thrust_equals_swing_minus_2": ("high_swing",),
}


@cache
def _stock() -> tuple[dict[str, Stat], Body]:
    effects = [effect for rule in edition("4e").rules for effect in rule.effects]
    stats = {effect.id: effect for effect in effects if isinstance(effect, Stat)}
    return stats, next(effect.body for effect in effects if isinstance(effect, BodyPlan))


def attribute_id(text: str) -> str:
    """Our id for an attribute, kept clear of the names that formulas already use."""
    name = stat_id(text)
    taken = name in SLOTS or name in FACTS or name in VARIABLES or name in _FIGURES or not name.isidentifier()
    return f"own_{name}" if taken and name not in _stock()[0] else name


def own_rule(settings: Node, kept: list[Unevaluated]) -> Rule | None:
    progression = settings.text("damage_progression") or "basic_set"
    words = progression.replace("_", " ")
    if progression not in _PROGRESSIONS:
        kept.append(Unevaluated(what=f"the damage table “{words}”; the Basic Set's is used", source=progression))
    stats = _without_cycles(list(_stats(settings, progression, kept)), kept)
    defined = [(slot, text, words) for slot, text in _PROGRESSIONS.get(progression, {}).items()]
    defined += [(slot, text, "the sheet's setting") for key, (slot, text) in _SWITCHES.items() if settings.flag(key)]
    defined += [(_STARTING_FIGURES[s.id], f"floor({s.id})", s.name) for s in stats if s.id in _STARTING_FIGURES]
    effects: list[Effect] = [*stats]
    effects += [Adjustment(do="define", slot=slot, formula=text, label=label) for slot, text, label in defined]
    figures = {name: _FIGURES[name] for name in _FIGURES_USED.get(progression, ())}
    return Rule(id="own", name="This sheet's settings", figures=figures, effects=tuple(effects)) if effects else None


def _stats(settings: Node, progression: str, kept: list[Unevaluated]) -> Iterator[Stat]:
    stock = _stock()[0]
    nodes = {n.text("id").lower(): n for n in settings.parts("attributes") if not n.text("type").endswith("separator")}
    ids = {name: attribute_id(name) for name in (*stock, *nodes)}
    for name, node in nodes.items():
        script, title = node.text("base", "attribute_base"), node.text("name", "full_name", "id")
        if (base := translated(script, ids)) is None:
            kept.append(Unevaluated(what=f"the script for {title}, which counts as 0", source=script))
        price = f"{shown(node.number('cost_per_point'))} * levels"
        fields: dict[str, Any] = {
            "kind": _KINDS.get(node.text("type").removesuffix("_ref"), "whole"),
            "base": base or "0",
            "cost": None if node.text("type").endswith("_ref") else price,
            "size_discount": 0
            if (name, progression) == ("hp", _OWN_STRENGTH)
            else node.number("cost_adj_percent_per_sm"),
        }
        if (usual := stock.get(name)) is None:
            panel = "Pools" if fields["kind"] == "pool" else "Other"
            yield Stat(do="stat", id=ids[name], name=title, panel=panel, keeps_score=False, **fields)
        elif any(getattr(usual, key) != value for key, value in fields.items()):
            yield usual.but(**fields, label=usual.label if usual.base == base else "")
    if nodes and "fp" not in nodes:
        yield stock["fp"].but(base="0", label="has none", keeps_score=False)


def _without_cycles(stats: list[Stat], kept: list[Unevaluated]) -> list[Stat]:
    own = {stat.id: stat for stat in stats}
    while True:
        uses = {name: formula(stat.base).names for name, stat in (_stock()[0] | own).items()}
        try:
            graphlib.TopologicalSorter(uses).prepare()
        except graphlib.CycleError as error:
            stat = next(own[name] for name in error.args[1] if name in own)
            kept.append(Unevaluated(what=f"{stat.name}, which depends on itself and counts as 0", source=stat.base))
            own[stat.id] = stat.but(base="0")
        else:
            return list(own.values())


def body(node: Node) -> Body | None:
    """None for the stock humanoid."""
    plan = _plan(node)
    return None if plan is None or _shape(plan) == _shape(_stock()[1]) else plan


def _plan(node: Node) -> Body | None:
    locations = tuple(
        Location(
            kind=each.text("id").lower(),
            name=each.text("table_name", "choice_name", "id"),
            slots=each.whole("slots"),
            to_hit=each.whole("hit_penalty"),
            dr=each.whole("dr_bonus"),
            parts=_plan(each.part("sub_table")),
        )
        for each in node.parts("locations")
    )
    roll = str(parse_dice(node.text("roll"))) or "3d"
    return Body(name=node.text("name"), roll=roll, locations=locations) if locations else None


def _shape(plan: Body) -> object:
    return plan.roll, [(each.kind, each.slots, each.to_hit, each.dr, each.parts) for each in plan.locations]
