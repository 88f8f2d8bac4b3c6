"""Parsing a GCA file, and reading values out of its elements."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from striprtf.striprtf import rtf_to_text

from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number, exact, parse_number
from gurps_desk.storage.size_limits import read_at_most

MOST_MEGABYTES = 20
MOST_ELEMENTS = 500_000
DEEPEST = 32

_NUMBER = re.compile(r"[+-]?(?:\d+/[1-9]\d*|\d*[.,]?\d+(?:e[+-]?\d\d?)?)", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<=[1-9]),(?=\d{3}\b)|(?<=\d0),(?=\d{3}\b)")
_LIST_ENTRY = re.compile(r'(?:"[^"]*"|\([^()]*\)|\[[^\[\]]*\]|[^,])*')
_LONGEST_FIELD = 5000


@dataclass(frozen=True)
class Node:
    """An XML element. An absent field reads as zero, false or empty."""

    element: Element

    @property
    def key(self) -> str:
        return self.element.get("idkey", "").strip()

    @property
    def name(self) -> str:
        return self.text("name")

    def text(self, *paths: str) -> str:
        """The text of the first of `paths` that is not empty, on one line."""
        texts = (self.element.findtext(path, "") for path in paths)
        return next(filter(None, (" ".join(text[:_LONGEST_FIELD].split()) for text in texts)), "")

    def long_text(self, path: str) -> str:
        """Multi-line text, converted from RTF if need be. Damaged RTF is returned as it is, so no words are lost."""
        text = self.element.findtext(path, "").strip()
        if not text.startswith("{\\rtf"):
            return text
        try:
            words: str = rtf_to_text(text, errors="replace")  # type: ignore[no-untyped-call]
        except (ValueError, TypeError, LookupError, OverflowError):
            return text
        # RTF writes a character past U+FFFF as two halves.
        return words.encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()

    def number(self, *paths: str) -> Number:
        return number_in(self.text(*paths)) or 0

    def whole(self, *paths: str) -> int:
        return int(self.number(*paths))

    def flag(self, path: str) -> bool:
        return self.text(path).lower() not in ("", "0", "no", "false")

    def entries(self, *paths: str) -> list[str]:
        return list(filter(None, comma_list(self.text(*paths))))

    def keys(self, path: str) -> list[str]:
        """The row keys listed at `path`, without the `k` that some lists put in front."""
        return re.findall(r"\d+", self.element.findtext(path, ""))

    def parts(self, path: str) -> list["Node"]:
        return list(map(Node, self.element.iterfind(path)))


def number_in(text: str) -> Number | None:
    """The number that `text` starts with. Many fields hold a formula or words instead."""
    if not (found := _NUMBER.match(_THOUSANDS.sub("", text.strip()))):
        return None
    with suppress(DeskError):
        return parse_number(found[0])
    return exact(round(float(found[0].replace(",", ".").partition("/")[0]), 6))


def comma_list(text: str) -> list[str]:
    """Split at commas that are outside quotes and brackets. Empty entries are kept."""
    entries, position = [], 0
    while position < len(text) and (found := _LIST_ENTRY.match(text, position)):
        entries.append(found[0].strip())
        position = found.end() + 1
    return entries


def parse_file(path: Path) -> Node:
    if not (content := read_at_most(path, MOST_MEGABYTES, "A GCA file")).strip():
        raise DeskError("It is empty.")
    builder, parser = _LimitedBuilder(), expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.tree.data, _refuse_doctype
    try:
        parser.Parse(content, True)
    except expat.ExpatError as error:
        raise DeskError(
            f"It is damaged or not a GCA5 file (line {error.lineno}, column {error.offset + 1})."
        ) from error
    except DeskError:
        raise
    except (LookupError, ValueError) as error:
        raise DeskError("It is not UTF-8 text.") from error
    return Node(builder.tree.close())


def _refuse_doctype(*_: object) -> None:
    """Reject any DOCTYPE. Only a DOCTYPE can declare entities, so no entity is ever expanded or fetched."""
    raise DeskError("It has a DOCTYPE, which GCA never writes.")


class _LimitedBuilder:
    """Drops namespaces, and stops as soon as a limit is passed."""

    def __init__(self) -> None:
        self.tree, self._depth, self._count = TreeBuilder(), 0, 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth, self._count = self._depth + 1, self._count + 1
        if self._depth > DEEPEST:
            raise DeskError(f"A GCA file may nest at most {DEEPEST} levels deep.")
        if self._count > MOST_ELEMENTS:
            raise DeskError(f"A GCA file may have at most {MOST_ELEMENTS:,} elements.")
        self.tree.start(tag.rpartition(":")[2], attributes)

    def end(self, tag: str) -> None:
        self._depth -= 1
        self.tree.end(tag.rpartition(":")[2])
