"""Finding mistakes in a rule without running it."""

from collections.abc import Sequence

from gurps_desk.model.body import Body
from gurps_desk.model.effect import Adjustment
from gurps_desk.model.rule import Rule, Rulebook
from gurps_desk.rules.evaluation.rule_effects import stated_effects
from gurps_desk.rules.evaluation.ruleset import RuleSet
from gurps_desk.rules.validation.cycles import cycles
from gurps_desk.rules.validation.declarations import declaration_mistakes, question_mistakes, trait_mistakes
from gurps_desk.rules.validation.formula_sites import Path, formula_sites
from gurps_desk.rules.validation.mistake import Mistake
from gurps_desk.rules.validation.type_check import Checker
from gurps_desk.rules.vocabulary import Vocabulary


def mistakes(rule: Rule, rules: RuleSet, bodies: Sequence[Body] | None = None) -> list[Mistake]:
    """The mistakes in `rule`, which `rules` should include.

    Effects for another edition, or switched off by a setting, are skipped.
    """
    at_work = stated_effects(rule, rules.edition.id)
    idle: set[Path] = {("effects", number) for number in range(len(rule.effects)) if number not in at_work}
    checker = Checker(Vocabulary(rule, rules, bodies))
    for place in formula_sites(rule, rules):
        if place.path[:2] not in idle:
            checker.check(place, _slot_filled(rule, place.path))
    declared = _declared(rule, rules)
    if declared and rule.in_place_of:
        # Like its original, a copy may change something of the book's that a house rule has set aside.
        book = RuleSet(Rulebook(edition=rules.edition.id), (rule,), None, frozenset())
        wrong_in_the_book = {each.path for each in _declared(rule, book)}
        declared = [each for each in declared if each.path in wrong_in_the_book]
    of_a_trait = (*trait_mistakes(rule), *question_mistakes(rule, rules))
    found = dict.fromkeys((*of_a_trait, *declared, *checker.mistakes, *cycles(rule, rules)))
    return [mistake for mistake in found if mistake.path[:2] not in idle]


def mistakes_after_removal(before: RuleSet, after: RuleSet, apart_from: str) -> list[Mistake]:
    """The mistakes that other rules gain when a change removes a stat, table or check that they use."""
    kinds = ("slots", "tables", "conditions")
    gone = {name.partition(".")[0] for kind in kinds for name in getattr(before, kind).keys() - getattr(after, kind)}
    found: list[Mistake] = []
    for rule in after.in_force if gone else ():
        # Checking every rule would take seconds, so skip those whose text has none of the removed names.
        text = rule.model_dump_json(exclude_defaults=True).lower()
        if rule.id != apart_from and any(name in text for name in gone) and (lacking := _wrong_names(rule, after)):
            already = set(_wrong_names(rule, before))
            found += (Mistake((), f"{rule.name} still needs “{name}”.") for name in lacking if name not in already)
    return found


def _declared(rule: Rule, rules: RuleSet) -> list[Mistake]:
    return [mistake for number in range(len(rule.effects)) for mistake in declaration_mistakes(number, rule, rules)]


def _wrong_names(rule: Rule, rules: RuleSet) -> list[str]:
    return [mistake.wrong for mistake in mistakes(rule, rules) if mistake.wrong]


def _slot_filled(rule: Rule, path: Path) -> str:
    effect = rule.effects[int(path[1])] if path[0] == "effects" else None
    return effect.slot if isinstance(effect, Adjustment) and path[-1] == "formula" else ""
