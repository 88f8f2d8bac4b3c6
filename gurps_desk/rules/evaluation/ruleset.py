"""Compiling the rules that bind one character into slots and named things."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, partial
from typing import Literal, NamedTuple, TypeVar, cast

from gurps_desk.core.formula import FormulaError, Value, as_number, formula
from gurps_desk.core.memo import cache_by_identity
from gurps_desk.core.text import normalize
from gurps_desk.model import effect as effects
from gurps_desk.model.build import Build
from gurps_desk.model.character import Character
from gurps_desk.model.effect import Named
from gurps_desk.model.rows import Trait
from gurps_desk.model.rule import Rule, Rulebook
from gurps_desk.rules.catalogue.slots import SLOTS
from gurps_desk.rules.evaluation.dependencies import formulas_behind, names_read
from gurps_desk.rules.evaluation.dormant import dormant_for
from gurps_desk.rules.evaluation.effects_on_others import effects_on_others
from gurps_desk.rules.evaluation.precedence import adjustment_sort_key, in_layers, weakest_first
from gurps_desk.rules.evaluation.rule_effects import RuleAdjustment, parts_of, stated_effects
from gurps_desk.rules.evaluation.steps import find_step, is_source, with_parameters
from gurps_desk.rules.evaluation.trait_rules import BoundRule, bound_rules
from gurps_desk.rules.packs import edition

N = TypeVar("N", bound=Named)

WHOLE_TABLE = "nobody"
"""The id of the dummy character used for values that all share, such as the length of a round. Every rule binds it."""


class ReplacedStep(NamedTuple):
    """A step and the adjustment that replaces it. If the step is not found, `old` is None and `by` is not applied."""

    old: RuleAdjustment | None
    by: RuleAdjustment


class RuleSet:
    """The compiled rules for a character, in layers: edition, sheet, house rules. A later definition wins."""

    def __init__(
        self,
        rulebook: Rulebook,
        house: tuple[Rule, ...],
        own: Rule | None,
        lacking: frozenset[str],
        traits: tuple[BoundRule, ...] | None = None,
        dormant: frozenset[str] = frozenset(),
    ) -> None:
        """`traits` are the character's trait rules. If None, each trait's rule is in force as written, for the editor.

        A rule is left out if it needs a pool in `lacking`, and an adjustment if its `when` is in `dormant`.
        """
        self.edition = edition(rulebook.edition)
        self.house = weakest_first(rulebook, [rule for rule in house if lacking.isdisjoint(rule.needs)])
        layered = in_layers(self.edition.rules, own, self.house)
        filled = [(each, each.filled()) for each in traits or ()]
        self.secret_rules = [rule for each, rule in filled if each.secret]
        """The rules that are in force because of a GM-only trait."""
        if traits is not None:
            for_rows: dict[int, list[Rule]] = defaultdict(list)
            for bound, rule in filled:
                for_rows[id(bound.rule)].append(rule)
            layered = [new for rule in layered for new in (for_rows[id(rule)] if _is_for_a_trait(rule) else (rule,))]
        self.in_force = tuple(rule for rule in layered if lacking.isdisjoint(rule.needs))
        self.needed_pools = {pool for rule in self.in_force for pool in rule.needs}
        self.slots = dict(SLOTS)
        self.adjustments: dict[str, list[RuleAdjustment]] = defaultdict(list)
        self._named: dict[tuple[str, str], tuple[Named, Rule]] = {}
        self._read_for: dict[str, set[str]] = {}
        self._is_read: dict[str, bool] = {}
        replacements: list[RuleAdjustment] = []
        for rule in self.in_force:
            parts = parts_of(rule, self.edition)
            self.slots |= parts.slots
            self._named |= parts.named
            for each in parts.adjustments:
                if each.effect.in_place_of or each.effect.do == "switch_off":
                    replacements.append(each)
                elif each.effect.when not in dormant:
                    self.adjustments[each.effect.slot].append(each)
        self.replaced_steps: dict[str, list[ReplacedStep]] = defaultdict(list)
        for each in reversed(replacements):
            self._replace_step(each)
        self._add_effects_on_others(rule for rule in rulebook.rules if rule.on)
        order = partial(adjustment_sort_key, {rule.id for rule in self.edition.rules})
        for ruled in self.adjustments.values():
            if len(ruled) > 1:
                ruled.sort(key=order)
        self._by_kind: dict[type, list[Named]] = defaultdict(list)
        for effect, _ in self._named.values():
            self._by_kind[type(effect)].append(effect)

        self.number_slots = {name for name, slot in self.slots.items() if slot.is_number}
        self.stats = self._all(effects.Stat)
        self.tables = self._all(effects.Table)
        self.conditions = self._all(effects.ConditionKind)
        self.options = self._all(effects.Option)
        self.checks = self._all(effects.Check)
        self.due_slots = {name: f"{name}.due" for name in self.checks}
        self.limits = self._all(effects.Limit)
        self.badges = self._all(effects.Badge)
        # Even if the rule with the hit locations is set aside, there must be somewhere to hit.
        in_book = (each for rule in self.edition.rules for each in rule.effects if isinstance(each, effects.BodyPlan))
        self.body = (self._all(effects.BodyPlan).get("body") or next(in_book)).body
        self.stand_ins = {stat.stands_for: stat.id for stat in self.stats.values() if stat.stands_for}
        self.pools = {name: stat for name, stat in self.stats.items() if stat.kind == "pool"}
        maneuvers = self._all(effects.Maneuver)
        withdrawn = {name for maneuver in maneuvers.values() for name in maneuver.withdraws}
        self.maneuvers = {name: maneuver for name, maneuver in maneuvers.items() if name not in withdrawn}

    def rule_of(self, effect: Named) -> Rule:
        return self._named[effect.do, effect.id][1]

    def checks_at(self, moment: str) -> list[effects.Check]:
        """The checks at a moment. Checks with no roll come first, since they may make a roll needless."""
        return self._checks_by_moment.get(moment, [])

    def options_at(self, moment: str) -> list[effects.Option]:
        return self._options_by_moment.get(moment, [])

    def defines(self, effect: Named) -> bool:
        return (effect.do, effect.id) in self._named

    def name_of(self, thing_id: str) -> str:
        """The display name of a stat, condition, option, check or slot."""
        for things in (self.stats, self.conditions, self.options, self.checks):
            if thing_id in things:
                return things[thing_id].name
        return self.slots[thing_id].label if thing_id in self.slots else thing_id.replace("_", " ")

    def is_tally(self, stat_id: str) -> bool:
        return stat_id in self.stats and self.stats[stat_id].is_tally

    def reads(self, name: str) -> bool:
        """Whether any adjustment in force uses this name, and so whether a figure is worth showing."""
        if name not in self._is_read:
            # Parsing every formula would delay the first sheet, so parse only those with the name's last word.
            word = name.replace(".", "_").rpartition("_")[2]
            likely = (text for text in self._formulas if word in normalize(text))
            self._is_read[name] = any(name in formula(text).names for text in likely)
        return self._is_read[name]

    def is_from_the_book(self, rule: Rule) -> bool:
        return rule.id in self._book_ids

    @cached_property
    def _book_ids(self) -> frozenset[str]:
        return frozenset(rule.id for rule in self.edition.rules)

    def names_read_for(self, slot: str) -> set[str]:
        """Every name that the slot's formulas read, directly or through other slots."""
        if slot not in self._read_for:
            self._read_for[slot] = {name for each in formulas_behind(self, [slot]) for name in names_read(*each)}
        return self._read_for[slot]

    def choices(self, table_id: str) -> dict[str, str]:
        """A table's keys and the names in its second column, such as the postures or damage types."""
        rows = self.tables[table_id].keyed_rows if table_id in self.tables else []
        return {str(key): str(rest[0] if rest else key) for key, *rest in rows}

    def look_up(
        self, reading: Literal["exact", "up_to", "over"], table_id: Value, key: Value, column: str = ""
    ) -> Value:
        """A cell of a table, by default in the second column. An `exact` lookup of a missing key gives 0."""
        table = self.tables.get(str(table_id))
        if table is None or not (rows := table.keyed_rows) or (column and column not in table.columns):
            raise FormulaError(f"There is no table “{table_id}”" + (f" with a column “{column}”." if column else "."))
        if reading == "exact":
            row = next((row for row in rows if normalize(str(row[0])) == normalize(str(key))), ())
        elif reading == "up_to":
            row = next((row for row in rows if as_number(key) <= as_number(row[0])), rows[-1])
        else:
            row = next((row for row in rows[::-1] if as_number(key) > as_number(row[0])), rows[0])
        index = table.columns.index(column) if column else 1
        return row[index] if index < len(row) else 0

    @cached_property
    def _checks_by_moment(self) -> dict[str, list[effects.Check]]:
        found: dict[str, list[effects.Check]] = {}
        for check in sorted(self.checks.values(), key=lambda each: each.roll is not None):
            found.setdefault(check.moment, []).append(check)
        return found

    @cached_property
    def _options_by_moment(self) -> dict[str, list[effects.Option]]:
        found: dict[str, list[effects.Option]] = {}
        for option in self.options.values():
            found.setdefault(option.moment, []).append(option)
        return found

    @cached_property
    def _formulas(self) -> set[str]:
        adjustments = [effect for ruled in self.adjustments.values() for effect, _ in ruled]
        return {text for each in adjustments for text in (each.formula, each.when)}

    def _replace_step(self, new: RuleAdjustment) -> None:
        """Put `new` in the position of the step that it replaces. Do nothing if the step's rule is not in force."""
        step, slot = new.effect.in_place_of, new.effect.slot
        for source in (each for each in self.in_force if step and is_source(step, each)):
            found = step and find_step(step, slot, stated_effects(source, self.edition.id).values())
            ruled = self.adjustments[slot]
            if found is None:
                self.replaced_steps[slot].append(ReplacedStep(None, new))
            for place in [n for n, each in enumerate(ruled) if each.effect is found and each.rule is source]:
                self.replaced_steps[slot].append(ReplacedStep(ruled[place], new))
                ruled[place : place + 1] = [] if new.effect.do == "switch_off" else [self._as_step_of(source, new)]

    def _as_step_of(self, source: Rule, new: RuleAdjustment) -> RuleAdjustment:
        """`new` as a step of `source`. If that is a trait's rule, `new` takes the row's parameters and secrecy."""
        if not _is_for_a_trait(source):
            return new
        rule = with_parameters(new.rule, source)
        if any(source is each for each in self.secret_rules):
            self.secret_rules.append(rule)
        return RuleAdjustment(new.effect, rule)

    def _add_effects_on_others(self, switched_on: Iterable[Rule]) -> None:
        """Add the effects that reach this character from rules whose audience is others."""
        settled = {name for rule in self.in_force for name in (rule.id, *rule.replaces)}
        conditions = {name for do, name in self._named if do == "condition"}
        for rule in switched_on:
            if rule.id in settled or rule.in_place_of or not (reaching := effects_on_others(rule, conditions)):
                continue
            parts = parts_of(reaching, self.edition)
            self.slots, self._named = parts.slots | self.slots, parts.named | self._named
            for each in parts.adjustments:
                if each.effect.do != "switch_off":
                    self.adjustments[each.effect.slot].append(each)

    def _all(self, kind: type[N]) -> dict[str, N]:
        return {effect.id: effect for effect in cast("list[N]", self._by_kind[kind])}


@cache_by_identity(16)
def _shared_rule_sets(rulebook: Rulebook) -> dict[object, tuple[Rule | None, RuleSet]]:
    return {}


def _is_for_a_trait(rule: Rule) -> bool:
    return rule.audience.kind == "trait"


@cache_by_identity(16)
def _trait_rules(rulebook: Rulebook) -> tuple[Rule, ...]:
    house = tuple(rule for rule in rulebook.rules if rule.on and rule.audience.kind in ("everyone", "trait"))
    return tuple(filter(_is_for_a_trait, in_layers(edition(rulebook.edition).rules, None, house)))


@cache_by_identity(1024)
def rules_of_traits(traits: tuple[Trait, ...], rulebook: Rulebook) -> tuple[BoundRule, ...]:
    return tuple(bound_rules(traits, _trait_rules(rulebook)))


@cache_by_identity(16)
def rules_for_armor(rulebook: Rulebook) -> tuple[Rule, ...]:
    """The trait rules that also apply to any other row that gives DR."""
    return tuple(rule for rule in _trait_rules(rulebook) if rule.audience.any_armor)


@cache_by_identity(16)
def _rules_with_limited_audience(rulebook: Rulebook) -> tuple[Rule, ...]:
    return tuple(rule for rule in rulebook.rules if rule.on and rule.audience.kind not in ("everyone", "trait"))


@cache_by_identity(1024)
def _rule_sets_of(build: Build, rulebook: Rulebook) -> dict[object, RuleSet]:
    return {}


def ruleset_for(rulebook: Rulebook, character: Character, lacking: frozenset[str] = frozenset()) -> RuleSet:
    """The rules that bind `character`, less those that need a pool it is `lacking`."""
    dormant, known = dormant_for(rulebook, character), _rule_sets_of(character.build, rulebook)
    key = (lacking, dormant, *[_binds(rule, character) for rule in _rules_with_limited_audience(rulebook)])
    if key not in known:
        known[key] = _shared_ruleset(rulebook, character, lacking, dormant)
    return known[key]


def have_same_rules(one: Character, other: Character) -> bool:
    """Whether two characters are sure to have the same rules. Conditions are the only play state that affects this."""
    return one.state.conditions is other.state.conditions and one.differs_only_in_state(other)


def _shared_ruleset(
    rulebook: Rulebook, character: Character, lacking: frozenset[str], dormant: frozenset[str]
) -> RuleSet:
    """The character's rule set, cached so that characters with the same rules and trait parameters share it."""
    house = tuple(rule for rule in rulebook.rules if rule.on and _binds(rule, character))
    own, bound = character.build.own_rule, rules_of_traits(character.build.traits, rulebook)
    traits = tuple(each for each in bound if each.rule.effects and not each.missing)
    parameters = tuple((each.rule.id, each.secret, *each.values.items()) for each in traits)
    known, key = _shared_rule_sets(rulebook), (tuple(rule.id for rule in house), id(own), lacking, parameters, dormant)
    if key not in known:
        known[key] = (own, RuleSet(rulebook, house, own, lacking, traits, dormant))
    return known[key][1]


def rules_with(rulebook: Rulebook, rule: Rule) -> RuleSet:
    """The rules that are on, whomever they bind, and `rule` even if it is off."""
    others = (each for each in rulebook.rules if each.on and each.id != rule.id)
    return RuleSet(rulebook, (*others, rule), None, frozenset())


def _binds(rule: Rule, character: Character) -> bool:
    if character.id == WHOLE_TABLE:
        return True
    match rule.audience.kind:
        case "everyone" | "trait":
            return True
        case "players":
            return character.role == "player"
        case "npcs":
            return character.role == "npc"
        case "side":
            return normalize(rule.audience.name) == normalize(character.side)
    return rule.audience.name in (character.id, character.copy_of or None)
