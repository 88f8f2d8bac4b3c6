"""The parts of a rule that reach characters outside its audience, such as the target of its attack option."""

from collections.abc import Collection, Iterator

from gurps_desk.model.effect import Adjustment, Badge, Check, ConditionKind, Effect, Option, Table, actions_of
from gurps_desk.model.rule import Rule
from gurps_desk.rules.evaluation.dependencies import names_read

_CONDITION_VARIABLES = {"began": "began", "interval": "recurring", "expired": "ended", "lifted": "ended"}
"""For each moment in a condition's life, the variable that holds the condition's id."""


def effects_on_others(rule: Rule, known_conditions: Collection[str]) -> Rule | None:
    """The rule, cut down to the effects of its attack options and of the conditions that only it defines.

    A blow is worked out on its target's sheet. Without these effects there, an option for player characters would cost
    them its price and do nothing to a foe.
    """
    causes = set(_causes(rule, known_conditions))
    calls_others = any(a.do == "check" and a.whom != "self" for each in rule.effects for a in actions_of(each))
    if not (causes or calls_others):
        return None
    kept = [made for effect in rule.effects if (made := _as_it_reaches_others(effect, rule, causes))]
    opened = {each.id for each in kept if isinstance(each, Check)}
    own_slots = [each for each in rule.effects if isinstance(each, Adjustment) and _slot_prefix(each) in opened]
    return rule.but(effects=(*(each for each in kept if _slot_prefix(each) not in opened), *own_slots))


def _causes(rule: Rule, known_conditions: Collection[str]) -> Iterator[str]:
    for effect in rule.effects:
        if isinstance(effect, Option) and effect.moment == "attack":
            yield f"option.{effect.id}"
        elif isinstance(effect, ConditionKind) and effect.id not in known_conditions:
            yield from (f"condition.{effect.id}", f"with_foe.{effect.id}")


def _as_it_reaches_others(effect: Effect, rule: Rule, causes: set[str]) -> Effect | None:
    match effect:
        case Table() | ConditionKind() | Check(moment="follow_up"):
            return effect
        case Check() if effect.moment in _CONDITION_VARIABLES and _CONDITION_VARIABLES[effect.moment] in names_read(
            rule, effect.when
        ):
            own = (name.removeprefix("condition.") for name in causes if name.startswith("condition."))
            guards = {f"{_CONDITION_VARIABLES[effect.moment]} = '{name}'" for name in own}
            guards |= names_read(rule, effect.when) & causes
        case Adjustment():
            guards = names_read(rule, effect.when, effect.formula) & causes
        case Check() | Badge():
            guards = names_read(rule, effect.when) & causes
        case _:
            return None
    named = " or ".join(sorted(guards))
    try:
        return effect.but(when=f"({named}) and ({effect.when})") if named else None
    except ValueError:
        # Its formula is at the limit of size, and must do without the guard.
        return effect


def _slot_prefix(effect: Effect) -> str:
    """The `<id>` of an adjustment to a slot such as `<id>.target`. Empty for any other effect."""
    return effect.slot.rpartition(".")[0] if isinstance(effect, Adjustment) else ""
