"""The signatures of formula functions. Arithmetic is in `core/formula.py`, and most others in `rules/derived`."""

from typing import NamedTuple

from gurps_desk.core.dice import Dice
from gurps_desk.core.formula import Value


class Signature(NamedTuple):
    """A function's arguments and result. Each kind is given by a sample value, as a slot's is. None means any kind."""

    usage: str
    meaning: str
    takes: tuple[Value | None, ...] = (0,)
    least: int = 1
    gives: Value | None = 0


_MANY = (0,) * 20
_CELL = ("", None, "")

SIGNATURES = {
    "floor": Signature("floor(number)", "Rounded down."),
    "ceil": Signature("ceil(number)", "Rounded up."),
    "round": Signature("round(number)", "Rounded to the nearest whole number. A half goes up."),
    "trunc": Signature("trunc(number)", "With its fraction dropped."),
    "abs": Signature("abs(number)", "Without its sign."),
    "min": Signature("min(one, other)", "The lowest of these numbers.", _MANY),
    "max": Signature("max(one, other)", "The highest of these numbers.", _MANY),
    "digits": Signature("digits(number)", "How many digits its whole part has."),
    "doublings": Signature("doublings(number)", "How often 1 can be doubled without passing it."),
    "dice": Signature("dice(count, adds)", "Dice from numbers. A third gives their sides.", (0, 0, 0), gives=Dice()),
    "has": Signature("has('Combat Reflexes')", "Whether the character has this trait.", ("",), gives=False),
    "trait_level": Signature("trait_level('Magery')", "The levels of this trait; 0 without it.", ("",)),
    "is_a": Signature(
        "is_a('Heat/Fire')",
        "Whether the hit or wound is one of the things listed, by its damage type or its tags.",
        ("",),
        gives=False,
    ),
    "injury_from": Signature("injury_from('Silver')", "The HP now missing through wounds of those kinds.", ("",)),
    "covers": Signature(
        "covers('Weapon Master', weapon.name, weapon.skill)",
        "Whether the character has this trait, and its name or notes list that weapon, its skill, its class or none.",
        *(("", "", ""), 3, False),
    ),
    "weapons_covered": Signature("weapons_covered('Weapon Master')", "How many attacks the trait covers.", ("",)),
    "skill": Signature("skill('Guns', 'Pistol')", "A skill's level, 0 if unlisted. The specialty may go.", ("", "")),
    "trained": Signature("trained('Judo')", "A skill's level if it has points in it, or else 0.", ("",)),
    "points_in": Signature(
        "points_in('skills')",
        "The points in a group: skills, spells, traits, advantages, disadvantages, quirks, a tag or a difficulty.",
        ("",),
    ),
    "number_of": Signature("number_of('wildcard')", "How many such a group holds. Skills need points.", ("",)),
    "levels_in": Signature("levels_in('wildcard')", "The sum of its levels. A skill at DX+2 counts 2.", ("",)),
    "least_dr": Signature(
        "least_dr('burn')", "The least DR against that type, of the places that large-area injury reaches.", ("",)
    ),
    "carried": Signature(
        "carried('Torch')", "How many with that in their name are carried, or the uses that are left in one.", ("",)
    ),
    "count_for": Signature("count_for('wear', location)", "A counter that is kept apart for each key.", ("", None), 2),
    "lookup": Signature(
        "lookup('table', key, 'column')",
        "From the row that starts with the key, or 0 if none does. With no column named, the second.",
        *(_CELL, 2, None),
    ),
    "up_to": Signature(
        "up_to('table', number, 'column')", "From the first row that starts with at least the number.", _CELL, 2, None
    ),
    "over": Signature(
        "over('table', number, 'column')", "From the last row that starts with less than the number.", _CELL, 2, None
    ),
}
