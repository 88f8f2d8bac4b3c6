"""A block as the pieces of its source, each with the field that it fills and a verdict."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import Literal
from unicodedata import combining, normalize

from gurps_desk.storage.stat_block.block import FIGURES, LISTS, StatBlock
from gurps_desk.storage.stat_block.parsing.gear import NO_NATURAL_ATTACKS, weapons_for
from gurps_desk.storage.stat_block.parsing.traced_text import Span

Verdict = Literal["understood", "note", "doubtful"]

CORRECTED = "Corrected."
"""The reason of a piece that the user has put right."""

_LONGEST_NOTED = 400
"""The most characters of `Piece.noted` that are located, since each phrase is searched for in the whole piece."""

LAYERED = ("dr", "pd", "parry", "block")
"""Figures that a block may give several times, for different places or weapons."""


@dataclass(frozen=True)
class Piece:
    field: str
    """A figure's key, a list's name, `name` or `notes`. Empty for a heading or markup, which fills nothing."""
    text: str
    """The text in the form that its field takes."""
    spans: tuple[Span, ...]
    verdict: Verdict = "understood"
    reason: str = ""
    headed: bool = False
    """Whether it stands under a heading for its field."""
    said: str = ""
    """A statistic as it was written, with its label and remarks."""
    noted: str = ""
    """The words of the piece that are only kept as a note."""

    def doubted(self, reason: str) -> "Piece":
        """The piece marked as doubtful for `reason`. Unchanged if `reason` is empty."""
        return replace(self, verdict="doubtful", reason=reason) if reason else self

    def words_in(self, source: str) -> str:
        """The piece's text in the source, including any combining accent that follows its last letter."""
        words = " ".join(
            source[start:end] + "".join(takewhile(combining, source[end : end + 3])) for start, end in self.spans
        )
        return normalize("NFC", " ".join(words.split()))

    def noted_spans(self, source: str) -> list[Span]:
        """Where `noted` stands in the source, whatever lies between its words there."""
        phrases = (re.findall(r"[^\W_]+", each) for each in re.split(r"[,;.] |  ", self.noted[:_LONGEST_NOTED]))
        patterns = dict.fromkeys(r"\b" + r"[\W_]+".join(words) + r"\b" for words in phrases if words)
        found = ([*re.compile(each, re.I).finditer(source, *span)] for each in patterns for span in self.spans)
        return [places[-1].span() for places in found if places]


@dataclass(frozen=True)
class BlockReading:
    pieces: tuple[Piece, ...] = ()
    edition: str = ""

    @cached_property
    def block(self) -> StatBlock:
        """The stat block, made from the pieces alone, so that nothing reaches a character without a verdict."""
        texts = {field: self.texts(field) for field in ("name", "attacks", "notes", *FIGURES, *LISTS)}
        if not (texts["attacks"] or texts["gear"] or NO_NATURAL_ATTACKS in texts["traits"]):
            texts["gear"] = weapons_for(texts["skills"], self.edition or "4e")
        return StatBlock(
            name=next(iter(texts["name"]), ""),
            edition=self.edition,
            figures={key: ", ".join(texts[key]) if key in LAYERED else texts[key][0] for key in FIGURES if texts[key]},
            attacks="\n".join(texts["attacks"]),
            notes="\n".join(texts["notes"]),
            **{field: list_text(texts[field]) for field in LISTS},
        )

    def texts(self, field: str) -> list[str]:
        return [piece.text for piece in self.pieces if piece.field == field and piece.text]

    @property
    def start(self) -> int:
        """The block's offset in the source."""
        return min((piece.spans[0][0] for piece in self.pieces if piece.spans), default=0)

    @property
    def assumed(self) -> list[str]:
        """What was supplied, with no doubt, where the block says nothing."""
        supplied = (piece for piece in self.pieces if not piece.spans and piece.verdict != "doubtful")
        return [piece.reason for piece in supplied if piece.reason]

    @property
    def doubts(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.verdict == "doubtful"]


def list_text(entries: list[str]) -> str:
    """Join entries with semicolons. A lone entry with a comma ends in a semicolon, or it would be read as two."""
    return "; ".join(entries) + (";" if len(entries) == 1 and "," in entries[0] else "")
