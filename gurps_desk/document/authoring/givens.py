"""What an example supposes, as names and values: `st` is 13, `current.hp` is 4, `attack.margin` is 0."""

import re
from collections import defaultdict

from gurps_desk.core.errors import DeskError
from gurps_desk.core.formula_spelling import respelled
from gurps_desk.model.effect import Plain
from gurps_desk.model.rule import Example
from gurps_desk.rules.ruleset import RuleSet

_FIELDS = {"raised": "bought", "current": "current", "setting": "settings", "condition": "conditions"}
_CALL = re.compile(r"""(has|skill) \( (['"])(.+)\2 \)""")


def givens_of(example: Example) -> dict[str, Plain]:
    return {
        **example.scores,
        **{f"raised.{name}": levels for name, levels in example.bought.items()},
        **{f"current.{name}": left for name, left in example.current.items()},
        **{f"has({name!r})": True for name in example.traits},
        **{f"skill({name!r})": level for name, level in example.skills.items()},
        **{f"condition.{name}": True for name in example.conditions},
        **example.facts,
        **{f"setting.{name}": value for name, value in example.settings.items()},
    }


def with_givens(example: Example, givens: dict[str, Plain], rules: RuleSet) -> Example:
    sorted_out: dict[str, dict[str, Plain]] = defaultdict(dict)
    for text, value in givens.items():
        field, name = _field_for(respelled(text), rules)
        if field in ("scores", "bought", "current", "skills") and isinstance(value, str):
            raise DeskError(f"“{text}” needs a number.")
        sorted_out[field][name] = value
    return example.but(
        **{field: sorted_out[field] for field in ("scores", "bought", "current", "skills", "settings", "facts")},
        traits={name: example.traits.get(name, {}) for name, held in sorted_out["traits"].items() if held},
        conditions=tuple(name for name, held in sorted_out["conditions"].items() if held),
    )


def _field_for(name: str, rules: RuleSet) -> tuple[str, str]:
    family, _, member = name.partition(".")
    if call := _CALL.fullmatch(name):
        return "traits" if call[1] == "has" else "skills", call[3]
    if family in _FIELDS and member:
        return _FIELDS[family], member
    return "scores" if name in rules.stats else "facts", name
