"""Metric units, for a user who prefers them.

Everything is stored, worked out and put into words in yards and pounds. Words are converted by `in_chosen_units` as
they reach the screen or the page, so the choice can change no result, and is not saved in any campaign.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction

from gurps_desk.core.numbers import Number, number_text
from gurps_desk.core.units import length_text, parse_length, parse_weight, weight_text


@dataclass
class _Choice:
    metric: bool = False
    typed_measures: Callable[[], tuple[str, ...]] = tuple


_chosen = _Choice()

# A figure that ends a span or a pair, as in `5-10 lb`, is left alone: half of it converted would be false.
_FIGURE = (
    r"(?<![\w.,/])(?<!\d[-– ])(?<!\d [-–] )(?<!\d to )(?<!\d or )"
    r"(\d{1,2}/[1-9]\d?|\d{1,9}(?:,\d{3}){0,3}(?:\.\d{1,9})?)"
)
_POUNDS = re.compile(rf"{_FIGURE}(\s?)lbs?\b")
_FEET_AND_INCHES = re.compile(r"(?<![\w.])(\d{1,6})'(\d{1,2}(?:\.\d{1,9})?|\d{1,2}/[1-9]\d?)\"")
_YD = re.compile(r"(?<![A-Za-z])yds?\b")
# Only where it is a measure, and not a place or the name in a formula.
_YARDS = re.compile(
    r"(?:(?<=\d )|(?<=\b[aA] )|(?<=\beach )|(?<=\bper ))yard\b|(?:(?<=\d )|(?<=\b[iI]n ))yards\b"
    r"|(?<![\w.])[yY]ards(?= (?:a|after|by|for|from|of|shorter|that|to|with)\b|;)|(?:^|(?<=, ))yards$"
)
_BARE_MEASURE = re.compile(r"[\d\W]*(?:lbs?|yds?|yards?)?\W*")
_MARK = "\N{WORD JOINER}"
"""A zero-width character put on both sides of a measure that the user typed, to stop its conversion."""


def is_metric() -> bool:
    return _chosen.metric


def choose_metric(metric: bool) -> None:
    _chosen.metric = metric


def keep_as_typed(typed_measures: Callable[[], tuple[str, ...]]) -> None:
    """Set the callback that gives `lines_with_measures` for the user's names and notes, which are never converted."""
    _chosen.typed_measures = typed_measures


def lines_with_measures(texts: Iterable[str]) -> tuple[str, ...]:
    """The lines that metric would change, longest first.

    A line that is only a measure looks like the program's own text, so it is left to `as_typed`.
    """
    lines = {line.strip() for text in texts for line in text.splitlines()}
    found = (line for line in lines if _in_metric(line) != line and not _BARE_MEASURE.fullmatch(line))
    return tuple(sorted(found, key=len, reverse=True))


def as_typed(text: str) -> str:
    """Prepare a user's name or note for display, marking lines that are only a measure so they are not converted."""
    if not _chosen.metric:
        return text
    lines = text.split("\n")
    bare = {line for line in lines if _BARE_MEASURE.fullmatch(line) and _in_metric(line) != line}
    return "\n".join(f"{_MARK}{line}{_MARK}" if line in bare else line for line in lines)


def in_chosen_units(text: str) -> str:
    """`text` with `24 lb` as `12 kg`, `5 yd` as `5 m` and `5'10"` as `175 cm`, if the user has chosen metric."""
    if not _chosen.metric or (converted := _in_metric(text)) == text:
        return text
    own = [re.escape(line) for line in _chosen.typed_measures() if line in text]
    if not (own := own + [f"{_MARK}.*?{_MARK}"] * (_MARK in text)):
        return converted
    pieces = re.split(rf"(?<![\d.])({'|'.join(own)})", text)
    return "".join(piece if place % 2 else _in_metric(piece) for place, piece in enumerate(pieces))


def _in_metric(text: str) -> str:
    text = _POUNDS.sub(lambda found: f"{number_text(Fraction(found[1].replace(',', '')) / 2)}{found[2]}kg", text)
    text = _FEET_AND_INCHES.sub(lambda found: _centimeters(int(found[1]) * 12 + Fraction(found[2])), text)
    return _YARDS.sub(lambda found: found[0].replace("yard", "meter").replace("Yard", "Meter"), _YD.sub("m", text))


def parse_typed_weight(text: str) -> Number:
    """Parse a weight into pounds. A bare number is in the user's chosen unit."""
    return parse_weight(text, "kg" if _chosen.metric else "lb")


def typed_weight_change(text: str) -> Number:
    """Parse a weight that may have a sign, into pounds."""
    text = text.strip()
    return -parse_typed_weight(text[1:]) if text.startswith(("-", "−")) else parse_typed_weight(text.removeprefix("+"))


def shown_weight(pounds: Number) -> str:
    """A weight in the user's chosen unit, as text that `parse_typed_weight` parses back to the same value."""
    return f"{number_text(Fraction(pounds) / 2)} kg" if _chosen.metric else weight_text(pounds)


def parse_typed_length(text: str, unit: str = "in") -> Number:
    """Parse a height or a weapon's length into `unit`. In metric a bare number is centimeters, or meters if below 3."""
    if not _chosen.metric:
        return parse_length(text, unit)
    return parse_length(text, unit, "m" if re.fullmatch(r"\s*[0-2]([.,]\d+)?\s*", text) else "cm")


def feet_text(feet: Number) -> str:
    return _centimeters(feet * 12) if _chosen.metric else f"{number_text(feet)} ft"


def size_text(inches: Number) -> str:
    """A target's size as text. In metric it converts as a distance does: a meter to the yard."""
    return f"{number_text(Fraction(inches) / 36)} m" if _chosen.metric else length_text(inches)


def _centimeters(inches: Number) -> str:
    return f"{number_text(round(Fraction(inches) * 5 / 2, 2))} cm"
