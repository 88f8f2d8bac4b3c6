"""The layers of DR that a build has, and the qualities of each."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from gurps_desk.core.memo import cache_by_identity
from gurps_desk.core.text import normalize
from gurps_desk.core.working import Secret
from gurps_desk.model.bonus import ArmorBonus
from gurps_desk.model.effect import Adjustment
from gurps_desk.model.rows import Item, Row, Trait
from gurps_desk.model.rule import Rule, Rulebook
from gurps_desk.model.tree import active_modifiers
from gurps_desk.rules.damage_phrases import harm_words
from gurps_desk.rules.derived.bonuses import GrantedBonus, granted_by
from gurps_desk.rules.derived.stat_sheet import StatSheet
from gurps_desk.rules.evaluation.folding import Folding
from gurps_desk.rules.evaluation.reader import Reader
from gurps_desk.rules.evaluation.rule_effects import RuleAdjustment, effects_of
from gurps_desk.rules.evaluation.ruleset import rules_for_armor, rules_of_traits
from gurps_desk.rules.evaluation.scope import NO_SITUATION
from gurps_desk.rules.evaluation.sheet_cache import remembered
from gurps_desk.rules.evaluation.trait_rules import BoundRule, bound_to_armor

FRONTAL = "frontal"
"""The word that GCS's breastplates have in place of a damage type, for DR that protects only the front."""

_SPLIT = re.compile(
    r"(?:(?<![\w/])([+-]?\d{1,4}) ?dr|\bdr ?([+-]?\d{1,4})) (?:vs\.?|versus|against) ?"
    r"([a-z][a-z /,&+-]*?)(?=$|[.;()]|,? (?:and )?(?:dr\b|[+-]?\d))"
)


class DrAmount(NamedTuple):
    """One DR amount within a layer."""

    amount: int
    label: str
    kinds: frozenset[str]
    """The kinds of location that it covers, or `all`."""
    against: str = ""
    bare: str = ""
    """A kind of location that it does not cover, whatever `kinds` says."""


class Layer(NamedTuple):
    """All the DR of one trait or item. Its qualities are the `layer.` slots of the same names."""

    owner: Row
    points: tuple[DrAmount, ...]
    only: str
    bane: str
    sides: str
    hardened: int
    flexible: bool
    skin: bool
    ablative: bool
    wears_per: int
    force_field: bool

    @property
    def depth(self) -> tuple[bool, ...]:
        """A sort key that puts the outermost layer first."""
        return not self.force_field, not self.ablative, not isinstance(self.owner, Item), self.flexible


def covered_kinds(granted: GrantedBonus) -> frozenset[str]:
    bonuses = [granted.bonus]
    if isinstance(granted.bonus, ArmorBonus) and not granted.bonus.locations and isinstance(granted.owner, Item):
        bonuses = [each.bonus for each in granted_by(granted.owner)]
    return frozenset(normalize(kind) for each in bonuses if isinstance(each, ArmorBonus) for kind in each.locations)


@remembered
def layers_of(sheet: StatSheet) -> list[Layer]:
    """The sheet's layers of DR, outermost first."""
    rows: dict[int, tuple[Row, list[GrantedBonus]]] = {}
    for granted in sheet.granted("dr"):
        rows.setdefault(id(granted.owner), (granted.owner, []))[1].append(granted)
    rules = {}
    for bound in rules_of_traits(sheet.build.traits, sheet.rulebook):
        if _is_for_layers(bound.rule):
            rules[id(bound.row)] = bound.filled()
            rows.setdefault(id(bound.row), (bound.row, []))
    layers = (
        _layer(sheet, row, granted, rules.get(key) or _rule_by_wording(sheet.rulebook, row))
        for key, (row, granted) in rows.items()
    )
    return sorted(layers, key=lambda layer: layer.depth)


def has_one_sided_dr(sheet: StatSheet) -> bool:
    return any(layer.sides or any(each.against == FRONTAL for each in layer.points) for layer in layers_of(sheet))


@cache_by_identity(1024)
def _is_for_layers(rule: Rule) -> bool:
    slots = (each.slot for each in rule.effects if isinstance(each, Adjustment))
    return rule.audience.kind == "trait" and any(slot.startswith("layer.") for slot in slots)


def rule_as_armor(row: Row, rulebook: Rulebook) -> BoundRule | None:
    """The general armor rule, bound to a row that gives DR. None for other rows, or a trait with its own DR rule."""
    if not isinstance(row, Trait | Item) or not (rules := rules_for_armor(rulebook)):
        return None
    if not any(bonus.to == "dr" for part in (row, *active_modifiers(row)) for bonus in part.bonuses):
        return None
    if isinstance(row, Trait) and any(_is_for_layers(each.rule) for each in rules_of_traits((row,), rulebook)):
        return None
    return bound_to_armor(rules[-1], row)


def _rule_by_wording(rulebook: Rulebook, row: Row) -> Rule | None:
    """The armor rule, filled in from the row's wording. None if that gives no parameters, as with most armor."""
    bound = rule_as_armor(row, rulebook)
    return bound.filled() if bound and bound.values else None


def _layer(sheet: StatSheet, row: Row, granted: list[GrantedBonus], rule: Rule | None) -> Layer:
    effects = effects_of(rule, sheet.rules.edition.id) if rule else ()
    own = [RuleAdjustment(each, rule) for each in effects if rule and isinstance(each, Adjustment)]

    def folding(quality: str) -> Folding:
        slot = f"layer.{quality}"
        general = (each for each in sheet.rules.adjustments.get(slot, ()) if each.rule.audience.kind != "trait")
        adjustments = [*(each for each in own if each.effect.slot == slot), *general]
        return Folding(Reader(sheet, NO_SITUATION), slot, adjustments=adjustments)

    bonuses = [(each, each.bonus) for each in granted if isinstance(each.bonus, ArmorBonus)]
    points = [
        DrAmount(math.trunc(sheet.amount(each)), each.label, covered_kinds(each), normalize(bonus.against))
        for each, bonus in bonuses
    ]
    if isinstance(row, Item):
        points += _split_in_notes(sheet, row, points)
    elif all(each.amount <= 0 for each in points) and (level := folding("dr").worked().whole) > 0:
        kinds = frozenset({normalize(str(folding("location").chosen())) or "all"})
        bare = normalize(str(folding("bare").chosen()))
        points.append(DrAmount(level, Secret(row.name) if row.gm_only else row.name, kinds, bare=bare))
    # An item with no corrected parameters uses only its Flexible tick box, since its notes were read on import.
    worded = not (isinstance(row, Item) and not row.parameters) and bool(folding("flexible").chosen())
    return Layer(
        row,
        tuple(points),
        only=str(folding("only").chosen()),
        bane=str(folding("bane").chosen()),
        sides=re.sub(r"\b(?:back|rear)\b", "behind", normalize(str(folding("sides").chosen()))),
        hardened=folding("hardened").worked().whole,
        flexible=worded or any(bonus.flexible for _, bonus in bonuses),
        skin=bool(folding("skin").chosen()),
        ablative=bool(folding("ablative").chosen()),
        wears_per=folding("wears_per").worked().whole,
        force_field=bool(folding("force_field").chosen()),
    )


def _split_in_notes(sheet: StatSheet, item: Item, points: list[DrAmount]) -> Iterator[DrAmount]:
    """Split DR from an item's notes: `-1 DR vs. impaling` is a change, and `2 DR versus crushing` is the total.

    A note is ignored if the item already has a bonus against the same kind of harm.
    """
    words = harm_words(sheet.rules)
    stated = {word for each in points for word in words.named_by(each.against)}
    plain = [each for each in points if not each.against and each.label == item.name and each.amount > 0]
    for before, after, phrase in _SPLIT.findall(normalize(item.notes)):
        if stated.isdisjoint(words.named_by(phrase)):
            figure, done = before or after, frozenset[str]()
            for each in plain:
                change = int(figure) if figure[0] in "+-" else int(figure) - each.amount
                yield each._replace(amount=max(change, -each.amount), kinds=each.kinds - done, against=phrase)
                done |= each.kinds
