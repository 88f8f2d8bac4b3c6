"""What a field can hold: each function gives the maker of its control."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from gurps_desk.core.dice import parse_dice
from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number, parse_number, parse_whole, shown
from gurps_desk.core.text import folded
from gurps_desk.core.units import parse_weight, weight_text
from gurps_desk.qt.editors.controls import Choice, Entry, TextMatch, Tick
from gurps_desk.qt.editors.form import Maker


def typed(
    read: Callable[[str], Any],
    show: Callable[[Any], str] = str,
    blank: Any = "",
    placeholder: str = "",
    suggestions: Iterable[str] = (),
    required: bool = False,
) -> Maker:
    """A line of text that stands for a value. Left empty, it stands for `blank`."""

    def value_of(entered: str) -> Any:
        if required and not entered:
            raise DeskError("It cannot be empty.")
        return read(entered) if entered else blank

    return lambda value: Entry("" if value is None else show(value), value_of, placeholder, suggestions)


def text(placeholder: str = "", suggestions: Iterable[str] = (), required: bool = False) -> Maker:
    return typed(str, placeholder=placeholder, suggestions=suggestions, required=required)


def _within(read: Callable[[str], Number], least: int | None, most: int | None) -> Callable[[str], Number]:
    def checked(entered: str) -> Number:
        value = read(entered)
        if least is not None and value < least:
            raise DeskError(f"It must be at least {least:,}.")
        if most is not None and value > most:
            raise DeskError(f"It may be at most {most:,}.")
        return value

    return checked


def number(least: int | None = None, blank: int | None = 0, placeholder: str = "", unit: str = "") -> Maker:
    """`unit` holds signs that may be typed with the number, such as `%`."""
    read = _within(lambda entered: parse_number(entered.strip(unit)), least, None)
    return typed(read, shown, blank, placeholder)


def whole(least: int | None = None, most: int | None = None, blank: int | None = 0, placeholder: str = "") -> Maker:
    return typed(_within(parse_whole, least, most), shown, blank, placeholder)


def weight(blank: int | None = 0) -> Maker:
    return typed(parse_weight, weight_text, blank, "lb or kg")


def dice(placeholder: str = "") -> Maker:
    def show(stored: str) -> str:
        return f"+{stored}" if stored.isdecimal() else stored

    return typed(lambda entered: str(parse_dice(entered)), show, placeholder=placeholder)


def names(placeholder: str = "separated by commas") -> Maker:
    return typed(lambda entered: tuple(filter(None, map(str.strip, entered.split(",")))), ", ".join, (), placeholder)


def notation(pattern: str, example: str, suggestions: Iterable[str] = ()) -> Maker:
    """A figure as the book's tables print it. `pattern` sees it in lower case, without spaces."""

    def read(entered: str) -> str:
        if not re.fullmatch(f"-|{pattern}", folded(entered).replace(" ", "")):
            raise DeskError(f"“{entered[:40]}” is not written as in the weapon tables, such as {example}.")
        return entered

    return typed(read, suggestions=suggestions)


def choice(options: Mapping[Any, str]) -> Maker:
    return partial(Choice, options)


def tick(on: Any = True, off: Any = False) -> Maker:
    return partial(Tick, on=on, off=off)


def matching(suggestions: Iterable[str] = ()) -> Maker:
    return partial(TextMatch, suggestions=suggestions)
