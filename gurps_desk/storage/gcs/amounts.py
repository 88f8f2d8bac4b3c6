"""The prices, weights and adjustments that GCS keeps as text."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number, parse_number
from gurps_desk.core.text import normalize
from gurps_desk.core.units import parse_weight
from gurps_desk.model.rows import Unevaluated
from gurps_desk.storage.gcs.scripts import constant_value


def without_thousands_commas(text: str) -> str:
    """Remove thousands separators, the only commas GCS writes. Any other was typed by hand, and is a decimal comma."""
    return re.sub(r",(?=\d{3})", "", text)


def parse_price(text: str) -> Number:
    return parse_number(without_thousands_commas(text).replace("$", ""))


def signed_weight(text: str, unit: str) -> Number:
    return parse_weight(without_thousands_commas(text).lstrip("+-"), unit) * (-1 if text.startswith("-") else 1)


def parse_amount(text: str, what: str, read: Callable[[str], Number], kept: list[Unevaluated]) -> Number:
    try:
        return read(without_thousands_commas(text) or "0")
    except DeskError:
        if (number := constant_value(text)) is None:
            kept.append(Unevaluated(what=f"its {what}, which is a script and counts as 0", source=text))
        return number or 0


def parse_adjustment(text: str, read: Callable[[str], Number], kept: list[Unevaluated]) -> tuple[Any, Number]:
    """The kind and amount of an adjustment such as `+5`, `-20%`, `x2`, `x1/5`, `x50%` or `+1 CF`."""
    clean = normalize(text)
    try:
        if clean.startswith("x") or clean.endswith("x"):
            return "multiply", Fraction(parse_number(clean.strip("x%")), 100 if clean.endswith("%") else 1)
        if clean.endswith(("%", "cf")):
            return "percent" if clean.endswith("%") else "cost_factor", parse_number(clean.rstrip("%cf"))
        return "add", read(clean)
    except DeskError:
        kept.append(Unevaluated(what=f"the adjustment “{text[:40]}”", source=text))
        return "add", 0
