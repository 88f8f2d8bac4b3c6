"""Numbers, ids and tests as GCS writes them."""

import base64
import hashlib
import re
from collections.abc import Mapping
from typing import Any, TypeVar

from gurps_desk.core.numbers import Number
from gurps_desk.model.matching import NumberTest, Wanted
from gurps_desk.storage.gcs.criteria import TEXT_TESTS
from gurps_desk.storage.gcs.standard_attributes import attribute_id

T = TypeVar("T")
Json = dict[str, Any]


def without_blanks(**fields: Any) -> Json:
    """The fields that are not zero, false or empty, which is what GCS assumes for an absent field."""
    return {key: value for key, value in fields.items() if value}


def decimal(number: Number) -> int | float:
    """A JSON number, rounded to the four decimal places that GCS keeps."""
    return int(number) if number.denominator == 1 else round(float(number), 4)


def decimal_text(number: Number) -> str:
    return f"{float(number):.4f}".rstrip("0").removesuffix(".")


def multiplier(number: Number) -> str:
    """Text such as `x1.5`, or a fraction such as `x1/3` if four places are not exact, since a cost is rounded up."""
    return f"x{number if 10_000 % number.denominator else decimal_text(number)}"


def pounds(weight: Number) -> str:
    return f"{decimal_text(weight)} lb"


def word_for(ours: T, words: Mapping[str, T]) -> str:
    """The first of GCS's words that is read as `ours`. Empty if there is none."""
    return next((word for word, meaning in words.items() if meaning == ours), "")


def gcs_stat(stat: str) -> str:
    plain = stat.removeprefix("own_")
    return plain if plain and attribute_id(plain) == stat else stat


def text_test(wanted: Wanted) -> Json | None:
    if wanted is None:
        return None
    if isinstance(wanted, str):
        return {"compare": "is", "qualifier": wanted}
    return {"compare": word_for((wanted.compare, wanted.negated), TEXT_TESTS) or "is", "qualifier": wanted.text}


def number_test(test: NumberTest | None) -> Json | None:
    return {"compare": test.compare, "qualifier": decimal(test.number)} if test else None


class Ids:
    """Gives out GCS's ids, which stay the same from one export to the next. Their first letter is the row's kind."""

    def __init__(self) -> None:
        self._given: set[str] = set()

    def new(self, kind: str, source_id: str, own_id: str) -> str:
        found, seed = source_id, source_id or own_id
        while found in self._given or not re.fullmatch(rf"{kind}[\w-]{{16}}", found, re.ASCII):
            seed += own_id if found in self._given else ""
            found = kind + base64.urlsafe_b64encode(hashlib.sha256(seed.encode()).digest()).decode()[:16]
        self._given.add(found)
        return found
