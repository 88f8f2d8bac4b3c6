"""How a bonus, default or prerequisite picks out the rows it means. An absent test matches everything."""

import operator
from collections.abc import Callable, Iterable
from typing import Literal

from gurps_desk.core.base import Frozen
from gurps_desk.core.numbers import Exact, Number
from gurps_desk.core.text import normalize

_TEXT_TESTS: dict[str, Callable[[str, str], bool]] = {
    "is": operator.eq,
    "contains": operator.contains,
    "starts_with": str.startswith,
    "ends_with": str.endswith,
}


class TextTest(Frozen):
    text: str
    compare: Literal["is", "contains", "starts_with", "ends_with"] = "is"
    negated: bool = False


class NumberTest(Frozen):
    number: Exact
    compare: Literal["at_least", "at_most", "is", "is_not"] = "at_least"


Wanted = str | TextTest | None
"""A test of a name. A string must equal the name once both are normalized, and None matches everything."""


def text_matches(wanted: Wanted, text: str) -> bool:
    if wanted is None:
        return True
    if isinstance(wanted, str):
        return normalize(wanted) == normalize(text)
    return _TEXT_TESTS[wanted.compare](normalize(text), normalize(wanted.text)) != wanted.negated


def any_matches(wanted: Wanted, texts: Iterable[str]) -> bool:
    """Test a list such as tags. Commas in the test separate alternatives."""
    if wanted is None:
        return True
    test = TextTest(text=wanted) if isinstance(wanted, str) else wanted
    compare, parts = _TEXT_TESTS[test.compare], test.text.split(",")
    return (
        any(compare(normalize(text), normalize(part)) for text in (*texts,) or ("",) for part in parts) != test.negated
    )


def number_matches(test: NumberTest | None, number: Number) -> bool:
    if test is None:
        return True
    compare = {"at_least": operator.ge, "at_most": operator.le, "is": operator.eq, "is_not": operator.ne}
    return bool(compare[test.compare](number, test.number))
