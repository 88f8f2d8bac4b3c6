"""The doubts that only building the character can raise: figures that it lacks, or that are implausible."""

from dataclasses import replace
from functools import lru_cache

from gurps_desk.core.dice import Dice, parse_dice
from gurps_desk.core.numbers import Number, number_text
from gurps_desk.model.rows import Item, Spell
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.weapon_notation import energy_for_dice, leading_number
from gurps_desk.storage.stat_block.block import FIGURES, MOST_BLOCKS, BlockFieldError, figure_value
from gurps_desk.storage.stat_block.building.defenses import has_stated_level
from gurps_desk.storage.stat_block.building.noted_words import with_noted_words
from gurps_desk.storage.stat_block.building.npc import npc_sheet
from gurps_desk.storage.stat_block.building.sheet_check import SheetCheck, attacks_for
from gurps_desk.storage.stat_block.building.total_dr import dr_doubt
from gurps_desk.storage.stat_block.parsing.attacks import parse_attack
from gurps_desk.storage.stat_block.parsing.gear import fields_for_name, has_usual_skill
from gurps_desk.storage.stat_block.parsing.traits_and_skills import skill_from, spell_from
from gurps_desk.storage.stat_block.reading.assumptions import shooting_skill
from gurps_desk.storage.stat_block.reading.doubts import as_doubtful_note
from gurps_desk.storage.stat_block.reading.pieces import CORRECTED, BlockReading, Piece

_USUAL_RANGES = {"dx": (3, 25), "iq": (0, 25), "ht": (3, 25), "will": (0, 25), "per": (3, 25), "sm": (-12, 12)}
_USUAL_OFFSETS = {"dodge": ("basic_speed", -4, 7), "move": ("basic_speed", -30, 15), "fp": ("ht", -25, 20)}
"""For each figure, the stat that it derives from, and how far below and above that stat it may plausibly be."""
_BELOW_ATTRIBUTE, _ABOVE_ATTRIBUTE = 6, 12


def checked_by_building(reading: BlockReading, usual_edition: str) -> BlockReading:
    """Build the NPC as a trial, and add the doubts that this raises.

    A piece that no character can have, such as a Parry that is not a number, becomes a doubtful note.
    """
    # Typing in one block of a paste moves the others, which need not be built again.
    unplaced = replace(reading, pieces=tuple(replace(piece, spans=()) for piece in reading.pieces))
    pairs = zip(_with_build_doubts(unplaced, usual_edition).pieces, reading.pieces, strict=True)
    return replace(reading, pieces=tuple(replace(tried, spans=piece.spans) for tried, piece in pairs))


@lru_cache(2 * MOST_BLOCKS)
def _with_build_doubts(reading: BlockReading, usual_edition: str) -> BlockReading:
    try:
        sheet = npc_sheet(reading.block, usual_edition)
    except BlockFieldError as error:
        if all(each.field != error.key for each in reading.pieces):
            raise
        pieces = (as_doubtful_note(each, str(error)) if each.field == error.key else each for each in reading.pieces)
        return _with_build_doubts(replace(reading, pieces=tuple(pieces)), usual_edition)

    check = SheetCheck(reading.block, sheet)

    def judged(piece: Piece) -> Piece:
        if piece.verdict == "doubtful" or piece.reason == CORRECTED or not piece.text:
            return piece
        implausible = _implausible(piece, sheet, reading) if piece.verdict == "understood" else ""
        piece = piece.doubted(implausible or check.doubt(piece))
        return with_noted_words(piece, sheet) if piece.verdict == "understood" else piece

    return replace(reading, pieces=tuple(map(judged, reading.pieces)))


def _implausible(piece: Piece, sheet: Sheet, reading: BlockReading) -> str:
    field, text, edition = piece.field, piece.text, sheet.rulebook.edition
    if field in _USUAL_RANGES:
        return (
            ""
            if _USUAL_RANGES[field][0] <= figure_value(field, text) <= _USUAL_RANGES[field][1]
            else "That is unusual."
        )
    if field in _USUAL_OFFSETS:
        return _offset_doubt(figure_value(field, text), sheet, *_USUAL_OFFSETS[field])
    match field:
        case "basic_speed":
            usual = (sheet.score("dx") + sheet.score("ht")) / 4
            return "" if -3 <= figure_value(field, text) - usual <= 5 else "That is unusual beside its DX and HT."
        case "hp" if edition != "3e":
            return _offset_doubt(
                figure_value(field, text), sheet, "st", -sheet.score("st") * 2 // 3, sheet.score("st") + 10
            )
        case "parry" | "block" if text[:1].isdecimal():
            return _offset_doubt(leading_number(text), sheet, "dx", -sheet.score("dx") // 2 - 1, 8)
        case "skills" | "spells":
            row = (skill_from if field == "skills" else spell_from)(text, edition)
            # A skill that the library lacks may be based on either IQ or DX.
            bases = [row.stat] if row.tags and row.stat in sheet.rules.stats else ["iq", "dx"]
            doubts = [_offset_doubt(row.fixed_level or 0, sheet, base) for base in bases]
            return doubts[0] if all(doubts) else ""
        case "attacks":
            return _implausible_attack(text, sheet, shoots=bool(shooting_skill(reading)))
        case "damage" if _average(sheet.basic_damage("thrust")) >= _average(sheet.basic_damage("swing")):
            return "It is taken as thrust and swing, but may be the damage of its attacks."
        case "dr":
            return dr_doubt(reading, sheet)
    return ""


def _offset_doubt(
    figure: Number, sheet: Sheet, stat: str, least: Number = -_BELOW_ATTRIBUTE, most: Number = _ABOVE_ATTRIBUTE
) -> str:
    if least <= figure - sheet.score(stat) <= most:
        return ""
    return f"That is unusual beside {FIGURES.get(stat, stat)} {number_text(sheet.score(stat))}."


def _implausible_attack(text: str, sheet: Sheet, *, shoots: bool) -> str:
    printed = parse_attack(text)
    built = attacks_for(text, sheet)
    least, most = (_average(sheet.basic_damage(muscle)) for muscle in ("thrust", "swing"))
    is_ranged = any(each.weapon.ranged for each in built)
    familiar = has_usual_skill(printed.name, sheet.rulebook.edition) or "spells" in fields_for_name(printed.name)
    unknown_gun = is_ranged and not familiar
    if any(energy_for_dice(each.weapon.damage.type) and not isinstance(each.owner, Spell) for each in built):
        return "Its dice go by energy, but the block has no spell of that name. Add it under Spells, with its level."
    if not is_ranged:
        for _, damage in printed.damages:
            by_strength = damage.muscle == "none" and damage.type in ("cr", "cut", "imp") and "d" in damage.dice
            if by_strength and not least / 2 - 3 <= _average(parse_dice(damage.dice)) <= most * 2 + 6:
                return f"That damage is unusual beside ST {number_text(sheet.score('st'))}."
    elif unknown_gun and not (printed.ranged or shoots):
        return "It has no reach or range, and was taken for a ranged attack because it pierces."
    levels = {sheet.level_of(each) for each in sheet.build.skills}
    if unknown_gun and printed.level and f"({printed.level}" not in text and printed.level not in levels:
        return (
            f"{printed.level} is taken as its level, but may be part of its name. Put the level in brackets after it."
        )
    if printed.level is not None:
        return _offset_doubt(printed.level, sheet, "dx") if printed.level else ""
    # With no level it takes that of a skill, and few NPCs carry a weapon that they cannot use.
    for attack in built if "resist" not in text.lower() else ():
        if isinstance(attack.owner, Item) and not has_stated_level(attack):
            return "It has no level, and no skill of the block is for it."
    return ""


def _average(dice: Dice) -> float:
    return (dice.lowest + dice.highest) / 2
