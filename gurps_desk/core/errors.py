"""Errors whose messages are shown to users."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    # The window's frame is shown before pydantic is loaded.
    from pydantic import ValidationError
    from pydantic_core import ErrorDetails

_LONGEST_QUOTE = 40
_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "string": "text",
    "bool": "true or false",
    "datetime": "a date and time",
    "timezone": "a date and time with its time zone",
    "tuple": "a list",
    "list": "a list",
    "dict": "a group of named values",
    "model": "a group of named values",
}
"""The expected kind of value in plain words, keyed by the first word of pydantic's error type."""
_FAULTS = {
    "missing": "This is missing.",
    "greater_than_equal": "This must be {ge} or more.",
    "greater_than": "This must be more than {gt}.",
    "less_than_equal": "This must be {le} or less.",
    "less_than": "This must be less than {lt}.",
    "too_short": "There must be at least {min_length} of these.",
    "too_long": "There may be at most {max_length} of these.",
    "string_too_long": "This may have at most {max_length} characters.",
    "union_tag_not_found": "This does not say what kind of thing it is.",
    "union_tag_invalid": "This is of a kind that GURPS Desk does not know.",
}


class DeskError(ValueError):
    """An error whose message is a plain sentence that can be shown to the user unchanged."""


def plain_message(error: "DeskError | ValidationError") -> str:
    return str(error) if isinstance(error, DeskError) else _reworded(error.errors()[0])


def _reworded(fault: "ErrorDetails") -> str:
    """Reword a pydantic error, which is written for programmers, as a sentence for users."""
    name, context = fault["type"], fault.get("ctx", {})
    if name == "value_error":
        return fault["msg"].removeprefix("Value error, ").rstrip(".") + "."
    if name in _FAULTS:
        return _FAULTS[name].format_map(context)
    if name == "literal_error":
        wanted = " or ".join(_quote_choices(part) for part in context["expected"].split(" or "))
    elif not (wanted := _KINDS.get(name.partition("_")[0], "")):
        return "This value cannot be used here."
    return f"This must be {wanted}{_rejected_value_text(fault['input'])}."


def _quote_choices(listed: str) -> str:
    return ", ".join(f"“{each[1:-1]}”" if each.startswith("'") else each for each in listed.split(", "))


def _rejected_value_text(found: object) -> str:
    if not (isinstance(found, str) and found):
        return ""
    return f", not “{found[:_LONGEST_QUOTE]}{'…' * (len(found) > _LONGEST_QUOTE)}”"
