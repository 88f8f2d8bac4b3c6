"""The blocks of a paste with the user's corrections, which outlast changes to the pasted text."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache

from gurps_desk.storage.stat_block.block import FIGURES, LISTS, StatBlock
from gurps_desk.storage.stat_block.building.computed_stats import without_stats_implied_by_st
from gurps_desk.storage.stat_block.building.trial_build import checked_by_building
from gurps_desk.storage.stat_block.parsing.labelled_stats import labelled_stats_in
from gurps_desk.storage.stat_block.parsing.list_splitting import list_entries
from gurps_desk.storage.stat_block.reading.doubts import refusal_of
from gurps_desk.storage.stat_block.reading.pieces import CORRECTED, BlockReading, Piece, list_text
from gurps_desk.storage.stat_block.reading.reader import read_stat_blocks


@dataclass(eq=False)
class PastedBlock:
    usual_edition: str
    source: str = ""
    as_read: BlockReading = field(default_factory=BlockReading)
    _corrections: dict[tuple[str, str], tuple[str, str]] = field(default_factory=dict)
    """The corrected field and text, keyed by a piece's words and the field that it was read into."""
    _edit: tuple[StatBlock, StatBlock] | None = None
    """The form before and after it was last typed in."""
    _worked_out: tuple[BlockReading, BlockReading] | None = None
    """The reading before and after the corrections."""

    @property
    def reading(self) -> BlockReading:
        """The reading with corrections applied. Its pieces are in the same order as those of `as_read`."""
        if self._worked_out is None or self._worked_out[0] is not self.as_read:
            corrected = replace(self.as_read, pieces=self._corrected_pieces())
            self._worked_out = (self.as_read, checked_by_building(corrected, self.usual_edition))
        return self._worked_out[1]

    @property
    def form(self) -> StatBlock:
        filled = _form_for(self.reading, self.usual_edition)
        return _merged(*self._edit, filled) if self._edit else filled

    @property
    def is_corrected(self) -> bool:
        return bool(self._edit or self._corrections)

    def edit(self, form: StatBlock) -> None:
        self._edit = (_form_for(self.reading, self.usual_edition), form)

    def correct(self, place: int, into: str, text: str) -> str:
        """Read a piece into another field, or as other text. Gives the reason if that field refuses it."""
        if into in FIGURES:
            labelled = (stat.figures[into] for stat in labelled_stats_in(text) if into in stat.figures)
            text = next(labelled, re.sub(r"^[^\d:()]+: (?=\d)", "", text))
        if refusal := refusal_of(into, text, self.as_read.edition or self.usual_edition):
            return refusal
        self._corrections[self._key(self.as_read.pieces[place])] = (into, text)
        self._worked_out = None
        return ""

    def _key(self, piece: Piece) -> tuple[str, str]:
        return f"{piece.words_in(self.source) or piece.reason} {piece.text}", piece.field

    def _corrected_pieces(self) -> tuple[Piece, ...]:
        corrections = [self._corrections.get(self._key(piece)) for piece in self.as_read.pieces]
        filled = {each[0] for each in corrections if each} - {""}
        replaced = filled & ({"name", *FIGURES} - {"dr", "pd"})

        def corrected(piece: Piece, correction: tuple[str, str] | None) -> Piece:
            if correction:
                return Piece(*correction, piece.spans, "note" if correction[0] == "notes" else "understood", CORRECTED)
            if piece.field in (replaced if piece.spans else filled):
                return replace(piece, field="", verdict="understood", reason="A correction takes its place.")
            return piece

        return tuple(map(corrected, self.as_read.pieces, corrections))


class Paste:
    def __init__(self, usual_edition: str) -> None:
        self._usual_edition = usual_edition
        self.blocks = [PastedBlock(usual_edition)]
        self._corrected: list[PastedBlock] = []
        """The blocks with corrections, kept even while their text is cut from the paste."""

    def read(self, source: str) -> None:
        """Read the source again. A block that is much like one corrected earlier gets those corrections."""
        readings = read_stat_blocks(source)
        self._corrected += [each for each in self.blocks if each.is_corrected and each not in self._corrected]
        pairs = [
            (_likeness(old.as_read, new), place, old) for old in self._corrected for place, new in enumerate(readings)
        ]
        matched: dict[int, PastedBlock] = {}
        for likeness, place, old in sorted(pairs, key=lambda pair: -pair[0]):
            if likeness and place not in matched and old not in matched.values():
                matched[place] = old
        self.blocks = [matched.get(place) or PastedBlock(self._usual_edition) for place in range(len(readings))]
        for block, reading in zip(self.blocks, readings, strict=True):
            block.source, block.as_read = source, reading


@lru_cache(8)
def _form_for(reading: BlockReading, usual_edition: str) -> StatBlock:
    return without_stats_implied_by_st(replace(reading.block, edition=reading.edition or usual_edition), usual_edition)


def _likeness(old: BlockReading, new: BlockReading) -> float:
    """How alike two readings are: 0 unless they have the same name or differ in one piece, and higher if closer."""
    one, other = (
        {(piece.field, piece.text) for piece in each.pieces if piece.field and piece.text} for each in (old, new)
    )
    if not one:
        return 1
    if old.block.name and old.block.name == new.block.name:
        return 1 + len(one & other) / len(one | other)
    return float(len(one ^ other) <= 2 and bool(other))


def _merged(before: StatBlock, typed: StatBlock, now: StatBlock) -> StatBlock:
    """A three-way merge of the form: what the user typed wins, unless the source has since changed the same thing."""

    def single(old: str, mine: str, new: str) -> str:
        return mine if new == old else new

    def entries(key: str) -> str:
        old, mine, new = (getattr(each, key) for each in (before, typed, now))
        if new == old:
            return str(mine)
        old, mine, new = (list_entries(each) if key in LISTS else each.splitlines() for each in (old, mine, new))
        kept = [each for each in mine if each in new or each not in old]
        kept += [each for each in new if each not in old and each not in mine]
        return list_text(kept) if key in LISTS else "\n".join(kept)

    figures = {key: single(*(each.figures.get(key, "") for each in (before, typed, now))) for key in FIGURES}
    return StatBlock(
        single(before.name, typed.name, now.name),
        single(before.edition, typed.edition, now.edition),
        {key: text for key, text in figures.items() if text},
        **{key: entries(key) for key in ("attacks", *LISTS, "notes")},
    )
