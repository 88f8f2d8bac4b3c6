"""`StatBlock`: an NPC's final numbers, as the text of each field of a form."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from pydantic import ValidationError

from gurps_desk.core.errors import DeskError, plain_message
from gurps_desk.core.numbers import Number, parse_number, parse_whole
from gurps_desk.core.units import parse_length, parse_weight

LONGEST = 20_000
LONGEST_PASTE = 200_000
MOST_BLOCKS = 100
LARGEST = 100_000

LISTS = ("traits", "skills", "spells", "gear")
FIGURES = {
    "st": "ST",
    "dx": "DX",
    "iq": "IQ",
    "ht": "HT",
    "hp": "HP",
    "will": "Will",
    "per": "Per",
    "fp": "FP",
    "basic_speed": "Speed",
    "move": "Move",
    "sm": "SM",
    "basic_lift": "Basic Lift",
    "dodge": "Dodge",
    "parry": "Parry",
    "block": "Block",
    "damage": "Damage",
    "height": "Height",
    "weight": "Weight",
    "dr": "DR",
    "pd": "PD",
}


@dataclass
class StatBlock:
    """The text of each field. An empty field is worked out from the others by the edition's rules."""

    name: str = ""
    edition: str = ""
    """The edition its figures are for. Empty if nothing tells."""
    figures: dict[str, str] = field(default_factory=dict)
    attacks: str = ""
    """One attack per line."""
    traits: str = ""
    skills: str = ""
    spells: str = ""
    gear: str = ""
    notes: str = ""


class BlockFieldError(DeskError):
    """An error in one field of a stat block."""

    def __init__(self, key: str, reason: object) -> None:
        super().__init__(f"{FIGURES.get(key, key.capitalize())}: {reason}")
        self.key = key


@contextmanager
def errors_in_field(key: str) -> Iterator[None]:
    """Turn any error into a `BlockFieldError` for this field."""
    try:
        yield
    except BlockFieldError:
        raise
    except (DeskError, ValidationError) as error:
        raise BlockFieldError(key, plain_message(error)) from error


def figure_value(key: str, text: str) -> Number:
    """The number in a figure's field. Weights are in pounds and heights in inches, whatever their written unit."""
    text = re.sub(r"(?<=[1-9]),(?=\d{3}\b)|(?<=\d0),(?=\d{3}\b)", "", text) if key != "basic_speed" else text
    if key in ("basic_lift", "weight"):
        number = parse_weight(text)
    elif key == "height":
        number = parse_length(text)
    else:
        number = parse_number(text) if key == "basic_speed" else parse_whole(text)
    if not (-LARGEST if key == "sm" else 0) <= number <= LARGEST * (1000 if key in ("basic_lift", "weight") else 1):
        raise DeskError(f"This must be from 0 to {LARGEST:,}.")
    return number


def refuse_if_too_long(text: str) -> None:
    if len(text) > LONGEST:
        raise DeskError(f"A stat block may be at most {LONGEST:,} characters long.")
