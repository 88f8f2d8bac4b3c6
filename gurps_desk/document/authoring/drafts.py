"""Beginning a rule, trying it beside the campaign's others, and keeping or deleting it."""

from functools import cached_property

from gurps_desk.core.base import new_id
from gurps_desk.document.rulebook import book_rules, settled, table_rules
from gurps_desk.model.rule import Rule, Rulebook, Settlement
from gurps_desk.rules.examples import Trial, try_examples, written_for
from gurps_desk.rules.packs import edition, house_rules
from gurps_desk.rules.ruleset import Conflict, RuleSet, conflicts
from gurps_desk.rules.validation import left_wanting, mistakes
from gurps_desk.rules.validation.mistake import Mistake
from gurps_desk.rules.vocabulary import Vocabulary


def blank_rule() -> Rule:
    return Rule(id=f"own-{new_id()}", name="")


def is_own(rule: Rule, rulebook: Rulebook) -> bool:
    """A built-in rule is changed through a copy, so that a later release can still offer its own changes."""
    return not rule.origin and any(each.id == rule.id for each in rulebook.rules)


def copy_of(rule: Rule, rulebook: Rulebook) -> Rule:
    """The copy of a book rule or a built-in one takes its place for those whom it binds."""
    original = house_rules().get(rule.id, rule)
    settings = {each.id: each.value for each in original.settings}
    examples = tuple(
        each.but(edition=each.edition or written_for(rule), settings=settings | each.settings) for each in rule.examples
    )
    own, in_book = is_own(rule, rulebook), book_rules(rulebook).get(rule.id) is rule
    return rule.but(
        id=blank_rule().id,
        name=f"{rule.name} ({'copy' if own else 'ours'})",
        # Its words go to the players, and would not follow the changes.
        summary="",
        origin="",
        page="",
        revision=1,
        on=True,
        in_place_of=rule.id if in_book else rule.in_place_of,
        replaces=rule.replaces if own or in_book else (*rule.replaces, rule.id),
        examples=examples,
    )


def deleted(rulebook: Rulebook, rule_id: str) -> Rulebook:
    return rulebook.but(
        rules=tuple(each for each in rulebook.rules if each.id != rule_id),
        settlements=tuple(each for each in rulebook.settlements if rule_id not in (each.winner, each.over)),
    )


def missed_without(rulebook: Rulebook, rule_id: str) -> list[Mistake]:
    """What other rules would lack."""
    return left_wanting(table_rules(rulebook), table_rules(deleted(rulebook, rule_id)), rule_id)


def replaceable(rulebook: Rulebook, rule: Rule) -> dict[str, str]:
    """The names of the rules that `rule` could set aside."""
    book = {
        each.id: f"{each.name} ({each.page})" if each.page else each.name
        for each in edition(rulebook.edition).rules
        if each.id != rule.in_place_of
    }
    house = {**house_rules(), **{each.id: each for each in rulebook.rules}}
    on = [each.id for each in rulebook.rules if each.on and each.id != rule.id]
    return {each: house[each].name for each in (*rule.replaces, *on) if each in house} | book


class RuleDraft:
    """A rule as it now stands in the editor, and what would follow from it."""

    def __init__(self, rulebook: Rulebook, rule: Rule) -> None:
        self._rulebook, self.rule = rulebook, rule.but(on=True, name=rule.name or "New rule")

    @cached_property
    def in_force(self) -> Rulebook:
        """It takes over the standing of a rule that it replaces, and wins any conflict not yet settled."""
        rule, rulebook = self.rule, self._holding(self.rule)
        inherited = [
            Settlement(winner=rule.id, over=each.over)
            if each.winner in rule.replaces
            else Settlement(winner=each.winner, over=rule.id)
            for each in rulebook.settlements
            if (each.winner in rule.replaces) != (each.over in rule.replaces)
        ]
        is_new = all(each.id != rule.id for each in self._rulebook.rules)
        rulebook = rulebook.but(settlements=(*rulebook.settlements, *(inherited if is_new else ())))
        for winner, loser, _, is_settled in conflicts(rulebook):
            if not is_settled and rule.id in (winner.id, loser.id):
                rulebook = settled(rulebook, rule.id, loser.id if winner.id == rule.id else winner.id)
        return rulebook

    @property
    def switched_off(self) -> Rulebook:
        return self._holding(self.rule.but(on=False))

    @cached_property
    def rules(self) -> RuleSet:
        return table_rules(self.in_force)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.rule, self.rules)

    @cached_property
    def mistakes(self) -> list[Mistake]:
        before = table_rules(self._rulebook)
        return [*mistakes(self.rule, self.rules), *left_wanting(before, self.rules, self.rule.id)]

    @cached_property
    def trials(self) -> list[Trial]:
        return try_examples(self.rule, self._rulebook.rules)

    @cached_property
    def conflicts(self) -> list[Conflict]:
        return [each for each in conflicts(self.in_force) if self.rule.id in (each.winner.id, each.loser.id)]

    def _holding(self, rule: Rule) -> Rulebook:
        return self._rulebook.but(rules=tuple({each.id: each for each in (*self._rulebook.rules, rule)}.values()))
