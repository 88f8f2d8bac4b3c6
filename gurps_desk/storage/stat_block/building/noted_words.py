"""Finding the words of an understood piece that have no effect on the sheet, so they can be marked as notes."""

import re
from dataclasses import replace
from textwrap import shorten

from gurps_desk.rules.attack_text.special_attacks import special_of
from gurps_desk.rules.attack_text.words import FOLLOW_UP
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.derived.traits_in_play import NOT_APPLIED, traits_in_play
from gurps_desk.storage.stat_block.block import FIGURES
from gurps_desk.storage.stat_block.building.sheet_check import attacks_for
from gurps_desk.storage.stat_block.building.stated_figures import figures_in
from gurps_desk.storage.stat_block.parsing.attacks import parse_attack, split_off_effects
from gurps_desk.storage.stat_block.parsing.traits_and_skills import parse_level, trait_from
from gurps_desk.storage.stat_block.reading.pieces import LAYERED, Piece

_EFFECT = re.compile(rf"(?i)\b(?:{FOLLOW_UP}|linked|cone|aff|vs\.? (?:will|ht)|(?:will|ht)[+-]\d|poison|venom)\b")
_OTHER_LEVEL = re.compile(r"(?:^|(?<=\. ))(?:or )?\d\d (?:in|from|when|while|if|with|on) \D*$")
"""As in `Bite (15, or 17 from ambush)`."""


def with_noted_words(piece: Piece, sheet: Sheet) -> Piece:
    """The piece with its unapplied words recorded.

    It is doubtful if they give an attack an effect, or limit a trait that is applied.
    """
    if not (words := _unapplied_words(piece, sheet)):
        return piece
    piece, quoted = replace(piece, noted=words), f"“{shorten(words, 70)}”"
    if piece.field == "traits":
        return piece.doubted(f"The trait is applied in full, and {quoted} is left to you.")
    if piece.field == "attacks" and _states_an_effect(words):
        return piece.doubted(f"{quoted} is not all applied. It is shown when the attack is used.")
    return replace(piece, reason=f"{piece.reason} {quoted} is only kept as a note.".strip())


def _states_an_effect(words: str) -> bool:
    """Whether the words name an effect, or hold a figure that may have been missed. Modifiers are left to the GM."""
    figures = figures_in(_OTHER_LEVEL.sub("", words))
    return any(not (each.is_modifier or each.is_for_other_rules) for each in figures) or bool(_EFFECT.search(words))


def _unapplied_words(piece: Piece, sheet: Sheet) -> str:
    if piece.field == "attacks":
        return _unapplied_in_attack(piece.text, sheet)
    if piece.field == "traits":
        name = trait_from(piece.text, sheet.rulebook.edition).name
        # A trait that is also a printed attack is checked as that attack.
        rows = (each for each in traits_in_play(sheet).values() if not any(w.fixed_level for w in each.row.weapons))
        left = (reminder.text for each in rows if each.row.name == name for reminder in each.reminders)
        return " ".join(each.removeprefix(NOT_APPLIED) for each in left if each.startswith(NOT_APPLIED)).rstrip(".")
    if piece.field in ("skills", "spells"):
        return (parse_level(piece.text) or ("", 0, ""))[2]
    # The brackets of a DR or a Parry say where or with what, which is applied.
    plain_figure = piece.field in FIGURES and piece.field not in LAYERED
    remark = re.search(r"\(([^()]*[a-z][^()]*)\)", piece.said) if plain_figure else None
    # The Move of `Move 0 (Air Move 13)` comes from its brackets.
    return remark[1] if remark and piece.text in piece.said[: remark.start()] else ""


def _unapplied_in_attack(text: str, sheet: Sheet) -> str:
    """The words of an attack's remark that are left to the GM: all of them, if the remark gives it no effect."""
    printed = parse_attack(text)
    remark = split_off_effects(printed.remark)[0].strip(" .")
    for attack in (each for each in attacks_for(text, sheet) if remark and remark in each.weapon.notes):
        special, bare = attack.special, special_of(attack.owner, attack.weapon.but(notes=""))
        return printed.unread if special == bare or special.reminder not in ("", bare.reminder) else ""
    return ""
