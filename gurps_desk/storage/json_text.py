"""Reading and writing the JSON of our own files, with a limit on nesting and plain words for what is wrong."""

import gc
import json
import re
from contextlib import suppress
from typing import Any

from pydantic_core import PydanticSerializationError, from_json, to_json

from gurps_desk.core.errors import DeskError

MAX_DEPTH = 150


def parse_json(content: bytes, kind: str = "a GURPS Desk file") -> Any:
    # The quick parser first. Python's own reads more encodings, and says better what is wrong.
    with suppress(ValueError):
        return from_json(content, cache_strings="keys")
    try:
        data = json.loads(content)
    except json.JSONDecodeError as error:
        raise DeskError(_syntax_error_text(error, kind)) from error
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise DeskError(f"It is damaged or another program's file: it is not UTF-8 text, at line {line}.") from error
    except RecursionError as error:
        raise _too_deep() from error
    except ValueError as error:
        raise DeskError("It holds a number that is too long.") from error
    # Unlike the quick parser, `json.loads` accepts text that could not be saved again, so check for that.
    encoded_json(data)
    return data


def _syntax_error_text(error: json.JSONDecodeError, kind: str) -> str:
    text = error.doc.strip()
    if not text:
        return "It is empty."
    if not text.startswith("{"):
        return f"It is not {kind}, or its beginning is damaged."
    # The fault is in the last word, or in a quotation that runs to the end.
    if not re.search(r"[\n}]", error.doc[error.pos :].rstrip()) and error.msg != "Extra data":
        return f"It breaks off at line {error.lineno}, as if it had not been fully saved or downloaded."
    return f"It is damaged at line {error.lineno}, column {error.colno}, where something is missing or out of place."


def check_depth(data: object) -> None:
    level: list[Any] = [data]
    for _ in range(MAX_DEPTH):
        # The contents of every list and object on this level, many times faster than by a loop of our own.
        level = gc.get_referents(*level)
    if any(isinstance(part, dict | list) for part in level):
        raise _too_deep()


def encoded_json(data: object, indent: int | None = None) -> bytes:
    check_depth(data)
    try:
        return to_json(data, indent=indent) + b"\n"
    except PydanticSerializationError as error:
        raise DeskError("It holds text that is not valid Unicode.") from error


def _too_deep() -> DeskError:
    return DeskError(f"A campaign may nest at most {MAX_DEPTH} levels deep.")
