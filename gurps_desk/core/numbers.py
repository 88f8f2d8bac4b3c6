"""Exact numbers: how they are typed, stored and shown."""

import math
import re
from fractions import Fraction
from functools import lru_cache
from typing import Annotated

from pydantic import GetPydanticSchema
from pydantic_core import core_schema

from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import normalize

Number = int | Fraction

LARGEST = 10**15
"""The largest magnitude of a number that is typed or stored."""
MOST_BITS = 256
"""The most bits in the numerator or denominator of a computed fraction."""

_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d{1,15})?")
_DECIMAL = re.compile(r"[+-]?(\d{1,16}([.,]\d{0,20})?|[.,]\d{1,20})")
_RATIO = re.compile(r"([+-]?)(?:(\d{1,15}) )?(\d{1,15}) ?/ ?(\d{1,15})")


def simplify(number: Number) -> Number:
    """Whole numbers as `int`, which is much faster than `Fraction`."""
    return number.numerator if number.denominator == 1 else number


def too_large(number: Number) -> bool:
    return number.numerator.bit_length() > MOST_BITS or number.denominator.bit_length() > MOST_BITS


def round_half_up(number: Number) -> int:
    return math.floor(number + Fraction(1, 2))


def parse_number(text: str) -> Number:
    """Read `5`, `-2`, `5.75`, `5,75`, `1/2`, `1 1/2` or `1,250.5`. `1,250` could be either, and is refused."""
    clean = normalize(re.sub(r"(?<=\d)(?=[¼½¾])", " ", text)).replace("\N{FRACTION SLASH}", "/")
    clean = re.sub(r"^([+-]) ", r"\1", clean)
    if ratio := _RATIO.fullmatch(clean):
        sign, whole, top, bottom = ratio.groups()
        if int(bottom):
            return simplify((int(whole or 0) + Fraction(int(top), int(bottom))) * (-1 if sign == "-" else 1))
    if _THOUSANDS.fullmatch(clean):
        if clean.count(",") == 1 and "." not in clean:
            raise DeskError(f"“{clean}” could be {clean.replace(',', '')} or {clean.replace(',', '.')}. Type one.")
        clean = clean.replace(",", "")
    if not _DECIMAL.fullmatch(clean):
        raise DeskError(f"“{text.strip()[:40]}” is not a number." if clean else "Type a number.")
    return _bounded(Fraction(clean.replace(",", ".")))


def parse_whole(text: str) -> int:
    number = parse_number(text)
    if not isinstance(number, int):
        raise DeskError(f"“{text.strip()}” is not a whole number.")
    return number


def number_text(number: Number) -> str:
    """A short decimal where one is exact, else a simple fraction, else four places."""
    if number.denominator == 1:
        return str(number.numerator)
    if 10_000 % number.denominator and number.denominator < 13 and -1 < number < 1:
        return str(number)
    return f"{float(number):z.4f}".rstrip("0").rstrip(".")


def signed(number: Number) -> str:
    return f"{'+' if number >= 0 else ''}{number_text(number)}"


def exact(value: object) -> Number:
    """A number from JSON, where a float means the decimal that was written."""
    if type(value) is int and -LARGEST <= value <= LARGEST:
        return value
    if isinstance(value, str):
        return parse_number(value)
    if isinstance(value, float) and math.isfinite(value):
        return _from_float(value)
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        return _bounded(value)
    raise DeskError("This must be a number.")


def is_exact(value: object) -> bool:
    """Whether `exact` is sure to pass it unchanged."""
    if type(value) is Fraction:
        return value.denominator > 1 and abs(value.numerator) <= LARGEST
    return type(value) is int and abs(value) <= LARGEST


def for_json(number: Number) -> int | float | str:
    """The JSON form that reads back exactly: `3`, `5.75` or `"1/3"`."""
    if number.denominator == 1:
        return number.numerator
    return float(number) if Fraction(repr(float(number))) == number else str(number)


@lru_cache(maxsize=1024)
def _from_float(value: float) -> Number:
    return _bounded(Fraction(repr(value)))


def _bounded(number: Number) -> Number:
    if not -LARGEST <= number <= LARGEST:
        raise DeskError(f"Numbers may be at most {LARGEST:,}.")
    return simplify(number)


def _exact_schema(*_: object) -> core_schema.CoreSchema:
    """Spelled out, because deriving it for each field would take a sixth of the models' import time."""
    return core_schema.no_info_plain_validator_function(
        exact,
        json_schema_input_schema=core_schema.union_schema([core_schema.float_schema(), core_schema.str_schema()]),
        serialization=core_schema.plain_serializer_function_ser_schema(for_json, when_used="json"),
    )


Exact = Annotated[Number, GetPydanticSchema(_exact_schema)]


def points_text(points: Number) -> str:
    return f"{number_text(points)} point{'' if points in (1, -1) else 's'}"
