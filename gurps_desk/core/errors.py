"""Errors that are meant for users' eyes."""

from pydantic import ValidationError


class DeskError(ValueError):
    """A refusal whose message is a plain sentence that can be shown as it stands."""


def plain_message(error: DeskError | ValidationError) -> str:
    if isinstance(error, ValidationError):
        return error.errors()[0]["msg"].removeprefix("Value error, ").rstrip(".") + "."
    return str(error)
