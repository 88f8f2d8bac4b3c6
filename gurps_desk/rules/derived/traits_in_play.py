"""How much of each trait the rules in force apply, and what they leave to the GM."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from gurps_desk.core.formula_syntax import quoted_word
from gurps_desk.core.memo import cache_by_identity
from gurps_desk.core.text import lower_first, normalize
from gurps_desk.model.bonus import ArmorBonus, SituationBonus, SkillBonus
from gurps_desk.model.effect import Check, Option
from gurps_desk.model.matching import text_matches
from gurps_desk.model.rows import Row, Trait, TraitModifier
from gurps_desk.model.rule import Occasion, Rule, Rulebook
from gurps_desk.model.tree import active_modifiers, leaves
from gurps_desk.rules.attack_text.modifiers import owner_kind
from gurps_desk.rules.derived.armor_layers import rule_as_armor
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.derived.traits import traits_called
from gurps_desk.rules.evaluation.rule_formulas import first_arguments, formulas_of, reads_any
from gurps_desk.rules.evaluation.ruleset import rules_of_traits
from gurps_desk.rules.evaluation.scope import NO_SITUATION, RuleScope
from gurps_desk.rules.evaluation.trait_rules import BoundRule
from gurps_desk.rules.packs import editions
from gurps_desk.rules.row_titles import row_summary

InPlay = Literal["applied", "partly", "reminder", "none"]

NOT_APPLIED = "Not applied: "
"""The prefix of a reminder that quotes the row's own words."""

_TESTS_A_TRAIT = ("has", "trait_level", "covers")
_ABOUT_FIGHTING = re.compile(
    r"\b(\d+d\d?|dr|hp|fp|damage|injur\w+|wound\w*|attacks?|dodges?|parry|defenses?|stun\w*|grappl\w+|fright checks?"
    r"|to hit|immun\w+|invulnerab\w+|regenerat\w+|venom\w*|paraly\w+)\b"
)
_LIMITS = re.compile(r"(?:only|not|except|but|if|when|while|unless|in|at|during|as) .*|.* only", re.IGNORECASE)
_FULL_COVER_LOCATIONS = 9
"""DR that covers fewer kinds of hit location than this counts as partial."""
_COUNTED_IN_FIGHTS = ("stat", "dr", "pd", "shield", "weapon", "spell")


class Reminder(NamedTuple):
    """One thing that the GM has to apply by hand."""

    text: str
    page: str = ""
    at: tuple[Occasion, ...] = ()


class TraitInPlay(NamedTuple):
    row: Trait
    applies: bool
    """Whether the program does anything with it in a fight."""
    reminders: tuple[Reminder, ...]

    @property
    def status(self) -> InPlay:
        if self.reminders:
            return "partly" if self.applies else "reminder"
        return "applied" if self.applies else "none"


def traits_in_play(sheet: Sheet) -> dict[str, TraitInPlay]:
    """How each enabled trait is applied, by row id. It does not depend on wounds, so it is cached for the build."""
    return _traits_in_play(sheet.stateless or sheet)


@cache_by_identity(256)
def _traits_in_play(sheet: Sheet) -> dict[str, TraitInPlay]:
    traits = sheet.build.traits
    bound = rules_of_traits(traits, sheet.rulebook)
    books = {name: rules_of_traits(traits, _plain_rulebook(name)) for name in editions()}
    names = {name for rule in sheet.rules.in_force for name in _traits_tested(rule)}
    tested = {row.id for name in names for row in traits_called(traits, name)}
    weapon_skills = {str(each.name) for attack in sheet.attacks for each in attack.weapon.defaults if each.name}
    found = {}
    for row in leaves(traits, lambda each: each.enabled):
        own = [each for each in bound if each.row is row]
        present = {each.rule.in_place_of or each.rule.id for each in own}
        own += (each for each in books[sheet.rulebook.edition] if each.row is row and each.rule.id not in present)
        working = [each for each in own if _is_applied(sheet, each)]
        reminders = [note for each in own for note in _reminders_from_rule(sheet, each, bound)]
        attacks = [each for each in sheet.attacks if each.owner is row]
        by_rule = any(each.rule.effects or not each.rule.left_to_gm for each in working)
        applies = by_rule or row.id in tested or bool(attacks) or _has_combat_effect(row, weapon_skills)
        if attacks:
            # An attack's reminder already lists its unread modifiers.
            left = (each.own_reminder for each in attacks if each.own_reminder)
            reminders += (Reminder(f"{NOT_APPLIED}{each}.", row.page) for each in left)
        elif owner_kind(row):
            applies = False
            reminders.append(Reminder("It lists no attack, and its words give none.", row.page))
        elif applies:
            reminders += _unread_parts(sheet, row, [*own, *filter(None, [rule_as_armor(row, sheet.rulebook)])])
        elif not own:
            known = any(each.row is row for book in books.values() for each in book)
            reminders += [Reminder("This edition has no rule for it.", row.page)] if known else _if_about_fighting(row)
        found[row.id] = TraitInPlay(row, applies, tuple(dict.fromkeys(reminders)))
    return found


@cache
def _plain_rulebook(edition_id: str) -> Rulebook:
    return Rulebook(edition=edition_id)


@cache_by_identity(1024)
def _traits_tested(rule: Rule) -> frozenset[str]:
    """The traits that the rule's formulas ask about by name."""
    texts = (text for part in (*rule.effects, *rule.figures.values()) for text in formulas_of(part))
    named = (each for text in texts for each in first_arguments(text, _TESTS_A_TRAIT))
    return frozenset(filter(None, map(quoted_word, named)))


def _successor(sheet: Sheet, rule: Rule) -> Rule | None:
    return next((each for each in sheet.rules.house if rule.id in (each.in_place_of, *each.replaces)), None)


def _is_applied(sheet: Sheet, bound: BoundRule) -> bool:
    return not bound.missing and not _successor(sheet, bound.rule)


def _reminders_from_rule(sheet: Sheet, bound: BoundRule, all_bound: tuple[BoundRule, ...]) -> Iterator[Reminder]:
    rule, page = bound.rule, bound.rule.page or bound.row.page
    if successor := _successor(sheet, rule):
        if not any(bound.row in traits_called(sheet.build.traits, name) for name in _traits_tested(successor)):
            yield Reminder(f"The book's rule is set aside by {successor.name}.", page)
    elif bound.missing:
        wanted = ", ".join(lower_first(each.label) for each in bound.missing)
        yield Reminder(f"Not applied until its sheet gives: {wanted}.", page, rule.remind_at or ("turn", "attacked"))
    else:
        if text := RuleScope(sheet, bound.filled(), NO_SITUATION).words(rule.left_to_gm).strip():
            yield Reminder(text, page, rule.remind_at)
        if _is_shadowed(bound, all_bound):
            yield Reminder("Its rolls are made only for the last row of this trait.", page, rule.remind_at)


def _is_shadowed(bound: BoundRule, all_bound: tuple[BoundRule, ...]) -> bool:
    """Whether a later row of the same trait replaces this row's check or option with one that differs.

    Only the last row keeps a check or option, unless the effect's name tells the rows apart.
    """
    *_, last = (each for each in all_bound if each.rule is bound.rule and not each.missing)
    if last is bound:
        return False
    taken = {each.id for each in last.filled().effects if isinstance(each, Check | Option)}
    named = [each for each in bound.filled().effects if isinstance(each, Check | Option) and each.id in taken]
    differing = [f"setting.{each.id}" for each in bound.rule.settings if bound.value(each) != last.value(each)]
    return any(reads_any(text, differing) for each in named for text in formulas_of(each))


def _has_combat_effect(row: Trait, weapon_skills: set[str]) -> bool:
    """Whether the trait grants a weapon or bonus that counts in a fight."""
    parts = (row, *active_modifiers(row))
    bonuses = [each for part in parts for each in part.bonuses]
    to_skills = (each for each in bonuses if isinstance(each, SkillBonus))
    return (
        any(part.weapons for part in parts)
        or any(each.to in _COUNTED_IN_FIGHTS for each in bonuses)
        or any(text_matches(each.name, skill) for each in to_skills for skill in weapon_skills)
    )


def _unread_parts(sheet: Sheet, row: Trait, own: list[BoundRule]) -> Iterator[Reminder]:
    """Reminders for the parts of an applied trait that no rule or bonus takes account of."""
    unevaluated = (each.what for each in row.unevaluated if "prerequisite" not in each.what)
    yield from (Reminder(f"Not evaluated: {what}.", row.page) for what in unevaluated)
    # A trait that only raises a skill has no modifiers that matter.
    if not (own or any(each.to != "skill" for each in row.bonuses)):
        return
    yield from (Reminder(f"{NOT_APPLIED}{each}.", row.page) for each in _unread_in_name(row, own))
    harmless = {normalize(each) for each in sheet.rules.choices("modifiers_of_cost")}
    for modifier in active_modifiers(row):
        words = re.split(r"[,:(]", normalize(modifier.name))[0].strip()
        # A bare number, as Extra Legs has, is only the trait's level.
        plain = words in harmless or words.isdecimal()
        if not (modifier.bonuses or modifier.weapons or plain or any(each.reads(modifier) for each in own)):
            yield Reminder(f"{NOT_APPLIED}{_name_and_summary(modifier)}.", modifier.page or row.page)


def _unread_in_name(row: Trait, own: list[BoundRule]) -> Iterator[str]:
    """The unapplied limitations in brackets in the trait's name, as in `High Pain Threshold (only when berserk)`."""
    # A DR bonus to only some locations already accounts for a limitation such as `Torso Only`.
    partial = any(
        isinstance(each, ArmorBonus) and 0 < len(each.locations) < _FULL_COVER_LOCATIONS for each in row.bonuses
    )
    for detail in filter(_LIMITS.fullmatch, map(str.strip, re.split(r"[;,()]", row.name)[1:])):
        placed = partial and detail.lower().endswith(" only")
        if not (placed or any(each.reads(TraitModifier(name=detail)) for each in own)):
            yield detail


def _if_about_fighting(row: Trait) -> Iterator[Reminder]:
    """A reminder for a trait that no rule knows, if its own text mentions combat."""
    situations = [each.situation for each in row.bonuses if isinstance(each, SituationBonus) and each.to != "reaction"]
    words = (row.name, row.notes, *situations, *(each.name for each in active_modifiers(row)))
    if _ABOUT_FIGHTING.search(normalize(" ".join(words))):
        yield Reminder(row.notes.strip() or "; ".join(situations) or "No rule applies it.", row.page)


def _name_and_summary(row: Row) -> str:
    return f"{row.name} ({summary.rstrip('.')})" if (summary := row_summary(row)) else row.name
