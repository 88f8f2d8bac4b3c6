"""The words that would give away a character's GM-only rows. All of them are normalized."""

import re
from collections.abc import Iterator

from gurps_desk.core.memo import cache_by_identity
from gurps_desk.core.text import normalize
from gurps_desk.model.build import Build
from gurps_desk.model.effect import Check, ConditionKind, Option, actions_of, counters_of
from gurps_desk.model.gm_only import build_without_gm_only, gm_only_ids, rows_and_modifiers
from gurps_desk.model.rows import Item, Learned, Note, Row, Spell, Trait
from gurps_desk.model.rule import Rule, Rulebook
from gurps_desk.rules.derived.traits import traits_called
from gurps_desk.rules.evaluation.ruleset import RuleSet, rules_of_traits
from gurps_desk.rules.packs import edition
from gurps_desk.rules.row_titles import skill_title

_NEEDS_TRAIT = re.compile(r"""(?:has|trait_level)\(\s*(['"])([^'"]+)\1\s*\)(?:\s*>=?\s*\d+)?""")


@cache_by_identity(1024)
def open_names(build: Build) -> frozenset[str]:
    rows = rows_and_modifiers(build_without_gm_only(build))
    return frozenset(normalize(name) for row in rows for name in (row.name, *_titles(row))) - {""}


@cache_by_identity(1024)
def secret_names(build: Build, rules: RuleSet) -> frozenset[str]:
    """The names and phrases that would reveal the build's GM-only rows.

    `Guns (Rifle)` can be secret beside an open `Guns (Pistol)`. Notes are left out, as play never uses their headings.
    """
    rows = [row for row in rows_and_modifiers(build) if row.id in gm_only_ids(build) and not isinstance(row, Note)]
    titles = {normalize(name) for row in rows for name in _titles(row)}
    words = (*(name for row in rows for name in (row.name, *_words_of_effects(row))), *_words_of_rules(build, rules))
    return frozenset(titles | (set(map(normalize, words)) - open_names(build))) - {""}


@cache_by_identity(1024)
def item_and_attack_names(build: Build) -> frozenset[str]:
    """The names of the build's items and attacks, which can appear in log entries about other characters."""
    rows = (row for row in build.all_rows() if row.weapons or isinstance(row, Item))
    return frozenset(normalize(name) for row in rows for name in (*_titles(row), *_words_of_effects(row))) - {""}


@cache_by_identity(1024)
def trait_condition_names(traits: tuple[Trait, ...], rulebook: Rulebook) -> frozenset[str]:
    """The names of the conditions that the rules of these traits declare, such as `Seemingly dead`."""
    rules = (each.filled() for each in rules_of_traits(traits, rulebook))
    return frozenset(normalize(kind.name) for rule in rules for kind in _conditions_of(rule))


def is_from_a_trait(kind: str, rulebook: Rulebook) -> bool:
    """Whether a trait's rule declares the condition, which can outlast the trait. Its id may end in a parameter."""
    return any(f"{kind}_".startswith(f"{each}_") for each in _trait_condition_ids(rulebook))


def counters_of_other_traits(rules: RuleSet, rulebook: Rulebook) -> set[str]:
    """The counters that some trait's rule keeps, but none of `rules` does. A counter can outlast its trait."""
    in_force = counters_of((*rules.checks.values(), *rules.options.values()))
    return counters_of(effect for rule in _rules_for_traits(rulebook) for effect in rule.effects) - in_force


def _rules_for_traits(rulebook: Rulebook) -> Iterator[Rule]:
    return (rule for rule in (*edition(rulebook.edition).rules, *rulebook.rules) if rule.audience.kind == "trait")


@cache_by_identity(16)
def _trait_condition_ids(rulebook: Rulebook) -> frozenset[str]:
    return frozenset(kind.id for rule in _rules_for_traits(rulebook) for kind in _conditions_of(rule))


def _conditions_of(rule: Rule) -> list[ConditionKind]:
    return [each for each in rule.effects if isinstance(each, ConditionKind)]


def _words_of_effects(row: Row) -> list[str]:
    return [each.name for each in row.effects if each.do == "modifier"] if isinstance(row, Spell | Item) else []


def _titles(row: Row) -> Iterator[str]:
    yield skill_title(row) if isinstance(row, Learned) else row.name
    if normalize(row.name) == "natural attacks":
        yield from (weapon.usage for weapon in row.weapons)


def _words_of_rules(build: Build, rules: RuleSet) -> Iterator[str]:
    """The wording of the rules, checks, conditions and so on that apply only because of a GM-only trait."""

    def needs_secret(when: str) -> bool:
        needed = (found[2] for part in when.split(" and ") if (found := _NEEDS_TRAIT.fullmatch(part.strip())))
        return any(
            traits_called(build.traits, name) and not traits_called(build_without_gm_only(build).traits, name)
            for name in needed
        )

    for rule in rules.secret_rules:
        yield from (rule.name, rule.audience.name, *(kind.name for kind in _conditions_of(rule)))
    effects: list[Check | Option] = [*rules.checks.values(), *rules.options.values()]
    for effect in effects:
        if needs_secret(effect.when) or rules.rule_of(effect) in rules.secret_rules:
            yield effect.name
            for action in actions_of(effect):
                if action.do == "say":
                    yield _fixed_part(action.text)
                elif action.do in ("count", "set"):
                    yield action.name.replace("_", " ")
    for adjustments in rules.adjustments.values():
        for adjustment, rule in adjustments:
            if adjustment.do == "forbid" and (needs_secret(adjustment.when) or rule in rules.secret_rules):
                yield _fixed_part(adjustment.label) or rule.name


def _fixed_part(template: str) -> str:
    """The longest literal text between a template's `{formulas}`."""
    return max(re.split(r"\{.*?\}", template), key=len)
