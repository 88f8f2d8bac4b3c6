"""Giving each piece its verdict. A doubt means that the character may differ from what the block says of it."""

import re
from bisect import bisect_right
from dataclasses import replace

from pydantic import ValidationError

from gurps_desk.core.errors import DeskError, plain_message
from gurps_desk.rules.weapon_notation import leading_number
from gurps_desk.storage.stat_block.block import FIGURES, LISTS, StatBlock
from gurps_desk.storage.stat_block.parsing.armor import BALLISTIC
from gurps_desk.storage.stat_block.parsing.list_splitting import list_entries
from gurps_desk.storage.stat_block.parsing.traced_text import Traced
from gurps_desk.storage.stat_block.parsing.traits_and_skills import (
    has_cost,
    has_narrowed_bonus,
    is_known_trait,
    name_key,
    parse_level,
    stem_and_level,
)
from gurps_desk.storage.stat_block.reading.assumptions import assumptions
from gurps_desk.storage.stat_block.reading.evidence import lack_of_evidence
from gurps_desk.storage.stat_block.reading.note_doubts import note_doubt
from gurps_desk.storage.stat_block.reading.pieces import LAYERED, BlockReading, Piece


def with_verdicts(reading: BlockReading) -> BlockReading:
    stated: dict[str, list[str]] = {}
    levels: dict[tuple[str, str], int] = {}
    pieces = []
    traits = [piece for piece in reading.pieces if piece.field == "traits"]
    last = {_trait_key(piece.text): piece for piece in traits}
    unpriced = {stem_and_level(piece.text) for piece in traits if not has_cost(piece.text)}
    for piece in reading.pieces:
        in_template = piece.field == "traits" and has_cost(piece.text) and stem_and_level(piece.text) in unpriced
        if piece.field == "traits" and (in_template or last[_trait_key(piece.text)] is not piece):
            piece = replace(piece, field="", reason="It is listed again, and counts once.")
        if piece.field in ("skills", "spells") and (found := parse_level(piece.text)):
            level = levels.setdefault((piece.field, name_key(found[0])), found[1])
            piece = piece if level == found[1] else piece.doubted(f"It was already given at {level}.")
        earlier = stated.setdefault(piece.field, [])
        if piece.field in FIGURES and earlier:
            piece = _repeated(piece, earlier)
        pieces.append(_judged_piece(piece, reading.block))
        if pieces[-1].field in FIGURES:
            earlier.append(piece.text)
    return replace(reading, pieces=(*pieces, *assumptions(replace(reading, pieces=tuple(pieces)))))


def _judged_piece(piece: Piece, block: StatBlock) -> Piece:
    """The piece with its verdict. If its field rejects it, it becomes a doubtful note, so the rest can be used."""
    if piece.verdict == "note" or not piece.field:
        return piece
    if piece.field == "notes":
        doubt = piece.reason or note_doubt(piece.text, headed=piece.headed)
        return replace(piece, verdict="doubtful" if doubt else "note", reason=doubt)
    edition = block.edition or "4e"
    try:
        if doubt := lack_of_evidence(piece.field, piece.text, edition, headed=piece.headed):
            return piece.doubted(doubt)
    except (DeskError, ValidationError) as error:
        return as_doubtful_note(piece, plain_message(error))
    if piece.verdict == "doubtful":
        return piece
    if piece.field == "traits" and has_narrowed_bonus(piece.text, edition):
        return replace(piece, verdict="note", reason="Its bonus holds only at times, so it is not applied.")
    if piece.field == "traits" and not is_known_trait(piece.text):
        return replace(piece, verdict="note", reason="Kept by name. No rule of the book knows it.")
    if piece.field == "dr" and "/" in piece.text and not BALLISTIC.search(piece.text):
        return replace(piece, reason="The second figure is against crushing.")
    return piece


def refusal_of(field: str, text: str, edition: str) -> str:
    """Why a field cannot take this text. Empty if it can."""
    try:
        for entry in list_entries(text) if field in LISTS else [text] * bool(field):
            lack_of_evidence(field, entry, edition)
    except (DeskError, ValidationError) as error:
        return plain_message(error)
    return ""


def as_doubtful_note(piece: Piece, reason: str) -> Piece:
    text = f"{FIGURES[piece.field]} {piece.text}" if piece.field in FIGURES else piece.text
    return replace(piece, field="notes", text=text, verdict="doubtful", reason=reason)


def with_leftovers(readings: list[BlockReading], source: str, cleaned: Traced) -> list[BlockReading]:
    """Add pieces for the words that are in none: markup if cleaning removed them, and otherwise doubtful notes."""
    spans = [span for reading in readings for piece in reading.pieces for span in piece.spans]
    covered, kept = {place for span in spans for place in range(*span)}, set(cleaned.places)
    starts = [each.start for each in readings[1:]]
    added: list[list[Piece]] = [[] for _ in readings]
    for word in re.finditer(r"[^\W_]+", source):
        if left := set(range(*word.span())) - covered:
            piece = Piece("", "", (word.span(),))
            if not left.isdisjoint(kept) and word[0].lower() not in ("and", "or", "one", "of", "none", "n", "a"):
                piece = Piece("notes", word[0], piece.spans, "doubtful", "It fits no field.")
            added[bisect_right(starts, word.start())].append(piece)
    return [replace(each, pieces=(*each.pieces, *more)) for each, more in zip(readings, added, strict=True)]


def _trait_key(entry: str) -> str:
    """A key that is the same for a trait listed with costs in a template and without them in the finished creature."""
    return name_key(re.sub(r"[+-]\d+%|[\[{][^\[\]{}]*[\]}]", "", entry))


def _repeated(piece: Piece, earlier: list[str]) -> Piece:
    if piece.text in earlier:
        return replace(piece, field="")
    # A last figure with no place is for everywhere else, which is seldom the best protected.
    rest = all("(" in each and leading_number(each) >= leading_number(piece.text) for each in earlier)
    if piece.field in LAYERED and ("(" in piece.text or rest):
        return piece
    return as_doubtful_note(piece, f"{FIGURES[piece.field]} was already given as {earlier[0]}.")
