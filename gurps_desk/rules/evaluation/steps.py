"""Finding the one step of a rule that another rule replaces or switches off."""

from collections.abc import Iterable

from gurps_desk.core.formula import formula
from gurps_desk.core.formula_spelling import respelled
from gurps_desk.model.effect import Adjustment, Step
from gurps_desk.model.rule import Rule

LOST_STEP = "The step that it takes the place of is no longer there. Pick it again."
_LEAST_LIKENESS = 2


def step_of(effect: Adjustment, rule: Rule) -> Step:
    """A reference to the step. It names a copied rule by the original's id, so it survives deleting the copy."""
    return Step(
        rule=rule.in_place_of or rule.id, do=effect.do, formula=effect.formula, when=effect.when, label=effect.label
    )


def is_source(step: Step, rule: Rule) -> bool:
    return step.rule in (rule.id, rule.in_place_of)


def with_parameters(rule: Rule, source: Rule) -> Rule:
    """`rule` with the parameter values of `source`, a trait's rule as filled in for one row.

    This lets a step that replaces one of `source` read the same row.
    """
    given = {each.id: each.value for each in source.settings if each.reading}
    settings = tuple(
        each.but(value=given[each.id]) if each.reading and each.id in given else each for each in rule.settings
    )
    return rule.but(settings=settings)


def find_step(step: Step, slot: str, effects: Iterable[object]) -> Adjustment | None:
    """The adjustment most like `step`, at any position in `effects`. None if none is like it, or two tie."""
    alike = (each for each in effects if isinstance(each, Adjustment) and (each.slot, each.do) == (slot, step.do))
    scores = {each: _likeness(step, each) for each in alike}
    best = [each for each, score in scores.items() if score >= max(_LEAST_LIKENESS, *scores.values())]
    return best[0] if len(best) == 1 else None


def _likeness(step: Step, effect: Adjustment) -> int:
    score = 3 * bool(step.label and step.label == effect.label)
    for was, now in ((step.when, effect.when), (step.formula, effect.formula)):
        same, names = respelled(was) == respelled(now), formula(was).names
        # Many steps add -2, or always apply, so a formula that names nothing says little.
        score += same + (2 * same + (names == formula(now).names) if names else 0)
    return score
