"""A shield that a block mentions only in passing, as monsters' blocks do, since they list no gear."""

import re
from dataclasses import replace

from gurps_desk.storage.stat_block.parsing.gear import NOT_INCLUDED, is_shield
from gurps_desk.storage.stat_block.reading.pieces import Piece

_MENTION = re.compile(
    r"(?:(?<!no )\b(light|small|medium|large) (shield|buckler)|(?=\(DB \+?\d))(?: ?\(DB \+?(\d))?", re.I
)
_ADDED = re.compile(r"\+ ?(\d) ?DB|\+ ?DB ?(\d)")


def with_shield(pieces: list[Piece]) -> list[Piece]:
    """Add a shield implied by `Dodge 9 + 2 DB`, by `Block 9 (Small Shield)`, or by the notes of an NPC with a Block."""
    notes = [piece for piece in pieces if piece.field == "notes"]
    added = {piece: found[1] or found[2] for piece in notes if (found := _ADDED.fullmatch(piece.text))}
    listed = any(piece.field == "gear" and is_shield(piece.text) for piece in pieces)
    pieces = [replace(piece, verdict="note") if piece in added else piece for piece in pieces]
    if listed:
        return pieces
    for piece, bonus in added.items():
        return [*pieces, Piece("gear", f"Shield (DB {bonus}, {NOT_INCLUDED})", piece.spans)]
    blocks = [piece for piece in pieces if piece.field == "block"]
    for piece in (*blocks, *notes) if blocks else ():
        if found := _MENTION.search(" ".join(piece.text.split())):
            name = f"{found[1] or ''} {found[2] or 'shield'}".strip().title()
            text = f"{name} (DB {found[3]})" if found[3] else name
            return [*pieces, Piece("gear", text, (), reason=f"{text} is not among its gear, but is mentioned.")]
    return pieces
