"""Opening a GCS file, and reading typed values out of its objects."""

import json
import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path
from typing import Any, TypeVar

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number, exact, simplify
from gurps_desk.rules.row_titles import PLACEHOLDER
from gurps_desk.storage.gcs.amounts import without_thousands_commas
from gurps_desk.storage.importing.import_report import naming_file_in_import_errors
from gurps_desk.storage.size_limits import read_at_most

T = TypeVar("T")

FORMATS = range(2, 6)
MOST_MEGABYTES = 50
DEEPEST = 48
LONGEST_REPLACEMENT = 2000

_RESAVE = "Open and save it in an older GCS, and import that."


@dataclass(frozen=True)
class Node:
    """A JSON object of the file. An absent field reads as zero, false or empty."""

    data: Mapping[str, Any]
    replacements: Mapping[str, str] = field(default_factory=dict)
    weight_unit: str = "lb"

    def has(self, key: str) -> bool:
        return self.data.get(key) is not None

    def flag(self, key: str) -> bool:
        return self.data.get(key) is True

    def text(self, *keys: str) -> str:
        """The text of the first of `keys` that has a value. GCS's formats name some fields differently."""
        key = self._first(keys)
        return self._filled(key, self.data.get(key))

    def texts(self, *keys: str) -> tuple[str, ...]:
        key = self._first(keys)
        listed = self.data.get(key)
        return tuple(filter(None, (self._filled(key, x) for x in (listed if isinstance(listed, list) else [listed]))))

    def number(self, key: str, absent: Number = 0) -> Number:
        if self.data.get(key) in (None, ""):
            return absent
        value = without_thousands_commas(given) if isinstance(given := self.data[key], str) else given
        try:
            return simplify(Fraction(math.trunc(exact(value) * 10_000), 10_000))
        except DeskError as error:
            raise DeskError(f"Its “{key}” is damaged. {error}") from error

    def whole(self, key: str) -> int:
        return math.trunc(self.number(key))

    def choice(self, key: str, choices: Mapping[str, T]) -> T:
        """Look up the field's text in `choices`. Unknown text gives the first choice."""
        return choices.get(self.text(key).lower(), next(iter(choices.values())))

    def part(self, *keys: str) -> "Node":
        key = self._first(keys)
        return self._child(key, self.data.get(key) or {})

    def parts(self, *keys: str) -> list["Node"]:
        key = self._first(keys)
        listed = self.data.get(key) or []
        if not isinstance(listed, list):
            raise DeskError(f"Its “{key}” is damaged: it should be a list.")
        return [self._child(key, each) for each in listed]

    def as_row(self) -> "Node":
        """The node, set to fill in `@placeholders@` from its own replacements, or else from its modifiers'."""
        found: dict[str, str] = {}
        for owner in (*self._modifiers(), self):
            given = Node(owner.part("replacements").data)
            found |= {key: given.text(key) for key in given.data}
        if any(len(text) > LONGEST_REPLACEMENT for text in found.values()):
            raise DeskError(f"A placeholder may stand for at most {LONGEST_REPLACEMENT:,} characters.")
        return replace(self, replacements=found)

    def _modifiers(self, key: str = "modifiers") -> Iterator["Node"]:
        for modifier in self.parts(key):
            yield modifier
            yield from modifier._modifiers("children")

    def _first(self, keys: tuple[str, ...]) -> str:
        return next(filter(self.data.get, keys), keys[0])

    def _child(self, key: str, data: object) -> "Node":
        if not isinstance(data, dict):
            raise DeskError(f"Its “{key}” is damaged: it should hold named values.")
        return Node(data, self.replacements, self.weight_unit)

    def _filled(self, key: str, value: object) -> str:
        if isinstance(value, dict | list):
            raise DeskError(f"Its “{key}” is damaged: it should be text.")
        text = "" if value is None else str(value).strip()
        return PLACEHOLDER.sub(lambda found: self.replacements.get(found[1], found[0]), text) if "@" in text else text


@contextmanager
def open_gcs_file(path: Path) -> Iterator[Node]:
    """Yield the file's top object. Errors raised inside the `with` block get the file's name in front."""
    with naming_file_in_import_errors(path):
        yield _read_top_object(path)


def _read_top_object(path: Path) -> Node:
    data = _parsed(read_at_most(path, MOST_MEGABYTES, "A GCS file"))
    if not isinstance(data, dict) or "version" not in data:
        raise DeskError("It is not a GCS file.")
    version = Node(data).whole("version")
    if version < FORMATS[0]:
        raise DeskError(f"It is in GCS format {version}, which is too old. {_RESAVE}")
    if version > FORMATS[-1]:
        raise DeskError(f"It is in GCS format {version}; this version of GURPS Desk reads up to {FORMATS[-1]}.")
    return Node(data)


def _parsed(content: bytes) -> object:
    try:
        data = json.loads(content, object_hook=_without_calc, parse_constant=str)
        _check_depth(data)
        # Half of a surrogate pair is legal JSON, but could never be saved.
        json.dumps(data, ensure_ascii=False, allow_nan=False).encode()
    except json.JSONDecodeError as error:
        if error.doc.lstrip().startswith("<"):
            raise DeskError(f"It is XML, which only old versions of GCS wrote. {_RESAVE}") from error
        cause = f"It is damaged or not a GCS file (line {error.lineno}, column {error.colno})."
        raise DeskError(cause if error.doc.strip() else "It is empty.") from error
    except RecursionError as error:
        raise _too_deep() from error
    except UnicodeError as error:
        raise DeskError("It is not UTF-8 text.") from error
    except DeskError:
        raise
    except ValueError as error:
        raise DeskError("It holds a number that is too large.") from error
    return data


def _without_calc(data: dict[str, Any]) -> dict[str, Any]:
    """Drop the values that GCS computed, so that nothing here can depend on them."""
    data.pop("calc", None)
    return data


def _check_depth(data: object) -> None:
    level = [data]
    for _ in range(DEEPEST):
        containers = (each for each in level if isinstance(each, dict | list))
        level = [part for each in containers for part in (each.values() if isinstance(each, dict) else each)]
    if level:
        raise _too_deep()


def _too_deep() -> DeskError:
    return DeskError(f"A GCS file may nest at most {DEEPEST} levels deep.")
