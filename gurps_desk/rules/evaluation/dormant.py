"""Leaving out stat adjustments that depend on a condition, for a character who does not have the condition.

This is for speed: a stat that reads a condition must be recomputed at every change of play state, and so must
everything that depends on the stat.
"""

from gurps_desk.core.memo import cache_by_identity
from gurps_desk.model.character import Character
from gurps_desk.model.effect import Adjustment, Stat
from gurps_desk.model.rule import Rulebook
from gurps_desk.rules.packs import edition


def dormant_for(rulebook: Rulebook, character: Character) -> frozenset[str]:
    """The `when` formulas that cannot hold for this character. Adjustments with one may be left out."""
    whens = _condition_whens(rulebook)
    held = character.state.conditions
    return whens - {f"condition.{each.kind}" for each in held} if held else whens


@cache_by_identity(16)
def _condition_whens(rulebook: Rulebook) -> frozenset[str]:
    effects = [each for rule in edition(rulebook.edition).rules for each in rule.effects]
    stats = {each.id for each in effects if isinstance(each, Stat)}
    whens = (each.when for each in effects if isinstance(each, Adjustment) and each.slot in stats)
    return frozenset(each for each in whens if each.startswith("condition.") and each.partition(".")[2].isidentifier())
