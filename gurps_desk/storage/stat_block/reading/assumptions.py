"""What a block leaves out, so that something is assumed in its place."""

import re
from collections.abc import Iterator

from gurps_desk.storage.stat_block.block import FIGURES
from gurps_desk.storage.stat_block.parsing.attack_rows import row_for_attack
from gurps_desk.storage.stat_block.parsing.attacks import parse_attack
from gurps_desk.storage.stat_block.parsing.gear import NO_NATURAL_ATTACKS, has_usual_skill, item_from, weapons_for
from gurps_desk.storage.stat_block.reading.edition_guess import skill_names, third_edition_name
from gurps_desk.storage.stat_block.reading.pieces import BlockReading, Piece

_UNARMED = ("Brawling", "Boxing", "Karate")
_SHOOTING = ("Guns", "Gunner", "Beam Weapons", "Innate Attack", "Black Powder Weapons")


def assumptions(reading: BlockReading) -> Iterator[Piece]:
    """A piece with no text for each assumption. Correcting the piece supplies what is missing."""
    if not reading.pieces:
        return
    for field, reason in _missing(reading):
        yield Piece(field, "", (), "doubtful", reason)
    if skill := _skill_with_nothing_to_shoot(reading):
        # A block that prints its attacks is taken to print all that matter.
        yield Piece(
            "attacks", "", (), "note" if reading.block.attacks else "doubtful", f"No attack was found for {skill}."
        )
    if not reading.block.attacks and (reason := _usual_attacks(reading)):
        yield Piece("attacks", "", (), "note", reason)
    figures = reading.block.figures
    if not (reading.edition or "hp" in figures or figures.get("st") == figures.get("ht")):
        yield Piece("", "", (), "note", "Nothing tells its edition, so HP follow from ST or HT as in the campaign's")


def shooting_skill(reading: BlockReading) -> str:
    return next((name for name in skill_names(reading) if name in _SHOOTING), "")


def _missing(reading: BlockReading) -> Iterator[tuple[str, str]]:
    """The field and a doubt for each thing that the block needs or hints at, but gives no figure for."""
    block, edition = reading.block, reading.edition or "4e"
    if not block.name:
        yield "name", "No name was found."
    for key in ("st", "dx", "iq", "ht"):
        if key not in block.figures:
            yield key, f"No {FIGURES[key]} was found, so it is taken as 10."
    gear = [item_from(entry, edition) for entry in reading.texts("gear")]
    unarmed = [item.name for item in gear if not item.weapons and has_usual_skill(item.name, edition)]
    if not block.attacks and unarmed:
        yield "attacks", f"No damage was found for {', '.join(unarmed)}, so it is no attack."
    if not reading.edition and (name := third_edition_name(reading)):
        yield "", f"The figures are taken for the campaign's edition, though {name} is of the third."


def _skill_with_nothing_to_shoot(reading: BlockReading) -> str:
    skill, edition = shooting_skill(reading), reading.edition or "4e"
    if not skill or (skill == "Innate Attack" and (reading.block.attacks or reading.block.spells)):
        return ""
    rows = [item_from(entry, edition) for entry in reading.texts("gear")]
    printed = (row_for_attack(parse_attack(text), edition) for text in reading.texts("attacks"))
    return "" if any(weapon.ranged for row in (*rows, *printed) for weapon in row.weapons) else skill


def _usual_attacks(reading: BlockReading) -> str:
    edition, gear = reading.edition or "4e", reading.texts("gear")
    if NO_NATURAL_ATTACKS in reading.texts("traits"):
        return ""
    if not gear and (weapons := weapons_for(reading.texts("skills"), edition)):
        return f"It lists no attack, so it is given: {', '.join(weapons)}"
    parries_with = re.findall(r"\(([^()]+)\)", reading.block.figures.get("parry", ""))
    armed = any(item_from(entry, edition).weapons for entry in (*gear, *parries_with))
    if armed or set(skill_names(reading)) & set(_UNARMED):
        return ""
    return "It lists no attack, so it fights unarmed, at DX"
