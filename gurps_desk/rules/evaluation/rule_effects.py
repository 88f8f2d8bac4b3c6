"""The effects that one rule has under an edition, sorted into adjustments, named things and the slots they open."""

from collections.abc import Iterator
from typing import NamedTuple

from gurps_desk.core.memo import cache_by_identity
from gurps_desk.model import effect as effects
from gurps_desk.model.effect import Adjustment, Named
from gurps_desk.model.formula_text import SHIPPED
from gurps_desk.model.rule import Pack, Rule
from gurps_desk.rules.catalogue.declaration import Slot
from gurps_desk.rules.catalogue.slots import slots_opened_by


class RuleAdjustment(NamedTuple):
    """An adjustment, and the rule it comes from."""

    effect: Adjustment
    rule: Rule


class Parts(NamedTuple):
    adjustments: list[RuleAdjustment]
    named: dict[tuple[str, str], tuple[Named, Rule]]
    slots: dict[str, Slot]


# Each imported sheet with a rule of its own needs a rule set of its own, made of much the same rules.
@cache_by_identity(1024)
def parts_of(rule: Rule, edition: Pack) -> Parts:
    parts = Parts([], {}, {})
    for effect in effects_of(rule, edition.id):
        if isinstance(effect, Adjustment):
            parts.adjustments.append(RuleAdjustment(effect, rule))
        else:
            parts.named[effect.do, effect.id] = (effect, rule)
            parts.slots.update((slot.name, slot) for slot in slots_opened_by(effect))
    return parts


def stated_effects(rule: Rule, edition_id: str) -> dict[int, Adjustment | Named]:
    """The rule's effects by index, except those for another edition or switched off by a setting."""
    switched_off = {setting.id for setting in rule.settings if not setting.value}
    return {
        number: effect
        for number, effect in enumerate(rule.effects)
        if (not effect.editions or edition_id in effect.editions) and effect.setting not in switched_off
    }


def effects_of(rule: Rule, edition_id: str) -> Iterator[Adjustment | Named]:
    """A rule's effects on this edition, with the definitions that its stats and checks imply."""
    for effect in stated_effects(rule, edition_id).values():
        yield effect
        implied: dict[str, str | None] = {}
        if isinstance(effect, effects.Stat):
            yield _definition(effect.id, effect.base, effect.label or "base")
            implied = {"cost": effect.cost}
        elif isinstance(effect, effects.Check):
            implied = {"due": effect.when, "roll": effect.roll}
        for part, text in implied.items():
            if text is not None and not isinstance(effect, Adjustment):
                yield _definition(f"{effect.id}.{part}", text)


def _definition(slot: str, formula: str, label: str = "") -> Adjustment:
    """A `define` adjustment. The formula comes from a validated effect, so it is not parsed until it is used."""
    return Adjustment.model_validate(
        {"do": "define", "slot": slot, "formula": formula, "label": label}, context=SHIPPED
    )
