"""Creating, copying and deleting a house rule, and checking a draft against the campaign's other rules."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from gurps_desk.core.base import new_id
from gurps_desk.document.rulebook import (
    book_rules,
    offered_rules,
    rules_in_force,
    with_conflict_settled,
    with_rules,
    with_rules_switched,
)
from gurps_desk.model.character import Character
from gurps_desk.model.rule import Rule, Rulebook, Settlement
from gurps_desk.play.trial.examples import TriedExample, example_edition, try_examples
from gurps_desk.rules.evaluation.conflicts import Conflict, conflicts
from gurps_desk.rules.evaluation.ruleset import RuleSet
from gurps_desk.rules.packs import house_rules
from gurps_desk.rules.validation import mistakes, mistakes_after_removal
from gurps_desk.rules.validation.mistake import Mistake
from gurps_desk.rules.vocabulary import Vocabulary


def blank_rule() -> Rule:
    return Rule(id=f"own-{new_id()}", name="")


def is_own_rule(rule: Rule, rulebook: Rulebook) -> bool:
    """Whether the GM wrote it. A built-in rule is edited through a copy, so that a later release can update it."""
    return not rule.origin and any(each.id == rule.id for each in rulebook.rules)


def copy_of_rule(rule: Rule, rulebook: Rulebook) -> Rule:
    """An editable copy. A copy of a book or built-in rule replaces the original for the characters it applies to."""
    original = house_rules().get(rule.id, rule)
    settings = {each.id: each.value for each in original.settings}
    examples = tuple(
        each.but(edition=each.edition or example_edition(rule), settings=settings | each.settings)
        for each in rule.examples
    )
    own, in_book = is_own_rule(rule, rulebook), book_rules(rulebook).get(rule.id) is rule
    return rule.but(
        id=blank_rule().id,
        name=f"{rule.name} ({'copy' if own else 'ours'})",
        # Players read the summary, and it would go stale as the copy is edited.
        summary="",
        origin="",
        page="",
        revision=1,
        on=True,
        in_place_of=rule.id if in_book else rule.in_place_of,
        replaces=rule.replaces if own or in_book else (*rule.replaces, rule.id),
        examples=examples,
    )


def without_rule(rulebook: Rulebook, rule_id: str) -> Rulebook:
    return rulebook.but(
        rules=tuple(each for each in rulebook.rules if each.id != rule_id),
        settlements=tuple(each for each in rulebook.settlements if rule_id not in (each.winner, each.over)),
    )


def mistakes_if_deleted(rulebook: Rulebook, rule_id: str) -> list[Mistake]:
    """The mistakes that deleting this rule would cause in other rules."""
    return mistakes_after_removal(rules_in_force(rulebook), rules_in_force(without_rule(rulebook, rule_id)), rule_id)


def switch_on_refusal(rulebook: Rulebook, rule_ids: Collection[str]) -> str:
    """Why one of the GM's own rules cannot be switched on with the rest; empty if all can."""
    offered, after = offered_rules(rulebook), with_rules_switched(rulebook, rule_ids, on=True)
    for rule in (offered[each] for each in rule_ids):
        if not rule.on and is_own_rule(rule, rulebook) and (found := mistakes(rule, rules_in_force(after))):
            return f"{rule.name} has a mistake, and cannot be on until it is edited. {found[0]}"
    return ""


def replaceable_rules(rulebook: Rulebook, rule: Rule) -> dict[str, str]:
    """The names of the rules that `rule` could set aside."""
    book = {
        each.id: f"{each.name} ({each.page})" if each.page else each.name
        for each in book_rules(rulebook).values()
        if each.id != rule.in_place_of and (each.effects or each.id in rule.replaces)
    }
    house = offered_rules(rulebook)
    on = [each.id for each in rulebook.rules if each.on and each.id != rule.id]
    return {each: house[each].name for each in (*rule.replaces, *on) if each in house} | book


class RuleDraft:
    """The rule being edited, with the rulebook, mistakes and conflicts that saving it would give."""

    def __init__(self, rulebook: Rulebook, rule: Rule, characters: Sequence[Character] = ()) -> None:
        self.characters = characters
        self._bodies = [each.build.body for each in characters if each.build.body]
        self._rulebook, self.rule = rulebook, rule.but(on=True, name=rule.name or "New rule")

    @cached_property
    def in_force(self) -> Rulebook:
        """The rulebook with this rule on. It inherits the precedence of rules it replaces, and wins new conflicts."""
        rule, rulebook = self.rule, with_rules(self._rulebook, [self.rule])
        is_new = all(each.id != rule.id for each in self._rulebook.rules)
        inherited = _inherited_settlements(rulebook, rule) if is_new else ()
        rulebook = rulebook.but(settlements=(*rulebook.settlements, *inherited))
        for conflict in conflicts(rulebook):
            if conflict.concerns(rule) and not conflict.settled:
                other = conflict.loser if conflict.winner.id == rule.id else conflict.winner
                rulebook = with_conflict_settled(rulebook, rule.id, other.id)
        return rulebook

    @property
    def switched_off(self) -> Rulebook:
        return with_rules(self._rulebook, [self.rule.but(on=False)])

    @cached_property
    def rules(self) -> RuleSet:
        return rules_in_force(self.in_force)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.rule, self.rules, self._bodies)

    @cached_property
    def mistakes(self) -> list[Mistake]:
        before = rules_in_force(self._rulebook)
        own = mistakes(self.rule, self.rules, self._bodies)
        return [*own, *mistakes_after_removal(before, self.rules, self.rule.id)]

    @cached_property
    def trials(self) -> list[TriedExample]:
        return try_examples(self.rule, self._rulebook.rules)

    @cached_property
    def conflicts(self) -> list[Conflict]:
        return [each for each in conflicts(self.in_force) if each.concerns(self.rule)]


def _inherited_settlements(rulebook: Rulebook, rule: Rule) -> Iterator[Settlement]:
    """The conflict settlements of the rules that `rule` replaces, copied for `rule`."""
    for each in rulebook.settlements:
        if each.winner in rule.replaces and each.over not in rule.replaces:
            yield Settlement(winner=rule.id, over=each.over)
        elif each.over in rule.replaces and each.winner not in rule.replaces:
            yield Settlement(winner=each.winner, over=rule.id)
