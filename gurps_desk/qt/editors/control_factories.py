"""Functions that each return a `ControlFactory` for one kind of value: text, number, dice and so on."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from gurps_desk.core.dice import parse_dice
from gurps_desk.core.errors import DeskError
from gurps_desk.core.metric import parse_typed_weight, shown_weight, typed_weight_change
from gurps_desk.core.numbers import Number, number_text, parse_number, parse_whole
from gurps_desk.core.text import normalize
from gurps_desk.qt.editors.controls import CheckBoxControl, ChoiceControl, LineControl, TextMatchControl
from gurps_desk.qt.widgets.model_form import ControlFactory


def parsed_text(
    read: Callable[[str], Any],
    show: Callable[[Any], str] = str,
    blank: Any = "",
    placeholder: str = "",
    suggestions: Iterable[str] = (),
    required: bool = False,
) -> ControlFactory:
    """A line edit whose text is parsed by `read`. Left empty, its value is `blank`."""

    def value_of(entered: str) -> Any:
        if required and not entered:
            raise DeskError("It cannot be empty.")
        return read(entered) if entered else blank

    return lambda value: LineControl("" if value is None else show(value), value_of, placeholder, suggestions)


def text(placeholder: str = "", suggestions: Iterable[str] = (), required: bool = False) -> ControlFactory:
    return parsed_text(str, placeholder=placeholder, suggestions=suggestions, required=required)


def _within(read: Callable[[str], Number], least: int | None, most: int | None) -> Callable[[str], Number]:
    def checked(entered: str) -> Number:
        value = read(entered)
        if least is not None and value < least:
            raise DeskError(f"It must be at least {least:,}.")
        if most is not None and value > most:
            raise DeskError(f"It may be at most {most:,}.")
        return value

    return checked


def number(least: int | None = None, blank: int | None = 0, placeholder: str = "", unit: str = "") -> ControlFactory:
    """`unit` holds signs that may be typed with the number, such as `%`."""
    read = _within(lambda entered: parse_number(entered.strip(unit)), least, None)
    return parsed_text(read, number_text, blank, placeholder)


def whole(
    least: int | None = None, most: int | None = None, blank: int | None = 0, placeholder: str = ""
) -> ControlFactory:
    return parsed_text(_within(parse_whole, least, most), number_text, blank, placeholder)


def weight(blank: int | None = 0) -> ControlFactory:
    return parsed_text(parse_typed_weight, shown_weight, blank, "lb or kg")


def weight_change() -> ControlFactory:
    return parsed_text(typed_weight_change, shown_weight, 0, "lb or kg")


def dice(placeholder: str = "") -> ControlFactory:
    def show(stored: str) -> str:
        return f"+{stored}" if stored.isdecimal() else stored

    return parsed_text(lambda entered: str(parse_dice(entered)), show, placeholder=placeholder)


def names(placeholder: str = "separated by commas") -> ControlFactory:
    return parsed_text(
        lambda entered: tuple(filter(None, map(str.strip, entered.split(",")))), ", ".join, (), placeholder
    )


def notation(pattern: str, example: str, suggestions: Iterable[str] = ()) -> ControlFactory:
    """A weapon statistic in the book's notation. `pattern` is matched in lower case, without spaces."""

    def read(entered: str) -> str:
        if not re.fullmatch(f"-|{pattern}", normalize(entered).replace(" ", "")):
            raise DeskError(f"“{entered[:40]}” is not written as in the weapon tables, such as {example}.")
        return entered

    return parsed_text(read, suggestions=suggestions)


def choice(options: Mapping[Any, str]) -> ControlFactory:
    return partial(ChoiceControl, options)


def check_box(on: Any = True, off: Any = False) -> ControlFactory:
    return partial(CheckBoxControl, on=on, off=off)


def text_match(suggestions: Iterable[str] = ()) -> ControlFactory:
    return partial(TextMatchControl, suggestions=suggestions)
