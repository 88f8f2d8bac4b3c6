"""Weights, lengths and spans of game time. Metric uses the game's round figures (B9): 1 kg = 2 lb, 1 m = 1 yd."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction
from itertools import dropwhile

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number, number_text, parse_number, simplify
from gurps_desk.core.text import counted, normalize

MINUTE, HOUR, DAY = 60, 3600, 86400


def _units(*rows: tuple[str, Number]) -> dict[str, Number]:
    return {name: size for names, size in rows for name in names.split()}


_POUNDS = _units(
    ("lb lbs # pound pounds", 1),
    ("oz ounce ounces", Fraction(1, 16)),
    ("t tn ton tons", 2000),
    ("kg kgs kilo kilos kilogram kilograms", 2),
    ("g gram grams", Fraction(1, 500)),
)
_INCHES = _units(
    ("in \" '' inch inches", 1),
    ("ft ' foot feet", 12),
    ("yd yds yard yards", 36),
    ("mi mile miles", 63360),
)
_METERS = _units(("m meter meters metre metres", 1), ("km", 1000), ("cm", Fraction(1, 100)))
_SECONDS = _units(
    ("s sec secs second seconds", 1),
    ("m min mins minute minutes", MINUTE),
    ("h hr hrs hour hours", HOUR),
    ("d day days", DAY),
    ("w wk week weeks", 7 * DAY),
    ("mo month months", 30 * DAY),
)
_PART = re.compile(r" ?(\d[\d.,/]*(?: \d+/\d+)?|[.,]\d+) ?([a-z]+|''|['\"#])?\.?")


def _parse_measure(text: str, units: Mapping[str, Number], assumed: str, example: str) -> Number:
    clean, position = normalize(text), 0
    total: Number = 0
    unit = ""
    while position < len(clean) <= 60 and (part := _PART.match(clean, position)):
        # In 5'10 the bare number is inches.
        unit = part[2] or ("in" if unit in ("'", "ft") else "" if position else assumed)
        if unit not in units:
            break
        total += parse_number(part[1]) * units[unit]
        position = part.end()
    if not clean or position < len(clean):
        raise DeskError(f"“{text.strip()[:40]}” is not {example}.")
    return simplify(total)


def parse_weight(text: str, assumed: str = "lb") -> Number:
    """Parse a weight into pounds. A bare number is in the `assumed` unit."""
    return _parse_measure(text, _POUNDS, assumed, "a weight, such as 3 lb or 1.5 kg")


def parse_length(text: str, unit: str = "in", assumed: str = "") -> Number:
    """A length in `unit`, which is also what a bare number means unless another is `assumed`.

    In a distance a meter is a yard. In a height it is 40 inches, since an inch is 2.5 cm.
    """
    meter = 36 if unit == "yd" else 40
    units = _INCHES | {name: size * meter for name, size in _METERS.items()}
    inches = _parse_measure(text, units, assumed or unit, "a length, such as 5'10\", 3 ft or 178 cm")
    return simplify(Fraction(inches) / _INCHES[unit])


def parse_yards(text: str) -> int:
    """Parse a distance into whole yards, rounding up. Empty text is 0."""
    return math.ceil(parse_length(text.strip() or "0", "yd"))


def parse_duration(text: str, assumed: str = "s") -> int:
    """Seconds, from `90 s`, `10 min`, `1 h 30 min` or `1:30` (minutes and seconds)."""
    if clock := re.fullmatch(r"(?:(\d{1,4}):)?(\d{1,4}):([0-5]\d)", text.strip()):
        return int(clock[1] or 0) * HOUR + int(clock[2]) * MINUTE + int(clock[3])
    return int(_parse_measure(text, _SECONDS, assumed, "a span of time, such as 30 s, 10 min or 2 h"))


def money_text(amount: Number) -> str:
    whole, point, rest = number_text(max(amount, -amount)).partition(".")
    figure = f"{int(whole):,}{point}{rest.ljust(2, '0') if point else ''}" if whole.isdecimal() else whole
    return f"{'-' if amount < 0 else ''}${figure}"


def parse_money(text: str) -> Number:
    """Read what `money_text` writes, or a bare number. Beside a $, a comma before three digits marks thousands."""
    return parse_number(re.sub(r"\$|,(?=\d{3}\b)", "", text) if "$" in text else text)


def weight_text(pounds: Number) -> str:
    return f"{number_text(pounds)} lb"


def length_text(inches: Number) -> str:
    feet, rest = divmod(inches, 12)
    return f"{feet}'{number_text(rest)}\""


def clock_text(seconds: int) -> str:
    """`9:51`, `2:09:51` or `3 days 2:09:51`."""
    days, rest = divmod(seconds, DAY)
    hours, minutes, rest = rest // HOUR, rest % HOUR // MINUTE, rest % MINUTE
    time = f"{hours}:{minutes:02}:{rest:02}" if hours or days else f"{minutes}:{rest:02}"
    if not days:
        return time
    return f"{counted(days, 'day')} {time}" if seconds % DAY else counted(days, "day")


def duration_text(seconds: int) -> str:
    """`54 s`, `14 min 12 s` or `1 day 2 h`: the largest unit and the next. Never looks like a time of day."""
    days, hours, minutes = seconds // DAY, seconds % DAY // HOUR, seconds % HOUR // MINUTE
    parts = [(days, counted(days, "day")), (hours, f"{hours} h"), (minutes, f"{minutes} min")]
    parts = list(dropwhile(lambda part: not part[0], [*parts, (seconds % MINUTE, f"{seconds % MINUTE} s")]))
    return " ".join(words for count, words in parts[:2] if count) or "0 s"
