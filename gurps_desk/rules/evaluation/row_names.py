"""Keeping the conditions, checks and options of a trait's rule apart for each row of the trait."""

import re

from gurps_desk.core.formula import value_text
from gurps_desk.core.text import normalize
from gurps_desk.model.effect import Check, ConditionKind, Option
from gurps_desk.model.rule import Rule
from gurps_desk.rules.evaluation.rule_formulas import with_renamed_ids

_PARAMETER = re.compile(r"\{setting\.(\w+)\}")
_LONGEST_SUFFIX = 120
"""The longest suffix added to an id. Ids go into formulas, whose length is limited."""


def named_for_row(rule: Rule) -> Rule:
    """Fill in `{setting.id}` in the names of conditions, checks and options, and add the values to their ids.

    Without the suffix, the effects of one row of a trait would replace those of another.
    """
    named = [e for e in rule.effects if isinstance(e, ConditionKind | Check | Option) and _PARAMETER.search(e.name)]
    if not named:
        return rule
    values = {each.id: value_text(each.value) for each in rule.settings}
    words = " ".join(values.get(each, "") for each in _PARAMETER.findall(named[0].name))
    ending = "_".join(re.findall(r"[a-z0-9]+", normalize(words))) or words.encode().hex()
    ids = {each.id: f"{each.id}_{ending[:_LONGEST_SUFFIX]}" for each in named}
    effects = []
    for effect in rule.effects:
        own = with_renamed_ids(effect, ids)
        if isinstance(effect, ConditionKind | Check | Option) and effect in named:
            own = own.but(name=_PARAMETER.sub(lambda found: values.get(found[1], ""), effect.name))
        effects.append(own)
    return rule.but(effects=tuple(effects))
