"""The first layer of a `Sheet`: slots, stats, load, traits and bonuses."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from typing import Any, ClassVar, Self, TypeVar

from gurps_desk.core.dice import Dice
from gurps_desk.core.formula import Value
from gurps_desk.core.memo import cache_by_identity, cached_property
from gurps_desk.core.numbers import Number, number_text, simplify
from gurps_desk.core.working import Worked
from gurps_desk.model.bonus import Discount, SituationBonus
from gurps_desk.model.build import Build
from gurps_desk.model.character import Character
from gurps_desk.model.effect import Check, Named, Stat
from gurps_desk.model.rows import Item, Row, Trait, TraitModifier
from gurps_desk.model.rule import Rule, Rulebook
from gurps_desk.model.state import PlayState
from gurps_desk.rules import weapon_notation
from gurps_desk.rules.catalogue.declaration import Lookup
from gurps_desk.rules.derived.bonuses import GrantedBonus, bonuses_of
from gurps_desk.rules.derived.equipment import weight_for_skills, weight_of
from gurps_desk.rules.derived.traits import costs_of, levels_of, ruled_costs, traits_called
from gurps_desk.rules.evaluation.formula_chain import FormulaChain
from gurps_desk.rules.evaluation.reader import Reader
from gurps_desk.rules.evaluation.ruleset import RuleSet
from gurps_desk.rules.evaluation.scope import NO_SITUATION, RuleScope, Situation
from gurps_desk.rules.evaluation.sheet_cache import NeedsPlayState, remembered, remembered_property, shared_properties
from gurps_desk.rules.evaluation.slot_cache import ResultsBySlot

T = TypeVar("T", bound=Hashable)

ENCUMBRANCE_NAMES = ("None", "Light", "Medium", "Heavy", "Extra-Heavy")


@cache_by_identity(1024)
def _share_of(skill: Worked, share: Worked, adds: Worked) -> Worked:
    """`skill` times `share`, rounded down, plus `adds`.

    Cached because, if the share depends on play state, each new sheet asks again, mostly with the same arguments.
    """
    steps = ((term.label, term.source) for term in reversed(share.terms) if term.step != "lost")
    return skill.times(share.value, *next(steps, ("no share of the skill", ""))).floored().plus_all(adds)


def _any_due(reader: Reader, moment: str) -> bool:
    rules = reader.rules
    return any(reader.slot_value(rules.due_slots[check.id]) for check in rules.checks_at(moment))


class StatSheet(ABC):
    facts: ClassVar[Mapping[str, Lookup]]
    families: ClassVar[Mapping[str, Lookup]]
    functions: ClassVar[Mapping[str, Lookup]]

    def __init__(
        self, build: Build, rulebook: Rulebook, rules: RuleSet, own: tuple[Character, Self] | None = None
    ) -> None:
        """`own` is the character and the sheet's stateless twin. The twin itself has neither."""
        if own:
            # Copying the twin's cached properties at once is faster than fetching them one by one.
            self.__dict__ = shared_properties(own[1]).copy()
        self.build, self.rulebook, self.rules = build, rulebook, rules
        self.results: dict[Hashable, Any] = {}
        self.chain = FormulaChain()
        self.stateless: Self | None = own[1] if own else None
        self._slot_results: ResultsBySlot = own[1]._slot_results if own else ResultsBySlot()
        self.problems: dict[str, None] = {}
        """Formulas that have failed so far, in words."""
        if own:
            self.character, self.state = own[0], own[0].state

    @cached_property
    def character(self) -> Character:
        """Raises on the stateless twin. Every other sheet sets `character` and `state` in `__init__`."""
        raise NeedsPlayState

    @cached_property
    def state(self) -> PlayState:
        raise NeedsPlayState

    @property
    @abstractmethod
    def stranger(self) -> Self:
        """The sheet of an average character, used when a formula asks about a foe and there is none."""

    @property
    @abstractmethod
    def without_secrets(self) -> Self | None:
        """The sheet as it would be without its GM-only rows. None if it has none."""

    @abstractmethod
    def report(self, rule: Rule, problem: str) -> None:
        """Note a formula that has failed."""

    # Slots

    def work(self, slot: str, situation: Situation = NO_SITUATION, start: Worked | None = None) -> Worked:
        """The value and working of a number slot. Pass `start` where the engine supplies the starting value."""
        if slot in self.rules.stats:
            return self._stat(slot)
        if start is None and slot in situation.facts and isinstance(given := situation.facts[slot], int | Fraction):
            start = Worked.of(given, "given")
        worked: Worked = self._slot_results.worked[slot].result(self, situation, start)
        return worked

    def value(self, slot: str, situation: Situation = NO_SITUATION) -> Value:
        if slot in self.rules.number_slots:
            return self.work(slot, situation).value
        value: Value = self._slot_results.chosen[slot].result(self, situation, None)
        return value

    def flag(self, slot: str, situation: Situation = NO_SITUATION) -> bool:
        if slot in self.rules.number_slots:
            return bool(self.work(slot, situation).value)
        return bool(self._slot_results.chosen[slot].result(self, situation, None))

    def first_due(self, checks: Iterable[Check], situation: Situation) -> Check | None:
        """The first of `checks` that is due, skipping any whose rule was switched off, as it can be at a prompt."""
        slots, results = self.rules.due_slots, self._slot_results.chosen
        for check in checks:
            if (slot := slots.get(check.id)) and results[slot].result(self, situation, None):
                return check
        return None

    def any_due(self, moment: str, situation: Situation) -> bool:
        return bool(self.rules.checks_at(moment)) and self.survey(_any_due, situation, moment)

    def survey(self, question: Callable[..., T], situation: Situation, *arguments: Hashable) -> T:
        """`question(reader, *arguments)`, cached like a slot's result, so that one lookup replaces many formulas."""
        answer: T = self._slot_results.of_survey(question, arguments).result(self, situation, None)
        return answer

    def dice(self, slot: str, situation: Situation = NO_SITUATION) -> Dice:
        dice = self.value(slot, situation)
        assert isinstance(dice, Dice)
        return dice

    def refusal(self, slot: str, situation: Situation = NO_SITUATION) -> str:
        """Why a flag is off; empty if it is on."""
        if self.flag(slot, situation):
            return ""
        return self._slot_results.refusal[slot].result(self, situation, None) or "Not under these rules"

    def scope(self, effect: Named, situation: Situation = NO_SITUATION) -> RuleScope:
        return RuleScope(self, self.rules.rule_of(effect), situation, part=effect)

    def holds(self, effect: Named, text: str, situation: Situation = NO_SITUATION) -> bool:
        """Whether a formula of the effect, such as its `when`, is true."""
        return text == "True" or bool(self._slot_results.of_formula(effect, text).result(self, situation, None))

    def number_or_dice(self, effect: Named, text: str, situation: Situation = NO_SITUATION) -> Number | Dice:
        """The result of a formula of the effect."""
        value = self._slot_results.of_formula(effect, text).result(self, situation, None)
        if isinstance(value, str):
            # The scope reports it.
            return self.scope(effect, situation).number_or_dice(text)
        return value if isinstance(value, Dice) else simplify(value)

    def number(self, effect: Named, text: str, situation: Situation = NO_SITUATION) -> Number:
        value = self.number_or_dice(effect, text, situation)
        return self.scope(effect, situation).number(text) if isinstance(value, Dice) else value

    def whole(self, effect: Named, text: str, situation: Situation = NO_SITUATION) -> int:
        return math.trunc(self.number(effect, text, situation))

    def credit(self, rule: Rule) -> str:
        """How working cites a rule: a house rule by name, a book rule by page."""
        return rule.name if rule.origin or not rule.page else rule.page

    # Stats

    def stat(self, stat_id: str) -> Worked:
        """A stat's value and working. A pool gives its maximum, and a stat that no rule in force defines is 0."""
        return self._stat(stat_id) if stat_id in self.rules.stats else Worked()

    @remembered
    def _stat(self, stat_id: str) -> Worked:
        worked: Worked = self._slot_results.stat[stat_id].result(self, NO_SITUATION, None)
        return worked

    def score(self, stat_id: str) -> Number:
        return self.stat(stat_id).value

    def stat_text(self, stat_id: str) -> str:
        stat = self.rules.stats[stat_id]
        return self.scope(stat).words(stat.shown_as) if stat.shown_as else number_text(self.score(stat_id))

    @remembered
    def base_score(self, stat_id: str) -> Number:
        if stat_id not in self.rules.stats:
            return 0
        worked: Worked = self._slot_results.defined[stat_id].result(self, NO_SITUATION, None)
        return worked.value

    def levels_for_score(self, stat_id: str, score: Number) -> Number:
        """The levels that must be bought in total for the stat to equal `score`."""
        return self.build.bought.get(stat_id, 0) + score - self.score(stat_id)

    def current(self, pool: str) -> int:
        """What is left in a pool, or how far a tally has risen."""
        spent = self.state.spent.get(pool, 0)
        return spent if (full := self._pool_maximum(pool)) is None else full - spent

    def spent_to_reach(self, pool: str, current: int) -> int:
        """The points that must be spent in total for the pool to stand at `current`."""
        return current if (full := self._pool_maximum(pool)) is None else full - current

    @remembered
    def _pool_maximum(self, pool: str) -> int | None:
        """The pool's maximum, or None for a tally."""
        return None if self.rules.is_tally(pool) else self.stat(pool).whole

    def stat_cost(self, stat_id: str) -> Worked:
        stat, levels = self.rules.stats[stat_id], self.build.bought.get(stat_id, 0)
        if not levels or stat.cost is None:
            return Worked.of(0, "nothing bought")
        discounts = [g for g in self.granted("cost") if isinstance(g.bonus, Discount) and g.bonus.stat == stat_id]
        percent = min(80, max(0, self.score("sm")) * stat.size_discount + sum(map(self.amount, discounts)))
        cost = self.work(f"{stat_id}.cost", Situation({"levels": levels}))
        cost = cost.times(1 - Fraction(percent, 100), f"{number_text(percent)}% off for size or traits")
        return cost.becomes(math.ceil(cost.value), "rounded up")

    @property
    def panels(self) -> dict[str, list[Stat]]:
        """The stats to show, by heading."""
        panels: dict[str, list[Stat]] = {}
        for stat in self.rules.stats.values():
            if stat.panel and (self.character.role == "player" or not stat.players_only):
                panels.setdefault(stat.panel, []).append(stat)
        return panels

    def condition_level(self, kind: str) -> int:
        return self.condition_levels.get(kind, 0)

    @cached_property
    def condition_levels(self) -> Mapping[str, int]:
        levels: dict[str, int] = {}
        for each in self.state.conditions:
            levels[each.kind] = levels.get(each.kind, 0) + (0 if each.next_round else each.level)
        return levels

    @cached_property
    def out(self) -> bool:
        """Whether a condition keeps the character from taking turns."""
        if not self.state.conditions:
            return False
        kinds = self.rules.conditions
        return any(level and kind in kinds and kinds[kind].out for kind, level in self.condition_levels.items())

    @remembered_property
    def badges(self) -> list[str]:
        scopes = ((badge, self.scope(badge)) for badge in self.rules.badges.values())
        return [scope.words(badge.label) for badge, scope in scopes if scope.evaluate(badge.when)]

    # Load and movement

    @property
    def carried_weight(self) -> Worked:
        return weight_of(self.build.carried)

    def weight_limit(self, encumbrance: int) -> Worked:
        return self.work("encumbrance.limit", Situation({"encumbrance": encumbrance}))

    @remembered_property
    def encumbrance(self) -> int:
        return self._encumbrance_at(self.carried_weight)

    @remembered_property
    def encumbrance_for_skills(self) -> int:
        return self._encumbrance_at(weight_for_skills(self.build.carried))

    def move(self, encumbrance: int | None = None) -> Worked:
        return self.work("move", NO_SITUATION if encumbrance is None else Situation({"encumbrance": encumbrance}))

    # Fighting. Defenses leave out the shield and the roll penalty, which each roll adds for itself.

    def dodge(self, encumbrance: int | None = None) -> Worked:
        return self.work("dodge", NO_SITUATION if encumbrance is None else Situation({"encumbrance": encumbrance}))

    def defense_from(self, kind: str, skill: Worked, situation: Situation = NO_SITUATION) -> Worked:
        """The Parry or Block that a skill gives."""
        share, adds = (self.work(f"{kind}.{part}", situation) for part in ("share", "adds"))
        return _share_of(skill, share, adds).plus_all(self.bonus_to(kind))

    @remembered_property
    def shield(self) -> Worked:
        """The best Defense Bonus carried and ready."""
        return self._shield_without(self.state.unready if self.granted("shield") else ())

    @remembered
    def _shield_without(self, unready: tuple[str, ...]) -> Worked:
        ready = (granted for granted in self.granted("shield") if granted.owner.id not in unready)
        shields = [Worked.of(self.amount(granted), granted.label) for granted in ready]
        return max(shields, key=lambda worked: worked.value, default=Worked())

    @property
    def roll_penalty(self) -> Worked:
        """The wound or fatigue penalty on a skill roll."""
        return self.work("roll.penalty")

    def basic_damage(self, muscle: str, strength: Number | None = None) -> Dice:
        """The basic damage at `strength`, by default Striking ST. `muscle` is `thrust` or `swing`."""
        return self.dice(muscle, Situation({"strength": self.score("striking_st") if strength is None else strength}))

    # Traits and bonuses

    @property
    def trait_costs(self) -> dict[str, Worked]:
        """The cost of each trait by row id, containers included."""
        if self.rules.adjustments.get("trait.cost"):
            return self._ruled_trait_costs
        return costs_of(self.build.traits, self.flag("trait.multiplicative"))

    @remembered_property
    def _ruled_trait_costs(self) -> dict[str, Worked]:
        return ruled_costs(self.build.traits, self.flag("trait.multiplicative"), self.work)

    def has_trait(self, name: str) -> bool:
        return bool(traits_called(self.build.traits, name))

    def trait_level(self, name: str) -> Number:
        return sum(map(self.level_of, traits_called(self.build.traits, name)))

    def level_of(self, row: Row) -> Number:
        """What a per-level bonus of this row is multiplied by."""
        if isinstance(row, Item):
            return row.level
        return levels_of(row, self.granted("trait")) if isinstance(row, Trait) else 0

    def tech_level(self, of_row: str | None = None) -> int:
        return weapon_notation.leading_number(of_row or self.build.profile.tech_level)

    def granted(self, to: str) -> list[GrantedBonus]:
        return self._bonuses.get(to, [])

    def amount(self, granted: GrantedBonus) -> Number:
        bonus, owner, modifier = granted
        if not bonus.per_level:
            return bonus.amount
        if isinstance(modifier, TraitModifier):
            return bonus.amount * (max(1, self.level_of(owner)) if modifier.uses_trait_level else modifier.levels)
        return bonus.amount * self.level_of(owner)

    def bonus_to(self, stat_id: str) -> Worked:
        if not (bonuses := self.granted(f"stat {stat_id}")):
            return Worked()
        worked = Worked.total((self.amount(granted), granted.label) for granted in bonuses)
        stat = self.rules.stats.get(stat_id)
        return worked if stat and stat.kind == "decimal" else worked.floored()

    def situational(self, to: str) -> dict[str, Worked]:
        """`reaction` or `situation` modifiers, summed by their wording."""
        found: dict[str, Worked] = {}
        for granted in self.granted(to):
            if isinstance(granted.bonus, SituationBonus):
                key = granted.bonus.situation
                found[key] = found.get(key, Worked()).plus(self.amount(granted), granted.label)
        return found

    @remembered_property
    def _bonuses(self) -> dict[str, list[GrantedBonus]]:
        return bonuses_of(self.build)

    def _encumbrance_at(self, weight: Worked) -> int:
        heaviest = len(ENCUMBRANCE_NAMES) - 1
        return next((level for level in range(heaviest) if weight.value <= self.weight_limit(level).value), heaviest)
