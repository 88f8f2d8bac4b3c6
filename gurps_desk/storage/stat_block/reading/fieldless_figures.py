"""Figures that the form has no field for, such as Basic Move, a bestiary's Reach and a shared weapon skill."""

import re
from dataclasses import replace

from gurps_desk.storage.stat_block.parsing.attacks import parse_attack
from gurps_desk.storage.stat_block.parsing.gear import fields_for_name
from gurps_desk.storage.stat_block.parsing.text_cleanup import DICE, WEIGHT
from gurps_desk.storage.stat_block.parsing.traits_and_skills import has_cost, parse_level, respelled, split_detail
from gurps_desk.storage.stat_block.reading.pieces import Piece


def moved_to_fields(pieces: list[Piece]) -> list[Piece]:
    """Move each piece that has no field of its own to the field that it belongs in, or else to the notes."""
    texts = {piece.field: piece.text for piece in reversed(pieces)}
    # A bestiary gives one attack as figures, where a character has thrust and swing.
    one_attack = len(re.findall(DICE, texts.get("damage", ""), re.IGNORECASE)) == 1
    reach = f". Reach {texts['reach']}" if "reach" in texts else ""
    is_laden = any(re.search(WEIGHT, piece.text) for piece in pieces if piece.field == "gear")

    def settled(piece: Piece) -> Piece:
        if piece.field == "basic_move" and texts.get("move", piece.text) != piece.text:
            return replace(piece, field="notes", text=f"Basic Move {piece.text}", verdict="note")
        if piece.field == "basic_move" and is_laden and "move" not in texts:
            if texts.get("basic_speed", "").partition(".")[0] == piece.text:
                return replace(piece, field="", reason="It follows from Speed, and the gear's weight then lowers Move.")
            return replace(piece, field="move").doubted("It is taken as the Move under the gear's weight.")
        if piece.field == "traits" and (meant := respelled(piece.text)) != piece.text:
            return replace(piece, text=meant, reason=f"It is read as {meant}.")
        if piece.field == "attacks" and _is_bought_skill(piece.text):
            return replace(piece, field="skills")
        if piece.field == "damage" and one_attack:
            return replace(piece, field="attacks", text=f"Attack: {piece.text}{reach}")
        if piece.field == "reach":
            return replace(piece, field="" if one_attack else "notes", text=f"Reach {piece.text}")
        return replace(piece, field="move") if piece.field == "basic_move" else piece

    return _with_level(list(map(settled, pieces)))


def _is_bought_skill(attack: str) -> bool:
    """Whether an attack is really a skill, as `Melee Weapons: Shortsword-14 [2]` is, since attacks have no cost."""
    found = parse_level(attack) if has_cost(attack) else None
    return bool(found and not found[2] and "skills" in fields_for_name(split_detail(found[0])[0]))


def _with_level(pieces: list[Piece]) -> list[Piece]:
    """Give the level in a lone `Weapon skill: 13` to each attack that has none."""
    levels = [piece.text for piece in pieces if piece.field == "level"]
    attacks = {piece: parse_attack(piece.text) for piece in pieces if levels and piece.field == "attacks"}
    wanting = {
        piece: attack.name
        for piece, attack in attacks.items()
        if len(levels) == 1 and attack.level is None and piece.text.lower().startswith(attack.name.lower())
    }

    def with_level(piece: Piece) -> Piece:
        if piece.field == "level":
            return replace(piece, field="" if wanting else "notes", text=f"Weapon skill-{piece.text}", headed=False)
        if name := wanting.get(piece):
            return replace(piece, text=f"{name} ({levels[0]}): {piece.text[len(name) :].lstrip(': ')}")
        return piece

    return list(map(with_level, pieces))
