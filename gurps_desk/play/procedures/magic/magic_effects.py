"""Applying the effects of a spell or potion to a subject."""

import math

from gurps_desk.model.magic import MagicEffect
from gurps_desk.model.state import Condition
from gurps_desk.model.task import TakeDamage
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.prompt import Steps
from gurps_desk.play.procedures.rule_checks import checks
from gurps_desk.play.state import conditions, pools
from gurps_desk.play.state.magic.spell_effects import amount_of
from gurps_desk.play.state.roll_prompts import dice_prompt, total_of


def apply_effect(draft: Draft, who: str, effect: MagicEffect, cause: str, times: int = 1, lasts: int = 0) -> Steps[str]:
    """Apply one effect. Returns the kind of condition that it leaves for as long as the spell `lasts`, or empty."""
    dice = amount_of(effect, times)
    if effect.do == "damage":
        blow = TakeDamage(task="damage", character=who, amount=str(dice), damage_type=effect.name)
        draft.then(blow.but(ignores_dr=True, tags=("magic", "no knockback"), cause=cause))
        return ""
    amount = total_of((yield dice_prompt(f"magic:{who}", cause, who, dice))) if dice.count else dice.lowest
    if amount is None:
        return ""
    before, left = draft.sheet(who), ""
    match effect.do:
        case "restore":
            points = pools.healed_by(before, amount) if effect.name == "hp" else amount
            if points > 0 and not before.state.spent.get(effect.name):
                draft.say(who, f"has no {before.rules.name_of(effect.name)} to regain from {cause}")
            yield from checks.spend(draft, who, effect.name, -points, cause)
            return ""
        case "end":
            conditions.end_conditions(draft, who, lambda each: each.kind == effect.name)
        case "condition":
            left = _add_unless_weaker(draft, who, Condition(kind=effect.name, level=amount), effect.seconds or lasts)
        case "modifier":
            left = _add_unless_weaker(
                draft, who, Condition(kind=effect.name or cause, modifier=amount), effect.seconds or lasts
            )
    yield from checks.felled_or_revived(draft, before)
    return "" if effect.seconds else left


def _add_unless_weaker(draft: Draft, who: str, condition: Condition, seconds: int) -> str:
    """Add a condition and return its kind, or empty if a stronger (B237) or equal but longer one already holds.

    Two of one kind do not add up, so the new one replaces any other.
    """
    sheet, ends_at = draft.sheet(who), draft.campaign.clock + seconds if seconds else math.inf
    for held in (each for each in sheet.state.conditions if each.kind == condition.kind):
        if (_strength(held), held.ends_at or math.inf) > (_strength(condition), ends_at):
            draft.say(who, f": {conditions.condition_name(sheet, held)} already holds")
            return ""
    conditions.end_conditions(draft, who, lambda each: each.kind == condition.kind, quietly=True)
    conditions.add_condition(draft, who, condition, seconds or None)
    return condition.kind


def _strength(condition: Condition) -> int:
    return abs(condition.modifier) or condition.level
