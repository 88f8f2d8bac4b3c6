"""Text that remembers where each of its characters stood in the source, however it is cut and cleaned."""

import re
from collections.abc import Callable, Iterable
from typing import Self, SupportsIndex

Span = tuple[int, int]

_ADDED = -1
_WIDEST_GAP = 3


class Traced(str):
    """A string with the source position of each character.

    Only slicing, `+` and the methods here keep the positions. Any other method returns a plain string.
    """

    places: list[int]

    def __new__(cls, text: str = "", places: Iterable[int] | None = None) -> Self:
        made = super().__new__(cls, text)
        made.places = list(range(len(text)) if places is None else places)
        return made

    def __getitem__(self, key: SupportsIndex | slice) -> "Traced":
        return Traced(super().__getitem__(key), self.places[key] if isinstance(key, slice) else [self.places[key]])

    def __add__(self, other: str) -> "Traced":
        return joined((self, other))

    def trimmed(self, left: str = " ", right: str | None = None) -> "Traced":
        return self[len(self) - len(self.lstrip(left)) : len(self.rstrip(left if right is None else right))]

    def parts(self, separator: str) -> list["Traced"]:
        """Split at a pattern."""
        edges = [0, *(edge for found in re.finditer(separator, self) for edge in found.span()), len(self)]
        return [self[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]

    def replaced(self, pattern: str, new: "str | Callable[[Traced], str]") -> "Traced":
        """Replace each match of a pattern. A plain replacement takes over the source positions of the old text."""
        parts, position = list[str](), 0
        for found in re.finditer(pattern, self):
            old = self[found.start() : found.end()]
            text = new if isinstance(new, str) else new(old)
            places = (old.places + [_ADDED] * len(text))[: len(text)]
            parts += (self[position : found.start()], text if isinstance(text, Traced) else Traced(text, places))
            position = found.end()
        return joined((*parts, self[position:])) if parts else self

    @property
    def spans(self) -> tuple[Span, ...]:
        """The stretches of the source that it came from. A table's label and its value lie apart."""
        spans: list[Span] = []
        for place in sorted(set(self.places) - {_ADDED}):
            near = bool(spans) and place - spans[-1][1] <= _WIDEST_GAP
            spans.append((spans.pop()[0] if near else place, place + 1))
        return tuple(spans)


def traced(text: str) -> Traced:
    return text if isinstance(text, Traced) else Traced(text)


def joined(parts: Iterable[str], between: str = "") -> Traced:
    """Join strings, keeping their source positions. Plain strings count as added text, with no position."""
    texts = [each for part in parts for each in (between, part)][1:]
    places: list[int] = []
    for text in texts:
        places += text.places if isinstance(text, Traced) else [_ADDED] * len(text)
    return Traced("".join(texts), places)
