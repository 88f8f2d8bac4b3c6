"""The attacker's figures, kept for the GM's rules that read them later in the attack or on the defender's sheet."""

from collections.abc import Callable

from gurps_desk.core.formula import FormulaError, formula
from gurps_desk.core.memo import cache_by_identity
from gurps_desk.core.working import Worked
from gurps_desk.model.rule import Rulebook
from gurps_desk.rules.catalogue.attack_order import SETTLED_AT_DECLARATION
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.dependencies import bare_name, final_slot_facts
from gurps_desk.rules.evaluation.ruleset import rules_with
from gurps_desk.rules.evaluation.scope import Situation
from gurps_desk.rules.validation.formula_sites import formula_sites


def with_attack_figures(attacker: Sheet, situation: Situation, unmodified: Callable[[Situation], Worked]) -> Situation:
    """Add the attacker's figures that rules read to `situation`. `unmodified` gives the attack roll's base level."""
    figures = {
        slot: attacker.work(slot, situation, unmodified(situation)).whole
        if slot == "attack.skill"
        else attacker.value(slot, situation)
        for slot in _slots_read(attacker.rulebook)
    }
    return situation.given(final_slot_facts(figures)) if figures else situation


@cache_by_identity(16)
def _slots_read(rulebook: Rulebook) -> list[str]:
    """The attacker's slots that the GM's rules read. Built-in rules need none, so alone they add no work."""
    names: set[str] = set()
    for rule in (each for each in rulebook.rules if each.on and not each.origin):
        for text in (text for site in formula_sites(rule, rules_with(rulebook, rule)) for text in site.formulas):
            try:
                names.update(map(bare_name, formula(text).names))
            except FormulaError:
                continue
    return [slot for slot in SETTLED_AT_DECLARATION if slot in names]
