"""GCA's traits, templates and attributes as traits."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from gurps_desk.core.numbers import Number, parse_number
from gurps_desk.core.text import normalize
from gurps_desk.model.bonus import StatBonus
from gurps_desk.model.rows import Trait, TraitModifier, Unevaluated
from gurps_desk.rules.derived.traits import costs_of
from gurps_desk.storage.gca.rows import modifier_fields, row_fields
from gurps_desk.storage.gca.source import Source, stat_named
from gurps_desk.storage.gca.trait_names import levels_of, trait_name
from gurps_desk.storage.gca.weapons import weapons
from gurps_desk.storage.gca.xml_nodes import Node, number_in
from gurps_desk.storage.gcs.amounts import parse_adjustment
from gurps_desk.storage.gcs.standard_attributes import standard_stats
from gurps_desk.storage.libraries.starter import natural_attacks

_LISTS = ("templates", "advantages", "perks", "disadvantages", "quirks", "features", "languages", "cultures")
_KINDS: dict[str, Any] = {"percent": "percent", "multiply": "multiplier"}
_IDLE_MODIFIERS = ("size", "no fine manipulators")
"""GCA puts these on every kind of ST, at 0% until they apply."""


def traits(source: Source) -> tuple[Trait, ...]:
    branches = source.branches(source.rows(*_LISTS))

    def branch(row: Node, owner: str) -> Trait:
        if not source.parts_of(row):
            return _trait(source, row, owner)
        return _container(source, row, tuple(branch(child, row.name) for child in branches.get(row.key, ())))

    return (*(branch(row, "") for row in branches[""]), *_bought_as_traits(source), *_natural_attacks(source))


def bought(source: Source) -> dict[str, Number]:
    levels = {_priced_stat(row): _levels_bought(row) for row in source.rows("attributes")}
    return {stat: amount for stat, amount in levels.items() if stat and amount}


def _priced_stat(row: Node) -> str:
    stat = stat_named(row.name)
    return stat if stat and standard_stats()[stat].cost is not None else ""


def _levels_bought(row: Node) -> Number:
    return row.number("level") * row.number("calcs/step")


def _bought_as_traits(source: Source) -> Iterator[Trait]:
    """Traits for the attributes that we lack or do not price, such as Air Move and Lifting ST."""
    for row in source.rows("attributes"):
        stat, levels, points = stat_named(row.name), _levels_bought(row), row.number("points")
        if _priced_stat(row) or not (points or (stat and levels)):
            continue
        trait = Trait(source_id=row.key, name=row.name, points=points)
        if levels > 0:
            trait = trait.but(points=0, levels=levels, points_per_level=Fraction(points, levels))
        bonus = StatBonus(to="stat", stat=stat, amount=min(levels, 0) or 1, per_level=levels > 0)
        yield trait.but(bonuses=(bonus,)) if stat and levels else trait


def _natural_attacks(source: Source) -> Iterator[Trait]:
    """The Natural Attacks trait, from the Bite, Kick and Punch that GCA keeps as attributes."""
    usual = natural_attacks()
    reaches = {weapon.usage: weapon.reach for weapon in usual.weapons}
    found = [
        weapon.but(usage=weapon.usage or row.name, reach=weapon.reach or reaches.get(row.name, ""))
        for row in source.rows("attributes")
        for weapon in weapons(row, None, [])
    ]
    yield usual.but(source_id="natural-attacks", weapons=tuple(found) or usual.weapons)


def _container(source: Source, row: Node, children: tuple[Trait, ...]) -> Trait:
    """Convert a parent row. Our containers have no cost or bonuses of their own, so an extra child holds them."""
    share = row.number("points") - sum(part.number("points") for part in source.parts_of(row))
    own = Trait(**row_fields(source, row), points=share)
    container = Trait(
        source_id=row.key, name=own.name, page=own.page, notes=own.notes, container=True, children=children
    )
    alternatives = container.but(grouping="alternatives")
    if row.keys("ref/pkids"):
        container = container.but(grouping="meta_trait" if "meta" in row.text("cat").lower() else "ancestry")
    elif share < 0 and costs_of((alternatives,), False)[container.id].value == row.number("points"):
        return alternatives
    if not (share or own.bonuses or own.weapons):
        return container
    own = own.but(
        source_id=f"{row.key}-own", name=f"{row.name} ({'attributes' if own.bonuses else 'own cost'})", notes=""
    )
    return container.but(children=(own, *children))


def _trait(source: Source, row: Node, owner: str) -> Trait:
    levels, listed = levels_of(row), row.number("calcs/premodspoints", "points")
    per_level = _cost_per_level(row) * Fraction(row.number("level"), levels) if levels else 0
    fields = row_fields(source, row, levels)
    fields["name"] = trait_name(row, owner)
    trait = Trait(**fields, levels=levels, points_per_level=per_level, points=listed - per_level * (levels or 0))
    for node in row.parts("modifiers/modifier"):
        roll = re.search(r"(\d\d?) or less", node.text("shortname", "name"))
        if roll and normalize(node.text("group")) == "self-control":
            trait = trait.but(self_control=int(roll[1]))
        elif node.number("value") or normalize(node.name) not in _IDLE_MODIFIERS:
            trait = trait.but(modifiers=(*trait.modifiers, _modifier(source, node, trait)))
    return trait


def _cost_per_level(row: Node) -> Number:
    """The cost of one more level. `calcs/cost` lists the total cost at each level, and its last step repeats."""
    prices = [0, *(number_in(each) or 0 for each in row.text("calcs/cost").split("/"))]
    return prices[-1] - prices[-2]


def _modifier(source: Source, node: Node, trait: Trait) -> TraitModifier:
    """Convert a trait modifier. GCA's value is the total for all its levels, including its own modifiers."""
    kept: list[Unevaluated] = []
    kind, amount = parse_adjustment(node.text("value").replace("*", "x") or "0", parse_number, kept)
    levels = node.number("level") if kind != "multiply" and "/" in node.text("cost") else 0
    follows_trait = bool(trait.levels and not amount and not levels and kind != "multiply")
    return TraitModifier(
        **modifier_fields(source, node, trait.levels if follows_trait else levels, armed=bool(trait.weapons)),
        kind=_KINDS.get(kind, "points"),
        amount=Fraction(amount, levels) if levels > 0 else amount,
        levels=levels,
        uses_trait_level=follows_trait,
        unevaluated=tuple(kept),
    )
