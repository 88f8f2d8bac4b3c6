"""Reading the notation of weapon tables and damage lines."""

import math
import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from gurps_desk.core.numbers import Number, simplify
from gurps_desk.core.text import normalize
from gurps_desk.core.units import parse_length

_NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,3}|\d{1,9})(?:\.\d{1,9})?|\.\d{1,9}"
_UNIT = r"(?:km|mi|miles?|ft|feet|foot|m|meters?|metres?|yds?|yards?)\b"
_LENGTH = rf"(\d{{1,7}}(?:[.,]\d{{3}}(?!\d)){{0,2}}(?:[.,]\d\d?(?= ?{_UNIT}))?)(?: ?({_UNIT}))?"
LENGTHS = rf"{_LENGTH}(?: ?/ ?{_LENGTH})?"
"""A pattern for one distance or two, as in `450 m/3.2 km`."""


def numbers_in(text: str) -> list[Number]:
    return [simplify(Fraction(found.replace(",", ""))) for found in re.findall(_NUMBER, text)]


@lru_cache(maxsize=1024)
def leading_number(text: str, otherwise: int = 0) -> int:
    found = re.match(r"[+-]?\d{1,9}", normalize(text))
    return int(found[0]) if found else otherwise


@lru_cache(maxsize=1024)
def offers_defense(text: str) -> bool:
    """Whether a Parry or Block entry is anything but blank, a dash or “No”."""
    return normalize(text) not in ("", "-") and "no" not in normalize(text)


def reach(text: str) -> tuple[int, int]:
    """The shortest and longest reach in yards, with 0 for close combat. A blank entry counts as `C,1`."""
    yards = [int(found) for found in re.findall(r"\d{1,9}", text)]
    if re.search(r"(?<![a-z])c", normalize(text)):
        yards.append(0)
    return min(yards, default=0), max(yards, default=1)


def scales_with_strength(text: str) -> bool:
    """Whether a range is a multiple of ST: `x15/x20`, `15x` or `ST×2`, but not `Max 150` or `10 hexes`."""
    return bool(re.search(r"(?:(?<![a-z])|(?<=\bst))[x×](?:(?![a-z])|(?=st\b))", normalize(text)))


@lru_cache(maxsize=1024)
def in_yards(text: str) -> str:
    """`450 m/3.2 km`, `30/120 feet` or `150/1.850` as whole yards. Any other text is unchanged."""
    if not (found := re.fullmatch(LENGTHS, normalize(text))):
        return text
    first, first_unit, second, unit = found.groups("")
    if first == "1" and unit == "mile" and not first_unit and second in ("2", "4"):
        return str(_yards(f"1/{second}", unit))
    if not second:
        return str(_yards(first, first_unit))
    half, most = _yards(first, first_unit or unit), _yards(second, unit or first_unit)
    # The unit of `450/3.2 km` cannot be meant for both.
    return f"{half if half <= most or first_unit else _yards(first, '')}/{most}"


def _yards(figure: str, unit: str) -> int:
    thousands = "," if unit.startswith(("km", "mi")) or figure.startswith("0") else ".,"
    whole = re.sub(rf"[{thousands}](?=\d{{3}})|[.,](?=\d+[.,])", "", figure)
    return math.ceil(parse_length(f"{whole} {unit}", "yd"))


def ranges(text: str, strength: Number) -> tuple[int, int]:
    """1/2D and maximum range in yards; 0 where there is none."""
    scale = strength if scales_with_strength(text) else 1
    pointed = re.sub(r"(?<=\d),(?=\d\d?\b)", ".", in_yards(text))
    yards = [math.floor(number * scale) for number in numbers_in(pointed)]
    return (yards[0] if "/" in text and len(yards) > 1 else 0), (yards[-1] if yards else 0)


@lru_cache(maxsize=1024)
def rate_of_fire(text: str) -> tuple[int, int]:
    """Shots per attack, and projectiles per shot: `2x9` is two shells of nine."""
    found = re.match(r"(\d{1,5})[!#]*(?: ?x ?(\d{1,5}))?", normalize(text))
    return (max(1, int(found[1])), max(1, int(found[2] or 1))) if found else (1, 1)


def recoil(text: str) -> Number:
    """The first figure of `2`, `0.5` or a shotgun's `1/5`. Anything else, such as a third-edition `-2`, counts as 1."""
    found = re.match(r"\d{1,9}(?:[.,]\d{1,9})?|[.,]\d{1,9}", normalize(text))
    return (found and simplify(Fraction(found[0].replace(",", ".")))) or 1


class Magazine(NamedTuple):
    capacity: int
    """0 if it never runs out."""
    reload_turns: int
    one_at_a_time: bool
    thrown: bool


def magazine(text: str) -> Magazine:
    """Read `30+1(3)`, `6(3i)` or `T(1)`."""
    held, _, reload = normalize(text).partition("(")
    thrown = held.startswith("t")
    capacity = 1 if thrown else int(sum(numbers_in(held.partition("x")[0])))
    return Magazine(capacity, max(1, leading_number(reload)), "i" in reload, thrown)


def energy_for_dice(text: str) -> int:
    """The energy for a spell's listed dice, from `burn/point` or `per 2 points`. 0 if they do not scale with energy."""
    found = re.search(r"(?:/|\bper )([1-9]\d? )?points?\b", normalize(text))
    return int(found[1] or 1) if found else 0


def damage_type(text: str, known: dict[str, str]) -> str:
    """The type that `text` starts with, by abbreviation or name: `cr ex` is `cr`. Empty if there is none."""
    clean = normalize(text)
    names = {**{normalize(name): key for key, name in known.items()}, **{key: key for key in known}}
    fitting = [name for name in names if clean.startswith(name) and not re.match("[a-z+-]", clean[len(name) :])]
    return names[max(fitting, key=len)] if fitting else ""
