"""Finding mistakes in a rule without running it."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches

from gurps_desk.core.formula import FormulaError, formula, formulas_in
from gurps_desk.model import effect as effects
from gurps_desk.model.effect import Action, Adjustment, Named
from gurps_desk.model.rule import Rule
from gurps_desk.rules.catalogue.character import FACTS, FAMILIES, FUNCTIONS
from gurps_desk.rules.catalogue.slots import ANYWHERE
from gurps_desk.rules.catalogue.variables import MOMENTS, SITUATIONS
from gurps_desk.rules.ruleset import RuleSet, effects_of


def mistakes(rule: Rule, rules: RuleSet) -> list[str]:
    """Names that `rule` uses and `rules`, which should include it, do not offer at that place."""
    found = []
    for effect in effects_of(rule, rules.edition.id):
        found += _loose_ends(effect, rule, rules)
        if isinstance(effect, Adjustment) and effect.slot not in rules.slots:
            found.append(_unknown(effect.slot, set(rules.slots)))
        elif isinstance(effect, effects.Check) and effect.moment not in MOMENTS:
            found.append(_unknown(effect.moment, set(MOMENTS)))
        else:
            situations = rules.slots[effect.slot].situations if isinstance(effect, Adjustment) else ANYWHERE
            known = _names(rule, rules) | {each.name for name in situations for each in SITUATIONS[name]}
            found += [mistake for text in _formulas(effect) for mistake in _check(text, rule, known, set())]
    return list(dict.fromkeys(found))


def _loose_ends(effect: Adjustment | Named, rule: Rule, rules: RuleSet) -> list[str]:
    """Settings, pools, checks and the like that are named outside a formula, and would silently do nothing."""
    offered: dict[str, Collection[str]] = {
        "setting": ["", *(setting.id for setting in rule.settings)],
        "condition": rules.conditions,
        "end": rules.conditions,
        "posture": rules.choices("postures"),
        "spend": rules.pools,
        "check": rules.checks,
    }
    outcomes = effect.outcomes if isinstance(effect, effects.Check) else ()
    actions = effect.then if isinstance(effect, effects.Option) else [a for each in outcomes for a in each.then]
    named = [("setting", effect.setting), *((action.do, action.name) for action in actions)]
    return [_unknown(name, set(offered[kind])) for kind, name in named if name not in offered.get(kind, [name])]


def _names(rule: Rule, rules: RuleSet) -> set[str]:
    return {"value", *rules.slots, *FACTS, *(f"setting.{setting.id}" for setting in rule.settings)}


def _check(text: str, rule: Rule, known: set[str], within: set[str]) -> Iterator[str]:
    try:
        parsed = formula(text)
    except FormulaError as error:
        yield str(error)
        return
    for call in sorted({call.removeprefix("foe.") for call in parsed.calls} - FUNCTIONS.keys()):
        yield _unknown(call, set(FUNCTIONS))
    for name in sorted(name.removeprefix("foe.") for name in parsed.names):
        if name in within:
            yield f"“{name}” depends on itself."
        elif name in rule.figures:
            yield from _check(rule.figures[name].formula, rule, known, within | {name})
        elif name not in known and name.partition(".")[0] not in FAMILIES:
            yield _unknown(name, known)


def _formulas(effect: Adjustment | Named) -> list[str]:
    match effect:
        case Adjustment():
            return [effect.formula, effect.when, *formulas_in(effect.label)]
        case effects.Stat():
            return [effect.on_arrival or "0", *formulas_in(effect.shown_as)]
        case effects.ConditionKind():
            return [effect.seconds or "0"]
        case effects.Maneuver():
            return [effect.when]
        case effects.Option():
            return [effect.when, effect.most, *_in_actions(effect.then)]
        case effects.Check():
            return [effect.times, *(text for each in effect.outcomes for text in (each.when, *_in_actions(each.then)))]
        case effects.Limit():
            return [effect.excess, *formulas_in(effect.label)]
        case effects.Badge():
            return [effect.when, *formulas_in(effect.label)]
    return []


def _in_actions(actions: tuple[Action, ...]) -> list[str]:
    return [text for each in actions for text in (each.amount, each.seconds or "0", *formulas_in(each.text))]


def _unknown(name: str, known: set[str]) -> str:
    near = get_close_matches(name, known, n=1)
    return f"Nothing here is called “{name}”." + (f" Did you mean “{near[0]}”?" if near else "")
